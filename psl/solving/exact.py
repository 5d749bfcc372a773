"""The second solver: the whole program, with no presolve of ours, handed to cvxpy and Clarabel."""

import warnings
from typing import Any, NamedTuple

import cvxpy
import numpy as np

from psl.errors import NotSolvedError
from psl.native import Flags, Floats
from psl.solving.presolve import Clash
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED


class Exact(NamedTuple):
    """Attributes:
    duals: As a `Solution` has them; NaN for the terms that were not chosen.
    """

    values: Floats
    duals: Floats
    iterations: int
    is_optimal: bool


def solve_exactly(
    program: Program, solver: str = "CLARABEL", chosen: Flags | None = None, pins: Floats | None = None
) -> Exact:
    terms, duals = program.matrix(chosen), np.full(program.dual_count, np.nan)
    solution = np.zeros(program.variable_count) if pins is None else np.nan_to_num(pins)
    used = np.unique(terms.coefficients.indices)
    free = used if pins is None else used[np.isnan(pins[used])]
    if not len(free):
        return Exact(solution, duals, 0, True)
    rows, constants = terms.coefficients[:, free], terms.constants + terms.coefficients @ solution
    values = cvxpy.Variable(len(free))
    energy, constraints = cvxpy.Constant(0.0), [values >= 0, values <= 1]
    kinds, weights = program.kinds[terms.rules], program.weights[terms.rules]
    sides: dict[int, list[Any]] = {}
    for kind in np.unique(kinds).tolist():
        own = kinds == kind
        distances, slack = rows[own] @ values + constants[own], cvxpy.Variable(int(own.sum()))
        if kind & HARD:
            sides[kind] = [distances == 0 if kind & TWO_SIDED else distances <= 0]
        elif kind & SQUARED:
            # A free slack is enough: squared, it has no reason to go below 0.
            constraints.append(distances == slack if kind & TWO_SIDED else distances <= slack)
            energy += weights[own] @ cvxpy.square(slack)
        else:
            sides[kind] = [distances <= slack, *([-distances <= slack] if kind & TWO_SIDED else [])]
            constraints += [] if kind & TWO_SIDED else [slack >= 0]
            energy += weights[own] @ slack
        constraints += sides.get(kind, [])

    problem = cvxpy.Problem(cvxpy.Minimize(energy), constraints)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            problem.solve(solver=solver)
    except cvxpy.SolverError as error:
        raise NotSolvedError(f"cvxpy failed: {error}", "Use the admm solver.") from None
    if values.value is None:
        raise Clash(-1)
    solution[free] = np.clip(values.value, 0, 1)
    for kind, (above, *below) in sides.items():
        places = program.dual_places(terms.numbers[kinds == kind])
        duals[places] = above.dual_value - sum(side.dual_value for side in below)
    return Exact(solution, duals, problem.solver_stats.num_iters or 0, problem.status == cvxpy.OPTIMAL)
