"""Constants, each known by a small integer."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, filterfalse
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from psl.facts.rows import Coded, plain
from psl.facts.schema import ColumnType
from psl.language.terms import constant_text
from psl.native import Ints, IntTable

BY_TEXT, BY_NUMBER = 0, 1


class BadConstantError(ValueError):
    """`value` cannot be a constant of its column, because it is not `expected`."""

    def __init__(self, value: object, expected: str) -> None:
        self.value, self.expected = value, expected


class Symbols:
    """A constant is known by its text. The object that first stood for it is kept, to hand back."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._ids: dict[str, int] = {}
        self._originals: dict[int, Any] = {}
        self._shared = False
        self._derived: dict[str, Any] = {}

    def fork(self) -> "Symbols":
        """A copy that costs nothing until either side learns a constant."""
        self._shared = True
        fork = Symbols()
        fork.__dict__.update(self.__dict__)
        return fork

    def find(self, value: object, column_type: ColumnType) -> int:
        """The id of a constant, or -1."""
        try:
            return self._ids.get(constant_text(_converted(value, column_type)), -1)
        except BadConstantError:
            return -1

    def add(self, value: object, column_type: ColumnType) -> int:
        return int(self.add_column([value], column_type)[0])

    def add_column(self, column: Sequence[Any] | NDArray[Any], column_type: ColumnType) -> Ints:
        if isinstance(column, Coded):
            return column.converted(lambda texts: self.add_column(texts, column_type))
        if isinstance(column, np.ndarray) and column.dtype.kind in "iuf":
            distinct, inverse = np.unique(column, return_inverse=True)
            return self.add_column(distinct.tolist(), column_type)[inverse]
        values = column.tolist() if isinstance(column, np.ndarray) else column
        try:
            ids = self._known(values, column_type) or self._added(values, column_type)
        except TypeError:
            unhashable = next(value for value in values if not _hashable(value))
            raise BadConstantError(unhashable, "a string, a number or another hashable value") from None
        return np.fromiter(ids, np.int32, len(ids))

    def _known(self, values: Sequence[Any], column_type: ColumnType) -> list[int] | None:
        """Most constants come again in later files, already spelt as they are known."""
        try:
            ids = list(map(self._ids.__getitem__, values))
        except KeyError:
            return None
        fits = column_type in (str, None) or set(map(type, map(self._originals.get, ids))) == {column_type}
        return ids if fits else None

    def _added(self, values: Sequence[Any], column_type: ColumnType) -> list[int]:
        """Whole lists at a time, as a loop in Python would take most of the time of reading a file."""
        distinct = list(dict.fromkeys(values))
        constants, texts = _all_converted(distinct, column_type)
        if new := list(dict.fromkeys(filterfalse(self._ids.__contains__, texts))):
            self._prepare_to_change()
            self._ids.update(zip(new, count(len(self.texts))))
            self.texts += new
        ids = list(map(self._ids.__getitem__, texts))
        if constants is not texts:
            pairs = zip(reversed(ids), reversed(constants), strict=True)
            if first := {
                at: each for at, each in pairs if type(each) is not str and at not in self._originals
            }:
                self._prepare_to_change()
                self._originals |= first
        if len(distinct) == len(values):
            return ids
        return list(map(dict(zip(distinct, ids, strict=True)).__getitem__, values))

    def decode(self, ids: Ints, as_text: bool) -> list[Any]:
        texts, originals = self.texts, self._originals
        if as_text or not originals:
            return [texts[symbol] for symbol in ids.tolist()]
        return [originals.get(symbol, texts[symbol]) for symbol in ids.tolist()]

    def ranks(self) -> IntTable:
        """Each constant's place in two orders: `BY_TEXT`, and `BY_NUMBER` with numbers before the rest."""
        if "ranks" not in self._derived:
            ranks = np.empty((2, len(self.texts)), np.int32)
            by_text = sorted(range(len(self.texts)), key=self.texts.__getitem__)
            numbers = {at: value for at, value in self._originals.items() if isinstance(value, Real)}
            by_number = sorted(by_text, key=lambda symbol: numbers.get(symbol, math.inf))
            ranks[BY_TEXT, by_text] = ranks[BY_NUMBER, by_number] = np.arange(len(self.texts))
            # Walks hold its address, so of two threads' the first must stay.
            self._derived.setdefault("ranks", ranks)
        return self._derived["ranks"]

    def unspelt(self, is_ordered: bool) -> "Symbols":
        """All that a join needs, for a worker: no texts, and the ranks only if a rule orders constants."""
        return _Unspelt(self.ranks() if is_ordered else None)

    def _prepare_to_change(self) -> None:
        if self._shared:
            self.texts, self._ids, self._originals = self.texts[:], dict(self._ids), dict(self._originals)
            self._shared, self._derived = False, {}
        elif self._derived:
            self._derived = {}


class _Unspelt(Symbols):
    def __init__(self, ranks: IntTable | None) -> None:
        super().__init__()
        self._derived["ranks"] = ranks

    def decode(self, ids: Ints, as_text: bool) -> list[Any]:
        return ["?"] * len(ids)


def _hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _all_converted(values: list[Any], column_type: ColumnType) -> tuple[list[Any], list[str]]:
    """The constants that the values stand for, and their texts."""
    kinds = set(map(type, values))
    if kinds <= {str} and column_type in (str, None):
        return values, values
    is_digits = kinds == {str} and column_type is int and "_" not in "".join(values)
    if is_digits or (kinds == {int} and column_type in (int, None)):
        with suppress(ValueError):
            numbers = list(map(int, values))
            return numbers, list(map(str, numbers))
    constants = [_converted(value, column_type) for value in values]
    return constants, list(map(constant_text, constants))


def _converted(value: Any, column_type: ColumnType) -> Any:
    if type(value) is str and column_type in (str, None):
        return value
    if isinstance(value := plain(value), np.generic):
        value = value.item()
    elif isinstance(value, np.ndarray):
        raise BadConstantError(value, "a constant, but an array")
    # pandas marks a gap with NA or NaT, which are known by name so as not to import it.
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        raise BadConstantError(value, "a constant, but a gap")
    if column_type is None:
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if column_type is str:
        return constant_text(value)
    try:
        text = constant_text(value)
        number = column_type(text)
        if "_" not in text and abs(number) < math.inf:  # type: ignore[arg-type]
            return number
    except (ValueError, OverflowError):
        pass
    raise BadConstantError(value, "a whole number" if column_type is int else "a finite number")
