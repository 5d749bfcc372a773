"""Score inferred values against truths, with the four evaluators of Java PSL."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from psl.errors import DataError, suggest
from psl.facts.database import Database
from psl.facts.table import Table
from psl.native import Flags, Floats

Scores = dict[str, float]

#: Each evaluator's metrics. The first stands for it unless another is chosen.
METRICS = {
    "continuous": ("MSE", "MAE", "RMSE"),
    "discrete": (
        "F1",
        "accuracy",
        "positive precision",
        "positive recall",
        "negative precision",
        "negative recall",
    ),
    "categorical": ("accuracy",),
    "auc": ("AUROC", "positive AUPRC", "negative AUPRC"),
}


class NothingToScoreError(DataError):
    """None of a predicate's targets has a truth."""


class Labelled(NamedTuple):
    """Rows of a predicate's table, and their truths."""

    rows: Any
    truths: Floats


@dataclass(frozen=True)
class Evaluation:
    """How to score one predicate.

    Attributes:
        evaluator: A key of `METRICS`, or Java PSL's class name.
        metric: The one that learning should improve.
        threshold: Values from here up count as true.
        categories: The places of the arguments that make the category.
        include_observed: Also score observations that have a truth.
        close_truth: A target with no truth is false, where it would be left out.
    """

    predicate: Any
    evaluator: str
    metric: str = ""
    threshold: float = 0.5
    categories: Sequence[int] = (-1,)
    include_observed: bool = False
    close_truth: bool = False

    def __post_init__(self) -> None:
        kind = self.evaluator.rpartition(".")[2].lower().removesuffix("evaluator")
        kind = "auc" if kind == "ranking" else kind  # Its name before Java PSL 2.3.
        if kind not in METRICS:
            remedy = suggest(kind, METRICS, f"The evaluators are {', '.join(METRICS)}.")
            raise DataError(f"Unknown evaluator {self.evaluator!r}.", remedy)
        names = {name.lower(): name for name in METRICS[kind]}
        metric = names.get(self.metric.lower().replace("_", " ")) if self.metric else METRICS[kind][0]
        if metric is None:
            raise DataError(
                f"The {kind} evaluator has no {self.metric!r}.", f"It has {', '.join(METRICS[kind])}."
            )
        if not 0 <= self.threshold <= 1:
            raise DataError(f"The threshold {self.threshold} is not in [0, 1].")
        vars(self).update(
            evaluator=kind, metric=metric, predicate=getattr(self.predicate, "name", self.predicate)
        )

    @property
    def higher_is_better(self) -> bool:
        return self.evaluator != "continuous"

    def scorer(self, database: Database, truths: Mapping[str, Table]) -> Callable[[Floats], Scores]:
        """A function from the solver's values to all this evaluator's metrics."""
        schema = database.schema(self.predicate)
        table = database.tables[schema.key]
        scored = (table.variables >= 0) | self.include_observed
        rows, truth = labelled(table, truths.get(schema.key), scored, self.close_truth)
        if not len(rows):
            raise NothingToScoreError(
                f"No target of {schema.name} has a truth to be scored against.", "Give its truths."
            )

        if self.evaluator == "continuous":
            return lambda values: _continuous(table.valued(values)[rows] - truth)
        if self.evaluator == "discrete":
            return lambda values: _discrete(
                table.valued(values)[rows] >= self.threshold, truth >= self.threshold
            )
        if self.evaluator == "categorical":
            groups, right = self._groups(table, schema.name), rows[truth >= 1]
            return lambda values: _categorical(np.where(scored, table.valued(values), -1.0), groups, right)
        # Java PSL puts equal values in the order of their atoms' text.
        by_text = np.lexsort(database.symbols.ranks()[0][table.arguments[rows]].T[::-1])
        rows, is_true = rows[by_text], truth[by_text] >= self.threshold
        return lambda values: _auc(is_true[np.argsort(-table.valued(values)[rows], kind="stable")])

    def _groups(self, table: Table, name: str) -> Any:
        """For each row, the first row that differs from it only in category."""
        if not self.categories or not all(-table.arity <= at < table.arity for at in self.categories):
            problem = (
                f"{name} has {table.arity} argument(s), so {list(self.categories)} cannot be its category."
            )
            raise DataError(problem, "Count arguments from 0.")
        entities = Table(np.delete(table.arguments, list(self.categories), axis=1))
        return entities.find(entities.arguments)


def labelled(table: Table, truths: Table | None, among: Flags, close_truth: bool = False) -> Labelled:
    values = np.full(len(table), 0.0 if close_truth else np.nan)
    if truths is not None:
        found = truths.find(table.arguments)
        values[found >= 0] = truths.values[found[found >= 0]]
    rows = np.flatnonzero(among & ~np.isnan(values))
    return Labelled(rows, values[rows])


def _named(evaluator: str, *scores: Any) -> Scores:
    return dict(zip(METRICS[evaluator], map(float, scores), strict=True))


def _share(part: Any, whole: Any) -> float:
    return part / whole if whole else 0.0


def _continuous(errors: Floats) -> Scores:
    return _named("continuous", np.mean(errors**2), np.mean(np.abs(errors)), np.sqrt(np.mean(errors**2)))


def _discrete(said: Flags, is_true: Flags) -> Scores:
    hits, rejections = np.sum(said & is_true), np.sum(~said & ~is_true)
    return _named(
        "discrete",
        _share(2 * hits, said.sum() + is_true.sum()),
        (hits + rejections) / len(said),
        _share(hits, said.sum()),
        _share(hits, is_true.sum()),
        _share(rejections, np.sum(~said)),
        _share(rejections, np.sum(~is_true)),
    )


def _categorical(predictions: Floats, groups: Any, right: Any) -> Scores:
    """Categories that tie share the hit. Java PSL picks one of them, and not the same one each run."""
    best = np.full(len(groups), -1.0)
    np.maximum.at(best, groups, predictions)
    is_best = predictions >= best[groups] - 1e-9
    hits = is_best[right] / np.bincount(groups, is_best)[groups[right]]
    return _named("categorical", _share(hits.sum(), len(right)))


def _auc(is_true: Flags) -> Scores:
    """`is_true` is in order of falling prediction. As in Java PSL, the negative class is ranked so too."""
    true, false = is_true.sum(), np.sum(~is_true)
    roc = np.cumsum(is_true)[~is_true].sum() / (true * false) if true and false else float(true > 0)
    return _named("auc", roc, _precision_recall_area(is_true), _precision_recall_area(~is_true))


def _precision_recall_area(is_hit: Flags) -> float:
    precisions = np.append(1.0, np.cumsum(is_hit) / np.arange(1, len(is_hit) + 1))
    return _share(((precisions[:-1] + precisions[1:]) / 2)[is_hit].sum(), is_hit.sum())
