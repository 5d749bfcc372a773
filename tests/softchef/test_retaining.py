"""Accepting, correcting and rejecting answers, from the command line and from Python."""

import json
from pathlib import Path

import pytest

from caselib import Store, StoreError
from caselib.store import Profile
from cbr import NoAnswerError, QueryError
from softchef import Chef


@pytest.fixture(autouse=True)
def users(softchef):
    Store().add_profiles(Profile("ana"), Profile("ben"))


@pytest.fixture
def ask(softchef):
    """The answer's JSON, which is also saved in answer.json."""
    softchef("library", "import", "book.jsonl")

    def run(query, user="ana"):
        output = softchef("ask", query, "--user", user, "--steps", "edited", "--format", "json").stdout
        Path("answer.json").write_text(output)
        return json.loads(output)

    return run


@pytest.fixture
def chef(softchef):
    return Chef("book.jsonl")


def swaps(answer):
    changes = (change for change in answer["changes"] if change["action"] == "replace")
    return {(change["old"]["food"], change["new"]["food"]) for change in changes}


def test_a_rejected_swap_is_not_offered_to_that_user_again_until_it_is_undone(softchef, ask):
    query = "d=Gin|Campari&u=Sweet vermouth"
    first = ask(query)
    ((old, new),) = swaps(first)
    assert "for sweet vermouth." in softchef("answer", "reject", "answer.json", "--user", "ana").stdout
    assert (old, new) not in swaps(ask(query))
    assert ask(query, "ben")["ingredients"] == first["ingredients"]
    for user, is_offered in (("ana", False), ("ben", True)):
        ranked = softchef("substitutes", old, "--user", user, "--top", "50", "--format", "json").stdout
        assert (new in json.loads(ranked)[old]) == is_offered
    (listed,) = json.loads(softchef("answer", "list", "--user", "ana", "--format", "json").stdout)
    assert (listed["verdict"], listed["case"]) == ("reject", first["case"]["title"])
    softchef("answer", "undo", str(listed["number"]), "--user", "ana")
    assert ask(query)["ingredients"] == first["ingredients"]


def test_a_kept_correction_is_retrieved_the_next_time_until_it_is_undone(softchef, ask):
    first = ask("d=Gin")
    softchef("answer", "correct", "d=Gin", "--user", "ana", "--change", "gin=7 cl", "--add", "2 cl grenadine")
    second = ask("d=Gin")
    assert {"7 cl gin", "2 cl grenadine"} <= set(second["ingredients"]) and not second["changes"]
    assert "grenadine" in " ".join(second["steps"])
    assert ask("d=Gin", "ben")["ingredients"] == first["ingredients"]
    assert Store().entries()[-1].source.startswith(f"kept: From {first['title']}. Corrected: Change gin")

    ask("d=Gin")
    softchef("answer", "correct", "answer.json", "--user", "ana", "--title", "Mine", "--step", "Stir it all.")
    assert (ask("d=Gin")["title"], ask("d=Gin")["steps"]) == ("Mine", ["Stir it all."])
    assert "grenadine" not in " ".join(ask("d=Gin&u=Grenadine")["ingredients"])

    softchef("answer", "undo", "--user", "ana")
    assert ask("d=Gin")["ingredients"] == second["ingredients"] and ask("d=Gin")["title"] != "Mine"
    softchef("answer", "undo", "--user", "ana")
    assert ask("d=Gin")["ingredients"] == first["ingredients"]
    assert (len(Store().entries()), Store().user("ana").history) == (2, ())


def test_a_corrected_swap_becomes_the_users_own_in_other_recipes(chef):
    answer = chef.ask(want="honey", avoid="gin")
    (brought,) = (change.new.food for change in answer.changes if change.action == "replace")
    verdict = chef.correct(answer, "ana", change={brought: "tequila"})
    assert set(verdict.swaps) == {("Gin", brought, False), ("Gin", "Tequila", True)}
    assert "tequila" in chef.ask(want="honey", avoid="gin", user="ana", steps="edited").case.steps[0]
    # With the kept recipe gone, only the evidence can bring the tequila.
    Store().delete_recipes([verdict.kept])
    again = Chef("book.jsonl").ask(want="honey", avoid="gin", user="ana", steps="edited")
    assert [change.new.food for change in again.changes if change.action == "replace"] == ["Tequila"]
    chef.undo("ana")
    assert chef.ask(want="honey", avoid="gin", user="ana", steps="edited").recipe == answer.recipe


def test_an_accepted_answer_feeds_the_history_and_ratings_and_undoing_restores_them(chef):
    answer = chef.ask(want="honey", avoid="gin")
    first, _ = (chef.accept(answer, "ana", stars=stars) for stars in (5, 3))
    other = chef.accept(answer, "ben")
    assert [(recipe.title, stars) for recipe, stars in Store().user("ana").ratings] == [
        (answer.recipe.title, 3)
    ]
    chef.undo("ana", first.number)
    assert [stars for _, stars in Store().user("ana").ratings] == [3]
    chef.undo("ana")
    assert (Store().user("ana").history, len(chef.reasoner.base.cases)) == ((), 3)
    chef.undo("ben", other.number)
    assert (Store().entries(), len(chef.reasoner.base.cases)) == ([], 2)


def test_an_unchanged_answer_is_preferred_without_being_stored_twice(softchef):
    chef = Chef()
    _, second = chef.alternatives(want="gin", top=2)
    chef.store.rate("ana", second.recipe, 2)
    assert chef.accept(second, "ana", stars=5).kept is None and Store().entries() == []
    assert chef.ask(want="gin", user="ana", steps="edited").case == second.case
    chef.undo("ana")
    assert [stars for _, stars in Store().user("ana").ratings] == [2]


def test_an_answer_with_no_swap_is_rejected_as_a_recipe(chef):
    chef.reject(chef.ask(kind="soup"), "ana")
    with pytest.raises(NoAnswerError, match="no soup that you have not rejected"):
        chef.ask(kind="soup", user="ana", steps="edited")
    Store().delete_user("ana")
    Store().add_profiles(Profile("ana"))
    assert chef.ask(kind="soup", user="ana", steps="edited").case.title == "Monday Soup"


def test_a_verdict_that_cannot_be_understood_stores_nothing(chef):
    answer = chef.ask(want="honey")
    for error, message, attempt in (
        (QueryError, "belongs to a user", lambda: chef.accept(answer)),
        (StoreError, "no rating", lambda: chef.accept(answer, "ana", stars=9)),
        (QueryError, "changes nothing", lambda: chef.correct(answer, "ana")),
        (QueryError, "it has gin", lambda: chef.correct(answer, "ana", change={"leek": "onion"})),
        (QueryError, "it swaps nothing", lambda: chef.reject(answer, "ana", swaps="gin")),
        (StoreError, "no user", lambda: chef.undo("anna")),
        (QueryError, "did you mean 'ana'", lambda: chef.accept(answer, "anna")),
    ):
        with pytest.raises(error, match=message):
            attempt()
    assert (Store().users(), Store().verdicts("ana"), Store().entries()) == (["ana", "ben"], (), [])


@pytest.mark.parametrize("text", ["", "5", "[]", "{}", '{"version": 1, "case": 3, "changes": [1]}', "<a/>"])
def test_a_file_that_is_no_answer_is_refused(softchef, text):
    Path("answer.json").write_text(text)
    assert "answer.json" in softchef("answer", "accept", "answer.json", "--user", "ana", status=2).stderr


def test_with_a_library_a_user_finds_what_they_kept_of_it_and_nobody_else_does(softchef):
    def title(*options):
        output = softchef("ask", "d=Gin", "--steps", "edited", "--format", "json", *options).stdout
        return json.loads(output)["title"]

    book, ana = ("--library", "book.jsonl"), ("--user", "ana")
    softchef("answer", "correct", "d=Gin", *ana, "--title", "From Elsewhere")
    assert title(*book, *ana) == "Harbour Light"
    for name in ("First", "Second"):
        softchef("answer", "correct", "d=Gin", *book, *ana, "--title", name)
        assert (title(*book, *ana), title(*book)) == (name, "Harbour Light")
    Path("queries.txt").write_text("d=Gin")
    softchef("run", "queries.txt", "--out", "out", "--steps", "edited", "--jobs", "2", *book, *ana)
    assert "Second" in Path("out/0001.xml").read_text()
    softchef("answer", "undo", *ana)
    assert title(*book, *ana) == "First"
