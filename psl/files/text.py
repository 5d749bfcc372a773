"""Read and write whole text files, with errors that a user can act on."""

from collections.abc import Iterable
from pathlib import Path

from psl.errors import DataError

MAX_FILE_BYTES = 1 << 30


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES or path.is_char_device():
            raise DataError(
                f"{path} is not a file of {MAX_FILE_BYTES >> 30} GB or less.", "List several smaller ones."
            )
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}:{line}: this is not UTF-8 text.", "Save the file as UTF-8.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise DataError(f"Cannot read {path}: {reason}.", "Check the path.") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DataError(f"Cannot make the folder {path}: {error.strerror}.", "Choose another.") from None


def write_text(path: Path, pieces: Iterable[str]) -> None:
    """Replace the file whole, or leave it as it was."""
    make_folder(path.parent)
    # A device or a pipe, such as /dev/stdout, must be written to, not replaced.
    is_special = path.exists() and not path.is_file()
    final = path if is_special else path.resolve()
    partial = final if is_special else final.with_name(f".{final.name}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        if not is_special:
            partial.replace(final)
    except OSError as error:
        raise DataError(
            f"Cannot write {path}: {error.strerror}.", "Free some space, or choose another place."
        ) from None
    finally:
        if not is_special and partial.exists():
            partial.unlink()
