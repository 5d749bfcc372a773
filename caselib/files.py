"""Bytes and text from files that anyone may have written."""

import gzip
import io
import json
import zlib
from pathlib import Path

from caselib.recipe import RecipeError

MAX_FILE_BYTES = 2**30
#: Recipes shrink about 4 times under gzip, and a run of one byte about 1,000 times.
MAX_EXPANSION = 200

_CHUNK_BYTES = 2**24


def read_file(path: Path) -> bytes:
    """A file's bytes, or a `RecipeError` that says why not."""
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES, str(path))
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            buffer = io.BytesIO()
            while chunk := file.read(_CHUNK_BYTES):
                check_size(buffer.tell() + buffer.write(chunk), MAX_FILE_BYTES, str(path))
    except OSError as error:
        raise RecipeError(f"{path}: {error.strerror}; give a file of recipes, or a folder of them") from error
    return buffer.getvalue()


def check_size(size: int, limit: int, place: str) -> None:
    if size > limit:
        raise RecipeError(f"{place}: larger than the limit of {limit >> 20} MB; split it into several files")


def unzipped(data: bytes, place: str) -> bytes:
    """The content of gzipped data; other data as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    packed, buffer = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.open(packed) as file:
            while chunk := file.read(_CHUNK_BYTES):
                buffer.write(chunk)
                check_size(buffer.tell(), MAX_FILE_BYTES, place)
                if buffer.tell() > max(_CHUNK_BYTES, MAX_EXPANSION * packed.tell()):
                    raise RecipeError(
                        f"{place}: expands more than {MAX_EXPANSION} times, which recipes do not; "
                        "unzip it yourself if you trust it"
                    )
    except (OSError, EOFError, zlib.error) as error:
        raise RecipeError(
            f"{place}: the gzip data is damaged or cut short ({error}); copy it again"
        ) from error
    return buffer.getvalue()


def open_text(data: bytes) -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 or UTF-32 that a byte-order mark declares, with every line end as a newline."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data))


def encoding_error(data: bytes, place: str) -> RecipeError:
    """What to raise when `open_text` meets bytes that it cannot decode."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    at = text.find("\ufffd")
    line, around = text.count("\n", 0, at) + 1, text[max(0, at - 20) : at + 20]
    return RecipeError(f"{place}, line {line}: {around!r} is not UTF-8; save the file with UTF-8 encoding")
