"""A table's header, its cells by column, and its numbers as spreadsheets in any country write them."""

import csv
import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ontologies.errors import OntologyError

MAX_TITLE_ROWS = 50

_LONGEST_HEADER = 10_000
#: A number such as 1.629. Only the table's other numbers can tell whether it has thousands or decimals.
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LAST_MARK = re.compile(r"([.,])\d+(?:[eE][+-]?\d+)?$")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,\s']\d{3})+")


@lru_cache(maxsize=1024)
def column_key(heading: str) -> str:
    """Equal for headings that differ only in letter case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", heading.lower())


class Header(NamedTuple):
    """`line` counts from 1, so it is also the number of lines to skip before the first row."""

    line: int
    separator: str
    headings: list[str]


def find_header(lines: Iterable[str], is_header: Callable[[list[str]], object]) -> Header | None:
    """The first line whose cells pass the test. Title rows may stand above it, and no later line is read.

    >>> find_header(["My sheet", "Food;Amount", "gin;1,5"], lambda cells: "Food" in cells)
    Header(line=2, separator=';', headings=['Food', 'Amount'])
    """
    for number, line in enumerate(islice(lines, MAX_TITLE_ROWS), start=1):
        line = line[:_LONGEST_HEADER].replace("\r", " ")
        for separator in sorted(",;\t|", key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if is_header(headings := [cell.strip() for cell in cells]):
                return Header(number, separator, headings)
    return None


class SheetRow(NamedTuple):
    """A row and its line in the file. `cells` are keyed by the `column_key` of their headings."""

    line: int
    cells: Mapping[str, str]

    def cell(self, column: str) -> str:
        return self.cells.get(column_key(column), "")


class Sheet:
    """A table, from each line's number and cells. Empty rows and repeated headers are left out."""

    def __init__(self, path: Path, rows: Sequence[tuple[int, list[str]]], separator: str) -> None:
        self.path, self._separator = path, separator
        (_, header), *body = rows
        self._columns = columns = list(map(column_key, header))
        self.rows: list[SheetRow] = []
        for line, cells in body:
            if "".join(cells[len(header) :]).strip():
                raise OntologyError(
                    f"{path}, line {line}: {len(cells)} cells, where {len(header)} are wanted; "
                    + (
                        "write a space in a name as _"
                        if separator == " "
                        else f"quote any that hold {separator!r}"
                    )
                )
            if cells != header and re.search(r"\w", "".join(cells)):
                self.rows.append(SheetRow(line, dict(zip(columns, map(str.strip, cells), strict=False))))

    def numbers(self, columns: Collection[str]) -> list[dict[str, float]]:
        """For each row, the numbers that it has in these columns."""
        keys = {column: key for column in columns if (key := column_key(column)) in self._columns}
        given = [
            {column: cell for column, key in keys.items() if (cell := row.cells.get(key))}
            for row in self.rows
        ]
        clear = (cell for cells in given for cell in cells.values() if not _EITHER.fullmatch(cell))
        marks = {mark[1] for mark in map(_LAST_MARK.search, set(clear)) if mark}
        return [
            {
                column: self._number(cell, marks, f"line {row.line}: {column}")
                for column, cell in cells.items()
            }
            for row, cells in zip(self.rows, given, strict=True)
        ]

    def _number(self, cell: str, marks: set[str], place: str) -> float:
        """Read a cell. `marks` are the decimal marks that the table's other numbers use."""
        if marks == {"."} and cell.replace(".", "", 1).isdecimal() and len(cell) < 100:
            return float(cell)
        if not marks and self._separator == "," and "." in cell:
            marks = {"."}
        if len(marks) != 1 and _EITHER.fullmatch(cell):
            raise OntologyError(
                f"{self.path}, {place} is {cell!r}, which may have thousands or decimals; "
                "write it as 1629 or as 1.6290"
            )
        mark = _LAST_MARK.search(cell)
        whole, _, decimals = cell.partition(mark[1]) if mark and mark[1] in marks else (cell, "", "")
        whole = re.sub(r"\D", "", whole) if _GROUPED.fullmatch(whole) else whole
        try:
            value = float(f"{whole}.{decimals}" if decimals else whole)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise OntologyError(f"{self.path}, {place} is {cell!r:.60}; give a plain number such as 1629.5")
        return value
