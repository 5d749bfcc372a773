"""What is declared about a predicate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from psl.errors import DataError, suggest

MAX_ARITY = 64

#: None is a column with no declared type, which takes any constant.
ColumnType = type[str] | type[int] | type[float] | None

_TYPES: dict[str, ColumnType] = {
    "UniqueStringID": str,
    "UniqueIntID": int,
    "String": str,
    "Int": int,
    "Integer": int,
    "Long": int,
    "Double": float,
    "Any": None,
}


@dataclass(frozen=True)
class Schema:
    """Attributes:
    open: Unlisted atoms are unknown, where those of a closed predicate are 0.
    derive: The grounder adds a target for each unlisted atom that a rule's head reaches.
    function: Gives the values of atoms, from one array of constants for each argument.
    pinned: Observations are kept as variables, so that a solve can be given new values for them.
    integer: Each target is 0 or 1.
    neural: A network gives its values.
    columns: The user's names for the arguments, if any.
    """

    name: str
    types: tuple[ColumnType, ...]
    open: bool = False
    derive: bool = False
    function: Callable[..., Any] | None = None
    pinned: bool = False
    integer: bool = False
    neural: bool = False
    columns: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.name.upper()

    @property
    def arity(self) -> int:
        return len(self.types)

    @property
    def has_variables(self) -> bool:
        return self.open or self.pinned


def column_types(name: str, arity: int | None, types: Sequence[str | type] | None) -> tuple[ColumnType, ...]:
    """The type of each argument, from Python's types or Java PSL's names for them."""
    if arity is None and types is not None:
        arity = len(types)
    if not isinstance(arity, Integral) or not 1 <= arity <= MAX_ARITY:
        raise DataError(f"{name} has the arity {arity!r}.", f"Give it from 1 to {MAX_ARITY} arguments.")
    if types is None:
        return (None,) * arity
    if isinstance(types, str) or len(types) != arity:
        raise DataError(f"{name} has {arity} arguments, but the types {types!r}.", "List a type for each.")
    return tuple(_column_type(name, each) for each in types)


def _column_type(name: str, given: Any) -> ColumnType:
    if given in (str, int, float, None):
        return given
    for spelling, column_type in _TYPES.items():
        if str(given).lower() == spelling.lower():
            return column_type
    remedy = suggest(str(given), _TYPES, f"The types are {', '.join(_TYPES)}.")
    raise DataError(f"{name} has an argument of the unknown type {given!r}.", remedy)
