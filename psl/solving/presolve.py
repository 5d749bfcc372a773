"""From a ground program to the problem that ADMM works on, and back."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from psl import memory
from psl.native import Flags, Floats, Ints, LongTable, parallel_map
from psl.solving.bound_kernels import Bounds, absorb_hard_rules, settle_bounds
from psl.solving.presolve_kernels import (
    Reduction,
    carry,
    number_components,
    place_terms,
    place_variables,
    size_components,
    sum_pieces,
)
from psl.solving.problem_kernels import HEAD, PIECE, Problem
from psl.solving.program import Program
from psl.solving.program_kernels import HARD

_KNOTS_PER_TASK = 100_000
_MOST_PASSES = 4
_KNOWN_SHAPES = 1 << 12


class Clash(Exception):
    """Hard rules around this variable cannot all hold."""

    def __init__(self, variable: int) -> None:
        self.variable = variable


class WholeClash(Exception):
    """The hard terms with these numbers can all hold with fractions, but not with whole values."""

    def __init__(self, numbers: Any) -> None:
        self.numbers = numbers


class Border(NamedTuple):
    """On a cluster: the variables that other workers hold too, in order, and those that another counts."""

    variables: Any
    copies: Any


class Presolved(NamedTuple):
    """Attributes:
    components: Where each begins in the problem, and where the last ends.
    positions: For each of the program's variables, the problem's, or -1.
    lower: The value of each that has none: as low as it can be.
    dual_places: For each stored dual, its term in the problem, or -1. Empty if duals are not kept.
    unit: The weight that counts as 1 in the problem.
    """

    problem: Problem
    components: LongTable
    positions: Ints
    lower: Floats
    dual_places: Ints
    unit: float

    def carry_in(self, values: Floats, duals: Floats, own_values: Floats, own_duals: Floats) -> None:
        carry(self.positions, values, own_values, 1.0, True)
        carry(self.dual_places, duals, own_duals, 1 / self.unit, True)

    def values(self, own: Floats) -> Floats:
        """The program's, from the problem's."""
        carry(self.positions, self.lower, own, 1.0, False)
        return self.lower

    def carry_duals(self, own: Floats, duals: Floats) -> None:
        carry(self.dual_places, duals, own, self.unit, False)

    def variables_at(self, positions: Any) -> Any:
        return np.flatnonzero(np.isin(self.positions, positions)) if len(positions) else positions


def presolve(
    program: Program,
    chosen: Flags,
    pins: Floats | None = None,
    simplify: bool = True,
    keeps_duals: bool = True,
    border: Border | None = None,
) -> Presolved:
    """`pins` fixes each variable for which it is not NaN.

    Without `simplify`, every term keeps a dual that does not follow from the values. A border variable is
    never simplified, so that all workers move it alike.
    """
    # Duals move in 32 bits, so weights are brought near 1. A power of two changes no digit.
    heaviest = max((each for each in program.weights.tolist() if each < math.inf), default=0.0)
    unit = 2.0 ** (math.frexp(heaviest)[1] - 1) if heaviest > 1e-300 else 1.0
    program, count = replace(program, weights=program.weights / unit), program.variable_count
    bounds = _bounds(program, chosen, pins, simplify, border)
    reduction = Reduction(
        labels=_numbers(count),
        positions=memory.full(count, -1, np.int32, memory.AT_RANDOM),
        counts=memory.zeros((count, PIECE), np.int32, memory.AT_RANDOM),
        dual_places=memory.full(program.dual_count * keeps_duals, -1, np.int32),
        known_shapes=np.zeros(_KNOWN_SHAPES + 1, np.uint32),
        variables=np.empty(count + 1, np.int32),
        coefficients=np.empty(count + 1),
    )
    if border is not None:
        reduction.labels[border.variables], reduction.positions[border.variables] = border.variables[:1], 0
    for layout in program.layouts(chosen):
        if (clash := place_terms(layout, bounds, reduction, NOTHING, _NO_CURSORS, simplify, False)) >= 0:
            raise Clash(clash)

    components = memory.zeros((number_components(reduction) + 1, PIECE + 1), np.int64, memory.AT_RANDOM)
    size_components(reduction, components)
    problem, cursors = (
        _blank_problem(*components[-1].tolist()),
        memory.kept(components.copy(), memory.AT_RANDOM),
    )
    place_variables(bounds, reduction, problem, cursors)
    if border is not None:
        problem.is_copy[reduction.positions[border.copies]] = True
    most_new = sum(size * each for size, each in zip(program.largest_layout, (HEAD, 1), strict=True))
    for layout in program.layouts(chosen):
        if len(problem.shapes) < (filled := int(reduction.known_shapes[-1])) + most_new:
            shapes = np.empty(2 * filled + 2 * most_new)  # Pages that are never written to take no memory.
            shapes[:filled] = problem.shapes[:filled]
            problem = problem._replace(shapes=shapes)
        place_terms(layout, bounds, reduction, problem, cursors, simplify, True)
    problem = problem._replace(shapes=problem.shapes[: reduction.known_shapes[-1]].copy())

    firsts = np.arange(0, len(problem.knots), _KNOTS_PER_TASK, dtype=np.uint32)
    cuts = [*problem.piece_starts.searchsorted(firsts).tolist(), len(problem.upper)]
    list(parallel_map(lambda at: sum_pieces(problem, cuts[at], cuts[at + 1]), range(len(cuts) - 1)))
    return Presolved(problem, components, reduction.positions, bounds.lower, reduction.dual_places, unit)


def _bounds(
    program: Program, chosen: Flags, pins: Floats | None, simplify: bool, border: Border | None
) -> Bounds:
    count = program.variable_count
    bounds = Bounds(
        roots=_numbers(count),
        lower=memory.zeros(count, use=memory.AT_RANDOM),
        upper=memory.full(count, 1.0, use=memory.AT_RANDOM),
        is_border=memory.zeros(count, bool, memory.AT_RANDOM),
    )
    if pins is not None:
        np.copyto(bounds.lower, pins, where=(is_pinned := ~np.isnan(pins)))
        np.copyto(bounds.upper, pins, where=is_pinned)
    if border is not None:
        bounds.is_border[border.variables] = True
    for _ in range(_MOST_PASSES if simplify else 0):
        layouts = program.layouts(chosen, program.kinds & HARD > 0)
        if not sum(absorb_hard_rules(layout, bounds) for layout in layouts):
            break
    if (clash := settle_bounds(bounds)) >= 0:
        raise Clash(clash)
    return bounds


def _numbers(count: int) -> Ints:
    return memory.kept(np.arange(count, dtype=np.int32), memory.AT_RANDOM)


def _blank_problem(variables: int, terms: int, entries: int, constants: int, knots: int) -> Problem:
    return Problem(
        upper=memory.zeros(variables),
        piece_starts=memory.zeros(variables, np.uint32),
        piece_ends=memory.zeros(variables, np.uint32),
        knots=memory.zeros(knots),
        pieces=memory.zeros(knots, np.complex128),
        is_copy=memory.zeros(variables, bool),
        shapes=np.empty(0),
        shape_of=memory.zeros(terms, np.uint32),
        variables=memory.zeros(entries, np.uint32),
        constants=memory.zeros(constants),
        offsets=memory.zeros(knots),
        stiffness=memory.zeros(variables),
        lightness=memory.zeros(variables),
    )


NOTHING, _NO_CURSORS = _blank_problem(0, 0, 0, 0, 0), np.empty((0, PIECE + 1), np.int64)
