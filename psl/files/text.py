"""Read and write text files, with errors that a user can act on."""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from psl.errors import DataError

#: In bytes. Parsed, a byte of rules or of a config takes far more memory than a byte of facts.
MAX_DATA_FILE, MAX_OTHER_FILE = 8 << 30, 100 << 20
_PIECE_BYTES = 16 << 20

_AS_TEXT = "Save the file as plain text in UTF-8: not as a workbook, and not compressed."


def read_text(path: Path) -> str:
    return "".join(read_pieces(path))


def read_pieces(path: Path, limit: int = MAX_OTHER_FILE) -> Iterator[str]:
    """Many whole lines at a time."""
    line = 1
    try:
        # A pipe or a device has no size, and may have no end.
        size, limit, read = path.stat().st_size, limit if path.is_file() else MAX_OTHER_FILE, 0
        with path.open("rb") as file:
            while max(size, read) <= limit and (
                piece := file.read(_PIECE_BYTES) + file.readline(MAX_OTHER_FILE)
            ):
                text, read = io.TextIOWrapper(io.BytesIO(piece), "utf-8-sig").read(), read + len(piece)
                if "\0" in text:
                    raise DataError(f"{path} holds zero bytes, so it is not UTF-8 text.", _AS_TEXT)
                if len(piece) == _PIECE_BYTES + MAX_OTHER_FILE and read <= limit:
                    raise DataError(f"{path}:{line}: no line feed for {MAX_OTHER_FILE >> 20} MB.", _AS_TEXT)
                yield text
                line += text.count("\n") if len(piece) >= _PIECE_BYTES else 0
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise DataError(f"{path}:{line}: this is not UTF-8 text.", _AS_TEXT) from None
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot read {path}: {_reason(error)}.", "Check the path.") from None
    if max(size, read) > limit:
        raise DataError(f"{path} is over {limit >> 20:,} MB.", "List the facts in several data files.")


def identity(path: Path) -> tuple[int, int] | None:
    """The same for all names of one regular file; None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot make the folder {path}: {_reason(error)}.", "Choose another.") from None


def write_text(path: Path, pieces: Iterable[str]) -> None:
    write_bytes(path, map(str.encode, pieces))


def write_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Replace the file whole, or leave it as it was."""
    make_folder(path.parent)
    try:
        # A device or a pipe, such as /dev/stdout, must be written to, not replaced.
        if path.exists() and not path.is_file():
            _write(path, pieces)
            return
        final = path.resolve()
        partial = final.with_name(f".{final.name}.{os.getpid()}.partial")
        try:
            _write(partial, pieces)
            partial.replace(final)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        remedy = "Free some space, or choose another place."
        raise DataError(f"Cannot write {path}: {_reason(error)}.", remedy) from None


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _reason(error: Exception) -> object:
    return getattr(error, "strerror", error)
