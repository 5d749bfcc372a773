"""Logical and arithmetic expressions. The parser builds them with the operators that users write."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from psl.errors import Location, RuleError
from psl.language.coefficients import Cardinality, Coefficient, combine, finite, spell
from psl.language.terms import Argument, Summed, Symbolic, Term, Variable


class Expression(Symbolic):
    """`&`, `|`, `~`, `>>` and `<<` build logic; `+ - * /`, `<=`, `>=` and `==` build arithmetic."""

    __array_ufunc__ = None  # So that a numpy number on the left defers to these operators.

    def __hash__(self) -> int:
        return id(self)

    def __and__(self, other: Expression) -> And:
        return And((*_parts(self, And), *_parts(other, And)))

    def __or__(self, other: Expression) -> Or:
        return Or((*_parts(self, Or), *_parts(other, Or)))

    def __invert__(self) -> Formula:
        return self.operand if isinstance(self, Not) else Not(as_formula(self))

    def __rshift__(self, head: Expression) -> Implication:
        return Implication(as_formula(self), as_formula(head))

    def __lshift__(self, body: Expression) -> Implication:
        return Implication(as_formula(body), as_formula(self))

    def __add__(self, other: Operand) -> Linear:
        left, right = as_linear(self), as_linear(other)
        if left.is_coefficient and right.is_coefficient:
            return _lone(combine("+", left.coefficient, right.coefficient))
        return Linear(left.summands + right.summands)

    def __radd__(self, other: Operand) -> Linear:
        return as_linear(other) + self

    def __neg__(self) -> Linear:
        return -1 * self

    def __sub__(self, other: Operand) -> Linear:
        left, right = as_linear(self), as_linear(other)
        if left.is_coefficient and right.is_coefficient:
            return _lone(combine("-", left.coefficient, right.coefficient))
        return left + -right

    def __rsub__(self, other: Operand) -> Linear:
        return as_linear(other) - self

    def __mul__(self, other: Operand) -> Linear:
        left, right = as_linear(self), as_linear(other)
        if not left.is_coefficient:
            left, right = right, left
        factor = left.coefficient
        return Linear(tuple(Summand(combine("*", factor, scale), atom) for scale, atom in right.summands))

    def __rmul__(self, other: Operand) -> Linear:
        return as_linear(other) * self

    def __truediv__(self, other: Operand) -> Linear:
        divisor, summands = as_linear(other).coefficient, as_linear(self).summands
        return Linear(tuple(Summand(combine("/", scale, divisor), atom) for scale, atom in summands))

    def __rtruediv__(self, other: Operand) -> Linear:
        return as_linear(other) / self

    def __le__(self, other: Operand) -> Inequality:
        return Inequality(as_linear(self), "<=", as_linear(other))

    def __ge__(self, other: Operand) -> Inequality:
        return Inequality(as_linear(self), ">=", as_linear(other))

    def __eq__(self, other: Operand) -> Inequality:  # type: ignore[override]
        return Inequality(as_linear(self), "=", as_linear(other))


@dataclass(frozen=True, eq=False, repr=False)
class Atom(Expression):
    """A predicate, by its upper-case name, applied to arguments."""

    predicate: str
    arguments: tuple[Argument, ...]
    location: Location | None = None

    @property
    def summed(self) -> tuple[Summed, ...]:
        return tuple(argument for argument in self.arguments if isinstance(argument, Summed))

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Expression):
    """`==`, `!=` or `%` (strictly before) between two constants."""

    operator: str
    left: Term
    right: Term

    @property
    def arguments(self) -> tuple[Term, Term]:
        return self.left, self.right

    def __str__(self) -> str:
        return f"({self.left} {self.operator} {self.right})"


@dataclass(frozen=True, eq=False, repr=False)
class Not(Expression):
    operand: Formula

    def __str__(self) -> str:
        return f"!{_bracketed(self.operand)}"


@dataclass(frozen=True, eq=False, repr=False)
class And(Expression):
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return " & ".join(map(_bracketed, self.parts))


@dataclass(frozen=True, eq=False, repr=False)
class Or(Expression):
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return " | ".join(map(_bracketed, self.parts))


@dataclass(frozen=True, eq=False, repr=False)
class Implication(Expression):
    body: Formula
    head: Formula

    def __str__(self) -> str:
        return f"{self.body} -> {self.head}"


class Summand(NamedTuple):
    coefficient: Coefficient
    atom: Atom | Comparison | None


@dataclass(frozen=True, eq=False, repr=False)
class Linear(Expression):
    summands: tuple[Summand, ...]

    @property
    def is_coefficient(self) -> bool:
        return len(self.summands) == 1 and self.summands[0].atom is None

    @property
    def coefficient(self) -> Coefficient:
        if not self.is_coefficient:
            raise RuleError(
                f"{self} stands where a coefficient must.",
                "Rules are linear: multiply and divide atoms by numbers and cardinalities only.",
            )
        return self.summands[0].coefficient

    def __str__(self) -> str:
        text, after_number = "", False
        for coefficient, atom in self.summands:
            if text and isinstance(coefficient, float) and coefficient < 0:
                text, coefficient = text + " - ", -coefficient
            elif text:
                text += " + "
            factors = [spell(coefficient)] if atom is None or coefficient != 1 else []
            product = " * ".join(factors if atom is None else [*factors, str(atom)])
            # Without the brackets, Java PSL would add the two numbers first.
            text += f"({product})" if after_number and factors and atom is not None else product
            after_number = atom is None
        return text


@dataclass(frozen=True, eq=False, repr=False)
class Inequality(Expression):
    """Two linear expressions related by `<=`, `>=` or `=`."""

    left: Linear
    operator: str
    right: Linear

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


Formula = Atom | Comparison | Not | And | Or
Operand = Expression | float


def count(variable: Variable | Summed) -> Linear:
    """`|V|`: the number of atoms in the sum over `variable`."""
    return _lone(Cardinality(variable.name, variable.location))


def minimum(left: Operand, right: Operand) -> Linear:
    """`@Min[left, right]` of two coefficients."""
    return _lone(combine("@Min", as_linear(left).coefficient, as_linear(right).coefficient))


def maximum(left: Operand, right: Operand) -> Linear:
    """`@Max[left, right]` of two coefficients."""
    return _lone(combine("@Max", as_linear(left).coefficient, as_linear(right).coefficient))


def as_formula(value: object) -> Formula:
    if isinstance(value, Formula):
        return value
    raise RuleError(
        f"{value} cannot be part of a logical formula.",
        "A rule is logical or arithmetic, with one implication at most. In Python, >> binds tighter "
        "than & and |, so bracket each side: (P(X) & Q(X)) >> R(X).",
    )


def as_linear(value: object) -> Linear:
    if isinstance(value, Linear):
        return value
    if isinstance(value, Atom | Comparison):
        return Linear((Summand(1.0, value),))
    if isinstance(value, Real):
        return _lone(finite(value))
    raise RuleError(
        f"{value} cannot be part of an arithmetic rule.", "Use atoms and numbers; for !P(X), write 1 - P(X)."
    )


def leaves(expression: Expression) -> Iterator[Atom | Comparison]:
    """The atoms and comparisons of an expression, from left to right."""
    match expression:
        case Atom() | Comparison():
            yield expression
        case Not(operand):
            yield from leaves(operand)
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part)
        case Implication(left, right) | Inequality(left, _, right):
            yield from leaves(left)
            yield from leaves(right)
        case Linear(summands):
            yield from (atom for _, atom in summands if atom is not None)


def _lone(coefficient: Coefficient) -> Linear:
    return Linear((Summand(coefficient, None),))


def _parts(expression: Expression, connective: type[And] | type[Or]) -> tuple[Formula, ...]:
    return expression.parts if isinstance(expression, connective) else (as_formula(expression),)


def _bracketed(formula: Formula) -> str:
    return f"({formula})" if isinstance(formula, And | Or) else str(formula)
