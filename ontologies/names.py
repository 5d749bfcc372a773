"""How two spellings of a name are found to be the same."""

import re
import unicodedata
from functools import lru_cache

# An apostrophe stays inside its word, so "goat's milk" and "goats milk" have the same words.
WORD = re.compile(r"(?:[^\W_]+|[\u0300-\u036f])+(?:['’][^\W_]+)*|&")

_IRREGULAR = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "geese": "goose", "&": "and"}
_SILENT_E = ("oe", "che", "she", "sse", "xe", "ie")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"})


def fold(word: str) -> str:
    """A word in lower case, without accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", word.casefold().translate(_LIGATURES))
    return "".join(char for char in decomposed if char not in "'’" and not unicodedata.combining(char))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What a word's singular and plural share; it need not be a word itself.

    >>> stem("Cherries"), stem("cherry"), stem("tomatoes"), stem("cookies") == stem("cookie")
    ('cherri', 'cherri', 'tomato', True)
    """
    word = fold(word)
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith(_SILENT_E):
        word = word[:-1]
    # "Any" is not the singular of anis.
    return word[:-1] + "i" if word.endswith("y") and word != "any" else word


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, accents, punctuation or number."""
    return " ".join(map(stem, WORD.findall(name)))


def stems(words: str) -> frozenset[str]:
    """The stems of a list of words."""
    return frozenset(name_key(words).split())


def tidy(name: str) -> str:
    """A name with its underscores as spaces and no stray white space."""
    return " ".join(name.replace("_", " ").split())
