"""The arguments of atoms: variables, constants and summation variables."""

from __future__ import annotations

import re
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, NoReturn

from psl.errors import Location, RuleError

if TYPE_CHECKING:
    from psl.language.expressions import Comparison

ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n", "r": "\r"}
_ESCAPED = str.maketrans({plain: "\\" + letter for letter, plain in ESCAPES.items() if plain != '"'})


def check_name(name: str, what: str) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"[^\W\d_]\w*", name):
        raise RuleError(
            f"{name!r} cannot name a {what}.",
            "Start with a letter, then use letters, digits and underscores.",
        )
    return name


def constant_text(value: object) -> str:
    """The text by which a constant is known. 1, 1.0 and "1" are one constant."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def quote(text: str) -> str:
    return f"'{text.translate(_ESCAPED)}'"


class Symbolic:
    """Part of a rule. Python's `and`, `or`, `not` and chained comparisons would silently drop parts."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"{self} has no truth value. Write & | ~ for and, or, not, and put comparisons in brackets."
        )

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Symbolic):
    text: str
    location: Location | None = None

    def __str__(self) -> str:
        return quote(self.text)


@dataclass(frozen=True, eq=False, repr=False)
class Variable(Symbolic):
    """`A == B`, `A != B` and `A < B` (or `A % B`) compare constants; `+A` sums over them."""

    name: str
    location: Location | None = None

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return id(self)

    def __pos__(self) -> Summed:
        return Summed(self.name, self.location)

    def __eq__(self, other: object) -> Comparison:  # type: ignore[override]
        return _compare("==", self, other)

    def __ne__(self, other: object) -> Comparison:  # type: ignore[override]
        return _compare("!=", self, other)

    def __lt__(self, other: object) -> Comparison:
        return _compare("%", self, other)

    def __gt__(self, other: object) -> Comparison:
        return _compare("%", other, self)

    __mod__ = __lt__


@dataclass(frozen=True, eq=False, repr=False)
class Summed(Symbolic):
    """`+V`: the atom stands for its sum over this argument."""

    name: str
    location: Location | None = None

    def __str__(self) -> str:
        return f"+{self.name}"


Term = Variable | Constant
Argument = Variable | Constant | Summed


def variables(names: str) -> tuple[Variable, ...]:
    """Variables from names set apart by spaces or commas: `A, B = variables("A B")`."""
    return tuple(Variable(check_name(name, "variable")) for name in names.replace(",", " ").split())


def as_term(value: object) -> Term:
    if isinstance(value, Variable | Constant):
        return value
    if isinstance(value, str | Real):
        return Constant(constant_text(value))
    raise RuleError(
        f"{value!r} cannot be an argument.", "Give a variable from psl.variables(), a string or a number."
    )


def _compare(operator: str, left: object, right: object) -> Comparison:
    from psl.language.expressions import Comparison

    return Comparison(operator, as_term(left), as_term(right))
