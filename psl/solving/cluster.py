"""Solve components on the workers of a Dask cluster."""

import itertools
from typing import Any

import numpy as np

from psl.solving.admm import Outcome, Point, run_admm
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import Clash, part_of
from psl.solving.presolve_kernels import Problem
from psl.workers import on_cluster

_MOST_TASKS = 64


def run_admm_on_cluster(scheduler: Any, problem: Problem, start: Point, limits: Limits) -> Outcome:
    """A component's result does not depend on which others it is solved with."""
    variables, terms = problem.components.T
    work = problem.starts[terms].astype(np.int64) + variables
    cuts = np.unique(np.searchsorted(work, np.linspace(0, work[-1], _MOST_TASKS + 1))).tolist()
    parts = []
    for first, last in itertools.pairwise(cuts):
        own = slice(variables[first], variables[last])
        point = Point(start.values[own], start.duals[terms[first] : terms[last]])
        parts.append((part_of(problem, first, last), point, limits, own.start))
    with on_cluster(scheduler, _solve_part) as run:
        points, steps, solved, errors = zip(*run(parts), strict=True)
    point = Point(*map(np.concatenate, zip(*points, strict=True)))
    return Outcome(point, max(steps), np.concatenate(solved), max(errors))


def _solve_part(part: tuple[Problem, Point, Limits, int]) -> Outcome:
    problem, start, limits, first_variable = part
    try:
        return run_admm(problem, start, limits)
    except Clash as clash:
        raise Clash(clash.variable + first_variable) from None
