"""What a solve gives."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from psl.errors import DataError, NotSolvedError
from psl.facts.table import Table
from psl.language.rules import Rule
from psl.native import Floats, IntTable
from psl.regrounding import Grounding
from psl.solving.solve import ITERATION_LIMIT, Solution

if TYPE_CHECKING:
    from psl.explanation import Explanation, RuleSummary


class Result:
    """`result[P]` maps the arguments of each of P's targets to its value. P is a predicate or its name.

    Attributes:
        status: "optimal"; "rounded", if whole values are not proved the best; or "iteration limit".
        energy: The sum of each soft ground rule's weight times its distance, squared where asked.
        bound: No values have less energy than this, to within the tolerance.
        violation: How far the worst hard ground rule is off.
        error: An estimate of the most that a value is off the optimum.
        iterations: The most that any component took.
        seconds: The time of the solve, without grounding.
    """

    def __init__(
        self,
        grounding: Grounding,
        rules: tuple[Rule, ...],
        truths: Mapping[str, Table],
        solution: Solution,
        seconds: float,
    ) -> None:
        self.grounding, self.rules, self.truths, self.solution = grounding, rules, truths, solution
        self.status, self.iterations, self.seconds = solution.status, solution.iterations, seconds
        self.energy, self.violation, self.error = solution.energy, solution.violation, solution.error
        self.bound, self._trusted = self.energy - solution.gap, self.solved

    @property
    def solved(self) -> bool:
        return self.status != ITERATION_LIMIT

    @property
    def term_count(self) -> int:
        return int(self.term_counts().sum())

    def term_counts(self) -> Any:
        """For each rule."""
        counts = self.solution.term_counts
        return self.grounding.program.term_counts() if counts is None else counts

    @property
    def untouched(self) -> int:
        """How many targets are in no ground rule, and are therefore 0."""
        tables, used = self.grounding.database.tables.values(), self.solution.tally.used
        return sum(int(np.count_nonzero(~used[table.variables[table.variables >= 0]])) for table in tables)

    def __repr__(self) -> str:
        return (
            f"<Result {self.status}: energy {self.energy:.8g}, worst violation {self.violation:.1e}, "
            f"{self.iterations} iterations, {self.seconds:.3f} s>"
        )

    def unfinished(self) -> Result:
        """This result, with its values readable even though the solver stopped at its limit."""
        result = Result(self.grounding, self.rules, self.truths, self.solution, self.seconds)
        result._trusted = True
        return result

    def __getitem__(self, predicate: Any) -> dict[tuple[Any, ...], float]:
        columns, values = self.columns(predicate)
        return dict(zip(zip(*columns, strict=True), values.tolist(), strict=True))

    def value(self, predicate: Any, *arguments: Any) -> float:
        """The value of one atom, inferred or observed. An atom that is not listed has 0."""
        key, row = self.find(predicate, arguments)
        table = self.grounding.database.tables[key]
        if row < 0:
            return 0.0
        return float(self.values[table.variables[row]] if table.variables[row] >= 0 else table.values[row])

    def find(self, predicate: Any, arguments: tuple[Any, ...]) -> tuple[str, int]:
        """The key of an atom's table, and its row there or -1."""
        database = self.grounding.database
        schema = database.schema(predicate)
        if len(arguments) != schema.arity:
            raise DataError(f"{schema.name} takes {schema.arity} argument(s), not {len(arguments)}.")
        if schema.function is not None:
            raise DataError(f"{schema.name} is a function, so it has no listed atoms.", "Call the function.")
        row = database.row_of(schema.key, arguments)
        if row < 0 and len(arguments) == 1 and isinstance(arguments[0], tuple):
            row = database.row_of(schema.key, arguments[0])  # A key of `result[P]`.
        return schema.key, row

    @property
    def values(self) -> Floats:
        """By the solver's variables."""
        if not self._trusted:
            remedy = "Raise max_iterations. To read the values so far, use unfinished()."
            raise NotSolvedError(
                f"The solver stopped after {self.iterations:,} iterations, short of the optimum.", remedy
            )
        return self.solution.values

    def targets(self, predicate: Any) -> tuple[IntTable, Floats]:
        """The ids of the targets' arguments, and their values."""
        database = self.grounding.database
        table = database.tables[database.schema(predicate).key]
        is_target = table.variables >= 0
        return table.arguments[is_target], self.values[table.variables[is_target]]

    def columns(self, predicate: Any) -> tuple[list[list[Any]], Floats]:
        """A list of constants for each argument of the targets, and their values."""
        database = self.grounding.database
        arguments, values = self.targets(predicate)
        return database.decode(database.schema(predicate).key, arguments), values

    def to_pandas(self, predicate: Any, names: list[str] | None = None) -> Any:
        """A column for each argument, and `value`. Names are those of the facts' frame, or else `arg1`..."""
        import pandas

        return pandas.DataFrame(self._named_columns(predicate, names))

    def to_polars(self, predicate: Any, names: list[str] | None = None) -> Any:
        """As `to_pandas`."""
        import polars

        return polars.DataFrame(self._named_columns(predicate, names), strict=False)

    def explain(self, predicate: Any, *arguments: Any) -> Explanation:
        """The ground rules that push an atom up or down, the strongest first."""
        from psl.explanation import explain

        return explain(self, predicate, arguments)

    def by_rule(self) -> list[RuleSummary]:
        """Each rule's number of groundings and total dissatisfaction."""
        from psl.explanation import summarise_rules

        return summarise_rules(self)

    def evaluate(self, predicate: Any, evaluator: str, **options: Any) -> dict[str, float]:
        """Score a predicate against its truths: "continuous", "discrete", "categorical", "auc" or "rank"."""
        from psl.learning.evaluation import Evaluation

        return Evaluation(predicate, evaluator, **options).scorer(self.grounding.database, self.truths)(
            self.values
        )

    def _named_columns(self, predicate: Any, names: list[str] | None) -> dict[str, Any]:
        columns, values = self.columns(predicate)
        given = self.grounding.database.schema(predicate).columns
        names = list(names or given or (f"arg{at + 1}" for at in range(len(columns))))
        last = "value"
        while last in names:
            last += "_"
        if not len(set(names)) == len(names) == len(columns):
            raise DataError(f"Give {len(columns)} different names, one for each argument.")
        return {**dict(zip(names, columns, strict=True)), last: values}
