import subprocess
import sys

import networkx
import numpy as np
import pandas
import polars
import pytest
import rdflib
import torch
from pytest import approx

import psl
from tests.psl.programs import small_model

ROWS = [(1, 2, 0.5), (2, 10, 1.0)]


def copied(rows, arity=2, rule="", types=None, **options):
    """The result of a model that copies the observations to derived targets."""
    model, arguments = psl.Model(), ", ".join("ABC"[:arity])
    model.predicate("In", arity, types=types).observe(rows, **options)
    model.predicate("Out", arity, derive=True)
    model.add_rules(f"1: In({arguments}) {rule} -> Out({arguments})  0.1: !Out({arguments})")
    return model.infer()


def weighted(graph):
    graph.add_weighted_edges_from(ROWS)
    return graph


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [[1, 2, 0.5], (2, 10)],
        (row for row in ROWS),
        {(1, 2): 0.5, (2, 10): True},
        np.array(ROWS),
        torch.tensor(ROWS, requires_grad=True),
        list(torch.tensor(ROWS)),
        [tuple(row) for row in torch.tensor(ROWS)],
        pandas.Series({(1, 2): 0.5, (2, 10): 1}),
        pandas.DataFrame(ROWS),
        polars.DataFrame(ROWS, orient="row"),
        polars.DataFrame(ROWS, orient="row").lazy(),
        weighted(networkx.DiGraph()),
    ],
)
def test_every_source_gives_the_same_facts(rows):
    assert copied(rows)["Out"] == {(1, 2): 0.5, (2, 10): 1.0}


def test_values_given_apart():
    frame = pandas.DataFrame({"trust": [0.5, 1], "from": ["a", "b"], "to": ["b", "c"]})
    expected = {("a", "b"): 0.5, ("b", "c"): 1.0}
    assert copied(frame, values="trust")["Out"] == expected
    assert copied(np.array([["a", "b"], ["b", "c"]]), values=[0.5, 1])["Out"] == expected


@pytest.mark.parametrize(
    ("rows", "values", "targets", "expected"),
    [
        (pandas.Series({"x": 1.0, "y": 0.0}), None, ["x", "y"], {("x",): 1, ("y",): 0}),
        (pandas.Series({"x": True, "y": False}), None, pandas.Series(["x", "y"]), {("x",): 1, ("y",): 0}),
        (pandas.Series({7: 0, 8: 1}).rename_axis("id"), None, pandas.Index([7, 8]), {(7,): 0, (8,): 1}),
        (pandas.Series([0, 1]), [0.9, 0.5], pandas.Series([0, 1]), {(0,): 0.9, (1,): 0.5}),
        (torch.arange(2), torch.tensor([0.9, 0.5]), range(2), {(0,): 0.9, (1,): 0.5}),
        (list(torch.arange(2)), torch.tensor(1.0000001), torch.arange(2), {(0,): 1, (1,): 1}),
    ],
)
def test_series_and_tensors_give_the_constants_that_they_show(rows, values, targets, expected):
    model = psl.Model()
    model.predicate("S", 1).observe(rows, values)
    model.predicate("Y", 1).target(targets)
    model.add("1: S(X) = Y(X) ^2")
    result = model.infer()
    assert result["Y"] == approx(expected) and not result.untouched


def test_values_apart_cannot_be_a_dict():
    with pytest.raises(psl.DataError, match="do not match"):
        copied([0, 1], arity=1, values={0: 0.9, 1: 0.2})


def test_graphs():
    assert copied(weighted(networkx.Graph()))["Out"] == {(1, 2): 0.5, (2, 1): 0.5, (2, 10): 1, (10, 2): 1}
    assert set(copied(networkx.grid_2d_graph(1, 2), arity=1)["Out"]) == {((0, 0),), ((0, 1),)}
    with pytest.raises(psl.DataError, match="values=1"):
        copied(networkx.karate_club_graph())
    assert len(copied(networkx.karate_club_graph(), values=1)["Out"]) == 156

    lime, citrus = rdflib.URIRef("urn:lime"), rdflib.URIRef("urn:citrus")
    graph = rdflib.Graph().add((lime, rdflib.RDFS.subClassOf, citrus))
    assert copied(graph, arity=3)["Out"] == {(lime, rdflib.RDFS.subClassOf, citrus): 1}
    assert copied(graph.subject_objects(rdflib.RDFS.subClassOf))["Out"] == {(lime, citrus): 1}


def test_a_value_is_found_by_its_key_too():
    result = copied({"a": 0.5}, arity=1)
    assert [result.value("Out", key) for key in result["Out"]] == [0.5]


def test_results_as_frames():
    result = copied(ROWS)
    assert result.to_pandas("Out").to_dict("list") == {"arg1": [1, 2], "arg2": [2, 10], "value": [0.5, 1]}
    assert result.to_polars("out", ["a", "b"]).rows() == ROWS


def test_order_follows_the_type():
    texts = [("9", "10"), ("10", "9")]
    assert list(copied(texts, rule="& A % B")["Out"]) == [("10", "9")]
    assert list(copied(texts, rule="& A % B", types=["UniqueIntID", int])["Out"]) == [(9, 10)]
    assert list(copied([(9, 10), (10, 9)], rule="& A % B")["Out"]) == [(9, 10)]
    assert list(copied([(9, 1), (200, 1)], rule="& A % '30'")["Out"]) == [(9, 1)]


def test_constants_are_converted_to_the_arguments_type():
    assert list(copied([("007", "1.50")], rule="& In('7', '15e-1')", types=[int, "Double"])["Out"]) == [
        (7, 1.5)
    ]
    assert len(copied(["anna", "Anna", "007", "7"], arity=1)["Out"]) == 4


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("a", "b", 1.5)], r"row 1 \('a', 'b'\): the value 1.5 is not in \[0, 1\]"),
        ([("a", "b", 1), ("b", "c", float("nan"))], "row 2"),
        ([("a", "b", "high")], "'high' is not in"),
        ([("a", "b"), ("a", "b", 0.5)], r"IN\('a', 'b'\) is listed twice"),
        ([("a", "b", "c", "d")], "has 2 argument"),
        ([("a", None)], "a gap"),
        ([("a", ["b"])], "hashable"),
        (pandas.DataFrame({"a": ["x", None], "b": [1, 2]}), "a gap"),
        (pandas.DataFrame({"a": [1.0, np.nan], "b": [1, 2]}), "a gap"),
        (("a", "b", 0.5), "looks like one row"),
        ("ab", "not a collection"),
        (pandas.Series([0.5, 1]), "to_dict"),
        (pandas.Series([1, 0]), "to_dict"),
        (polars.Series([True, False]), "to_dict"),
        ([("a", torch.ones(2))], "an array"),
    ],
)
def test_bad_facts(rows, message):
    with pytest.raises(psl.DataError, match=message):
        copied(rows)


def test_an_atom_cannot_be_both_observed_and_a_target():
    model = psl.Model()
    model.predicate("X", 1).observe(["a"]).target(["b", "a"])
    with pytest.raises(psl.DataError, match=r"X\('a'\) is both observed and a target"):
        model.compile()


def test_a_function_sees_whole_arrays_of_surviving_bindings():
    calls = []

    def similar(left, right):
        calls.append(sorted(zip(left.tolist(), right.tolist(), strict=True)))
        return np.array([0.9 if one[0] == other[0] else 0.0 for one, other in zip(left, right, strict=True)])

    model = psl.Model()
    model.predicate("Name", 2).observe([(1, "ann"), (2, "anna"), (3, "bob"), (4, "abe")])
    model.predicate("Block", 2).observe([(1, 2), (1, 3)])
    model.predicate("Similar", 2, function=similar)
    model.predicate("Same", 2).target([(1, 2), (1, 3)])
    model.add_rules(
        "1: Block(A, B) & Name(A, M) & Name(B, N) & Similar(M, N) -> Same(A, B)  0.1: !Same(A, B)"
    )
    assert model.infer()["Same"] == approx({(1, 2): 0.9, (1, 3): 0})
    assert calls == [[("ann", "anna"), ("ann", "bob")]]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("X(A) = F(A) .", [0.1, 0.8]),
        ("X(+A) = 0 . {A: !F(A)}  1: X(A) = 1", [1, 1]),
        ("1: X(A) -> F(A)  0.1: X(A) = 1", [0.1, 0.8]),
    ],
)
def test_functions_in_sums_filters_and_heads(rule, expected):
    model = small_model("", X={1: None, 8: None})
    model.predicate("F", 1, function=lambda numbers: numbers / 10)
    model.add_rules(rule)
    assert list(model.infer()["X"].values()) == approx(expected)


def test_a_function_may_be_off_by_a_rounding():
    model = small_model("", X={1: None, 8: None})
    model.predicate("F", 1, function=lambda numbers: torch.tensor([1.0000001, -1e-8], requires_grad=True))
    model.add("X(A) = F(A) .")
    assert list(model.infer()["X"].values()) == [1, 0]


@pytest.mark.parametrize("function", [lambda a: a * 2.0, lambda a: 0.5, lambda a: ["x"] * len(a)])
def test_a_function_must_return_values(function):
    model = small_model("", X={1: None, 8: None})
    model.predicate("F", 1, function=function)
    model.add("X(A) = F(A) .")
    with pytest.raises(psl.RuleError, match="The function of F"):
        model.infer()


def test_solving_imports_no_heavy_library():
    script = """import psl, sys
model = psl.Model(); model.predicate("X", 1).target(["a"]); model.add("1: !X(A)"); model.infer()
print(*sorted({"torch", "numba", "scipy", "cvxpy", "pandas"} & set(sys.modules)))"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )
