"""How alike two foods are, for whole columns of pairs at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbr.cases.base import CaseBase
from ontologies.names import name_key

#: Added to a strength, a sugar and an acid before they are compared, so that traces do not count.
_TRACES = np.array([4.0, 6.0, 0.5])


def by_name(names: Sequence[str], describe: Callable[[str], Any]) -> NDArray[Any]:
    """A row for each name, worked out once for each distinct one."""
    places: dict[str, int] = {}
    codes = [places.setdefault(name, len(places)) for name in names]
    return np.array([describe(str(name)) for name in places])[codes]


def tastes_like(base: CaseBase, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
    """The product, over strength, sugar and acid, of the smaller value over the larger."""

    def taste(food: str) -> list[float]:
        known = base.ontology.properties(food)
        return [known.abv or 0.0, known.sugar or 0.0, known.acid or 0.0]

    ours, theirs = by_name(first, taste) + _TRACES, by_name(second, taste) + _TRACES
    return np.asarray(np.sqrt((np.minimum(ours, theirs) / np.maximum(ours, theirs)).prod(axis=1)))


def named_like(first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
    """The share of their words that two names have in common (Dice's coefficient)."""
    words = {name: frozenset(name_key(str(name)).split()) for name in {*first, *second}}
    pairs = ((words[ours], words[theirs]) for ours, theirs in zip(first, second, strict=True))
    return np.array([2 * len(ours & theirs) / (len(ours) + len(theirs) or 1) for ours, theirs in pairs])
