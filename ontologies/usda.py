"""The USDA's tables: nutrients with WWEIA categories, and the gram weights of household measures."""

import re
from collections.abc import Iterator, Mapping

from ontologies.names import name_key, tidy
from ontologies.properties import LIMITS, MILLILITRES
from ontologies.sheets import Sheet, SheetRow
from ontologies.source import Food, Source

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
_MEASURE = re.compile(rf"(\d*\.?\d+) (?:({'|'.join(MILLILITRES)})|fruit|medium)\b", re.IGNORECASE)
#: The rows that a spreadsheet adds under a table.
_SUMMARY = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|average|mean):?", re.IGNORECASE)


def from_nutrients(sheet: Sheet) -> Source:
    """FoodData Central's foods, each under its WWEIA or Standard Reference category."""
    foods: dict[str, Food] = {}
    for name, row, numbers in _named_rows(sheet, "foodName"):
        if row.cell("data_type") not in _SAMPLES:
            food = _food(foods, name, numbers)
            category = tidy(row.cell("food_category"))
            if category not in _NO_CATEGORY:
                shelf = foods.setdefault(name_key(category), Food(category, is_group=True))
                if shelf is not food:
                    food.parents[shelf.name] = None
    return Source(sheet.path.name, list(foods.values()), WEIGHT, is_catalogue=True)


def from_weights(sheet: Sheet) -> Source:
    """The abbreviated Standard Reference: a cup's weight gives a density, a fruit's a piece."""
    foods: dict[str, Food] = {}
    for name, row, numbers in _named_rows(sheet, "Shrt_Desc"):
        food = _food(foods, tidy(name.replace(",", ", ")).capitalize(), numbers)
        for number in "12":
            grams = numbers.get(f"gmwt_{number}", 0)
            measure = _MEASURE.match(tidy(row.cell(f"gmwt_desc{number}")))
            if grams > 0 and measure and (count := float(measure[1])) > 0:
                size = count * MILLILITRES[measure[2].lower()] if measure[2] else count
                food.properties.setdefault("density" if measure[2] else "piece", round(grams / size, 3))
    return Source(sheet.path.name, list(foods.values()), WEIGHT, is_catalogue=True)


def _named_rows(sheet: Sheet, column: str) -> Iterator[tuple[str, SheetRow, dict[str, float]]]:
    """The rows that are foods, each with its name and its numbers."""
    numeric = ["gmwt_1", "gmwt_2", *(each for columns in _COLUMNS.values() for each in columns)]
    for row, numbers in zip(sheet.rows, sheet.numbers(numeric), strict=True):
        if name_key(name := tidy(row.cell(column))) and not _SUMMARY.fullmatch(name):
            yield name, row, numbers


def _food(foods: dict[str, Food], name: str, numbers: Mapping[str, float]) -> Food:
    """A row's food, shared with earlier rows of the same plain name, whose numbers stand."""
    plain = _plain_names(name)
    food = foods.setdefault(name_key(plain[0] if plain else name), Food(name, synonyms=plain))
    food.is_group = False
    if name != food.name:
        food.exact_names.append(name)
    for field, columns in _COLUMNS.items():
        for value in (numbers[column] for column in columns if column in numbers):
            value = value / 1000 if field == "sodium" else value
            # Carbohydrate is found by difference, which can fall just below zero.
            food.properties.setdefault(field, min(max(0.0, value), LIMITS[field]))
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
