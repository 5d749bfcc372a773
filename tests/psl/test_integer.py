import itertools
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pytest import approx

import psl
from benchmarks.engine.generated import inequalities, linear_hinges, network, small_components
from psl.cli import main
from tests.psl import brute
from tests.psl.programs import ARITIES, OPEN, random_facts, random_rules, values_of


def whole_model(rules, facts, integers):
    model = psl.Model()
    for name, table in facts.items():
        predicate = model.predicate(name, ARITIES[name], open=name in OPEN, integer=name in integers)
        predicate.observe({key: value for key, value in table.items() if value is not None})
        if name in OPEN:
            predicate.target([key for key, value in table.items() if value is None])
    model.add_rules(rules)
    return model


def least_by_trying_all(terms, integers):
    atoms = sorted({atom for term in terms for atom in term.coefficients if atom[0] in integers})
    energies = []
    for choice in itertools.product((0, 1), repeat=len(atoms)):
        values = dict(zip(atoms, choice, strict=True))
        fixed = [
            term._replace(
                coefficients={atom: scale for atom, scale in term.coefficients.items() if atom not in values},
                constant=term.constant
                + sum(s * values.get(atom, 0) for atom, s in term.coefficients.items()),
            )
            for term in terms
        ]
        done = [term for term in fixed if not term.coefficients]
        rest = brute.least_energy([term for term in fixed if term.coefficients])
        if rest is not None and brute.violation(done, {}) < 1e-6:
            energies.append(rest + brute.energy(done, {}))
    return min(energies, default=None)


@pytest.mark.parametrize("seed", range(48))
def test_random_programs_against_trying_all_values(seed, monkeypatch):
    random, integers = Random(seed), OPEN if seed % 3 else ("X",)
    rules, facts = random_rules(random, 0.15) + random_rules(random, 0), random_facts(random)
    for key in list(facts["Y"])[7:] if seed % 3 else ():
        facts["Y"][key] = facts["Y"][key] or 0.0
    if seed % 3 == 1:
        monkeypatch.setattr("psl.integer.solve._MOST_TRIED", 0)
    terms, model = brute.ground(rules, facts, OPEN), whole_model(rules, facts, integers)
    if (least := least_by_trying_all(terms, integers)) is None:
        with pytest.raises(psl.InfeasibleError):
            model.infer()
        return
    result = model.infer()
    values = values_of(result)
    assert {value for (name, _), value in values.items() if name in integers} <= {0, 1}
    assert (result.status, result.bound) == ("optimal", result.energy)
    assert brute.energy(terms, values) == approx(least, rel=1e-4, abs=1e-5)
    assert brute.violation(terms, values) <= 1e-5


def whole(kind, size):
    generated = kind(size, np.random.default_rng(0))
    model = generated.model(integer=True)
    return model, next(iter(generated.targets))


@pytest.mark.parametrize(("kind", "size"), [(linear_hinges, 1500), (inequalities, 600), (network, 2000)])
def test_rounding_comes_near_the_optimum_and_its_bound_holds(kind, size, monkeypatch):
    model, name = whole(kind, size)
    monkeypatch.setattr("psl.integer.solve._MOST_INTEGERS", 1000)
    exact = model.infer()
    monkeypatch.setattr("psl.integer.solve._MOST_INTEGERS", 0)
    rounded = model.infer()
    assert exact.status == "optimal" and rounded.solved and rounded.violation == 0
    assert set(rounded[name].values()) == {0, 1}
    assert rounded.bound - 1e-9 <= exact.energy <= rounded.energy + 1e-9 <= 1.02 * exact.energy


def test_many_small_components_get_what_highs_gives_each(monkeypatch):
    model, name = whole(small_components, 600)
    model.rules[0] = replace(model.rules[0], weight=2.5)
    tried = model.infer()
    monkeypatch.setattr("psl.integer.solve._MOST_TRIED", 0)
    assert tried.status == "optimal" and set(tried[name].values()) == {0, 1}
    assert tried[name] == model.infer()[name]


def test_fractions_that_hard_rules_tie_to_the_integers_do_not_spoil_the_rounding(monkeypatch):
    random, model = np.random.default_rng(0), psl.Model()
    pairs = [(client, site) for client in range(80) for site in random.choice(12, 5, replace=False)]
    model.predicate("Open", 1, integer=True).target(range(12))
    model.predicate("Serves", 2).target(pairs)
    model.predicate("Far", 2).observe(pairs, random.random(len(pairs)))
    model.add_rules(
        "Serves(C, +S) = 1 .  Serves(C, S) <= Open(S) .  3: !Open(S)  1: Far(C, S) -> !Serves(C, S) ^2"
    )
    exact = model.infer()
    monkeypatch.setattr("psl.integer.solve._MOST_INTEGERS", 0)
    rounded = model.infer()
    assert (exact.status, rounded.status) == ("optimal", "rounded") and rounded.violation <= 1e-5
    assert rounded.bound <= exact.energy <= rounded.energy + 1e-6 <= 1.25 * exact.energy


def test_a_sudoku_is_solved_though_rounding_cannot():
    given = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
    model = psl.Model()
    cells = [(row, column, row // 3 * 3 + column // 3) for row in range(9) for column in range(9)]
    model.predicate("X", 4, integer=True).target((*cell, digit) for cell in cells for digit in "123456789")
    model.predicate("Given", 4).observe(
        (*cell, digit) for cell, digit in zip(cells, given, strict=True) if digit != "0"
    )
    model.add_rules("""
        X(R, C, +B, +D) = 1 .  X(R, +C, +B, D) = 1 .  X(+R, C, +B, D) = 1 .  X(+R, +C, B, D) = 1 .
        Given(R, C, B, D) -> X(R, C, B, D) .""")
    result = model.infer()
    assert result.status == "optimal" and result.violation == 0
    assert "".join(atom[3] for atom, value in result["X"].items() if value)[:18] == "812753649943682175"


def test_hard_rules_that_only_fractions_meet_are_named():
    model = psl.Model()
    model.predicate("X", 1, integer=True).target(list("abcd"))
    model.add_rules(
        "X('a') + X('b') = 1 .\nX('c') <= X('d') .\nX('b') + X('c') = 1 .\nX('c') + X('a') = 1 .\n1: !X(A)"
    )
    with pytest.raises(psl.InfeasibleError, match="whole ones") as caught:
        model.infer()
    assert [each.rule.location.line for each in caught.value.clash] == [1, 3, 4]


def test_changes_explanations_and_learning_keep_values_whole():
    model = psl.Model()
    model.predicate("S", 1).observe({"a": 0.9, "b": 0.6})
    model.predicate("Y", 1, integer=True).target(["a", "b"]).truth({"a": 1, "b": 0})
    model.add_rules("2: S(X) -> Y(X)  1: !Y(X)")
    base = model.compile()
    assert base.solve()["Y"] == {("a",): 1, ("b",): 1}
    result = base.change(observe={"S": {"b": 0.4}}).solve()
    assert result["Y"] == {("a",): 1, ("b",): 0}
    assert result.explain("Y", "b")[0].force == 2
    assert (model.learn().after, model.infer()["Y"]) == (0, {("a",): 1, ("b",): 0})


@pytest.mark.parametrize("declared", [{"options": {"integer": True}}, {"integer": True}])
def test_a_config_asks_for_whole_values(tmp_path, capsys, declared):
    predicates = {"S/1": {"observations": [["a", 0.7]]}, "Y/1": {"targets": [["a"]], **declared}}
    (tmp_path / "c.json").write_text(json.dumps({"rules": ["1: S(X) = Y(X) ^2"], "predicates": predicates}))
    assert main(["-c", str(tmp_path / "c.json")]) == 0
    out, err = capsys.readouterr()
    assert out == "Y('a') = 1.0\n" and "no effect" not in err
