"""A grounded model, which can be solved, changed and solved again."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from psl import memory
from psl.errors import InfeasibleError, NotSolvedError, PslError, RuleError, needing
from psl.facts.batch import make_batch, merged
from psl.facts.table import Table
from psl.ground_rules import GroundRule, ground_rule
from psl.language.rules import Rule
from psl.native import Flags, Floats
from psl.regrounding import Grounding
from psl.result import Result
from psl.solving.presolve import Clash, WholeClash
from psl.solving.program import Program, weights_of
from psl.solving.solve import OPTIMAL, Options, Solution, Start, solve

_CLASH_LINES = 12


class Compiled:
    """Never changes, and so can be shared among threads. `change` gives a new one."""

    def __init__(
        self,
        grounding: Grounding,
        rules: tuple[Rule, ...],
        truths: Mapping[str, Table],
        start: Start | None = None,
    ) -> None:
        self.grounding, self.rules, self.truths, self._start = grounding, rules, truths, start
        self._solution: Solution | None = None

    @property
    def term_count(self) -> int:
        return self.grounding.program.term_count

    @property
    def integers(self) -> Flags | None:
        return self.grounding.database.integers()

    def ground_rules(self) -> list[GroundRule]:
        """Every grounding that has a target and can be unsatisfied."""
        numbers = np.flatnonzero(self.grounding.program.alive).tolist()
        return [ground_rule(self.grounding, self.rules, number) for number in numbers]

    def solve(
        self,
        solver: str = "admm",
        *,
        tolerance: float = Options.tolerance,
        max_iterations: int | None = None,
        scheduler: Any = None,
    ) -> Result:
        """The values of least energy.

        Args:
            solver: "admm", or "cvxpy" to begin with Clarabel's answer.
            tolerance: The energy is proved to be within this share of the optimum, and each value is
                within ten times it.
            max_iterations: Where ADMM gives up. By default an interior-point method finishes what is slow.
            scheduler: A Dask client or a scheduler's address, whose workers then ground and solve a
                share each. Integer predicates and cvxpy are solved here.

        Raises:
            InfeasibleError: The hard rules cannot all hold.
        """
        started = time.perf_counter()
        options = Options(solver, tolerance, max_iterations, self.grounding.settings.report)
        start = self._start
        if start is not None and tolerance < Options.tolerance:
            start = Start(start.solution)
        with memory.limited(self.grounding.settings.memory_limit):
            if scheduler is not None and solver == "admm" and self.integers is None:
                solution = self._on_cluster(scheduler, options)
            else:
                solution = self.solution(self.grounding.program, options, start)
        # Only the default solve is built on, so that no other can affect a later answer.
        if solution.status == OPTIMAL and (solver, tolerance, scheduler) == (
            Options.solver,
            Options.tolerance,
            None,
        ):
            self._solution = solution
        return Result(self.grounding, self.rules, self.truths, solution, time.perf_counter() - started)

    def solution(
        self,
        program: Program,
        options: Options,
        start: Start | None = None,
        chosen: Flags | None = None,
        pins: Floats | None = None,
        relaxed: bool = False,
    ) -> Solution:
        """Solve this model's program, or one with other weights, and spell out any clash."""
        try:
            if relaxed or self.integers is None:
                return solve(program, options, start, chosen, pins)
            from psl.integer.solve import solve_whole

            return solve_whole(program, options, self.integers, chosen, pins)
        except (Clash, WholeClash) as clash:
            raise self._spelt(clash, program, chosen, pins) from None

    def _on_cluster(self, scheduler: Any, options: Options) -> Solution:
        with needing("A scheduler"):
            from psl.cluster.solve import solve_on_cluster

        try:
            solution = solve_on_cluster(scheduler, self.grounding, weights_of(self.rules), options)
        except Clash as clash:
            raise self._spelt(clash, self.grounding.program) from None
        if solution.status == OPTIMAL or not options.can_finish(solution.term_counts.sum()):
            return solution
        return self.solution(self.grounding.program, options, Start(solution))

    def _spelt(
        self,
        clash: Clash | WholeClash,
        program: Program,
        chosen: Flags | None = None,
        pins: Floats | None = None,
    ) -> PslError:
        if isinstance(clash, WholeClash):
            numbers, manner = clash.numbers, "the observed values and whole ones for integer predicates"
        else:
            from psl.solving.clashes import clashing_terms

            chosen, manner = program.alive if chosen is None else chosen, "the observed values"
            numbers = clashing_terms(program, chosen, clash.variable, pins)
        if not len(numbers):
            return NotSolvedError(
                "The hard rules hold only barely, if at all.", "Loosen them, or give them weights."
            )
        clashing = tuple(ground_rule(self.grounding, self.rules, number) for number in numbers.tolist())
        lines = [f"    {each}    ({each.rule.location or 'rule'})" for each in clashing[:_CLASH_LINES]]
        if len(clashing) > _CLASH_LINES:
            lines.append(f"    and {len(clashing) - _CLASH_LINES} more")
        problem = "\n".join([f"These hard rules cannot all hold, with {manner}:", *lines])
        error = InfeasibleError(problem, "Correct the observations, or give one of the rules a weight.")
        error.clash = clashing
        return error

    def change(
        self,
        *,
        observe: Mapping[Any, Any] | None = None,
        target: Mapping[Any, Any] | None = None,
        remove: Mapping[Any, Any] | None = None,
        truth: Mapping[Any, Any] | None = None,
        weights: Mapping[Rule | int, float] | Sequence[float | None] | None = None,
    ) -> Compiled:
        """This model with other facts or weights. Only what they touch is grounded and solved again.

        Args:
            observe: Rows to add or to give new values, by predicate or name.
            target: Rows to infer from now on, whether observed before or new.
            remove: Rows to list no longer.
            truth: Rows to take the place of all a predicate's truths.
            weights: New weights by rule or by its place in `rules`, or a list of all of them.
        """
        grounding, rules, touched = self.grounding, self.rules, np.empty(0, np.int64)
        start = self._start if self._solution is None else Start(self._solution, touched)
        if observe or target or remove:
            with memory.limited(grounding.settings.memory_limit):
                grounding, touched = grounding.changed(observe or {}, target or {}, remove or {})
            if start is not None and touched is None:
                start = Start(start.solution._replace(duals=np.empty(0)))
        if weights is not None:
            rules = _reweighted(rules, weights)
            new_weights = weights_of(rules)
            differs = new_weights != grounding.program.weights
            grounding = replace(grounding, grounded=replace(grounding.program, weights=new_weights))
            if touched is not None:
                touched = np.concatenate([touched, grounding.program.variables_of(differs)])
        if start is not None and start.touched is not None:
            start = Start(start.solution, np.unique(np.concatenate([start.touched, touched])))
        truths = self.truths
        if truth:
            database = replace(grounding.database, symbols=grounding.database.symbols.fork())
            grounding, truths = replace(grounding, database=database), dict(truths)
            for predicate, rows in truth.items():
                schema, symbols = database.schema(predicate), database.symbols
                truths[schema.key] = merged(schema, symbols, [make_batch(schema, symbols, "a truth", rows)])
        return Compiled(grounding, rules, truths, start)


def _reweighted(
    rules: tuple[Rule, ...], weights: Mapping[Rule | int, float] | Sequence[float | None]
) -> tuple[Rule, ...]:
    if not isinstance(weights, Mapping):
        if len(weights) != len(rules):
            raise RuleError(
                f"There are {len(rules)} rules, but {len(weights)} weights.", "Give a hard rule None."
            )
        weights = {at: weight for at, weight in enumerate(weights) if weight is not None}
    changed = list(rules)
    for key, weight in weights.items():
        for at in places_of(rules, key):
            if rules[at].hard:
                raise rules[at].error(
                    "A hard rule has no weight to change.", "Compile the model with it soft."
                )
            changed[at] = replace(rules[at], weight=np.nan if weight is None else weight)
    return tuple(changed)


def places_of(rules: tuple[Rule, ...], key: Rule | int) -> list[int]:
    """A rule is still found after its weight has changed, as its expression is the same object."""
    if isinstance(key, Rule):
        places = [at for at, rule in enumerate(rules) if rule.expression is key.expression]
        places = (
            [at for at in places if rules[at] is key]
            or places
            or [at for at, rule in enumerate(rules) if rule == key]
        )
    else:
        places = [key] if isinstance(key, int | np.integer) and 0 <= key < len(rules) else []
    if not places:
        raise RuleError(
            f"{key!r} is not a rule of this model.", "Give what add returned, or a place in rules."
        )
    return places
