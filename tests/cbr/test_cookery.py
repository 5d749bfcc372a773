"""The tables of cooking knowledge: every name in them is known, and a user can add to them."""

from pathlib import Path

import pytest

import cbr
from caselib import Recipe, parse_line
from caselib.steps import Reading
from cbr import Query, QueryError, Reasoner
from ontologies import OntologyError
from ontologies.cooking import phrases, read_table

TABLE = read_table(Path(cbr.__file__).parent / "data" / "substitutions")


@pytest.fixture(scope="module")
def cookery(bundled):
    return bundled.base.cookery


@pytest.fixture(scope="module")
def entries(cookery, foods):
    named = (foods.require(name) for names in TABLE for name in phrases(names))
    return {entry for food in named for entry in cookery.substitutions.of(food)}


def test_every_substitute_is_a_known_food_with_no_unknown_word(entries, foods):
    assert sum(len(listed) for section in TABLE.values() for listed in section.values()) >= 400
    lines = {part.line for entry in entries for part in entry.parts}
    assert [line.text for line in lines if line.unknown or not foods.find(line.food)] == []


def test_an_entry_has_amounts_if_and_only_if_it_says_for_how_much(entries):
    assert [
        each for each in entries if any(bool(each.per) != bool(part.line.quantity) for part in each.parts)
    ] == []


def test_a_mixture_is_mixed_from_all_its_parts(entries):
    mixtures = [each for each in entries if len(each.parts) > 1 and not each.stands_for]
    assert [
        each for each in mixtures if not all(f"{{{at}}}" in each.first for at in range(len(each.parts)))
    ] == []


def added_by(step, lines, foods):
    return Reading(Recipe("Any", tuple(lines), (step,)), foods).added_by_steps


def test_a_change_of_method_brings_in_no_food_and_no_unknown_word(entries, cookery, foods):
    added = set()
    for entry in entries:
        lines = [part.line for part in entry.parts]
        first = entry.first.format(*(f"the {line.food.lower()}" for line in lines))
        added.update(added_by(f"{first} Add the {entry.called or 'rest'}. {entry.then}", lines, foods))
    for method in cookery.table("methods")["method"].values():
        line = parse_line(method["foods"][0], foods)
        alone = method.get("alone", "").format(f"the {line.text}")
        added.update(added_by(f"{alone} Cook until {method['done']}.", [line], foods))
    assert added <= {"Water"}


def test_the_table_speaks_only_of_roles_that_the_rules_infer(bundled):
    roles = {role for section in TABLE.values() for listed in section for role in listed.split()}
    assert [
        role for role in roles - {"any", "drink"} if f"Role(L, '{role}')" not in bundled.rulebook.text
    ] == []


def test_the_other_tables_name_only_known_foods_and_jobs(cookery, foods):
    methods, amounts = cookery.table("methods"), cookery.table("amounts")
    names = [
        name for lists in cookery.table("forms").values() for listed in lists.values() for name in listed
    ]
    names += [
        *(name for method in methods["method"].values() for name in method["foods"]),
        *amounts["bake"],
        *amounts["potency"],
    ]
    assert [name for name in names if not foods.find(name)] == []
    jobs, groups = {job.name for job in cookery.jobs}, cookery.table("groups")
    assert {job for listed in groups.values() for job in listed} <= jobs
    assert {
        name for listed in (methods["techniques"] | methods["essential"]).values() for name in listed
    } <= jobs | set(groups)


@pytest.fixture
def own_table(own_home):
    def write(name, text):
        (own_home / "cooking").mkdir(exist_ok=True)
        (own_home / "cooking" / f"{name}.toml").write_text(text)

    return write


@pytest.fixture
def toast(recipe):
    return recipe("Toast", "breakfast", "2 slices bread; 40 g honey", "Spread the honey on the bread.")


def test_a_users_own_substitution_is_used(own_table, toast, foods):
    own_table("substitutions", '[honey]\nany = [{ works = 1, use = "0.5 x date syrup" }]')
    (answer,) = Reasoner([toast], foods).answers(Query(avoid=("honey",)))
    assert answer.recipe.ingredients[1].text == "1 tbsp date syrup"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("substitutions", "[honey", r"substitutions\.toml: Expected"),
        ("substitutions", '[honey]\nany = [{ works = 7, use = "jam" }]', "works must be from 0 to 1"),
        ("substitutions", '[honey]\nany = [{ use = "jam" }]', "an entry for Honey cannot be read"),
        ("groups", 'egg = "foam"', "egg must be a list"),
        ("jobs", "[spirit]\ncolour = 3", "colour"),
    ],
)
def test_a_faulty_table_says_where_and_why(own_table, toast, foods, name, text, message):
    own_table(name, text)
    with pytest.raises((OntologyError, QueryError), match=message):
        Reasoner([toast], foods).answers(Query(avoid=("honey",)))
