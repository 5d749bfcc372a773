"""Split text into the lower-case words, numbers and marks that the model reads."""

import re
import tomllib
import unicodedata
from pathlib import Path

_LISTS = tomllib.loads((Path(__file__).parents[1] / "data" / "baselines.toml").read_text(encoding="utf-8"))
METHODS = {name: frozenset(words.split()) for name, words in _LISTS.pop("methods").items()}
WORDS = {name: frozenset(words.split()) for name, words in _LISTS.items()}
_TOKEN = re.compile(r"\d+°f|\d+ \d/\d+|\d+(?:[/.x]\d+)*|[^\W\d_]+(?:['-][^\W\d_]+)*|[.,;:]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FAHRENHEIT = re.compile(r"\b(\d{3})\s*(?:(?:degrees?|°|º)\s*(?:f\b|fahrenheit)?+|f\b)(?!\s*c\b)")
_RANGE = re.compile(r"(?<=\d)\s*[-–]\s*(?=\d+(?![\d/]))")
_FRACTION = re.compile(r"(?<=\d)(?=[¼½¾⅓⅔⅛])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_MARKS = str.maketrans({"’": "'", "!": ".", "&": " and ", "®": "", "™": "", "_": " "})


def without_brackets(text: str) -> str:
    """The text less its asides. Two passes are enough for the nesting that recipes have."""
    return _BRACKETS.sub(" ", _BRACKETS.sub(" ", text))


def split_words(text: str) -> list[str]:
    """Tokens without accents or asides. An oven temperature and a mixed number are one token each.

    >>> split_words("Sauté 1½ cups at 350 degrees F (175 degrees C)!")
    ['saute', '1 1/2', 'cups', 'at', '350°f', '.']
    """
    text = " ".join(without_brackets(text).lower().translate(_MARKS).split())
    text = _RANGE.sub(" to ", _FAHRENHEIT.sub(r"\1°f ", text))
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _FRACTION.sub(" ", text))
        text = _ACCENTS.sub("", text).replace("⁄", "/")
    return _TOKEN.findall(text)


def is_number(word: str) -> bool:
    """Whether the token is a count or an amount, in figures."""
    return word[0].isdigit() and "°" not in word and "x" not in word
