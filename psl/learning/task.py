"""What every learner works on: one grounding, its labelled targets, and a score to raise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl.compiled import Compiled
from psl.errors import DataError, PslError
from psl.facts.table import Table
from psl.language.rules import Rule
from psl.learning.evaluation import Evaluation, labelled, unhidden
from psl.learning.losses import Loss
from psl.native import Flags, Floats
from psl.result import Result
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, TWO_SIDED
from psl.solving.solve import Options, Solution, Start

Metric = Evaluation | Callable[[Result], float]


@dataclass(frozen=True)
class Checkpoint:
    weights: Floats
    score: float


class Task:
    """Attributes:
    variables: The targets that have truths. The others are latent, as are those that `hidden` flags.
    """

    def __init__(
        self, compiled: Compiled, loss: Loss, metric: Metric | None, hidden: Flags | None = None
    ) -> None:
        if not (metric is None or isinstance(metric, Evaluation) or callable(metric)):
            remedy = 'Give one such as psl.Evaluation(predicate, "auc"), or a function of a result.'
            raise PslError(f"{metric!r} is not a metric.", remedy)
        self.compiled, self.program, self._loss, self._metric = (
            compiled,
            compiled.grounding.program,
            loss,
            metric,
        )
        database = compiled.grounding.database
        variables, truths = [np.empty(0, np.int32)], [np.empty(0)]
        for key, given in compiled.truths.items():
            table = database.tables[key]
            own_metric = (
                metric if isinstance(metric, Evaluation) and metric.predicate.upper() == key else None
            )
            is_target = (table.variables >= 0) & unhidden(table, hidden)
            rows, own = labelled(table, given, is_target)
            if own_metric and (own_metric.close_truth or own_metric.evaluator == "rank"):
                rows, own = labelled(table, given, is_target, close_truth=True)
            elif len(rows) and (own == 1).all():
                is_false = self._unlisted_false(table, rows, own_metric)
                rows, own = labelled(table, given, is_target & is_false, close_truth=True)
                if own_metric and not own_metric.has_categories:
                    metric = replace(own_metric, close_truth=True)
            variables.append(table.variables[rows])
            truths.append(own)
        self.variables, self.truths = np.concatenate(variables), np.concatenate(truths)
        self._scorer = (
            metric.scorer(database, compiled.truths, hidden) if isinstance(metric, Evaluation) else None
        )

    def _unlisted_false(self, table: Table, true_rows: Any, metric: Evaluation | None) -> Flags:
        """Where the truths are all 1, the rows that have a truth once the unlisted count as false.

        True atoms alone would teach that everything is true. But among categories, an entity with no
        true one is unlabelled. A categorical metric shows the categories, and so does a hard sum.
        """
        if metric and metric.has_categories:
            groups = metric.groups(table, metric.predicate)
            return np.isin(groups, groups[true_rows])
        program = self.program
        sums = program.matrix(program.terms_of_rules(program.kinds == HARD | TWO_SIDED))
        rows = sums.coefficients
        rows = abs(rows[np.abs(rows.sum(axis=1)) == abs(rows).sum(axis=1)])
        is_true = np.bincount(table.variables[true_rows], minlength=program.variable_count)
        is_false = (rows.sum(axis=0) == 0) | (rows.T @ (rows @ is_true) > 0)
        return is_false[table.variables]

    def require_truths(self) -> None:
        if not len(self.variables):
            raise DataError("No target has a truth to learn from.", "Give truths for some of the targets.")

    def weights_from(self, rules: Sequence[Rule]) -> Floats:
        """With those of another model's rules, where it has the same. Their earlier weights may differ."""
        offered: dict[Any, list[float | None]] = {}
        for rule in rules:
            offered.setdefault((rule.body(), rule.hard, rule.squared), []).append(rule.weight)
        weights, is_shared = self.program.weights.copy(), False
        for at, rule in enumerate(self.compiled.rules):
            if not rule.hard and (own := offered.get((rule.body(), rule.hard, rule.squared))):
                weights[at], is_shared = own.pop(0), True
        if not is_shared:
            raise PslError("The validation model has none of the soft rules.", "Give it the same rules.")
        return weights

    def solve(
        self,
        weights: Floats,
        earlier: Solution | None = None,
        program: Program | None = None,
        pins: Floats | None = None,
        chosen: Flags | None = None,
    ) -> Solution:
        """A `program` is one to differentiate, so its integers are relaxed."""
        reweighted, start = replace(program or self.program, weights=weights), earlier and Start(earlier)
        return self.compiled.solution(reweighted, Options(), start, chosen, pins, relaxed=program is not None)

    def loss(self, solution: Solution) -> tuple[float, Floats]:
        """The loss, and its gradient by all the variables."""
        loss, gradient = self._loss(solution.values[self.variables], self.truths)
        return loss, np.bincount(self.variables, gradient, len(solution.values)).astype(float)

    def score(self, solution: Solution) -> float:
        """Higher is better: the metric, with its sign turned if it is an error, or else minus the loss."""
        if isinstance(self._metric, Evaluation) and self._scorer:
            return self.signed(self._scorer(solution.values)[self._metric.metric])
        if callable(self._metric):
            compiled = self.compiled
            score = float(
                self._metric(Result(compiled.grounding, compiled.rules, compiled.truths, solution, 0.0))
            )
            if np.isnan(score):
                raise PslError("The metric returned NaN.", "Return a number, or -inf for the worst.")
            return score
        return -self.loss(solution)[0]

    def signed(self, score: float) -> float:
        """From a score to the number that a user knows, or back."""
        is_error = self._metric is None or not getattr(self._metric, "higher_is_better", True)
        return -score if is_error else score
