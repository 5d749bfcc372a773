"""What a worker does for each kind of question. Each takes the worker's `Chef`, and returns plain data."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any

from caselib.store import Cooked
from caselib.store.history import same_dish
from cbr import Answer, NoAnswerError, Query, QueryError, to_json, to_xml
from cbr.cases.base import CaseBase
from cbr.query.foodlists import pantry_in
from cbr.query.query import TASTES
from ontologies.names import fold
from softchef.chef import Chef
from softchef.mixology import limited
from softchef.server import models
from softchef.server.pictures import picture

Json = dict[str, Any]
Limit = tuple[str, ...] | None


def warm_up(chef: Chef) -> None:
    """Compile the rules and read the caches, by asking for a change to the first recipe."""
    with suppress(NoAnswerError):
        foods = tuple(chef.reasoner.base.stock)
        chef.ask(Query(want=foods[:1], avoid=foods[1:2]))


def contest_answer(chef: Chef, query: Query, limit: Limit) -> str:
    return to_xml(chef.ask(limited(query, limit, chef.reasoner)))


def answers(chef: Chef, asked: models.Question, limit: Limit, **adapted: Any) -> Json:
    query = Query(
        want=tuple(asked.want),
        avoid=tuple(asked.avoid),
        have=None if asked.have is None else tuple(asked.have),
        diets=tuple(asked.diet),
        prefer=tuple(asked.prefer),
        dishes=tuple(asked.dish),
        cuisines=tuple(asked.cuisine),
        **asked.model_dump(include={"kind", "user", "missing", "servings", "scale", "units"}),
    )
    query = _understood(chef, asked.text).joined(query) if asked.text else query
    found = chef.alternatives(
        limited(query, limit, chef.reasoner),
        history=None if asked.history is None else [recipe.record() for recipe in asked.history],
        **asked.model_dump(include={"top", "pantry", "steps", "seed", "explain"}),
        **adapted,
    )
    return _answers(chef, found, query, asked.explain)


def _answers(chef: Chef, found: Sequence[Answer], query: Query, is_explained: bool) -> Json:
    if not is_explained:
        return {"answers": list(map(to_json, found))}
    history = [
        each for name in query.users[:1] if (user := chef.store.profile(name)) for each in user.history
    ]

    def drawn(answer: Answer) -> Json:
        earlier = same_dish(history, Cooked(answer.recipe, None, answer.case.title), chef.ontology)
        stars = next((each.stars for each in reversed(earlier) if each.stars), None)
        return to_json(answer) | {"picture": picture(answer, chef.reasoner.base.ontology), "stars": stars}

    return {"answers": list(map(drawn, found))}


def understood(chef: Chef, text: str) -> dict[str, list[str]]:
    query = _understood(chef, text)
    return query.parts() | ({"scale": [query.scale]} if query.scale else {})


def _understood(chef: Chef, text: str) -> Query:
    query = chef.understand(text)
    # The token is checked for the field `user` alone, so no text may bring one in.
    if query.users:
        raise QueryError("the words cannot name a user; choose the cooks beside them")
    return query


def substitutes(chef: Chef, asked: models.SubstitutesQuestion) -> dict[str, list[str]]:
    return chef.substitutes(**asked.model_dump())


def choices(chef: Chef) -> Json:
    base = chef.reasoner.base
    kinds = base.kind_table.names
    return {
        "diets": list(base.ontology.diets),
        "kinds": [kind for kind in base.kinds if kind in kinds],
        "tastes": TASTES,
        "recipes": len(base.cases),
        "foods": len(base.ontology.foods),
    }


def suggestions(chef: Chef, typed: str, most: int) -> list[Json]:
    """The food of that name, those that start so, those with words that do, or else the nearest."""
    base, start = chef.reasoner.base, fold(typed).strip()
    index, words = _index(base), start.split()
    found = [base.ontology.find(typed)] if start else []
    found += [food for food, (name, _) in index.items() if name.startswith(start)]
    found += [food for food, (name, _) in index.items() if all(f" {word}" in f" {name}" for word in words)]
    foods = list(dict.fromkeys(filter(None, found))) or base.ontology.nearest(typed)
    return [{"food": food, "recipes": index[food][1]} for food in foods[:most]]


@lru_cache(maxsize=1)
def _index(base: CaseBase) -> dict[str, tuple[str, int]]:
    """Each food's folded name and its number of recipes, commonest first."""
    holders = {
        food: int(base.foods.any_of(kinds).sum())
        if (kinds := base.stock.keys() & base.ontology.kinds(food))
        else 0
        for food in base.ontology.foods
    }
    # "Lemon" must come before the commoner "Lemon juice": whoever avoids only the juice would get the zest.
    use: Counter[str] = Counter()
    for food, cases in holders.items():
        use.update(dict.fromkeys(accumulate(food.split(), "{} {}".format), cases))
    ranked = sorted(holders, key=lambda food: (-use[food], len(food)))
    return {food: (fold(food), holders[food]) for food in ranked}


def pantry(chef: Chef, text: str) -> list[Json]:
    names = pantry_in(text.encode(errors="replace"), "the list", chef.reasoner.base.ontology)
    return [{"name": name, "food": food} for _, name, food in names]
