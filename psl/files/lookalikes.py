"""Notice a constant that two files spell differently, in a way that a reader would not see or mean.

Constants are exact, so the two would never match, and the rules would silently miss their facts.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from psl.errors import DataError, Location
from psl.facts.rows import Coded, Column, Columns

_QUOTED = re.compile(r"""(["']).+\1""").fullmatch


class _Twin(NamedTuple):
    odd: str
    plain: str
    difference: str


def refuse_lookalikes(sources: Sequence[Columns]) -> None:
    """A source that has both spellings tells them apart, and so is trusted."""
    constants: list[set[str]] = []
    for number, source in enumerate(sources):
        for twin in (twin for column in source.arguments for twin in _twins(column)):
            constants = constants or [set().union(*map(_texts, each.arguments)) for each in sources]
            if twin.plain in constants[number]:
                continue
            for other, own in zip(sources, constants, strict=True):
                if twin.plain in own and twin.odd not in own:
                    problem = (
                        f"{twin.odd!a} and {twin.plain!a}, at {_place(other, twin.plain)}, {twin.difference}."
                    )
                    remedy = "Spell them alike. If they are meant to differ, declare the predicate's types."
                    raise DataError(problem, remedy, _place(source, twin.odd))


def _twins(column: Column) -> Iterator[_Twin]:
    if len(column) and all(map(_QUOTED, column)):
        yield from (_Twin(text, text[1:-1], "differ only in quotes") for text in _texts(column))
    if not "".join(column.texts if isinstance(column, Coded) else column).isascii():
        for text in _texts(column):
            if (plain := unicodedata.normalize("NFC", text).replace("\xa0", " ")) != text:
                yield _Twin(text, plain, "differ only in how an accent or a space is encoded")


def _texts(column: Column) -> Sequence[str]:
    return column.distinct() if isinstance(column, Coded) else list(column)


def _place(source: Columns, text: str) -> Location | None:
    cells = (
        (row, field, each) for field, column in enumerate(source.arguments) for row, each in enumerate(column)
    )
    row, field = next((row, field) for row, field, each in cells if each == text)
    return source.locate(row, field) if source.locate else None
