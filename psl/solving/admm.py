"""Drive ADMM on all cores: small components side by side, and each large one shared out.

Work is split by size alone, so that the result is the same on any number of cores.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from psl import memory
from psl.native import Floats, FloatTable, LongTable, parallel_map, together
from psl.progress import Report
from psl.solving.admm_kernels import Limits, conclude, cut_terms, iterate
from psl.solving.presolve import Clash, Presolved
from psl.solving.problem_kernels import ENTRY, VARIABLE
from psl.solving.state_kernels import (
    CLASHING,
    DECIDING_PHASES,
    ERROR,
    GAUGE,
    PHASE,
    REPAIR,
    SOLVED,
    STATUS_COLUMNS,
    STEPS,
    SUM_COLUMNS,
    TERM_PHASES,
    VIOLATION,
    State,
)

_ENTRIES_PER_PART = 200_000
_MOST_PARTS = 16
_ENTRIES_PER_TASK = 8_000
_MOST_TASKS = 64
#: Entry updates in one round of a task: a fraction of a second, after which Ctrl-C is seen.
_WORK_PER_ROUND = 50_000_000
_MOST_STEPS_PER_ROUND = 400
_VARIABLES_WORTH_THREADS = 20_000


class Outcome(NamedTuple):
    """Attributes:
    unsolved: A variable of the problem from each component that stopped at the limit.
    error: An estimate of the most that a value of a solved component is off.
    """

    steps: int
    unsolved: Any
    error: float


class Exchange(NamedTuple):
    """What a worker knows at the end of a phase that all must share.

    Attributes:
        pulls: Those on its border variables, if the phase was one over terms.
        sums: Its own, if what comes next depends on them.
        are_peaks: Whether the workers' pulls combine by taking the largest, and not by adding up.
    """

    pulls: Floats
    sums: Floats
    are_peaks: bool
    steps: int


class _Task(NamedTuple):
    begin: int
    end: int
    entries: int
    parts: int


def combined(sums: FloatTable) -> Floats:
    """The sums of several parts as one row."""
    return np.concatenate([sums[:, :VIOLATION].sum(axis=0), sums[:, VIOLATION:].max(axis=0)])


class Admm:
    """The caller may fill `state.values` and `state.dual_anchors` with a start before it runs.

    `border` lists the variables that other workers hold too. They are all in one component.
    """

    def __init__(self, presolved: Presolved, limits: Limits, border: Any = (), most_parts: int = 0) -> None:
        self._problem, self._bounds, self._limits = presolved.problem, presolved.components, limits
        self._presolved = presolved
        self._border, self._joint = border, -1
        if len(border):
            self._joint = int(np.searchsorted(self._bounds[:, VARIABLE], border[0], side="right")) - 1
        self._tasks = _tasks(self._bounds, self._joint, most_parts or _MOST_PARTS)
        count, terms = len(self._problem.upper), len(self._problem.shape_of)
        parts = max((task.parts for task in self._tasks), default=1)
        # What is written most often comes first, and so has the best chance to be in memory.
        self.state = State(
            ahead=memory.zeros(count, use=memory.AT_RANDOM),
            pulls=memory.zeros((parts, count), use=memory.AT_RANDOM),
            trial=memory.zeros(count, use=memory.AT_RANDOM),
            values=memory.zeros(count, use=memory.AT_RANDOM),
            masses=memory.zeros(count, use=memory.AT_RANDOM),
            drifts=memory.zeros(terms, np.float32, memory.AT_RANDOM),
            anchors=memory.zeros(count),
            held_pulls=memory.zeros(count),
            piece=memory.zeros(count, np.uint32),
            dual_anchors=memory.zeros(terms),
            steps=memory.zeros(terms, np.float32),
            status=memory.zeros((len(self._bounds) - 1, STATUS_COLUMNS)),
            sums=np.empty((0, 0)),
        )

    def run(self, report: Report) -> None:
        """All the components that are this process's alone."""
        tasks, until = [task for task in self._tasks if task.begin != self._joint], 0
        shared = {task: self._steps(task) for task in tasks if task.parts > 1}

        def run_alone(task: _Task) -> None:
            own = self.state._replace(pulls=self.state.pulls[:1], sums=np.zeros((1, SUM_COLUMNS)))
            iterate(self._problem, own, self._limits, self._bounds, task.begin, task.end, until)

        while tasks:
            largest = max(task.entries // task.parts for task in tasks)
            until += min(max(_WORK_PER_ROUND // max(largest, 1), 2), _MOST_STEPS_PER_ROUND)
            list(parallel_map(run_alone, [task for task in tasks if task.parts == 1]))
            for task, phases in shared.items():
                for _ in phases:
                    if self.state.status[task.begin, STEPS] >= until:
                        break
            running = self._phases() < SOLVED
            tasks = [task for task in tasks if running[task.begin : task.end].any()]
            if tasks:
                report(f"Solving: iteration {until:,}, {np.count_nonzero(running):,} component(s) left")

    def exchanges(self) -> Iterator[Exchange]:
        """Run the component of the border. The caller writes all workers' totals into each exchange."""
        for task in self._tasks:
            if task.begin == self._joint:
                for phase, sums in self._steps(task):
                    pulls, own = self.state.pulls[: task.parts], self._border if phase in TERM_PHASES else []
                    mine = (np.max if phase == GAUGE else np.sum)(pulls[:, own], axis=0)
                    yield Exchange(mine, sums, phase == GAUGE, int(self.state.status[task.begin, STEPS]))
                    pulls[1:, own], pulls[0, own] = 0.0, mine
        self._phases()

    def outcome(self) -> Outcome:
        status = self.state.status
        is_solved = status[:, PHASE] == SOLVED
        steps, error = status[:, STEPS].max(initial=0), status[is_solved, ERROR].max(initial=0)
        return Outcome(int(steps), self._bounds[:-1, VARIABLE][~is_solved], float(error))

    def _phases(self) -> Floats:
        """Those of all components. Raises `Clash` if one has proved it."""
        phases = self.state.status[:, PHASE]
        if phases.max(initial=0) == CLASHING:
            raise Clash(int(self._presolved.variables_at([self._bounds[phases.argmax(), VARIABLE]])[0]))
        return phases

    def _steps(self, task: _Task) -> Iterator[tuple[int, Floats]]:
        """Share out each phase of one component. Stops before the end of those that others must hear of."""
        whole, parts = self._bounds[task.begin : task.end + 1], task.parts
        state = self.state._replace(
            pulls=self.state.pulls[:parts],
            status=self.state.status[task.begin : task.end],
            sums=np.zeros((parts, SUM_COLUMNS)),
        )
        cuts = whole[0] + (whole[1] - whole[0]) * np.arange(parts + 1)[:, None] // parts
        cut_terms(self._problem, cuts)
        is_wide = whole[1, VARIABLE] - whole[0, VARIABLE] > _VARIABLES_WORTH_THREADS
        sums, phase = np.zeros(SUM_COLUMNS), int(state.status[0, PHASE])
        do_parts = iterate.bind(self._problem, state, self._limits, cuts)
        end_phase = conclude.bind(state.status[0], sums, self._limits)
        while phase < SOLVED:
            if phase == REPAIR:
                # One term after another is put right, which no one can share.
                iterate(self._problem, state, self._limits, whole, 0, int(task.begin != self._joint), 0)
            elif is_wide or phase in TERM_PHASES:
                together(lambda begin, end: do_parts(begin, end, 0), parts)
            else:
                do_parts(0, parts, 0)
            if phase in DECIDING_PHASES:
                sums[:] = combined(state.sums)
                yield phase, sums
            elif phase in TERM_PHASES:
                yield phase, sums[:0]
            phase = end_phase()


def _tasks(bounds: LongTable, joint: int, most_parts: int) -> Sequence[_Task]:
    firsts, ends = bounds[:, VARIABLE], bounds[:, ENTRY]
    work = ends + firsts
    if joint < 0 and work[-1] < min(_ENTRIES_PER_TASK, _ENTRIES_PER_PART):
        return [_Task(0, len(bounds) - 1, int(work[-1]), 1)]
    entries, variables = np.diff(ends), np.diff(firsts)
    # Each part has its own copy of the pulls, which must stay small beside its terms.
    parts = np.clip(
        np.minimum(entries // _ENTRIES_PER_PART, np.maximum(entries // (4 * variables), 2)), 1, most_parts
    )
    batch = work // max(_ENTRIES_PER_TASK, min(work[-1] // _MOST_TASKS, _ENTRIES_PER_PART))
    is_shared = (parts > 1) | (np.arange(len(parts)) == joint)
    is_cut = np.ones(len(firsts), bool)
    is_cut[1:-1] = (np.diff(batch)[:-1] > 0) | is_shared[1:] | is_shared[:-1]
    cuts = np.flatnonzero(is_cut).tolist()
    tasks = [
        _Task(begin, end, int(work[end] - work[begin]), 1 << (int(parts[begin]).bit_length() - 1))
        for begin, end in itertools.pairwise(cuts)
    ]
    return sorted(tasks, key=lambda task: -task.entries)
