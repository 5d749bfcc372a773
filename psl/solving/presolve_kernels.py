"""Rewrite a ground program as a smaller problem with the same optimum.

The terms are read twice: to count them and find the components, and then to write each component's in the
order that they come. So a program need never be held whole, and a large component is written from end to end.
"""

from typing import NamedTuple

from psl.grounding.term_kernels import Terms, merge_entries, terms_at
from psl.native import Floats, Indices, Ints, IntTable, LongTable, inner, kernel
from psl.solving.bound_kernels import Bounds
from psl.solving.problem_kernels import ENTRY, FEASIBILITY, OWNED, PIECE, TERM, VARIABLE, Problem
from psl.solving.program_kernels import (
    FIRST_DUAL,
    FIRST_TERM,
    HARD,
    RULE,
    SQUARED,
    TWO_SIDED,
    Layout,
    dissatisfaction,
    unite,
)
from psl.solving.shape_kernels import Shape, is_shape, place_of

# Columns of `Reduction.counts`: those of a table of bounds, but for its first.
_TERMS, _ENTRIES, _OWNED, _KNOTS = range(4)


class Reduction(NamedTuple):
    """Mostly arrays over the program's variables. The last two hold one term at a time.

    Attributes:
        labels: Sets of linked variables; later, the number of each one's component.
        positions: Each one's variable in the problem, or -1. Until they are placed, 0 for all that get one.
        counts: What is put down to each. Later, the last column says where its next knot goes.
        dual_places: For each stored dual, its term in the problem, or -1.
    """

    labels: Ints
    positions: Ints
    counts: IntTable
    dual_places: Ints
    known_shapes: Indices
    variables: Ints
    coefficients: Floats


@inner
def _fold(
    bounds: Bounds,
    reduction: Reduction,
    problem: Problem,
    constant: float,
    weight: float,
    kind: int,
    write: bool,
) -> None:
    """Count or write the knot of a soft term on one variable."""
    root, scale = reduction.variables[0], reduction.coefficients[0]
    lower, knot = bounds.lower[root], -constant / scale
    has_knot = (lower < knot) & (knot < bounds.upper[root]) & (kind != SQUARED | TWO_SIDED)
    slot = reduction.counts[root, _KNOTS]
    reduction.counts[root, _KNOTS] += has_knot
    if not write:
        return
    # The term is `left` times its polynomial before the knot, and `right` times it after.
    negative = 0.0 if not kind & TWO_SIDED else 1.0 if kind & SQUARED else -1.0
    left, right = (negative, 1.0) if scale > 0 else (1.0, negative)
    if kind & SQUARED:
        piece, offset = (
            complex(2 * weight * scale * constant, 2 * weight * scale * scale),
            weight * constant**2,
        )
    else:
        piece, offset = complex(weight * scale, 0.0), weight * constant
    position = reduction.positions[root]
    first, at_lower = problem.piece_starts[position], left if knot > lower else right
    problem.pieces[first] += at_lower * piece
    problem.offsets[first] += at_lower * offset
    size = piece.imag if kind & SQUARED else abs(piece.real)
    problem.stiffness[position] += size
    problem.lightness[position] = max(problem.lightness[position], 1 / size)
    if has_knot:
        problem.knots[slot], problem.pieces[slot] = knot, (right - left) * piece


@inner
def _reduce(terms: Terms, term: int, bounds: Bounds, reduction: Reduction) -> tuple[int, float, float, float]:
    """Hold the term's free roots. Returns their number, its constant, and its least and greatest distance."""
    variables, coefficients = reduction.variables, reduction.coefficients
    constant, length, in_order = terms.constants[term], 0, True
    for at in range(terms.starts[term], terms.starts[term + 1]):
        root = bounds.roots[terms.variables[at]]
        if bounds.lower[root] == bounds.upper[root] or terms.coefficients[at] == 0:
            constant += terms.coefficients[at] * bounds.lower[root]
        else:
            in_order &= length == 0 or variables[length - 1] < root
            variables[length], coefficients[length] = root, terms.coefficients[at]
            length += 1
    if not in_order:
        merged, length = merge_entries(variables, coefficients, 0, length), 0
        for at in range(merged):
            variables[length], coefficients[length] = variables[at], coefficients[at]
            length += coefficients[at] != 0
    least = most = constant
    for at in range(length):
        low, high = bounds.lower[variables[at]], bounds.upper[variables[at]]
        least += min(coefficients[at] * low, coefficients[at] * high)
        most += max(coefficients[at] * low, coefficients[at] * high)
    return length, constant, least, most


@inner
def _order_by_coefficient(variables: Ints, coefficients: Floats, length: int) -> None:
    """So the short terms of a rule have one shape, whichever of their variables has the lower number."""
    for swap in range(2 * length - 3 if length <= 3 else 0):
        at = swap & 1
        one, other, shift = variables[at], variables[at + 1], int(coefficients[at] < coefficients[at + 1])
        variables[at + shift], variables[at + 1 - shift] = one, other
        left, right = coefficients[at], coefficients[at + 1]
        coefficients[at], coefficients[at + 1] = max(left, right), min(left, right)


@kernel
def place_terms(
    layout: Layout,
    bounds: Bounds,
    reduction: Reduction,
    problem: Problem,
    cursors: LongTable,
    fold: bool,
    write: bool,
) -> int:
    """Reduce each term, and either count it and link its variables, or write it at its component's cursor.

    Returns a variable of a hard term that cannot hold, or -1.
    """
    variables, coefficients, counts = reduction.variables, reduction.coefficients, reduction.counts
    for block in range(len(layout.blocks)):
        terms, rule = terms_at(layout.blocks, block), layout.places[block, RULE]
        chosen, kind = layout.chosen[layout.places[block, FIRST_TERM] :], int(layout.kinds[rule])
        weight, owns, last_shape = layout.weights[rule], 0, -1
        for term in range(len(terms.constants) if weight > 0 else 0):
            if not chosen[term]:
                continue
            length, constant, least, most = _reduce(terms, term, bounds, reduction)
            if kind & HARD and dissatisfaction(min(max(least, 0.0), most), kind) > FEASIBILITY:
                return terms.variables[terms.starts[term]]
            if length == 0 or (most <= 0 and not kind & TWO_SIDED):
                continue

            owner = variables[0]
            for at in range(0 if write else length):
                reduction.positions[variables[at]] = 0
                if reduction.labels[variables[at]] != reduction.labels[owner]:
                    unite(reduction.labels, owner, variables[at])
            if length == 1 and (fold or kind & SQUARED) and not kind & HARD and not bounds.is_border[owner]:
                _fold(bounds, reduction, problem, constant, weight, kind, write)
                continue
            # Observations of 0 and 1 give only a few constants. After any other, a block's terms own theirs.
            owns |= abs(constant) > 8 or constant != int(constant)
            if not write:
                counts[owner, _TERMS] += 1
                counts[owner, _ENTRIES] += length
                counts[owner, _OWNED] += owns
                continue

            _order_by_coefficient(variables, coefficients, length)
            shape = Shape(length, kind, weight, owns, 0.0 if owns else constant)
            if last_shape < 0 or not is_shape(problem.shapes, last_shape, shape, coefficients):
                last_shape = place_of(problem.shapes, reduction.known_shapes, shape, coefficients)
            cursor = cursors[reduction.labels[owner]]
            place, start, owned = cursor[TERM], cursor[ENTRY], cursor[OWNED]
            cursor[TERM], cursor[ENTRY], cursor[OWNED] = place + 1, start + length, owned + owns
            problem.shape_of[place] = last_shape
            for at in range(length):
                problem.variables[start + at] = reduction.positions[variables[at]]
            if owns:
                problem.constants[owned] = constant
            if len(reduction.dual_places) and not kind & SQUARED:
                reduction.dual_places[layout.places[block, FIRST_DUAL] + term] = place
    return -1


@kernel
def number_components(reduction: Reduction) -> int:
    """Returns how many there are. A variable's parent has a lower number, and so is done before it."""
    labels, count = reduction.labels, 0
    for variable in range(len(labels)):
        if labels[variable] != variable:
            labels[variable] = labels[labels[variable]]
        else:
            labels[variable] = count
            count += reduction.positions[variable] == 0
    return count


@kernel
def size_components(reduction: Reduction, components: LongTable) -> None:
    for variable in range(len(reduction.labels)):
        if reduction.positions[variable] == 0:
            ends = components[reduction.labels[variable] + 1]
            ends[VARIABLE] += 1
            ends[PIECE] += 1  # The piece before the first knot.
            for column in range(TERM, PIECE + 1):
                ends[column] += reduction.counts[variable, column - TERM]
    for row in range(1, len(components)):
        for column in range(PIECE + 1):
            components[row, column] += components[row - 1, column]


@kernel
def place_variables(bounds: Bounds, reduction: Reduction, problem: Problem, cursors: LongTable) -> None:
    positions = reduction.positions
    for variable in range(len(positions)):
        root = bounds.roots[variable]
        if root != variable:
            positions[variable], bounds.lower[variable] = positions[root], bounds.lower[root]
        elif positions[variable] == 0:
            cursor = cursors[reduction.labels[variable]]
            position, piece = cursor[VARIABLE], cursor[PIECE]
            cursor[VARIABLE], cursor[PIECE] = position + 1, piece + 1 + reduction.counts[variable, _KNOTS]
            positions[variable], reduction.counts[variable, _KNOTS] = position, piece + 1
            problem.piece_starts[position], problem.piece_ends[position] = piece, cursor[PIECE]
            problem.upper[position] = bounds.upper[variable]
            if bounds.lower[variable] > 0:  # A page of zeros takes no memory until it is written to.
                problem.knots[piece] = bounds.lower[variable]


@kernel
def sum_pieces(problem: Problem, first: int, last: int) -> None:
    """Sort these variables' knots, and turn the changes at them into the pieces between them."""
    for variable in range(first, last):
        start = int(problem.piece_starts[variable])
        end = merge_entries(problem.knots, problem.pieces, start, int(problem.piece_ends[variable]))
        problem.piece_ends[variable] = end
        for at in range(start + 1, end):
            knot, change = problem.knots[at], problem.pieces[at]
            problem.offsets[at] = problem.offsets[at - 1] - knot * (change.real + knot * change.imag / 2)
            problem.pieces[at] += problem.pieces[at - 1]


@kernel
def carry(places: Ints, outer: Floats, own: Floats, scale: float, inwards: bool) -> None:
    """Copy numbers from the program's order to the problem's, or back."""
    for at in range(min(len(places), len(outer))):
        if places[at] >= 0 and inwards:
            own[places[at]] = scale * outer[at]
        elif places[at] >= 0:
            outer[at] = scale * own[places[at]]
