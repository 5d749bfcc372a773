"""Each way in which the engine differs from Java PSL, in the order of docs/psl/from-java.md."""

import numpy as np
import pytest
from pytest import approx

import psl
from benchmarks.engine.generated import network
from psl.native import threads
from tests.psl.programs import small_model

TARGETS = {("a", "1"): None, ("a", "2"): None, ("a", "3"): None}


def test_the_optimum_where_java_stops_short(shared_data):
    assert psl.load(shared_data / "psl/stance-4forums/stance-4forums.json").infer().energy == approx(
        1.469241, 1e-5
    )


def test_a_hard_bound_with_a_coefficient_is_enforced():
    assert small_model("2 * Y(X) <= 1 . 1: Y(X) = 1", Y={"a": None}).infer().value("Y", "a") == approx(0.5)


def test_a_filter_with_or_makes_one_sum():
    model = small_model(
        "Y(X, +C) <= 1 . {C: P(C) | Q(C)}  1: Y(X, C) = 1 ^2", Y=TARGETS, P={"1": 1}, Q={"2": 1}
    )
    assert list(model.infer()["Y"].values()) == approx([0.5, 0.5, 1], abs=1e-5)


def test_cardinality_counts_the_matching_rows():
    facts = {("a", "1"): 1, ("a", "2"): 0.5, ("b", "3"): 0.2}
    result = small_model("Y(X) = P(X, +C) / |C| .", P=facts, Y={"a": None, "b": None}).infer()
    assert result["Y"] == approx({("a",): 0.75, ("b",): 0.2})


def test_coefficients_of_one_target_add():
    assert small_model("1: 3 Y(X) - Y(X) = 1 ^2", Y={"a": None}).infer().value("Y", "a") == approx(0.5)


@pytest.mark.parametrize("solver", ["admm", "cvxpy"])
def test_hard_rules_that_clash_are_named(solver):
    rules = "Y(X, +C) = 1 .\nY(X, '1') >= 0.7 .\nY(X, '2') >= Y(X, '1') .\nY(X, '3') <= 0.9 ."
    with pytest.raises(psl.InfeasibleError, match=r"Y\('a', '1'\) >= 0.7 \. +\(<rules>:2:1\)") as caught:
        small_model(rules, Y=TARGETS).infer(solver)
    assert [each.rule.location.line for each in caught.value.clash] == [1, 2, 3]


def test_a_negative_weight_is_an_error_with_its_line():
    with pytest.raises(psl.RuleError, match=r"m.psl:2:1: The weight -1 is negative"):
        psl.parse_rules("1: !Y(X)\n-1: !Y(X)", "m.psl")


@pytest.mark.parametrize("again", ["Rain(A) -> !Y(A)", "Y(A) -> !Rain(A)", "!Y(A) | !Rain(A)"])
def test_a_repeated_rule_counts_twice_and_is_named(again):
    with pytest.warns(psl.PortingWarning, match="<rules>:2:1: Java PSL skips.* at <rules>:1:1"):
        model = small_model(
            f"1: Rain(A) -> !Y(A) ^2\n2: {again} ^2\n1: Y(A) = 1 ^2", Rain={"a": 1}, Y={"a": None}
        )
    assert model.infer().value("Y", "a") == approx(0.25)


@pytest.mark.parametrize(
    ("side", "value", "java_agrees"),
    [
        ("1 - 0.5 * S(A)", 0.8, False),
        ("(1) - 0.25 S(A)", 0.9, False),
        ("0.1 + 2 * 0.5 * S(A) / 2", 0.3, False),
        ("T(A) - 0.2 + 0.1 * S(A)", 0.74, False),
        ("T(A) - 0.2 + 0.1", 0.8, False),
        ("S(A) / 2 + 0.3", 0.5, False),
        ("S(A) / 4 * 2", 0.2, False),
        ("T(A) - (1 - 2 * S(A))", 0.7, False),
        ("1 - S(A)", 0.6, True),
        ("1 - S(A) / 2", 0.8, True),
        ("1 - (0.5 * S(A))", 0.8, True),
        ("(1 - 0.5) * S(A)", 0.2, True),
        ("S(A) + 0.4 - 0.5", 0.3, True),
        ("S(A) / 4 + 0.5 * T(A)", 0.55, True),
        ("T(A) - (S(A) + 0.125)", 0.375, True),
    ],
)
def test_numbers_group_as_in_arithmetic_and_java_psls_other_reading_is_named(
    side, value, java_agrees, recwarn
):
    model = small_model(f"1: Y(A) = {side} ^2", S={"a": 0.4}, T={"a": 0.9}, Y={"a": None})
    assert model.infer().value("Y", "a") == approx(value)
    assert [each.category for each in recwarn] == [psl.PortingWarning] * (not java_agrees)


def test_rules_print_so_that_java_psl_reads_them_alike():
    assert str(psl.parse_rules("Y(A) = 1 - 0.5 S(A) .")[0]) == "Y(A) = 1 - (0.5 * S(A)) ."


@pytest.mark.parametrize("solver", ["admm", "cvxpy"])
def test_an_untouched_target_is_zero_and_counted(solver):
    result = small_model("1: P(X) -> Y(X)", P={"a": 1}, Y={"a": None, "b": None}).infer(solver)
    assert (result.value("Y", "b"), result.untouched) == (0, 1)


def test_more_numbers_and_rules_without_variables():
    result = small_model(".5: Y('a', '1') ^2  1e+3: !Y('a', '2')  Y(A, +C) = 1.", Y=TARGETS).infer()
    assert list(result["Y"].values()) == approx([1, 0, 0], abs=1e-4)


def test_energy_has_the_weights_as_written():
    assert small_model("40: !Y(X)  100: Y(X) = 1", Y={"a": None}).infer().energy == approx(40)


def test_the_same_input_gives_the_same_output_on_any_number_of_threads(monkeypatch):
    """The program is large enough for grounding and solving to be shared out."""
    model = network(320_000, np.random.default_rng(0)).model()
    on_all = model.infer(tolerance=1e-2)
    monkeypatch.setattr(threads, "_most_threads", 1)
    assert on_all.solved
    assert np.array_equal(model.infer(tolerance=1e-2).values, on_all.values)


def test_an_unlisted_head_is_an_error_unless_dropped_or_derived():
    def model(**declared):
        made = psl.Model(drop_unlisted=declared.pop("drop", False))
        made.predicate("P", 1).observe(["a", "b"])
        made.predicate("Y", 1, **declared).target(["a"])
        made.add("1: P(X) -> Y(X)")
        return made

    with pytest.raises(psl.DataError, match=r"Y\('b'\), which is neither observed nor a target"):
        model().infer()
    assert model(drop=True).infer()["Y"] == {("a",): 1}
    assert model(derive=True).infer()["Y"] == {("a",): 1, ("b",): 1}
