"""What can be learned only by reading each recipe. It is cached for each part of a library on its own."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import caselib
from caselib import Ingredient, Library
from cbr.cases.base import CaseBase
from cbr.cases.case import Case
from cbr.cases.quality import is_component, is_flawed, is_sweet, slightness
from cbr.cases.tables import ALONE, Dense, Sparse, Table
from cbr.cases.traits import TRAITS, trait_measures, trait_places
from ontologies.cache import cached_arrays, code_hash, content_hash


def _whole(names: Iterable[str]) -> Mapping[str, float]:
    return dict.fromkeys(names, 1.0)


def _classes(case: Case) -> Iterable[str]:
    return (general for food in case.foods for general in (food, *case.scales.ontology.ancestors(food)))


def _claim_key(line: Ingredient) -> str:
    return json.dumps([line.food, line.also, line.unknown, line.claims])


@lru_cache(maxsize=1 << 14)
def claiming_line(key: str) -> Ingredient:
    """What an avoid or a diet needs to know of a line in the table CLAIMING, such as "vegan pesto"."""
    food, also, unknown, claims = json.loads(key)
    return Ingredient(food, food, also=tuple(also), unknown=tuple(unknown), claims=tuple(claims))


_READ: dict[str, Callable[[Case], Mapping[str, float]]] = {
    "HOLDS": lambda case: _whole(_classes(case)),
    "ALSONAMES": lambda case: _whole(case.also_named),
    "ORDINARY": lambda case: _whole(line.food for line in case.recipe.ingredients if not line.claims),
    "CLAIMING": lambda case: _whole(_claim_key(line) for line in case.recipe.ingredients if line.claims),
    "INTITLE": lambda case: _whole(case.in_title),
    "SHARE": lambda case: case.shares,
    "MINOR": lambda case: _whole(case.minor),
    "DISPENSABLE": lambda case: _whole(food for food in case.foods if food in case.dispensable),
    "FLAWED": lambda case: _whole([ALONE] * is_flawed(case)),
    "SWEET": lambda case: _whole([ALONE] * is_sweet(case)),
    "COMPONENT": lambda case: _whole([ALONE] * is_component(case)),
    "SLIGHT": lambda case: {ALONE: degree} if (degree := slightness(case)) else {},
}
#: The supplied predicates that no query changes and whose first argument is a case.
CASE_FACTS = frozenset([*_READ, "CASE", "KIND", "INGINRECIPE", "TRAIT"]) - {"CLAIMING"}

#: The code that reads a recipe. Reading 70,000 takes a minute, so a change to other code does not repeat it.
_READERS = (Path(__file__).parent, Path(__file__).parents[1] / "cookery", Path(caselib.__file__).parent)
_CHUNK = 2048
#: So many recipes take several seconds.
_LONG_WAIT = 4000

_log = logging.getLogger("softchef")


class CaseFacts:
    """With `keep` false, nothing is cached on disk."""

    def __init__(self, base: CaseBase, keep: bool) -> None:
        self._base, self._keep, self._read_so_far = base, keep, 0
        self.table, self.read = cache(self._table), cache(self._read)

    @cached_property
    def measures(self) -> NDArray[np.float64]:
        """A row for each case and a column for each of `TRAITS`."""
        return np.concatenate([np.zeros((0, len(TRAITS))), *(part["traits"] for part in self._parts)])

    def _table(self, name: str) -> Table:
        base = self._base
        if name == "CASE":
            return Dense({ALONE: np.ones(len(base.cases), bool)})
        if name == "TRAIT":
            return trait_places(self.measures, base.kind_table, self.measures, base.kind_table)
        if name in _READ:
            return self.read(name)
        return {"KIND": base.kind_table, "INGINRECIPE": base.foods}[name]

    def _read(self, name: str) -> Sparse:
        """The table of a predicate that comes from reading the recipes."""
        base = self._base
        if not self._keep and len(base.cases) == 1:
            # A recipe that is adapted once is read only for what its query asks.
            return Sparse.joined([Sparse.of([_READ[name](base.cases[0])])], base.respelt)
        return Sparse.joined([Sparse.unpacked(part, f"{name} ") for part in self._parts], base.respelt)

    @cached_property
    def _parts(self) -> list[Mapping[str, NDArray[Any]]]:
        base, parts = self._base, list[Mapping[str, NDArray[Any]]]()
        for part in base.library.parts:
            read = partial(self._read_part, part)
            key = content_hash(
                *map(code_hash, _READERS), base.linked_with.digest, base.cookery.digest, part.digest
            )
            parts.append(cached_arrays("cases", key, read, part.digest) if self._keep else read())
        return parts

    def _read_part(self, part: Library) -> dict[str, NDArray[Any]]:
        if self._read_so_far < _LONG_WAIT <= self._read_so_far + len(part):
            _log.warning("reading the recipes for the first time; later queries will not wait for this")
        self._read_so_far += len(part)
        base = self._base if len(part) == len(self._base.cases) else CaseBase(part, self._base.linked_with)
        chunks: dict[str, list[Sparse]] = {name: [] for name in _READ}
        traits = []
        for start in range(0, len(part), _CHUNK):
            cases = base.cases[start : start + _CHUNK]
            for name, read in _READ.items():
                chunks[name].append(Sparse.of(map(read, cases)))
            traits.append(trait_measures(cases))
        arrays = {"traits": np.concatenate(traits)}
        for name, tables in chunks.items():
            arrays |= Sparse.joined(tables, str).packed(f"{name} ")
        return arrays
