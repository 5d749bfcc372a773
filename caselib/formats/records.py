"""A recipe as named fields, which is what a JSON object and a spreadsheet's row both are."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from caselib.draft import Draft, compose_line, make_draft, read_minutes
from caselib.lines.amounts import format_quantity
from caselib.recipe import Recipe, RecipeError
from caselib.recipelinker import RecipeLinker
from ontologies import Ontology
from ontologies.names import plain

_SPELLINGS = {
    "title": "name recipe recipename recipetitle dish",
    "ingredients": "ingredientlist ingredientlines recipeingredient recipeingredientparts",
    "steps": "step directions instruction instructions method preparation recipeinstructions procedure "
    "cookinginstructions preparationsteps howto howtomake howtomakeit",
    "id": "recipeid",
    "kind": "",
    "tags": "tag category categories course recipecategory",
    "cuisine": "cuisines recipecuisine",
    "othernames": "alternatename alsocalled aka aliases",
    "servings": "serving serves feeds makes portions yield yields recipeyield recipeservings",
    "minutes": "time total totaltime totalminutes readyin",
    "prep": "preptime preparationtime prepminutes",
    "cook": "cooking cooktime cookingtime baketime bakingtime cookminutes",
    "garnish": "",
    "ingredient": "food item",
    "quantity": "amount qty",
    "unit": "units measure",
    "note": "notes",
    "optional": "",
    "text": "direction line",
    "items": "",
}
_FIELDS = {spelling: field for field, others in _SPELLINGS.items() for spelling in (field, *others.split())}
_AMOUNT = ("quantity", "unit")
_STEP_END = re.compile(r"\n|(?<=\.) +(?=Note:)")
_SENTENCE = re.compile(r"(?:optionally )?(?:garnish|sprinkle|squeeze|rub)\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """The field that a key or a column's heading names, whatever its case and spacing."""
    return _FIELDS.get(re.sub(r"\(.*|[\W_]", "", heading.lower()))


def draft_from_record(record: object, *, needs_title: bool = True) -> Draft:
    """Read softchef's own JSON, Open Drinks', the IBA's, or any other with like names for its fields."""
    if not isinstance(record, Mapping):
        raise RecipeError(
            f'a recipe is an object with "title", "ingredients" and "steps", not {record!r:.60}'
        )
    fields = _fields(record)
    items = _items(fields, "ingredients")
    tags = [tag for key, value in record.items() if field_of(str(key)) == "tags" for tag in _tags(value)]
    parts = sum(read_minutes(str(fields.get(part, ""))) or 0 for part in ("prep", "cook"))
    return make_draft(
        _text(fields, "title"),
        [line for item in items for line in _grouped(item, "ingredients", _line)],
        [
            *(step for item in _items(fields, "steps") for step in _grouped(item, "steps", _step)),
            _garnish_step(_text(fields, "garnish")),
        ],
        kind=_text(fields, "kind") or ("drink" if _is_from_a_bar(record, items) else ""),
        id=_text(fields, "id"),
        servings=str(fields.get("servings", "")),
        time=str(fields.get("minutes") or format_quantity(parts)),
        tags=tags,
        cuisine=", ".join(map(plain, _tags(fields.get("cuisine")))),
        other_names=_tags(fields.get("othernames")),
        needs_title=needs_title,
    )


def draft_to_record(draft: Draft, linker: RecipeLinker) -> dict[str, Any]:
    details = {"id": draft.id, "kind": linker.recipe(draft).kind, "tags": list(draft.tags)}
    details |= {"cuisine": draft.cuisine, "other_names": list(draft.other_names), "makes": draft.makes}
    numbers = {"servings": draft.servings, "minutes": draft.minutes}
    return (
        {"title": draft.title, "ingredients": linker.full_texts(draft), "steps": list(draft.steps)}
        | {name: value for name, value in details.items() if value}
        | {name: int(value) if value == int(value) else value for name, value in numbers.items() if value}
    )


def recipe_from_json(mapping: Mapping[str, Any], ontology: Ontology | None = None) -> Recipe:
    """Read one recipe, of which only `ingredients` is required."""
    return RecipeLinker(ontology).recipe(draft_from_record(mapping, needs_title=False))


def recipe_to_json(recipe: Recipe) -> dict[str, Any]:
    """The recipe's title, lines and steps, as `recipe_from_json` reads them."""
    lines = [ingredient.text for ingredient in recipe.ingredients]
    return {"title": recipe.title, "ingredients": lines, "steps": list(recipe.steps)}


def _fields(record: Mapping[Any, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in record.items():
        field = field_of(str(key))
        # A field's own name wins over another spelling of it.
        if field and value not in (None, "", []) and (field not in fields or str(key).lower() == field):
            fields[field] = value
        elif str(key).strip().lower() == "recipe" and isinstance(value, str | list):
            # After a name, "recipe" is the method.
            fields.setdefault("steps", value)
    return fields


def _text(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name, "")
    # Many programs give a food or a unit as an object with a name.
    if isinstance(value, dict) and name in ("ingredient", "unit"):
        value = value.get("name", value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise RecipeError(f'"{name}" is {value!r:.60}; give it as a string')
    return str(value)


def _items(fields: Mapping[str, Any], name: str) -> list[Any]:
    value = fields.get(name, [])
    items = _STEP_END.split(value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str | dict) for item in items):
        raise RecipeError(f'"{name}" is {value!r:.60}; give it as a list of strings')
    return list(items)


def _grouped(item: str | dict[str, Any], name: str, read: Callable[[dict[str, Any]], str]) -> list[str]:
    """An item, or the items of a group such as {"name": "Sauce", "ingredients": [...]}."""
    if isinstance(item, str):
        return [item]
    fields = _fields(item)
    group = next((key for key in (name, "items") if isinstance(fields.get(key), list)), None)
    if group is None:
        return [read(item)]
    return [line for member in _items(fields, group) for line in _grouped(member, name, read)]


def _tags(value: object) -> list[str]:
    tags = value.split(",") if isinstance(value, str) else value
    return [tag for tag in tags if isinstance(tag, str)] if isinstance(tags, list) else []


def _line(item: dict[str, Any]) -> str:
    fields = _fields(item)
    quantity, unit = _text(fields, "quantity"), _text(fields, "unit")
    name = _text(fields, "ingredient") or _text(fields, "title")
    # The IBA's "5/6 Mint Leaves" are five or six, as only its quantity shows.
    if "text" in fields and not (name and "-" in quantity):
        return _text(fields, "text")
    note = _text(fields, "note")
    if not plain(name + note) and any(
        value for key, value in item.items() if field_of(str(key)) not in _AMOUNT
    ):
        raise RecipeError(f'the ingredient {item!r:.60} has no name; give it as a line such as "2 cl gin"')
    line = compose_line(quantity, unit, name or note, note if name else "")
    return f"{line} (optional)" if fields.get("optional") is True else line


def _step(item: dict[str, Any]) -> str:
    # {"step": 1, "instruction": "Mix."} has two keys for the steps, of which one is a text.
    texts = (item[key] for field in ("text", "steps") for key in item if field_of(str(key)) == field)
    text = next((text for text in texts if isinstance(text, str) and not text.isdecimal()), item.get("text"))
    if not isinstance(text, str):
        raise RecipeError(f"the step {item!r:.60} has no text; give it as a string")
    return text


def _garnish_step(garnish: str) -> str:
    garnish = plain(garnish).removeprefix("N/A").lstrip(", ")
    if not garnish or _SENTENCE.match(garnish):
        return garnish
    return f"Garnish with {garnish[0].lower()}{garnish[1:].rstrip('.')}."


def _is_from_a_bar(record: Mapping[Any, Any], items: list[Any]) -> bool:
    """Open Drinks and the IBA list only drinks, and are known by their keys."""
    if not items or not isinstance(items[0], dict):
        return False
    keys = {*record, *items[0]}
    return keys >= {"name", "directions", "measure", "ingredient"} or keys >= {"name", "method", "direction"}
