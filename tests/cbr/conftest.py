from functools import cache

import pytest

from caselib import Recipe, bundled_library, parse_line, read_library
from cbr import Query, Reasoner
from ontologies import load_ontology


@pytest.fixture(scope="session")
def foods():
    return load_ontology()


@pytest.fixture(scope="session")
def bundled(foods):
    return Reasoner(bundled_library(foods), foods)


@pytest.fixture(scope="session")
def recipe(foods):
    """A recipe from its lines, parted by semicolons, and its steps."""

    def make(title, kind, lines, *steps, **fields):
        ingredients = tuple(parse_line(line.strip(), foods) for line in lines.split(";"))
        return Recipe(title, ingredients, steps or ("Mix all the ingredients.",), kind, **fields)

    return make


@pytest.fixture(scope="session")
def ask(foods):
    """The best answer from just these recipes."""
    reasoner = cache(lambda recipes, rules: Reasoner(recipes, foods, rules))

    def answer(*recipes, rules="default", user=None, explain=False, **query):
        lists = {name: tuple(value) if isinstance(value, list) else value for name, value in query.items()}
        return reasoner(recipes, rules).answers(Query(**lists), user, explain=explain)[0]

    return answer


@pytest.fixture(scope="session")
def contest(shared_data):
    """A reasoner over one of the contest's libraries, with wikiTaaable."""
    ontology = load_ontology([shared_data / "wikitaaable" / "food.rdf"])

    @cache
    def reasoner(library, rules="default"):
        return Reasoner(read_library(shared_data / "ccc" / f"ccc_{library}.xml", ontology), ontology, rules)

    return reasoner
