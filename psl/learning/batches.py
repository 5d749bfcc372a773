"""One ground program, solved for many sets of pinned values at once as copies of it side by side."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from psl.compiled import Compiled
from psl.errors import NotSolvedError
from psl.explanation import term_duals
from psl.learning.sensitivity import EXACT, Linearised
from psl.native import Flags, Floats
from psl.solving.matrices import Matrix, dissatisfactions_of
from psl.solving.presolve import Clash
from psl.solving.program import Program, block_of
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED
from psl.solving.solve import OPTIMAL, Options, Solution, Start, solve

#: Sizes of batch whose copies are kept. An epoch's last batch and its tests differ from the rest.
_SIZES_KEPT = 4


class Solved(NamedTuple):
    """Attributes:
    rows: A row of results for each example.
    backward: From a loss's gradient by those, its gradients by the pins and by the rules' weights.
    """

    rows: Floats
    backward: Callable[[Floats], tuple[Floats, Floats]]


class _Copies(NamedTuple):
    program: Program
    terms: Matrix
    last: Solution | None = None


class Batches:
    """Pins have a row for each example, with NaN for each variable that is to be solved for.

    Attributes:
        weights: Those of the model's rules, and then the regulariser's.
    """

    def __init__(self, compiled: Compiled, is_input: Flags, regulariser: float) -> None:
        program = compiled.grounding.program
        soft = program.weights[(program.weights > 0) & np.isfinite(program.weights)]
        is_flat = ~is_input & ~_curved(program, is_input)
        # Only a unique optimum is the same wherever the solve starts.
        self._is_unique = regulariser > 0 or not is_flat.any()
        pull = regulariser * (soft.min() if len(soft) else 1.0)
        self._program = program = program.with_pulls(np.flatnonzero(is_flat & (pull > 0)), 0.0, pull)
        self._compiled, self.weights = compiled, program.weights

        with_target, unsquared = (
            program.terms_with(~is_input),
            program.terms_of_rules(program.kinds & SQUARED == 0),
        )
        # A hard rule among inputs alone is not checked, as none among observations is.
        self._chosen = {
            False: with_target,
            True: with_target | program.terms_of_rules(program.kinds & HARD == 0),
        }
        self._needs_duals = bool((with_target & program.terms_with(is_input) & unsquared).any())
        self._copies: dict[tuple[int, bool], _Copies] = {}

    def optima(self, pins: Floats, weights: Floats, tolerance: float) -> Solved:
        """All the variables' values."""
        program, terms, solution = self._solve(pins, weights, tolerance, for_energy=False)
        values, flat = solution.values, pins.ravel()
        precision = EXACT._replace(slack=max(EXACT.slack, solution.error), residual=tolerance / 10)
        if tolerance <= EXACT.ridge:
            values = Linearised(program, terms, values, flat, precision).polished()

        def backward(by_value: Floats) -> tuple[Floats, Floats]:
            found = Linearised(program, terms, values, flat, precision).gradients(by_value.ravel())
            return found.pins.reshape(pins.shape), found.weights

        return Solved(values.reshape(pins.shape), backward)

    def energies(self, pins: Floats, weights: Floats, tolerance: float) -> Solved:
        """The least energy. As it is least, how the optimum moves adds nothing to its gradient."""
        program, terms, solution = self._solve(pins, weights, tolerance, for_energy=True)

        def backward(by_energy: Floats) -> tuple[Floats, Floats]:
            shares = by_energy[terms.coefficients.indices[terms.coefficients.indptr[:-1]] // pins.shape[1], 0]
            by_pin = (shares * term_duals(program, terms, solution)) @ terms.coefficients
            distances = terms.coefficients @ solution.values + terms.constants
            amounts = shares * dissatisfactions_of(distances, program.kinds[terms.rules])
            return by_pin.reshape(pins.shape), np.bincount(terms.rules, amounts, len(weights)).astype(float)

        return Solved(solution.tally.energies.reshape(pins.shape).sum(axis=1, keepdims=True), backward)

    def _solve(
        self, pins: Floats, weights: Floats, tolerance: float, for_energy: bool
    ) -> tuple[Program, Matrix, Solution]:
        key, chosen, options = (len(pins), for_energy), self._chosen[for_energy], Options(tolerance=tolerance)
        copies = self._copies.get(key) or _copied(self._program, chosen, len(pins))
        program, start = replace(copies.program, weights=weights), copies.last and Start(copies.last)
        try:
            simplify = not (for_energy and self._needs_duals)
            solution = solve(program, options, start, None, pins.ravel(), simplify)
        except Clash as clash:
            # Solved alone, the example at fault names its ground rules.
            own = pins[clash.variable // pins.shape[1]]
            self._compiled.solution(self._program, options, None, chosen, own, relaxed=True)
            raise NotSolvedError(
                "The hard rules hold only barely, if at all.", "Give them weights."
            ) from None
        if solution.status != OPTIMAL:
            raise NotSolvedError(
                "The layer's solve stopped short of the optimum.", "Give it a larger tolerance."
            )
        others = [each for each in self._copies.items() if each[0] != key][1 - _SIZES_KEPT :]
        self._copies = dict([*others, (key, copies._replace(last=solution if self._is_unique else None))])
        return program, copies.terms, solution


def _curved(program: Program, is_input: Flags) -> Flags:
    """The targets that a squared term of their own holds, at any inputs and over all their range."""
    terms = program.matrix()
    rows, kinds = terms.coefficients, program.kinds[terms.rules]
    targets: Any = (rows != 0).astype(float) * ~is_input
    always_presses = (kinds & TWO_SIDED > 0) | (terms.constants + rows.minimum(0).sum(axis=1) >= 0)
    holds = (kinds & SQUARED > 0) & (program.weights[terms.rules] > 0) & always_presses
    return (holds & (targets.sum(axis=1) == 1)) @ targets > 0


def _copied(program: Program, chosen: Flags, count: int) -> _Copies:
    terms, width, blocks = program.matrix(chosen), program.variable_count, []
    for rule in np.unique(terms.rules).tolist() if count else ():
        rows, constants = terms.coefficients[terms.rules == rule], terms.constants[terms.rules == rule]
        starts = np.append(0, np.tile(np.diff(rows.indptr), count).cumsum())
        variables = (width * np.arange(count)[:, None] + rows.indices).ravel()
        blocks.append(
            (rule, block_of(starts, variables, np.tile(rows.data, count), np.tile(constants, count)))
        )
    empty = Program(program.weights, program.kinds)
    copies = empty.extended(blocks, count * width, empty.alive)
    return _Copies(copies, copies.matrix())
