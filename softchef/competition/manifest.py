"""What a run was made from, in enough detail to make the same bytes again."""

import json
import platform
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Literal

from cbr import Query, QueryError
from cbr.query.files import Entry
from ontologies.cache import content_hash

VERSION = 1

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("psl", "ontologies", "caselib", "cbr", "generation", "softchef")
_DISTRIBUTIONS = ("softchef", "numpy", "scipy", "numba", "lxml", "torch")


@dataclass(frozen=True)
class Settings:
    """All that goes with every query. Paths are absolute, and the rest is as `Chef` takes it."""

    library: tuple[str, ...] = ()
    ontology: tuple[str, ...] = ()
    bundled_ontology: bool = True
    rules: str = "default"
    common: Query = field(default_factory=Query)
    history: str | None = None
    pantry: bool = True
    steps: Literal["edited", "neural"] | None = None
    seed: int = 0


@dataclass(frozen=True)
class Item:
    """A query and where it stood in its file, or the `problem` that made it unreadable."""

    place: str
    query: Query = field(default_factory=Query)
    problem: str = ""


@dataclass(frozen=True)
class Manifest:
    """It has no time in it, so equal runs have equal manifests. `answers` has each file's SHA-256."""

    versions: dict[str, str]
    hashes: dict[str, str]
    settings: Settings
    queries: tuple[Item, ...]
    answers: dict[str, str] = field(default_factory=dict)

    def text(self) -> str:
        blank = asdict(Query())

        def stated(pairs: list[tuple[str, object]]) -> dict[str, object]:
            return {name: value for name, value in pairs if value != (blank | {"problem": ""}).get(name, ...)}

        fields = asdict(self, dict_factory=stated)
        return json.dumps({"system": "softchef", "version": VERSION, **fields}, indent=1) + "\n"

    def differences(self, other: "Manifest") -> list[str]:
        """The names of the versions and hashes in which two runs differ."""
        ours, theirs = self.versions | self.hashes, other.versions | other.hashes
        return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]


def items_of(entries: Iterable[Entry]) -> tuple[Item, ...]:
    return tuple(
        Item(place, query) if isinstance(query, Query) else Item(place, problem=str(query))
        for place, query in entries
    )


def read_manifest(path: Path) -> Manifest:
    from pydantic import TypeAdapter, ValidationError

    remedy = "give the manifest.json that softchef run wrote"
    try:
        fields = json.loads(path.read_bytes())
        version = fields.get("version") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise QueryError(f"{path} is from a newer softchef (format {version}); upgrade softchef")
        return TypeAdapter(Manifest).validate_python(fields)
    except OSError as error:
        raise QueryError(f"{path}: {error.strerror}; {remedy}") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise QueryError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}; {remedy}") from error
    except (ValueError, RecursionError) as error:
        raise QueryError(f"{path}: not JSON ({error}); {remedy}") from error


def versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "machine": platform.machine()}
    for name in _DISTRIBUTIONS:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


@cache
def package_hashes() -> dict[str, str]:
    """One hash of softchef's code, and one of the data that it ships, the writer's weights included."""
    patterns = {"code": "**/*.py", "bundled data": "data/**/*.*"}
    return {
        name: content_hash(
            *(path.read_bytes() for package in _PACKAGES for path in sorted((_ROOT / package).glob(pattern)))
        )
        for name, pattern in patterns.items()
    }
