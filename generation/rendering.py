"""Tokens as the text that a cook reads."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from generation.figures import in_both_scales, is_temperature
from generation.linking import STEP_END, Token, sentences_of
from generation.listing import Listed

_MARKS = (".", ",", ";", ":")
_SPELLINGS = {"saute": "sauté", "sauteed": "sautéed", "puree": "purée", "pureed": "puréed", "dutch": "Dutch"}
_VOWEL_SOUND = re.compile(r"[aeiou]|8|1[18]\b", re.IGNORECASE)


class Sentence(NamedTuple):
    """A sentence's text, and where the listed foods' names start and end in it."""

    text: str
    names: list[tuple[int, int]]


def render_steps(
    tokens: Sequence[Token], foods: Sequence[Listed], spellings: Mapping[str, str]
) -> tuple[str, ...]:
    """The steps of a whole text."""
    steps = (list(run) for is_end, run in groupby(tokens, key=lambda token: token == STEP_END) if not is_end)
    return tuple(
        " ".join(render_sentence(part, foods, spellings).text for part in sentences_of(step))
        for step in steps
    )


def render_sentence(
    tokens: Sequence[Token], foods: Sequence[Listed], spellings: Mapping[str, str]
) -> Sentence:
    """One sentence, with its capital, "a" or "an" to suit the next word, and temperatures as in the case."""
    words = [
        foods[token].name if isinstance(token, int) else spellings.get(token) or _spelt(token)
        for token in tokens
    ]
    text, names = "", []
    for token, word, following in zip(tokens, words, [*words[1:], ""], strict=True):
        if token in ("a", "an"):
            word = "an" if _VOWEL_SOUND.match(following) else "a"
        if text and word not in _MARKS:
            text += " "
        if isinstance(token, int):
            names.append((len(text), len(text) + len(word)))
        text += word
    return Sentence(text[:1].upper() + text[1:], names)


def _spelt(word: str) -> str:
    return (
        in_both_scales(int(word.removesuffix("°f"))) if is_temperature(word) else _SPELLINGS.get(word, word)
    )
