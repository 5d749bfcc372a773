"""Rewrite a ground program as a smaller problem with the same optimum."""

from typing import NamedTuple

from psl.grounding.term_kernels import Terms, merge_entries, terms_at
from psl.native import Bytes, Flags, Floats, Indices, Ints, IntTable, Pairs, inner, kernel
from psl.solving.program_kernels import (
    FIRST_DUAL,
    FIRST_TERM,
    HARD,
    RULE,
    SQUARED,
    TWO_SIDED,
    Layout,
    dissatisfaction,
    flatten_sets,
    root_of,
    unite,
)

#: How far a hard rule may be off in a solution.
FEASIBILITY = 1e-5
_MOST_PASSES = 4
# Columns of `Reduction.slots`.
TERMS, ENTRIES, KNOTS, POSITION = range(4)


class Reduction(NamedTuple):
    """Mostly arrays over the program's variables. The last two hold one term at a time.

    Attributes:
        roots: The variable that stands for each, where hard rules make several equal.
        labels: The component of each root.
        slots: How many terms, entries and knots each root owns; later, where its next ones go.
        dual_places: For each stored dual, its term in the problem, or -1.
    """

    roots: Ints
    lower: Floats
    upper: Floats
    labels: Ints
    slots: IntTable
    used: Flags
    dual_places: Ints
    variables: Ints
    coefficients: Floats


class Problem(NamedTuple):
    """Variables and terms, both in order of component.

    A variable's one-variable terms are summed into a piecewise quadratic. Piece j begins at
    `knots[j]`, the first at the lower bound; there the sum is `offset + slope * x + curve * x² / 2`.

    Attributes:
        components: The first variable and first term of each, and the ends of the last.
        pieces: Slope and curve. Until they are summed, each knot's change in them.
        stiffness: The size of the forces that a variable's pieces exert.
        lightest: The same for the least of its one-variable terms; infinite with none.
    """

    components: IntTable
    upper: Floats
    piece_starts: Indices
    piece_ends: Indices
    knots: Floats
    pieces: Pairs
    offsets: Floats
    stiffness: Floats
    lightest: Floats
    starts: Indices
    variables: Indices
    coefficients: Floats
    constants: Floats
    weights: Floats
    kinds: Bytes


@inner
def _force(terms: Terms, term: int, sign: float, reduction: Reduction) -> bool:
    """Fix the variables of a hard term that only holds with each at a bound, as a sum that must be 0 does."""
    lower, upper = reduction.lower, reduction.upper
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
def _absorb(terms: Terms, term: int, kind: int, reduction: Reduction) -> bool:
    """Returns whether several variables were fixed, after which other terms may be absorbed too."""
    at, length = terms.starts[term], terms.starts[term + 1] - terms.starts[term]
    variable, scale, constant = terms.variables[at], terms.coefficients[at], terms.constants[term]
    if length == 1 and scale != 0:
        if scale > 0 or kind & TWO_SIDED:
            reduction.upper[variable] = min(reduction.upper[variable], -constant / scale)
        if scale < 0 or kind & TWO_SIDED:
            reduction.lower[variable] = max(reduction.lower[variable], -constant / scale)
        return False
    if length == 2 and kind & TWO_SIDED and constant == 0 and terms.coefficients[at + 1] == -scale != 0:
        unite(reduction.roots, variable, terms.variables[at + 1])
    is_forced = False
    for side in range(2 if kind & TWO_SIDED else 1):
        is_forced |= _force(terms, term, 1.0 - 2 * side, reduction)
    return is_forced


@kernel
def absorb_hard_rules(layout: Layout, reduction: Reduction) -> int:
    """Turn `x = y` into one variable, and hard rules that leave their variables no choice into bounds.

    Returns a variable whose bounds cross, or -1.
    """
    roots, lower, upper = reduction.roots, reduction.lower, reduction.upper
    passes, has_forced = 0, True
    while has_forced and passes < _MOST_PASSES:
        passes, has_forced = passes + 1, False
        for block in range(len(layout.blocks)):
            kind = layout.kinds[layout.places[block, RULE]]
            terms, chosen = terms_at(layout.blocks, block), layout.chosen[layout.places[block, FIRST_TERM] :]
            for term in range(len(terms.constants) if kind & HARD else 0):
                if chosen[term]:
                    has_forced |= _absorb(terms, term, kind, reduction)
    for variable in range(len(roots)):
        root = root_of(roots, variable)
        lower[root], upper[root] = max(lower[root], lower[variable]), min(upper[root], upper[variable])
    flatten_sets(roots)
    for variable in range(len(roots)):
        if lower[variable] > upper[variable] + FEASIBILITY:
            return variable
        if lower[variable] > upper[variable]:
            lower[variable] = upper[variable] = min(max((lower[variable] + upper[variable]) / 2, 0.0), 1.0)
    return -1


@inner
def _fold(
    reduction: Reduction, problem: Problem, constant: float, weight: float, kind: int, write: bool
) -> None:
    """Count or write the knot of a soft term on one variable."""
    root, scale = reduction.variables[0], reduction.coefficients[0]
    lower, knot = reduction.lower[root], -constant / scale
    has_knot = lower < knot < reduction.upper[root] and kind != SQUARED | TWO_SIDED
    slot = reduction.slots[root, KNOTS]
    reduction.slots[root, KNOTS] += has_knot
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
    position = reduction.slots[root, POSITION]
    first, at_lower = problem.piece_starts[position], left if knot > lower else right
    problem.pieces[first] += at_lower * piece
    problem.offsets[first] += at_lower * offset
    size = piece.imag if kind & SQUARED else abs(piece.real)
    problem.stiffness[position] += size
    problem.lightest[position] = min(problem.lightest[position], size)
    if has_knot:
        problem.knots[slot], problem.pieces[slot] = knot, (right - left) * piece


@kernel
def place_terms(layout: Layout, reduction: Reduction, problem: Problem, fold: bool, write: bool) -> int:
    """Reduce each term, and either count it and link its variables, or write it into the problem.

    Returns a variable of a hard term that cannot hold, or -1.
    """
    variables, coefficients, slots = reduction.variables, reduction.coefficients, reduction.slots
    for block in range(len(layout.blocks)):
        terms, rule = terms_at(layout.blocks, block), layout.places[block, RULE]
        chosen, kind, weight = (
            layout.chosen[layout.places[block, FIRST_TERM] :],
            layout.kinds[rule],
            layout.weights[rule],
        )
        for term in range(len(terms.constants) if weight > 0 else 0):
            if not chosen[term]:
                continue
            constant, length, in_order = terms.constants[term], 0, True
            for at in range(terms.starts[term], terms.starts[term + 1]):
                root = reduction.roots[terms.variables[at]]
                if reduction.lower[root] == reduction.upper[root] or terms.coefficients[at] == 0:
                    constant += terms.coefficients[at] * reduction.lower[root]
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
                low, high = reduction.lower[variables[at]], reduction.upper[variables[at]]
                least += min(coefficients[at] * low, coefficients[at] * high)
                most += max(coefficients[at] * low, coefficients[at] * high)
            if kind & HARD and dissatisfaction(min(max(least, 0.0), most), kind) > FEASIBILITY:
                return terms.variables[terms.starts[term]]
            if length == 0 or (most <= 0 and not kind & TWO_SIDED):
                continue

            owner = variables[0]
            reduction.used[owner] = True
            if length == 1 and (fold or kind & SQUARED) and not kind & HARD:
                _fold(reduction, problem, constant, weight, kind, write)
                continue
            place, start = slots[owner, TERMS], slots[owner, ENTRIES]
            slots[owner, TERMS], slots[owner, ENTRIES] = place + 1, start + length
            if not write:
                for at in range(1, length):
                    reduction.used[variables[at]] = True
                    unite(reduction.labels, owner, variables[at])
                continue
            for at in range(length):
                problem.variables[start + at] = slots[variables[at], POSITION]
                problem.coefficients[start + at] = coefficients[at]
            problem.starts[place + 1], problem.constants[place] = start + length, constant
            problem.weights[place], problem.kinds[place] = weight, kind
            if not kind & SQUARED:
                reduction.dual_places[layout.places[block, FIRST_DUAL] + term] = place
    flatten_sets(reduction.labels)
    return -1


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
