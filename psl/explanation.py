"""Why an atom has its value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, overload

import numpy as np

from psl.errors import DataError
from psl.facts.batch import spell_atom
from psl.ground_rules import GroundRule, ground_rule
from psl.language.rules import Rule
from psl.native import Floats
from psl.result import Result
from psl.solving.matrices import Matrix
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED
from psl.solving.solve import Options, Solution, Start, solve
from psl.solving.spread import narrowed

_SHOWN = 20
#: Forces below this share of the strongest are the solver's noise.
_NOISE = 1e-6
_KINK = 1e-4


class RuleSummary(NamedTuple):
    """Attributes:
    groundings: Those that have a target and can be unsatisfied.
    dissatisfaction: The sum of their distances, squared if the rule is.
    energy: That times the weight; 0 for a hard rule.
    """

    rule: Rule
    groundings: int
    dissatisfaction: float
    energy: float


@dataclass(frozen=True)
class Explanation(Sequence[GroundRule]):
    """The ground rules that push on an atom. Their forces add up to 0, unless the value is 0 or 1."""

    atom: str
    value: float
    is_target: bool
    pushes: tuple[GroundRule, ...]

    @overload
    def __getitem__(self, index: int) -> GroundRule: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[GroundRule]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self.pushes[index]

    def __len__(self) -> int:
        return len(self.pushes)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        reason = "" if self.pushes else " (no rule pushes it)" if self.is_target else " (observed)"
        yield f"{self.atom} = {self.value:.4f}{reason}"
        for push in self.pushes[:_SHOWN]:
            yield f"  {'up  ' if push.force > 0 else 'down'} {abs(push.force):9.4f}  {push}"
        if rest := self.pushes[_SHOWN:]:
            yield f"  and {len(rest)} weaker ones, {sum(push.force for push in rest):+.4f} in all"


def summarise_rules(result: Result) -> list[RuleSummary]:
    program = result.grounding.program
    totals, counts = program.dissatisfactions(result.values).tolist(), program.term_counts().tolist()
    return [
        RuleSummary(rule, count, total, total * (rule.weight or 0.0))
        for rule, count, total in zip(result.rules, counts, totals, strict=True)
    ]


def explain(result: Result, predicate: Any, arguments: tuple[Any, ...]) -> Explanation:
    database, program = result.grounding.database, narrowed(result.grounding.program)
    key, row = result.find(predicate, arguments)
    if row < 0:
        shown = f"{key}({', '.join(map(repr, arguments))})"
        raise DataError(
            f"{shown} is neither observed nor a target.", "Constants are exact, in letter case too."
        )
    table = database.tables[key]
    atom, variable = (
        spell_atom(database.schemas[key], database.symbols, table.arguments[row]),
        table.variables[row],
    )
    value = result.value(predicate, *arguments)
    if variable < 0:
        return Explanation(atom, value, False, ())

    terms = program.matrix(program.terms_with(np.arange(program.variable_count) == variable))
    solution = result.solution
    if not (program.kinds[terms.rules] & SQUARED).all():
        # Presolve hides the duals of hard rules and of hinges at their kink, so solve without it.
        start = Start(solution, [variable])
        integers = database.integers()
        pins = None if integers is None else np.where(integers, solution.values, np.nan)
        solution = solve(program, Options(tolerance=1e-7, nearness=1e-4), start, None, pins, simplify=False)
    forces = -term_duals(program, terms, solution) * terms.coefficients[:, [variable]].toarray()[:, 0]
    felt = np.flatnonzero(np.abs(forces) > max(_NOISE * np.abs(forces).max(initial=0), 1e-12))
    # Rounded, so that forces that balance keep the order of their rules.
    strongest = felt[np.argsort(-np.log(np.abs(forces[felt])).round(3), kind="stable")]
    pushes = tuple(
        replace(
            ground_rule(result.grounding, result.rules, int(terms.numbers[at]), result.values),
            force=float(forces[at]),
        )
        for at in strongest
    )
    return Explanation(atom, value, True, pushes)


def term_duals(program: Program, terms: Matrix, solution: Solution) -> Floats:
    """The derivative of each term's energy by its distance; a hard term's multiplier."""
    kinds = program.kinds[terms.rules]
    distances = terms.coefficients @ solution.values + terms.constants
    duals, is_squared = np.empty(len(kinds)), kinds & SQUARED > 0
    pressing = np.where(kinds & TWO_SIDED, distances, np.maximum(distances, 0))
    duals[is_squared] = 2 * program.weights[terms.rules[is_squared]] * pressing[is_squared]
    duals[~is_squared] = solution.duals[program.dual_places(terms.numbers[~is_squared])]
    # Away from its kink a hinge's dual is known, even if all its variables were pinned.
    is_clear = ~is_squared & (np.abs(distances) > _KINK)
    duals[is_clear] = np.where(kinds & HARD, 0.0, program.weights[terms.rules])[is_clear] * np.sign(
        pressing[is_clear]
    )
    duals[program.weights[terms.rules] == 0] = 0.0  # What is stored is from before the weight became 0.
    return duals
