"""Which cases are a dish that is asked for by name, and which are of a cuisine."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import caselib
from caselib import KINDS, Library
from caselib.cuisines import cuisines, find_cuisine, narrower, not_signs
from cbr.cases.dish_names import NEARLY_PLAIN, TITLE_WORDS, Naming, dish_key, naming, plain_keys
from cbr.cases.tables import Flags, Floats, Sparse
from ontologies import Ontology
from ontologies.cache import cached_arrays, code_hash, content_hash
from ontologies.names import name_key

Positions = NDArray[np.int32]

#: How sure each sign makes it that a case is of a cuisine.
_STATED, _NAMED, _BY_ITS_DISH, _BY_ITS_FOODS = 1.0, 0.6, 0.4, 0.1
_ENOUGH_FOODS = 3
#: The titles of fewer recipes are read about as fast as a cache is.
_WORTH_CACHING = 500
_REMEMBERED = 64


class Dishes:
    """The titles, other names and cuisines of a library's cases. `foods` are those that each one lists."""

    def __init__(self, library: Library, foods: Sparse, ontology: Ontology) -> None:
        self._library, self._foods, self._ontology = library, foods, ontology
        self.named, self.of_cuisine = (
            lru_cache(_REMEMBERED)(self._named),
            lru_cache(_REMEMBERED)(self._of_cuisine),
        )

    @cached_property
    def names(self) -> list[list[str]]:
        """Each case's title, and then its other names."""
        return self._library.names

    def plainly(self, name: str) -> Positions:
        """The cases that are called this and nothing more, but for praise such as "easy"."""
        return self._holding(["=" + " ".join(dish_key(name))])

    def with_words(self, name: str) -> Positions:
        """The cases whose names have all the words of this one."""
        return self._holding(dish_key(name))

    def with_food(self, food: str) -> Flags:
        return self._foods.any_of(self._ontology.kinds(food))

    def _named(self, dish: str) -> Mapping[int, Naming]:
        """How each case that goes by the name does so. One of its other names counts as half a word more."""
        words, found = dish_key(dish), dict[int, Naming]()
        for at in self._holding(words).tolist():
            namings = ((naming(words, name), place) for place, name in enumerate(self.names[at]))
            if own := [
                each._replace(extra=each.extra + 0.5 * bool(place)) for each, place in namings if each
            ]:
                found[at] = min(own)
        if kind := next((kind for kind in KINDS if name_key(kind) == name_key(dish)), None):
            # Gazpacho is a soup, and "Soup Dumplings" are not.
            cases = (at for at, own in enumerate(self._library.kinds) if own == kind)
            found = {at: Naming(False, 0 if at in found else NEARLY_PLAIN) for at in cases} or found
        is_answered = any(not each.in_passing for each in found.values())
        return found if is_answered else {**found, **self._described(dish)}

    def _described(self, dish: str) -> Mapping[int, Naming]:
        """With no such title, "leek risotto" is a risotto that has leeks, and "thai curry" a Thai one."""
        words = dish.split()
        for at in range(1, min(len(words), 4)):
            first, rest = " ".join(words[:at]), " ".join(words[at:])
            food, cuisine = self._ontology.find(first), find_cuisine(first)
            if food or cuisine:
                fits = self.of_cuisine(cuisine) if cuisine else self.with_food(food or "")
                if found := {
                    at: each for at, each in self.named(rest).items() if fits[at] and not each.in_passing
                }:
                    return found
        return {}

    def _of_cuisine(self, cuisine: str) -> Floats:
        """For each case, how sure it is to be of the cuisine. What a recipe states outweighs all signs."""
        degrees = np.zeros(len(self._library))
        rows = {name: cuisines()[name] for name in narrower(cuisine) if name in cuisines()}
        for row in rows.values():
            foods = filter(None, map(self._ontology.find, row.foods))
            degrees[sum(map(self.with_food, foods), np.zeros(len(degrees))) >= _ENOUGH_FOODS] = _BY_ITS_FOODS
        for dish in (dish for row in rows.values() for dish in row.dishes):
            degrees[self._with_phrase(dish)] = _BY_ITS_DISH
        for name in (each for own, row in rows.items() for each in (own, *row.names)):
            misleading = [self._with_phrase(other) for other in not_signs() if name.lower() in other]
            degrees[reduce(np.setdiff1d, misleading, self._with_phrase(name))] = _NAMED
        # A recipe that calls itself only Asian may yet show itself to be Thai.
        for other in cuisines():
            if other not in rows and cuisine not in narrower(other):
                degrees[self._holding([f"@{name_key(other)}"])] = 0
        for name in narrower(cuisine):
            degrees[self._holding([f"@{name_key(name)}"])] = _STATED
        return degrees

    def _with_phrase(self, phrase: str) -> Positions:
        """The cases that have these words side by side in a name."""
        words = dish_key(phrase)
        positions, text = self._holding(words), f" {' '.join(words)} "
        if len(words) == 1:
            return positions
        has = (
            any(text in f" {' '.join(dish_key(name))} " for name in self.names[at])
            for at in positions.tolist()
        )
        return positions[np.fromiter(has, bool, len(positions))]

    def _holding(self, terms: Iterable[str]) -> Positions:
        hashes, owners = self._index
        found = [owners[hashes == _hashed(term)] for term in terms]
        return reduce(np.intersect1d, found) if found else owners[:0]

    @cached_property
    def _index(self) -> tuple[NDArray[np.uint32], Positions]:
        """A hash of each term of each case, and beside it the case's position."""
        hashes, owners, start = [np.zeros(0, np.uint32)], [np.zeros(0, np.int32)], 0
        for part in self._library.parts:
            if len(part) < _WORTH_CACHING:
                arrays = _indexed(part)
            else:
                readers = (Path(__file__).parent, Path(caselib.__file__).parent)
                key = content_hash(*map(code_hash, readers), TITLE_WORDS.read_bytes(), part.digest)
                arrays = cached_arrays("cases", key, partial(_indexed, part), part.digest)
            hashes.append(arrays["terms"])
            owners.append(arrays["owners"] + start)
            start += len(part)
        return np.concatenate(hashes), np.concatenate(owners)


def _indexed(part: Library) -> dict[str, NDArray[Any]]:
    terms = [set(_terms(names, cuisine)) for names, cuisine in zip(part.names, part.cuisines, strict=True)]
    return {
        "terms": np.array([_hashed(term) for own in terms for term in own], np.uint32),
        "owners": np.repeat(np.arange(len(terms), dtype=np.int32), list(map(len, terms))),
    }


def _terms(names: list[str], stated: str) -> Iterator[str]:
    """A case's words, each name that it has outright after "=", and each of its cuisines after "@"."""
    for name in names:
        yield from dish_key(name)
        yield from ("=" + " ".join(key) for key in plain_keys(name))
    yield from (f"@{name_key(find_cuisine(each) or each)}" for each in stated.split(",") if each.strip())


def _hashed(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))
