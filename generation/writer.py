"""From a request to steps: the best neural text that passes every check, or else the edited steps."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count, groupby
from pathlib import Path
from statistics import fmean
from typing import Protocol

from caselib import Recipe
from caselib.steps.tokens import Tokens
from generation.brief import Brief, make_brief
from generation.drafts import Draft
from generation.listing import WORDING
from generation.merging import edited, overlap, reworded
from generation.prompt import Prompt, Sample, clean
from generation.request import Request, Written
from ontologies import Ontology

MOST_FOODS, MOST_WORDS = 30, 1500
#: Longer steps are reworded in parts, as they may not fit the model's longest text.
_WORDS_AT_ONCE = 200
#: The temperatures of the texts of each round. A round is tried only if the one before gave nothing.
_FROM_LIST = ((0, 0.5, 0.5, 0.6, 0.7, 0.8), (0.9,) * 8)
_RETRIED = (0.8,) * 4
#: How many texts of a round are worth mending, and how many edits a request may take in all.
_MOST_MENDED, _MOST_EDITS = 3, 8
#: When it is less sure of a gap than this, the model does harm as often as good.
_MOST_NATS = 5.5
#: In the choice among texts, beside their agreement, which goes from 0 to 1. Set on the validation split.
_LENGTH_WEIGHT, _LIKE_WEIGHT, _FAULT_WEIGHT = 0.2, 0.4, 0.12

Steps = tuple[str, ...]


class Model(Protocol):
    """The transformer, or the recurrent writer."""

    def sample(self, prompt: Prompt, temperatures: Sequence[float], rng: random.Random) -> list[Sample]: ...

    def score(self, prompt: Prompt, steps: Sequence[str]) -> Sample: ...


class Writer:
    """A loaded model. It keeps nothing from one request to the next, so threads may share it."""

    def __init__(self, model: Model, ontology: Ontology) -> None:
        self.model, self._ontology = model, ontology

    @classmethod
    def load(cls, ontology: Ontology, weights: Path | None = None) -> "Writer":
        """The writer with the shipped weights, or with those of `softchef train`."""
        from generation.weights import SHIPPED_WEIGHTS, load_weights

        return cls(load_weights(weights or SHIPPED_WEIGHTS).for_writing(), ontology)

    def brief(self, request: Request) -> Brief:
        """The request as the model and the checks see it."""
        return make_brief(request, self._ontology)

    def write(self, request: Request) -> Written:
        """The same request always gives the same steps."""
        brief, fallback = self.brief(request), tuple(request.fallback)
        for size, most, what in (
            (len(brief.checks.listing.lines), MOST_FOODS, "foods"),
            (len(Tokens(" ".join(fallback)).words), MOST_WORDS, "words and marks"),
        ):
            if size > most:
                return Written(fallback, "edited", f"it has {size} {what}; the writer takes {most} at most")
        search = _Search(self.model, brief, request.seed)
        if steps := next(search.mended(brief.steps, _RETRIED) if brief.steps else search.from_list(), None):
            return Written(search.restyled(search.refitted(steps)), "neural")
        fault = search.faults.most_common(1)[0][0] if search.faults else "did not come to an end"
        return Written(fallback, "edited", f"no neural sample passed the checks; most {fault}")


class _Search:
    """The ways to get a text that passes. `faults` counts why others did not."""

    def __init__(self, model: Model, brief: Brief, seed: int) -> None:
        self._model, self._brief, self._rng = model, brief, random.Random(seed)
        self._checks, self._read = brief.checks, brief.checks.listing.read
        #: Seed 0 edits and rewords by the likeliest tokens. Any other asks for another text.
        self._heat = (0.8 if seed else 0,)
        self.faults, self._edits_made = Counter[str](), count()

    def from_list(self) -> Iterator[Steps]:
        """Best first."""
        for temperatures in _FROM_LIST:
            if not (samples := self._model.sample(self._brief.prompt, temperatures, self._rng)):
                return
            texts = [self._tidied(one.steps) for one in samples]
            texts = [steps for steps in texts if self._passes(steps, may_mend=True)]
            merits = {
                steps: support - _FAULT_WEIGHT * self._flaws(steps)
                for steps, support in zip(texts, _support(texts, self._brief.prompt.like), strict=True)
            }
            for place, steps in enumerate(sorted(merits, key=merits.__getitem__, reverse=True)):
                if place < _MOST_MENDED or not self._flaws(steps):
                    yield from self.mended(steps)

    def mended(self, steps: Steps, retry: Sequence[float] = ()) -> Iterator[Steps]:
        """With the foods that they lack put in, and unlisted ones taken out. The likeliest come first."""
        if not (flaws := self._flaws(steps)):
            yield from filter(self._passes, [steps])
            return
        draft = self._brief.mending(steps)
        for temperatures in filter(None, (self._heat, retry)):
            texts = [self._tidied(text) for text, _ in self._edits(draft, temperatures)]
            yield from filter(self._passes, texts)
            # The model may have mended some and not all.
            if texts and 0 < self._flaws(best := min(texts, key=self._flaws)) < flaws:
                yield from self.mended(best)

    def refitted(self, steps: Steps) -> Steps:
        """With the new foods' own preparation, doneness and time, if the model is sure of them."""
        draft = self._brief.refitting(steps)
        for text, nats in self._edits(draft, (0,)) if draft.gaps else ():
            old, new = " ".join(draft.steps), " ".join(text)
            signs = [sign for sign in WORDING["flesh"] if new.count(sign) > old.count(sign)]
            is_flesh = any(map(self._checks.listing.is_flesh, draft.swapped))
            if nats <= _MOST_NATS * draft.gaps and (is_flesh or not signs) and self._passes(text):
                return text
        return steps

    def restyled(self, steps: Steps) -> Steps:
        """In the cook's words."""
        if not any(recipe.steps for recipe in self._brief.prompt.history):
            return steps
        text: list[str] = []
        lengths = accumulate(step.count(" ") + 1 for step in steps)
        for _, part in groupby(zip(lengths, steps, strict=True), key=lambda one: one[0] // _WORDS_AT_ONCE):
            prompt = replace(self._brief.prompt, draft=[clean(step) for _, step in part])
            text += chain(*(one.steps for one in self._model.sample(prompt, self._heat, self._rng)[:1]))
        styled = reworded(self._read(steps), self._read(text))
        return styled if self._passes(styled) else steps

    def _edits(self, draft: Draft, temperatures: Sequence[float]) -> Iterator[tuple[Steps, float]]:
        if next(self._edits_made) >= _MOST_EDITS:
            return
        lines = draft.lines(self._checks.listing)
        prompt = replace(self._brief.prompt, lines=lines, removed=draft.gone, history=(), draft=draft.steps)
        for sample in sorted(self._model.sample(prompt, temperatures, self._rng), key=lambda one: one.nats):
            if steps := edited(draft, self._read(sample.steps)):
                yield steps, sample.nats
            else:
                self.faults["strayed from the edited steps"] += 1

    def _tidied(self, steps: Steps) -> Steps:
        """A text of the model's own gets each food's full name once. A cook's keeps their words."""
        return steps if self._brief.steps else self._checks.listing.spelled_out(self._read(steps))

    def _flaws(self, steps: Steps) -> int:
        return len(self._checks.food_faults(self._read(steps)))

    def _passes(self, steps: Steps, *, may_mend: bool = False) -> bool:
        text = self._read(steps)
        faults = [*self._checks.other_faults(text), *(() if may_mend else self._checks.food_faults(text))]
        self.faults.update(faults[:1])
        return not faults


def _support(texts: Sequence[Steps], like: Recipe | None) -> list[float]:
    """How much each text shares with the others and the like recipe, for a slip is seldom made twice."""

    def runs_of(steps: Steps) -> set[tuple[str, ...]]:
        words = Tokens(" ".join(steps)).words
        return {tuple(words[at : at + size]) for size in (2, 3) for at in range(len(words))}

    runs, known = list(map(runs_of, texts)), runs_of(like.steps if like else ())
    return [
        fmean(overlap(own, other) for other in runs)
        + _LIKE_WEIGHT * overlap(own, known)
        # The likeliest texts are too short.
        + _LENGTH_WEIGHT * math.log(len(own))
        for own in runs
    ]
