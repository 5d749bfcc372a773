"""The layouts of a corpus's folder: Food.com's, JSON Lines with interactions, and Allrecipes with drinks."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from caselib.nutrition import CALORIE_LEVELS, calorie_level
from generation.errors import WriterError
from generation.training.corpus.dates import times_of
from generation.training.corpus.entries import Corpus, Entry, Review
from generation.training.corpus.records import Record, id_of, lines_of, list_of, read_records, text_of
from generation.training.corpus.splitting import split_by_date, split_corpus

_RECIPES = ("RAW_recipes.csv", "recipes.jsonl")
_INTERACTIONS = ("RAW_interactions.csv", "interactions.csv", "interactions.jsonl")


def load_corpus(folder: Path) -> Corpus:
    """Read the folder's recipes and interactions; or else `allrecipes/` and, if there, `cocktails/`."""
    is_collection = not _find(folder, _RECIPES)
    home = folder / "allrecipes" if is_collection else folder
    recipes, interactions = _find(home, _RECIPES), _find(home, _INTERACTIONS)
    if not recipes or not interactions:
        raise WriterError(
            f"{folder}: cannot read the corpus (no {'interactions' if recipes else 'recipes'}); "
            "give the folder that holds allrecipes/, or Food.com's RAW_recipes.csv and RAW_interactions.csv, "
            "or recipes.jsonl and interactions.csv; each may end in .gz"
        )
    entries = read_records(recipes, ("id", "title", "ingredients", "steps"), _entry)
    if is_collection and (folder / "cocktails").is_dir():
        entries += _cocktails(folder / "cocktails")
    rows = read_records(interactions, ("user_id", "recipe_id"), _interaction)
    if rows and {entry.id for entry in entries}.isdisjoint(recipe for _, recipe, _ in rows):
        raise WriterError(
            f"{interactions}: no recipe_id, such as {rows[0][1]!r:.40}, is an id in {recipes.name}; "
            "give the two files of one corpus"
        )
    if not any(date for _, _, date in rows):
        return split_corpus(entries, [(user, recipe) for user, recipe, _ in rows])
    try:
        times = times_of(date for _, _, date in rows)
    except ValueError as error:
        raise WriterError(f"{interactions}: {error}") from error
    return split_by_date(entries, [Review(user, recipe, times[date]) for user, recipe, date in rows])


def _find(folder: Path, names: Sequence[str]) -> Path | None:
    files = {path.name.lower(): path for path in folder.glob("*")}
    spellings = (name.lower() + ending for name in names for ending in ("", ".gz"))
    return next((files[name] for name in spellings if name in files), None)


def _entry(record: Record) -> Entry:
    return Entry(
        id_of(record, "id"),
        text_of(record, "title"),
        lines_of(record, "ingredients"),
        lines_of(record, "steps"),
        text_of(record, "source"),
        calories=_calories(record),
        author=text_of(record, "author") or None,
    )


def _calories(record: Record) -> str | None:
    """From a level or a number, or from the first figure of Food.com's `nutrition`."""
    given = text_of(record, "calories").strip().lower()
    if not given and isinstance(record.get("nutrition"), str | list) and record["nutrition"]:
        given = "".join(map(str, list_of(record, "nutrition")[:1])).lower()
    if given in ("", "nan", "na", "n/a"):
        return None
    if given in CALORIE_LEVELS:
        return given
    try:
        number = float(given)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError(
            f"the calories are {given!r:.40}; give a number such as 250.5, or low, medium or high"
        )
    return calorie_level(number)


def _interaction(record: Record) -> tuple[str, str, str]:
    return id_of(record, "user_id"), id_of(record, "recipe_id"), text_of(record, "date").strip()


def _cocktails(folder: Path) -> list[Entry]:
    try:
        drinks = read_records(folder / "opendrinks.jsonl.gz", ("title", "ingredients", "directions"), _drink)
        for row in json.loads((folder / "iba_web.json").read_text(encoding="utf-8-sig")):
            lines = tuple(part["direction"] for part in row["ingredients"])
            drinks.append(Entry(f"iba/{row['name']}", row["name"], lines, (row["method"],), "iba", True))
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise WriterError(
            f"{folder}: cannot read the drinks ({type(error).__name__}: {error}); "
            "give it Open Drinks' opendrinks.jsonl.gz and the IBA's iba_web.json, or move it away"
        ) from error
    return drinks


def _drink(record: Record) -> Entry:
    lines = tuple(
        " ".join(str(part.get(field) or "") for field in ("quantity", "measure", "ingredient"))
        for part in record["ingredients"]
    )
    title = text_of(record, "title")
    return Entry(f"opendrinks/{title}", title, lines, lines_of(record, "directions"), "opendrinks", True)
