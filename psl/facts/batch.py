"""Checked, interned rows, which remember where they came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from psl import memory
from psl.errors import DataError, Location
from psl.facts.rows import Coded, Column, as_columns
from psl.facts.schema import Schema
from psl.facts.symbols import BadConstantError, Symbols
from psl.facts.table import Table, empty_table
from psl.language.terms import quote
from psl.native import Floats, Ints

#: Some tens of roundings in single precision.
_ROUNDING = 1e-5
_FEW_ROWS = 1000


@dataclass(frozen=True)
class Batch:
    """Attributes:
    role: "observed", "a target" and so on, for messages.
    all_text: For each argument, whether it was given as strings alone.
    names: Those of the arguments' columns, if a frame gave them.
    """

    table: Table
    role: str
    all_text: tuple[bool, ...]
    locate: Callable[[int, int], Location] | None
    names: tuple[str, ...] = ()


def make_batch(schema: Schema, symbols: Symbols, role: str, rows: Any, values: Any = None) -> Batch:
    if schema.function is not None:
        raise DataError(f"{schema.name} is a function, so it takes no facts.", "Use another predicate.")
    columns = as_columns(schema, rows, values, has_values=role in ("observed", "a truth"))

    def error(row: int, field: int, problem: str, remedy: str) -> DataError:
        if columns.locate:
            return DataError(f"{schema.name}: {problem}", remedy, columns.locate(row, field))
        shown = tuple(column[row] for column in columns.arguments)
        return DataError(f"{schema.name}, row {row + 1} {shown!r}: {problem}", remedy)

    ids = memory.zeros((len(columns.arguments[0]), schema.arity), np.int32, memory.SELDOM)
    for field, (column, column_type) in enumerate(zip(columns.arguments, schema.types, strict=True)):
        try:
            ids[:, field] = symbols.add_column(column, column_type)
        except BadConstantError as bad:
            row = next((row for row, value in enumerate(column) if _same(value, bad.value)), 0)
            remedy = (
                "Correct it, or change the argument's type." if column_type else "Fill it, or drop the row."
            )
            raise error(row, field, f"{bad.value!r} is not {bad.expected}.", remedy) from None

    numbers = None if columns.values is None else memory.kept(_values(columns.values))
    if numbers is not None and not (inside := (numbers >= 0) & (numbers <= 1)).all():
        row = int(inside.argmin())
        value = list(columns.values)[row]  # type: ignore[arg-type]
        remedy = "A value is a number from 0 to 1, such as 0.75."
        if row == 0 and columns.locate and np.isnan(numbers[0]):
            remedy += " Data files have no title row and no quotes."
        raise error(row, schema.arity, f"the value {value!r} is not in [0, 1].", remedy)
    all_text = tuple(columns.locate is not None or _is_text(column) for column in columns.arguments)
    return Batch(Table(ids, numbers), role, all_text, columns.locate, columns.names)


def plain_table(schema: Schema, symbols: Symbols, rows: Any) -> Table | None:
    """A quick way in for a short list of different tuples of strings, all with a value or all without.

    None for anything else, which `make_batch` then converts or refuses.
    """
    if type(rows) is not list or not 0 < len(rows) <= _FEW_ROWS or schema.function or any(schema.types):
        return None
    arity = len(schema.types)
    if set(map(type, rows)) != {tuple} or set(map(len, rows)) not in ({arity}, {arity + 1}):
        return None
    columns = list(zip(*rows, strict=True))
    constants, values = sum(columns[:arity], ()), sum(columns[arity:], ())
    if set(map(type, constants)) != {str} or len(set(zip(*columns[:arity], strict=True))) < len(rows):
        return None
    if [value for value in values if type(value) is not float or not 0.0 <= value <= 1.0]:
        return None
    ids = symbols.add_column(constants, None).reshape(arity, -1).T
    return Table(ids, np.array(values) + 0.0 if values else None)


def as_values(numbers: Floats) -> Floats:
    """With those that rounding took just outside [0, 1] put back, as a cosine of 1.0000001 is."""
    inside = numbers.clip(0, 1)
    return np.where(np.abs(numbers - inside) <= _ROUNDING, inside, numbers) + 0.0


def merged(schema: Schema, symbols: Symbols, batches: Sequence[Batch]) -> Table:
    """The batches as one table, in which no atom may be listed twice."""
    table = Table.joined([batch.table for batch in batches] or [empty_table(schema.arity)])
    if len(table) < 2:
        return table
    firsts = table.find(table.arguments)
    repeated = np.flatnonzero(firsts != np.arange(len(table), dtype=np.int32))
    if not len(repeated):
        return table

    def origin(row: int) -> tuple[str, Location | None]:
        for batch in batches:
            if row < len(batch.table):
                break
            row -= len(batch.table)
        return batch.role, batch.locate(row, 0) if batch.locate else None

    (role, first), (other_role, second) = origin(firsts[repeated[0]]), origin(repeated[0])
    atom = spell_atom(schema, symbols, table.arguments[repeated[0]])
    problem = f"{atom} is listed twice." if role == other_role else f"{atom} is both {role} and {other_role}."
    raise DataError(problem, f"Remove it here or at {first}." if first else "Remove one of them.", second)


def spell_atom(schema: Schema, symbols: Symbols, arguments: Ints) -> str:
    return f"{schema.key}({', '.join(map(quote, symbols.decode(arguments, as_text=True)))})"


def _values(column: Column) -> Floats:
    return column.converted(_values) if isinstance(column, Coded) else as_values(_numbers(column))


def _numbers(column: Column) -> Floats:
    """NaN stands for whatever is not a number."""
    try:
        if isinstance(column, np.ndarray) and column.dtype.kind in "biuf" and column.ndim == 1:
            return column.astype(np.float64)
        return np.fromiter(map(float, column), np.float64, len(column))
    except (TypeError, ValueError, OverflowError):
        return np.array([_number(value) for value in column])


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _same(value: Any, other: Any) -> bool:
    return value is other or str(value) == str(other)


def _is_text(column: Column) -> bool:
    if isinstance(column, np.ndarray) and column.dtype.kind != "O":
        return column.dtype.kind == "U"
    return set(map(type, column)) <= {str}
