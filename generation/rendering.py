"""Tokens as the text that a cook reads."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from generation.brief import Brief
from generation.figures import UNITS, in_both_scales, is_temperature
from generation.linking import STEP_END, Token, sentences_of
from generation.words import word_set
from ontologies.names import singular

_MARKS = (".", ",", ";", ":")
_SPELLINGS = {"saute": "sauté", "sauteed": "sautéed", "puree": "purée", "pureed": "puréed", "dutch": "Dutch"}
_AGREEING = {
    form: pair
    for pair in (("is", "are"), ("has", "have"), ("begins", "begin"), ("melts", "melt"), ("turns", "turn"))
    for form in pair
}
_AFTER_SINGULAR = word_set(
    "mixture sauce juice zest peel slice slices wedge wedges halves pieces chunks strips caps cubes"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|hour|8|1[18]\b", re.IGNORECASE)


class Sentence(NamedTuple):
    """A sentence's text, and where the listed foods' names start and end in it."""

    text: str
    names: list[tuple[int, int]]


def render_steps(tokens: Sequence[Token], brief: Brief) -> tuple[str, ...]:
    """The steps of a whole text."""
    steps, said = [], list[Token]()
    for is_end, step in groupby(tokens, key=lambda token: token == STEP_END):
        texts = []
        run: list[Token] = [] if is_end else list(step)
        for sentence in sentences_of(run):
            texts.append(render_sentence(sentence, said, brief).text)
            said += sentence
        steps.append(" ".join(texts))
    return tuple(filter(None, steps))


def render_sentence(tokens: Sequence[Token], earlier: Sequence[Token], brief: Brief) -> Sentence:
    """One sentence, with its capital, "a" or "an" to suit the next word, and a known food's short name."""
    words = [
        _spelt(token, brief)
        if isinstance(token, str)
        else brief.names[token][token in earlier or token in tokens[:at]]
        for at, token in enumerate(tokens)
    ]
    text, names = "", []
    for at, (token, word, following) in enumerate(zip(tokens, words, [*words[1:], ""], strict=True)):
        if token in ("a", "an"):
            word = "an" if _VOWEL_SOUND.match(following) else "a"
        if isinstance(token, int) and following in _AFTER_SINGULAR:
            word = singular(word)
        if token in _AGREEING and at and isinstance(tokens[at - 1], int):
            is_many = singular(words[at - 1]) != words[at - 1] or (
                at > 2 and tokens[at - 2] == "and" and isinstance(tokens[at - 3], int)
            )
            word = _AGREEING[str(token)][is_many]
        if token in UNITS and at and tokens[at - 1] in ("1", "one", "an", "a"):
            word = word.removesuffix("s")
        if isinstance(token, int) and at and tokens[at - 1] in ("a", "an", "each"):
            word = singular(word)
        if text and word not in _MARKS:
            text += " "
        if isinstance(token, int):
            names.append((len(text), len(text) + len(word)))
        text += word
    return Sentence(text[:1].upper() + text[1:], names)


def _spelt(word: str, brief: Brief) -> str:
    if is_temperature(word):
        return brief.precedent.spellings.get(word) or in_both_scales(int(word.removesuffix("°f")))
    return _SPELLINGS.get(word, word)
