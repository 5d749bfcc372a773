"""From a request to steps: the best neural text that passes every check, or else the edited steps."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Protocol

from caselib import Recipe
from caselib.steps.tokens import Tokens
from generation.brief import Brief, make_brief
from generation.checks import Checks
from generation.drafts import Draft, make_draft
from generation.merging import merged, overlap
from generation.prompt import Prompt, Sample
from generation.request import Request, Written
from ontologies import Ontology

#: What fits the model's prompt and its longest text.
MOST_FOODS, MOST_WORDS = 30, 380
#: The temperatures of the texts of each round. A round is tried only if the one before gave nothing.
_FROM_LIST = ((0, 0.5, 0.5, 0.6, 0.7, 0.8), (0.9,) * 8)
_RETRIED_EDITS = (0.8,) * 4
#: How many of a round's texts are mended, and how many times each.
_MOST_MENDED, _MENDINGS = 2, 2
#: In the choice among texts, beside their agreement, which goes from 0 to 1. Set on the validation split.
_LENGTH_WEIGHT, _LIKE_WEIGHT, _FAULT_WEIGHT = 0.2, 0.4, 0.06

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
        brief, edited = self.brief(request), tuple(request.fallback)
        foods, words = len(brief.checks.listing.lines), len(Tokens(" ".join(edited)).words)
        if foods > MOST_FOODS:
            return Written(
                edited,
                "edited",
                f"the list has {foods} foods, and the neural writer takes {MOST_FOODS} at most",
            )
        if words > MOST_WORDS:
            reason = (
                f"the steps have {words} words and marks, and the neural writer takes {MOST_WORDS} at most"
            )
            return Written(edited, "edited", reason)
        search = _Search(self.model, brief.prompt, brief.checks, request.seed)
        if steps := next(search.edits(brief.draft) if brief.draft else search.from_list(), None):
            return Written(search.restyled(steps), "neural")
        fault = search.faults.most_common(1)[0][0] if search.faults else "did not come to an end"
        return Written(edited, "edited", f"no neural sample passed the checks; most {fault}")


class _Search:
    """Gives the texts that pass, best first. `faults` counts why the others did not."""

    def __init__(self, model: Model, prompt: Prompt, checks: Checks, seed: int) -> None:
        self._model, self._prompt, self._checks, self._rng = model, prompt, checks, random.Random(seed)
        #: Seed 0 edits and rewords by the likeliest tokens. Any other asks for another text.
        self._heat = 0.8 if seed else 0
        self._listing = checks.listing
        self.faults = Counter[str]()

    def from_list(self) -> Iterator[Steps]:
        for temperatures in _FROM_LIST:
            texts = [
                self._tidied(one.steps) for one in self._model.sample(self._prompt, temperatures, self._rng)
            ]
            texts = [steps for steps in texts if not self._faults(steps, of_foods=False)]
            flaws = [len(self._checks.food_faults(self._listing.read(steps))) for steps in texts]
            ranked = sorted(
                zip(_support(texts, self._prompt.like), flaws, texts, strict=True),
                key=lambda one: _FAULT_WEIGHT * one[1] - one[0],
            )
            mended = 0
            for _, count, steps in ranked:
                if not count:
                    yield steps
                elif (mended := mended + 1) <= _MOST_MENDED:
                    yield from self._mended(steps, _MENDINGS)

    def edits(self, draft: Draft, mendings: int = _MENDINGS, rounds: int = 2) -> Iterator[Steps]:
        prompt = replace(
            self._prompt,
            lines=draft.lines(self._listing),
            removed=draft.gone,
            history=(),
            draft=draft.steps,
        )
        for temperatures in ((self._heat,), _RETRIED_EDITS)[:rounds]:
            flawed: list[tuple[int, int, Steps]] = []
            for sample in sorted(
                self._model.sample(prompt, temperatures, self._rng), key=lambda one: one.nats
            ):
                steps = merged(draft, self._listing.read(sample.steps), is_styled=False)
                if steps is None:
                    self.faults["strayed from the edited steps"] += 1
                elif not self._faults(steps := self._tidied(steps), of_foods=True):
                    yield steps
                elif count := len(self._checks.food_faults(self._listing.read(steps))):
                    flawed.append((count, len(flawed), steps))
            if flawed and mendings and min(flawed)[0] < len(draft.added) + len(draft.gone):
                yield from self._mended(min(flawed)[2], mendings)

    def restyled(self, steps: Steps) -> Steps:
        """The same steps in the cook's words."""
        if not any(recipe.steps for recipe in self._prompt.history):
            return steps
        draft = make_draft(self._listing, self._listing.read(steps), (), {}, self._checks.allowed)
        for sample in self._model.sample(replace(self._prompt, draft=draft.steps), [self._heat], self._rng)[
            :1
        ]:
            styled = merged(draft, self._listing.read(sample.steps), is_styled=True)
            if styled and not self._faults(styled, of_foods=True):
                return styled
        return steps

    def _mended(self, steps: Steps, mendings: int) -> Iterator[Steps]:
        """A food that a text left out is added to it, and one that it invented is taken out, by editing."""
        text = self._listing.read(steps)
        draft = make_draft(self._listing, text, self._checks.missing(text), {}, self._checks.allowed)
        return self.edits(draft, mendings - 1, rounds=1)

    def _tidied(self, steps: Steps) -> Steps:
        """A text of the model's own gets each food's full name once. A cook's keeps their words."""
        return steps if self._checks.draft else self._listing.spelled_out(self._listing.read(steps))

    def _faults(self, steps: Steps, *, of_foods: bool) -> list[str]:
        text = self._listing.read(steps)
        faults = [*self._checks.other_faults(text), *(self._checks.food_faults(text) if of_foods else ())]
        self.faults.update(faults[:1])
        return faults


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
