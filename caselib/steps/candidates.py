"""The words of a step that name no known food, and may yet stand for something to eat."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count

from caselib.lines.units import standard_unit
from caselib.steps import lexicon
from caselib.steps.lexicon import FOOD_PARTICIPLES, FOOD_VERBS, PRODUCTS, WORDS
from caselib.steps.listing import parts_named
from ontologies import Mention
from ontologies.names import fold, singular, stem

_WORD = re.compile(r"([^\W\d_]+(?:['’][^\W\d_]+)?)")
#: A plain word with a capital may be a brand where a step adds it: "top with crushed Mounds".
_BRAND = re.compile(r" (?:with|some|crushed|chopped|crumbled) ([A-Z][a-z]+)(?=[.,;]| and | or | [A-Z]|$)")


def other_words(text: str, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """The notable words outside these mentions, each with "" for its food."""
    parts = _WORD.split(text)
    edges, ends = list(accumulate(map(len, parts))), [mention.end for mention in mentions]
    brands = {bisect_right(edges, found.start(1)) - 1 for found in _BRAND.finditer(text)}
    for at in sorted(brands.union(compress(count(0, 2), map(_is_notable, parts[1::2])))):
        start, end = edges[at], edges[at + 1]
        before = parts[at - 1].lower() if at and parts[at] == " " else ""
        if parts[at + 1].lower() in WORDS["mostly_verbs"] and before not in WORDS["before_nouns"]:
            continue
        if text.startswith(("-free", " free "), end):
            continue
        if (after := bisect_right(ends, start)) == len(ends) or mentions[after].start >= end:
            yield Mention("", start, end)


@lru_cache(maxsize=1 << 12)
def may_be_made(word: str) -> bool:
    """Whether the word can name a product or a part of a food."""
    return stem(word) in PRODUCTS or bool(parts_named(word))


@lru_cache(maxsize=1 << 16)
def _is_notable(word: str) -> bool:
    """Whether a word that is no known food's name may yet stand for something to eat."""
    word = fold(word)
    if may_be_made(word) or word in WORDS["not_adverbs"] or word in FOOD_PARTICIPLES or word in FOOD_VERBS:
        return True
    is_plain_english = word.endswith(lexicon.ENDINGS) or not lexicon.HARMLESS.isdisjoint(
        (word, singular(word))
    )
    return len(word) > 1 and word.isalpha() and not is_plain_english and not standard_unit(word)
