"""What any reader of English knows: which words name no food, and what a slip of the pen was meant to be."""

import re
from functools import cache, lru_cache
from pathlib import Path

from ontologies import Ontology
from ontologies.names import fold, singular, stem

_DOUBLED, _VOWEL = re.compile(r"(.)\1"), re.compile("[aeiou]")
#: Shorter words than these are often one slip away from a quite different word.
_LEAST_FOR_A_VOWEL, _LEAST_FOR_DOUBLING = 7, 6


def word_list(path: Path) -> frozenset[str]:
    """The words of a text file, less its comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def is_ordinary(word: str) -> bool:
    """Whether the word has no sense in which it is eaten.

    >>> [is_ordinary(word) for word in ("paler", "arguments", "lardy", "gianduja")]
    [True, True, False, False]
    """
    word = fold(word)
    return word in _ordinary() or singular(word) in _ordinary()


def meant_by(word: str, known: frozenset[str]) -> list[str]:
    """The known words of which this may be a slip: in doubling a letter, or in a vowel of a long word.

    Any other slip, or one at either end, too often gives a real word: "granita" is no granite.

    >>> known = frozenset({"chopped", "separate", "shallow"})
    >>> [meant_by(word, known) for word in ("choped", "seperate", "shallot")]
    [['chopped'], ['separate'], []]
    """
    if len(word) < _LEAST_FOR_DOUBLING or not (rivals := _by_consonants(known).get(_consonants(word))):
        return []
    from rapidfuzz.distance import OSA

    return [
        other
        for other in rivals
        if _undoubled(other) == _undoubled(word)
        or (len(word) >= _LEAST_FOR_A_VOWEL and other[-2:] == word[-2:] and OSA.distance(word, other) == 1)
    ]


def is_a_slip_of(word: str, harmless: frozenset[str], ontology: Ontology) -> bool:
    """Whether the word is a slip for a harmless one, and can be none for a word of a food's name."""
    key = stem(word)
    is_near = meant_by(fold(word), harmless) or meant_by(key, harmless)
    return bool(is_near) and key not in ontology.words and harmless.issuperset(meant_by(key, ontology.words))


def _undoubled(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


def _consonants(word: str) -> str:
    return word[:1] + _undoubled(_VOWEL.sub("", word))


@lru_cache(maxsize=64)
def _by_consonants(words: frozenset[str]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in sorted(words):
        index.setdefault(_consonants(word), []).append(word)
    return index


@cache
def _ordinary() -> frozenset[str]:
    return word_list(Path(__file__).parent / "data" / "words" / "english.txt")
