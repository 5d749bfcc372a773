"""An answer as text for a terminal."""

import textwrap
from collections.abc import Mapping, Sequence

from caselib import Recipe
from cbr import Answer
from softchef.marks import marks_of

_WIDTH = 100
_MARKS = {"replace": "  (swapped in)", "add": "  (added)", "adjust": "  (adjusted)"}


def ingredients_heading(recipe: Recipe) -> str:
    size = f"serves {recipe.servings:g}" if recipe.servings else recipe.makes and f"makes {recipe.makes}"
    return f"Ingredients ({size})" if size else "Ingredients"


def to_text(answer: Answer) -> str:
    """The recipe with its changed lines marked, then where it came from."""
    recipe = answer.recipe
    marked = zip(recipe.ingredients, marks_of(answer)[1].lines, strict=True)
    lines = _heading(recipe)
    lines += [f"  - {line.text}{_MARKS.get(action or '', '')}" for line, action in marked]
    lines += ["", _wrapped(answer.shopping)] if answer.to_buy else []
    lines += _steps(recipe)
    lines += ["", _wrapped(note)] if (note := answer.nutrition_note) else []
    lines += ["", _wrapped(f"From {answer.case.title}. {answer.adaptation}"), _wrapped(answer.steps_note)]
    if answer.explanation:
        lines += ["", "Why", *(_wrapped(reason, "  - ") for reason in answer.explanation)]
    return _harmless(lines) + "\n"


def recipe_text(recipe: Recipe) -> str:
    """A recipe as the library has it, in a form that softchef reads back."""
    minutes = recipe.minutes and f"{recipe.minutes:g} minutes"
    details = {"Also called": ", ".join(recipe.other_names), "Cuisine": recipe.cuisine, "Time": minutes}
    lines = _heading(recipe, *(f"{name}: {value}" for name, value in details.items() if value))
    return _harmless([*lines, *(f"  - {line.text}" for line in recipe.ingredients), *_steps(recipe)]) + "\n"


def substitutes_text(ranked: Mapping[str, Sequence[str]]) -> str:
    """A line for each food."""
    return _harmless([f"{food}: {'; '.join(names).lower() or 'nothing'}" for food, names in ranked.items()])


def _heading(recipe: Recipe, *details: str) -> list[str]:
    return [recipe.title, "=" * min(len(recipe.title), _WIDTH), *details, "", ingredients_heading(recipe)]


def _steps(recipe: Recipe) -> list[str]:
    return [
        "",
        "Steps",
        *(_wrapped(step, f"  {number}. ") for number, step in enumerate(recipe.steps, start=1)),
    ]


def _harmless(lines: Sequence[str]) -> str:
    """A library's text must not be able to send the terminal control codes."""
    return "".join(char for char in "\n".join(lines) if char.isprintable() or char == "\n")


def _wrapped(text: str, lead: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )
