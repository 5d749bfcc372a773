"""The files of recipes in a zip archive, as recipe managers export them. Nothing is written to the disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from caselib.files import FILES
from caselib.folders import RecipeFile, is_hidden, is_read, passed_over
from caselib.recipe import RecipeError
from ontologies.files import MAX_EXPANSION

MAX_ARCHIVE_DEPTH = 3
MAX_MEMBERS = 200_000

_ALWAYS_ALLOWED = 2**24
#: The other methods do not stop at the size that a member declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
#: Zip files that are something else, each known by a member.
_NOT_EXPORTS = {
    "xl/workbook.xml": "this is an Excel workbook; save it as CSV",
    "word/document.xml": "this is a Word document; save it as plain text",
    "mimetype": "this is an OpenDocument or EPUB file; save it as CSV or as plain text",
    "database.json": "this is a backup of Mealie's database; export the recipes from its Manage Data page",
}


class _TooLargeError(RecipeError):
    """It refuses the whole archive, where another fault costs one member."""


class _Budget:
    """One for an archive and all that is packed inside it, so that nesting gains nothing."""

    def __init__(self, file: Path, size: int) -> None:
        self._file, self._members = file, MAX_MEMBERS
        self._limit = self._bytes = min(FILES.max_bytes, max(_ALWAYS_ALLOWED, MAX_EXPANSION * size))

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes, self._members = self._bytes - size, self._members - members
        if self._bytes < 0 or self._members < 0:
            what = f"{self._limit >> 20:,} MB" if self._bytes < 0 else f"{MAX_MEMBERS:,} files"
            raise _TooLargeError(f"{self._file}: expands to over {what}; unzip it yourself if you trust it")


def unpacked(file: RecipeFile) -> Iterator[RecipeFile]:
    """An archive's files, in the order of their names, or any other file as it is."""
    if not _is_archive(file.data):
        yield file
        return
    try:
        assert isinstance(file.data, bytes)
        members = list(_members(file, file.data, _Budget(file.path, len(file.data)), 1))
        yield from members or [
            file._replace(data=RecipeError(f"{file.path}: no file of recipes is in it; give another"))
        ]
    except RecipeError as error:
        yield file._replace(data=error)


def _is_archive(data: bytes | Exception) -> bool:
    return isinstance(data, bytes) and data.startswith((b"PK\3\4", b"PK\5\6"))


def _members(file: RecipeFile, data: bytes, budget: _Budget, depth: int) -> Iterator[RecipeFile]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise _TooLargeError(
            f"{file.path}: archives are nested over {MAX_ARCHIVE_DEPTH} deep; unzip it first"
        )
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise RecipeError(
            f"{file.path}: the zip file is damaged or cut short ({error}); copy it again"
        ) from error
    budget.spend(0, len(archive.infolist()))
    if other := next((name for name in archive.namelist() if name in _NOT_EXPORTS), None):
        raise RecipeError(f"{file.path}: {_NOT_EXPORTS[other]}")
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        parts = PurePosixPath(info.filename.replace("\\", "/").lstrip("/")).parts
        if info.is_dir() or any(map(is_hidden, parts)):
            continue
        member = RecipeFile(file.path.joinpath(*parts), b"", (*file.folders, file.path.stem, *parts[:-1]))
        if not is_read(member.path):
            yield from passed_over(member.path)
            continue
        try:
            content = _content(archive, info, str(member.path), budget)
            if _is_archive(content):
                yield from _members(member, content, budget, depth + 1)
            else:
                yield member._replace(data=content)
        except _TooLargeError:
            raise
        except RecipeError as error:
            yield member._replace(data=error)


def _content(archive: zipfile.ZipFile, info: zipfile.ZipInfo, place: str, budget: _Budget) -> bytes:
    if info.flag_bits & 1 or info.compress_type not in _METHODS:
        raise RecipeError(f"{place}: it has a password or a rare kind of compression; unzip it first")
    budget.spend(info.file_size)
    try:
        with archive.open(info) as member:
            content = member.read(info.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise RecipeError(f"{place}: damaged ({error}); copy the zip file again") from error
    # Paprika gzips each recipe inside its archive, and a file may be gzipped again and again.
    while content.startswith(b"\x1f\x8b"):
        content = FILES.unzipped(content, place)
        budget.spend(len(content), 1)
    return content
