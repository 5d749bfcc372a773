"""`softchef convert`: recipes from any format that softchef reads to one that it writes."""

import re
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, say

if TYPE_CHECKING:
    from caselib.draft import Draft
    from ontologies import Ontology


class RecipeFormat(StrEnum):
    CCC = "ccc"
    JSONLD = "jsonld"
    COOKLANG = "cooklang"
    JSONL = "jsonl"


Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files of recipes, or folders of them.")]
To = Annotated[RecipeFormat, typer.Option("--to", case_sensitive=False, help="The format to write.")]
Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="DIR", help="Write a file for each recipe here, not to stdout."),
]


def convert(
    files: Files,
    to: To,
    out: Out = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Convert recipes to another format.

    \b
    softchef convert saved-page.html --to cooklang
    softchef convert cookbook/ --to ccc > cookbook.xml

    Reads text, Markdown, saved pages, recipe managers' exports, Cooklang, CSV, JSON and XML, zipped or not.
    """
    with exit_on_error():
        drafts = [draft for path in files for draft in drafts_in(path)]
        write_out(drafts, to, out, options.make_ontology(ontology, no_bundled_ontology))


def drafts_in(path: Path) -> list["Draft"]:
    """The recipes of a file or folder, with a warning for each that is left out."""
    from caselib.formats import gather_files, read_drafts
    from caselib.library import warn_of

    drafts, problems = read_drafts(gather_files(path))
    warn_of(problems)
    return drafts


def write_out(drafts: Sequence["Draft"], to: RecipeFormat, out: Path | None, ontology: "Ontology") -> None:
    from caselib import RecipeError, write_recipes
    from caselib.formats import SUFFIXES

    try:
        if out is None:
            sys.stdout.writelines(write_recipes(drafts, to, ontology))
            sys.stdout.flush()
            return
        out.mkdir(parents=True, exist_ok=True)
        for draft in drafts:
            _write_new(out, draft.title, SUFFIXES[to], "".join(write_recipes([draft], to, ontology)).encode())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RecipeError(
            f"cannot write to {out or 'stdout'}: {error.strerror}; choose another place"
        ) from error
    say(f"wrote {len(drafts):,} {'file' if len(drafts) == 1 else 'files'} in {out}")


def _write_new(folder: Path, title: str, suffix: str, data: bytes) -> None:
    """Write a file named for the title. No file that holds something else is replaced."""
    name = " ".join(re.sub(r"[^\w'()&,-]", " ", title).split())[:60].strip(" -") or "Recipe"
    path, copy = folder / f"{name}{suffix}", 1
    while path.exists():
        if path.is_file() and path.read_bytes() == data:
            return
        copy += 1
        path = folder / f"{name} ({copy}){suffix}"
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        # Half a recipe would be read as a whole one.
        path.unlink()
        raise
