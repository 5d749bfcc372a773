"""Data files: one atom a line, its arguments and an optional value set apart by tabs."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import numpy as np

from psl import memory
from psl.errors import DataError, Location
from psl.facts.rows import Coded, Columns
from psl.facts.schema import Schema
from psl.files.field_kernels import NEWLINE, Fields, split_fields
from psl.files.text import MAX_DATA_FILE, read_pieces
from psl.native import Ints

_OTHER_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars", " ": "spaces"}
_HIDDEN_VALUE = re.compile(r".*\S[,;| ] *(0|1|[01]?\.\d+)")
_DECIMAL_COMMA = re.compile(r"^(\d),(?=\d+([eE]-?\d+)?$)")
_EMPTY_FIRST_FIELD = re.compile(r"\n\t+\S")
_BLANKS = "".join(map(chr, range(33)))
#: Fixed-width and no-break spaces, and the byte-order marks of files that were joined end to end.
_WIDE_BLANKS = "".join(map(chr, [0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF])) + _BLANKS


def read_data(path: Path, schema: Schema) -> Columns:
    # A file is read again to show a place in it, but a pipe cannot be.
    piped = None if path.is_file() else list(read_pieces(path))

    def pieces() -> Iterable[str]:
        return read_pieces(path, MAX_DATA_FILE) if piped is None else piped

    def locate(row: int, field: int) -> Location:
        lines = (line for text in pieces() for line in text.removesuffix("\n").split("\n"))
        filled = (each for each in enumerate(lines, 1) if each[1].strip(_BLANKS))
        number, line = next(islice(filled, row, None), (1, ""))
        before = line.strip(_BLANKS).split("\t")[:field]
        column = len(line) - len(line.lstrip(_BLANKS)) + sum(len(each) + 1 for each in before) + 1
        return Location(str(path), number, column, line.rstrip())

    width, codes, distinct = _fields(pieces(), schema, locate)
    if not width:
        return Columns([[]] * schema.arity, None, locate)
    arguments = [Coded(distinct, codes[at::width]) for at in range(schema.arity)]
    if width == schema.arity and _is_titled(arguments, codes):
        remedy = "Data files have none: delete it. If it is an atom, move it further down."
        raise DataError(f"{schema.name}: this seems to be a title row.", remedy, locate(0, 0))
    if width == schema.arity:
        return Columns(arguments, None, locate)
    if "," in "".join(distinct):
        distinct = [_DECIMAL_COMMA.sub(r"\1.", each) for each in distinct]
    return Columns(arguments, Coded(distinct, codes[schema.arity :: width]), locate)


def _fields(
    pieces: Iterable[str], schema: Schema, locate: Callable[[int, int], Location]
) -> tuple[int, Ints, list[str]]:
    """The rows' one width, each field's code, and the text of each code."""
    width, rows, splitter, parts = 0, 0, _Splitter(), list[Ints]()
    distinct = splitter.texts
    for text in pieces:
        known, (widths, codes) = len(distinct), splitter.split(text)
        if not len(widths):
            continue
        width = width or int(widths[0])
        if not rows and (width - schema.arity not in (0, 1) or (width == 1 and _hides_values(distinct))):
            raise _wrong_first_row(schema, locate(0, 0))
        if widths[row := int(np.argmax(widths != width))] != width:
            problem = f"{schema.name}: this row has {widths[row]} field(s), but the first has {width}."
            raise DataError(
                problem, "Give every row a value or none, and no title row.", locate(rows + row, 0)
            )
        if "" in distinct[known:]:
            place = divmod(rows * width + int(np.argmax(codes == distinct.index(""))), width)
            raise DataError(
                f"{schema.name}: a field is empty.", "Set fields apart by one tab.", locate(*place)
            )
        # Once its line is trimmed, such a row's value would pass for its last argument.
        if width == schema.arity > 1 and (empty := _EMPTY_FIRST_FIELD.search(f"\n{text}")):
            row = rows + len(_Splitter().split(text[: empty.start()])[0])
            raise DataError(
                f"{schema.name}: the first field is empty.", "Fill it, or remove the tab.", locate(row, 0)
            )

        parts.append(memory.kept(codes))
        rows += len(widths)
    if len(parts) > 1:
        parts = [np.concatenate(parts, out=memory.zeros(rows * width, np.int32, memory.SELDOM))]
    return width, parts[0] if parts else np.empty(0, np.int32), distinct


class _Splitter:
    """Attributes:
    texts: The text of each code, over all the pieces so far.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._fields = _blank_fields(0, 0)

    def split(self, text: str) -> tuple[Ints, Ints]:
        """Each row's width and each field's code."""
        data, known, fields = np.frombuffer(f"{text}\n".encode(), np.uint8), len(self.texts), self._fields
        most, filled = known + np.count_nonzero(data <= NEWLINE), int(fields.starts[known])
        if most >= len(fields.starts) or filled + len(data) > len(fields.distinct):
            # The fields so far are lines of text themselves, and so get the same codes in a larger table.
            earlier, room = fields.distinct[:filled], 2 if known else 1
            self._fields = fields = _blank_fields(room * int(most), room * (filled + len(data)))
            split_fields(earlier, fields)
        split_fields(data, fields)
        rows, count, distinct = fields.counts.tolist()
        new = fields.distinct[filled : fields.starts[distinct]].tobytes().decode().split("\n")[:-1]
        self.texts += new if text.isascii() else [each.strip(_WIDE_BLANKS) for each in new]
        return fields.widths[:rows], fields.codes[:count].copy()


def _blank_fields(most: int, size: int) -> Fields:
    return Fields(
        widths=np.empty(most, np.int32),
        codes=np.empty(most, np.int32),
        distinct=np.empty(size, np.uint8),
        starts=np.zeros(most + 1, np.uint32),
        slots=np.zeros(1 << (most + most // 4).bit_length(), np.uint32),
        counts=np.zeros(3, np.int32),
    )


def _is_titled(arguments: list[Coded], codes: Ints) -> bool:
    """Whether the first row has words that never come again, with one of them over a column of numbers."""
    width = len(arguments)
    if len(codes) < 3 * width or any(column[0].isdecimal() for column in arguments):
        return False
    # Codes are given in order of first appearance.
    return bool(codes[width:].min() > codes[:width].max()) and any(
        column[0][0].isalpha() and all(map(str.isdecimal, islice(column, 1, None))) for column in arguments
    )


def _hides_values(lines: list[str]) -> bool:
    """Whether one-field rows, after a possible title, are an argument and a value, such as `anna,0.5`."""
    return all(map(_HIDDEN_VALUE.fullmatch, lines[len(lines) > 1 :])) and (
        len(lines) > 2 or any("." in line for line in lines)
    )


def _wrong_first_row(schema: Schema, location: Location) -> DataError:
    line = location.text.strip()
    count = line.count("\t") + 1
    for separator, name in _OTHER_SEPARATORS.items() if count == 1 else ():
        if len(list(filter(None, line.split(separator)))) - schema.arity in (0, 1) and separator in line:
            problem = f"{schema.name}: the fields seem to be set apart by {name}."
            return DataError(
                problem,
                "Use tabs, and no title row. If a row is one constant, add a tab and its value.",
                location,
            )
    problem = f"{schema.name} has {schema.arity} argument(s), but this row has {count} field(s)."
    remedy = "A row is the arguments and an optional value, with tabs between. There is no title row."
    return DataError(problem, remedy, location)
