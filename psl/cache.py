"""Keep what is made from psl's own source, such as machine code. The files can be deleted at any time."""

import contextlib
import os
from collections.abc import Iterator
from importlib.util import source_hash
from pathlib import Path

_CHECKSUM_BYTES = 8


def key_of(sources: list[Path], *versions: str) -> str:
    """By the hash that keys Python's bytecode, as importing hashlib would slow every start."""
    return source_hash(b"\0".join([repr(versions).encode(), *map(Path.read_bytes, sources)])).hex()


def stored(filename: str) -> bytes | None:
    """A write that was cut short, or is read half-way, fails its checksum and counts as missing."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            whole = (folder / filename).read_bytes()
            checksum, content = whole[:_CHECKSUM_BYTES], whole[_CHECKSUM_BYTES:]
            if source_hash(content) == checksum:
                return content
    return None


def store(filename: str, content: bytes) -> bool:
    """Whether some folder took it."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / filename).write_bytes(source_hash(content) + content)
            return True
    return False


def _folders() -> Iterator[Path]:
    """Beside the bytecode or, for a read-only install, among the user's caches."""
    yield Path(__file__).parent / "native" / "__pycache__"
    import platformdirs

    home = os.environ.get("SOFTCHEF_HOME")
    yield (Path(home, "cache") if home else platformdirs.user_cache_path("softchef")) / "kernels"
