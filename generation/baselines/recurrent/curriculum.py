"""Choose which examples training sees, and the history and case that go with each."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from generation.baselines.recurrent.examples import Cooked, Example, Prompt, as_case, without_copies
from generation.baselines.recurrent.linking import Token
from generation.baselines.recurrent.traits import methods_in
from generation.baselines.recurrent.vocabulary import Vocabulary
from generation.merging import overlap
from generation.prompt import HISTORY_LENGTH
from generation.training.batching import by_length
from generation.training.corpus import Corpus, Entry
from generation.training.neighbours import Neighbours

Pair = tuple[Prompt, Sequence[Token]]

#: The writer is mostly asked for what the corpus has least of.
_KIND_WEIGHTS = {"dish": 1.0, "drink": 4.0, "salad": 1.8, "sandwich": 4.0}
_POOL_SIZE = 2048
#: A case that shares this much of its pairs of tokens with the target stands in for edited steps.
_CLOSE_OVERLAP = 0.33
_NEAR_IDS = 25


class Histories:
    """A user's training recipes. Without dates, "the latest k" are drawn at random."""

    def __init__(self, corpus: Corpus, examples: Sequence[Example], vocabulary: Vocabulary) -> None:
        self._corpus = corpus
        #: Each training recipe by its id, in order of publication.
        self.cooked = {
            one.entry.id: vocabulary.cooked(one.prompt.title, one.target) for one in _as_published(examples)
        }

    def draw(self, entry: Entry, length: int, rng: random.Random) -> tuple[Cooked, ...]:
        """The history of one of the recipe's users, without the recipe itself; () if it has no user."""
        users = self._corpus.users.get(entry.id)
        if not users or not length:
            return ()
        before = self._corpus.history_before(rng.choice(users), entry, rng)
        return tuple(self.cooked[other.id] for other in before if other.id in self.cooked)[-length:]


class Curriculum:
    """An endless, seeded stream of batches of examples of like length."""

    def __init__(
        self,
        corpus: Corpus,
        examples: Sequence[Example],
        neighbours: Neighbours,
        histories: Histories,
        seed: int,
    ) -> None:
        self._rng = random.Random(seed)
        self._corpus = corpus
        self._examples = examples
        self._histories = histories
        self._published = _as_published(examples)
        self._places = {example.entry.id: at for at, example in enumerate(self._published)}
        ids = (example.entry.id for example in examples)
        self._nearest = dict(zip(ids, neighbours.nearest(examples), strict=True))

    def batches(self, tokens: int) -> Iterator[list[Pair]]:
        """Batches of about this many target tokens."""
        weights = [self._weight(example) for example in self._examples]
        while True:
            # Each example comes its weight's worth of times in a pass, which wastes less than free draws.
            copies = (int(weight + self._rng.random()) for weight in weights)
            drawn = [one for one, count in zip(self._examples, copies, strict=True) for _ in range(count)]
            self._rng.shuffle(drawn)
            for start in range(0, len(drawn), _POOL_SIZE):
                pool = by_length(drawn[start : start + _POOL_SIZE], lambda one: len(one.target), tokens)
                for batch in self._rng.sample(pool, len(pool)):
                    yield [(self._prompt(example), example.target) for example in batch]

    def _weight(self, example: Example) -> float:
        weight = _KIND_WEIGHTS[example.prompt.kind] * min(1.0, (120 / len(example.target)) ** 1.5)
        if example.entry.id in self._corpus.users:
            weight *= 1.5
        return weight if example.prompt.names_all else 0.35 * weight

    def _prompt(self, example: Example) -> Prompt:
        """The prompt with a history and a case, and at times without what a request may lack."""
        rng, prompt = self._rng, example.prompt
        length = rng.choice((0, rng.randint(1, 5), rng.randint(3, HISTORY_LENGTH), *[HISTORY_LENGTH] * 2))
        history = self._histories.draw(example.entry, length, rng) or self._stand_in(example, length)
        foods = prompt.foods
        if rng.random() < 0.2:
            foods = tuple(replace(food, details=()) for food in foods)
        methods = methods_in(example.target) if rng.random() < 0.5 else None
        case, is_close = self._case(example)
        return replace(
            prompt, foods=foods, history=history, methods=methods, case=case, is_case_close=is_close
        )

    def _case(self, example: Example) -> tuple[tuple[Token, ...], bool]:
        """None; or one of the nearest, as retrieval would give; or the neighbour most like the target."""
        draw = self._rng.random()
        others = list(without_copies(example, self._nearest[example.entry.id]))
        if draw < 0.1 or not others:
            return (), False
        if draw < 0.6:
            return as_case(self._rng.choice([others[0], *others[:3]]), example), False
        wanted = set(pairwise(example.target))
        cases = {as_case(other, example): None for other in others}
        likeness = {case: overlap(wanted, set(pairwise(case))) for case in cases}
        best = max(likeness, key=likeness.__getitem__)
        return best, likeness[best] >= _CLOSE_OVERLAP

    def _stand_in(self, example: Example, length: int) -> tuple[Cooked, ...]:
        """A history as of a cook who wrote the recipe: some recipes in its manner, and some in others'.

        The corpus names no authors. A site numbers its recipes as it edits them, so those with near ids are
        by the same few hands.
        """
        rng, at = self._rng, self._places[example.entry.id]
        alike = self._published[max(0, at - _NEAR_IDS) : at + _NEAR_IDS]
        share = min(1.0, 1.5 * rng.random())
        drawn = (rng.choice(alike if rng.random() < share else self._examples) for _ in range(length))
        others = dict.fromkeys(other.entry.id for other in drawn if other is not example)
        return tuple(self._histories.cooked[id_] for id_ in others)


def _as_published(examples: Sequence[Example]) -> list[Example]:
    return sorted(examples, key=lambda one: (one.entry.source, len(one.entry.id), one.entry.id))
