"""The records of a CSV or JSON Lines file, gzipped or not, with errors that name their line."""

import ast
import csv
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TextIO, TypeVar

from generation.errors import WriterError
from ontologies.sheets import column_key, find_header

Record = dict[str, Any]
T = TypeVar("T")

_OTHER_NAMES = {
    "name": "title",
    "user": "user_id",
    "userid": "user_id",
    "recipe": "recipe_id",
    "recipeid": "recipe_id",
    "time": "date",
    "timestamp": "date",
    "contributorid": "author",
}


def read_records(path: Path, needed: Sequence[str], make: Callable[[Record], T]) -> list[T]:
    """What `make` gives for each record, whose keys are in lower case. It may raise ValueError."""
    made, line = [], 0
    opened = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opened(path, "rt", encoding="utf-8-sig", newline="") as file:
            rows = _csv_rows(file, needed) if ".csv" in path.name.lower() else _json_rows(file)
            for line, parse in rows:  # noqa: B007
                record = parse()
                if missing := [name for name in needed if name not in record]:
                    raise ValueError(f"no {missing[0]}; each record needs {', '.join(needed)}")
                made.append(make(record))
    except UnicodeDecodeError as error:
        raise WriterError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error) as error:
        raise WriterError(f"{path}: cannot read it ({error}); check it, or fetch it again") from error
    except csv.Error as error:
        raise WriterError(f"{path}, after line {line}: {error}; close the quotes of that row") from error
    except (ValueError, RecursionError) as error:
        raise WriterError(f"{path}, line {max(line, 1)}: {error}") from error
    return made


def text_of(record: Record, name: str) -> str:
    """A field that is text or a number; "" if it is left out."""
    value = record.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise ValueError(f"{name} is {value!r:.60}; give text or a number")
    return "" if value is None else _whole(str(value))


def id_of(record: Record, name: str) -> str:
    """An id, the same if a spreadsheet has saved 38 as 38.0."""
    if not (text := text_of(record, name).strip()):
        raise ValueError(f"{name} is empty; fill it in, or remove the record")
    return text.partition(".")[0] if re.fullmatch(r"\d+\.0+", text) else text


def list_of(record: Record, name: str) -> list[Any]:
    """A list, which a CSV cell holds as Python or JSON writes it."""
    value = record[name]
    try:
        items = ast.literal_eval(value.strip()) if isinstance(value, str) else value
    except (SyntaxError, ValueError, TypeError, MemoryError):
        items = None
    if not isinstance(items, list):
        raise ValueError(f"{name} is {value!r:.60}; give a whole list, in brackets")
    return items


def lines_of(record: Record, name: str) -> tuple[str, ...]:
    items = list_of(record, name)
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"{name} is {items!r:.60}; give a list of strings")
    return tuple(map(_whole, items))


def _whole(text: str) -> str:
    """Escapes can spell half a character, which no tokeniser takes."""
    return text if text.isascii() else text.encode(errors="replace").decode()


@lru_cache(maxsize=1024)
def _field(heading: str) -> str:
    name = column_key(heading)
    return _OTHER_NAMES.get(name, name)


def _json_rows(file: TextIO) -> Iterator[tuple[int, Callable[[], Record]]]:
    for number, text in enumerate(file, 1):
        if text.strip():
            yield number, partial(_json_record, text)


def _json_record(text: str) -> Record:
    try:
        record = json.loads(text)
    except json.JSONDecodeError:
        record = None
    if not isinstance(record, dict):
        raise ValueError(f"{text.strip()!r:.60} is no JSON object; write one on each line")
    return _record(list(record), list(record.values()))


def _csv_rows(file: TextIO, needed: Sequence[str]) -> Iterator[tuple[int, Callable[[], Record]]]:
    if not (header := find_header(file, lambda cells: set(needed) <= set(map(_field, cells)))):
        raise ValueError(f"no header; start with a row that names the columns {', '.join(needed)}")
    skipped, separator, headings = header
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells) and cells != headings:
            yield skipped + reader.line_num, partial(_csv_record, headings, cells)


def _csv_record(headings: list[str], cells: list[str]) -> Record:
    if any(cells[len(headings) :]):
        raise ValueError(
            f"{len(cells)} cells under {len(headings)} headings; quote cells that hold the separator"
        )
    return _record(headings, cells)


def _record(keys: list[str], values: list[Any]) -> Record:
    """A field's own name wins over another name for it."""
    record: Record = {}
    for key, value in zip(keys, values, strict=False):
        if (field := _field(key)) not in record or key.lower() not in _OTHER_NAMES:
            record[field] = value
    return record
