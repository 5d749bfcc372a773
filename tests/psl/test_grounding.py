"""Shapes of program whose grounding must not take quadratic work."""

import networkx
import numpy as np
import pytest

import psl
from psl.facts.database import Database


def chain_model(rules, links):
    model = psl.Model()
    model.predicate("Next", 2).observe(links)
    model.predicate("At", 2, derive=True).observe([("red", 0), ("blue", 2000)])
    model.predicate("Near", 2, derive=True).observe([("red", 0), ("blue", 2000)])
    model.add_rules(rules)
    return model


@pytest.mark.parametrize(
    "rules",
    [
        "1: At(C, A) & Next(A, B) -> At(C, B)",
        "1: At(C, A) & Next(A, B) -> Near(C, B)  1: Near(C, A) -> At(C, A)",
        "1: At(C, A) & Near(C, A) & Next(A, B) & A != B -> At(C, B) | Near(C, B)",
        "1: At(C, A) & Next(A, B) & Near(D, A) & C == D -> At(C, B)  1: At(C, A) -> Near(C, A)",
    ],
)
def test_a_long_chain_is_derived_in_few_rounds(rules, monkeypatch):
    random = np.random.default_rng(0)
    links = sorted(
        {(at, at + int(step)) for at in range(5000) for step in [1, random.integers(-9, 3)] if at != 4500}
    )
    graph, copies, with_targets = networkx.DiGraph(links), [], Database.with_targets
    monkeypatch.setattr(Database, "with_targets", lambda *given: copies.append(1) or with_targets(*given))
    database = chain_model(rules, links).compile().grounding.database
    derived = sorted(zip(*database.decode("AT", database.tables["AT"].arguments), strict=True))
    starts = {"red": 0, "blue": 2000}
    assert derived == sorted(
        (name, node) for name, start in starts.items() for node in networkx.bfs_tree(graph, start)
    )
    assert len(copies) < 100


@pytest.mark.parametrize(
    ("condition", "offsets"),
    [
        ("Next(A, B)", [1]),
        ("Person(B) & Next(A, B)", [1]),
        ("(Next(A, B) | Next(B, A) | Next(A, B)) & A != B", [-1, 1]),
    ],
)
def test_a_sum_over_neighbours_does_not_try_everyone(condition, offsets):
    count = 30_000
    people, given = np.arange(count), np.random.default_rng(0).random(count)
    model = psl.Model(memory_limit=1e8)
    model.predicate("Person", 1).observe(people)
    model.predicate("Next", 2).observe(np.column_stack([people, (people + 1) % count]))
    model.predicate("Given", 1).observe(people, given)
    model.predicate("Mean", 1).target(people)
    model.add(f"Mean(A) = Given(+B) / |B| . {{B: {condition}}}")
    expected = np.mean([np.roll(given, -offset) for offset in offsets], axis=0)
    np.testing.assert_allclose(model.infer().columns("Mean")[1], expected, atol=1e-9)


def test_triangles_around_a_hub_are_not_quadratic(monkeypatch):
    count = 20_000
    monkeypatch.setattr("psl.grounding.sizes.MAX_JOIN_WORK", count**2 / 20)
    rim = np.arange(1, count + 1)
    links = np.vstack(
        [np.column_stack(pair) for pair in ((0 * rim, rim), (rim, 0 * rim), (rim, rim % count + 1))]
    )
    model = psl.Model()
    model.predicate("Trusts", 2).target(links)
    model.add("1: Trusts(A, B) & Trusts(B, C) -> !Trusts(C, A)")
    assert model.compile().term_count == 3 * count


def test_a_join_that_only_looks_small_gives_all_its_rows():
    model = psl.Model()
    model.predicate("Member", 2).observe([(f"person {at}", "club") for at in range(60)])
    model.predicate("Knows", 2, open=True, derive=True)
    model.add("1: Member(A, C) & Member(B, C) & A != B -> Knows(A, B)")
    for _ in range(2):
        assert model.compile().term_count == 60 * 59


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("a", 0.5), ("a", 0.25)], "listed twice"),
        ([("a", 1.5)], "not in"),
        ([("a", 0.5), ("b", float("nan"))], "not in"),
        ([("a", "b", 0.5)], "1 argument"),
    ],
)
def test_a_change_checks_even_a_few_plain_rows(rows, message):
    model = psl.Model()
    model.predicate("Seen", 1)
    model.predicate("Liked", 1, open=True, derive=True)
    model.add("1: Seen(A) -> Liked(A)")
    compiled = model.compile()
    assert compiled.change(observe={"Seen": [("a", 0.5), ("b", 0.25)]}).term_count == 2
    with pytest.raises(psl.DataError, match=message):
        compiled.change(observe={"Seen": rows})
    with pytest.raises(psl.DataError, match="closed"):
        compiled.change(target={"Seen": [("a",)]})
