"""Undo a change in a real recipe. The model then learns to make it: from the spoiled draft to the real steps.

Each function gives the sentences anew, with "" for one that goes; or None if it cannot be done.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from caselib.lines.wording import listed
from caselib.steps import Reference
from generation.listing import Sentence, stems_of, steps_of
from generation.merging import overlap
from ontologies import Ontology

#: Stands for a gap until the draft is marked. It reads as a sentence, and as no food.
HOLE = "Qq."
_JOINT = re.compile(r"(,? and |, )(the )?")
_MOST_SENTENCES = 200

Texts = list[str]


class Donors:
    """For each food, sentences of other recipes that are about it alone."""

    def __init__(self, sentences: Iterable[Sentence], ontology: Ontology) -> None:
        self._ontology = ontology
        self.about: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            if len(sentence.foods) == 1 and len(own := self.about[min(sentence.foods)]) < _MOST_SENTENCES:
                own.append(sentence)
        self._foods = [food for food, own in self.about.items() for _ in own]

    def alike(self, food: str, present: Iterable[str], rng: random.Random) -> str | None:
        """Another food, which is more likely the more classes it shares with this one."""
        classes = self._ontology.ancestors
        drawn = sorted(set(rng.sample(self._foods, min(len(self._foods), 25))).difference(present))
        return max(drawn, key=lambda one: len({*classes(food)} & {*classes(one)}), default=None)

    def nearest(self, food: str, text: str, name: str, rng: random.Random) -> str:
        """A sentence about the food that is like the text, with `name` for the food."""
        pool = rng.sample(self.about[food], min(len(self.about[food]), 30))
        best = max(pool, key=lambda one: overlap(stems_of(text), stems_of(one.text)))
        words_of = best.text
        for one in reversed(best.named):
            words_of = words_of[: one.span.start] + name + words_of[one.span.end :]
        return words_of


def rejoined(text: Sequence[Sentence], texts: Texts) -> tuple[str, ...]:
    """The new sentences in the steps of the old."""
    steps = steps_of((new, old.opens) for old, new in zip(text, texts, strict=True))
    return tuple(filter(None, (" ".join(step.split()) for step in steps)))


def without(text: Sequence[Sentence], food: str) -> Texts | None:
    """The steps as if the food had never been on the list."""
    texts: Texts = []
    for sentence in text:
        # "Drain and set aside" goes with the sentence before it.
        follows = bool(texts) and not texts[-1] and not (sentence.foods or sentence.opens)
        if sentence.foods == {food} or follows:
            texts.append("")
        elif (rest := _cut(sentence, food) if food in sentence.foods else sentence.text) is None:
            return None
        else:
            texts.append(rest)
    return texts if any(texts) else None


def gapped(text: Sequence[Sentence], food: str, is_added: bool, rng: random.Random) -> Texts | None:
    """The steps with gaps for what they say of one food, and at times a gap for nothing."""
    texts: Texts = []
    for sentence in text:
        head, until, tail = sentence.text.partition(" until ")
        if food not in sentence.foods:
            follows = texts[-1:] == [HOLE] and not sentence.foods and rng.random() < 0.3
            texts.append(HOLE if follows else sentence.text)
        elif is_added:
            texts.append((rng.random() < 0.6 and _cut(sentence, food)) or HOLE)
        elif until and ";" not in tail and rng.random() < 0.6:
            texts.append(f"{head} {HOLE}")
        elif rng.random() < (0.75 if len(sentence.foods) == 1 else 0.15):
            texts.append(HOLE)
        else:
            texts.append(f"{HOLE} {sentence.text}" if rng.random() < 0.15 else sentence.text)
    return texts if any(HOLE in one for one in texts) else None


def instead(text: Sequence[Sentence], food: str, old: str, donors: Donors, rng: random.Random) -> Texts:
    """The steps as they might be for the old food, after it has only been renamed."""
    texts = []
    for sentence in text:
        texts.append(sentence.text)
        if own := _references(sentence, food):
            borrowed = donors.nearest(old, sentence.text, sentence.words(own[0]), rng)
            if len(sentence.foods) == 1 and rng.random() < 0.5:
                texts[-1] = borrowed
            elif " until " in borrowed and " until " in sentence.text and rng.random() < 0.7:
                texts[-1] = sentence.text.partition(" until ")[0] + borrowed[borrowed.index(" until ") :]
    return texts


def with_another(
    text: Sequence[Sentence], food: str, other: str, donors: Donors, rng: random.Random
) -> Texts:
    """The steps with one more food beside this one, and at times a sentence about it."""
    texts = [sentence.text for sentence in text]
    at = rng.choice([at for at, sentence in enumerate(text) if food in sentence.foods])
    end, name = _references(text[at], food)[0].span.end, other.lower()
    texts[at] = f"{texts[at][:end]}{', ' if _JOINT.match(texts[at], end) else ' and '}{name}{texts[at][end:]}"
    if rng.random() < 0.45:
        at = rng.randint(0, at)
        texts[at] = f"{donors.nearest(other, rng.choice(texts), name, rng)} {texts[at]}"
    return texts


def _references(sentence: Sentence, food: str) -> list[Reference]:
    return [one for one in sentence.named if food in one.listed]


def _cut(sentence: Sentence, food: str) -> str | None:
    """The sentence without one food of an enumeration, leaving no trace."""
    text, runs = sentence.text, [list(sentence.named[:1])]
    for one in sentence.named[1:]:
        is_joined = _JOINT.fullmatch(text[runs[-1][-1].span.end : one.span.start])
        runs[-1:] = [[*runs[-1], one]] if is_joined else [runs[-1], [one]]
    for run in runs:
        rest = [sentence.words(one) for one in run if food not in one.listed]
        if rest and len(run) - len(rest) == len(_references(sentence, food)) > 0:
            if len(rest) > 2 and ", and " in text[run[0].span.start : run[-1].span.end]:
                rest[-2] += ","
            return text[: run[0].span.start] + listed(rest) + text[run[-1].span.end :]
    return None
