"""Several users at one meal, names that are not stored, and values that are given twice."""

import json
from pathlib import Path

import pytest
import typer
from lxml import etree

from caselib import Store
from caselib.store import Cooked, Preferences, Profile
from cbr import QueryError, parse_query
from softchef import Chef
from softchef.cli import app

from .test_chef import FakeWriter
from .test_server import local_client

EXTRAS = {"Walnut": "30 g walnuts", "Feta": "50 g feta", "Olive": "8 olives", "Radish": "4 radishes"}
SALADS = [
    {
        "title": f"{food} Salad",
        "kind": "salad",
        "ingredients": ["1 lettuce", line, "2 tbsp sunflower oil"],
        "steps": ["Toss it all."],
    }
    for food, line in EXTRAS.items()
]
ASK = ("--library", "salads.jsonl", "--steps", "edited")


@pytest.fixture(autouse=True)
def family(softchef):
    """Each of the three rules out one salad, which leaves the one with radishes."""
    Path("salads.jsonl").write_text("".join(json.dumps(salad) + "\n" for salad in SALADS))
    Store().add_profiles(
        Profile("ana", Preferences(diets=("nut-free",), likes=("Olive",))),
        Profile("ben", Preferences(diets=("vegan",))),
        Profile("cy", Preferences(dislikes=("Olive",))),
    )


def title_in(document):
    return etree.fromstring(document).findtext("retrieve/recipe/title")


@pytest.mark.parametrize("names", [("ana", "ben", "cy"), ("cy", "ben", "ana")])
def test_everyone_s_diets_and_dislikes_hold_by_every_way_in(softchef, names):
    options = [word for name in names for word in ("--user", name)]
    xml = "<cccQuery>{}</cccQuery>".format("".join(f"<user>{name}</user>" for name in names))
    spelt = [f"user={'|'.join(names)}", "&".join(f"user={name}" for name in names)]
    Path("query.xml").write_text(xml)
    ways = [options, ["query.xml"], *([each] for each in spelt), [f"user={names[0]}", *options[2:]]]
    titles = [title_in(softchef("ask", *way, *ASK, "--format", "xml").stdout_bytes) for way in ways]

    Path("queries.txt").write_text(f"user={names[0]}|{names[1]}")
    softchef("run", "queries.txt", "--out", "out", *ASK, "--user", names[2])
    softchef("rerun", "out", "--out", "again")
    titles.append(title_in(Path("again/0001.xml").read_bytes()))

    titles.append(Chef("salads.jsonl").ask(user=names, steps="edited").case.title)
    with local_client(library=(Path("salads.jsonl"),)) as client, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Chef, "_writer", FakeWriter())
        titles += [title_in(client.get(f"/ccc?{each}").content) for each in spelt]
        titles.append(title_in(client.post("/ccc", content=xml).content))
        titles.append(client.post("/api/ask", json={"user": names}).json()["answers"][0]["case"]["title"])
    assert titles == ["Radish Salad"] * 11


def test_substitutes_fit_the_whole_household(softchef):
    def offered(*options):
        return set(json.loads(softchef("substitutes", "milk", "--format", "json", *options).stdout)["milk"])

    assert "Almond milk" in offered("--user", "ben")
    assert offered("--user", "ana", "--user", "ben") == offered("--diet", "vegan,nut-free")


def test_the_style_is_the_first_one_s_and_anyone_s_rejection_holds():
    writer = FakeWriter()
    chef = Chef("salads.jsonl", writer=writer)
    radish = chef.ask(want="radish")
    chef.store.add_profiles(Profile("ben", history=(Cooked(chef.ask(want="olive").recipe),)))
    chef.accept(radish, "cy")
    for names, cooked in ((["cy", "ben"], "Radish Salad"), (["ben", "cy"], "Olive Salad")):
        answer = chef.ask(user=names)
        assert [recipe.title for recipe in writer.request.history] == [cooked]
    with pytest.raises(QueryError, match="name one"):
        chef.accept(answer)
    chef.reject(radish, "ben")
    assert chef.ask(user="cy").case.title == "Radish Salad" != chef.ask(user=["cy", "ben"]).case.title


def test_a_name_that_is_not_stored_is_always_an_error(softchef):
    assert "did you mean 'ana'?" in softchef("ask", "--user", "ben", "--user", "anna", status=2).stderr
    for name in ("ana", "ben", "cy"):
        Store().delete_user(name)
    Path("queries.txt").write_text("d=Gin")
    for command in (["ask"], ["substitutes", "milk"], ["run", "queries.txt", "--out", "out"]):
        assert "there is no user 'me'" in softchef(*command, "--user", "me", status=2).stderr
    assert "no user 'me'" in softchef("answer", "accept", "d=Gin", "--user", "me", status=2).stderr
    for blank in (["--user", " "], ["d=Gin&user="]):
        assert "is empty" in softchef("ask", *blank, status=2).stderr
    with pytest.raises(QueryError, match="is empty"):
        Chef().ask(user="")
    assert Store().users() == []


def single_options(command, path=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from single_options(inner, (*path, name))
    for option in command.params if path else ():
        if option.param_type_name == "option" and not (option.multiple or option.is_flag):
            yield (*path, option.opts[0], "1", f"{option.opts[0]}=2")


def test_no_command_takes_two_values_for_an_option_that_has_one(softchef):
    repeats = list(single_options(typer.main.get_command(app)))
    assert ("answer", "accept", "--user", "1", "--user=2") in repeats
    for words in [*repeats, ("train", "--out", "1", "--out", "2"), ("run", "-j", "1", "--jobs", "2")]:
        assert "is given '1' and '2'" in softchef(*words, status=2).stderr, words
    softchef("ask", "--kind", "salad", "--kind", "salad", *ASK)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "k=salad", "--kind", "soup"], "one kind, not 'salad' and 'soup'"),
        (["ask", "servings=2", "--servings", "4"], "one servings"),
        (["ask", "d=Gin&units=us&units=metric"], "one units"),
        (["ask", "--prefer", "quick", "--prefer", "quick:0.5"], "one degree of quick"),
        (["ask", "d=Gin", "--ontology", "a.ttl=0.5", "--ontology", "a.ttl=1"], "two weights"),
        (["answer", "correct", "d=Gin", "--user", "ana", "--change", "gin=rum", "--remove", "Gin"], "twice"),
    ],
)
def test_two_values_from_different_places_are_refused(softchef, arguments, message):
    assert message in softchef(*arguments, status=2).stderr


def test_repeated_lists_are_joined_and_repeated_keys_of_the_api_are_refused():
    assert parse_query("u=Mint&d=Gin&U=Lime").avoid == ("Mint", "Lime")
    with local_client(library=(Path("salads.jsonl"),)) as client:
        client.headers["content-type"] = "application/json"
        for reply in (
            client.post("/api/ask", content='{"avoid": ["walnut"], "avoid": ["feta"]}'),
            client.patch("/api/users/ana", content='{"add": {"diets": ["vegan"], "diets": []}}'),
            client.post("/api/ask?avoid=walnut", content="{}"),
            client.get("/api/foods?q=a&q=b"),
            client.post("/ccc", content="<cccQuery><kind>soup</kind><kind>salad</kind></cccQuery>"),
        ):
            assert reply.status_code == 400
