"""The small text files that go with a query: their bytes, their text and their lines."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from cbr.errors import QueryError
from ontologies.files import FileReader

MAX_FILE_BYTES = 20 * 2**20
#: What a spreadsheet leaves of an empty cell.
PADDING = " \t,;\xa0"

#: Comments, and the line by which a spreadsheet names its separator.
_ASIDE = re.compile(r'[\s"]*#|"?sep=."?$', re.IGNORECASE)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise QueryError(f"{path}: {error.strerror}; check the path") from error
    if len(data) > MAX_FILE_BYTES:
        raise QueryError(f"{path}: larger than {MAX_FILE_BYTES >> 20} MB; split it into several files")
    return data


def read_text(path: Path) -> str:
    """A file's text, or a `QueryError` that says why not."""
    return _decoded(read_bytes(path), path)


def lines_in(data: bytes, source: Path | str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for number, line in enumerate(_decoded(data, source).split("\n"), start=1):
        if len(line) > csv.field_size_limit():
            raise QueryError(f"{source}, line {number}: longer than {csv.field_size_limit():,} characters")
        # Files that were joined end to end have a byte-order mark at each seam.
        line = line.removeprefix("\ufeff")
        if line.strip(f'{PADDING}"|\f\x1a') and not _ASIDE.match(line):
            yield number, line.strip(" ")


def _decoded(data: bytes, source: Path | str) -> str:
    return FileReader(QueryError, MAX_FILE_BYTES, "a text file").text(data, str(source))
