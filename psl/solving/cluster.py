"""Run independent pieces of work on Dask."""

import itertools
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from psl.errors import PslError
from psl.solving.admm import Outcome, Point, run_admm
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import Clash, part_of
from psl.solving.presolve_kernels import Problem

_MOST_TASKS = 64
_CONNECT_SECONDS = 10


@contextmanager
def on_cluster(
    scheduler: Any, function: Callable[[Any], Any]
) -> Iterator[Callable[[Sequence[Any]], list[Any]]]:
    """A map of `function` over the workers of a client, or of the scheduler at an address.

    Everything travels inside tasks, never scattered, so Dask can redo whatever a lost worker held.
    """
    try:
        import cloudpickle
        from distributed import Client, KilledWorker
    except ImportError:
        raise PslError("A scheduler needs Dask.", "Install it: pip install 'softchef[cluster]'") from None
    try:
        connection = (
            Client(scheduler, timeout=_CONNECT_SECONDS)
            if isinstance(scheduler, str)
            else nullcontext(scheduler)
        )
    except (OSError, ValueError) as error:
        raise PslError(f"No Dask scheduler answers at {scheduler}: {error}", "Check the address.") from None

    with connection as client:
        remote = client.submit(bytes, cloudpickle.dumps(function), pure=False)

        def run(items: Sequence[Any]) -> list[Any]:
            futures = [client.submit(_call, remote, pickle.dumps(item), pure=False) for item in items]
            try:
                return client.gather(futures)
            except KilledWorker as error:
                raise PslError(f"Workers keep dying: {error}", "Give them more memory.") from None

        yield run


def _call(function: bytes, item: bytes) -> Any:
    return pickle.loads(function)(pickle.loads(item))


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
        points, steps, solved = zip(*run(parts), strict=True)
    return Outcome(Point(*map(np.concatenate, zip(*points, strict=True))), max(steps), np.concatenate(solved))


def _solve_part(part: tuple[Problem, Point, Limits, int]) -> Outcome:
    problem, start, limits, first_variable = part
    try:
        return run_admm(problem, start, limits)
    except Clash as clash:
        raise Clash(clash.variable + first_variable) from None
