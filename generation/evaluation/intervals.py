"""Figures with 95% confidence intervals, by the normal approximation over recipes."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple


class Estimate(NamedTuple):
    """A figure, and half the width of its interval."""

    mean: float
    margin: float

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.mean * factor, self.margin * factor)


def estimate(values: Sequence[float]) -> Estimate:
    """The mean."""
    return Estimate(fmean(values), 1.96 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0)


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> Estimate:
    """The ratio of two means over the same recipes, by the delta method."""
    value = fmean(tops) / fmean(bottoms)
    residuals = [top - value * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return Estimate(value, estimate(residuals).margin / fmean(bottoms))


def perplexity(nats: Sequence[float], tokens: Sequence[int]) -> Estimate:
    """exp(loss per token)."""
    loss = ratio(nats, tokens)
    return Estimate(math.exp(loss.mean), math.exp(loss.mean) * loss.margin)


def distinct_share(groups: Sequence[Sequence[Hashable]]) -> Estimate:
    """Distinct items over all items. It is no mean, so its interval is the jackknife's, a group at a time."""
    holders = Counter(item for group in groups for item in set(group))
    total = sum(map(len, groups))
    without_each = [
        (len(holders) - sum(holders[item] == 1 for item in set(group))) / max(1, total - len(group))
        for group in groups
    ]
    return Estimate(len(holders) / max(1, total), estimate(without_each).margin * (len(groups) - 1))
