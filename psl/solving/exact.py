"""The second solver: the whole program, with no presolve of ours, handed to cvxpy and Clarabel."""

import warnings

import cvxpy
import numpy as np

from psl.errors import NotSolvedError
from psl.native import Flags, Floats
from psl.solving.presolve import Clash
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED


def solve_exactly(
    program: Program, solver: str = "CLARABEL", chosen: Flags | None = None, pins: Floats | None = None
) -> tuple[Floats, int, bool]:
    """The values, the iterations taken, and whether that is the optimum."""
    terms = program.matrix(chosen)
    solution = np.zeros(program.variable_count) if pins is None else np.nan_to_num(pins)
    used = np.unique(terms.coefficients.indices)
    free = used if pins is None else used[np.isnan(pins[used])]
    if not len(free):
        return solution, 0, True
    rows, constants = terms.coefficients[:, free], terms.constants + terms.coefficients @ solution
    values = cvxpy.Variable(len(free))
    energy, constraints = cvxpy.Constant(0.0), [values >= 0, values <= 1]
    kinds, weights = program.kinds[terms.rules], program.weights[terms.rules]
    for kind in np.unique(kinds).tolist():
        own = kinds == kind
        distances = rows[own] @ values + constants[own]
        if kind & HARD:
            constraints.append(distances == 0 if kind & TWO_SIDED else distances <= 0)
        elif kind & SQUARED:
            # A free slack is enough: squared, it has no reason to go below 0.
            slack = cvxpy.Variable(int(own.sum()))
            constraints.append(distances == slack if kind & TWO_SIDED else distances <= slack)
            energy += weights[own] @ cvxpy.square(slack)
        else:
            energy += weights[own] @ (cvxpy.abs(distances) if kind & TWO_SIDED else cvxpy.pos(distances))

    problem = cvxpy.Problem(cvxpy.Minimize(energy), constraints)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            problem.solve(solver=solver)
    except cvxpy.SolverError as error:
        raise NotSolvedError(f"cvxpy failed: {error}", "Use the admm solver.") from None
    if values.value is None:
        raise Clash(-1)
    solution[free] = np.clip(values.value, 0, 1)
    return solution, problem.solver_stats.num_iters or 0, problem.status == cvxpy.OPTIMAL
