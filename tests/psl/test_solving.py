import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pytest import approx

import psl
from benchmarks.engine.generated import KINDS, linear_hinges, network, small_components
from psl.solving import admm
from tests.psl.programs import build, random_facts, random_rules, small_model

EXAMPLES = (
    "smokers simple-acquaintances stance-4forums epinions citeseer cora "
    "jester drug-drug-interaction entity-resolution"
)


@pytest.mark.parametrize("name", EXAMPLES.split())
def test_public_examples_in_both_formats(shared_data, name):
    folder = shared_data / "psl" / name
    expected = json.loads((folder.parent / "expected.json").read_text())[name]["energy"]
    for model in (
        psl.load(folder / f"{name}.json"),
        psl.load(folder / f"{name}.psl", folder / f"{name}-eval.data"),
    ):
        result = model.infer()
        assert result.solved and result.violation <= 1e-5
        assert result.energy == approx(expected, rel=1.1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_generated_programs_converge_by_default(kind):
    compiled = KINDS[kind](2000, np.random.default_rng(2)).model().compile()
    result = compiled.solve()
    assert result.solved and result.violation <= 1e-5
    assert result.energy == approx(compiled.solve("cvxpy").energy, rel=1e-4)


def test_a_component_shared_among_threads_has_the_same_optimum(monkeypatch):
    compiled = linear_hinges(3000, np.random.default_rng(0)).model().compile()
    whole = compiled.solve()
    monkeypatch.setattr(admm, "_ENTRIES_PER_PART", 1000)
    shared = compiled.solve()
    assert not np.array_equal(shared.values, whole.values)
    assert shared.energy == approx(whole.energy, rel=1e-4)


def test_weights_far_apart():
    rules = "1e6: X('a') = X('b') ^2  1e-3: X('a') = 1 ^2  3e-3: !X('b') ^2"
    result = small_model(rules, X={"a": None, "b": None}).infer()
    assert list(result["X"].values()) == approx([0.25, 0.25], abs=1e-3)


def test_random_programs_with_weights_eight_orders_apart():
    for seed in range(200):
        random = Random(seed)
        rules = [replace(rule, weight=10 ** random.uniform(-4, 4)) for rule in random_rules(random, 0) * 2]
        assert build(rules, random_facts(random)).infer(max_iterations=10_000).solved


def test_a_chain_too_long_for_admm_is_finished(monkeypatch):
    monkeypatch.setattr("psl.solving.solve._MOST_STEPS", 100)
    links, atoms = {(at, at + 1): 1 for at in range(500)}, {**dict.fromkeys(range(500)), 0: 1, 500: 0}
    compiled = small_model("1: Next(A, B) & X(A) -> X(B) ^2", Next=links, X=atoms).compile()
    assert not compiled.solve(max_iterations=100).solved
    assert list(compiled.solve()["X"].values()) == approx(np.linspace(1, 0, 501)[1:-1], abs=1e-4)


@pytest.mark.parametrize(
    "link",
    [
        "1: Next(A, B) & X(A) -> X(B)",
        "Next(A, B) & X(A) -> X(B) .",
        "1: X(A) = X(B) + 1 - Next(A, B)",
        "X(A) = X(B) + 1 - Next(A, B) .",
    ],
)
def test_forces_balance_along_a_chain_that_was_finished(monkeypatch, link):
    monkeypatch.setattr("psl.solving.solve._MOST_STEPS", 20)
    links, atoms = {(at, at + 1): 1 for at in range(200)}, {**dict.fromkeys(range(201)), 0: 0.5}
    result = small_model(f"{link}  0.001: !X(A)", Next=links, X=atoms).infer()
    assert sorted(push.force for push in result.explain("X", 101)) == approx([-0.099, -0.001, 0.1], abs=1e-5)


def test_the_iteration_limit_is_never_success():
    result = linear_hinges(2000, np.random.default_rng(0)).model().infer(max_iterations=5)
    assert (result.solved, result.status, result.iterations) == (False, "iteration limit", 5)
    with pytest.raises(psl.NotSolvedError):
        result["Votes"]
    assert result.unfinished()["Votes"]


@pytest.mark.parametrize("excess", [1, 1e-3])
def test_a_clash_through_a_long_chain(excess):
    links = {(at, at + 1): 1 for at in range(30)}
    rules = f"Next(A, B) & X(A) -> X(B) .  X('0') + X('31') >= {1 + excess} .  X('30') + X('31') <= 1 ."
    with pytest.raises(psl.InfeasibleError) as caught:
        small_model(f"{rules}  1: !X(A) ^2", Next=links, X=dict.fromkeys(range(40))).infer()
    assert len(caught.value.clash) == 32


def test_a_clash_is_found_among_many_hard_rules_that_hold(monkeypatch):
    monkeypatch.setattr("psl.solving.clashes._BATCH", 7)
    model = network(10_000, np.random.default_rng(0)).model()
    model.add("Has('60', '1') + Has('60', '2') >= 1.2 .")
    with pytest.raises(psl.InfeasibleError) as caught:
        model.infer()
    assert [each.bindings for each in caught.value.clash] == [{"A": 60}, {}]


def cross_product(count, **settings):
    model = psl.Model(**settings)
    model.predicate("X", 1).target(np.arange(count))
    model.add("1: !X(A)")
    model.add("1: X(A) & X(B) & X(C) -> X(A) | X('0') | X('1')")
    model.add("2: X(A) & X(B) -> !X(C) ^2")
    return model


def test_sizes_are_estimated_before_grounding():
    model = cross_product(30)
    real = [each.groundings for each in model.infer().by_rule()]
    assert [each.terms for each in model.estimate()][::2] == approx(real[::2], rel=0.1)


def test_a_rule_too_large_for_any_machine_is_refused_by_name():
    model = cross_product(4000)
    del model.rules[1]
    with pytest.raises(
        psl.TooLargeError, match=r"(?s)about 6\d,\d{3},\d{3},\d{3} terms.*-> !X\(C\).*Block it"
    ):
        model.compile()


def test_a_rule_too_large_for_memory_and_disk_is_refused_by_name(monkeypatch):
    monkeypatch.setattr("psl.machine.free_disk", lambda: 50 << 20)
    with pytest.raises(psl.TooLargeError, match=r"(?s)needs \d+ MB, but only .* 50 MB in .*Block it"):
        cross_product(100, memory_limit=1e6).compile()


def test_deriving_without_end_is_refused_too():
    model = psl.Model(memory_limit=1e7)
    model.predicate("Item", 1).observe(np.arange(1000))
    model.predicate("Pair", 3, derive=True)
    model.add("1: Item(A) & Item(B) & Item(C) -> Pair(A, B, C)")
    with pytest.raises(psl.TooLargeError):
        model.compile()


def test_progress_is_reported():
    messages = []
    model = linear_hinges(20_000, np.random.default_rng(0)).model()
    model.progress = messages.append
    model.infer(tolerance=1e-8, max_iterations=500)
    assert {message.split(":")[0] for message in messages} == {"Grounding", "Solving"}


def test_a_change_leaves_other_components_alone():
    base = small_components(2000, np.random.default_rng(0)).model().compile()
    before = base.solve()["Buys"]
    after = base.change(observe={"Keen": [(3, 0, 0.0), (3, 1, 1.0)]}).solve()["Buys"]
    assert {home for (home, member), value in after.items() if value != before[home, member]} == {3}
    assert base.solve()["Buys"] == before


def test_queries_from_many_threads_do_not_affect_each_other():
    base = network(4000, np.random.default_rng(0)).model().compile()
    base.solve()

    def ask(node):
        return base.change(observe={"Looks": [(node, 0, 1.0)], "Link": [(node, 31)]}).solve()["Has"]

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(ask, range(24)))
    assert together == [ask(node) for node in reversed(range(24))][::-1]


def test_a_long_chain_of_changes_stays_small_and_right():
    generated = network(4000, np.random.default_rng(0))
    compiled, random = generated.model().compile(), np.random.default_rng(1)
    nodes, labels, values = generated.observed["Looks"]
    for row in random.integers(len(values), size=300):
        values[row] = random.random()
        compiled = compiled.change(observe={"Looks": [(nodes[row], labels[row], values[row])]})
        if row % 10 == 0:
            compiled.solve()
    assert len(compiled.grounding.program.blocks) < 220
    assert compiled.solve().energy == approx(generated.model().infer().energy, rel=1e-4)


def test_explanations_give_bindings_and_forces():
    rules = "3: Friends(A, B) & Smokes(A) -> Smokes(B) ^2  1: !Smokes(A) ^2  Smokes('cy') <= 0.5 ."
    friends = {("ann", "bo"): 1, ("ann", "cy"): 1}
    result = small_model(rules, Friends=friends, Smokes={"ann": 1, "bo": None, "cy": None}).infer()
    pushes = {
        str(push): (push.bindings, push.force, push.distance) for push in result.explain("Smokes", "cy")
    }
    assert pushes == {
        "3: FRIENDS('ann', 'cy') & SMOKES('ann') -> SMOKES('cy') ^2": (
            {"A": "ann", "B": "cy"},
            approx(3),
            0.5,
        ),
        "SMOKES('cy') <= 0.5 .": ({}, approx(-2), 0),
        "1: !SMOKES('cy') ^2": ({"A": "cy"}, approx(-1), 0.5),
    }
    assert str(result.explain("Smokes", "ann")) == "SMOKES('ann') = 1.0000 (observed)"
    assert [each[1:] for each in result.by_rule()] == [(2, 0.3125, 0.9375), (2, 0.8125, 0.8125), (1, 0, 0)]
