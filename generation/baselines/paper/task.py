"""Training one of the paper's models."""

import random
from collections.abc import Iterator, Mapping
from pathlib import Path

from torch import Tensor

from generation.baselines.paper.baseline import Baseline, Pair
from generation.baselines.paper.batches import FEWEST_GIVEN, MOST_GIVEN, Prompt
from generation.baselines.paper.lexicon import Lexicon
from generation.baselines.paper.model import Sizes
from generation.errors import WriterError
from generation.training.batching import by_length
from generation.training.corpus import Corpus, Entry
from generation.training.corpus.limits import within_paper_limits

#: The paper trains on each review. A short run learns more from many recipes than from a few many times.
_MOST_USERS_A_PASS = 3
_POOL_SIZE = 2048
_VALIDATION_SIZE = 500


class PaperTask:
    """The training split within the paper's limits. Every variant sees the same batches for a seed."""

    batch_tokens = 4000

    def __init__(self, corpus: Corpus, name: str, sizes: Sizes, start: Path | None, seed: int) -> None:
        self.name, self._corpus, self._seed = name, within_paper_limits(corpus), seed
        self.recipes = len(self._corpus.splits["train"])
        if not self.recipes:
            raise WriterError(
                "the corpus has no recipe within the paper's limits; "
                "each needs 4 to 20 ingredients and steps of 3 sentences or more"
            )
        if start:
            self._baseline = Baseline.load(start).as_variant(name)
        else:
            self._baseline = Baseline(name, sizes, Lexicon.learn(self._corpus, sizes.pieces))
        self.model = self._baseline.model

    def batches(self) -> Iterator[list[Pair]]:
        rng = random.Random(self._seed)
        while True:
            reviews = [
                (entry, user) for entry in self._corpus.splits["train"] for user in self._users(entry, rng)
            ]
            rng.shuffle(reviews)
            for start in range(0, len(reviews), _POOL_SIZE):
                pool = [self._pair(entry, user, rng) for entry, user in reviews[start : start + _POOL_SIZE]]
                batches = by_length(pool, lambda pair: len(pair[1]), self.batch_tokens)
                yield from rng.sample(batches, len(batches))

    def loss(self, batch: list[Pair]) -> tuple[Tensor, int]:
        return self._baseline.batch_losses(batch).sum(), sum(len(text) for _, text in batch)

    def held_out(self) -> list[list[Pair]]:
        rng, entries = random.Random(0), self._corpus.splits["validation"]
        entries = [entry for entry in entries if entry.id in self._corpus.users] or entries
        entries = rng.sample(entries, min(len(entries), _VALIDATION_SIZE))
        pairs = [self._pair(entry, self._users(entry, rng)[0], rng) for entry in entries]
        return by_length(pairs, lambda pair: len(pair[1]), self.batch_tokens)

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        self._baseline.save(path, run)

    def _users(self, entry: Entry, rng: random.Random) -> list[str]:
        """A recipe that nobody reviewed comes once, for a nameless user with no history."""
        users = self._corpus.users.get(entry.id) or [""]
        return rng.sample(users, min(len(users), _MOST_USERS_A_PASS))

    def _pair(self, entry: Entry, user: str, rng: random.Random) -> Pair:
        history = self._corpus.history_before(user, entry, rng)
        prompt = Prompt(entry, history, rng.randint(FEWEST_GIVEN, MOST_GIVEN))
        return prompt, self._baseline.lexicon.encode_steps(entry.steps)
