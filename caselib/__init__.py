"""Recipes: their types, their ingredient lines, their file formats, the bundled library and the store."""

from caselib.files import parse_xml
from caselib.formats import write_recipes
from caselib.formats.ccc import recipe_element
from caselib.formats.records import recipe_from_json, recipe_to_json
from caselib.kinds import KINDS, find_kind
from caselib.library import FoodTable, Library, bundled_library, read_library, read_recipes
from caselib.lines.amounts import format_quantity
from caselib.lines.parsing import parse_line
from caselib.recipe import Ingredient, Recipe, RecipeError
from caselib.store import Store, StoreError, User

__all__ = [
    "KINDS",
    "FoodTable",
    "Ingredient",
    "Library",
    "Recipe",
    "RecipeError",
    "Store",
    "StoreError",
    "User",
    "bundled_library",
    "find_kind",
    "format_quantity",
    "parse_line",
    "parse_xml",
    "read_library",
    "read_recipes",
    "recipe_element",
    "recipe_from_json",
    "recipe_to_json",
    "write_recipes",
]
