"""Meal-Master's text, whose ingredients stand in fixed columns, one or two to a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from caselib.draft import Draft, Problem, attempt
from caselib.files import decoded
from caselib.formats.records import draft_from_record

#: What starts a recipe. Other programs wrote the format under names of their own.
START = re.compile(
    r"^(?:MMMMM|-----).*(?:Meal-Master|\n\s*Title:.*\n\s*Categories:).*?$", re.MULTILINE | re.IGNORECASE
)

_END = re.compile(r"(?:MMMMM|-----)\s*")
_FIELD = re.compile(r" *(title|categories|yield|servings) *:(.*)", re.IGNORECASE)
_HEADING = re.compile(r"(?:MMMMM|-----)-*([^-].*?)-*\s*")
#: The amount has seven columns and the unit two.
_INGREDIENT = re.compile(r"([ \d./-]{7}) ([a-zA-Z ]{2}) +(\S.*)")
_SECOND_COLUMN = 41
_UNITS = dict.fromkeys(("x", "ea"), "") | {
    "sm": "small", "md": "medium", "lg": "large", "cn": "can", "pk": "package", "pn": "pinch", "dr": "drop",
    "ds": "dash", "ct": "carton", "bn": "bunch", "sl": "slice", "t": "tsp", "ts": "tsp", "T": "tbsp",
    "tb": "tbsp", "fl": "fl oz", "c": "cup", "pt": "pint", "qt": "quart", "ga": "gallon", "cb": "ml",
}  # fmt: skip


def read_meal_master(data: bytes, place: str) -> Iterator[Draft | Problem]:
    text = decoded(data).replace("\xa0", " ")
    starts = [found.start() for found in START.finditer(text)]
    line = 1 + text.count("\n", 0, starts[0] if starts else 0)
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        yield attempt(f"{place}, line {line}", _draft, text[start:end].expandtabs().split("\n")[1:])
        line += text.count("\n", start, end)


def joined(lines: Iterable[str]) -> list[str]:
    """The lines, with each that starts with a hyphen as the rest of the one above."""
    whole: list[list[str]] = []
    for line in lines:
        if whole and line.startswith("-") and not line.startswith("---"):
            whole[-1].append(line.lstrip("- "))
        else:
            whole.append([line])
    return [" ".join(parts) for parts in whole]


def _draft(text: list[str]) -> Draft:
    record: dict[str, object] = {}
    lines: list[str] = []
    right: list[str] = []
    method: list[str] = []
    for line in text:
        if _END.fullmatch(line):
            break
        cells = _cells(line)
        if not lines and (field := _FIELD.fullmatch(line)):
            record[field[1]] = field[2].strip()
        elif heading := _HEADING.fullmatch(line.rstrip()):
            # Two columns are read down the left one and then down the right one, under each heading.
            lines += [*right, f"{heading[1].strip().capitalize()}:"]
            right, method = [], [*method, ""]
        # Among the steps, it takes an amount or a heading to show that an indented line is an ingredient.
        elif cells and (not any(method) or line[:7].strip(" .-") or not method[-1]):
            lines.append(cells[0])
            right += cells[1:]
        else:
            method.append(line.strip() if any(map(str.isalnum, line)) else "")
    steps = [" ".join(paragraph) for is_text, paragraph in groupby(method, bool) if is_text]
    lines = joined([*lines, *right])
    # A heading of steps has no line under it.
    while lines and lines[-1].endswith(":"):
        lines.pop()
    return draft_from_record(record | {"ingredients": lines, "steps": steps})


def _cells(line: str) -> list[str]:
    """The one or two ingredients on a line; none if it is prose."""
    left, right = line[:_SECOND_COLUMN], line[_SECOND_COLUMN:]
    is_double = left.endswith("  ") and _INGREDIENT.fullmatch(right)
    found = [_INGREDIENT.fullmatch(part.rstrip()) for part in ((left, right) if is_double else (line,))]
    cells = [(each[1].strip(), each[2].strip(), each[3]) for each in found if each]
    # "  1. Do it" fits the columns too.
    return [
        f"{amount} {_UNITS.get(unit, unit)} {name}".strip()
        for amount, unit, name in cells
        if not amount.endswith(".")
    ]
