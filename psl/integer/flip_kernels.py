"""Search among whole values by flipping one at a time. A smaller violation beats any energy."""

from typing import NamedTuple

from psl.native import Bytes, Flags, Floats, Ints, inner, kernel
from psl.solving.problem_kernels import FEASIBILITY
from psl.solving.program_kernels import HARD, dissatisfaction

#: Changes below these are rounding. Weights come as multiples of the lightest.
_SAME_VIOLATION, _SAME_ENERGY = 1e-7, 1e-6
#: Of a long hard term, only this many variables are tried for one repair.
_MOST_CANDIDATES = 64


class Sparse(NamedTuple):
    starts: Ints
    places: Ints
    coefficients: Floats


class Board(NamedTuple):
    """Attributes:
    distances: Each term's, kept in step with the values.
    """

    by_variable: Sparse
    by_term: Sparse
    weights: Floats
    kinds: Bytes
    is_integer: Flags
    values: Floats
    distances: Floats


@inner
def _cost(distance: float, kind: int) -> float:
    amount = dissatisfaction(distance, kind)
    return 0.0 if kind & HARD and amount <= FEASIBILITY else amount


@inner
def _flip(board: Board, variable: int, is_kept: bool) -> tuple[float, float]:
    """What a flip adds to the violation and to the energy."""
    step, column = 1 - 2 * board.values[variable], board.by_variable
    violation = energy = 0.0
    for at in range(column.starts[variable], column.starts[variable + 1]):
        term = column.places[at]
        distance, kind = board.distances[term] + step * column.coefficients[at], board.kinds[term]
        change = _cost(distance, kind) - _cost(board.distances[term], kind)
        if kind & HARD:
            violation += change
        else:
            energy += board.weights[term] * change
        if is_kept:
            board.distances[term] = distance
    board.values[variable] += step * is_kept
    return violation, energy


@inner
def _is_less(violation: float, energy: float, other_violation: float, other_energy: float) -> bool:
    if abs(violation - other_violation) > _SAME_VIOLATION:
        return violation < other_violation
    return energy < other_energy - _SAME_ENERGY


@inner
def _best_repair(board: Board, chain: Ints, length: int, turn: int) -> int:
    """The best flip that eases the first hard term that the chain leaves broken, or -1."""
    column, row = board.by_variable, board.by_term
    for link in range(length):
        for place in range(column.starts[chain[link]], column.starts[chain[link] + 1]):
            term = column.places[place]
            if not board.kinds[term] & HARD or _cost(board.distances[term], board.kinds[term]) == 0:
                continue
            best, least, size, tried = -1, (1e300, 0.0), row.starts[term + 1] - row.starts[term], 0
            for offset in range(min(size, _MOST_CANDIDATES**2)):
                at = row.starts[term] + (turn + offset) % max(size, 1)
                variable = row.places[at]
                eases = (1 - 2 * board.values[variable]) * row.coefficients[at] * board.distances[term] < 0
                for earlier in range(length):
                    eases &= chain[earlier] != variable
                if eases and board.is_integer[variable]:
                    change, tried = _flip(board, variable, False), tried + 1
                    if _is_less(change[0], change[1], least[0], least[1]):
                        best, least = variable, change
                    if tried == _MOST_CANDIDATES:
                        break
            return best
    return -1


@kernel
def improve(board: Board, variables: Ints, chain: Ints, turn: int) -> int:
    """Flip each variable, and then others as the hard terms need, up to the length of `chain`.

    A chain is kept only if it gains, and the number kept is returned.
    """
    kept = 0
    for at in range(len(variables)):
        variable, length, violation, energy = variables[at], 0, 0.0, 0.0
        while variable >= 0:
            change = _flip(board, variable, True)
            chain[length], length = variable, length + 1
            violation, energy, variable = violation + change[0], energy + change[1], -1
            if violation > -_SAME_VIOLATION and length < len(chain):
                variable = _best_repair(board, chain, length, (turn + at) * 7919)
        if _is_less(violation, energy, 0.0, 0.0):
            kept += 1
        else:
            for link in range(length):
                _flip(board, chain[link], True)
    return kept


@kernel
def try_all(board: Board, variables: Ints, starts: Ints) -> None:
    """Give each run of variables the best of all its values, by going through them in Gray code."""
    for run in range(len(starts) - 1):
        first, count = starts[run], starts[run + 1] - starts[run]
        violation = energy = least_violation = least_energy = 0.0
        flipped = best = 0
        for number in range(1, 1 << count):
            bit = 0
            while not number >> bit & 1:
                bit += 1
            change = _flip(board, variables[first + bit], True)
            violation, energy, flipped = violation + change[0], energy + change[1], flipped ^ 1 << bit
            if _is_less(violation, energy, least_violation, least_energy):
                best, least_violation, least_energy = flipped, violation, energy
        for bit in range(count):
            if (best ^ flipped) >> bit & 1:
                _flip(board, variables[first + bit], True)
