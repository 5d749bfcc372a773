"""Lists of foods as people type them or save them from a spreadsheet: pantries, names and pairs."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

from caselib.lines.amounts import split_amount
from caselib.lines.typed import typed_line, unknown_food
from cbr.errors import QueryError
from cbr.query.query import MAX_NAMES
from cbr.textfiles import PADDING, lines_in, read_bytes, read_pantry_bytes
from ontologies import Ontology
from ontologies.sheets import Header, find_header

#: A line's number in its file, and its cells.
Row = tuple[int, list[str]]

_NAME = re.compile(
    r"(?:my |the )?(?:(?:food|ingredient|item|product)s?(?: names?| list)?|names?|pantry(?: list)?|available)"
)
_OLD = re.compile(
    r"(?:source|old|from|original|replaced?|replaces|for|instead of)(?: food| ingredient| name)?"
    r"|food|ingredient"
)
_NEW = re.compile(
    r"(?:target|new|to|substitutes?|substitutions?|replacements?|alternatives?|with|use)"
    r"(?: food| ingredient| name)?"
)
#: A bullet, a number or a box to tick, and a remark in brackets.
_DECORATION = re.compile(r"^(?:[-*•]\s*)?(?:\[[ xX]?\]|\d+[.)](?=\s))|\([^()]*\)$")
_MOST_TITLE_ROWS = 10
_MOST_UNKNOWN = 10
#: In a file of names or of pairs.
_MOST_LINES = 200_000


def read_foods(path: Path, ontology: Ontology) -> list[str]:
    """The foods of a pantry: one a line, parted by commas, semicolons, tabs or bars, or a sheet's column."""
    foods, problems = list[str](), list[str]()
    for number, name, food in pantry_in(read_pantry_bytes(path), path, ontology):
        if food:
            foods.append(food)
        elif len(problems) < _MOST_UNKNOWN:
            problems.append(f"{path}, line {number}: {unknown_food(name[:80], ontology)}")
        else:
            break
    if problems:
        raise QueryError("\n".join([*problems, "Correct such a line, or put # before it to leave it out."]))
    if not foods:
        raise QueryError(f"{path}: no food found; list one a line")
    return foods


def pantry_in(data: bytes, source: Path | str, ontology: Ontology) -> Iterator[tuple[int, str, str | None]]:
    """Each name of a pantry, with its line's number and its food if that is known."""
    # Both are counted before any name is looked up, which is the slow part.
    lines = list(islice(lines_in(data, source), MAX_NAMES + _MOST_TITLE_ROWS + 1))
    is_long = len(lines) > MAX_NAMES + _MOST_TITLE_ROWS
    names = [] if is_long else list(islice(_pantry_names(lines, source, ontology), MAX_NAMES + 1))
    if is_long or len(names) > MAX_NAMES:
        raise QueryError(f"{source}: the pantry is too long; list {MAX_NAMES:,} names at most")
    return ((number, name, _food(name, ontology)) for number, name in names)


def read_names(path: Path) -> list[str]:
    """The names of a list, one a line or in a sheet's column, as they are spelt there."""
    lines = _lines_of(path)
    if (cells := _column(lines, _MOST_TITLE_ROWS, path)) is None:
        cells = [(number, _unquoted(line)) for number, line in lines]
    if not cells:
        raise QueryError(f"{path}: no name found; list one a line")
    return [name for _, name in cells]


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Substitutions as (old, new). A header may name the columns, in any order; without one, old is first."""
    lines = _lines_of(path)
    header = _header(lines, _OLD, _NEW) or Header(0, "", ["old", "new"])
    columns, rows = _columns(header.headings, _OLD, _NEW), _rows(lines[header.line :], path, header.separator)
    for number, cells in rows:
        if len(cells) <= max(columns) or not all(cells[column] for column in columns):
            raise QueryError(
                f"{path}, line {number}: {','.join(cells)!r:.60} is not a pair; "
                "write it like butter,olive oil"
            )
    if not rows:
        raise QueryError(f"{path}: no pair found; write one a line, like butter,olive oil")
    return [(cells[columns[0]], cells[columns[1]]) for _, cells in rows]


def names_on(line: str, ontology: Ontology) -> list[str]:
    """The names on one line, parted by commas, semicolons, tabs or bars."""
    names: list[str] = []
    for part in re.split(r"[;|\t\r\n]", line):
        cells = [name for cell in re.findall(r' *"[^"]*"|[^,]+', part) if (name := cell.strip(f'{PADDING}"'))]
        # Some names hold a comma: "Apple, dried".
        food = ontology.find(part) if len(cells) > 1 else None
        is_one = food and (food.lower() == part.strip().lower() or not all(map(ontology.find, cells)))
        names += [part.strip()] if is_one else cells
    return names


def _lines_of(path: Path) -> list[tuple[int, str]]:
    lines = list(islice(lines_in(read_bytes(path), path), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise QueryError(f"{path}: the list is too long; give {_MOST_LINES:,} lines at most")
    return lines


def _pantry_names(
    lines: Sequence[tuple[int, str]], path: Path | str, ontology: Ontology
) -> Iterator[tuple[int, str]]:
    """Without the headings ("Fridge:") and the cells that hold only an amount."""
    above_foods = takewhile(lambda line: not _food(line[1], ontology), lines[:_MOST_TITLE_ROWS])
    for number, line in _column(lines, len(list(above_foods)), path) or lines:
        heading, colon, rest = line.partition(":")
        is_headed = colon and (not ontology.find(heading) or not _is_amount(rest))
        for name in names_on(rest if is_headed else line, ontology):
            if not _is_amount(name):
                yield number, name


def _is_amount(text: str) -> bool:
    stated = split_amount(" ".join([*text.split(), "food"]))
    return stated.quantity is not None and stated.rest == "food"


def _food(name: str, ontology: Ontology) -> str | None:
    """People list what they have as they would in a recipe: "- 2 limes". A claim stays with its food."""
    line = typed_line(name, ontology) or typed_line(_DECORATION.sub("", name).strip(), ontology)
    return None if line is None else line.text if line.claims else line.food


def _unquoted(line: str) -> str:
    line = line.strip(PADDING)
    return next(csv.reader([line]))[0].strip() if line.startswith('"') else line


def _column(lines: Sequence[tuple[int, str]], depth: int, path: Path | str) -> list[tuple[int, str]] | None:
    """What stands under a heading such as "Food"; None if the first `depth` lines have no such heading."""
    if not (header := _header(lines[:depth], _NAME)):
        return None
    below = lines[header.line :]
    # "My pantry" may be a title above "Food,Amount".
    if (lower := _column(below, min(1, depth - header.line), path)) is not None:
        return lower
    if not any(header.headings[1:]):
        return [(number, _unquoted(line)) for number, line in below]
    (column,), rows = _columns(header.headings, _NAME), _rows(below, path, header.separator)
    return [(number, cells[column]) for number, cells in rows if any(cells[column : column + 1])]


def _rows(lines: Sequence[tuple[int, str]], path: Path | str, separator: str = "") -> list[Row]:
    # Names and notes hold commas, so in a draw the comma is not the separator.
    separator = separator or max("\t;|,", key=lambda mark: sum(mark in line for _, line in lines))
    reader = csv.reader((f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True)
    try:
        return [(lines[reader.line_num - 1][0], [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise QueryError(f"{path}: {error}; look for a quotation mark that is never closed") from error


def _header(lines: Sequence[tuple[int, str]], *names: re.Pattern[str]) -> Header | None:
    texts = (line for _, line in lines[:_MOST_TITLE_ROWS])
    return find_header(texts, lambda headings: len(_columns(headings, *names)) == len(names))


def _columns(headings: list[str], *names: re.Pattern[str]) -> list[int]:
    """The first column that has each name, for those that are there."""
    words = [re.sub(r"[\W_]+", " ", heading).strip().lower() for heading in headings]
    found = ([at for at, word in enumerate(words) if name.fullmatch(word)] for name in names)
    return [columns[0] for columns in found if columns]
