"""Cross-validation, in which nothing that a fold is tested on reaches what it learns."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from psl.compiled import Compiled
from psl.errors import DataError, PslError
from psl.learning.evaluation import Evaluation, Scores, labelled
from psl.learning.learn import Learned
from psl.model import Model
from psl.solving.program_kernels import HARD, TWO_SIDED


@dataclass(frozen=True)
class Fold:
    """Attributes:
    tested: The arguments of the atoms that were held out and scored.
    learned: None where the weights were not learned.
    """

    tested: list[tuple[Any, ...]]
    learned: Learned | None
    scores: Scores


@dataclass(frozen=True)
class CrossValidation:
    folds: tuple[Fold, ...]

    @property
    def mean(self) -> Scores:
        return self._over_folds(np.mean)

    @property
    def deviation(self) -> Scores:
        """The sample standard deviation of the folds' scores."""
        return self._over_folds(lambda scores: np.std(scores, ddof=1))

    def __str__(self) -> str:
        return ", ".join(
            f"{name}: {mean:.4f} ± {self.deviation[name]:.4f}" for name, mean in self.mean.items()
        )

    def _over_folds(self, summary: Callable[[list[float]], Any]) -> Scores:
        return {
            name: float(summary([fold.scores[name] for fold in self.folds])) for name in self.folds[0].scores
        }


def cross_validate(
    model: Model,
    metric: Evaluation,
    folds: int = 5,
    *,
    learn: bool = True,
    observe: bool = False,
    group: Callable[..., Hashable] | None = None,
    seed: int = 0,
    **options: Any,
) -> CrossValidation:
    """Each fold learns from the others' truths, from the given weights and parameters, and is then scored.

    Args:
        metric: Its predicate's targets are split.
        learn: False to score the weights as they are.
        observe: At each test, the other folds' truths are observations, as in collective classification.
        group: A function of an atom's arguments. Atoms for which it gives the same stay in one fold.
        options: For `Model.learn`.
    """
    if not isinstance(metric, Evaluation) or metric.include_observed:
        raise PslError("Cross-validation needs a psl.Evaluation that scores only targets.")
    if not isinstance(folds, int | np.integer) or folds < 2:
        raise PslError(f"There cannot be {folds!r} folds.", "Ask for 2 or more.")
    compiled = model.compile()
    database = compiled.grounding.database
    key = database.schema(metric.predicate).key
    table = database.tables[key]
    targets = table.where(table.variables >= 0)
    atoms = list(zip(*database.decode(key, targets.arguments), strict=True))
    rows, truths = labelled(table, compiled.truths.get(key), table.variables >= 0)
    groups = _groups(compiled, metric, atoms, group)

    # Groups with truths are dealt out first, and the true before the false, so that each fold gets its share.
    heights = np.full(groups.max(initial=-1) + 1, -1.0)
    np.maximum.at(heights, groups[table.variables[rows]], truths >= metric.threshold)
    if (count := np.count_nonzero(heights >= 0)) < folds:
        problem = f"The truths of {metric.predicate} fall into {count} group(s), too few for {folds} folds."
        raise DataError(problem, "Give more truths, or a `group` of your own.")
    dealt = np.empty(len(heights), int)
    dealt[np.lexsort([np.random.default_rng(seed % 2**32).random(len(heights)), -heights])] = (
        np.arange(len(heights)) % folds
    )

    networks, done = [each.network for each in model.predicates.values() if each.network], []
    states = [network.state() for network in networks]
    for fold in range(folds):
        hidden, learned, tested = dealt[groups] == fold, None, compiled
        try:
            if learn:
                learned = model.copy().learn(metric=metric, hidden=hidden, **options)
                tested = model.predicted(compiled).change(weights=learned.weights)
        finally:
            for network, state in zip(networks, states, strict=True):
                network.module.load_state_dict(state)
        if observe:
            is_known = ~hidden[table.variables[rows]]
            known = zip(*database.decode(key, table.arguments[rows[is_known]]), truths[is_known], strict=True)
            tested = tested.change(observe={key: list(known)})
        result = tested.solve()
        scorer = metric.scorer(tested.grounding.database, tested.truths, ~hidden)
        held = [atom for atom, is_held in zip(atoms, hidden[targets.variables], strict=True) if is_held]
        done.append(Fold(held, learned, scorer(result.values)))
    return CrossValidation(tuple(done))


def _groups(
    compiled: Compiled,
    metric: Evaluation,
    atoms: list[tuple[Any, ...]],
    group: Callable[..., Hashable] | None,
) -> Any:
    """A label for each variable, the same for those whose truths give each other away.

    Those are the categories of one entity, a pair and its mirror, and whatever a hard equality ties.
    """
    database, program = compiled.grounding.database, compiled.grounding.program
    table = database.tables[database.schema(metric.predicate).key]
    targets, count = table.where(table.variables >= 0), program.variable_count
    firsts: dict[Hashable, int] = {}
    if group is not None:
        partners = np.array([firsts.setdefault(group(*atom), at) for at, atom in enumerate(atoms)], int)
    elif metric.has_categories:
        partners = metric.groups(targets, metric.predicate)
    else:
        partners = targets.find(targets.arguments, [1, 0] if table.arity == 2 else None)
    ties = targets.variables[partners >= 0], targets.variables[partners[partners >= 0]]
    links = sparse.csr_array((np.ones(len(ties[0])), ties), shape=(count, count))

    equalities = program.matrix(program.terms_of_rules(program.kinds == HARD | TWO_SIDED))
    rows = abs(equalities.coefficients)
    if group is not None:
        rows = rows[np.diff(rows.indptr) == 2]
    graph = sparse.block_array([[links, rows.T], [rows, sparse.csr_array((rows.shape[0],) * 2)]])
    return connected_components(graph, directed=False)[1][:count]
