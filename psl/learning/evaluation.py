"""Score inferred values against truths, with the four evaluators of Java PSL and one of ranks."""

import re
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
    "rank": ("MRR", "hits@1", "hits@3", "hits@10"),
}
#: Predictions that agree to this many decimals are tied.
_DECIMALS = 9


class NothingToScoreError(DataError):
    """A predicate's targets lack the truths that a metric needs."""


class Labelled(NamedTuple):
    """Rows of a predicate's table, and their truths."""

    rows: Any
    truths: Floats


@dataclass(frozen=True)
class Evaluation:
    """How to score one predicate.

    Attributes:
        evaluator: A key of `METRICS`, or Java PSL's class name.
        metric: The one that learning should improve. Any `hits@k` can be asked for.
        threshold: Values from here up count as true.
        categories: The places of the arguments that make the category, or the answer that is ranked.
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
        if kind == "rank" and re.fullmatch(r"hits@[1-9][0-9]{0,8}", self.metric.lower()):
            names[self.metric.lower()] = self.metric.lower()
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

    @property
    def has_categories(self) -> bool:
        return self.evaluator in ("categorical", "rank")

    def scorer(
        self, database: Database, truths: Mapping[str, Table], hidden: Flags | None = None
    ) -> Callable[[Floats], Scores]:
        """A function from the solver's values to all this evaluator's metrics.

        The variables that `hidden` flags are not scored.
        """
        schema = database.schema(self.predicate)
        table, given = database.tables[schema.key], truths.get(schema.key)
        scored = (table.variables >= 0) | (self.include_observed or schema.neural)
        scored &= unhidden(table, hidden)
        rows, truth = labelled(table, given, scored, self.close_truth or self.evaluator == "rank")
        if not len(rows) or (self.has_categories and not (truth >= self.threshold).any()):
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
            groups, right = self.groups(table, schema.name), rows[truth >= 1]
            return lambda values: _categorical(np.where(scored, table.valued(values), -1.0), groups, right)
        is_true = truth >= self.threshold
        if self.evaluator == "rank" and given is not None:
            groups = self.groups(table, schema.name)[rows]
            # An answer that is not even a target has been missed. No fold of the targets holds it.
            missed = (given.values >= self.threshold) & (table.find(given.arguments) < 0) & (hidden is None)
            names = list(dict.fromkeys([*METRICS["rank"], self.metric]))
            return lambda values: _ranks(table.valued(values)[rows], is_true, groups, missed.sum(), names)
        if is_true.all() or not is_true.any():
            raise NothingToScoreError(
                f"The truths of {schema.name} are all on one side of {self.threshold}, so it has no area.",
                "List false atoms too, or count the unlisted as false with close_truth (eval.closetruth).",
            )
        return lambda values: _auc(table.valued(values)[rows], is_true)

    def groups(self, table: Table, name: str) -> Any:
        """For each row, the first row that differs from it only in category."""
        if not self.categories or not all(-table.arity <= at < table.arity for at in self.categories):
            problem = (
                f"{name} has {table.arity} argument(s), so {list(self.categories)} cannot be its category."
            )
            raise DataError(problem, "Count arguments from 0.")
        entities = Table(np.delete(table.arguments, list(self.categories), axis=1))
        return entities.find(entities.arguments)


def unhidden(table: Table, hidden: Flags | None) -> Any:
    """The rows that are not targets flagged in `hidden`, nor derived since it was made."""
    return hidden is None or ~np.append(hidden, [True, False])[np.minimum(table.variables, len(hidden))]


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


def _auc(predictions: Floats, is_true: Flags) -> Scores:
    """Atoms that tie share their hits evenly. The negative class is ranked from low to high."""
    _, places, sizes = np.unique(predictions.round(_DECIMALS), return_inverse=True, return_counts=True)
    true = np.bincount(places, is_true)
    false = sizes - true
    roc = true @ (false.cumsum() - false / 2) / (true.sum() * false.sum())
    hits = np.repeat(true / sizes, sizes)
    return _named("auc", roc, _precision_recall_area(hits[::-1]), _precision_recall_area(1 - hits))


def _precision_recall_area(hits: Floats) -> float:
    precisions = hits.cumsum() / np.arange(1, len(hits) + 1)
    return (np.append(precisions[0], precisions[:-1]) + precisions) @ hits / (2 * hits.sum())


def _ranks(predictions: Floats, is_true: Flags, groups: Any, missed: int, names: list[str]) -> Scores:
    """Each true answer is ranked among the false ones to its question, of which those that tie count half."""
    unit = 10**_DECIMALS
    firsts = groups.astype(np.int64) * (unit + 1)
    keys = firsts + np.rint((1 - predictions) * unit).astype(np.int64)
    rivals, keys = np.sort(keys[~is_true]), keys[is_true]
    above = (np.searchsorted(rivals, keys) + np.searchsorted(rivals, keys, side="right")) / 2
    ranks = np.append(1 + above - np.searchsorted(rivals, firsts[is_true]), np.full(missed, np.inf))
    return {
        name: float(np.mean(1 / ranks if name == "MRR" else ranks <= int(name.removeprefix("hits@"))))
        for name in names
    }
