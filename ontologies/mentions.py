"""Find the foods that a text names."""

import re
from collections.abc import Iterator, Mapping
from itertools import compress, count
from typing import NamedTuple

from ontologies.names import WORD, fold, name_key, stem, stems


class Mention(NamedTuple):
    """`text[start:end]` names `food`."""

    food: str
    start: int
    end: int


#: In a recipe's steps these are headings, things the steps make, or not foods at all.
_NEVER_FOODS = stems(
    "food liquid flavoring flavouring seasoning accompaniment condiment drink beverage root seed grain fat "
    "thickener leaven extract essence sauce dressing dough stew soup crumb loaf sprout spread paste "
    "game bear drum heart baton spike blood savory dripping spirit green"
)
#: Foods only where the words around make them nouns: "each roll", "with sprinkles".
_SELDOM_FOODS = stems("preserve dip roll chip wrap toast sprinkle bitter mince rose sole")
#: Verbs that do not add the food they spell. "Butter the bread" does, so it stays a mention.
_VERBS = stems("cream juice zest squash ice fish pickle")
#: "Wine glass" and "cookie sheet" hold no wine and no cookie.
_EQUIPMENT = stems(
    "glass flute coupe goblet snifter mug tumbler spoon knife mill grinder beater press squeezer peeler "
    "grater scoop tray cutter pan tin thermometer brush blender maker machine cooker baller masher "
    "tester rack strainer filter bucket pick crusher slicer corer reamer"
)
_EQUIPMENT_NAMES = (
    "cookie sheet, tea towel, coffee cup, tea cup, egg cup, pastry bag, pastry board, pie plate, pie dish, "
    "cake plate, ice bath, water bath, ice water bath, cheese cloth, jelly roll, bamboo skewer, "
    "pepper shaker, salt shaker, butter paper, steak knife, soup bowl, soup pot, stock pot, "
    "nut milk bag, nut bag"
)
_EQUIPMENT_PHRASES = frozenset(map(name_key, _EQUIPMENT_NAMES.split(", ")))
#: "Almond-sized" and "sugar-free" add no almond and no sugar.
_QUALIFIERS = stems("size sized free shaped like colored coloured")
_DETERMINERS = stems("the a an each every your some")
_NOUN_CUES = _DETERMINERS | stems("of with on onto add")
_AFTER_VERB = _DETERMINERS | stems("together it them out")
_CLAUSE_OPENERS = stems("then first next now")

#: What may stand between the words of one name; any other punctuation ends it.
_JOINER = re.compile(r"[\s_®™‐‑-]*")


class _Words:
    """A text as words: their places, their stems and what lies between them."""

    def __init__(self, text: str) -> None:
        self.text = text
        words = list(WORD.finditer(text))
        self.spans = list(map(re.Match.span, words))
        self.stems = list(map(stem, map(re.Match.group, words)))

    def gap_before(self, index: int) -> str:
        return self.text[self.spans[index - 1][1] if index else 0 : self.spans[index][0]]

    def joined_to_previous(self, index: int) -> bool:
        return 0 < index < len(self.stems) and _JOINER.fullmatch(self.gap_before(index)) is not None

    def before(self, index: int) -> str:
        return self.stems[index - 1] if self.joined_to_previous(index) else ""

    def after(self, index: int) -> str:
        return self.stems[index + 1] if self.joined_to_previous(index + 1) else ""

    def is_plural(self, index: int) -> bool:
        return fold(self.text[slice(*self.spans[index])]).endswith("s")

    def opens_clause(self, index: int) -> bool:
        if index == 0 or self.before(index) in _CLAUSE_OPENERS:
            return True
        return any(mark in self.gap_before(index) for mark in ".!?;")


class Matcher:
    """Finds known names in a text in one pass, left to right, taking the longest at each word."""

    def __init__(self, food_by_key: Mapping[str, str]) -> None:
        self._food_by_key = food_by_key
        self._prefixes = {key[:at] for key in food_by_key for at, char in enumerate(key) if char == " "}
        self._openers = {key.partition(" ")[0] for key in food_by_key}

    def in_list(self, text: str) -> list[Mention]:
        """Every name in a text that is about foods only, such as an ingredient line."""
        words = _Words(text)
        return [_mention(words, *match) for match in self._matches(words)]

    def in_prose(self, text: str) -> list[Mention]:
        """The names in running text, less those that are verbs, equipment or headings there."""
        words = _Words(text)
        matches = self._matches(words)
        return [
            _mention(words, food, first, last)
            for food, first, last in matches
            if _is_food(words, first, last)
        ]

    def inside(self, name: str) -> list[str]:
        """The other foods in a food's own name: lemon and cake in "Lemon cake"."""
        words = _Words(name)
        matches = self._matches(words, skip=" ".join(words.stems))
        return [
            food for food, first, last in matches if last > first or words.stems[first] not in _NEVER_FOODS
        ]

    def _matches(self, words: _Words, skip: str = "") -> Iterator[tuple[str, int, int]]:
        taken = -1
        for first in compress(count(), map(self._openers.__contains__, words.stems)):
            if first > taken and (match := self._longest_at(words, first, skip)):
                yield match
                taken = match[2]

    def _longest_at(self, words: _Words, first: int, skip: str) -> tuple[str, int, int] | None:
        longest = None
        key, last = words.stems[first], first
        while True:
            if key in self._food_by_key and key != skip:
                longest = (self._food_by_key[key], first, last)
            if key not in self._prefixes or not words.after(last):
                return longest
            key, last = f"{key} {words.after(last)}", last + 1


def _mention(words: _Words, food: str, first: int, last: int) -> Mention:
    return Mention(food, words.spans[first][0], words.spans[last][1])


def _is_food(words: _Words, first: int, last: int) -> bool:
    key, before, after = " ".join(words.stems[first : last + 1]), words.before(first), words.after(last)
    if key in _NEVER_FOODS or after in _EQUIPMENT or after in _QUALIFIERS:
        return False
    if not _EQUIPMENT_PHRASES.isdisjoint((f"{key} {after}", f"{key} {after} {words.after(last + 1)}")):
        return False
    if key in _SELDOM_FOODS:
        return words.is_plural(first) or (before in _NOUN_CUES and key != "bitter")
    if key in _VERBS and before not in _NOUN_CUES:
        return not (after in _AFTER_VERB or (after not in ("", "of") and words.opens_clause(first)))
    return True
