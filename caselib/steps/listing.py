"""Which of a recipe's listed foods a name in its steps stands for."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from caselib.english import is_ordinary, meant_by
from caselib.recipe import Recipe
from caselib.steps.lexicon import PARTS, Part
from caselib.steps.places import Place, Role
from ontologies import Ontology
from ontologies.names import WORD, name_key, singular, stem


class Listing:
    """The list of ingredients, given the foods that the steps name by their proper names."""

    def __init__(self, recipe: Recipe, ontology: Ontology, named: Collection[str]) -> None:
        self._lines, self._ontology = [line for line in recipe.ingredients if line.food], ontology
        self.foods = tuple(dict.fromkeys(line.food for line in self._lines))
        self.unnamed = [food for food in self.foods if food not in named]

    @cached_property
    def _stems_by_line(self) -> list[frozenset[str]]:
        return [_stems(line.text) | _stems(line.food) for line in self._lines]

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of all the words of the list."""
        return frozenset().union(*self._stems_by_line)

    def kinds_of(self, named: str) -> tuple[str, ...]:
        """ "The rum" for white rum, "the juices" for all of them."""
        kinds = self._ontology.kinds(named)
        return tuple(filter(kinds.__contains__, self.foods))

    def in_title(self, named: str) -> tuple[str, ...]:
        return (
            (named,)
            if named in self.foods
            else self.kinds_of(named) or self.related_to(named, Place(Role.ADDED, False, False, ""))
        )

    def related_to(self, named: str, place: Place | None = None) -> tuple[str, ...]:
        """The foods that the ontology ties to one that is not listed."""
        return tuple(next(filter(None, self._related(named, place)), ()))

    def _related(self, named: str, place: Place | None) -> Iterator[list[str]]:
        is_a, contains = self._ontology.is_a, self._ontology.contains
        # "The lemon juice" where the list has lemons.
        alike = [food for food in self.foods if not _stems(food).isdisjoint(_stems(named))]
        yield [food for food in alike if contains(named, food)]
        # "The margarine" where the list has "butter or margarine".
        yield list({line.food: 0 for line in self._lines if named in line.alternatives})
        is_new = place is not None and place.is_new
        if place and is_new and place.role == Role.SERVED:
            return
        # Loose words for a food that no step names properly: "the lemon" for lemon juice.
        yield [
            food
            for food in (self.unnamed if is_new else self.unnamed + alike)
            if (is_a(named, food) and food in self.unnamed)
            or (
                food in alike and (contains(food, named) or (food in self.unnamed and self._kin(food, named)))
            )
        ][:1]

    def _kin(self, first: str, second: str) -> bool:
        return self._ontology.ancestors(first)[:1] == self._ontology.ancestors(second)[:1]

    def worded_as(self, words: str, place: Place, *, is_a_food: bool) -> tuple[str, ...]:
        """The foods whose lines have these words: "soda" for baking soda, "peppers" for bell peppers.

        "Butter" is no short name for peanut butter in "serve with butter", nor where another step has that.
        """
        wanted = _stems(words)
        if not is_a_food and not wanted <= self.stems and not is_ordinary(words):
            wanted = frozenset(next(iter(meant_by(word, self.stems)), word) for word in wanted)
        if not wanted <= self.stems:
            return ()
        lines = zip(self._lines, self._stems_by_line, strict=True)
        worded = (line for line, stems in lines if wanted <= stems)
        foods = list({line.food: 0 for line in worded if words.lower() not in _lacking(line.text)})
        if is_a_food:
            is_at_hand = place.given or place.role == Role.AT_HAND or words.endswith("s")
            foods = [
                food for food in foods if is_at_hand or (food in self.unnamed and place.role < Role.SERVED)
            ]
        headed = [food for food in foods if name_key(food).rpartition(" ")[2] in wanted]
        return tuple(headed or [food for food in foods if food in self.unnamed][:1] or foods[:1])

    def headed_by(self, word: str) -> tuple[str, ...]:
        """The foods whose names or lines end in this word: "dressing" for ranch dressing."""
        head = stem(word)
        if head not in self.stems:
            return ()
        return tuple({line.food: 0 for line in self._lines if head in _heads(line.food, line.text)})

    def owners(self, word: str) -> tuple[tuple[str, ...], bool]:
        """The foods of which this word names a part, and whether it stands for the whole of them."""
        for part in parts_named(word):
            if owners := {food: 0 for kind in part.of for food in self.kinds_of(kind)}:
                return tuple(owners), part.whole
        return (), False

    def line_with(self, words: str) -> str:
        """The food of the first line that has all these words; "" if there is none."""
        wanted, lines = _stems(words), zip(self._lines, self._stems_by_line, strict=True)
        return next((line.food for line, stems in lines if wanted <= stems), "")


def _lacking(text: str) -> list[str]:
    """What a line names only to say that it has little of it: the salt of "low-salt broth"."""
    return re.findall(
        r"(?:(?<=\blow[- ])|(?<=\bno[- ])|(?<=\breduced[- ]))\w+|\w+(?=[- ]free\b)", text.lower()
    )


def parts_named(word: str) -> list[Part]:
    return PARTS.get(word) or PARTS.get(singular(word), [])


@lru_cache(maxsize=1 << 16)
def _heads(*names: str) -> tuple[str, ...]:
    """The stem of the last word of each name, before any remark."""
    return tuple(name_key(name.partition(",")[0].partition(" (")[0]).rpartition(" ")[2] for name in names)


@lru_cache(maxsize=1 << 16)
def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, WORD.findall(words)))
