"""Recipes and their ingredient lines, whatever format they came from."""

from dataclasses import dataclass


class RecipeError(Exception):
    """A recipe or a file of recipes cannot be read; the message says where and what to do."""


@dataclass(frozen=True)
class Ingredient:
    """One line of a recipe.

    Attributes:
        text: The line as a cook would write it.
        food: The ontology's name if the line links to it, else the source's own; "" if there is none.
        quantity: The amount, in `unit`; the lower end of a range.
        unit: A short standard name such as "cl" or "tbsp"; "" for a count.
        also: Other foods that the line names ("tuna in oil", "butter or lard"). They meet no want,
            but count against an avoid or a diet.
        note: The line's other words: "8 ounce, softened".
        most: The upper end of a range.
        optional: The line says that it may be left out.
        alternatives: The foods that it offers in place of `food`.
        unknown: Its words that are neither a known food, an amount nor known to be harmless. They may hold
            anything, so the line passes no avoid or diet that it does not claim. It can still meet a want.
        claims: The diets that the whole line says it fits, as "gluten-free spaghetti" does.
    """

    text: str
    food: str
    quantity: float | None = None
    unit: str = ""
    also: tuple[str, ...] = ()
    note: str = ""
    most: float | None = None
    optional: bool = False
    alternatives: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """A case.

    Attributes:
        kind: One of `caselib.KINDS`, or a word of the source's own.
        id: Unique within its file or folder; for an imported recipe, its number in the store.
        servings: How many it serves, where the source says.
        minutes: Its total time, where the source says.
        cuisine: As the source words it, such as "Thai"; several are parted by commas. "" if it does not say.
        other_names: What else the dish is called, and other spellings of its title.
        makes: A yield that is no number of servings, as the source words it: "24 cookies", "1 loaf".
    """

    title: str
    ingredients: tuple[Ingredient, ...]
    steps: tuple[str, ...]
    kind: str | None = None
    id: str = ""
    servings: float | None = None
    minutes: float | None = None
    cuisine: str = ""
    other_names: tuple[str, ...] = ()
    makes: str = ""
