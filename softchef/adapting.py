"""What `Chef.adapt` is given: a recipe in any of its forms, and the foods to replace."""

import os
from collections.abc import Iterable, Mapping

from caselib import Library, Recipe, read_library, read_recipes
from cbr import QueryError
from cbr.cases.dish_names import dish_key
from ontologies import Ontology
from ontologies.names import name_key

Source = Recipe | str | bytes | os.PathLike[str]
Replacing = str | Iterable[str] | Mapping[str, str | None]


def find_recipe(source: Source, library: Library, ontology: Ontology) -> Recipe:
    """A `Recipe`, a file, a title in the library, or a file's content: bytes, or text of several lines."""
    if isinstance(source, Recipe):
        return source
    if isinstance(source, bytes) or "\n" in (name := os.fspath(source)):
        return _only_one(read_recipes(source if isinstance(source, bytes) else name, ontology), "the text")
    # Unlike Path.exists, this does not raise for a name that is too long to be a file's.
    if os.path.exists(name) or not isinstance(source, str):  # noqa: PTH110
        return _only_one(read_library(name, ontology), name)
    return titled(name, library)


def titled(title: str, library: Library) -> Recipe:
    """The library's first recipe with this title, or else with this as another name or spelling."""
    from rapidfuzz import process

    key, titles = name_key(title), library.titles
    place = next((at for at, other in enumerate(titles) if name_key(other) == key), None)
    if place is None and (words := dish_key(title)):
        place = next((at for at, names in enumerate(library.names) if words in map(dish_key, names)), None)
    if place is None:
        near = [
            found for found, _, _ in process.extract(title[:100].title(), titles, limit=3, score_cutoff=85)
        ]
        hint = (
            f"did you mean {' or '.join(map(repr, near))}?"
            if near
            else "softchef library list WORDS finds titles"
        )
        raise QueryError(f"{title!r:.80} is neither a file nor a title in the library; {hint}")
    return library[place]


def replacements(given: Replacing) -> dict[str, str | None]:
    """From "butter=olive oil" or "eggs", or as many of those; None stands for any substitute."""
    if isinstance(given, Mapping):
        return dict(given)
    found: dict[str, str | None] = {}
    for old, equals, new in (text.partition("=") for text in ([given] if isinstance(given, str) else given)):
        if found.setdefault(old.strip(), new.strip() if equals else None) != (
            new.strip() if equals else None
        ):
            raise QueryError(f"{old.strip()!r:.60} is replaced twice; keep one of the two")
    return found


def _only_one(recipes: Library, place: str) -> Recipe:
    if len(recipes) > 1:
        raise QueryError(
            f"{place} holds {len(recipes):,} recipes; give it with --library, and name one by its title"
        )
    if not recipes:
        raise QueryError(f"{place} holds no recipe: {'; '.join(recipes.problems[:3]) or 'it is empty'}")
    return recipes[0]
