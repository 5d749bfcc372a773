"""The second solver: the whole program, with no presolve of ours, handed to cvxpy and Clarabel."""

import contextlib
import warnings
from typing import Any

import cvxpy
import numpy as np

from psl.solving.program import Point, Program
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED


def solve_exactly(program: Program, solver: str = "CLARABEL") -> tuple[Point, int]:
    """The solver's values and duals, and its iterations. They are all 0 if it finds no solution."""
    terms, point = program.reduced(), Point(np.zeros(program.variable_count), np.zeros(program.dual_count))
    if not len(terms.variables):
        return point, 0
    soft = terms.weights[np.isfinite(terms.weights)]
    scale = np.sqrt(soft.min() * soft.max()) if len(soft) else 1.0
    values = cvxpy.Variable(len(terms.variables))
    energy, constraints = cvxpy.Constant(0.0), [values >= 0, values <= 1]
    sides: dict[int, list[Any]] = {}
    for kind in np.unique(terms.kinds).tolist():
        own = terms.kinds == kind
        distances, slack = terms.rows[own] @ values + terms.constants[own], cvxpy.Variable(int(own.sum()))
        if kind & HARD:
            sides[kind] = [distances == 0 if kind & TWO_SIDED else distances <= 0]
        elif kind & SQUARED:
            # A free slack is enough: squared, it has no reason to go below 0.
            constraints.append(distances == slack if kind & TWO_SIDED else distances <= slack)
            energy += terms.weights[own] / scale @ cvxpy.square(slack)
        else:
            sides[kind] = [distances <= slack, *([-distances <= slack] if kind & TWO_SIDED else [])]
            constraints += [] if kind & TWO_SIDED else [slack >= 0]
            energy += terms.weights[own] / scale @ slack
        constraints += sides.get(kind, [])

    problem = cvxpy.Problem(cvxpy.Minimize(energy), constraints)
    with contextlib.suppress(cvxpy.SolverError), warnings.catch_warnings(action="ignore"):
        problem.solve(solver=solver)
    if values.value is None:
        return point, 0
    point.values[terms.variables] = np.clip(values.value, 0, 1)
    for kind, (above, *below) in sides.items():
        places = program.dual_places(terms.numbers[terms.kinds == kind])
        point.duals[places] = scale * (above.dual_value - sum(side.dual_value for side in below))
    return point, problem.solver_stats.num_iters or 0
