"""From a ground program to the problem that ADMM works on, and back."""

from typing import Any, NamedTuple

import numpy as np

from psl.native import Flags, Floats, Ints, parallel_map
from psl.solving.presolve_kernels import (
    POSITION,
    Problem,
    Reduction,
    absorb_hard_rules,
    place_terms,
    sum_pieces,
)
from psl.solving.program import Program

_KNOTS_PER_TASK = 100_000


class Clash(Exception):
    """Hard rules around this variable cannot all hold."""

    def __init__(self, variable: int) -> None:
        self.variable = variable


class WholeClash(Exception):
    """The hard terms with these numbers can all hold with fractions, but not with whole values."""

    def __init__(self, numbers: Any) -> None:
        self.numbers = numbers


class Presolved(NamedTuple):
    """Attributes:
    order: The program's variable for each of the problem's.
    """

    problem: Problem
    order: Any
    roots: Ints
    lower: Floats
    dual_places: Ints

    def expand(self, values: Floats) -> Floats:
        """The program's values. A variable that no term moves is as low as it can be."""
        by_root = self.lower.copy()
        by_root[self.order] = values
        return by_root[self.roots]


def presolve(program: Program, chosen: Flags, pins: Floats | None, simplify: bool) -> Presolved:
    """`pins` fixes each variable for which it is not NaN.

    Without `simplify`, every term keeps a dual that does not follow from the values.
    """
    count, layout = program.variable_count, program.layout(chosen)
    reduction = Reduction(
        roots=np.arange(count, dtype=np.int32),
        lower=np.zeros(count) if pins is None else np.nan_to_num(pins, nan=0.0),
        upper=np.ones(count) if pins is None else np.nan_to_num(pins, nan=1.0),
        labels=np.arange(count, dtype=np.int32),
        slots=np.zeros((count, 4), np.int32),
        used=np.zeros(count, bool),
        dual_places=np.full(program.dual_count, -1, np.int32),
        variables=np.empty(count + 1, np.int32),
        coefficients=np.empty(count + 1),
    )
    clash = absorb_hard_rules(layout, reduction) if simplify else -1
    if clash >= 0 or (clash := place_terms(layout, reduction, _NOTHING, simplify, False)) >= 0:
        raise Clash(clash)

    used = np.flatnonzero(reduction.used)
    order = used[np.argsort(reduction.labels[used], kind="stable")]
    owned = reduction.slots[order, :POSITION]
    owned[:, 2] += 1  # The piece before the first knot.
    firsts = np.zeros((len(order) + 1, 3), np.int64)
    np.cumsum(owned, axis=0, out=firsts[1:])
    reduction.slots[order] = np.column_stack([firsts[:-1] + np.array([0, 0, 1]), np.arange(len(order))])

    heads = np.append(np.flatnonzero(reduction.labels[order] == order), len(order))
    components = np.column_stack([heads, firsts[heads, 0]]).astype(np.int32)
    problem = _blank_problem(components, reduction.upper[order], firsts[:, 2], *firsts[-1].tolist())
    problem.knots[problem.piece_starts] = reduction.lower[order]
    place_terms(layout, reduction, problem, simplify, True)

    cuts = np.searchsorted(firsts[:, 2], np.arange(0, len(problem.knots), _KNOTS_PER_TASK)).tolist()
    spans = list(zip(cuts, [*cuts[1:], len(order)], strict=False))
    list(parallel_map(lambda span: sum_pieces(problem, *span), spans))
    return Presolved(problem, order, reduction.roots, reduction.lower, reduction.dual_places)


def part_of(problem: Problem, first: int, last: int) -> Problem:
    """Some components, as a problem of their own."""
    (low, first_term), (high, last_term) = problem.components[[first, last]].tolist()
    variables, terms = slice(low, high), slice(first_term, last_term)
    pieces = slice(problem.piece_starts[low], problem.piece_ends[high - 1])
    entries = slice(problem.starts[first_term], problem.starts[last_term])
    return Problem(
        components=problem.components[first : last + 1] - problem.components[first],
        upper=problem.upper[variables],
        piece_starts=problem.piece_starts[variables] - pieces.start,
        piece_ends=problem.piece_ends[variables] - pieces.start,
        knots=problem.knots[pieces],
        pieces=problem.pieces[pieces],
        offsets=problem.offsets[pieces],
        stiffness=problem.stiffness[variables],
        lightest=problem.lightest[variables],
        starts=problem.starts[first_term : last_term + 1] - entries.start,
        variables=problem.variables[entries] - low,
        coefficients=problem.coefficients[entries],
        constants=problem.constants[terms],
        weights=problem.weights[terms],
        kinds=problem.kinds[terms],
    )


def _blank_problem(
    components: Any, upper: Floats, pieces: Any, terms: int, entries: int, knots: int
) -> Problem:
    return Problem(
        components=components,
        upper=upper,
        piece_starts=pieces[:-1].astype(np.uint32),
        piece_ends=pieces[1:].astype(np.uint32),
        knots=np.empty(knots),
        pieces=np.zeros(knots, np.complex128),
        offsets=np.zeros(knots),
        stiffness=np.zeros(len(upper)),
        lightest=np.full(len(upper), np.inf),
        starts=np.zeros(terms + 1, np.uint32),
        variables=np.empty(entries, np.uint32),
        coefficients=np.empty(entries),
        constants=np.empty(terms),
        weights=np.empty(terms),
        kinds=np.empty(terms, np.uint8),
    )


_NOTHING = _blank_problem(np.zeros((1, 2), np.int32), np.empty(0), np.zeros(1), 0, 0, 0)
