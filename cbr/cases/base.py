"""A library as cases, with the tables that tell which foods each one has."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from caselib import KINDS, Library, Recipe, bundled_library
from cbr.cases.case import Case
from cbr.cases.cooccurrence import Cooccurrence
from cbr.cases.dishes import Dishes
from cbr.cases.tables import Flags, Sparse
from cbr.cookery.book import Cookery
from ontologies import Ontology

#: So many cases stay built, with all that has been read of them.
_REMEMBERED = 4096
#: A library with fewer recipes says too little about which foods go together.
_ENOUGH_EXPERIENCE = 4096


class Cases(Sequence[Case]):
    """Each is built when it is asked for."""

    def __init__(self, base: "CaseBase") -> None:
        self._base, self._kinds = base, base.library.kinds
        self._case = lru_cache(_REMEMBERED)(self._build)

    def __len__(self) -> int:
        return len(self._kinds)

    def __getitem__(self, index: Any) -> Any:
        positions = range(len(self))[index]
        return list(map(self._case, positions)) if isinstance(index, slice) else self._case(positions)

    def _build(self, position: int) -> Case:
        base = self._base
        foods = tuple(base.foods.of_case(position))
        return Case(base.cookery, position, self._kinds[position], foods, partial(base.recipe, position))


class CaseBase:
    """The cases in the library's order, which breaks ties.

    Attributes:
        linked_with: The given ontology.
        ontology: That, and those foods of the library that it lacks.
        foods: The foods that each case lists.

    With a `host`, its ontology and its experience serve for these recipes too, and nothing is built again.
    """

    def __init__(self, recipes: Iterable[Recipe], ontology: Ontology, host: "CaseBase | None" = None) -> None:
        self.library, self.linked_with, self._host = Library.of(recipes), ontology, host
        names, offsets, codes = self.library.food_table()
        used = np.flatnonzero(np.bincount(codes, minlength=len(names))).tolist()
        self.cookery: Cookery = (
            host.cookery if host else Cookery(ontology.with_foods(names[code] for code in used))
        )
        self.ontology, self.jobs, self.scales = self.cookery.ontology, self.cookery.jobs, self.cookery.scales
        self._respelt = {name: food for name in names if (food := self.ontology.find(name) or name) != name}
        self.foods = _each_once({code: self.respelt(names[code]) for code in used}, offsets, codes)
        self.cases = Cases(self)
        kinds = {kind: {kind: 1.0} if kind else {} for kind in dict.fromkeys(self.library.kinds)}
        self.kind_table = Sparse.of(map(kinds.__getitem__, self.library.kinds))
        self.kinds = tuple(dict.fromkeys([*KINDS, *self.kind_table.names]))

    def respelt(self, name: str) -> str:
        """One spelling for each food, known to the first ontology or not."""
        return self._respelt.get(name, name)

    @cached_property
    def stock(self) -> dict[str, NDArray[np.int32]]:
        """For each food, the positions of the cases that list it."""
        return {food: self.foods.holders(food) for food in self.foods.names}

    @cached_property
    def dishes(self) -> Dishes:
        return Dishes(self.library, self.foods, self.ontology)

    @cached_property
    def experience(self) -> "CaseBase":
        """The recipes that show what is usual: these, and the bundled ones too if these are few."""
        if self._host:
            return self._host.experience
        if len(self.library) >= _ENOUGH_EXPERIENCE:
            return self
        own = {part.digest for part in self.library.parts}
        more = [part for part in bundled_library(self.linked_with).parts if part.digest not in own]
        return CaseBase(sum(more, self.library), self.linked_with, self) if more else self

    @cached_property
    def cooccurrence(self) -> Cooccurrence:
        known = self.experience
        return Cooccurrence(self.stock, len(self.cases)) if known is self else known.cooccurrence

    @cached_property
    def doers(self) -> dict[str, list[str]]:
        """The library's foods by their job."""
        foods: dict[str, list[str]] = {}
        for food in self.foods.names:
            if job := self.jobs.of(food).name:
                foods.setdefault(job, []).append(food)
        return foods

    def is_of_kind(self, kind: str | None) -> Flags:
        return self.kind_table.any_of([kind]) if kind else np.ones(len(self.cases), bool)

    def recipe(self, position: int) -> Recipe:
        recipe, names = self.library[position], self._respelt
        if all(line.food not in names for line in recipe.ingredients):
            return recipe
        lines = tuple(replace(line, food=names.get(line.food, line.food)) for line in recipe.ingredients)
        return replace(recipe, ingredients=lines)


def _each_once(foods: dict[int, str], offsets: NDArray[Any], codes: NDArray[Any]) -> Sparse:
    """The lines' foods in their order, less repeats and lines with none. `foods` spells each code."""
    places = {food: place for place, food in enumerate(filter(None, dict.fromkeys(foods.values())))}
    recoded = np.full(max(foods, default=0) + 1, -1, np.int32)
    recoded[list(foods)] = [places.get(food, -1) for food in foods.values()]
    codes, cases = recoded[codes], np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    is_kept = np.zeros(len(codes), bool)
    is_kept[np.unique(cases * (len(places) + 1) + codes, return_index=True)[1]] = True
    is_kept &= codes >= 0
    kept_before = np.concatenate([[0], is_kept.cumsum()]).astype(np.int32)
    return Sparse(list(places), kept_before[offsets], codes[is_kept])
