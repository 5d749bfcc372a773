"""User matching: where the true user's history ranks among others' by the likelihood of a text.

Each list of losses has the true user's first.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from generation.evaluation.intervals import Estimate, estimate


def matching(losses: Sequence[Sequence[float]]) -> tuple[Estimate, Estimate]:
    """The accuracy and the mean reciprocal rank. Ties are shared, so a model with no history gets chance."""
    ranks = [_possible_ranks(each) for each in losses]
    accuracy = estimate([(1 in each) / len(each) for each in ranks])
    return accuracy, estimate([fmean(1 / rank for rank in each) for each in ranks])


def gain_over_shuffled(losses: Sequence[Sequence[float]]) -> Estimate:
    """The nats by which a text is likelier under its user's history than under a rival's, on average."""
    return estimate([fmean(loss - own for loss in rivals) for own, *rivals in losses])


def _possible_ranks(losses: Sequence[float]) -> range:
    # Equal inputs may differ in the last digits of single precision from one place in a batch to another.
    tied = [math.isclose(loss, losses[0], rel_tol=1e-6) for loss in losses]
    better = sum(loss < losses[0] and not is_tied for loss, is_tied in zip(losses, tied, strict=True))
    return range(better + 1, better + sum(tied) + 1)
