"""A library, with what retrieval and adaptation need to know of each recipe."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from caselib import KINDS, Ingredient, Library, Recipe
from caselib.lines.measures import POURED, Mix, Scales, is_garnish, is_poured
from caselib.steps import Reading, is_ready
from cbr.cases.cooccurrence import Cooccurrence
from cbr.cases.tables import Flags, Sparse, case_key
from ontologies import Ontology
from ontologies.jobs import Jobs

#: A seasoning that makes up more of a dish than this is its body: the parsley in tabbouleh.
_LARGEST_MINOR_SHARE = 0.15
#: Kinds that are a heap of foods, which goes on being itself with one fewer; and what no heap can spare.
_HEAPS = ("salad", "sandwich", "soup")
_STRUCTURAL = re.compile("bread|dressing|stock|oil|vinegar|sour juice|gelatin|jelly|starch$|flour|water|egg$")
_LARGEST_SPARE_SHARE = 0.3
_ONE_GLASS = 200
_LARGEST_BOWL = 12_000
#: So many cases stay built, with all that has been read of them.
_REMEMBERED = 4096


class Case:
    """A recipe under `key`, the constant that stands for it in the rules."""

    def __init__(self, base: "CaseBase", position: int, kind: str | None, foods: tuple[str, ...]) -> None:
        self._base, self.position, self.kind, self.foods = base, position, kind, foods
        self.key, self.scales = case_key(position), base.scales
        #: For the foods asked about so far, whether the steps can do without them.
        self.spared: dict[str, bool] = {}

    @cached_property
    def recipe(self) -> Recipe:
        return self._base.recipe(self.position)

    def lines(self, food: str) -> list[Ingredient]:
        """Mostly one, but a recipe may list a food twice."""
        return [line for line in self.recipe.ingredients if line.food == food]

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.recipe, self.scales.ontology)

    @cached_property
    def also_named(self) -> tuple[str, ...]:
        """The foods that it holds without listing them: a step's garnish, the oil of "tuna in oil"."""
        in_lines = (food for line in self.recipe.ingredients for food in line.also)
        return tuple(dict.fromkeys([*self.reading.added_by_steps, *in_lines]))

    @cached_property
    def weights(self) -> dict[str, float]:
        """About how many grams there are of each food. Ice weighs nothing."""
        grams, kind = self.scales.grams, self.kind
        return {
            food: 0.0 if self.job(food) == "ice" else sum(grams(line, kind) for line in self.lines(food))
            for food in self.foods
        }

    @cached_property
    def shares(self) -> dict[str, float]:
        total = sum(self.weights.values()) or 1.0
        return {food: round(weight / total, 4) for food, weight in self.weights.items()}

    @cached_property
    def minor(self) -> tuple[str, ...]:
        """The garnishes and seasonings: foods without which the recipe is still itself."""

        def is_minor(food: str) -> bool:
            lines = self.lines(food)
            if all(line.optional or is_garnish(line, self.kind) for line in lines):
                return True
            is_small = self.shares[food] <= _LARGEST_MINOR_SHARE or not any(line.unit for line in lines)
            return self.scales.jobs.of(food).optional and is_small

        return tuple(food for food in self.foods if food not in self.reading.in_title and is_minor(food))

    @cached_property
    def dispensable(self) -> frozenset[str]:
        """The minor foods, and those whose loss leaves a recipe that still works."""
        jobs = Counter(self.job(food) for food in self.foods if food not in self.minor)

        def can_go(food: str) -> bool:
            job = self.job(food)
            if food in self.reading.in_title or self.shares[food] > _LARGEST_SPARE_SHARE:
                return False
            if self.kind in _HEAPS:
                return not _STRUCTURAL.search(job) or ("dressing" in job and jobs[job] > 1)
            return self.kind == "drink" and bool(job) and jobs[job] > 1

        return frozenset([*self.minor, *filter(can_go, self.foods)])

    @cached_property
    def mix(self) -> Mix:
        """A drink's contents."""
        return Mix.of([self.scales.mix(line) for line in self.recipe.ingredients])

    @cached_property
    def servings(self) -> float:
        """The recipe's own number, or else the glasses that a drink fills, or what is usual for its kind."""
        if self.recipe.servings:
            return self.recipe.servings
        if self.kind == "drink":
            return max(1, round(self.mix.volume / _ONE_GLASS - 0.25))
        return 1 if self.kind == "sandwich" else 4

    @cached_property
    def pouring_unit(self) -> str:
        """The unit in which it measures its liquids; "" if it pours none."""
        units = [line.unit for line in self.recipe.ingredients if is_poured(line, self.kind)]
        return min(units, key=lambda unit: (-units.count(unit), POURED.get(unit, 30)), default="")

    @cached_property
    def is_metric(self) -> bool:
        return all(line.unit not in ("cup", "oz", "fl oz", "lb") for line in self.recipe.ingredients)

    @property
    def is_flawed(self) -> bool:
        """Whether a cook would stumble over it: no steps, "35 l" of syrup, or a drink with no amounts."""
        if not self.recipe.steps or len(self.foods) < 2:
            return True
        if self.kind != "drink":
            return False
        poured = (line for line in self.recipe.ingredients if self.job(line.food) in ("spirit", "sour juice"))
        return not 0 < self.mix.volume <= _LARGEST_BOWL or any(not line.unit for line in poured)

    def job(self, food: str) -> str:
        return self.scales.jobs.of(food).name

    def is_raw(self, line: Ingredient) -> bool:
        """Whether the line's food must still be cooked."""
        return not is_ready(line, self.scales.ontology)

    def cooks(self, food: str) -> bool:
        """Whether it takes this food raw and puts it on the heat."""
        return all(map(self.is_raw, self.lines(food))) and self.reading.cooks(food)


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
        return Case(self._base, position, self._kinds[position], tuple(self._base.foods.of_case(position)))


class CaseBase:
    """The cases in the library's order, which breaks ties.

    Attributes:
        linked_with: The given ontology.
        ontology: That, and those foods of the library that it lacks.
        foods: The foods that each case lists.
    """

    def __init__(self, recipes: Iterable[Recipe], ontology: Ontology) -> None:
        self.library, self.linked_with = Library.of(recipes), ontology
        names, offsets, codes = self.library.food_table()
        used = np.flatnonzero(np.bincount(codes, minlength=len(names))).tolist()
        self.ontology = ontology.with_foods(names[code] for code in used)
        self.jobs = Jobs(self.ontology)
        self.scales = Scales(self.ontology, self.jobs)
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
    def cooccurrence(self) -> Cooccurrence:
        return Cooccurrence(self.stock, len(self.cases))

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
