"""CSV: Food.com's, or a person's own sheet with a row for each recipe or for each ingredient."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from caselib.draft import Draft, Problem, attempt, compose_line, read_minutes
from caselib.files import decoded
from caselib.formats.cells import is_a_list, split_cell
from caselib.formats.records import draft_from_record, field_of
from caselib.lines.amounts import format_quantity, parse_number
from caselib.lines.units import standard_unit
from caselib.recipe import RecipeError
from ontologies.names import plain
from ontologies.sheets import find_header

MAX_LINES_IN_A_ROW = 1000

_FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
#: What a spreadsheet makes of 1/2 or 2-3.
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+(?: [\d:]+)?"
    r"|(?:\d+[-. ]+)?(?:jan|feb|mar|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])(?:[-. ]\d+)?",
    re.IGNORECASE,
)
_MORE_INGREDIENTS = re.compile(
    r"(?:optional|extra|other|dry|wet|sauce|dressing|filling|topping|dough)[ _]ingredients|toppings?",
    re.IGNORECASE,
)
_TEXTS = ("title", "id", "kind", "garnish", "cuisine", "othernames")
_NUMBERS = ("servings", "minutes", "prep", "cook")
_IN_BRACKETS = re.compile(r"\((?:in )?([^()]+)\)")


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Header:
    """Which columns hold which field. Several may hold one, as "Step 1" and "Step 2" do."""

    def __init__(self, headings: list[str], separator: str) -> None:
        self.headings, self.separator = headings, separator
        self.columns: dict[str | None, list[int]] = {}
        for at, heading in enumerate(headings):
            self.columns.setdefault(self._field(heading), []).append(at)
        self.has_amounts = "quantity" in self.columns or "unit" in self.columns

    def _field(self, heading: str) -> str | None:
        field = field_of(heading.rstrip("0123456789"))
        if field == "ingredient" or _MORE_INGREDIENTS.fullmatch(heading):
            return "ingredients"
        # After a name, "Recipe" is the method.
        if heading.lower() == "direction" or (heading.lower() == "recipe" and "title" in self.columns):
            return "steps"
        return field or ("quantity" if standard_unit(heading) in ("g", "ml", "cl", "oz") else None)

    def cells(self, row: _Row, field: str) -> list[str]:
        return [row.cells[at] for at in self.columns.get(field, ()) if at < len(row.cells)]

    def measures(self, row: _Row, field: str) -> list[str]:
        """A field's cells, a bare number with the unit of a heading such as "Amount (g)" or "Grams"."""
        found = []
        for at, cell in zip(self.columns.get(field, ()), self.cells(row, field), strict=False):
            heading, number = self.headings[at], self._number(cell)
            unit = aside[1] if (aside := _IN_BRACKETS.search(heading)) else standard_unit(heading)
            is_a_unit = bool(standard_unit(unit)) and "unit" not in self.columns
            if parse_number(number) and (is_a_unit if field == "quantity" else read_minutes(f"1 {unit}")):
                number = f"{number} {unit}".strip()
            found.append(number)
        return found

    def _number(self, cell: str) -> str:
        """A cell as a cook would write it, if it is a number in one of a spreadsheet's styles."""
        cell = plain(cell.translate(_FROM_FULL_WIDTH))
        # Sheets with semicolons come from places where a point may part thousands and a comma decimals.
        if self.separator == ";" and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            raise RecipeError(f"{cell!r} may have thousands or decimals; write it as 1500 or as 1,5")
        if re.fullmatch(r"\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d[.,]?\d*[eE][+-]?\d\d?", cell):
            return format_quantity(parse_number(re.sub("[ ']", "", cell)))
        return cell

    def name(self, row: _Row) -> str:
        return plain("".join(self.cells(row, "title")[:1])).casefold()

    def is_whole(self, row: _Row) -> bool:
        """Whether a row lists all of a recipe's ingredients, and not just one."""
        cells = list(filter(None, self.cells(row, "ingredients")))
        return len(cells) > 1 or any(is_a_list(cell, at_commas=not self.has_amounts) for cell in cells)

    def lines(self, row: _Row, *, is_alone: bool) -> list[str]:
        """A row's ingredients. A cell is split at commas only if it is meant for several."""
        columns, quantities = self.columns["ingredients"], self.measures(row, "quantity")
        if len(columns) == 1:
            quantities = list(filter(None, quantities))[:1]
        if date := next(filter(_DATE.fullmatch, quantities), None):
            raise RecipeError(
                f"the amount {date!r} has become a date; format its column as text, and retype it"
            )
        is_numbered = len(columns) > 1 and self.headings[columns[-1]][-1].isdigit()
        at_commas = is_alone and not is_numbered and not self.has_amounts
        lines = []
        for cell, quantity, unit, note in zip_longest(
            self.cells(row, "ingredients"),
            quantities,
            self.cells(row, "unit"),
            self.cells(row, "note"),
            fillvalue="",
        ):
            items = split_cell(cell, "ingredients", at_commas=at_commas)
            # Plan to Eat writes a heading as a note on no food.
            items = [f"{item[2:].strip()}:" if item.startswith(", ") else item for item in items]
            if (
                len(items) > 1
                and len(
                    amounts := split_cell("".join(self.cells(row, "quantity")), "amounts", at_commas=False)
                )
                > 1
            ):
                lines += _side_by_side(amounts, split_cell(unit, "units", at_commas=False), items)
                continue
            is_measured = self.has_amounts and len(items) == 1
            lines += [compose_line(quantity, self._number(unit), items[0], note)] if is_measured else items
        return lines


def _side_by_side(amounts: list[str], units: list[str], foods: list[str]) -> list[str]:
    """The lines of a row whose amounts are one list and whose foods are another."""
    if len(amounts) != len(foods) or len(units) not in (0, len(foods)):
        raise RecipeError(
            f"{len(foods)} ingredients have {len(amounts)} amounts; put each amount on its food's line"
        )
    return [compose_line(*parts) for parts in zip_longest(amounts, units, foods, fillvalue="")]


def is_a_spreadsheet(start: str) -> bool:
    return find_header(start.splitlines(), _names_recipes) is not None


def read_spreadsheet(data: bytes, place: str) -> Iterator[Draft | Problem]:
    lines = io.StringIO(decoded(data)).readlines()
    if (found := find_header(lines, _names_recipes)) is None:
        raise RecipeError(
            f"{place}, line 1: {lines[0].strip()!r:.60} starts no known format of recipes; "
            "a sheet needs the columns title, ingredients and steps"
        )
    start, header = found.line, _Header(found.headings, found.separator)
    for rows in _recipes(_rows(lines, start, header.separator), header):
        if isinstance(rows, Problem):
            yield Problem(f"{place}, {rows.message}")
        else:
            yield attempt(f"{place}, line {rows[0].line}", _draft, rows, header)


def _recipes(rows: Iterable[_Row | Problem], header: _Header) -> Iterator[list[_Row] | Problem]:
    """The rows of each recipe. A row with no title adds to the recipe above, unless it is a whole one."""
    unfinished: list[list[_Row]] = []
    # The recipes that a later row of the same name adds to.
    by_name: dict[str, list[_Row]] = {}
    above: list[_Row] = []
    for row in rows:
        if isinstance(row, Problem):
            above = []
            yield row
        elif any(row.cells) and row.cells != header.headings:
            name, is_whole = header.name(row), header.is_whole(row)
            if is_whole or name:
                above = [] if is_whole else by_name.get(name, [])
            if not above:
                # A sheet with amounts may be sorted by any column, so its recipes stay open to the end.
                if not header.has_amounts:
                    yield from unfinished
                    unfinished, by_name = [], {}
                unfinished.append(above)
                if not is_whole:
                    by_name[name] = above
            above.append(row)
    yield from unfinished


def _names_recipes(headings: list[str]) -> bool:
    return {"title", "ingredients"} <= _Header(headings, "").columns.keys()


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
    is_alone = sum(any(header.cells(row, "ingredients")) for row in rows) == 1
    for row in rows:
        if len(row.cells) <= header.columns["ingredients"][0] or any(row.cells[len(header.headings) :]):
            raise RecipeError(
                f"the row {row.cells[0]!r:.40} has {len(row.cells)} cells, and the header "
                f"{len(header.headings)}; give every cell, in quotes if it holds the separator"
            )
        lines += header.lines(row, is_alone=is_alone)
        more = [
            step for cell in header.cells(row, "steps") for step in split_cell(cell, "steps", at_commas=False)
        ]
        # A sheet with a row for each ingredient may repeat the steps in every row.
        if steps[-len(more) :] != more:
            steps += more
    details = {
        field: next((cell for row in rows for cell in read(row, field) if cell), "")
        for read, fields in ((header.cells, _TEXTS), (header.measures, _NUMBERS))
        for field in fields
    }
    if header.is_whole(rows[0]) and len(header.columns["ingredients"]) == 1 and not details["servings"]:
        # Beside a whole list, as in My Recipe Box, one quantity is the yield.
        details["servings"] = next(
            (cell for cell in header.cells(rows[0], "quantity") if "\n" not in cell), ""
        )
    tags = [tag for cell in header.cells(rows[0], "tags") for tag in split_cell(cell, "tags", at_commas=True)]
    return draft_from_record(details | {"ingredients": lines, "steps": steps, "tags": tags})
