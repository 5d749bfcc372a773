"""A query's dishes and cuisines: the cases to which they limit it, and what the rules are told of those."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from caselib.cuisines import cuisines, find_cuisine
from caselib.kinds import dish_words
from caselib.lines.wording import listed
from cbr.cases.base import CaseBase
from cbr.cases.dish_names import dish_key
from cbr.cases.tables import ALONE, Dense, Flags, Table
from cbr.errors import NoAnswerError, QueryError
from cbr.query.constraints import Constraints
from cbr.query.foodlists import names_on, typed_line
from cbr.query.query import Query
from ontologies.names import name_key

#: The ontology's class of things that are cooked from a recipe, and seldom put into one.
_DISHES = "Composite dish"
_MADE_PER_USE = 3


def with_dishes(query: Query, base: CaseBase, *, wants_dishes: bool) -> Query:
    """The query with a want that names a dish among its dishes, and the diets that their names state.

    `wants_dishes` is false where the recipe is given, so that every want is a food.

    Raises:
        QueryError: A cuisine is unknown, or several dishes are wanted at once.
    """
    named = [name for name in query.want if wants_dishes and _is_a_dish(name, query, base)]
    if len(named) + bool(named and query.dishes) > 1:
        dishes = listed([repr(name) for name in (*query.dishes, *named)])
        raise QueryError(
            f"{dishes:.200} are dishes; ask for each in turn, or give --dish for any one of them"
        )
    dishes_and_diets = [_without_diets(name, base) for name in (*query.dishes, *named)]
    if not dishes_and_diets and not query.cuisines:
        return query
    diets = [set(own) for _, own in dishes_and_diets]
    return replace(
        query,
        want=tuple(name for name in query.want if name not in named),
        dishes=tuple(dish for dish, _ in dishes_and_diets),
        diets=(*query.diets, *sorted(set().union(*diets))),
        cuisines=tuple(known_cuisine(name, base) for name in query.cuisines),
    )


def known_cuisine(name: str, base: CaseBase) -> str:
    """A cuisine of the table, or one that a recipe of the library states."""
    if cuisine := find_cuisine(name) or (
        name if name.strip() and base.dishes.of_cuisine(name).any() else None
    ):
        return cuisine
    raise QueryError(
        f"unknown cuisine {name!r:.60}; {_offer(name, list(cuisines())) or 'try one such as thai or italian'}"
    )


def select(base: CaseBase, constraints: Constraints) -> Flags:
    """The cases of the query's kind, of one of its dishes and of one of its cuisines.

    Raises:
        NoAnswerError: The dishes or the cuisines leave none.
    """
    chosen = base.is_of_kind(constraints.kind)
    if constraints.dishes:
        is_named = np.zeros(len(chosen), bool)
        is_named[[at for dish in constraints.dishes for at in base.dishes.named(dish)]] = True
        if not is_named.any():
            dishes = " or ".join(map(repr, constraints.dishes))
            raise NoAnswerError(f"no recipe is called {dishes:.200}; {_remedy(constraints.dishes[0], base)}")
        chosen = chosen & is_named
    if constraints.cuisines:
        chosen = chosen & np.any([base.dishes.of_cuisine(name) for name in constraints.cuisines], axis=0)
    if (constraints.dishes or constraints.cuisines) and not chosen.any():
        raise NoAnswerError(f"no recipe is {listed(list(described(constraints)))}; ask for less")
    return chosen


def described(constraints: Constraints) -> Iterator[str]:
    """What every case that can answer is, each as the end of "it is"."""
    dishes, kind = " or ".join(map(repr, constraints.dishes)), constraints.kind
    yield from filter(
        None, (" or ".join(constraints.cuisines), kind and f"a {kind}", dishes and f"called {dishes}")
    )


def naming_facts(base: CaseBase, constraints: Constraints) -> dict[str, Table]:
    size, facts = len(base.cases), dict[str, Table]()
    if constraints.dishes:
        in_passing, variation = np.zeros(size, bool), np.zeros(size)
        namings = (pair for dish in constraints.dishes for pair in base.dishes.named(dish).items())
        for at, naming in sorted(namings, key=lambda pair: pair[1], reverse=True):
            # The first word more makes most of the difference.
            in_passing[at], variation[at] = naming.in_passing, round(naming.extra / (naming.extra + 0.2), 2)
        facts |= {"ONLYMENTIONS": Dense({ALONE: in_passing}), "VARIATION": Dense({ALONE: variation})}
    if constraints.cuisines:
        surest = np.max([base.dishes.of_cuisine(name) for name in constraints.cuisines], axis=0)
        facts["OFCUISINE"] = Dense({ALONE: surest > 0})
        facts["CUISINEINDOUBT"] = Dense({ALONE: np.round(1 - surest, 2)})
    if plain := [at for name in constraints.typed_wants for at in base.dishes.plainly(name).tolist()]:
        facts["CALLEDASWANTED"] = Dense({ALONE: np.isin(np.arange(size), plain)})
    return facts


def _is_a_dish(name: str, query: Query, base: CaseBase) -> bool:
    """A food's name means a dish only where far more recipes make that food than use it."""
    ontology, dishes = base.ontology, base.dishes
    if len(names_on(name, ontology)) != 1:
        return False
    (dish, diets), line = _without_diets(name, base), typed_line(name, ontology)
    is_a_title = bool(len(dishes.plainly(dish)))

    def cases() -> list[int]:
        return [at for at, each in dishes.named(dish).items() if not each.in_passing]

    if line is None:
        # "Spicy" is in titles too, but a dish's name is the whole of one, or its end.
        endings = (dish_key(each)[-1:] for at in cases() for each in dishes.names[at])
        return is_a_title or (len(name_key(dish)) > 2 and dish_key(dish)[-1:] in endings)
    is_prepared = bool(ontology.find(_DISHES)) and ontology.is_a(line.food, _DISHES)
    stands_alone = len(query.want) == 1 and (is_a_title or name_key(dish) in dish_words())
    if query.dishes or not (is_prepared or stands_alone):
        return False
    # A wanted food's own claim limits nothing, so "vegan chili" must not be taken for the pepper.
    if diets:
        return bool(cases())
    least = _MADE_PER_USE * dishes.with_food(line.food).sum()
    if len(dishes.with_words(dish)) <= least:
        return False
    lists = map(base.foods.of_case, cases())
    return bool(sum(not any(ontology.contains(each, line.food) for each in foods) for foods in lists) > least)


def _without_diets(dish: str, base: CaseBase) -> tuple[str, list[str]]:
    """ "Vegan lasagna" must be vegan, whatever a recipe of that title holds."""
    ontology, words, diets = base.ontology, dish.split(), list[str]()
    for size in (2, 1, 2, 1):
        first = " ".join(words[:size])
        if len(words) > size and not ontology.find(first) and (diet := ontology.find_diet(first)):
            words, diets = words[size:], [*diets, diet]
    return " ".join(words), diets


def _remedy(dish: str, base: CaseBase) -> str:
    first, _, rest = dish.partition(" ")
    if base.ontology.find(first) and base.dishes.named(rest):
        return f"ask for the dish {rest!r:.60} with {first} as a want"
    names = [name for own in base.dishes.names for name in own]
    return _offer(dish, names) or "softchef library list WORDS finds titles"


def _offer(name: str, known: list[str]) -> str:
    from rapidfuzz import fuzz, process, utils

    near = process.extract(
        name[:100], known, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=75
    )
    names = list(dict.fromkeys(each for each, _, _ in near))[:3]
    return f"did you mean {' or '.join(map(repr, names))}?" if names else ""
