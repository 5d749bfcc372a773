"""Facts in whatever shape a program holds them, to columns.

Other libraries' types are known by their module's name, so that none is imported here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from psl.errors import DataError, Location
from psl.facts.schema import Schema

Column = Sequence[Any] | NDArray[Any]
_ROWS_AT_ONCE = 1 << 20


class Coded(Sequence[str]):
    """A column as codes into a list of texts, so that each different text is converted once."""

    def __init__(self, texts: list[str], codes: NDArray[np.int32]) -> None:
        self.texts, self._codes = texts, codes

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, row: Any) -> Any:
        return self.texts[self._codes[row]]

    def distinct(self) -> list[str]:
        """`texts` may be shared with other columns. These are the ones that this column has, in its order."""
        return list(map(self.texts.__getitem__, self._used.tolist()))

    def converted(self, convert: Callable[[list[str]], NDArray[Any]]) -> NDArray[Any]:
        found = convert(self.distinct())
        by_code = np.empty(len(self.texts), found.dtype)
        by_code[self._used] = found
        return by_code[self._codes]

    @cached_property
    def _used(self) -> NDArray[Any]:
        firsts = np.full(len(self.texts), len(self), np.int32)
        for start in range(0, len(self), _ROWS_AT_ONCE):
            codes = self._codes[start : start + _ROWS_AT_ONCE]
            np.minimum.at(firsts, codes, np.arange(start, start + len(codes), dtype=np.int32))
        used = np.flatnonzero(firsts < len(self))
        return used[firsts[used].argsort(kind="stable")]


@dataclass(frozen=True)
class Columns:
    """Attributes:
    values: None where every atom has the value 1.
    locate: The place in a file of a row's field, for rows that came from one.
        names: Those of the arguments' columns in a frame.
    """

    arguments: Sequence[Column]
    values: Column | None = None
    locate: Callable[[int, int], Location] | None = None
    names: tuple[str, ...] = ()


def plain(given: Any) -> Any:
    """A tensor as an array or a number, on whatever device and with whatever gradient it was."""
    if type(given).__module__.startswith(("torch", "jax")) and hasattr(given, "tolist"):
        return np.array(given.tolist())[()]
    return given


def as_columns(schema: Schema, rows: Any, values: Any = None, has_values: bool = True) -> Columns:
    """`values` is one number for all rows, a number for each, or the name of a column or attribute.

    `has_values` is False where the rows' values would not be read, as those of targets are not.
    """
    if isinstance(rows, Columns):
        return rows
    rows, values = plain(rows), plain(values)
    libraries = {base.__module__.partition(".")[0] for base in type(rows).__mro__}
    if "networkx" in libraries and hasattr(rows, "is_directed"):
        rows, values = _graph_rows(schema, rows, values)
    elif "rdflib" in libraries and hasattr(rows, "triples"):
        rows, values = _rdf_rows(schema, rows), values

    names: list[Any] = []
    if libraries & {"pandas", "polars"} and not hasattr(type(rows), "columns"):
        columns, names = _series_columns(schema, rows, has_values and values is None)
    elif libraries & {"pandas", "polars"}:
        columns, names, values = _frame_columns(schema, rows, values)
    elif isinstance(rows, np.ndarray) and rows.ndim in (1, 2) and len(rows):
        columns = list(rows.reshape(len(rows), -1).T)
    else:
        columns = _row_columns(schema, rows)

    if len(columns) not in (schema.arity, schema.arity + (values is None)):
        raise _wrong_width(schema, f"these rows have {len(columns)} columns")
    count = len(columns[0])
    if isinstance(values, Real):
        values = np.full(count, values)
    elif values is None:
        values = columns[-1] if len(columns) > schema.arity else None
    elif isinstance(values, str | Mapping | Set) or not isinstance(values, Sized) or len(values) != count:
        remedy = "Give one number, a number for each row, or the name of a data frame's column."
        raise DataError(f"The values for {schema.name} do not match its {count} rows.", remedy)
    names = names[: schema.arity]
    is_named = all(isinstance(name, str) and name for name in names)
    return Columns(columns[: schema.arity], values, None, tuple(names) if is_named else ())


def _row_columns(schema: Schema, given: Any) -> list[Column]:
    arity = schema.arity
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise DataError(f"{given!r} is not a collection of rows for {schema.name}.", "Put it in a list.")
    if isinstance(given, Mapping):
        whole = (key if isinstance(key, tuple) and len(key) == arity else (key,) for key in given)
        rows: list[Any] = [(*key, value) for key, value in zip(whole, given.values(), strict=True)]
        expected = {arity + 1}
    else:
        rows, expected = list(given), {arity, arity + 1}
    if isinstance(given, set | frozenset):
        rows.sort(key=repr)  # A set's order changes from run to run.

    shapes = set(map(type, rows))
    if not all(issubclass(shape, tuple | list | np.ndarray) for shape in shapes):
        if isinstance(given, tuple) and len(shapes) > 1:
            raise DataError(f"{given!r} looks like one row of {schema.name}.", "Put it in a list.")
        rows = [row if isinstance(row, tuple | list | np.ndarray) else (row,) for row in map(plain, rows)]
    widths = set(map(len, rows))
    if not widths <= expected:
        row = next(row for row in rows if len(row) not in expected)
        raise _wrong_width(schema, f"one row is {tuple(row)!r}")
    if len(widths) > 1:
        rows = [row if len(row) > arity else (*row, 1.0) for row in rows]
    return [[row[at] for row in rows] for at in range(max(widths, default=arity))]


def _wrong_width(schema: Schema, found: str) -> DataError:
    remedy = "A row holds the arguments and then, if wanted, a value."
    return DataError(f"{schema.name} has {schema.arity} argument(s), but {found}.", remedy)


def _series_columns(schema: Schema, series: Any, may_hold_values: bool) -> tuple[list[Column], list[Any]]:
    """A series holds constants, or values for the constants of its index."""
    if hasattr(type(series), "levels"):
        return _frame_columns(schema, series.to_frame(index=False), None)[:2]
    column, index = series.to_numpy(), getattr(series, "index", None)
    is_numbers = column.dtype.kind in "biuf" and len(column) and schema.types != (float,)
    if not (is_numbers and ((column >= 0) & (column <= 1) | (column != column)).all()):
        return [column], [series.name]
    is_labelled = index is not None and (index.name is not None or index.dtype.kind != "i")
    if index is not None and is_labelled and may_hold_values:
        return [*(index.get_level_values(at).to_numpy() for at in range(index.nlevels)), column], index.names
    if may_hold_values or is_labelled or (column % 1).any():
        remedy = "For values by index, pass series.to_dict(); for constants, series.to_frame()."
        raise DataError(f"The series for {schema.name} could hold constants or their values.", remedy)
    return [column], [series.name]


def _frame_columns(schema: Schema, frame: Any, values: Any) -> tuple[list[Column], list[Any], Any]:
    if hasattr(frame, "collect_schema") and not hasattr(frame, "height"):
        frame = frame.collect()
    names = list(frame.columns)
    if len(set(names)) < len(names):
        raise DataError(f"The frame for {schema.name} repeats a column's name: {names}.", "Rename one.")
    if isinstance(values, str):
        if values not in names:
            raise DataError(f"The frame for {schema.name} has no column {values!r}.", f"It has {names}.")
        names.remove(values)
        values = frame[values].to_numpy()
    return [frame[name].to_numpy() for name in names], names, values


def _graph_rows(schema: Schema, graph: Any, values: Any) -> tuple[list[Any], Any]:
    """Nodes for one argument; edges for two, and both ways if the graph is undirected."""
    if schema.arity > 2:
        raise DataError(
            f"A graph cannot fill {schema.name}.", "It has nodes for one argument, edges for two."
        )
    items = list(graph.nodes(data=True) if schema.arity == 1 else graph.edges(data=True))
    if schema.arity == 2 and not graph.is_directed():
        items += [(head, tail, data) for tail, head, data in items if head != tail]
    if isinstance(values, str):
        if items and not any(values in item[-1] for item in items):
            raise DataError(f"Nothing in the graph for {schema.name} has the attribute {values!r}.")
        return [(*item[:-1], item[-1][values]) for item in items if values in item[-1]], None
    if values is None:
        values = [item[-1].get("weight", 1.0) for item in items]
        if not all(isinstance(weight, Real) and 0 <= float(weight) <= 1 for weight in values):
            remedy = "Pass values=1 to ignore them, or the name of another attribute."
            raise DataError(f"The graph for {schema.name} has weights outside [0, 1].", remedy)
    return [item[:-1] for item in items], values


def _rdf_rows(schema: Schema, graph: Any) -> list[Any]:
    if schema.arity != 3:
        remedy = "For one property, pass graph.subject_objects(property); for a class, graph.subjects(...)."
        raise DataError(
            f"An RDF graph holds triples, but {schema.name} has {schema.arity} argument(s).", remedy
        )
    return sorted(graph.triples((None, None, None)), key=repr)
