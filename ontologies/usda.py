"""The USDA's tables: nutrients with WWEIA categories, and the gram weights of household measures."""

import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ontologies.errors import OntologyError
from ontologies.names import name_key, tidy
from ontologies.properties import LIMITS, MILLILITRES
from ontologies.source import Food, Source

#: A line's number, and its cells by lower-case column name.
Row = tuple[int, Mapping[str, str]]

WEIGHT = 0.7

#: Each property's columns in either table.
_COLUMNS = {
    "energy": ("energy", "energ_kcal"),
    "sugar": ("total sugars", "sugars, total", "sugar_tot_(g)"),
    "protein": ("protein", "protein_(g)"),
    "fat": ("total fat", "lipid_tot_(g)"),
    "carbohydrate": ("carbohydrate", "carbohydrt_(g)"),
    "fiber": ("fiber", "fiber_td_(g)"),
    "sodium": ("sodium", "sodium_(mg)"),
}
#: Laboratory samples of foods that have a row of their own.
_SAMPLES = {"sub_sample_food", "agricultural_acquisition"}
_NO_CATEGORY = {"", "Not included in a food category"}
#: The parts of a description that leave a food what a recipe means by its plain name.
_PLAIN = {"raw", "fresh", "nfs", "with skin", "whole", "regular", "plain", "all commercial varieties"}
#: First parts that are only a shelf: "Spices, saffron".
_SHELF = re.compile(r"(?:spices|nuts|seeds|fish|crustaceans|mollusks|melons|(?:alcoholic )?beverages?)")
_MEASURE = re.compile(rf"([\d.]+) (?:({'|'.join(MILLILITRES)})|fruit|medium)\b", re.IGNORECASE)


def from_nutrients(rows: Iterable[Row], path: Path) -> Source:
    """FoodData Central's foods, each under its WWEIA or Standard Reference category."""
    foods: dict[str, Food] = {}
    for line, row in rows:
        if row["foodname"] and row.get("data_type") not in _SAMPLES:
            food = _food(foods, row["foodname"], (line, row), path)
            category = tidy(row["food_category"])
            if category not in _NO_CATEGORY:
                shelf = foods.setdefault(name_key(category), Food(category, is_group=True))
                if shelf is not food:
                    food.parents[shelf.name] = None
    return Source(path.name, list(foods.values()), WEIGHT, is_catalogue=True)


def from_weights(rows: Iterable[Row], path: Path) -> Source:
    """The abbreviated Standard Reference: a cup's weight gives a density, a fruit's a piece."""
    foods: dict[str, Food] = {}
    for line, row in rows:
        if not row["shrt_desc"]:
            continue
        food = _food(foods, ", ".join(row["shrt_desc"].split(",")).capitalize(), (line, row), path)
        for number in "12":
            grams = _number((line, row), f"gmwt_{number}", path)
            measure = _MEASURE.match(row.get(f"gmwt_desc{number}", ""))
            if grams and measure and (count := _value(measure[1])) > 0:
                size = count * MILLILITRES[measure[2].lower()] if measure[2] else count
                food.properties.setdefault("density" if measure[2] else "piece", round(grams / size, 3))
    return Source(path.name, list(foods.values()), WEIGHT, is_catalogue=True)


def _food(foods: dict[str, Food], description: str, row: Row, path: Path) -> Food:
    """The row's food, shared with earlier rows of the same plain name, whose numbers stand."""
    name = tidy(description)
    plain = _plain_names(name)
    food = foods.setdefault(name_key(plain[0] if plain else name), Food(name, synonyms=plain))
    food.is_group = False
    if name != food.name:
        food.exact_names.append(name)
    for field, columns in _COLUMNS.items():
        for column in columns:
            if (value := _number(row, column, path)) is not None:
                value = value / 1000 if field == "sodium" else value
                food.properties.setdefault(field, min(value, LIMITS[field]))
    return food


def _plain_names(description: str) -> list[str]:
    """
    >>> _plain_names("Limes, raw"), _plain_names("Cheese, brie"), _plain_names("Egg, yolk, dried")
    (['limes'], ['brie cheese'], [])
    """
    parts = [part for part in map(str.strip, description.lower().split(",")) if part and part not in _PLAIN]
    if len(parts) == 2 and _SHELF.fullmatch(parts[0]):
        return parts[1:]
    return [" ".join(reversed(parts))] if len(parts) in (1, 2) else []


def _number(row: Row, column: str, path: Path) -> float | None:
    line, cells = row
    if not cells.get(column):
        return None
    value = _value(cells[column])
    if not math.isfinite(value):
        raise OntologyError(
            f"{path}, line {line}: {column} is {cells[column]!r}; give a plain number such as 1629.5"
        )
    # Carbohydrate is found by difference, which can fall just below zero.
    return max(0.0, value)


def _value(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
