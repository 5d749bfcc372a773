"""Results kept on disk under the hash of what they were computed from.

An entry is JSON or NumPy arrays, never a pickle. Any entry may be deleted at any time: a missing,
damaged or unwritable one costs only the time to compute it again. A topic's least recently used
entries make room for new ones.
"""

import hashlib
import io
import json
import os
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Arrays: TypeAlias = Mapping[str, "NDArray[Any]"]

#: For each topic. A library of 700,000 recipes takes half of it.
MAX_TOPIC_BYTES = 2**31
#: An entry that nothing has read for this long is stale, and goes whatever the room.
MAX_IDLE_SECONDS = 30 * 24 * 3600

_CHECKSUM_LENGTH = 64
#: Nothing in these comes from the store. Any other topic is taken to hold something of it.
_IMPERSONAL_TOPICS = ("ontologies", "ontology-files", "reconciled", "stages", "kernels", "measures")
_SOURCE_SUFFIXES = (".py", ".psl", ".toml", ".txt")


def home() -> Path:
    """The folder of the store and the caches: `SOFTCHEF_HOME`, else the user's data folder."""
    if chosen := os.environ.get("SOFTCHEF_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("softchef", appauthor=False)


def content_hash(*parts: bytes | str) -> str:
    """A SHA-256 of the parts, in which ("ab", "c") and ("a", "bc") differ."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8, "big"))
        digest.update(data)
    return digest.hexdigest()


@cache
def code_hash(package: Path) -> str:
    """A hash of a package's modules, rules and tables, at any depth.

    With it in a key, no change to them can meet a stale entry.
    """
    files = sorted(path for path in package.rglob("*") if path.suffix in _SOURCE_SUFFIXES)
    return content_hash(*(file.read_bytes() for file in files))


def cached_json(topic: str, key: str, compute: Callable[[], Any]) -> Any:
    """What `compute` returns, as JSON gives it back (tuples become lists), computed once for each key."""
    return json.loads(_cached_bytes(topic, key, lambda: json.dumps(compute()).encode()))


def cached_arrays(
    topic: str, key: str, compute: Callable[[], Arrays], subject: str = ""
) -> dict[str, "NDArray[Any]"]:
    """The named arrays that `compute` returns, computed once for each key. No object arrays.

    `subject` is the digest of the only recipes that they come from, by which `erase_recipes` can spare them.
    """
    import numpy as np

    def packed() -> bytes:
        buffer = io.BytesIO()
        arrays: dict[str, Any] = dict(compute())
        np.savez(buffer, **arrays)
        return buffer.getvalue()

    with np.load(io.BytesIO(_cached_bytes(topic, key, packed, subject)), allow_pickle=False) as archive:
        return dict(archive)


def stored_arrays(topic: str, name: str) -> Iterator[tuple[str, "NDArray[Any]"]]:
    """For each readable entry of a topic, its subject and its array of this name."""
    from zipfile import BadZipFile

    import numpy as np

    for path in (home() / "cache" / topic).glob("*.*"):
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), path.open("rb") as file:
            file.seek(_CHECKSUM_LENGTH)
            with np.load(file, allow_pickle=False) as archive:
                yield path.suffix[1:], archive[name]


def erase_recipes(spared: Collection[str]) -> list[Path]:
    """Delete every entry that may come from a recipe or a user, unless its subject is spared.

    Returns the entries that could not be deleted.
    """
    left = []
    for path in (home() / "cache").glob("*/*"):
        if path.parent.name not in _IMPERSONAL_TOPICS and path.suffix[1:] not in spared:
            try:
                path.unlink(missing_ok=True)
            except OSError:
                left.append(path)
    return left


def _cached_bytes(topic: str, key: str, compute: Callable[[], bytes], subject: str = "") -> bytes:
    """An entry starts with a checksum of its key and payload, so damage of any kind is a miss."""
    path = home() / "cache" / topic / f"{content_hash(key)}.{subject}".rstrip(".")
    with suppress(OSError):
        with path.open("rb", buffering=0) as file:
            checksum, payload = file.read(_CHECKSUM_LENGTH), file.readall()
        if checksum == content_hash(key, payload).encode():
            with suppress(OSError):
                os.utime(path)
            return payload
    payload = compute()
    with suppress(OSError):
        _write_atomically(path, content_hash(key, payload).encode() + payload)
        _evict(path)
    return payload


def _evict(newest: Path) -> None:
    others = [
        (entry.stat(), entry) for entry in newest.parent.iterdir() if entry != newest and entry.is_file()
    ]
    total, stale = newest.stat().st_size, time.time() - MAX_IDLE_SECONDS
    for status, entry in sorted(others, key=lambda other: -other[0].st_mtime):
        total += status.st_size
        if total > MAX_TOPIC_BYTES or status.st_mtime < stale:
            entry.unlink(missing_ok=True)


def _write_atomically(path: Path, data: bytes) -> None:
    """Only its owner can read an entry, as it may hold the store's recipes. A killed write is evicted."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
