"""Files of recipes: which format one has, and the readers and writers of each."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from caselib.draft import Draft, Problem, draft_of
from caselib.files import check_size, encoding_error, read_file, unzipped
from caselib.formats.ccc import read_ccc, write_ccc
from caselib.formats.cooklang import read_cooklang, write_cooklang
from caselib.formats.jsonfiles import MAX_DOCUMENT_BYTES, read_json, write_json_lines
from caselib.formats.schemaorg import read_page, write_json_ld
from caselib.formats.spreadsheet import read_spreadsheet
from caselib.kinds import kind_of_collection
from caselib.recipe import Recipe, RecipeError
from caselib.recipelinker import RecipeLinker
from ontologies import Ontology

MAX_PROBLEMS = 10_000

#: Each format that can be written, with its files' suffix.
SUFFIXES = {"ccc": ".xml", "jsonld": ".jsonld", "cooklang": ".cook", "jsonl": ".jsonl"}

_WRITERS = {"ccc": write_ccc, "jsonld": write_json_ld, "cooklang": write_cooklang, "jsonl": write_json_lines}
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml"}
_JSON_SUFFIXES = {".json", ".jsonld", ".jsonl", ".ndjson"}
_READ_IN_A_FOLDER = {".xml", ".cook", ".csv", ".tsv", *_PAGE_SUFFIXES, *_JSON_SUFFIXES}
_HTML = re.compile(r"<(?:!doctype html|html|head|body|script|div)\b", re.IGNORECASE)
_COOKLANG = re.compile(r"\A(?:--|>>)|@\w[^@\n{}]{0,80}\{")


class RecipeFile(NamedTuple):
    """A file's bytes, or why they cannot be had, and the names of the folders it was found through."""

    path: Path
    data: bytes | RecipeError
    folders: tuple[str, ...] = ()


def gather_files(path: Path) -> list[RecipeFile]:
    """A file, or the files of recipes anywhere under a folder, in the order of their names."""
    if not path.is_dir():
        return [RecipeFile(path, read_file(path))]
    files = []
    for file in sorted(path.rglob("*")):
        folders = (path.resolve().name, *file.relative_to(path).parts[:-1])
        # A browser saves a page's scripts and frames beside it, in NAME_files.
        is_hidden = any(name.startswith(".") or name.endswith("_files") for name in (*folders[1:], file.name))
        if _inner_name(file).suffix.lower() in _READ_IN_A_FOLDER and not is_hidden and file.is_file():
            try:
                files.append(RecipeFile(file, read_file(file), folders))
            except RecipeError as error:
                files.append(RecipeFile(file, error, folders))
    if not files:
        raise RecipeError(f"{path}: no file in this folder ends in {', '.join(sorted(_READ_IN_A_FOLDER))}")
    return files


def read_drafts(files: Iterable[RecipeFile]) -> tuple[list[Draft], list[str]]:
    """The recipes, and a message for each that was left out. If none can be read, that is an error."""
    drafts: list[Draft] = []
    problems: list[str] = []
    for file in files:
        try:
            found, left_out = _read(file)
        except RecipeError as error:
            found, left_out = [], [str(error)]
        drafts += found
        problems += left_out
    if not drafts:
        more = f" (and {len(problems) - 1:,} more faults; no recipe could be read)" if problems[1:] else ""
        raise RecipeError(problems[0] + more)
    return drafts, problems


def write_recipes(recipes: Iterable[Recipe | Draft], format: str, ontology: Ontology | None) -> Iterator[str]:
    """The pieces of one document in a format of `SUFFIXES`."""
    if format not in _WRITERS:
        raise RecipeError(f"{format!r} is no format that can be written; choose among {', '.join(_WRITERS)}")
    return _WRITERS[format](map(draft_of, recipes), RecipeLinker(ontology))


def _inner_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _read(file: RecipeFile) -> tuple[list[Draft], list[str]]:
    if isinstance(file.data, RecipeError):
        raise file.data
    place, name = str(file.path), _inner_name(file.path)
    data = unzipped(file.data, place)
    drafts: list[Draft] = []
    problems: list[str] = []
    try:
        for entry in _entries(data, place, name):
            if isinstance(entry, Draft):
                drafts.append(entry)
            elif len(problems) < MAX_PROBLEMS:
                problems.append(entry.message)
            else:
                raise RecipeError(
                    f"{problems[0]} (and over {MAX_PROBLEMS:,} more faults, so the file is refused)"
                )
    except UnicodeError as error:
        raise encoding_error(data, place) from error
    if not drafts and not problems:
        raise RecipeError(f"{place}: the file holds no recipe; add one, or give another file")
    # "cocktails.xml" tells the kind of its recipes, but "Shrimp Cocktail.cook" is only a title.
    names = (*file.folders, name.stem) if len(drafts) > 1 else file.folders
    if kind := next(filter(None, map(kind_of_collection, reversed(names))), None):
        drafts = [draft._replace(tags=(*draft.tags, kind)) for draft in drafts]
    return drafts, problems


def _entries(data: bytes, place: str, name: Path) -> Iterator[Draft | Problem]:
    """The content tells the format where it can, since files are often misnamed."""
    start = data[: 2**16].decode(json.detect_encoding(data), errors="ignore").lstrip()
    suffix = name.suffix.lower()
    if not start:
        raise RecipeError(f"{place}: the file is empty; give a file of recipes")
    if "\0" in start[:1000] or start.startswith("%PDF"):
        raise RecipeError(f"{place}: this is not a text file; unpack it, or save it as CSV or HTML")
    if suffix in _PAGE_SUFFIXES or (start[0] == "<" and _HTML.search(start[:2000]) and suffix != ".xml"):
        return read_page(data, place)
    if suffix != ".cook":
        if start[0] == "<" or (suffix == ".xml" and start[0] not in "{["):
            check_size(len(data), MAX_DOCUMENT_BYTES, place)
            return read_ccc(data, place)
        if suffix in _JSON_SUFFIXES or re.match(r"\{|\[(?!-)", start):
            return read_json(data, place)
        if suffix in (".csv", ".tsv") or not _COOKLANG.search(start):
            return read_spreadsheet(data, place)
    return read_cooklang(data, place, name.stem)
