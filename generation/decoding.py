"""Top-3 sampling of many drafts in one batch, in which a refused sentence is drawn again."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from generation.batches import batch_prompts
from generation.brief import Brief
from generation.draft import Draft
from generation.linking import Token
from generation.model import Checklist, RecipeModel
from generation.rendering import render_steps
from generation.vocabulary import END, FOOD, START, STEP, Vocabulary

#: The paper's k for sampling.
TOP_K = 3
_ROWS = 24
_ENOUGH_TEXTS = 12
#: After this many steps one text is enough; after `_MOST_STEPS` the search gives up.
_PATIENT_STEPS = 250
_MOST_STEPS = 900
#: A draft starts afresh once this many of its sentences have been refused.
_MOST_REFUSALS = 6
#: A choice this much less likely than the best one is a slip rather than another way to put it.
_LEAST_ODDS = math.log(0.03)


class Outcome(NamedTuple):
    """The best steps; or none, and what was wrong with the draft that got furthest."""

    steps: tuple[str, ...]
    fault: str = ""


class _Place(NamedTuple):
    """The decoder's state for one draft, or with a first axis for a batch of them."""

    word: Tensor
    pointer: Tensor
    named: Tensor
    age: Tensor
    state: Tensor


class _Row:
    """A draft, with the decoder's state at the end of its last accepted sentence."""

    def __init__(self, brief: Brief, start: _Place) -> None:
        self.draft = Draft(brief)
        self.saved = start
        self.refusals = 0


class Sampler:
    """Searches for a text that passes the checks."""

    def __init__(self, model: RecipeModel, vocabulary: Vocabulary) -> None:
        self.model = model
        self.vocabulary = vocabulary

    def best(self, brief: Brief, banned: Sequence[int], seed: int) -> Outcome:
        """Of the texts that pass, the one that the model finds likeliest for this cook."""
        with torch.inference_mode():
            search = _Search(self, brief, banned, random.Random(seed))
            texts = search.run()
            if not texts:
                return Outcome((), search.fault)
            return Outcome(render_steps(max(texts, key=lambda text: texts[text]), brief.foods))


class _Search:
    def __init__(self, sampler: Sampler, brief: Brief, banned: Sequence[int], rng: random.Random) -> None:
        self._model, self._words = sampler.model, sampler.vocabulary.words
        self._brief, self._rng = brief, rng
        self._banned = torch.tensor(banned)
        self._encoded = self._model.encode(batch_prompts([brief.prompt] * _ROWS, sampler.vocabulary))
        nothing = torch.zeros(len(brief.foods), dtype=torch.long)
        self._start = _Place(
            torch.tensor(START), torch.tensor(-1), nothing, nothing, self._encoded.state[:, 0]
        )
        self._texts: dict[tuple[Token, ...], float] = {}
        self._faults: Counter[str] = Counter()

    @property
    def fault(self) -> str:
        return self._faults.most_common(1)[0][0] if self._faults else "did not come to an end"

    def run(self) -> dict[tuple[Token, ...], float]:
        """The texts that passed, with their mean log-probability."""
        rows = [_Row(self._brief, self._start) for _ in range(_ROWS)]
        places = _Place(*(torch.stack([part] * _ROWS) for part in self._start))
        finished = 0
        for step in range(_MOST_STEPS):
            places, word_scores, food_scores = self._step(places)
            choices = list(self._choose(rows, word_scores, food_scores))
            places.word[:] = torch.tensor([word for word, _, _ in choices])
            places.pointer[:] = torch.tensor([pointer for _, pointer, _ in choices])
            for at, choice in enumerate(choices):
                finished += self._advance(rows, places, at, *choice)
            if finished >= (_ENOUGH_TEXTS if step < _PATIENT_STEPS else 1):
                break
        return self._texts

    def _step(self, places: _Place) -> tuple[_Place, Tensor, Tensor]:
        """Read each row's last token; give the log-probabilities of the next word and food."""
        words, pointers = places.word[:, None], places.pointer[:, None]
        checklist = Checklist(places.named[:, None], places.age[:, None]).after(pointers)
        state = places.state.transpose(0, 1).contiguous()
        decoded = self._model.decode(self._encoded, words, pointers, checklist, state)
        places = places._replace(
            named=checklist.count[:, 0], age=checklist.age[:, 0], state=decoded.state.transpose(0, 1)
        )
        word_scores = self._model.word_scores(decoded.fused[:, 0]).log_softmax(-1)
        word_scores[:, self._banned] = -math.inf
        return places, word_scores, decoded.food_scores[:, 0].log_softmax(-1)

    def _choose(self, rows: list[_Row], words: Tensor, foods: Tensor) -> Iterator[tuple[int, int, float]]:
        """Each row's next word, its food or -1, and their log-probability."""
        top = words.topk(TOP_K + 3)
        for row, ids, scores, food_scores in zip(
            rows, top.indices.tolist(), top.values.tolist(), foods.tolist(), strict=True
        ):
            sentence = row.draft.sentence
            free = [(score, place) for place, score in enumerate(food_scores) if place not in sentence]
            ruled_out = [END, STEP] if sentence else []
            if not free:
                ruled_out.append(FOOD)
            score, word = self._draw(
                [pair for pair in zip(scores, ids, strict=True) if pair[1] not in ruled_out]
            )
            food_score, pointer = self._draw(sorted(free, reverse=True)) if word == FOOD else (0.0, -1)
            yield word, pointer, score + food_score

    def _draw(self, ranked: list[tuple[float, int]]) -> tuple[float, int]:
        best = ranked[0][0]
        near = [pair for pair in ranked[:TOP_K] if pair[0] - best >= _LEAST_ODDS]
        return self._rng.choices(near, [math.exp(score - best) for score, _ in near])[0]

    def _advance(
        self, rows: list[_Row], places: _Place, at: int, word: int, pointer: int, score: float
    ) -> bool:
        """Give a row its token, and move its place back if that is refused. True if a text is finished."""
        row, draft = rows[at], rows[at].draft
        if word != END and draft.add(pointer if word == FOOD else self._words[word], score):
            if draft.accepted == len(draft.tokens):
                row.saved = _Place(*(part[at].clone() for part in places))
            return False
        is_finished = word == END and draft.may_end()
        row.refusals += 1
        if is_finished:
            self._texts[tuple(draft.tokens)] = (sum(draft.scores) + score) / (len(draft.scores) + 1)
        elif row.refusals >= _MOST_REFUSALS:
            self._faults[draft.fault] += 1
        if is_finished or row.refusals >= _MOST_REFUSALS:
            row = rows[at] = _Row(self._brief, self._start)
        for part, saved in zip(places, row.saved, strict=True):
            part[at] = saved
        return is_finished
