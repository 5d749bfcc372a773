"""Prediction losses. Each gives its mean and that mean's gradient by the predictions."""

from collections.abc import Callable

import numpy as np

from psl.errors import DataError
from psl.native import Floats

Loss = Callable[[Floats, Floats], tuple[float, Floats]]

#: Predictions are squeezed this far into (0, 1), so that one sure mistake does not outweigh all else.
_SQUEEZE = 0.01
_PAIRS_PER_LABEL = 20
#: Ranking's soft margin, as a share of the predictions' spread.
_MARGIN = 0.3


def squared_error(predictions: Floats, truths: Floats) -> tuple[float, Floats]:
    errors = predictions - truths
    return float(np.mean(errors**2)), 2 * errors / len(errors)


def cross_entropy(predictions: Floats, truths: Floats) -> tuple[float, Floats]:
    chance = _SQUEEZE + (1 - 2 * _SQUEEZE) * predictions
    loss = -np.mean(truths * np.log(chance) + (1 - truths) * np.log1p(-chance))
    return float(loss), (1 - 2 * _SQUEEZE) * (chance - truths) / (chance * (1 - chance) * len(chance))


def pairwise_ranking(predictions: Floats, truths: Floats) -> tuple[float, Floats]:
    """A logistic loss on a fixed sample of pairs with different truths.

    Gaps are measured against the predictions' spread, so that only their order matters.
    """
    count = len(truths)
    order = np.argsort(truths, kind="stable")
    below = np.searchsorted(truths[order], truths)
    if not below.any():
        raise DataError("All the truths are equal, so there is nothing to rank.", "Choose another loss.")
    random = np.random.default_rng(0)
    higher = random.choice(count, _PAIRS_PER_LABEL * count, p=below / below.sum())
    lower = order[random.integers(below[higher])]

    spread = np.sqrt(predictions.var() + 1e-8)
    gaps = (predictions[higher] - predictions[lower]) / (_MARGIN * spread)
    slopes = -np.exp(-np.logaddexp(0, gaps)) / len(gaps)
    direct = (np.bincount(higher, slopes, count) - np.bincount(lower, slopes, count)) / (_MARGIN * spread)
    through_spread = (slopes @ gaps) * (predictions - predictions.mean()) / (count * spread**2)
    return float(np.logaddexp(0, -gaps).mean()), direct - through_spread


LOSSES: dict[str, Loss] = {
    "squared": squared_error,
    "cross-entropy": cross_entropy,
    "ranking": pairwise_ranking,
}
