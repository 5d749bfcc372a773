"""What a worker does for each kind of request. Each takes the worker's `Chef`, and returns plain data."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from itertools import accumulate
from typing import Any, Literal

from caselib import recipe_from_json
from caselib.formats.records import draft_from_record
from caselib.store import KeptRecipesError, Preferences, Profile, Substitution
from cbr import NoAnswerError, Query, to_json, to_xml
from cbr.cases.base import CaseBase
from cbr.query.query import TASTES
from ontologies import DIETS, Ontology
from ontologies.names import fold
from softchef.chef import Chef
from softchef.keeping import kept_in, origin_of
from softchef.mixology import limited
from softchef.preferences import known_preferences, with_stored_foods
from softchef.server import models
from softchef.server.pictures import picture
from softchef.server.refusals import Refusal
from softchef.users import stored_profile

Json = dict[str, Any]
Limit = tuple[str, ...] | None


def warm_up(chef: Chef) -> None:
    """Compile the rules and read the caches, by asking for a change to the first recipe."""
    with suppress(NoAnswerError):
        foods = tuple(chef.reasoner.base.stock)
        chef.ask(Query(want=foods[:1], avoid=foods[1:2]))


def contest_answer(chef: Chef, query: Query, limit: Limit) -> str:
    return to_xml(chef.ask(limited(query, limit, chef.reasoner)))


def answers(chef: Chef, asked: models.Question, limit: Limit) -> Json:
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
    found = chef.alternatives(
        limited(query, limit, chef.reasoner),
        history=None if asked.history is None else [recipe.model_dump() for recipe in asked.history],
        **asked.model_dump(include={"top", "pantry", "steps", "seed", "explain"}),
    )
    ontology = chef.reasoner.base.ontology
    return {
        "answers": [
            to_json(answer) | ({"picture": picture(answer, ontology)} if asked.explain else {})
            for answer in found
        ]
    }


def substitutes(chef: Chef, asked: models.SubstitutesQuestion) -> dict[str, list[str]]:
    return chef.substitutes(**asked.model_dump())


def choices(chef: Chef) -> Json:
    base = chef.reasoner.base
    kinds = base.kind_table.names
    return {
        "diets": DIETS,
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


def user_names(chef: Chef) -> list[str]:
    return chef.store.users()


def user(chef: Chef, name: str) -> Json:
    profile = stored_profile(chef.store, name)
    swaps = [swap._asdict() for swap in profile.preferences.substitutions]
    history = [
        {"number": int(each.id), "title": each.title, "stars": stars} for each, stars, _ in profile.history
    ]
    return vars(profile.preferences) | {"name": profile.name, "substitutions": swaps, "history": history}


def change_user(chef: Chef, name: str, change: models.UserChange) -> Json:
    ontology = chef.reasoner.base.ontology
    added = _preferences(change.add, ontology)
    if change.remove != models.Lists():
        known = with_stored_foods(ontology, stored_profile(chef.store, name).preferences)
        chef.store.remove_preferences(name, _preferences(change.remove, known))
    chef.store.add_profiles(Profile(name, added))
    return user(chef, name)


def delete_user(chef: Chef, name: str, kept: Literal["delete", "leave"] | None, heir: str | None) -> None:
    try:
        chef.store.delete_user(stored_profile(chef.store, name).name, kept, heir)
    except KeptRecipesError as error:
        raise Refusal(HTTPStatus.CONFLICT, f"{error}, with kept=delete, kept=leave or to=NAME") from None


def rate(chef: Chef, rating: models.Rating) -> Json:
    chef.store.rate(
        stored_profile(chef.store, rating.user).name,
        draft_from_record(rating.recipe.model_dump()),
        rating.stars,
    )
    return user(chef, rating.user)


def kept(chef: Chef) -> list[Json]:
    return [
        {"number": number, "title": title, "origin": origin} for number, title, origin in kept_in(chef.store)
    ]


def keep(chef: Chef, keeping: models.Keeping) -> Json:
    recipe = recipe_from_json(keeping.model_dump(exclude={"case", "adaptation"}), chef.ontology)
    number = chef.keep(recipe, origin_of(keeping.case.title, keeping.adaptation) if keeping.case else "")
    imported = {"number": number, "title": recipe.title, "origin": "It was imported earlier."}
    return next((each for each in kept(chef) if each["number"] == number), imported)


def discard(chef: Chef, number: int) -> None:
    if all(entry.number != number for entry in kept_in(chef.store)):
        raise Refusal(
            HTTPStatus.NOT_FOUND, f"no kept recipe has the number {number}; GET /api/kept lists them"
        )
    chef.store.delete_recipes([number])


def _preferences(lists: models.Lists, ontology: Ontology) -> Preferences:
    names = {field: tuple(given) for field, given in lists.model_dump(exclude={"substitutions"}).items()}
    swaps = tuple(Substitution(swap.old, swap.new, swap.both_ways) for swap in lists.substitutions)
    return known_preferences(Preferences(**names, substitutions=swaps), ontology)
