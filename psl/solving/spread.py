"""Bring weights that lie too far apart for doubles closer together."""

from dataclasses import replace

import numpy as np

from psl.native import Floats
from psl.solving.program import Program
from psl.solving.program_kernels import SQUARED

#: Gaps between the strengths of rules are cut to the first of these that leaves a spread that doubles hold.
#: Across any of them, the stronger rule gives way by far less than the accuracy.
_GAPS, _WIDEST_SPREAD = (1e10, 1e8, 1e6), 1e12


def is_wide(weights: Floats) -> bool:
    soft = [weight for weight in weights.tolist() if 0 < weight < np.inf]
    return bool(soft) and max(soft) > _GAPS[0] * min(soft)


def narrowed(program: Program) -> Program:
    """With the same optimum, to within the accuracy. A rule's strength counts its coefficients too."""
    if not is_wide(program.weights):
        return program
    weights = program.weights.copy()
    least, most = np.full(len(weights), np.inf), np.zeros(len(weights))
    for rule, _, block in program.each_block():
        sizes = np.abs(block.coefficients[block.coefficients != 0]) ** (1 + (program.kinds[rule] & SQUARED))
        if 0 < weights[rule] < np.inf and len(sizes):
            least[rule] = min(least[rule], weights[rule] * sizes.min())
            most[rule] = max(most[rule], weights[rule] * sizes.max())
    if not len(order := np.argsort(least)[: np.count_nonzero(most)]):
        return program
    gaps = least[order[1:]] / np.maximum.accumulate(most[order[:-1]])
    for gap in _GAPS:
        factors = np.append(1.0, np.minimum(gap / gaps, 1.0)).cumprod()
        if (factors * most[order]).max() <= _WIDEST_SPREAD * least[order[0]]:
            break
    weights[order] *= factors
    return replace(program, weights=weights)
