"""What a model is told. The transformer's weights were trained on exactly this layout:

    <title> Creamy Pasta <high>
    <line> 400 g penne <added> 2 cups spinach <swapped> 1 lb tofu <was> chicken <removed> bacon
    <cooked> a title <cooked> another <sample> Some of the cook's sentences. <sample> More, of another recipe.
    <draft> Fry the<gone> bacon and<new> tofu<gap> <step> The next step.<gap> Serve.

The draft is this very recipe's steps before the changes, except that each swapped food has its new name,
after <new>. A removed food is still there, after <gone>, and an added one is not there at all. <gap> stands
for whole sentences, or for the end of one from "until" on, that the model is to write anew or leave out.

In place of the draft there may be `<like> Title <step> ...`, a recipe that is only similar, or nothing.
"""

import random
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caselib import Recipe

_MARKS = "pad start end title low medium high line added swapped was removed cooked sample draft like step"
NEW, GONE, GAP, STEP = "<new>", "<gone>", "<gap>", "<step>"
MARKS = [*(f"<{mark}>" for mark in _MARKS.split()), NEW, GONE, GAP]
PAD, START, END = range(3)
#: In tokens.
LONGEST_PROMPT, LONGEST_TEXT = 1024, 448
#: The paper's k: how many of a cook's latest recipes a model may read.
HISTORY_LENGTH = 20
_MOST_TITLES, _SAMPLE_WORDS, _LONGEST_RUN = 8, 120, 60
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z(])")


class Line(NamedTuple):
    """An ingredient line. `mark` is line, added or swapped; `was` is the food that it replaces."""

    text: str
    mark: str = "line"
    was: str = ""


class Sample(NamedTuple):
    """A text, its negative log-likelihood, and the number of its tokens."""

    steps: tuple[str, ...]
    nats: float
    tokens: int


@dataclass(frozen=True)
class Prompt:
    """The parts of a prompt. The history is newest last; the draft is clean, and has its marks."""

    title: str
    lines: Sequence[Line]
    calories: str | None = None
    removed: Sequence[str] = ()
    history: Sequence[Recipe] = ()
    draft: Sequence[str] = ()
    like: Recipe | None = None

    def __str__(self) -> str:
        latest = self.history[: -_MOST_TITLES - 1 : -1]
        parts = [f"<title> {clean(self.title)}", f"<{self.calories}>" if self.calories else ""]
        for text, mark, was in self.lines:
            parts.append(f"<{mark}> {clean(text)}".replace("_", " ") + (f"<was> {clean(was)}" if was else ""))
        parts += [f"<removed> {clean(food)}" for food in self.removed]
        parts += [f"<cooked> {clean(recipe.title)[:80]}" for recipe in latest]
        parts += [f"<sample> {run}" for run in sample_of(latest)]
        if self.draft:
            parts.append(f"<draft>{text_of(self.draft)}")
        elif self.like:
            parts.append(f"<like>{text_of([clean(text) for text in (self.like.title, *self.like.steps)])}")
        return "".join(parts)


def clean(text: str) -> str:
    """Text as it was in training. It loses its angle brackets, so that no user's text can be a mark."""
    text = re.sub(r"[®™]|\((R|TM)\)", "", re.sub(r"(\d)([¼-¾⅐-⅞])", r"\1 \2", text)).replace("º", "°")
    text = re.sub(r"[<>\ud800-\udfff]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.replace("⁄", "/").replace("’", "'").split())


def text_of(steps: Sequence[str]) -> str:
    """Steps as the model reads and writes them."""
    return STEP.join(step if step.startswith("<") else f" {step}" for step in steps)


def without_marks(step: str) -> str:
    """A step of a draft, with nothing in its gaps."""
    return re.sub(r"<\w+>", "", re.sub(rf"(?<=\w){GAP}", ".", step)).strip()


def sample_of(recipes: Sequence[Recipe]) -> list[str]:
    """Two or three sentences of each recipe in turn, until there are enough words. Always the same ones."""
    runs: list[str] = []
    for recipe in recipes:
        if recipe.steps and sum(len(run.split()) for run in runs) < _SAMPLE_WORDS:
            sentences = _SENTENCE_END.split(clean(" ".join(recipe.steps)[:5000]))
            rng = random.Random(sentences[0])
            first = rng.randrange(max(1, len(sentences) - 2))
            words = " ".join(sentences[first : first + rng.choice((2, 3))]).split()
            runs.append(" ".join(words[:_LONGEST_RUN])[: 10 * _LONGEST_RUN])
    return runs
