"""Tables of cooking knowledge: the bundled TOML files, and what a user adds to them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ontologies.cache import content_hash, home
from ontologies.errors import OntologyError


def read_table(path: Path) -> dict[str, Any]:
    """A bundled file, or all those of a folder, joined with the user's `cooking/NAME.toml`."""
    table: dict[str, Any] = {}
    for file in (*(sorted(path.glob("*.toml")) or [path]), *_own_files(path.stem)):
        try:
            table = _joined(table, _parsed(file.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise OntologyError(f"{file}: {error}; mend the file or remove it") from error
    return table


def own_tables_digest() -> str:
    """A hash of all that the user adds, for cache keys."""
    return content_hash(*(part for file in _own_files("*") for part in (file.name, file.read_bytes())))


def phrases(text: str) -> list[str]:
    """The items of a list that a table writes as one text, parted by commas."""
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


def any_phrase(items: Iterable[str]) -> str:
    """A pattern for any of these as whole words, the longest first."""
    return rf"\b(?:{'|'.join(map(re.escape, sorted(items, key=len, reverse=True))) or '(?!)'})\b"


def _own_files(name: str) -> list[Path]:
    return sorted((home() / "cooking").glob(f"{name}.toml"))


@cache
def _parsed(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"))


def _joined(ours: Any, theirs: Any, key: str = "") -> Any:
    """Tables and lists of names grow. Any other value is replaced."""
    if isinstance(ours, dict | list) and type(theirs) is not type(ours):
        raise TypeError(f"{key} must be a {'table' if isinstance(ours, dict) else 'list'}")
    if isinstance(ours, dict):
        return ours | {name: _joined(ours.get(name), value, name) for name, value in theirs.items()}
    is_of_names = isinstance(ours, list) and not any(isinstance(item, int | float) for item in ours)
    return [*theirs, *ours] if is_of_names else theirs
