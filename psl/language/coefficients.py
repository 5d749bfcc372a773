"""Coefficients of arithmetic rules: numbers, cardinalities and operations on them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from psl.errors import Location, RuleError

MAX_NUMBER = 1e12
#: Of brackets in a rule, and of operations in a coefficient. Trees are walked by recursion.
MAX_DEPTH = 50

_OPERATIONS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "@Min": np.minimum,
    "@Max": np.maximum,
}


@dataclass(frozen=True)
class Cardinality:
    """`|V|`: how many atoms the sum over V has, after its filter."""

    name: str
    location: Location | None = None


@dataclass(frozen=True)
class Operation:
    operator: str
    left: Coefficient
    right: Coefficient
    depth: int


Coefficient = float | Cardinality | Operation


def combine(operator: str, left: Coefficient, right: Coefficient) -> Coefficient:
    """An operation, worked out at once where no cardinality is in it."""
    if operator == "/" and right == 0:
        raise RuleError("Division by zero.", "Change the divisor.")
    if operator == "*" and left == 1:
        return right
    if operator in "*/" and right == 1:
        return left
    operation = Operation(operator, left, right, 1 + max(getattr(each, "depth", 0) for each in (left, right)))
    if operation.depth > MAX_DEPTH:
        raise RuleError("This coefficient is nested too deeply.", "Simplify it.")
    if isinstance(left, float) and isinstance(right, float):
        return finite(evaluate(operation, {}))
    return operation


def finite(number: Any) -> float:
    if not abs(number) <= MAX_NUMBER:
        raise RuleError(
            f"The number {number} is larger than {MAX_NUMBER:.0e}.", "Divide both sides of the rule."
        )
    return float(number)


def evaluate(coefficient: Coefficient, counts: Mapping[str, Any]) -> Any:
    """The value for each grounding, given arrays of cardinalities by variable name."""
    if isinstance(coefficient, Cardinality):
        return counts[coefficient.name]
    if isinstance(coefficient, Operation):
        with np.errstate(all="ignore"):
            operands = evaluate(coefficient.left, counts), evaluate(coefficient.right, counts)
            return _OPERATIONS[coefficient.operator](*operands)
    return coefficient


def cardinalities(coefficient: Coefficient) -> Iterator[Cardinality]:
    if isinstance(coefficient, Cardinality):
        yield coefficient
    elif isinstance(coefficient, Operation):
        yield from cardinalities(coefficient.left)
        yield from cardinalities(coefficient.right)


def spell(coefficient: Coefficient) -> str:
    """Text that parses back to the same coefficient."""
    if isinstance(coefficient, Cardinality):
        return f"|{coefficient.name}|"
    if isinstance(coefficient, Operation):
        left, right, operator = spell(coefficient.left), spell(coefficient.right), coefficient.operator
        return f"{operator}[{left}, {right}]" if operator[0] == "@" else f"({left} {operator} {right})"
    return repr(coefficient + 0.0).removesuffix(".0").replace("e+", "e")
