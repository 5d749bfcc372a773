"""The listed atoms of one predicate. Tables never change, so their indexes are built once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from psl import memory
from psl.facts.index_kernels import OBSERVED, SCATTERING, STRIDE_BITS, Source, fill_index, find_rows
from psl.native import Flags, Floats, Ints, IntTable, flatten

Kept = TypeVar("Kept")

# With most buckets empty, a small table turns a probe away on a branch that is easy to predict.
_LEAST_BUCKETS = 512
# Smaller tables are all planned alike, so that one plan serves a stream of small changes.
_FEW_ROWS = 12
# So few rows are as quick to go through as to look up, so one bucket serves for any columns.
_SCANNED_ROWS = 3
# In a larger table the buckets are out of the cache anyway, and fewer of them save memory.
_MANY_ROWS = 1 << 20
_CROWDED = 2.5
_TRUE, _OBSERVED = np.ones(1), np.full(1, OBSERVED, np.int32)


class Table:
    """Attributes:
    arguments: A row of constants' ids for each atom.
    values: Each observation's value. A target has 0.
    variables: Each target's variable. An observation has `OBSERVED`.

    Where all atoms have the same value or variable, that array is `uniform`.
    """

    def __init__(
        self, arguments: NDArray[Any], values: Floats | None = None, variables: Ints | None = None
    ) -> None:
        self.arguments: IntTable = np.ascontiguousarray(arguments, np.int32)
        self.values = uniform(len(arguments), _TRUE) if values is None else values
        self.variables = uniform(len(arguments), _OBSERVED) if variables is None else variables
        self._by_arguments: dict[Any, Any] = {}
        self._sources: dict[tuple[int, ...] | None, tuple[Source, tuple[int, ...]]] = {}

    def __len__(self) -> int:
        return len(self.arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the indexes, which hold addresses."""
        return _table, (self.arguments, _stored(self.values), _stored(self.variables))

    @property
    def arity(self) -> int:
        return self.arguments.shape[1]

    @staticmethod
    def joined(tables: Sequence[Table]) -> Table:
        filled = [table for table in tables if len(table)] or tables[:1]
        if len(filled) == 1:
            return filled[0]
        columns = zip(*((each.arguments, each.values, each.variables) for each in filled), strict=True)
        return Table(*map(_concatenated, columns))

    def where(self, chosen: Flags) -> Table:
        if chosen.all():
            return self
        arguments = self.arguments[chosen]
        columns = (
            _stored(each) if is_uniform(each) else each[chosen] for each in (self.values, self.variables)
        )
        return _table(arguments, *columns)

    def with_values(self, values: Floats, variables: Ints) -> Table:
        """The same atoms, sharing this table's indexes."""
        table = Table(self.arguments, values, variables)
        table._by_arguments = self._by_arguments
        return table

    def valued(self, solution: Floats) -> Floats:
        """Each atom's value, with the targets' taken from a solution."""
        values, is_target = self.values.copy(), self.variables >= 0
        values[is_target] = solution[self.variables[is_target]]
        return values

    def source(self, columns: tuple[int, ...] | None = None) -> tuple[Source, tuple[int, ...]]:
        """The table indexed on `columns`, or on all, and the same as a row of a `Packed` list."""
        key = (
            ()
            if len(self.arguments) <= _SCANNED_ROWS
            else tuple(range(self.arity))
            if columns is None
            else columns
        )
        if (found := self._sources.get(key)) is None:
            if key or not self.arity or len(self.arguments) <= _SCANNED_ROWS:
                starts, rows, _, _, stride = self._kept(key, lambda: self._index(key))
                source = Source(
                    starts, rows, _in_order(self.values, rows), _in_order(self.variables, rows), stride
                )
            else:
                # A scan goes by the first argument, so that the lookups that follow lie close together.
                source = self.source((0,))[0]._replace(starts=np.array([0, len(self)], np.uint32))
            found = self._sources.setdefault(key, (source, flatten(source)))
        return found

    def unindexed(self) -> tuple[Source, tuple[int, ...]]:
        """Like `source`, but the table as it lies, in one bucket and without its rows' numbers."""
        if (found := self._sources.get(None)) is None:
            values, variables = (
                np.ascontiguousarray(_stored(each)) for each in (self.values, self.variables)
            )
            source = Source(np.array([0, len(self)], np.uint32), self.arguments, values, variables)
            found = self._sources.setdefault(None, (source, flatten(source)))
        return found

    def forget_indexes(self) -> None:
        """Whoever is using one holds its `Source`."""
        self._sources.clear()
        self._by_arguments.clear()

    def find(self, rows: IntTable, codes: Sequence[int] | None = None) -> Ints:
        """For each of `rows`, read through `codes` if given, the first equal row here, or -1."""
        found = np.empty(len(rows), np.int32)
        find_rows(self.source()[0], rows, np.array(codes or range(self.arity), np.int32), found)
        return found

    def distinct(self, columns: tuple[int, ...]) -> Table:
        """The different rows that some columns have, in order of first appearance."""
        return self._kept(("distinct", columns), lambda: Table(self.arguments[:, columns]).unique())

    def unique(self) -> Table:
        return self.where(self.find(self.arguments) == np.arange(len(self), dtype=np.int32))

    def shape_class(self) -> tuple[int, ...]:
        """To the nearest power of two: the rows, then for each column how many rows share a row's value."""

        def measure() -> tuple[int, ...]:
            rows = len(self)
            if rows < _FEW_ROWS:
                return (2 * (rows > 1),) + (0,) * self.arity
            # Counting by id takes time for every constant of the model, which a small table must not.
            is_sparse = self.arguments.max() > 50 * rows + 10_000
            counts = (
                np.unique_counts(each).counts if is_sparse else np.bincount(each) for each in self.arguments.T
            )
            sizes = [rows, *(max(int(count @ count) / rows, 1) for count in counts)]
            return tuple(np.log2(sizes).round().astype(int).tolist())

        return self._kept("shape", measure)

    def _kept(self, key: Any, compute: Callable[[], Kept]) -> Kept:
        found = self._by_arguments.get(key)
        return self._by_arguments.setdefault(key, compute()) if found is None else found

    def _index(self, columns: tuple[int, ...]) -> Source:
        """Without the values and variables."""
        count, stride = len(self.arguments), SCATTERING
        rows = memory.zeros((count, self.arity + 1), np.int32)
        if not columns:
            rows[:, :-1], rows[:, -1] = self.arguments, np.arange(count)
            return Source(np.array([0, count], np.uint32), rows, _TRUE, _OBSERVED)
        buckets = max(_LEAST_BUCKETS, (2 if count < _MANY_ROWS else 1) << count.bit_length())
        if count > _LEAST_BUCKETS:
            # Where the keys nearly fill a grid, each gets its cell. None collide, and neighbours stay close.
            first, *others = (int(np.ptp(self.arguments[:, at])) + 1 for at in columns)
            width = max(others, default=1)
            if (cells := first * width ** len(others)) <= buckets:
                buckets, stride = 1 << (cells - 1).bit_length(), width << STRIDE_BITS
            elif len(columns) == self.arity == 2 and count >= _MANY_ROWS:
                # Neighbours stay close this way too, and it is given up if many rows collide.
                stride = (buckets // first | 1) << STRIDE_BITS
        source = Source(memory.zeros(buckets + 1, np.uint32), rows, _TRUE, _OBSERVED, stride)
        fill = partial(fill_index, self.arguments, np.array(columns, np.int32))
        if fill(source) > _CROWDED and stride != SCATTERING and len(columns) == self.arity > 1:
            source.starts[:] = 0
            fill(source := source._replace(stride=SCATTERING))
        return source


def uniform(count: int, one: NDArray[Any]) -> NDArray[Any]:
    """The element of `one` so many times over, in the memory of one. It cannot be written to."""
    return np.ndarray(count, one.dtype, one.tobytes(), 0, (0,))


def is_uniform(column: NDArray[Any]) -> bool:
    return column.strides == (0,) and len(column) > 0


def _stored(column: NDArray[Any]) -> NDArray[Any]:
    return column[:1].copy() if is_uniform(column) else column


def _table(arguments: IntTable, *columns: NDArray[Any]) -> Table:
    return Table(arguments, *(uniform(len(arguments), each) if len(each) == 1 else each for each in columns))


def _concatenated(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    first, count = parts[0], sum(map(len, parts))
    if all(is_uniform(each) and each[0] == first[0] for each in parts):
        return uniform(count, first[:1])
    return np.concatenate(parts, out=memory.zeros((count, *first.shape[1:]), first.dtype, memory.SELDOM))


def _in_order(column: NDArray[Any], rows: IntTable) -> NDArray[Any]:
    """For the rows of an index; or just one element, if all are the same."""
    if is_uniform(column):
        return _stored(column)
    ordered = memory.zeros(len(rows), column.dtype)
    for first in range(0, len(rows), _MANY_ROWS):
        ordered[first : first + _MANY_ROWS] = column.take(rows[first : first + _MANY_ROWS, -1])
    return ordered


def empty_table(arity: int) -> Table:
    return Table(np.empty((0, arity), np.int32))


def picked(bindings: IntTable, codes: Sequence[int]) -> IntTable:
    """The arguments that `codes` make of each row of bindings."""
    arguments = np.empty((len(bindings), len(codes)), np.int32)
    for at, code in enumerate(codes):
        arguments[:, at] = bindings[:, code] if code >= 0 else ~code
    return arguments
