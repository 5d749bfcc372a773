"""Linked recipes packed into a few arrays, which open at once and make each `Recipe` only when asked."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caselib.draft import Draft
from caselib.recipe import Ingredient, Recipe
from caselib.recipelinker import RecipeLinker
from ontologies.cache import Arrays, cached_arrays, code_hash, content_hash, erase_recipes, stored_arrays

if TYPE_CHECKING:
    from numpy.typing import NDArray

_PACKAGE = Path(__file__).parent
_DECODER = json.JSONDecoder()


class Shelf:
    """The recipes of one file or folder, or of one run of the store's.

    Attributes:
        arrays: `recipes` and `lines` are JSON texts end to end, cut at `recipe_cuts` and `line_cuts`; equal
            lines are kept once. Recipe r has the lines `line_codes[food_offsets[r]:food_offsets[r + 1]]`,
            with their foods at the same places in `food_codes`. `also_codes` and `also_offsets` hold the
            other foods that its lines name. A food's code is its place in `foods`.
    """

    def __init__(self, arrays: Arrays, digest: str) -> None:
        self.arrays, self.digest = arrays, digest
        header = json.loads(arrays["header"].tobytes())
        self.foods: list[str] = header["foods"]
        self.kinds: list[str | None] = header["kinds"]
        self.ids: list[str] = header["ids"]
        self.problems: list[str] = header["problems"]
        # A memoryview is several times quicker than an array for one item at a time.
        self._views = {name: array.data for name, array in arrays.items()}
        self._lines: dict[int, Ingredient] = {}

    def __len__(self) -> int:
        return len(self.kinds)

    @property
    def titles(self) -> list[str]:
        return list(json.loads(self.arrays["titles"].tobytes()))

    @property
    def labels(self) -> list[Any]:
        """For each recipe, its other names and its cuisine."""
        return list(json.loads(self.arrays["labels"].tobytes()))

    def recipe(self, index: int) -> Recipe:
        title, steps, other_names, servings, minutes, cuisine, makes = self._item(
            "recipes", "recipe_cuts", index
        )
        start, end = self._views["food_offsets"][index : index + 2]
        lines = tuple(map(self._line, self._views["line_codes"][start:end]))
        details = servings, minutes, cuisine, tuple(other_names), makes
        return Recipe(title, lines, tuple(steps), self.kinds[index], self.ids[index], *details)

    def counted_lines(self) -> Iterator[tuple[Ingredient, int]]:
        """Each different line, with the number of times that the recipes have it."""
        import numpy as np

        counts = np.bincount(self.arrays["line_codes"]).tolist()
        return ((self._line(code), count) for code, count in enumerate(counts))

    def _line(self, code: int) -> Ingredient:
        if code not in self._lines:
            values = self._item("lines", "line_cuts", code)
            fields: list[Any] = [tuple(value) if type(value) is list else value for value in values]
            self._lines[code] = Ingredient(*fields)
        return self._lines[code]

    def _item(self, texts: str, cuts: str, index: int) -> Any:
        start, end = self._views[cuts][index : index + 2]
        return _DECODER.raw_decode(str(self._views[texts][start:end], "ascii"))[0]


def cached_shelf(
    key: Sequence[bytes | str], linker: RecipeLinker, read: Callable[[], tuple[Iterable[Draft], list[str]]]
) -> Shelf:
    """The shelf of the drafts and problems that `read` gives, made once for each key and ontology."""
    digest = content_hash(code_hash(_PACKAGE), linker.ontology.digest if linker.ontology else "", *key)

    def packed() -> Arrays:
        drafts, problems = read()
        return _packed(map(linker.recipe, drafts), problems)

    return Shelf(cached_arrays("libraries", digest, packed, content_hash(digest)), digest)


def erase_cached(titles: Set[str]) -> list[Path]:
    """Empty the caches of recipes with these titles and of all that was learned from them or from users.

    Other shelves stay, with what was read from each alone, since a large library takes minutes to read.
    Returns the files that could not be deleted.
    """
    shelves = stored_arrays("libraries", "titles")
    return erase_recipes(
        {subject for subject, held in shelves if titles.isdisjoint(json.loads(held.tobytes()))}
    )


def shelf_of(recipes: Iterable[Recipe], problems: Sequence[str] = ()) -> Shelf:
    arrays = _packed(tuple(recipes), list(problems))
    return Shelf(arrays, content_hash(*(array.tobytes() for array in arrays.values())))


def _packed(linked: Iterable[Recipe], problems: list[str]) -> Arrays:
    import numpy as np

    foods: dict[str, int] = {}
    # The linker gives equal lines as one object, and the caller keeps every line alive.
    code_by_identity: dict[int, int] = {}
    lines: list[str] = []
    recipes, titles, kinds, ids, line_codes, food_codes, also_codes = [], [], [], [], [], [], []
    labels: list[tuple[Sequence[str], str]] = []
    food_offsets, also_offsets = [0], [0]
    for recipe in linked:
        details = recipe.servings, recipe.minutes, recipe.cuisine, recipe.makes
        recipes.append(json.dumps([recipe.title, recipe.steps, recipe.other_names, *details]))
        titles.append(recipe.title)
        labels.append((recipe.other_names, recipe.cuisine))
        kinds.append(recipe.kind)
        ids.append(recipe.id)
        for line in recipe.ingredients:
            line_codes.append(code_by_identity.setdefault(id(line), len(lines)))
            if line_codes[-1] == len(lines):
                lines.append(json.dumps(list(vars(line).values())))
            food_codes.append(foods.setdefault(line.food, len(foods)))
            for other in line.also:
                also_codes.append(foods.setdefault(other, len(foods)))
        food_offsets.append(len(food_codes))
        also_offsets.append(len(also_codes))

    def joined(texts: list[str]) -> "NDArray[Any]":
        return np.frombuffer("".join(texts).encode("ascii"), np.uint8)

    return {
        "header": joined(
            [json.dumps({"foods": list(foods), "kinds": kinds, "ids": ids, "problems": problems})]
        ),
        "titles": joined([json.dumps(titles)]),
        "labels": joined([json.dumps(labels)]),
        "recipes": joined(recipes),
        "recipe_cuts": np.cumsum([0, *map(len, recipes)]),
        "lines": joined(lines),
        "line_cuts": np.cumsum([0, *map(len, lines)]),
        "line_codes": np.array(line_codes, np.int32),
        "food_codes": np.array(food_codes, np.int32),
        "food_offsets": np.array(food_offsets, np.int64),
        "also_codes": np.array(also_codes, np.int32),
        "also_offsets": np.array(also_offsets, np.int64),
    }
