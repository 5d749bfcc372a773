"""CSV: Food.com's, or a person's own sheet with a row for each recipe or for each ingredient."""

import ast
import csv
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from caselib.amounts import format_quantity, parse_number
from caselib.draft import Draft, Problem, attempt, compose_line, plain
from caselib.files import open_text
from caselib.formats.records import draft_from_record, field_of
from caselib.recipe import RecipeError

MAX_TITLE_ROWS = 50
MAX_LINES_IN_A_ROW = 1000

_SEPARATORS = ",;\t|"
_FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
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


class _Header:
    """Which columns hold which field. Several may hold one, as "Step 1" and "Step 2" do."""

    def __init__(self, headings: list[str], separator: str) -> None:
        self.headings, self.separator = headings, separator
        self.columns: dict[str | None, list[int]] = {}
        for at, heading in enumerate(headings):
            field = field_of(heading.rstrip("0123456789"))
            self.columns.setdefault("ingredients" if field == "ingredient" else field, []).append(at)
        self.has_amounts = "quantity" in self.columns or "unit" in self.columns

    def cells(self, row: _Row, field: str) -> list[str]:
        return [row.cells[at] for at in self.columns.get(field, ()) if at < len(row.cells)]

    def number(self, cell: str) -> str:
        """A cell as a cook would write it, if it is a number in one of a spreadsheet's styles."""
        cell = plain(cell.translate(_FROM_FULL_WIDTH))
        # Sheets with semicolons come from places where a point may part thousands and a comma decimals.
        if self.separator == ";" and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            raise RecipeError(f"{cell!r} may have thousands or decimals; write it as 1500 or as 1,5")
        if re.fullmatch(r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d[.,]?\d*[eE][+-]?\d\d?", cell):
            return format_quantity(parse_number(re.sub("[ ']", "", cell)))
        return cell

    def continues(self, first: _Row, row: _Row) -> bool:
        """Whether a row adds to the recipe above it, as in a sheet with one ingredient a row."""
        title, above = (plain("".join(self.cells(each, "title")[:1])).casefold() for each in (row, first))
        if title not in ("", above):
            return False
        if len(self.columns["ingredients"]) > 1:
            return False
        cells = [*self.cells(first, "ingredients"), *self.cells(row, "ingredients")]
        # Two commas make a list, unless the amounts have columns of their own.
        return not any(
            _LIST_START.match(cell)
            or re.search("[\n|;]", cell)
            or (cell.count(",") > 1 and not self.has_amounts)
            for cell in cells
        )

    def lines(self, row: _Row, *, is_alone: bool) -> list[str]:
        """A row's ingredients. Only a recipe's one cell of them is split at commas."""
        cells = self.cells(row, "ingredients")
        at_commas = is_alone and len(cells) == 1 and not self.has_amounts
        amounts = (self.cells(row, field) for field in ("quantity", "unit", "note"))
        lines = []
        for cell, quantity, unit, note in zip_longest(cells, *amounts, fillvalue=""):
            items = _split(cell, "ingredients", at_commas=at_commas)
            lines += (
                [compose_line(self.number(quantity), self.number(unit), cell, note)]
                if self.has_amounts and items == [cell]
                else items
            )
        return lines


def read_spreadsheet(data: bytes, place: str) -> Iterator[Draft | Problem]:
    lines = open_text(data).readlines()
    start, header = _find_header(lines, place)
    rows: list[_Row] = []
    for row in _rows(lines, start, header.separator):
        if isinstance(row, _Row) and (not any(row.cells) or row.cells == header.headings):
            continue
        if rows and not (isinstance(row, _Row) and header.continues(rows[0], row)):
            yield attempt(f"{place}, line {rows[0].line}", _draft, rows, header)
            rows = []
        if isinstance(row, Problem):
            yield Problem(f"{place}, {row.message}")
        else:
            rows.append(row)
    if rows:
        yield attempt(f"{place}, line {rows[0].line}", _draft, rows, header)


def _find_header(lines: list[str], place: str) -> tuple[int, _Header]:
    """The number of lines up to the header's end, and the header."""
    for number, line in enumerate(lines[:MAX_TITLE_ROWS], start=1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            header = _Header([cell.strip() for cell in cells], separator)
            if "title" in header.columns and "ingredients" in header.columns:
                return number, header
    raise RecipeError(
        f"{place}, line 1: {lines[0].strip()!r:.60} starts no known format of recipes; give CCC XML, JSON, "
        "JSON-LD, a saved web page, a .cook file, or CSV with the columns title, ingredients and steps"
    )


def _rows(lines: list[str], start: int, separator: str) -> Iterator[_Row | Problem]:
    # Only a strict reader notices an open quote, but it also refuses a space after a closed one.
    stray_space = re.compile(rf'" +(?={re.escape(separator)}|$)')
    while start < len(lines):
        window = range(start, min(len(lines), start + MAX_LINES_IN_A_ROW))
        tidied = (stray_space.sub('"', lines[at]) for at in window)
        reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield _Row(start + 1, [cell.strip() for cell in next(reader)])
            start += reader.line_num
        except csv.Error as error:
            # Only the row's first line is given up, so that an open quote does not swallow the next recipes.
            yield Problem(
                f"line {start + 1}: a quote is not closed, or a cell is too long ({error}); mend it"
            )
            start += 1


def _draft(rows: list[_Row], header: _Header) -> Draft:
    lines: list[str] = []
    steps: list[str] = []
    for row in rows:
        if len(row.cells) <= header.columns["ingredients"][0] or any(row.cells[len(header.headings) :]):
            raise RecipeError(
                f"the row {row.cells[0]!r:.40} has {len(row.cells)} cells, and the header "
                f"{len(header.headings)}; give every cell, in quotes if it holds the separator"
            )
        lines += header.lines(row, is_alone=len(rows) == 1)
        more = [
            step for cell in header.cells(row, "steps") for step in _split(cell, "steps", at_commas=False)
        ]
        # A sheet with a row for each ingredient may repeat the steps in every row.
        if steps[-len(more) :] != more:
            steps += more
    details = {
        field: next((cell for row in rows for cell in header.cells(row, field) if cell), "")
        for field in ("title", "id", "kind", "servings", "minutes", "garnish")
    }
    details |= {field: header.number(details[field]) for field in ("servings", "minutes")}
    tags = [tag for cell in header.cells(rows[0], "tags") for tag in _split(cell, "tags", at_commas=True)]
    return draft_from_record(details | {"ingredients": lines, "steps": steps, "tags": tags})


def _split(cell: str, column: str, *, at_commas: bool) -> list[str]:
    """The items of a cell: a written-out list, or parted by the first of line breaks, |, ; and commas."""
    if _LIST_START.match(cell):
        if not _LIST.fullmatch(cell):
            raise RecipeError(
                f"the list of {column} that ends {cell[-40:]!r} is damaged or cut short; mend it"
            )
        return [_unquoted(item) for item in re.findall(_QUOTED, cell, re.DOTALL)]
    # In steps, a semicolon is the sentence's own.
    for separator in "\n|" if column == "steps" else "\n|;":
        if separator in cell:
            return cell.split(separator)
    return _LIST_COMMA.split(cell) if at_commas else [cell] if cell else []


def _unquoted(item: str) -> str:
    try:
        return ast.literal_eval(item.replace("\\/", "/").replace("\n", " ")) if "\\" in item else item[1:-1]
    except (SyntaxError, ValueError) as error:
        raise RecipeError(f"{item!r:.60} has a stray backslash; double it or remove it") from error
