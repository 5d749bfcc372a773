"""Find the files of recipes under a path."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from caselib.files import FILES
from caselib.recipe import RecipeError
from ontologies.files import unzipped_name

MAX_FOLDER_DEPTH = 100

PAGE_SUFFIXES = {".html", ".htm", ".xhtml"}
JSON_SUFFIXES = {".json", ".jsonld", ".jsonl", ".ndjson", ".paprikarecipe", ".melarecipe"}
MARKDOWN_SUFFIXES = {".md", ".markdown"}
_READ_IN_A_FOLDER = {".xml", ".cook", ".csv", ".tsv", ".txt", ".mmf", ".mm", ".mxp", ".grmt", ".rml", ".rdf"}
_READ_IN_A_FOLDER |= (
    {".zip", ".paprikarecipes", ".melarecipes"} | MARKDOWN_SUFFIXES | PAGE_SUFFIXES | JSON_SUFFIXES
)
_NO_RECIPE = re.compile(r"\.|__MACOSX$|(?:readme|licen[cs]e|_index)\.", re.IGNORECASE)
#: These may well hold recipes, so they are not passed over in silence.
_NOT_READ = {
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "save it as CSV"),
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf"), "save it as plain text"),
}


class RecipeFile(NamedTuple):
    """A file's bytes, or why they cannot be had, and the names of the folders it was found through."""

    path: Path
    data: bytes | Exception
    folders: tuple[str, ...] = ()


def gather_files(path: Path) -> list[RecipeFile]:
    """A file, or the files of recipes anywhere under a folder, in the order of their names."""
    if not path.is_dir():
        return [RecipeFile(path, FILES.read(path))]
    files = list(_gathered(path, (path.resolve().name,), {path.resolve()}))
    if not files:
        raise RecipeError(f"{path}: no file in this folder ends in {', '.join(sorted(_READ_IN_A_FOLDER))}")
    return files


def _gathered(folder: Path, folders: tuple[str, ...], seen: set[Path]) -> Iterator[RecipeFile]:
    """A link to a folder is followed once."""
    try:
        if len(folders) > MAX_FOLDER_DEPTH:
            raise RecipeError(f"{folder}: over {MAX_FOLDER_DEPTH} folders deep; move its recipes up")
        entries = sorted(entry for entry in folder.iterdir() if not is_hidden(entry.name))
    except (OSError, RecipeError) as error:
        yield RecipeFile(folder, FILES.unreadable(folder, error) if isinstance(error, OSError) else error)
        return
    # A browser saves a page's scripts and frames beside it.
    beside_pages = {f"{entry.stem}_files" for entry in entries if entry.suffix.lower() in PAGE_SUFFIXES}
    for entry in entries:
        # Unlike Path's, these two tests raise no error where a folder may be listed but not entered.
        if os.path.isdir(entry):  # noqa: PTH112
            if entry.name not in beside_pages and entry.resolve() not in seen:
                seen.add(entry.resolve())
                yield from _gathered(entry, (*folders, entry.name), seen)
        elif is_read(entry):
            try:
                if os.path.isfile(entry) or not os.path.exists(entry):  # noqa: PTH110, PTH113
                    yield RecipeFile(entry, FILES.read(entry), folders)
            except RecipeError as error:
                yield RecipeFile(entry, error, folders)
        else:
            yield from passed_over(entry)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that systems and sites keep beside the recipes."""
    return _NO_RECIPE.match(name) is not None


def is_read(path: Path) -> bool:
    return unzipped_name(path).suffix.lower() in _READ_IN_A_FOLDER


def passed_over(path: Path) -> Iterator[RecipeFile]:
    """A fault for a document that is not read, and nothing for a picture or the like."""
    if remedy := _NOT_READ.get(path.suffix.lower()):
        yield RecipeFile(path, RecipeError(f"{path}: such files are not read; {remedy}"))
