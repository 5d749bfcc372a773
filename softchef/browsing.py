"""Look through the recipes that a query would use."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from caselib import find_kind
from caselib.cuisines import find_cuisine
from cbr import Query, QueryError, Reasoner
from cbr.cases.base import CaseBase
from cbr.cases.dish_names import dish_key
from cbr.cases.tables import Flags
from ontologies.names import WORD, name_key

MAX_WORDS = 50

_LONGEST_NAME = 4


class Listing(NamedTuple):
    """A recipe in a list. `position` is its place in the library, and `Chef.recipe` gives it whole."""

    position: int
    title: str
    kind: str | None
    cuisine: str


def find_recipes(reasoner: Reasoner, words: str, kind: str | None, cuisine: str | None) -> list[Listing]:
    """Those whose titles, other names, foods, kind or cuisine account for every word. Titles come first."""
    base, typed = reasoner.base, WORD.findall(words)
    if len(typed) > MAX_WORDS:
        raise QueryError(f"{len(typed):,} words are too many to search for; give {MAX_WORDS} at most")
    limits = reasoner.constraints(Query(kind=kind, cuisines=(cuisine,) if cuisine else ()))
    chosen = base.is_of_kind(limits.kind)
    for name in limits.cuisines:
        chosen = chosen & (base.dishes.of_cuisine(name) > 0)
    fits = np.ones(len(chosen), bool)
    for name in _names(typed, base):
        fits &= _matching(name, base)
    named = base.dishes.named(" ".join(typed))
    fits[list(named)] = True
    by_title = sorted(named, key=lambda at: (named[at], at))
    order = dict.fromkeys([*by_title, *np.flatnonzero(fits).tolist()])
    titles, kinds, cuisines = base.library.titles, base.library.kinds, base.library.cuisines
    return [Listing(at, titles[at], kinds[at], cuisines[at]) for at in order if chosen[at]]


def _names(words: list[str], base: CaseBase) -> Iterator[str]:
    """The words, with those of one food or cuisine together: "olive oil" does not ask for olives."""
    while words:
        phrases = (" ".join(words[:size]) for size in range(min(len(words), _LONGEST_NAME), 1, -1))
        name = next((each for each in phrases if base.ontology.find(each) or find_cuisine(each)), words[0])
        words = words[len(name.split()) :]
        if dish_key(name):
            yield name


def _matching(name: str, base: CaseBase) -> Flags:
    found = np.zeros(len(base.cases), bool)
    found[base.dishes.with_words(name)] = True
    if food := base.ontology.find(name):
        found |= base.dishes.with_food(food)
        # Whoever looks for "lime" means lime juice too.
        key = f" {name_key(name)} "
        found |= base.foods.any_of(each for each in base.foods.names if key in f" {name_key(each)} ")
    if cuisine := find_cuisine(name):
        found |= base.dishes.of_cuisine(cuisine) > 0
    if (kind := find_kind(name)) and name_key(kind) == name_key(name):
        found |= base.is_of_kind(kind)
    if food or found.any():
        return found
    # What is no whole word may be a part of one: "choc".
    return np.array([name.casefold() in title.casefold() for title in base.library.titles], bool)
