"""Files of queries, in XML or one to a line."""

import codecs
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from caselib import parse_xml
from cbr.errors import QueryError
from cbr.query.query import Query, parse_query, query_from
from cbr.textfiles import PADDING, lines_in, read_bytes

SCHEMA = Path(__file__).parents[1] / "data" / "query.xsd"

_XML_STARTS = (b"<", codecs.BOM_UTF16_LE + b"<", codecs.BOM_UTF16_BE + b"\0<")
_XML_PATHS = {"want": "desired/ingredient", "avoid": "undesired/ingredient", "have": "available/ingredient"}
_XML_PATHS |= {"diets": "diet", "dishes": "dish", "cuisines": "cuisine"} | {
    tag: tag for tag in ("kind", "user", "missing", "prefer", "servings", "units", "scale")
}


class Entry(NamedTuple):
    """One query of a file, or what is wrong with it: a bad line does not cost the others their numbers."""

    place: str
    query: Query | QueryError


def read_queries(path: Path, most: int | None = None) -> list[Entry]:
    """The queries of a file in its order, or only the first `most`."""
    return parse_queries(read_bytes(path), str(path), most)


def parse_queries(data: bytes, source: str, most: int | None = None) -> list[Entry]:
    """The first `most` queries in some bytes, of XML or one to a line. Messages call them `source`."""
    is_xml = data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(_XML_STARTS)
    entries = list(islice(_xml_entries(data, source) if is_xml else _text_entries(data, source), most))
    if not entries:
        raise QueryError(f"{source}: no query found; write one a line, like d=Apple%20juice|Gin&u=Mint")
    return entries


def _text_entries(data: bytes, path: Path | str) -> Iterator[Entry]:
    for position, (number, line) in enumerate(lines_in(data, path)):
        place, line = f"{path}, line {number}", line.strip(PADDING)
        # A spreadsheet quotes its cells, and so does someone who copies from a shell.
        line = line[1:-1] if line[0] == line[-1] and line[0] in "\"'" else line
        if position == 0 and line.lower().rstrip(":") in ("query", "queries"):
            continue
        try:
            yield Entry(place, parse_query(line))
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
