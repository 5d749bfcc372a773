"""The JSON of Mealie, Tandoor, Paprika and Bar Assistant, each known by its keys, as plain records."""

import re
from collections.abc import Mapping
from typing import Any

from caselib.draft import compose_line
from caselib.formats.layout import steps_in
from caselib.lines.amounts import format_quantity, split_amount
from caselib.steps.repair import unnumbered
from ontologies.names import plain

Record = Mapping[str, Any]

#: Tandoor's steps may name their ingredients by their places, and mark the numbers that scale.
_TEMPLATE = re.compile(r"\{\{ ?(?:ingredients\[(\d{1,3})\](?:\.(\w+))?|scale\(([\d.]+)\)) ?\}\}")
_PAPRIKA_LINK = re.compile(r"\[(?:recipe:([^\[\]]*)|photo:[^\[\]]*)\]")


def as_plain_record(record: object) -> object:
    """The record with lines and steps as texts, if one of these programs wrote it, and else as it is."""
    if not isinstance(record, dict):
        return record
    if isinstance(record.get("recipe"), dict) and "ingredients" in record["recipe"]:
        # Bar Assistant's newer files give the ingredients' names in a list beside the recipe.
        names = {str(each.get("_id")): _name(each) for each in _objects(record.get("ingredients"))}
        return _bar_assistant(record["recipe"], names) if names else as_plain_record(record["recipe"])
    if any(
        "note" in item for item in _objects(record.get("recipe_ingredient") or record.get("recipeIngredient"))
    ):
        return _mealie({key.replace("_", "").lower(): value for key, value in record.items()})
    if "ingredients" not in record and any("ingredients" in step for step in _objects(record.get("steps"))):
        return _tandoor(record)
    if any("substitutes" in item for item in _objects(record.get("ingredients"))):
        return _bar_assistant(record, {})
    if "uid" in record and "directions" in record:
        lines, steps = (
            _PAPRIKA_LINK.sub(r"\1", str(record.get(key) or "")) for key in ("ingredients", "directions")
        )
        return record | {
            "ingredients": re.sub(r"\*\*(.+?):?\*\*$", r"\1:", lines, flags=re.MULTILINE),
            "directions": steps_in(steps),
        }
    return record


def _mealie(record: Record) -> Record:
    lines = []
    for item in record.get("recipeingredient") or ():
        if not isinstance(item, dict):
            lines.append(item)
            continue
        food, note = (
            item.get("food") or item.get("referenced_recipe") or item.get("referencedRecipe"),
            _name(item.get("note")),
        )
        # A line that Mealie has not parsed is all in the note, beside a quantity of 1 that means nothing.
        is_unparsed = (
            not food
            and not item.get("unit")
            and (item.get("quantity") == 1 or split_amount(plain(note)).quantity)
        )
        is_text = note and (
            is_unparsed or (not food and item.get("disable_amount", item.get("disableAmount")))
        )
        line = note if is_text else _line(item.get("quantity"), item.get("unit"), food, note)
        lines += [
            _heading(item.get("title")),
            line or _name(item.get("original_text") or item.get("originalText")),
        ]
    texts = (
        step.get("text") if isinstance(step, dict) else step
        for step in _list(record.get("recipeinstructions"))
    )
    made = f"{_number(record.get('recipeyieldquantity'))} {_name(record.get('recipeyield'))}".strip()
    return {
        "title": record.get("name"),
        "ingredients": lines,
        "steps": [step for text in texts for step in steps_in(_name(text))],
        "servings": _number(record.get("recipeservings")) or made,
        "minutes": record.get("totaltime"),
        "prep": record.get("preptime"),
        "cook": record.get("performtime") or record.get("cooktime"),
        "tags": [_name(tag) for key in ("recipecategory", "tags") for tag in _list(record.get(key))],
    }


def _tandoor(record: Record) -> Record:
    lines, steps = [], []
    for step in _objects(record["steps"]):
        items = _objects(step.get("ingredients"))
        lines += [_heading(step.get("name")), *map(_tandoor_line, items)] if items else []

        def filled(found: re.Match[str], items: list[Record] = items) -> str:
            item = dict(enumerate(items)).get(int(found[1] or -1), {})
            part = _number(item.get("amount")) if found[2] == "amount" else _name(item.get(found[2]))
            return found[3] or (part if found[2] else _tandoor_line({**item, "note": ""}))

        text = step.get("instruction") or step.get("text") or step.get("instructions")
        steps += steps_in(_TEMPLATE.sub(filled, _name(text)))
    times = [record.get(key) for key in ("working_time", "waiting_time")]
    return {
        **record,
        "ingredients": lines,
        "steps": steps,
        "servings": f"{_number(record.get('servings'))} {_name(record.get('servings_text'))}".strip(),
        "prep": times[0],
        "cook": times[1],
        # Its users file their keywords as "Course: Main".
        "tags": [_name(tag).rpartition(":")[2] for tag in _list(record.get("keywords"))],
    }


def _tandoor_line(item: Record) -> str:
    note = _name(item.get("note"))
    if item.get("is_header"):
        return _heading(note or item.get("food"))
    amount = (None, None) if item.get("no_amount") else (item.get("amount"), item.get("unit"))
    return _line(*amount, item.get("food") or item.get("name"), note)


def _bar_assistant(record: Record, names: Mapping[str, str]) -> Record:
    def food(item: Any) -> str:
        given = item if isinstance(item, dict) else {"name": item}
        id = _name(given.get("_id"))
        return _name(given) or _name(given.get("ingredient")) or names.get(id, id.replace("-", " "))

    lines = []
    for item in _objects(record["ingredients"]):
        most = _number(item.get("amount_max"))
        amount = f"{_number(item.get('amount'))}-{most}".removesuffix("-")
        others = (f"or {food(other)}" for other in _list(item.get("substitutes")))
        line = _line(
            amount, item.get("units"), food(item), ", ".join(filter(None, [*others, _name(item.get("note"))]))
        )
        lines.append(f"{line} (optional)" if item.get("optional") else line)
    return {
        "title": record.get("name"),
        "kind": "drink",
        "ingredients": lines,
        "steps": list(unnumbered(tuple(steps_in(_name(record.get("instructions")))))),
        "garnish": record.get("garnish"),
    }


def _line(amount: object, unit: object, food: object, note: str) -> str:
    is_plural = isinstance(amount, int | float) and amount > 1
    plural = is_plural and isinstance(food, dict) and (food.get("plural_name") or food.get("pluralName"))
    name, quantity = _name(plural or food), _number(amount)
    return (
        compose_line(quantity, _name(unit) if quantity else "", name or note, note if name else "")
        if name or note
        else ""
    )


def _heading(value: object) -> str:
    return f"{text}:" if (text := re.sub(r"[\d:]", "", _name(value)).strip()) else ""


def _name(value: object) -> str:
    """A text, or the name of an object that stands for a food, a unit or a tag."""
    value = value.get("name") if isinstance(value, dict) else value
    return value if isinstance(value, str) else _number(value)


def _number(value: object) -> str:
    if isinstance(value, str):
        return value.rstrip("0").rstrip(".") if re.fullmatch(r"\d+\.\d+", value) else value
    return format_quantity(value) if isinstance(value, int | float) and 0 < value < 1e9 else ""


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _objects(value: object) -> list[Record]:
    return [item for item in _list(value) if isinstance(item, dict)]
