"""Drive ADMM on all cores: small components side by side, and each large one shared out.

Work is split by size alone, so that the result is the same on any number of cores.
"""

import itertools
from typing import Any, NamedTuple

import numpy as np

from psl.native import Flags, Floats, parallel_map
from psl.progress import Report, silent
from psl.solving.admm_kernels import MOVE_TERMS, SOLVED, TRY_TERMS, Limits, iterate
from psl.solving.presolve import Clash, part_of
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.program_kernels import HARD
from psl.solving.step_kernels import ERROR, PHASE, STATUS_COLUMNS, STEPS, SUM_COLUMNS, WORST, State

_ENTRIES_PER_PART = 200_000
_MOST_PARTS = 16
_ENTRIES_PER_TASK = 8_000
_MOST_TASKS = 64
#: Entry updates in one round of a task: a fraction of a second, after which Ctrl-C is seen.
_WORK_PER_ROUND = 50_000_000
_FIRST_CLASH_CHECK = 400
_TERM_PHASES = (TRY_TERMS, MOVE_TERMS)
_VARIABLES_WORTH_THREADS = 20_000


class Point(NamedTuple):
    values: Floats
    duals: Floats


class Outcome(NamedTuple):
    """Attributes:
    is_solved: For each component.
    error: An estimate of the most that a value of a solved component is off.
    """

    point: Point
    steps: int
    is_solved: Flags
    error: float


class _Task(NamedTuple):
    begin: int
    end: int
    entries: int
    parts: int


def run_admm(problem: Problem, start: Point, limits: Limits, report: Report = silent) -> Outcome:
    """The arrays of `start` are used up."""
    values, duals = start
    tasks = _tasks(problem)
    count, terms = len(values), len(duals)
    state = State(
        values=values,
        anchors=np.empty(count),
        ahead=np.empty(count),
        trial=np.empty(count),
        masses=np.empty(count),
        held_pulls=np.empty(count),
        piece=np.empty(count, np.uint32),
        duals=duals,
        dual_anchors=np.empty(terms),
        steps=np.empty(terms, np.float32),
        pulls=np.zeros((max((task.parts for task in tasks), default=1), count)),
        status=np.zeros((len(problem.components) - 1, STATUS_COLUMNS)),
        sums=np.empty((0, 0)),
    )

    def run(task: _Task) -> None:
        own = state._replace(sums=np.zeros((task.parts, SUM_COLUMNS)))
        call = iterate.bind(problem, own, limits, task.begin, task.end)
        if task.parts == 1:
            call(0, 1, until)
        else:
            is_wide = np.diff(problem.components[task.begin : task.end + 1, 0])[0] > _VARIABLES_WORTH_THREADS
            _run_shared(call, state.status[task.begin], task.parts, until, is_wide)

    until, next_check = 0, _FIRST_CLASH_CHECK
    while tasks:
        largest = max(task.entries // task.parts for task in tasks)
        until = min(until + max(_WORK_PER_ROUND // max(largest, 1), 10), next_check)
        list(parallel_map(run, [task for task in tasks if task.parts == 1]))
        for task in tasks:
            if task.parts > 1:
                run(task)
        running = state.status[:, PHASE] < SOLVED
        tasks = [task for task in tasks if running[task.begin : task.end].any()]
        if tasks:
            report(f"Solving: iteration {until:,}, {np.count_nonzero(running):,} component(s) left")
        if until == next_check:
            next_check *= 2
            _look_for_clash(problem, state, np.flatnonzero(running & (state.status[:, WORST] > FEASIBILITY)))
    is_solved = state.status[:, PHASE] == SOLVED
    steps, error = state.status[:, STEPS].max(initial=0), state.status[is_solved, ERROR].max(initial=0)
    return Outcome(Point(state.trial, state.duals), int(steps), is_solved, float(error))


def _run_shared(call: Any, status: Floats, parts: int, until: int, is_wide: bool) -> None:
    phase = status[PHASE]
    while phase < SOLVED and status[STEPS] < until:
        share = parallel_map if is_wide or phase in _TERM_PHASES else map
        list(share(lambda part: call(part, parts, until), range(parts)))
        phase = call(-1, parts, until)


def _tasks(problem: Problem) -> list[_Task]:
    firsts = problem.components[:, 0].astype(np.int64)
    ends = problem.starts[problem.components[:, 1]].astype(np.int64)
    entries, variables = np.diff(ends), np.diff(firsts)
    # Each part has its own copy of the pulls, which must stay small beside its terms.
    parts = np.clip(
        np.minimum(entries // _ENTRIES_PER_PART, np.maximum(entries // (4 * variables), 2)), 1, _MOST_PARTS
    )
    work = ends + firsts
    batch = work // max(_ENTRIES_PER_TASK, min(work[-1] // _MOST_TASKS, _ENTRIES_PER_PART))
    is_shared = parts > 1
    is_cut = np.ones(len(firsts), bool)
    is_cut[1:-1] = (np.diff(batch)[:-1] > 0) | is_shared[1:] | is_shared[:-1]
    cuts = np.flatnonzero(is_cut).tolist()
    tasks = [
        _Task(begin, end, int(work[end] - work[begin]), 1 << (int(parts[begin]).bit_length() - 1))
        for begin, end in itertools.pairwise(cuts)
    ]
    return sorted(tasks, key=lambda task: -task.entries)


def _look_for_clash(problem: Problem, state: State, components: Any) -> None:
    """Where hard rules clash, their duals grow along a direction that proves it (Farkas' lemma)."""
    for component in components.tolist():
        part, (low, first) = part_of(problem, component, component + 1), problem.components[component]
        duals = np.where(part.kinds & HARD, state.duals[first : first + len(part.kinds)], 0.0)
        duals = np.where(part.kinds == HARD, np.maximum(duals, 0), duals)
        pulls = np.bincount(part.variables, np.repeat(duals, np.diff(part.starts)) * part.coefficients)
        least = np.minimum(pulls * part.knots[part.piece_starts], pulls * part.upper).sum()
        if duals @ part.constants + least > FEASIBILITY * np.abs(duals).sum():
            raise Clash(int(low))
