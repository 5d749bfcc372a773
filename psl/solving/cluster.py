"""Run independent pieces of work on Dask."""

import itertools
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from psl.errors import PslError
from psl.native import Floats
from psl.solving.admm import Outcome, run_admm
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


def run_admm_on_cluster(
    scheduler: Any, problem: Problem, values: Floats, duals: Floats, limits: Limits
) -> Outcome:
    """A component's result does not depend on which others it is solved with."""
    if not len(values):
        return run_admm(problem, values, duals, limits)
    variables, terms = problem.components.T
    work = problem.starts[terms].astype(np.int64) + variables
    cuts = np.unique(np.searchsorted(work, np.linspace(0, work[-1], _MOST_TASKS + 1))).tolist()
    parts = [
        (
            part_of(problem, a, b),
            values[variables[a] : variables[b]],
            duals[terms[a] : terms[b]],
            limits,
            variables[a],
        )
        for a, b in itertools.pairwise(cuts)
    ]
    with on_cluster(scheduler, _solve_part) as run:
        solved, own_duals, steps, unsolved = zip(*run(parts), strict=True)
    return Outcome(np.concatenate(solved), np.concatenate(own_duals), max(steps), np.concatenate(unsolved))


def _solve_part(part: tuple[Problem, Floats, Floats, Limits, int]) -> Outcome:
    problem, values, duals, limits, first_variable = part
    try:
        outcome = run_admm(problem, values, duals, limits)
    except Clash as clash:
        raise Clash(clash.variable + first_variable) from None
    return outcome._replace(unsolved=outcome.unsolved + first_variable)
