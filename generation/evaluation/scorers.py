"""The paper's two learned scorers, as small networks on the vectors of a recipe's sentences."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_sequence

#: For each recipe, a row for each sentence.
Vectors = Sequence[Tensor]

_HIDDEN = 128
_BATCH_SIZE = 32
_PASSES = 6


class Coherence(nn.Module):
    """cos(steps, real steps) - cos(steps, real steps reversed), of a GRU's last states: from -2 to 2."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.reader = nn.GRU(width, _HIDDEN)

    def forward(self, recipes: Vectors, real: Vectors) -> Tensor:
        written = self._read(recipes)
        forwards, backwards = self._read(real), self._read([steps.flip(0) for steps in real])
        return F.cosine_similarity(written, forwards) - F.cosine_similarity(written, backwards)

    def loss(self, recipes: Vectors, rng: random.Random) -> Tensor:
        backwards = self._read([steps.flip(0) for steps in recipes])
        return F.cosine_similarity(self._read(recipes), backwards).mean()

    def _read(self, recipes: Vectors) -> Tensor:
        return self.reader(pack_sequence(list(recipes), enforce_sorted=False))[1][0]


class Entailment(nn.Module):
    """The mean, over a recipe's sentences, of the chance that each comes right after the one before it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.before, self.after = nn.Linear(width, _HIDDEN), nn.Linear(width, _HIDDEN)
        self.judge = nn.Sequential(nn.Linear(3 * _HIDDEN + width, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1))

    def forward(self, recipes: Vectors, real: Vectors) -> Tensor:
        """A recipe of one sentence has no pair, and scores 0."""
        return torch.stack(
            [self._logits(steps[:-1], steps[1:]).sigmoid().mean() for steps in recipes]
        ).nan_to_num()

    def loss(self, recipes: Vectors, rng: random.Random) -> Tensor:
        """Each true pair, against one whose second is from elsewhere in the recipe or the batch."""
        sentences, firsts, others, start = torch.cat(list(recipes)), [], [], 0
        for steps in recipes:
            own = range(start, start + len(steps))
            for first in own[:-1]:
                pool = own if rng.random() < 0.75 else range(len(sentences))
                firsts.append(first)
                others.append(next(at for at in rng.sample(pool, 3) if at not in (first, first + 1)))
            start = own.stop
        true = self._logits(sentences[firsts], sentences[[first + 1 for first in firsts]])
        false = self._logits(sentences[firsts], sentences[others])
        return (F.softplus(-true) + F.softplus(false)).mean()

    def _logits(self, first: Tensor, second: Tensor) -> Tensor:
        before, after = self.before(first), self.after(second)
        return self.judge(torch.cat([before, after, before * after, first * second], -1))[..., 0]


Scorer = Coherence | Entailment


def fitted(make: Callable[[int], Scorer], recipes: Vectors) -> Scorer:
    """A scorer trained on recipes of three sentences or more, always to the same weights."""
    rng = random.Random(0)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        scorer = make(recipes[0].shape[1])
    steps = max(100, _PASSES * len(recipes) // _BATCH_SIZE)
    optimiser = torch.optim.AdamW(scorer.parameters(), 1e-3, weight_decay=0.1)
    rates = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    for _ in range(steps):
        optimiser.zero_grad()
        scorer.loss(rng.choices(recipes, k=_BATCH_SIZE), rng).backward()
        optimiser.step()
        rates.step()
    return scorer
