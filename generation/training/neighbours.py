"""Cases for training and measuring: like recipes of the training split, never the recipe or a copy of it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
from scipy import sparse

from generation.merging import overlap
from generation.training.corpus import Entry

T = TypeVar("T")

_CANDIDATES = 40
#: Candidates are found by the features that fewer recipes than this have, then ranked by all.
_COMMON = 2500
_CHUNK = 1000
#: Steps that share this much of their three-word runs are one text, retouched.
_COPY_OVERLAP = 0.7


class Neighbours(Generic[T]):
    """Nearest recipes by the cosine of TF-IDF vectors of their features."""

    def __init__(self, library: Sequence[T], features: Callable[[T], Iterable[Hashable]]) -> None:
        self._library, self._features = library, lambda example: dict.fromkeys(features(example))
        self._columns: dict[Hashable, int] = {}
        for example in library:
            for feature in self._features(example):
                self._columns.setdefault(feature, len(self._columns))
        counts = self._indicators(library).sum(0)
        self._weights = np.log((len(library) + 1) / counts).astype(np.float32)
        self._vectors = self._vectorised(library)
        self._index = (self._vectors @ sparse.diags_array((counts < _COMMON).astype(np.float32))).T.tocsr()

    def nearest(self, examples: Sequence[T], count: int = 8) -> Iterator[list[T]]:
        """For each example, a few others, nearest first. Some may be copies of it."""
        for start in range(0, len(examples), _CHUNK):
            vectors = self._vectorised(examples[start : start + _CHUNK])
            rough = vectors @ self._index
            found = []
            for first, last in pairwise(rough.indptr):
                best = np.argpartition(-rough.data[first:last], min(_CANDIDATES, last - first - 1))
                found.append(np.sort(rough.indices[first:last][best[:_CANDIDATES]]))
            sizes = [len(places) for places in found]
            queries = vectors[np.repeat(np.arange(len(found)), sizes)]
            cosines = queries.multiply(self._vectors[np.concatenate(found)]).sum(1)
            for places, scores in zip(found, np.split(cosines, np.cumsum(sizes)[:-1]), strict=True):
                yield [self._library[at] for at in places[np.argsort(-scores, kind="stable")[:count]]]

    def _indicators(self, examples: Sequence[T]) -> sparse.csr_array:
        known = self._columns
        rows = [[known[name] for name in self._features(example) if name in known] for example in examples]
        columns, ends = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), len(known)))

    def _vectorised(self, examples: Sequence[T]) -> sparse.csr_array:
        vectors = self._indicators(examples) @ sparse.diags_array(self._weights)
        lengths = np.sqrt(vectors.multiply(vectors).sum(1))
        return (sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ vectors).tocsr()


def is_copy(one: Entry, other: Entry) -> bool:
    """Whether the steps are nearly the same."""
    return one is other or overlap(_runs(one), _runs(other)) >= _COPY_OVERLAP


def _runs(entry: Entry) -> set[tuple[str, ...]]:
    words = " ".join(entry.steps).lower().split()
    return set(zip(words, words[1:], words[2:], strict=False))
