"""Read the training corpus and split it, the same way on every machine."""

import csv
import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from generation.errors import WriterError

SPLITS = ("train", "validation", "test")
#: Upper ends of the test and validation shares. Only recipes with users can measure personalisation.
_HELD_OUT_WITH_USERS = (0.12, 0.16)
_HELD_OUT_OTHERS = (0.02, 0.04)


@dataclass(frozen=True)
class Entry:
    """A recipe as the corpus has it."""

    id: str
    title: str
    ingredients: tuple[str, ...]
    steps: tuple[str, ...]
    source: str
    is_drink: bool = False


@dataclass(frozen=True)
class Corpus:
    """Recipes, each once, in three splits.

    Attributes:
        splits: The recipes of each of `SPLITS`.
        users: The users of each recipe, by its id.
        histories: Each user's recipes in the training split; no held-out recipe is in any history.
    """

    splits: dict[str, list[Entry]]
    users: dict[str, list[str]]
    histories: dict[str, list[Entry]]


def load_corpus(folder: Path) -> Corpus:
    """Read `folder/allrecipes` and, if it is there, `folder/cocktails`."""
    try:
        entries = [*_allrecipes(folder / "allrecipes"), *_cocktails(folder / "cocktails")]
        with gzip.open(folder / "allrecipes/interactions.csv.gz", "rt", encoding="utf-8-sig") as rows:
            interactions = [(row["user_id"], row["recipe_id"]) for row in csv.DictReader(rows)]
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise WriterError(
            f"{folder}: cannot read the corpus ({type(error).__name__}: {error}); give the folder that holds "
            "allrecipes/recipes.jsonl.gz and allrecipes/interactions.csv.gz"
        ) from error
    return split_corpus(entries, interactions)


def split_corpus(entries: Sequence[Entry], interactions: Sequence[tuple[str, str]]) -> Corpus:
    """Keep one of each set of duplicates, with the users of them all, and place it by a hash of its id."""
    originals = _originals(entries)
    kept_id = {entry.id: original.id for entry, original in zip(entries, originals, strict=True)}
    users: dict[str, list[str]] = defaultdict(list)
    for user, recipe in sorted({(user, kept_id[id_]) for user, id_ in interactions if id_ in kept_id}):
        users[recipe].append(user)

    splits: dict[str, list[Entry]] = {name: [] for name in SPLITS}
    histories: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted({entry.id: entry for entry in originals}.values(), key=lambda entry: entry.id):
        test, validation = _HELD_OUT_WITH_USERS if entry.id in users else _HELD_OUT_OTHERS
        draw = int.from_bytes(hashlib.sha256(entry.id.encode()).digest()[:4]) / 2**32
        split = "test" if draw < test else "validation" if draw < validation else "train"
        splits[split].append(entry)
        if split == "train":
            for user in users.get(entry.id, ()):
                histories[user].append(entry)
    return Corpus(splits, dict(users), dict(histories))


def _originals(entries: Sequence[Entry]) -> list[Entry]:
    """For each entry, the first that shares its id, steps or ingredient lines, even through others."""
    earlier = list(range(len(entries)))

    def first(place: int) -> int:
        while earlier[place] != place:
            place = earlier[place]
        return place

    seen: dict[tuple[str, str], int] = {}
    for place, entry in enumerate(entries):
        lines = "|".join(sorted(map(_letters, entry.ingredients)))
        for key in (("id", entry.id), ("steps", _letters(" ".join(entry.steps))), ("lines", lines)):
            one, other = sorted((first(seen.setdefault(key, place)), first(place)))
            earlier[other] = one
    return [entries[first(place)] for place in range(len(entries))]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _json_lines(path: Path) -> Iterator[dict]:
    with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _allrecipes(folder: Path) -> Iterator[Entry]:
    for row in _json_lines(folder / "recipes.jsonl.gz"):
        lines, steps = tuple(row["ingredients"]), tuple(row["steps"])
        yield Entry(str(row["id"]), row["title"], lines, steps, row.get("source", ""))


def _cocktails(folder: Path) -> Iterator[Entry]:
    if not folder.is_dir():
        return
    for row in _json_lines(folder / "opendrinks.jsonl.gz"):
        lines = tuple(
            " ".join(str(part.get(field) or "") for field in ("quantity", "measure", "ingredient"))
            for part in row["ingredients"]
        )
        yield Entry(
            f"opendrinks/{row['name']}", row["name"], lines, tuple(row["directions"]), "opendrinks", True
        )
    for row in json.loads((folder / "iba_web.json").read_text(encoding="utf-8-sig")):
        lines = tuple(part["direction"] for part in row["ingredients"])
        yield Entry(f"iba/{row['name']}", row["name"], lines, (row["method"],), "iba", True)
