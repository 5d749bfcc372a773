"""Data files: one atom a line, its arguments and an optional value set apart by tabs."""

import re
from itertools import islice, repeat
from pathlib import Path

from psl.errors import DataError, Location
from psl.facts.rows import Columns
from psl.facts.schema import Schema
from psl.files.text import read_text

_OTHER_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars", " ": "spaces"}
_HIDDEN_VALUE = re.compile(r".*\S[,;| ] *(0|1|[01]?\.\d+)")
_DECIMAL_COMMA = re.compile(r"^([01]),(?=\d+$)")


def read_data(path: Path, schema: Schema) -> Columns:
    text = read_text(path)
    lines = list(filter(None, map(str.strip, text.split("\n"))))

    def locate(row: int, field: int) -> Location:
        numbered = enumerate(read_text(path).split("\n"), 1)
        number, line = next(islice(((at, line) for at, line in numbered if line.strip()), row, None), (1, ""))
        before = line.strip().split("\t")[:field]
        column = len(line) - len(line.lstrip()) + sum(len(each) + 1 for each in before) + 1
        return Location(str(path), number, column, line.rstrip())

    if not lines:
        return Columns([[]] * schema.arity, None, locate)
    width = lines[0].count("\t") + 1
    if "\0" in text:
        raise DataError(f"{path} holds zero bytes, so it is not UTF-8 text.", "Save the file as UTF-8.")
    if width - schema.arity not in (0, 1) or (width == 1 and _hides_values(lines)):
        raise _wrong_first_row(schema, lines[0], locate(0, 0))
    if len(set(map(str.count, lines, repeat("\t")))) > 1:
        row = next(at for at, line in enumerate(lines) if line.count("\t") + 1 != width)
        problem = f"{schema.name}: this row has {len(lines[row].split(chr(9)))} field(s), but the first has {width}."
        raise DataError(problem, "Give every row a value or none, and no title row.", locate(row, 0))

    fields = "\t".join(lines).split("\t")
    if " " in text:
        fields = list(map(str.strip, fields))
    if "" in fields:
        row, field = divmod(fields.index(""), width)
        raise DataError(
            f"{schema.name}: a field is empty.", "Set fields apart by one tab.", locate(row, field)
        )
    values = fields[schema.arity :: width] if width > schema.arity else None
    if values and "," in text:
        values = [_DECIMAL_COMMA.sub(r"\1.", value) for value in values]
    return Columns([fields[at::width] for at in range(schema.arity)], values, locate)


def _hides_values(lines: list[str]) -> bool:
    """Whether one-field rows are really an argument and a value, such as `anna,0.5`."""
    return all(map(_HIDDEN_VALUE.fullmatch, lines[len(lines) > 1 :])) and (
        len(lines) > 2 or any("." in line for line in lines)
    )


def _wrong_first_row(schema: Schema, line: str, location: Location) -> DataError:
    count = line.count("\t") + 1
    for separator, name in _OTHER_SEPARATORS.items() if count == 1 else ():
        if len(list(filter(None, line.split(separator)))) - schema.arity in (0, 1) and separator in line:
            return DataError(
                f"{schema.name}: the fields seem to be set apart by {name}.", "Use tabs.", location
            )
    problem = f"{schema.name} has {schema.arity} argument(s), but this row has {count} field(s)."
    return DataError(
        problem, "A row is the arguments and an optional value, with tabs between; no title row.", location
    )
