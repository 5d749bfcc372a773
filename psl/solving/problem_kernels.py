"""The problem that ADMM works on, and how its terms are read.

The terms of a rule mostly differ in nothing but their variables. All else is a term's *shape*, which is
stored once. A term has no index of its own: each begins where the one before it ends.
"""

from typing import NamedTuple

from psl.native import Flags, Floats, Indices, LongTable, Pairs, inner

#: How far a hard rule may be off in a solution.
FEASIBILITY = 1e-5
#: The numbers of a shape. Its coefficients follow, from HEAD on. With OWNS_CONSTANT, each term has its own.
LENGTH, KIND, WEIGHT, OWNS_CONSTANT, CONSTANT, SOFTNESS, LEAST_DUAL, MOST_DUAL, HEAD = range(9)
#: Columns of a table of bounds, whose rows say where components, or the parts of one, begin.
VARIABLE, TERM, ENTRY, OWNED, PIECE = range(5)


class Problem(NamedTuple):
    """Variables and terms, both in order of component.

    A variable's one-variable terms are summed into a piecewise quadratic. Piece j begins at
    `knots[j]`, the first at the lower bound; there the sum is `offset + slope * x + curve * x² / 2`.

    Attributes:
        pieces: Slope and curve. Until they are summed, each knot's change in them.
        stiffness: The size of the forces that a variable's pieces exert.
        lightness: 1 over the same for the least of its one-variable terms; 0 with none.
        is_copy: On a cluster, whether another worker counts the variable in sums.
        shape_of: Where in `shapes` each term's shape begins.
        constants: Those of the terms that have their own.
    """

    upper: Floats
    piece_starts: Indices
    piece_ends: Indices
    knots: Floats
    pieces: Pairs
    offsets: Floats
    stiffness: Floats
    lightness: Floats
    is_copy: Flags
    shapes: Floats
    shape_of: Indices
    variables: Indices
    constants: Floats


class Span(NamedTuple):
    """Variables `low` to `high` and terms `first` to `last`, with where their entries and constants begin."""

    low: int
    high: int
    first: int
    last: int
    entry: int
    owned: int


class Term(NamedTuple):
    """Its entries are `start` to `end`, and the next term with a constant of its own has it at `owned`."""

    shape: int
    start: int
    end: int
    owned: int
    constant: float


@inner
def span_at(bounds: LongTable, row: int) -> Span:
    return Span(
        bounds[row, VARIABLE],
        bounds[row + 1, VARIABLE],
        bounds[row, TERM],
        bounds[row + 1, TERM],
        bounds[row, ENTRY],
        bounds[row, OWNED],
    )


@inner
def before(span: Span) -> Term:
    """Stands for the term before a span's first."""
    return Term(0, 0, span.entry, span.owned, 0.0)


@inner
def following(problem: Problem, term: Term, number: int) -> Term:
    """The term after `term`, which has this number."""
    shape, shapes = int(problem.shape_of[number]), problem.shapes
    owns = int(shapes[shape + OWNS_CONSTANT])
    constant = problem.constants[term.owned] if owns else shapes[shape + CONSTANT]
    return Term(shape, term.end, term.end + int(shapes[shape + LENGTH]), term.owned + owns, constant)


@inner
def coefficient(shapes: Floats, term: Term, at: int) -> float:
    return shapes[term.shape + HEAD + at - term.start]


@inner
def distance_of(problem: Problem, term: Term, values: Floats) -> float:
    distance = term.constant
    for at in range(term.start, term.end):
        distance += coefficient(problem.shapes, term, at) * values[problem.variables[at]]
    return distance


@inner
def height(problem: Problem, at: int, value: float) -> float:
    """A variable's one-variable terms, at a value that lies in the piece `at`."""
    return problem.offsets[at] + value * (problem.pieces[at].real + value * problem.pieces[at].imag / 2)
