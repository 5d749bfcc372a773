"""Libraries of recipes, read and linked once for each version of their files and of the ontology."""

import logging
import os
import tomllib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from caselib.draft import Draft
from caselib.files import FILES
from caselib.folders import RecipeFile, gather_files
from caselib.formats import read_drafts
from caselib.formats.records import draft_from_record
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.shelf import Shelf, cached_shelf, shelf_of
from ontologies import Ontology
from ontologies.cache import content_hash
from ontologies.names import name_key

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BUNDLED = Path(__file__).parent / "data" / "recipes"
_MOST_WARNINGS = 20
_UNNAMED = "Your recipe"

_log = logging.getLogger("softchef")


class FoodTable(NamedTuple):
    """Recipe r has the foods `names[c] for c in codes[offsets[r]:offsets[r + 1]]`."""

    names: list[str]
    offsets: "NDArray[Any]"
    codes: "NDArray[Any]"


class Library(Sequence[Recipe]):
    """Recipes that are each built when asked for. Adding two libraries copies nothing."""

    def __init__(self, shelves: Iterable[Shelf] = ()) -> None:
        self._shelves = tuple(shelves)
        self._starts = [0, *accumulate(map(len, self._shelves))]

    @staticmethod
    def of(recipes: Iterable[Recipe]) -> "Library":
        """These recipes just as they are."""
        return recipes if isinstance(recipes, Library) else Library([shelf_of(recipes)])

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Recipe: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Recipe, ...]: ...
    def __getitem__(self, index: int | slice) -> Recipe | tuple[Recipe, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        index = range(len(self))[index]
        shelf = bisect_right(self._starts, index) - 1
        return self._shelves[shelf].recipe(index - self._starts[shelf])

    def __iter__(self) -> Iterator[Recipe]:
        return (shelf.recipe(index) for shelf in self._shelves for index in range(len(shelf)))

    def __add__(self, other: "Library") -> "Library":
        return Library(self._shelves + other._shelves)

    @property
    def parts(self) -> list["Library"]:
        """Its files, and its runs of the store's recipes. Adding a recipe changes only one of them."""
        return [Library([shelf]) for shelf in self._shelves if len(shelf)]

    @property
    def digest(self) -> str:
        """A hash that changes whenever a recipe does, for cache keys."""
        return content_hash(*(shelf.digest for shelf in self._shelves))

    @property
    def ids(self) -> list[str]:
        """The id of each recipe."""
        return [id for shelf in self._shelves for id in shelf.ids]

    @property
    def titles(self) -> list[str]:
        """The title of each recipe."""
        return [title for shelf in self._shelves for title in shelf.titles]

    @property
    def names(self) -> list[list[str]]:
        """The title of each recipe, and then its other names."""
        labels = (label for shelf in self._shelves for label in shelf.labels)
        return [[title, *others] for title, (others, _) in zip(self.titles, labels, strict=True)]

    @property
    def cuisines(self) -> list[str]:
        """The cuisine that each recipe states."""
        return [cuisine for shelf in self._shelves for _, cuisine in shelf.labels]

    @property
    def kinds(self) -> list[str | None]:
        """The kind of each recipe."""
        return [kind for shelf in self._shelves for kind in shelf.kinds]

    @property
    def problems(self) -> list[str]:
        """Where and why each recipe was left out."""
        return [problem for shelf in self._shelves for problem in shelf.problems]

    def food_table(self, *, also: bool = False) -> FoodTable:
        """The food of every line, or with `also` the other foods that lines name, with no `Recipe` built.

        Both tables have the same `names`.
        """
        import numpy as np

        table = "also" if also else "food"
        names: dict[str, int] = {}
        offsets, codes, total = [np.zeros(1, np.int64)], [np.zeros(0, np.int32)], 0
        for shelf in self._shelves:
            recoded = np.array([names.setdefault(food, len(names)) for food in shelf.foods], np.int32)
            codes.append(recoded[shelf.arrays[f"{table}_codes"]])
            offsets.append(shelf.arrays[f"{table}_offsets"][1:] + total)
            total += len(codes[-1])
        return FoodTable(list(names), np.concatenate(offsets), np.concatenate(codes))

    def unlinked(self, ontology: Ontology) -> list[tuple[int, str, str]]:
        """(number of lines, name, one line) for each unknown food or word of a line, commonest first."""
        counts: Counter[str] = Counter()
        examples: dict[str, tuple[str, str]] = {}
        for line, count in (counted for shelf in self._shelves for counted in shelf.counted_lines()):
            foods = [food for food in (line.food, *line.also) if ontology.find(food) is None]
            for key, name in {name_key(name): name for name in (*foods, *line.unknown)}.items():
                counts[key] += count
                examples.setdefault(key, (name.lower(), line.text))
        return [(count, *examples[key]) for key, count in counts.most_common()]


def read_library(path: str | os.PathLike[str], ontology: Ontology | None, *, warn: bool = True) -> Library:
    """The recipes of a file in any format, or of a folder, in their order and linked to the ontology.

    A recipe that cannot be read is left out, named in `problems` and, with `warn`, logged.
    """
    files = gather_files(Path(path))
    # A file's name and folders give titles and kinds, and its path is in the messages.
    key = [
        part
        for file in files
        for part in (str(file.path), repr(file.folders), file.data if isinstance(file.data, bytes) else "")
    ]

    def read() -> tuple[Iterator[Draft], list[str]]:
        drafts, problems = read_drafts(files)
        return _with_unique_ids(drafts), problems

    library = Library([cached_shelf(key, RecipeLinker(ontology), read)])
    if warn:
        warn_of(library.problems)
    return library


def read_recipes(data: bytes | str, ontology: Ontology | None, name: str = "") -> Library:
    """The recipes of pasted text or of an upload, in any format. They are neither saved nor cached.

    `name` is the upload's file name. It hints at the format, and is the title of a recipe that has none.
    A recipe that cannot be read is left out and named in `problems`.
    """
    content = data.encode(errors="replace") if isinstance(data, str) else data
    FILES.check_size(len(content), name or _UNNAMED)
    drafts, problems = read_drafts([RecipeFile(Path(name or _UNNAMED), content)])
    return Library([shelf_of(map(RecipeLinker(ontology).recipe, _with_unique_ids(drafts)), problems)])


def bundled_library(ontology: Ontology) -> Library:
    """The recipes that ship with softchef."""
    # The key needs no file's bytes, since every shelf's key holds a hash of the package with its data.
    return Library([cached_shelf(["bundled"], RecipeLinker(ontology), lambda: (_bundled_drafts(), []))])


def _bundled_drafts() -> Iterator[Draft]:
    """A folder's name is the kind of its recipes, and each table of a file is a record under its title."""
    for path in sorted(_BUNDLED.glob("*/*.toml")):
        for title, record in tomllib.loads(path.read_text(encoding="utf-8")).items():
            # Stored verdicts name a case by its id and title, so an id must not depend on a recipe's place.
            yield draft_from_record({"title": title, "id": title, "kind": path.parent.name} | record)


def warn_of(problems: Sequence[str]) -> None:
    for problem in problems[:_MOST_WARNINGS]:
        _log.warning("left out: %s", problem)
    if more := len(problems[_MOST_WARNINGS:]):
        _log.warning("%d more were left out; softchef library check PATH lists them all", more)


def _with_unique_ids(drafts: Iterable[Draft]) -> Iterator[Draft]:
    used = set()
    for position, draft in enumerate(drafts, start=1):
        unique_id = draft.id or str(position)
        while unique_id in used:
            unique_id += f"-{position}"
        used.add(unique_id)
        yield draft._replace(id=unique_id)
