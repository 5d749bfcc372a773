"""Recipes: their types, their ingredient lines, their file formats and the bundled library."""

from caselib.amounts import format_quantity
from caselib.ccc import recipe_element
from caselib.jsonrecipe import recipe_from_json, recipe_to_json
from caselib.library import bundled_library, read_library
from caselib.lines import parse_line
from caselib.recipe import Ingredient, Recipe, RecipeError
from caselib.safexml import parse_xml

__all__ = [
    "Ingredient",
    "Recipe",
    "RecipeError",
    "bundled_library",
    "format_quantity",
    "parse_line",
    "parse_xml",
    "read_library",
    "recipe_element",
    "recipe_from_json",
    "recipe_to_json",
]
