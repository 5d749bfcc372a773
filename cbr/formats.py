"""An answer as the contest's `cccAnswer`, and as JSON."""

from collections.abc import Sequence
from typing import Any

from lxml import etree

from caselib import Ingredient, Recipe, recipe_element
from cbr.answer import Answer

JSON_VERSION = 1


def to_xml(answers: Answer | Sequence[Answer]) -> str:
    """The contest's document for one answer; for a list of them, a `cccAnswers` that holds each."""
    if isinstance(answers, Answer):
        root = _element(answers)
        root.addprevious(_steps_note(answers))
    else:
        root = etree.Element("cccAnswers")
        root.extend([part for answer in answers for part in (_steps_note(answer), _element(answer))])
    body = etree.tostring(root.getroottree(), encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}'


def _element(answer: Answer) -> etree._Element:
    root = etree.Element("cccAnswer")
    etree.SubElement(root, "system").text = "softchef"
    etree.SubElement(root, "query").text = _printable(str(answer.query))
    etree.SubElement(root, "retrieve").append(recipe_element(answer.case))
    reuse = etree.SubElement(root, "reuse")
    adaptation = " ".join(filter(None, [answer.adaptation, answer.shopping, *answer.explanation]))
    etree.SubElement(reuse, "adaptation").text = _printable(adaptation)
    reuse.append(recipe_element(answer.recipe))
    return root


def _steps_note(answer: Answer) -> etree._Element:
    """The contest's schema has no place for the steps' mode, so a comment holds that."""
    return etree.Comment(f" {' '.join(_printable(answer.steps_note).replace('--', ' ').split())} ")


def to_json(answer: Answer) -> dict[str, Any]:
    """Plain data. The top level is itself a recipe in the form that JSON Lines files use."""
    changes = [
        {"action": change.action, "old": _line(change.old), "new": _line(change.new), "score": change.score}
        for change in answer.changes
    ]
    return {
        "version": JSON_VERSION,
        "query": str(answer.query),
        **_recipe(answer.recipe),
        "mode": answer.mode,
        "reason": answer.reason,
        "adaptation": answer.adaptation,
        "changes": changes,
        "to_buy": list(answer.to_buy),
        **({"explanation": list(answer.explanation)} if answer.explanation else {}),
        "case": _recipe(answer.case) | {"score": answer.score, "rank": answer.rank},
    }


def _recipe(recipe: Recipe) -> dict[str, Any]:
    return {
        "title": recipe.title,
        "kind": recipe.kind,
        "servings": recipe.servings,
        "ingredients": [line.text for line in recipe.ingredients],
        "foods": [_line(line) for line in recipe.ingredients],
        "steps": list(recipe.steps),
    }


def _line(line: Ingredient | None) -> dict[str, Any] | None:
    if line is None:
        return None
    return {"text": line.text, "food": line.food, "quantity": line.quantity, "unit": line.unit}


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
