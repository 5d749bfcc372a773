"""Files of recipes: which format one has, and the readers and writers of each."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from caselib.archives import unpacked
from caselib.draft import Draft, Problem, draft_of
from caselib.files import FILES, MAX_DOCUMENT_BYTES, decoded
from caselib.folders import JSON_SUFFIXES, MARKDOWN_SUFFIXES, PAGE_SUFFIXES, RecipeFile
from caselib.folders import gather_files as gather_files
from caselib.formats import mastercook, mealmaster
from caselib.formats.ccc import write_ccc
from caselib.formats.cooklang import read_cooklang, write_cooklang
from caselib.formats.jsonfiles import read_json, write_json_lines
from caselib.formats.pages import read_page
from caselib.formats.schemaorg import write_json_ld
from caselib.formats.spreadsheet import is_a_spreadsheet, read_spreadsheet
from caselib.formats.text import read_text
from caselib.formats.xmlfiles import read_xml
from caselib.kinds import kind_of_collection
from caselib.recipe import Recipe, RecipeError
from caselib.recipelinker import RecipeLinker
from ontologies import Ontology
from ontologies.files import opening, unzipped_name
from ontologies.names import name_key

MAX_PROBLEMS = 10_000

#: Each format that can be written, with its files' suffix.
SUFFIXES = {"ccc": ".xml", "jsonld": ".jsonld", "cooklang": ".cook", "jsonl": ".jsonl"}

_WRITERS = {"ccc": write_ccc, "jsonld": write_json_ld, "cooklang": write_cooklang, "jsonl": write_json_lines}
_HTML = re.compile(r"<(?:!doctype html|html|head|body|script|div)\b", re.IGNORECASE)
_COOKLANG = re.compile(r"\A(?:--(?!-)|>> ?\w+:)|@\w[^@\n{}]{0,80}\{")


def read_drafts(files: Iterable[RecipeFile]) -> tuple[list[Draft], list[str]]:
    """The recipes, and a message for each that was left out. If none can be read, that is an error."""
    drafts: list[Draft] = []
    problems: list[str] = []
    for file in (member for each in files for member in unpacked(each)):
        try:
            found, left_out = _read(file)
        except RecipeError as error:
            found, left_out = [], [str(error)]
        except MemoryError:
            raise FILES.too_much(str(file.path)) from None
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


def _read(file: RecipeFile) -> tuple[list[Draft], list[str]]:
    if isinstance(file.data, Exception):
        raise file.data
    place, name = str(file.path), unzipped_name(file.path)
    data = FILES.unzipped(file.data, place)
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
        raise FILES.undecodable(data, place) from error
    if not drafts and not problems:
        raise RecipeError(f"{place}: the file holds no recipe; add one, or give another file")
    # "cocktails.xml" tells the kind of its recipes, but "Shrimp Cocktail.cook" is only a title.
    names = (*file.folders, name.stem) if len(drafts) > 1 else file.folders
    # Mealie and Nextcloud give each recipe a folder of its own name.
    names = (
        names[:-1]
        if len(drafts) == 1 and names and name_key(names[-1]) == name_key(drafts[0].title)
        else names
    )
    if kind := next(filter(None, map(kind_of_collection, reversed(names))), None):
        drafts = [draft._replace(tags=(*draft.tags, kind)) for draft in drafts]
    return drafts, problems


def _entries(data: bytes, place: str, name: Path) -> Iterator[Draft | Problem]:
    """The content tells the format where it can, since files are often misnamed."""
    start = opening(data)
    suffix = name.suffix.lower()
    if not start:
        raise RecipeError(f"{place}: the file is empty; give a file of recipes")
    if "\0" in start[:1000] or start.startswith("%PDF"):
        raise RecipeError(f"{place}: this is not a text file; save it as plain text, CSV or HTML")
    title = re.sub("[-_]", " ", name.stem)
    if suffix in MARKDOWN_SUFFIXES:
        return read_text(data, place, title)
    if suffix in (".yaml", ".yml"):
        return read_text(f"---\n{decoded(data).removeprefix('---')}\n---".encode(), place, title)
    if suffix in PAGE_SUFFIXES or (start[0] == "<" and _HTML.search(start[:2000]) and suffix != ".xml"):
        return read_page(data, place)
    if suffix != ".cook":
        if start[0] == "<" or (suffix == ".xml" and start[0] not in "{["):
            FILES.check_size(len(data), place, MAX_DOCUMENT_BYTES)
            return read_xml(data, place)
        if suffix in JSON_SUFFIXES or re.match(r'\{(?!\{)|\[\s*[\[\]{"]', start):
            return read_json(data, place)
        if suffix not in (".csv", ".tsv") and mealmaster.START.search(re.sub("\r\n?", "\n", start)):
            return mealmaster.read_meal_master(data, place)
        if suffix not in (".csv", ".tsv") and mastercook.START.search(start):
            return mastercook.read_master_cook(data, place)
        if suffix in (".csv", ".tsv") or is_a_spreadsheet(start):
            return read_spreadsheet(data, place)
        if not _COOKLANG.search(start):
            return read_text(data, place, title)
    return read_cooklang(data, place, name.stem)
