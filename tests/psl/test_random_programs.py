"""The engine against a brute-force grounder and cvxpy, on seeded random programs."""

import itertools
from random import Random

import pytest

import psl
from psl.grounding.planner import best_plan
from tests.psl import brute
from tests.psl.programs import (
    ARITIES,
    CONSTANTS,
    OPEN,
    build,
    random_facts,
    random_rules,
    random_value,
    values_of,
)

SEEDS = range(80)


def assert_same_groundings(compiled, terms):
    ours = sorted((str(each.rule), sorted(each.bindings.items())) for each in compiled.ground_rules())
    assert ours == sorted((str(term.rule), sorted(term.bindings.items())) for term in terms)


def assert_optimal(compiled, terms, solver="admm"):
    least = brute.least_energy(terms)
    if least is None:
        with pytest.raises(psl.InfeasibleError) as caught:
            compiled.solve(solver)
        named = [(each.rule, each.bindings) for each in caught.value.clash]
        clash = [next(term for term in terms if (term.rule, term.bindings) == each) for each in named]
        assert brute.least_energy(clash) is None
        assert all(brute.least_energy(clash[:at] + clash[at + 1 :]) is not None for at in range(len(clash)))
        return
    result = compiled.solve(solver)
    values = values_of(result)
    assert result.solved
    assert result.energy == pytest.approx(brute.energy(terms, values), rel=1e-9, abs=1e-9)
    assert result.energy == pytest.approx(least, rel=1e-4, abs=1e-5)
    assert result.violation == pytest.approx(brute.violation(terms, values), abs=1e-9)
    assert result.violation <= 1e-5


@pytest.mark.parametrize("seed", SEEDS)
def test_grounding_and_optimum(seed, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr("psl.grounding.join._small_join", lambda *_: None)
    random = Random(seed)
    rules, facts = random_rules(random), random_facts(random)
    compiled, terms = build(rules, facts).compile(), brute.ground(rules, facts, OPEN)
    assert_same_groundings(compiled, terms)
    assert_optimal(compiled, terms, "cvxpy" if seed % 8 == 7 else "admm")


def test_forked_joins_give_the_same_groundings(monkeypatch):
    forked = []

    def forking(pattern, shapes):
        plan = best_plan(pattern, shapes)
        forked.append(plan.forked(pattern))
        return forked[-1] or plan

    monkeypatch.setattr("psl.grounding.join.best_plan", forking)
    monkeypatch.setattr("psl.grounding.join._small_join", lambda *_: None)
    triangles = psl.parse_rules("""
        1: Y(A, B) & Y(B, C) & Q(A, C) & A != C -> Y(A, C)
        1: Q(A, B) & Y(B, C) & Q(C, A) & R(C, D, D) & Q(D, A) & B % D -> P(D)""")
    for seed in range(60):
        random = Random(seed + 40_000)
        rules, facts = random_rules(random) + triangles, random_facts(random)
        assert_same_groundings(build(rules, facts).compile(), brute.ground(rules, facts, OPEN))
    assert sum(map(bool, forked)) > 100


@pytest.mark.parametrize("seed", SEEDS[:40])
def test_derived_targets_reach_the_fixed_point(seed, monkeypatch):
    if seed % 4:
        monkeypatch.setattr("psl.grounding.grounder._CHAIN_ROUNDS", 0)
        monkeypatch.setattr("psl.grounding.grounder._CHAIN_SHARE", 2)
        monkeypatch.setattr("psl.grounding.chains._LEAST_ROOM", [1, 100][seed % 2])
    random = Random(seed + 10_000)
    rules, facts = random_rules(random), random_facts(random, complete=False)
    compiled = build(rules, facts, derive=True).compile()
    terms = brute.ground(rules, brute.with_derived_targets(rules, facts, OPEN), OPEN)
    assert_same_groundings(compiled, terms)
    assert_optimal(compiled, terms)


def random_change(random, facts, may_unlist_open):
    change = {"observe": {}, "target": {}, "remove": {}}
    for name in random.sample(sorted(ARITIES), random.randint(1, 2)):
        constants = [*CONSTANTS, "new"] if may_unlist_open else CONSTANTS
        for key in random.sample(
            list(itertools.product(constants, repeat=ARITIES[name])), random.randint(1, 3)
        ):
            actions = (
                ["observe"] + ["target"] * (name in OPEN) + ["remove"] * (may_unlist_open or name not in OPEN)
            )
            action, value = random.choice(actions), random_value(random)
            change[action].setdefault(name, []).append((*key, value) if action == "observe" else key)
            facts[name][key] = value if action == "observe" else None
            if action == "remove":
                del facts[name][key]
    return change


@pytest.mark.parametrize("seed", SEEDS[:40])
def test_a_changed_model_is_a_fresh_one(seed):
    random, derive = Random(seed + 20_000), seed % 2 == 1
    rules, facts = random_rules(random, hard_share=0.05), random_facts(random, complete=not derive)
    compiled = build(rules, facts, derive).compile()
    for step in range(5):
        change = random_change(random, facts, derive)
        soft = [at for at, rule in enumerate(rules) if not rule.hard]
        if random.random() < 0.3 and soft:
            change["weights"] = {random.choice(soft): random.choice([0, 0.1, 7])}
        compiled = compiled.change(**change)
        listed = brute.with_derived_targets(compiled.rules, facts, OPEN)
        terms = brute.ground(compiled.rules, listed, OPEN)
        assert_same_groundings(compiled, terms)
        if step != 2:  # So that one change is built on another that was never solved.
            assert_optimal(compiled, terms)


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_forces_on_an_atom_balance(seed):
    random = Random(seed + 30_000)
    rules, facts = random_rules(random, hard_share=0), random_facts(random)
    rules += psl.parse_rules("Y('a', +B) <= 3.5 .  0.1: X(A) = 0.5 ^2")
    facts["Y"]["a", "a"] = 0.0
    result = build(rules, facts).infer()
    for (name, key), value in values_of(result).items():
        forces = [push.force for push in result.explain(name, *key)]
        slack = 1e-3 * (1 + sum(map(abs, forces)))
        assert sum(forces) <= slack or value > 1 - 1e-5
        assert sum(forces) >= -slack or value < 1e-5


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_print_as_text_that_parses_back(seed):
    rules = random_rules(Random(seed), hard_share=0.3)
    assert psl.parse_rules("\n".join(map(str, rules))) == rules
