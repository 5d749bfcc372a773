"""Which foods a library's recipes put together."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

#: Only the most used foods get a row and a column, which bounds the tables.
_MOST_FOODS = 2500
#: Two foods are paired if they meet at least this often, compared with chance.
_LEAST_LIFT = 0.5


class Company:
    """Counts of co-occurrence. `stock` gives, for each food, the positions of the cases that list it."""

    def __init__(self, stock: Mapping[str, Sequence[int]], cases: int) -> None:
        self.foods = sorted(stock, key=lambda food: -len(stock[food]))[:_MOST_FOODS]
        self._places = {food: place for place, food in enumerate(self.foods)}
        self._counts = np.array([len(stock[food]) for food in self.foods], dtype=np.int64)
        self._cases = cases
        # The incidence matrix as coordinates, food by food.
        self._case_of = np.array([case for food in self.foods for case in stock[food]], dtype=np.int64)
        self._food_of = np.repeat(np.arange(len(self.foods)), self._counts)

    def shares(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """For each of `foods`, the part of the cases' total weight that those with it have."""
        sums = np.bincount(self._food_of, weights[self._case_of], minlength=len(self.foods))
        return np.asarray(sums / (weights.sum() or 1.0))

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
        incidence = csr_array((ones, (self._food_of, self._case_of)), shape=(len(self.foods), self._cases))
        together = (incidence @ incidence.T).toarray()
        np.fill_diagonal(together, 0)
        return np.asarray(together * self._cases / np.outer(self._counts, self._counts), dtype=np.float32)

    @cached_property
    def _cosines(self) -> NDArray[np.float32]:
        # A rare food's company is mostly chance, so a column counts by how much its food is used.
        vectors = np.log(np.maximum(self._lifts, 1)) * (self._counts**0.25).astype(np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return np.asarray(np.clip(vectors @ vectors.T, 0, 1) if self.foods else np.zeros((1, 1)))
