"""Files of queries, in XML or one to a line, and files that list foods or pairs of them."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from caselib import parse_line, parse_xml
from cbr.errors import QueryError
from cbr.query import Query, parse_query, query_from
from ontologies import Ontology, UnknownFoodError

SCHEMA = Path(__file__).parent / "data" / "query.xsd"
MAX_FILE_BYTES = 20 * 2**20

_XML_STARTS = (b"<", codecs.BOM_UTF16_LE + b"<", codecs.BOM_UTF16_BE + b"\0<")
_XML_PATHS = {"want": "desired/ingredient", "avoid": "undesired/ingredient", "have": "available/ingredient"}
_XML_PATHS |= {"diets": "diet"} | {
    tag: tag for tag in ("kind", "user", "missing", "prefer", "servings", "units")
}
_PAIR_COLUMNS = (
    {"source", "old", "from", "original", "food", "ingredient"},
    {"target", "new", "to", "substitute", "substitution", "replacement"},
)
_MOST_TITLE_ROWS = 10
_HEADINGS = {"food", "foods", "ingredient", "ingredients", "name", "item", "items", "pantry", "available"}


class Entry(NamedTuple):
    """One query of a file, or what is wrong with it: a bad line does not cost the others their numbers."""

    place: str
    query: Query | QueryError


def read_queries(path: Path) -> list[Entry]:
    """The queries of a file, in its order."""
    return parse_queries(_read(path), str(path))


def parse_queries(data: bytes, source: str) -> list[Entry]:
    """The queries in some bytes, of XML or one to a line. Messages call them `source`."""
    is_xml = data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(_XML_STARTS)
    entries = list(_xml_entries(data, source) if is_xml else _text_entries(data, source))
    if not entries:
        raise QueryError(f"{source}: no query found; write one a line, like d=Apple%20juice|Gin&u=Mint")
    return entries


def read_foods(path: Path, ontology: Ontology) -> list[str]:
    """The foods of a list: one a line, or parted by commas, semicolons, tabs or bars."""
    foods = []
    for position, (number, line) in enumerate(_lines(_read(path), path)):
        for name in names_on(line, ontology):
            if position == 0 and name.lower().rstrip(":") in _HEADINGS:
                continue
            # People list what they have as they would in a recipe: "- 2 limes".
            food = ontology.find(name) or ontology.find(_without_amount(name))
            if food is None:
                raise QueryError(f"{path}, line {number}: {UnknownFoodError(name, ontology.nearest(name))}")
            foods.append(food)
    if not foods:
        raise QueryError(f"{path}: no food found; list one a line")
    return foods


def read_names(path: Path) -> list[str]:
    """The names of a list, one a line, as they are spelt there."""
    names = [
        next(csv.reader([line]))[0] if line.startswith('"') else line for _, line in _lines(_read(path), path)
    ]
    names = [name.strip(" ,;") for name in names]
    if names and names[0].lower().rstrip(":") in _HEADINGS:
        del names[0]
    if not names:
        raise QueryError(f"{path}: no name found; list one a line")
    return names


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Substitutions as (old, new). A header may name the columns, in any order; without one, old is first."""
    lines = list(_lines(_read(path), path))
    separator = max(",;\t|", key=lambda mark: sum(mark in line for _, line in lines))
    reader = csv.reader((f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True)
    try:
        rows = [
            (lines[reader.line_num - 1][0], [" ".join(cell.split()) for cell in cells]) for cells in reader
        ]
    except csv.Error as error:
        raise QueryError(f"{path}: {error}; look for a quotation mark that is never closed") from error
    columns = [0, 1]
    for at, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        named = [
            [column for column, cell in enumerate(cells) if cell.lower() in words] for words in _PAIR_COLUMNS
        ]
        if all(named):
            columns, rows = [found[0] for found in named], rows[at + 1 :]
            break
    for number, cells in rows:
        if len(cells) <= max(columns) or not all(cells[column] for column in columns):
            raise QueryError(
                f"{path}, line {number}: {separator.join(cells)!r:.60} is not a pair; "
                "write it like butter,olive oil"
            )
    if not rows:
        raise QueryError(f"{path}: no pair found; write one a line, like butter,olive oil")
    return [(cells[columns[0]], cells[columns[1]]) for _, cells in rows]


def read_text(path: Path) -> str:
    """A UTF-8 file's text, or a `QueryError` that says why not."""
    return _decoded(_read(path), path)


def _without_amount(name: str) -> str:
    line = parse_line(name)
    return line.food if line.quantity is not None else name


def names_on(line: str, ontology: Ontology) -> list[str]:
    """The names on one line, parted by commas, semicolons, tabs or bars."""
    # Some names hold a comma: "Apple, dried".
    if ontology.find(line) and not re.search(r"[;|\t]", line) and not _all_foods(line.split(","), ontology):
        return [line]
    cells = next(csv.reader([re.sub(r"[;|\t\r\n]", ",", line)], skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _all_foods(names: list[str], ontology: Ontology) -> bool:
    return all(map(ontology.find, names))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise QueryError(f"{path}: {error.strerror}; check the path") from error
    if len(data) > MAX_FILE_BYTES:
        raise QueryError(f"{path}: larger than {MAX_FILE_BYTES >> 20} MB; split it into several files")
    return data


def _decoded(data: bytes, path: Path | str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise QueryError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from error


def _lines(data: bytes, path: Path | str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for number, line in enumerate(_decoded(data, path).splitlines(), start=1):
        if len(line) > csv.field_size_limit():
            raise QueryError(f"{path}, line {number}: longer than {csv.field_size_limit()} characters")
        if line.strip(' \t,;"\xa0') and not line.lstrip().startswith("#"):
            yield number, line.strip()


def _text_entries(data: bytes, path: Path | str) -> Iterator[Entry]:
    for number, line in _lines(data, path):
        place = f"{path}, line {number}"
        try:
            # A spreadsheet quotes its cells, and so does someone who copies from a shell.
            is_quoted = line[0] == line[-1] and line[0] in "\"'"
            yield Entry(place, parse_query(line[1:-1] if is_quoted else line))
        except QueryError as error:
            yield Entry(place, error)


@cache
def _schema() -> etree._Element:
    return parse_xml(SCHEMA.read_bytes(), str(SCHEMA))


def _xml_entries(data: bytes, path: Path | str) -> Iterator[Entry]:
    root = parse_xml(data, str(path))
    try:
        etree.XMLSchema(_schema()).assertValid(root)
    except etree.DocumentInvalid as error:
        problem, _, line = str(error).rpartition(", line ")
        raise QueryError(
            f"{path}, line {line}: {problem} A query looks like "
            "<cccQuery><desired><ingredient>Gin</ingredient></desired></cccQuery>"
        ) from error
    for element in root.iter("cccQuery"):
        place = f"{path}, line {element.sourceline}"
        try:
            yield Entry(place, _xml_query(element))
        except QueryError as error:
            yield Entry(place, error)


def _xml_query(element: etree._Element) -> Query:
    def names(path: str) -> list[str]:
        return [" ".join((found.text or "").split()) for found in element.findall(path)]

    return query_from({field: names(path) for field, path in _XML_PATHS.items()})
