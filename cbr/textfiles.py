"""The small text files that go with a query: their bytes, their text and their lines."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from cbr.errors import QueryError
from ontologies.files import FileReader

MAX_FILE_BYTES = 20 * 2**20
MAX_PANTRY_BYTES = 2 * 2**20
#: What a spreadsheet leaves of an empty cell.
PADDING = " \t,;\xa0"

#: Comments, and the line by which a spreadsheet names its separator.
_ASIDE = re.compile(r'[\s"]*#|"?sep=."?$', re.IGNORECASE)


class _Reader(FileReader):
    def unreadable(self, path: Path, error: OSError) -> Exception:
        return self.error(f"{path}: {error.strerror}; give {self.wanted}")


_FILES = _Reader(QueryError, MAX_FILE_BYTES, "the path of a text file")
read_bytes = _FILES.read
read_pantry_bytes = _Reader(QueryError, MAX_PANTRY_BYTES, "the path of a text file").read


def read_text(path: Path) -> str:
    """A file's text, or a `QueryError` that says why not."""
    return _FILES.text(read_bytes(path), str(path))


def lines_in(data: bytes, source: Path | str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for number, line in enumerate(_FILES.text(data, str(source)).split("\n"), start=1):
        if len(line) > csv.field_size_limit():
            raise QueryError(f"{source}, line {number}: longer than {csv.field_size_limit():,} characters")
        # Files that were joined end to end have a byte-order mark at each seam.
        line = line.removeprefix("\ufeff")
        if line.strip(f'{PADDING}"|\f\x1a') and not _ASIDE.match(line):
            yield number, line.strip(" ")
