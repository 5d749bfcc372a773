"""Find the foods that a text names."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import accumulate, compress, count
from pathlib import Path
from typing import NamedTuple

from ontologies.names import WORD, fold, name_key, stem, stems


class Mention(NamedTuple):
    """`text[start:end]` names `food`."""

    food: str
    start: int
    end: int


_PROSE = tomllib.loads((Path(__file__).parent / "data" / "prose.toml").read_text(encoding="utf-8"))
_NEVER_FOODS, _SELDOM_FOODS, _VERBS = (stems(_PROSE[name]) for name in ("never", "seldom", "verbs"))
_EQUIPMENT = stems(_PROSE["equipment"]) | stems(_PROSE["qualifiers"])
_PIECES = stems(_PROSE["pieces"])
_EQUIPMENT_NAMES = frozenset(map(name_key, _PROSE["equipment_names"].split(",")))
#: Only these names, or those before a word of equipment, need their neighbours looked at.
_DOUBTFUL = frozenset(
    part for name in _EQUIPMENT_NAMES for part in (*name.split(" ", 1), name.rpartition(" ")[0])
).union(_NEVER_FOODS, _SELDOM_FOODS, _VERBS)
_NOUN_CUES = stems(f"{_PROSE['determiners']} {_PROSE['before_nouns']}")
_AFTER_VERB = stems(f"{_PROSE['determiners']} {_PROSE['after_verbs']}")
_CLAUSE_OPENERS = stems(_PROSE["clause_openers"])

#: What may stand between the words of one name; any other punctuation ends it.
_JOINER = re.compile(r"[\s_®™‐‑-]*")
_SPLITTER = re.compile(f"({WORD.pattern})")
_NEXT_WORD = re.compile(r"[ ‐‑-](\w+)")


class _Words:
    """A text as words: their places, their stems and what lies between them."""

    def __init__(self, text: str) -> None:
        #: Gaps and words in turn. Splitting is quicker than a match for each word.
        self._parts = _SPLITTER.split(text)
        self._ends = list(accumulate(map(len, self._parts)))
        self.stems = list(map(stem, self._parts[1::2]))

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self._ends[2 * first], self._ends[2 * last + 1]

    def gap_before(self, index: int) -> str:
        return self._parts[2 * index]

    def joined_to_previous(self, index: int) -> bool:
        return 0 < index < len(self.stems) and _JOINER.fullmatch(self.gap_before(index)) is not None

    def before(self, index: int) -> str:
        return self.stems[index - 1] if self.joined_to_previous(index) else ""

    def after(self, index: int) -> str:
        return self.stems[index + 1] if self.joined_to_previous(index + 1) else ""

    def is_plural(self, index: int) -> bool:
        return fold(self._parts[2 * index + 1]).endswith("s")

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
            if key not in self._prefixes or last + 1 == len(words.stems):
                return longest
            key, last = f"{key} {words.stems[last + 1]}", last + 1
            if (key not in self._food_by_key and key not in self._prefixes) or not words.joined_to_previous(
                last
            ):
                return longest


def _mention(words: _Words, food: str, first: int, last: int) -> Mention:
    return Mention(food, *words.span(first, last))


def is_equipment(text: str, start: int, end: int) -> bool:
    """Whether this word of a text is part of the name of a thing that nobody eats: "loaf pan"."""
    before, after = text[max(0, start - 20) : start].split(" ")[-2:-1], _NEXT_WORD.match(text, end)
    return _names_equipment(stem("".join(before)), stem(text[start:end]), stem(after[1]) if after else "", "")


def _names_equipment(before: str, key: str, after: str, further: str) -> bool:
    names = (f"{before} {key}", f"{key} {after}", f"{key} {after} {further}")
    return after in _EQUIPMENT or not _EQUIPMENT_NAMES.isdisjoint(names)


def _is_food(words: _Words, first: int, last: int) -> bool:
    key = " ".join(words.stems[first : last + 1])
    if key not in _DOUBTFUL and _EQUIPMENT.isdisjoint(words.stems[last + 1 : last + 2]):
        return True
    before, after = words.before(first), words.after(last)
    if before == "of" and words.before(first - 1) in _PIECES:
        return key not in _NEVER_FOODS
    if key in _NEVER_FOODS or _names_equipment(before, key, after, words.after(last + 1) if after else ""):
        return False
    if key in _SELDOM_FOODS:
        return words.is_plural(first) or (before in _NOUN_CUES and key != "bitter" and after != "of")
    if key in _VERBS and before not in _NOUN_CUES:
        return not (after in _AFTER_VERB or (after not in ("", "of") and words.opens_clause(first)))
    return True
