"""Mend steps that were numbered, or cut out of wiki pages and text files by a program."""

import re
from collections.abc import Iterable

from caselib.draft import MAX_STEP_LENGTH

_WIKI_MARKUP = re.compile(r"\{\{Preparation\|text=(?:\* Preparation text)?|\}\}$")
_NUMBERING = re.compile(r"^\d{1,2}(?:[.)] (?=[A-Z])|[.)]?$)")
_NUMBER = re.compile(r"(?:step ?(\d{1,3})[.):]?|(\d{1,3})[.)]) (?=\S)", re.IGNORECASE)
_SENTENCE_END = (".", "!", "?", ":", ")")


def repair_steps(texts: Iterable[str]) -> tuple[str, ...]:
    """The steps without markup, numbering or blanks, and with each broken sentence made whole."""
    cleaned = (_NUMBERING.sub("", _WIKI_MARKUP.sub("", " ".join(text.split()))).strip() for text in texts)
    pieces = [piece for piece in cleaned if piece]
    # Where no step has a full stop, a missing one does not show that a sentence goes on.
    has_full_stops = any(piece.endswith(".") for piece in pieces)
    steps: list[str] = []
    for piece in pieces:
        if steps and piece[0].islower() and _is_unfinished(steps[-1], has_full_stops):
            steps[-1] += f" {piece}"
        else:
            steps.append(piece)
    return tuple(steps)


def unnumbered(steps: tuple[str, ...]) -> tuple[str, ...]:
    """The steps without their own numbers, if they all have one and those count from 1."""
    bare = []
    for expected, step in enumerate(steps, start=1):
        number = _NUMBER.match(step)
        if number is None or int(number[1] or number[2]) != expected:
            return steps
        bare.append(step[number.end() :])
    return tuple(bare)


def _is_unfinished(step: str, has_full_stops: bool) -> bool:
    if len(step) > MAX_STEP_LENGTH:
        return False
    return step.endswith(",") or (has_full_stops and step[0].isupper() and not step.endswith(_SENTENCE_END))
