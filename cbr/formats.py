"""An answer as the contest's `cccAnswer`, and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lxml import etree

from caselib import Ingredient, Recipe, RecipeError, recipe_element, recipe_from_json
from cbr.answer import Answer, Change
from cbr.errors import QueryError
from cbr.query.query import Query
from ontologies import Ontology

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
        **recipe_fields(answer.recipe),
        "mode": answer.mode,
        "reason": answer.reason,
        "adaptation": answer.adaptation,
        "changes": changes,
        "to_buy": list(answer.to_buy),
        "nutrition": _nutrition(answer),
        **({"explanation": list(answer.explanation)} if answer.explanation else {}),
        "case": recipe_fields(answer.case)
        | {"id": answer.case.id, "score": answer.score, "rank": answer.rank},
    }


def _nutrition(answer: Answer) -> dict[str, dict[str, float | None] | None]:
    """The figures `before` and `after` the changes. Either is None if too little is known."""
    return {
        when: {name: value and round(value, 3) for name, value in figures._asdict().items()}
        if figures
        else None
        for when, figures in zip(("before", "after"), answer.nutrition, strict=True)
    }


def from_json(text: str | bytes, ontology: Ontology, place: str) -> Answer:
    """The case, recipe and changes of an answer that `to_json` gave."""

    def line(given: Any) -> Ingredient | None:
        if given is None:
            return None
        quantity = None if given["quantity"] is None else float(given["quantity"])
        return Ingredient(str(given["text"]), str(given["food"]), quantity, str(given["unit"]))

    def recipe(given: Any) -> Recipe:
        fields = {name: given[name] for name in ("title", "kind", "servings", "ingredients", "steps")}
        return recipe_from_json(fields, ontology)

    try:
        answer = json.loads(text)
        if isinstance(answer, list):
            raise QueryError(f"{place} holds a list of answers; keep one of them, or ask without --top")
        if answer["version"] > JSON_VERSION:
            raise QueryError(f"{place} is from a newer softchef; upgrade")
        case = answer["case"]
        changes = tuple(Change(line(change["old"]), line(change["new"])) for change in answer["changes"])
        source = replace(recipe(case), id=str(case["id"]))
        return Answer(Query(), source, recipe(answer), changes, case["score"], case["rank"])
    except (ValueError, KeyError, TypeError, RecursionError, RecipeError) as error:
        raise QueryError(
            f"{place} is not an answer; give the output of softchef ask --format json"
        ) from error


def recipe_fields(recipe: Recipe) -> dict[str, Any]:
    return {
        "title": recipe.title,
        "kind": recipe.kind,
        "servings": recipe.servings,
        **({"makes": recipe.makes} if recipe.makes else {}),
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
