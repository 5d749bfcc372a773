"""The API's completion of names: of foods, of dishes and of cuisines."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, islice
from typing import Annotated, Any

from fastapi import Query as Parameter
from pydantic import BaseModel, Field

from caselib.cuisines import cuisines, find_cuisine
from caselib.kinds import dish_words
from cbr.cases.base import CaseBase
from ontologies.names import fold
from softchef.chef import Chef
from softchef.server import limits
from softchef.server.routing import Trusted, Workers, api_router

router = api_router("Asking")

Typed = Annotated[str, Parameter(max_length=limits.NAME_LENGTH, description="Typed so far", examples=["li"])]
Most = Annotated[int, Parameter(ge=1, le=limits.SUGGESTIONS, description="The most to give")]


class Food(BaseModel):
    food: str
    recipes: int = Field(description="How many of the library's recipes have it or a kind of it.")


class Suggestion(BaseModel):
    name: str
    recipes: int


@router.get("/foods", response_model=list[Food])
async def complete_a_food(kitchen: Workers, q: Typed = "", limit: Most = 10) -> Any:
    """The foods that a name may be the start of, commonest first; failing that, the nearest in spelling."""
    return await kitchen.run(_foods, q, limit)


def _foods(chef: Chef, typed: str, most: int) -> list[Food]:
    base = chef.reasoner.base
    names, counts = _food_index(base)
    exact = base.ontology.find(typed) if typed.strip() else None
    foods = list(dict.fromkeys(filter(None, [exact, *_completions(typed, names)]))) or base.ontology.nearest(
        typed
    )
    return [Food(food=food, recipes=counts[food]) for food in foods[:most]]


@lru_cache(maxsize=1)
def _food_index(base: CaseBase) -> tuple[dict[str, str], dict[str, int]]:
    """Each food's folded name, commonest first, and its number of recipes."""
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
    return {food: fold(food) for food in ranked}, holders


@router.get("/dishes", response_model=list[Suggestion])
async def complete_a_dish(kitchen: Workers, is_trusted: Trusted, q: Typed = "", limit: Most = 10) -> Any:
    """The same for dishes, shortest first. The titles of imported and kept recipes need the token."""
    return await kitchen.run(_dishes, q, limit, is_trusted)


def _dishes(chef: Chef, typed: str, most: int, is_trusted: bool) -> list[Suggestion]:
    base = chef.reasoner.base
    hidden = frozenset(() if is_trusted else (entry.title for entry in chef.store.entries()))
    names = _completions(typed, _dish_index(base, hidden))
    counted = (Suggestion(name=name, recipes=len(base.dishes.with_words(name))) for name in names)
    return list(islice((each for each in counted if each.recipes), most))


@lru_cache(maxsize=2)
def _dish_index(base: CaseBase, hidden: frozenset[str]) -> dict[str, str]:
    titles = (name for names in base.dishes.names if names[0] not in hidden for name in names)
    spellings = {fold(name): name for name in (*map(str.capitalize, sorted(dish_words())), *titles)}
    return {spellings[key]: key for key in sorted(spellings, key=len)}


@router.get("/cuisines", response_model=list[Suggestion])
async def complete_a_cuisine(kitchen: Workers, q: Typed = "", limit: Most = 10) -> Any:
    """The same for the cuisines that the library has."""
    return await kitchen.run(_cuisines, q, limit)


def _cuisines(chef: Chef, typed: str, most: int) -> list[Suggestion]:
    dishes = chef.reasoner.base.dishes
    found = [find_cuisine(typed), *_completions(typed, {name: fold(name) for name in cuisines()})]
    names = dict.fromkeys(filter(None, found))
    counted = (Suggestion(name=name, recipes=int((dishes.of_cuisine(name) > 0).sum())) for name in names)
    return list(islice((each for each in counted if each.recipes), most))


def _completions(typed: str, folded: Mapping[str, str]) -> Iterator[str]:
    """The names that start as was typed, and then those with words that do, each in the mapping's order."""
    start = fold(typed).strip()
    words = [f" {word}" for word in start.split()]
    yield from (name for name, key in folded.items() if key.startswith(start))
    for name, key in folded.items():
        if not key.startswith(start) and all(word in f" {key}" for word in words):
            yield name
