"""Names of foods: when two spellings are the same, and a name's singular and plural."""

import re
import unicodedata
from functools import lru_cache

# An apostrophe stays inside its word, so "goat's milk" and "goats milk" have the same words.
WORD = re.compile(r"(?:[^\W_]+|[\u0300-\u036f])+(?:['’][^\W_]+)*|&")

_IRREGULAR = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "geese": "goose", "&": "and"}
#: With their y turned to i, these words would have the same stems as anis and pastis.
_KEEPS_Y = {"any": "any", "pasty": "pasty", "pasties": "pasty"}
_SILENT_E = ("oe", "che", "she", "sse", "xe", "ie")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"})

#: XML cannot hold these, UTF-8 cannot encode some, and others would drive a terminal.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff\xad\u200b\ufeff\ufffe\uffff]")

#: Words in -s that are no plurals, or have no singular.
_ALWAYS_S = re.compile(
    r"(?:ss|us|['’]s|bitters|greens|molasses|schnapps|grits|cassis|pastis|\bgris|\b[ms]?anis|coulis|haggis"
    r"|calvados|rooibos|fritos|cheerios|aminos|\bananas|baileys|pimms|sauternes|schweppes|krispies)$",
    re.IGNORECASE,
)
_SAME_IN_PLURAL = {
    "anise",
    "broccoli",
    "celery",
    "corn",
    "dal",
    "fennel",
    "fruit",
    "shrimp",
    "squash",
    "zucchini",
}
#: Singulars that the rules for -ies and -es would cut too short.
_ENDS_IN_E = re.compile(
    r"(?:cookie|brownie|blondie|smoothie|veggie|\b(?:pie|brie|s?[rl]oe|aloe)|quiche|oche)$"
)


def fold(word: str) -> str:
    """A word in lower case, without accents or apostrophes."""
    if word.isascii():
        return word.lower().replace("'", "")
    decomposed = unicodedata.normalize("NFKD", word.casefold().translate(_LIGATURES))
    return "".join(char for char in decomposed if char not in "'’" and not unicodedata.combining(char))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What a word's singular and plural share; it need not be a word itself.

    >>> stem("Cherries"), stem("cherry"), stem("tomatoes"), stem("cookies") == stem("cookie")
    ('cherri', 'cherri', 'tomato', True)
    """
    word = fold(word)
    if word in _KEEPS_Y:
        return _KEEPS_Y[word]
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith(_SILENT_E):
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, accents, punctuation or number."""
    return " ".join(map(stem, WORD.findall(name)))


def stems(words: str) -> frozenset[str]:
    """The stems of a list of words."""
    return frozenset(name_key(words).split())


def plain(text: str) -> str:
    """Text on one line, with single spaces, composed accents and no control characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub("", text).split())
    return unicodedata.normalize("NFC", text)


def tidy(name: str) -> str:
    """A `plain` name with its underscores as spaces."""
    return plain(name.replace("_", " "))


def singular(name: str) -> str:
    """A name with its last word in the singular, where it has one.

    >>> [singular(name) for name in ("bay leaves", "cherries", "cookies", "orange bitters")]
    ['bay leaf', 'cherry', 'cookie', 'orange bitters']
    """
    if not name.endswith("s") or _ALWAYS_S.search(name):
        return name
    if name.endswith(("leaves", "loaves", "lves")):
        return name[:-3] + "f"
    if _ENDS_IN_E.search(name[:-1].lower()):
        return name[:-1]
    if name.endswith("ies"):
        return name[:-3] + ("i" if name.endswith(("hilies", "hillies")) else "y")
    return name[:-2] if name.endswith(("oes", "ches", "shes", "sses", "xes")) else name[:-1]


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us"))


def plural(name: str) -> str:
    """The plural of a name in the singular."""
    if name.endswith("glass"):
        return name + "es"
    if _ALWAYS_S.search(name) or name.rpartition(" ")[2] in _SAME_IN_PLURAL:
        return name
    if re.search(r"[^aeiou]y$", name):
        return name[:-1] + "ies"
    if name.endswith(("leaf", "loaf", "half")):
        return name[:-1] + "ves"
    return name + ("es" if name.endswith(("ch", "sh", "x", "tomato", "potato", "mango", "chilli")) else "s")
