"""CSV: Food.com's, or a person's own sheet with a row for each recipe or for each ingredient."""

import ast
import csv
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from caselib.draft import Draft, Problem, attempt
from caselib.files import open_text
from caselib.formats.records import draft_from_record, field_of
from caselib.recipe import RecipeError

MAX_TITLE_ROWS = 50
MAX_LINES_IN_A_ROW = 1000

_SEPARATORS = ",;\t|"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LIST_START = re.compile(r"""(?:\[|c\()\s*['"\]]""")
#: A list as Python, JSON or R writes one.
_LIST = re.compile(rf"(?:\[|c\()\s*(?:(?:{_QUOTED})\s*(?:,\s*)?)*[\])]", re.DOTALL)
#: A comma between two ingredients: not a decimal one, one in brackets, or one before how a food is cut.
_LIST_COMMA = re.compile(
    r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))"
    r"(?! ?(?:(?:\w+ly )?(?:\w{3,}ed|beaten|torn|optional)(?: and \w+)?(?:,|$)"
    r"|(?:to|for|or|cut|at|as|plus|if) ))"
)


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_spreadsheet(data: bytes, place: str) -> Iterator[Draft | Problem]:
    lines = open_text(data).readlines()
    start, separator, headings = _header(lines, place)
    fields = [field_of(heading) for heading in headings]
    rows: list[_Row] = []
    for row in _rows(lines, start, separator):
        if isinstance(row, _Row) and not any(row.cells):
            continue
        if rows and not (isinstance(row, _Row) and _continues(rows[0], row, fields)):
            yield attempt(f"{place}, line {rows[0].line}", _draft, rows, headings)
            rows = []
        if isinstance(row, Problem):
            yield Problem(f"{place}, {row.message}")
        elif row.cells != headings:
            rows.append(row)
    if rows:
        yield attempt(f"{place}, line {rows[0].line}", _draft, rows, headings)


def _header(lines: list[str], place: str) -> tuple[int, str, list[str]]:
    """The number of lines up to the header's end, its separator and its cells."""
    for number, line in enumerate(lines[:MAX_TITLE_ROWS], start=1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            fields = set(map(field_of, cells))
            if "title" in fields and fields & {"ingredients", "ingredient"}:
                return number, separator, [cell.strip() for cell in cells]
    raise RecipeError(
        f"{place}, line 1: {lines[0].strip()!r:.60} starts no known format of recipes; give CCC XML, JSON, "
        "JSON-LD, a saved web page, a .cook file, or CSV with the columns title, ingredients and steps"
    )


def _rows(lines: list[str], start: int, separator: str) -> Iterator[_Row | Problem]:
    while start < len(lines):
        window = (lines[at] for at in range(start, min(len(lines), start + MAX_LINES_IN_A_ROW)))
        reader = csv.reader(window, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield _Row(start + 1, [cell.strip() for cell in next(reader)])
            start += reader.line_num
        except csv.Error as error:
            # Only the row's first line is given up, so that an open quote does not swallow the next recipes.
            yield Problem(
                f"line {start + 1}: a quote is not closed, or a cell is too long ({error}); mend it"
            )
            start += 1


def _continues(first: _Row, row: _Row, fields: list[str | None]) -> bool:
    """Whether a row adds to the recipe above it, in a sheet with one ingredient a row."""
    at = fields.index("title")
    return "ingredients" not in fields and row.cells[at : at + 1] in ([""], first.cells[at : at + 1])


def _draft(rows: list[_Row], headings: list[str]) -> Draft:
    record: dict[str, Any] = {}
    lines: list[object] = []
    steps: list[str] = []
    for row in rows:
        _check_width(row, headings)
        cells = {heading: cell for heading, cell in zip(headings, row.cells, strict=False) if cell}
        fields = {field_of(heading): cell for heading, cell in reversed(cells.items())}
        for heading, cell in cells.items():
            field = field_of(heading)
            if field not in (None, "ingredients", "steps"):
                record.setdefault(heading, _split(cell, heading) if field == "tags" else cell)
        if "ingredients" in fields:
            lines += _split(fields["ingredients"], "ingredients")
        elif "ingredient" in fields:
            lines.append({name: fields.get(name) for name in ("quantity", "unit", "ingredient", "note")})
        more = _split(fields.get("steps", ""), "steps")
        # A sheet with a row for each ingredient may repeat the steps in every row.
        if steps[-len(more) :] != more:
            steps += more
    return draft_from_record(record | {"ingredients": lines, "steps": steps})


def _check_width(row: _Row, headings: list[str]) -> None:
    lacks_a_column = any(
        field_of(heading) in ("ingredients", "ingredient") for heading in headings[len(row.cells) :]
    )
    if lacks_a_column or any(row.cells[len(headings) :]):
        raise RecipeError(
            f"the row {row.cells[0]!r:.40} has {len(row.cells)} cells, and the header {len(headings)}; "
            "give every cell, in quotes if it holds the separator"
        )


def _split(cell: str, column: str) -> list[str]:
    """The items of a cell: a written-out list, or parted by the first of line breaks, |, ; and commas."""
    if _LIST_START.match(cell):
        if not _LIST.fullmatch(cell):
            raise RecipeError(
                f"the list of {column} that ends {cell[-40:]!r} is damaged or cut short; mend it"
            )
        return [_unquoted(item) for item in re.findall(_QUOTED, cell, re.DOTALL)]
    # Semicolons and commas are a sentence's own.
    for separator in "\n|" if column == "steps" else "\n|;":
        if separator in cell:
            return cell.split(separator)
    return [cell] if column == "steps" else _LIST_COMMA.split(cell)


def _unquoted(item: str) -> str:
    try:
        return ast.literal_eval(item.replace("\\/", "/").replace("\n", " ")) if "\\" in item else item[1:-1]
    except (SyntaxError, ValueError) as error:
        raise RecipeError(f"{item!r:.60} has a stray backslash; double it or remove it") from error
