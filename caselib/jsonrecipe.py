"""A recipe as JSON: `{"title": ..., "ingredients": [lines], "steps": [...]}`."""

from collections.abc import Mapping
from typing import Any

from caselib.kinds import guess_kind
from caselib.lines import parse_line, split_line
from caselib.recipe import Recipe, RecipeError
from ontologies import Ontology


def recipe_from_json(mapping: Mapping[str, Any], ontology: Ontology | None = None) -> Recipe:
    """Read one recipe. Only `ingredients` is required; `kind` and `id` are kept if given."""
    if not isinstance(mapping, Mapping):
        raise RecipeError(
            f'a recipe is an object with "title", "ingredients" and "steps", not {mapping!r:.60}'
        )
    fields = {str(name).strip().lower(): value for name, value in mapping.items()}
    title = _text(fields, "title")
    lines = [part for line in _texts(fields, "ingredients") for part in split_line(line, ontology)]
    if not lines:
        raise RecipeError(f'the recipe {title!r} has no ingredients; give "ingredients" as a list of lines')
    ingredients = tuple(parse_line(line, ontology) for line in lines)
    kind = _text(fields, "kind").lower() or guess_kind(title, ingredients, ontology)
    return Recipe(title, ingredients, _texts(fields, "steps"), kind, _text(fields, "id"))


def recipe_to_json(recipe: Recipe) -> dict[str, Any]:
    """The recipe's title, lines and steps, as `recipe_from_json` reads them."""
    lines = [ingredient.text for ingredient in recipe.ingredients]
    return {"title": recipe.title, "ingredients": lines, "steps": list(recipe.steps)}


def _text(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    if value is not None and not isinstance(value, str | int):
        raise RecipeError(f'"{name}" is {value!r:.60}; give it as a string')
    return "" if value is None else " ".join(str(value).split())


def _texts(fields: Mapping[str, Any], name: str) -> tuple[str, ...]:
    value = fields.get(name) or []
    items = value.splitlines() if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise RecipeError(f'"{name}" is {value!r:.60}; give it as a list of strings')
    return tuple(" ".join(item.split()) for item in items if item.strip())
