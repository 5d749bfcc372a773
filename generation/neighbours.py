"""Cases for training and measuring: like recipes of the training split, never the recipe or a copy of it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from generation.examples import Example
from generation.linking import Token, overlap, relink
from ontologies.names import stem

_CANDIDATES = 40
_NEIGHBOURS = 8
#: Candidates are found by the features that fewer recipes than this have, then ranked by all.
_COMMON = 2500
_CHUNK = 1000
#: Steps that share this much of their three-word runs are one text, retouched.
_COPY_OVERLAP = 0.7


class Neighbours:
    """Nearest recipes by the cosine of TF-IDF vectors of kind, title and, if wanted, foods."""

    def __init__(self, library: Sequence[Example], *, by_foods: bool = True) -> None:
        self._library, self._by_foods = library, by_foods
        self._columns: dict[Hashable, int] = {}
        for example in library:
            for feature in self._features(example):
                self._columns.setdefault(feature, len(self._columns))
        counts = self._indicators(library).sum(0)
        self._weights = np.log((len(library) + 1) / counts).astype(np.float32)
        self._vectors = self._vectorised(library)
        self._index = (self._vectors @ sparse.diags_array((counts < _COMMON).astype(np.float32))).T.tocsr()

    def nearest(self, examples: Sequence[Example]) -> Iterator[list[Example]]:
        """For each example, a few others, nearest first. Pass them through `without_copies`."""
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
                yield [self._library[at] for at in places[np.argsort(-scores, kind="stable")[:_NEIGHBOURS]]]

    def _features(self, example: Example) -> list[Hashable]:
        prompt = example.prompt
        features: list[Hashable] = [("kind", prompt.kind), *(("title", stem(word)) for word in prompt.title)]
        for food in prompt.foods if self._by_foods else ():
            features += [("food", food.key), ("noun", food.key[-1])]
        return list(dict.fromkeys(features))

    def _indicators(self, examples: Sequence[Example]) -> sparse.csr_array:
        known = self._columns
        rows = [[known[name] for name in self._features(example) if name in known] for example in examples]
        columns, ends = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), len(known)))

    def _vectorised(self, examples: Sequence[Example]) -> sparse.csr_array:
        vectors = self._indicators(examples) @ sparse.diags_array(self._weights)
        lengths = np.sqrt(vectors.multiply(vectors).sum(1))
        return (sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ vectors).tocsr()


def without_copies(example: Example, others: Iterable[Example]) -> Iterator[Example]:
    """The others, less the example itself and those whose steps are nearly its own."""
    own = _runs(example)
    return (other for other in others if other is not example and overlap(own, _runs(other)) < _COPY_OVERLAP)


def as_case(other: Example, example: Example) -> tuple[Token, ...]:
    """The other recipe's steps, pointing at the example's foods."""
    return relink(other.target, other.prompt.foods, example.prompt.foods)


def _runs(example: Example) -> set[tuple[str, ...]]:
    words = " ".join(example.entry.steps).lower().split()
    return set(zip(words, words[1:], words[2:], strict=False))
