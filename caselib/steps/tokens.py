"""A step as words and marks, in sentences."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from caselib.steps import lexicon
from ontologies.names import fold

_TOKEN = re.compile(r"(\d+(?:[.,/]\d+)*|[^\W\d_]+(?:[-'’][^\W\d_]+)*|[^\w\s])")
#: A full stop after a unit's abbreviation ends a sentence only before a capital.
_SENTENCE_GAP = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][)\"”]))\s+(?=[A-ZÀ-Þ(\"“])|(?<=[a-z]{5}[.!?])\s+")
STOPS = frozenset(".!?;:")


class Span(NamedTuple):
    """`text[start:end]`."""

    start: int
    end: int


def sentences(text: str) -> tuple[Span, ...]:
    """Where each sentence is.

    >>> sentences("Add 2 tbsp. oil. Stir.")
    (Span(start=0, end=16), Span(start=17, end=22))
    """
    edges = [0, *(edge for gap in _SENTENCE_GAP.finditer(text) for edge in gap.span()), len(text)]
    return tuple(Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)


@lru_cache(maxsize=1 << 15)
def folded(token: str) -> str:
    return fold(token) or token


class Tokens:
    """Words in lower case and without accents, numbers and marks. Beyond either end, each is a full stop."""

    def __init__(self, text: str) -> None:
        parts = _TOKEN.split(text)
        edges = list(accumulate(map(len, parts)))
        self.words, self.starts, self.ends = list(map(folded, parts[1::2])), edges[:-1:2], edges[1::2]

    def __getitem__(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else "."

    def at(self, offset: int) -> int:
        """The index of the token that holds this character, or else of the next one."""
        return bisect_left(self.ends, offset + 1)

    def span(self, first: int, last: int) -> Span:
        return Span(self.starts[first], self.ends[last])


def is_adverb(word: str) -> bool:
    return word in lexicon.ADVERBS or (word.endswith("ly") and word not in lexicon.WORDS["not_adverbs"])
