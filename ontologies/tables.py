"""Ontologies that come as a table: FoodOn's synonyms and the USDA's nutrients and weights."""

import csv
import io
from pathlib import Path

from ontologies import foodon, usda
from ontologies.errors import OntologyError
from ontologies.source import Source

SUFFIXES = (".csv", ".tsv")

_READERS = {
    ("?class", "?parent", "?type", "?label"): foodon.from_table,
    ("foodname", "food_category"): usda.from_nutrients,
    ("shrt_desc", "gmwt_1"): usda.from_weights,
}
_MOST_TITLE_ROWS = 10


def read_table(data: bytes, path: Path) -> Source:
    """The foods in a table, which is known by its header. Title rows above that are skipped."""
    try:
        lines = io.StringIO(data.decode("utf-8-sig"), newline="").readlines()
    except UnicodeDecodeError as error:
        raise OntologyError(f"{path}: a table must be UTF-8 ({error}); save it as UTF-8") from error
    for start, header in enumerate(lines[:_MOST_TITLE_ROWS]):
        for columns, read in _READERS.items():
            if all(column in header.lower() for column in columns):
                source = read(_rows(lines[start:], start, columns, path), path)
                if not source.foods:
                    raise OntologyError(f"{path}: no foods found; fill in the columns {', '.join(columns)}")
                return source
    raise OntologyError(
        f"{path}: not a table that softchef knows; its header must have the columns "
        + ", or ".join(" and ".join(columns) for columns in _READERS)
    )


def _rows(lines: list[str], skipped: int, columns: tuple[str, ...], path: Path) -> list[usda.Row]:
    reader = csv.reader(lines, delimiter=max(",\t;|", key=lines[0].count))
    try:
        header = [name.strip().lower() for name in next(reader)]
        rows = [(reader.line_num + skipped, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise OntologyError(f"{path}, line {reader.line_num + skipped}: {error}; mend the row") from error
    if missing := [column for column in columns if column not in header]:
        raise OntologyError(f"{path}, line {skipped + 1}: no column is called {missing[0]}; rename it")
    blank = dict.fromkeys(header, "")
    return [(line, blank | dict(zip(header, map(str.strip, cells), strict=False))) for line, cells in rows]
