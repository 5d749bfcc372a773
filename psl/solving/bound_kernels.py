"""Turn `x = y` into one variable, and hard rules that leave their variables no choice into bounds."""

from typing import NamedTuple

from psl.grounding.term_kernels import Terms, terms_at
from psl.native import Flags, Floats, Ints, inner, kernel
from psl.solving.problem_kernels import FEASIBILITY
from psl.solving.program_kernels import FIRST_TERM, HARD, RULE, TWO_SIDED, Layout, unite


class Bounds(NamedTuple):
    """Attributes:
    roots: The variable that stands for each, where hard rules make several equal.
    """

    roots: Ints
    lower: Floats
    upper: Floats
    is_border: Flags


@inner
def _force(terms: Terms, term: int, sign: float, bounds: Bounds) -> bool:
    """Fix the variables of a hard term that only holds with each at a bound, as a sum that must be 0 does."""
    lower, upper = bounds.lower, bounds.upper
    least, is_free = sign * terms.constants[term], False
    for at in range(terms.starts[term], terms.starts[term + 1]):
        variable, scale = terms.variables[at], sign * terms.coefficients[at]
        least += scale * (lower[variable] if scale > 0 else upper[variable])
        is_free |= scale != 0 and lower[variable] < upper[variable]
    if least != 0 or not is_free:
        return False
    for at in range(terms.starts[term], terms.starts[term + 1]):
        variable, scale = terms.variables[at], sign * terms.coefficients[at]
        if scale > 0:
            upper[variable] = min(lower[variable], upper[variable])
        elif scale < 0:
            lower[variable] = max(lower[variable], upper[variable])
    return True


@inner
def _absorb(terms: Terms, term: int, kind: int, bounds: Bounds) -> bool:
    """Returns whether several variables were fixed, after which other terms may be absorbed too."""
    at, length = terms.starts[term], terms.starts[term + 1] - terms.starts[term]
    for entry in range(at, at + length):
        if bounds.is_border[terms.variables[entry]]:
            return False
    variable, scale, constant = terms.variables[at], terms.coefficients[at], terms.constants[term]
    if length == 1 and scale != 0:
        if scale > 0 or kind & TWO_SIDED:
            bounds.upper[variable] = min(bounds.upper[variable], -constant / scale)
        if scale < 0 or kind & TWO_SIDED:
            bounds.lower[variable] = max(bounds.lower[variable], -constant / scale)
        return False
    if length == 2 and kind & TWO_SIDED and constant == 0 and terms.coefficients[at + 1] == -scale != 0:
        unite(bounds.roots, variable, terms.variables[at + 1])
    is_forced = False
    for side in range(2 if kind & TWO_SIDED else 1):
        is_forced |= _force(terms, term, 1.0 - 2 * side, bounds)
    return is_forced


@kernel
def absorb_hard_rules(layout: Layout, bounds: Bounds) -> int:
    """Returns 1 if another pass may absorb more."""
    has_forced = False
    for block in range(len(layout.blocks)):
        kind = layout.kinds[layout.places[block, RULE]]
        terms, chosen = terms_at(layout.blocks, block), layout.chosen[layout.places[block, FIRST_TERM] :]
        for term in range(len(terms.constants) if kind & HARD else 0):
            if chosen[term]:
                has_forced |= _absorb(terms, term, kind, bounds)
    return int(has_forced)


@kernel
def settle_bounds(bounds: Bounds) -> int:
    """Give each root the bounds of all that it stands for. Returns a variable whose bounds cross, or -1."""
    roots, lower, upper = bounds.roots, bounds.lower, bounds.upper
    for variable in range(len(roots)):
        roots[variable] = root = roots[roots[variable]]
        if root != variable:
            lower[root], upper[root] = max(lower[root], lower[variable]), min(upper[root], upper[variable])
    for variable in range(len(roots)):
        if lower[variable] > upper[variable] + FEASIBILITY:
            return variable
        if lower[variable] > upper[variable]:
            lower[variable] = upper[variable] = min(max((lower[variable] + upper[variable]) / 2, 0.0), 1.0)
    return -1
