"""Spell the lines of results."""

from psl.native import Bytes, Indices, Ints, IntTable, kernel

#: Values are written to nine decimals.
UNIT = 10**9
#: The most that a value and the end of its line take.
VALUE_BYTES = 12

_ZERO, _POINT, _NEWLINE = b"0.\n"


@kernel
def spell_lines(pieces: Bytes, starts: Indices, rows: IntTable, values: Ints, text: Bytes) -> int:
    """Write each row's pieces of text and then its value, which counts units. Returns the text's length."""
    end = 0
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            for at in range(starts[rows[row, column]], starts[rows[row, column] + 1]):
                text[end] = pieces[at]
                end += 1
        rest = int(values[row])
        for at in range(VALUE_BYTES - 2, 1, -1):
            text[end + at], rest = _ZERO + rest % 10, rest // 10
        text[end], text[end + 1] = _ZERO + rest, _POINT
        end += VALUE_BYTES - 1
        while text[end - 1] == _ZERO and text[end - 2] != _POINT:
            end -= 1
        text[end] = _NEWLINE
        end += 1
    return end
