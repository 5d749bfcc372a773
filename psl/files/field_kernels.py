"""Cut a data file into fields, so that Python sees each different field only once."""

from typing import NamedTuple

from psl.native import Bytes, Indices, Ints, inner, kernel

TAB, NEWLINE, SPACE = 9, 10, 32
# Places in `Fields.counts`.
ROWS, FIELDS, DISTINCT = range(3)


class Fields(NamedTuple):
    """Attributes:
    widths: How many fields each row has.
    codes: Which distinct field each field is.
    distinct: The distinct fields, each followed by a newline.
    starts: Where each begins in `distinct`.
    slots: A hash table of their numbers plus 1, whose size is a power of two. It comes as zeros.
    """

    widths: Ints
    codes: Ints
    distinct: Bytes
    starts: Indices
    slots: Indices
    counts: Ints


@inner
def _trimmed(text: Bytes, start: int, end: int) -> tuple[int, int]:
    while start < end and text[start] <= SPACE:
        start += 1
    while start < end and text[end - 1] <= SPACE:
        end -= 1
    return start, end


@inner
def _code(text: Bytes, start: int, end: int, fields: Fields) -> int:
    key = 1
    for at in range(start, end):
        key = (key ^ text[at]) * -7046029254386353131
    slot = (key >> 32) & (len(fields.slots) - 1)
    while fields.slots[slot]:
        code = fields.slots[slot] - 1
        shift, at = fields.starts[code] - start, start
        while at < end and fields.distinct[at + shift] == text[at]:
            at += 1
        if at == end and fields.distinct[at + shift] == NEWLINE:
            return code
        slot = (slot + 1) & (len(fields.slots) - 1)
    code = fields.counts[DISTINCT]
    shift = fields.starts[code] - start
    for at in range(start, end):
        fields.distinct[at + shift] = text[at]
    fields.distinct[end + shift], fields.starts[code + 1] = NEWLINE, end + shift + 1
    fields.slots[slot] = fields.counts[DISTINCT] = code + 1
    return code


@kernel
def split_fields(text: Bytes, fields: Fields) -> None:
    """`text` ends in a newline. Lines and fields are trimmed, and blank lines skipped."""
    line = rows = count = 0
    while line < len(text):
        line_end = line
        while text[line_end] != NEWLINE:
            line_end += 1
        start, stop = _trimmed(text, line, line_end)
        line, first = line_end + 1, count
        while start < stop:
            end = start
            while end < stop and text[end] != TAB:
                end += 1
            left, right = _trimmed(text, start, end)
            fields.codes[count] = _code(text, left, right, fields)
            start, count = end + 1, count + 1
        fields.widths[rows] = count - first
        rows += count > first
    fields.counts[ROWS], fields.counts[FIELDS] = rows, count
