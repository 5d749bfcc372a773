"""Which foods a library's recipes put together."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontologies.cache import content_hash

#: Only the most used foods get a row and a column, which bounds the tables.
_MOST_FOODS = 2500
#: Two foods are paired if they meet at least this often, compared with chance.
_LEAST_LIFT = 0.5
#: In a large library the last recipes count only in whole runs, so that one more leaves the counts, and the
#: swaps that were solved from them, as they are. For each size of library, the length of a run.
_SETTLING = {16_384: 1024, 8192: 512, 4096: 256}


class Cooccurrence:
    """Counts of co-occurrence. `stock` gives, for each food, the positions of the cases that list it.

    Attributes:
        stocked: The foods of the cases that count.
    """

    def __init__(self, stock: Mapping[str, NDArray[np.int32]], cases: int) -> None:
        run = next((run for size, run in _SETTLING.items() if cases >= size), 0)
        self._cases = (cases // run - 1) * run if run else cases
        counted = {food: holders[: holders.searchsorted(self._cases)] for food, holders in stock.items()}
        self.stocked = sorted(food for food, holders in counted.items() if len(holders))
        self.foods = sorted(self.stocked, key=lambda food: -len(counted[food]))[:_MOST_FOODS]
        self._places = {food: place for place, food in enumerate(self.foods)}
        self._counts = np.array([len(counted[food]) for food in self.foods], dtype=np.int64)
        # The incidence matrix's columns, food by food.
        self._case_of = np.concatenate([np.zeros(0, np.int32), *(counted[food] for food in self.foods)])

    @cached_property
    def digest(self) -> str:
        """A hash of all that the counts depend on."""
        arrays = (self._counts.tobytes(), self._case_of.tobytes())
        return content_hash(str(self._cases), *self.stocked, *self.foods, *arrays)

    def pairs(self) -> Iterator[tuple[str, str]]:
        """The foods that go together, both ways round."""
        for first, second in zip(*np.nonzero(self._lifts >= _LEAST_LIFT), strict=True):
            yield self.foods[first], self.foods[second]

    def used_like(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """The cosine of two foods' company, as positive pointwise mutual information; 0 if unused."""
        ours, theirs = (np.array([self._places.get(food, -1) for food in foods]) for foods in (first, second))
        return np.where((ours < 0) | (theirs < 0), 0.0, self._cosines[ours, theirs]).astype(np.float64)

    @cached_property
    def _lifts(self) -> NDArray[np.float32]:
        from scipy.sparse import csr_array

        ones = np.ones(len(self._case_of), dtype=np.float32)
        starts = np.concatenate([[0], self._counts.cumsum()])
        incidence = csr_array((ones, self._case_of, starts), shape=(len(self.foods), self._cases))
        together = (incidence @ incidence.T).toarray()
        np.fill_diagonal(together, 0)
        return np.asarray(together * self._cases / np.outer(self._counts, self._counts), dtype=np.float32)

    @cached_property
    def _cosines(self) -> NDArray[np.float32]:
        # A rare food's company is mostly chance, so a column counts by how much its food is used.
        vectors = np.log(np.maximum(self._lifts, 1)) * (self._counts**0.25).astype(np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return np.asarray(np.clip(vectors @ vectors.T, 0, 1) if self.foods else np.zeros((1, 1)))
