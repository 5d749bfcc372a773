"""Ontologies that come as a table: FoodOn's synonyms, the USDA's nutrients and weights, and edges."""

import csv
import re
from collections.abc import Callable
from pathlib import Path

from ontologies import edges, foodon, usda
from ontologies.errors import OntologyError
from ontologies.sheets import Sheet, column_key, find_header
from ontologies.source import FILES, Source

SUFFIXES = (".csv", ".tsv")

_READERS: dict[tuple[str, ...], Callable[[Sheet], Source]] = {
    ("?class", "?parent", "?type", "?label"): foodon.from_table,
    ("foodName", "food_category"): usda.from_nutrients,
    ("Shrt_Desc", "GmWt_1"): usda.from_weights,
    ("child", "parent"): edges.from_edges,
}
#: A line of wikiTaaable's list of edges, which has no header.
_BARE_EDGE = re.compile(r"\s*\S+\s+\S+\s+-?\d[\d.,]*\s*")


def read_table(data: bytes, path: Path) -> Source:
    """The foods in a table, which is known by its header. Title rows above that are skipped."""
    lines = FILES.text(data, str(path)).split("\n")
    if header := find_header(lines, _known_columns):
        columns, rows_below = (
            _known_columns(header.headings),
            _rows(lines, header.line - 1, header.separator, path),
        )
        source = _READERS[columns](Sheet(path, rows_below, header.separator))
        if not source.foods:
            raise OntologyError(f"{path}: no foods found; fill in the columns {', '.join(columns)}")
        return source
    rows = [(number, line) for number, line in enumerate(lines, start=1) if line.strip()[:1] not in ("", "#")]
    if rows and _BARE_EDGE.fullmatch(rows[0][1]):
        cells = [(number, line.split()) for number, line in rows]
        return edges.from_edges(Sheet(path, [(0, ["child", "parent", "cost"]), *cells], " "))
    raise OntologyError(
        f"{path}: not an ontology that softchef knows; give RDF/XML, Turtle, or a table with the columns "
        + ", or ".join(" and ".join(columns) for columns in _READERS)
    )


def _known_columns(headings: list[str]) -> tuple[str, ...]:
    keys = set(map(column_key, headings))
    return next((columns for columns in _READERS if keys.issuperset(map(column_key, columns))), ())


def _rows(lines: list[str], start: int, separator: str, path: Path) -> list[tuple[int, list[str]]]:
    """The rows from the header on, each with the number of its first line."""
    reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    number = start + 1
    try:
        for cells in reader:
            # Not a strict reader, since SPARQL writes a language after the closing quote.
            if rows and start + reader.line_num > number and len(cells) != len(rows[0][1]):
                raise csv.Error("a quote is not closed")
            rows.append((number, cells))
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise OntologyError(f"{path}, line {number}: {error}; mend the row") from error
    return rows
