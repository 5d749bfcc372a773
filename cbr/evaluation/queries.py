"""Seeded queries, made of a library's own foods."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from caselib import Recipe
from ontologies import DIETS, Ontology

_PANTRY_SIZE = 15


def seeded_queries(
    recipes: Sequence[Recipe], ontology: Ontology, count: int, seed: int
) -> Iterator[dict[str, Any]]:
    """Keywords for `cbr.Query`. Of every five, three want and avoid, one has a diet and one a pantry.

    A food is drawn as often as the library uses it, or half of the time evenly, so rare ones come up.
    """
    chance = random.Random(seed)
    lists = [foods for recipe in recipes if (foods := linked_foods(recipe, ontology))]
    uses = [food for foods in lists for food in foods]
    distinct = sorted(set(uses))

    companies: dict[str, list[list[str]]] = defaultdict(list)
    for foods in lists:
        for food in foods:
            companies[food].append(foods)

    def drawn(number: int) -> list[str]:
        return list(dict.fromkeys(chance.choice(chance.choice((uses, distinct))) for _ in range(number)))

    for number in range(count):
        query: dict[str, Any] = {"want": drawn(chance.choice((1, 2, 2, 3)))}
        if number % 5 == 3:
            query = {"want": query["want"][:1], "diets": [chance.choice(DIETS)]}
        if number % 5 == 4:
            most = chance.choice(lists)
            have = chance.sample(most, max(1, len(most) - chance.randint(0, 2))) + drawn(_PANTRY_SIZE)
            query = {"want": have[: chance.randint(0, 1)], "have": have}
        else:
            # Avoiding what comes with a wanted food forces an adaptation.
            company = list(chain.from_iterable(companies[query["want"][0]]))
            avoid = [chance.choice(company), *drawn(chance.randint(0, 1))]
            query["avoid"] = [
                food for food in avoid if not any(_same(food, each, ontology) for each in query["want"])
            ]
        missing = {"missing": chance.choice((0, 0, 1, 2))} if "have" in query else {}
        yield {name: tuple(values) for name, values in query.items()} | missing


def linked_foods(recipe: Recipe, ontology: Ontology) -> list[str]:
    return list(dict.fromkeys(line.food for line in recipe.ingredients if ontology.find(line.food)))


def _same(first: str, second: str, ontology: Ontology) -> bool:
    return ontology.is_a(first, second) and ontology.is_a(second, first)
