"""A rule: an expression with its weight, exponent and filters, checked for what needs no data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple

from psl.errors import Location, PslError, RuleError
from psl.language.coefficients import cardinalities, spell
from psl.language.expressions import (
    And,
    Atom,
    Comparison,
    Expression,
    Formula,
    Implication,
    Inequality,
    Not,
    Or,
    leaves,
)
from psl.language.terms import Summed, Variable

#: Beyond these, the solver's arithmetic would overflow.
MIN_WEIGHT, MAX_WEIGHT = 1e-50, 1e20


class Literal(NamedTuple):
    atom: Atom | Comparison
    positive: bool


class Filter(NamedTuple):
    """`{V: formula}`: the sum over V keeps the constants for which the formula is true."""

    variable: Variable
    formula: Formula


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """A weight of None makes a hard rule. Rules are equal when they print the same."""

    expression: Expression
    weight: float | None = None
    squared: bool = False
    filters: tuple[Filter, ...] = ()
    location: Location | None = None
    #: Java PSL would group the numbers of its text in another way.
    is_regrouped: bool = False

    def __post_init__(self) -> None:
        self._check_weight()
        if isinstance(self.expression, Inequality):
            self._check_sums(self.expression)
        else:
            self._check_clause()

    @property
    def hard(self) -> bool:
        return self.weight is None

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        """Every atom, those of filters included."""
        expressions = (self.expression, *(formula for _, formula in self.filters))
        return tuple(leaf for part in expressions for leaf in leaves(part) if isinstance(leaf, Atom))

    @cached_property
    def predicates(self) -> frozenset[str]:
        return frozenset(atom.predicate for atom in self.atoms)

    @property
    def conclusions(self) -> frozenset[str]:
        """The predicates of the head; all those of the expression if it is no implication."""
        head = self.expression.head if isinstance(self.expression, Implication) else self.expression
        return frozenset(leaf.predicate for leaf in leaves(head) if isinstance(leaf, Atom))

    def clause(self) -> list[Literal]:
        """A logical rule as one disjunction."""
        if isinstance(self.expression, Implication):
            body = self._literals(self.expression.body, And)
            negated_body = [Literal(atom, not positive) for atom, positive in body]
            return [*negated_body, *self._literals(self.expression.head, Or)]
        return list(self._literals(self.expression, Or))

    def body(self, ending: str = "") -> str:
        """The expression and the filters, with `ending` between."""
        filters = "".join(f" {{{variable}: {formula}}}" for variable, formula in self.filters)
        return f"{self.expression}{ending}{filters}"

    def __str__(self) -> str:
        if self.weight is None:
            return self.body(" .")
        return f"{spell(float(self.weight))}: {self.body(' ^2' if self.squared else '')}"

    def __repr__(self) -> str:
        return f"<Rule {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def error(
        self, problem: str, remedy: str, location: Location | None = None, kind: type[PslError] = RuleError
    ) -> PslError:
        """An error at `location`; a rule built from operators has none, and is quoted instead."""
        location = location or self.location
        return kind(problem if location else f"{problem}\n    {self.expression}", remedy, location)

    def _literals(self, formula: Expression, connective: type[And] | type[Or]) -> Iterator[Literal]:
        for part in formula.parts if isinstance(formula, connective) else (formula,):
            atom = part.operand if isinstance(part, Not) else part
            if not isinstance(atom, Atom | Comparison):
                raise self.error(
                    f"{part} is not a single atom or its negation.",
                    "A logical rule is a disjunction, or a conjunction that implies a disjunction: "
                    "P(X) & !Q(X) -> R(X) | S(X). Split this one into several rules.",
                )
            yield Literal(atom, atom is part)

    def _check_weight(self) -> None:
        if self.weight is None:
            if self.squared:
                raise self.error("A hard rule cannot be squared.", "Give it a weight, or drop the square.")
        elif not isinstance(self.weight, Real) or not (
            self.weight == 0 or MIN_WEIGHT <= float(self.weight) <= MAX_WEIGHT
        ):
            raise self.error(
                f"The weight {self.weight!r} is not 0 or a number from {MIN_WEIGHT} to {MAX_WEIGHT}.",
                "Only the weights' ratios matter. To discourage something, negate the head.",
            )

    def _check_clause(self) -> None:
        self.clause()
        if self.filters or any(atom.summed for atom in self.atoms):
            raise self.error(
                "A logical rule cannot have a sum or a filter.", "Write it as arithmetic, with <=, >= or =."
            )

    def _check_sums(self, inequality: Inequality) -> None:
        arguments = [argument for leaf in leaves(inequality) for argument in leaf.arguments]
        ordinary = {argument.name for argument in arguments if isinstance(argument, Variable)}
        summed: set[str] = set()
        for argument in arguments:
            if isinstance(argument, Summed):
                if argument.name in summed | ordinary:
                    problem = f"The summation variable {argument.name} appears more than once."
                    raise self.error(problem, "Give each sum a variable of its own.", argument.location)
                summed.add(argument.name)

        summands = inequality.left.summands + inequality.right.summands
        counted = [each for coefficient, _ in summands for each in cardinalities(coefficient)]
        mentions = [(each.name, each.location) for each in counted]
        for name, location in mentions + [(each.name, each.location) for each, _ in self.filters]:
            if name not in summed:
                remedy = f"Cardinalities and filters belong to sums: write +{name} in an atom."
                raise self.error(f"{name} is not a summation variable.", remedy, location)

        for variable, formula in self.filters:
            allowed = ordinary | {variable.name}
            for argument in (argument for leaf in leaves(formula) for argument in leaf.arguments):
                if isinstance(argument, Summed) or (
                    isinstance(argument, Variable) and argument.name not in allowed
                ):
                    remedy = f"It may use {', '.join(sorted(allowed))} and constants."
                    problem = f"The filter of {variable} cannot use {argument}."
                    raise self.error(problem, remedy, argument.location)
