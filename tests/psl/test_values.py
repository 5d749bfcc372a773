"""Values are within 0.001 of the optimum wherever that is unique, at any spread of weights."""

import itertools
from dataclasses import replace
from random import Random

import networkx
import numpy as np
import pytest
from pytest import approx

import psl
from psl.solving.interior import interior_point
from tests.psl import brute, precise
from tests.psl.programs import OPEN, build, random_facts, random_rules, small_model, values_of


def spread_program(seed, orders):
    """The squared priors of odd seeds make the whole optimum unique."""
    random = Random(seed)
    rules = random_rules(random, 0.05) + random_rules(random, 0.05)
    rules += psl.parse_rules("1: X(A) = 0.4 ^2  1: !Y(A, B) ^2")[: 2 * (seed % 2)]
    weights = (10 ** random.uniform(-orders / 2, orders / 2) for _ in rules)
    rules = [rule if rule.hard else replace(rule, weight=next(weights)) for rule in rules]
    facts = random_facts(random)
    if brute.least_energy(brute.ground([rule for rule in rules if rule.hard], facts, OPEN)) is None:
        rules = [rule for rule in rules if not rule.hard]
    return rules, facts


def unique_values(terms):
    one, other = (precise.optimum(terms, tilt) for tilt in (1, -1))
    return {atom: value for atom, value in one.items() if abs(value - other[atom]) < 1e-5}


@pytest.mark.parametrize(("seed", "orders"), [(seed, 8 if seed < 14 else 12) for seed in range(18)])
def test_random_programs_against_70_digits(seed, orders, monkeypatch):
    rules, facts = spread_program(seed, orders)
    compiled = build(rules, facts).compile()
    expected = unique_values(brute.ground(rules, facts, OPEN))
    assert expected
    monkeypatch.setattr("psl.solving.solve._SPARE_WORK", 0)  # As in a large program.
    results = [compiled.solve(), compiled.solve("cvxpy")]
    monkeypatch.setattr("psl.solving.solve._MOST_STEPS", 1)  # The interior-point method alone.
    for result in [*results, compiled.solve()]:
        values = values_of(result)
        assert {atom: values[atom] for atom in expected} == approx(expected, abs=1e-3)
        assert result.error <= 1e-3 and result.violation <= 1e-5


def label_propagation(heavy, exponent, count=500):
    """A few seeds have two labels, so the heavy rules cannot all hold."""
    random, model = np.random.default_rng(0), psl.Model()
    model.predicate("Link", 2).observe(networkx.connected_watts_strogatz_graph(count, 4, 0.02, seed=1))
    model.predicate("Seed", 2).observe(
        (node, label)
        for node in random.choice(count, count // 20, replace=False)
        for label in random.choice(3, random.choice([1, 2], p=[0.8, 0.2]), replace=False)
    )
    model.predicate("Y", 2).target(itertools.product(range(count), range(3)))
    model.add_rules(f"""
        {heavy}: Seed(X, C) -> Y(X, C) ^{exponent}   {heavy}: Y(X, +C) = 1 ^{exponent}
        1: Link(A, B) & Y(A, C) -> Y(B, C) ^2        0.001: !Y(X, C) ^2""")
    return model.compile()


@pytest.mark.parametrize("exponent", [1, 2])
@pytest.mark.parametrize("heavy", [10, 100, 9999, 1e5])
def test_heavy_rules_that_cannot_all_hold_hide_no_light_ones(heavy, exponent):
    compiled = label_propagation(heavy, exponent)
    expected = interior_point(compiled.grounding.program.reduced(), 1e-4)
    assert expected.error < 1e-4
    np.testing.assert_allclose(compiled.solve(max_iterations=20_000).values, expected.values, atol=1e-3)


@pytest.mark.parametrize("exponent", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_small_errors_in_heavy_rules_do_not_add_up_along_a_chain(seed, exponent):
    """The heavy rule makes the values a straight line, and the light ones say which."""
    given, model = np.random.default_rng(seed).random(60), psl.Model()
    model.predicate("Between", 3).observe((at - 1, at, at + 1) for at in range(1, 59))
    model.predicate("Given", 1).observe(range(60), given)
    model.predicate("Y", 1).target(range(60))
    model.add(f"1e9: 2 Y(B) = Y(A) + Y(C) + 0 Between(A, B, C) ^{exponent}")
    model.add("0.01: Y(A) = Given(A) ^2")
    line = np.polyval(np.polyfit(range(60), given, 1), range(60))
    np.testing.assert_allclose(model.infer().columns("Y")[1], line, atol=1e-3)


@pytest.mark.parametrize("name", ["citeseer", "stance-4forums", "epinions"])
def test_public_examples_to_the_value(shared_data, name):
    compiled = psl.load(shared_data / "psl" / name / f"{name}.json").compile()
    terms = compiled.grounding.program.reduced()
    np.testing.assert_allclose(
        compiled.solve().values[terms.variables], interior_point(terms, 1e-4).values, atol=1e-3
    )


@pytest.mark.parametrize("solver", ["admm", "cvxpy"])
@pytest.mark.parametrize(("heavy", "light"), [(1e9, 1), (1e12, 1), (1e20, 1), (1e20, 1e-40), (1e-30, 1e-38)])
@pytest.mark.parametrize("exponent", [1, 2])
def test_extreme_weights(solver, heavy, light, exponent):
    """The heavy rules clash over a sum, and leave its parts to the light ones."""
    rules = f"""
        {heavy}: X('a') + X('b') >= 1.2 ^2   {heavy}: X('a') + X('b') <= 0.8 ^2
        {heavy}: X('c') >= 0.2 ^{exponent}   {light}: X('c') = 0.7 ^2
        {light}: X('a') = 0.9 ^2             {light}: X('b') = 0.5 ^2"""
    result = small_model(rules, X=dict.fromkeys("abc")).infer(solver)
    assert list(result["X"].values()) == approx([0.7, 0.3, 0.7], abs=1e-3)


def test_three_tiers_of_weights():
    rules = "1e20: X(A) >= 0.2 ^2  1e10: X(A) <= 0.9 ^2  1: X(A) = 0.7 ^2  1e10: X('a') = X('b') + 0.1 ^2"
    result = small_model(rules, X=dict.fromkeys("abc")).infer()
    assert list(result["X"].values()) == approx([0.75, 0.65, 0.7], abs=1e-3)


def test_small_coefficients_keep_their_heavy_weight():
    rules = "1e20: 1e-10 X(A) = 1e-10 ^2  3: !X(A) ^2"
    assert small_model(rules, X={"a": None}).infer().value("X", "a") == approx(0.25)


def test_zero_has_no_sign():
    rules = "1: S(X) = Y(X) ^2  0.01: !Y(X) ^2"
    result = small_model(rules, S={"a": 0.0, "b": -0.0}, Y={"a": None, "b": None}).infer()
    assert str([*result["Y"].values(), result.value("S", "b")]) == "[0.0, 0.0, 0.0]"
