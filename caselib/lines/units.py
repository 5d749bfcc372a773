"""The units of recipes: their spellings, sizes and systems, from `caselib/data/units.toml`."""

import tomllib
from pathlib import Path

_DATA = tomllib.loads((Path(__file__).parents[1] / "data" / "units.toml").read_text(encoding="utf-8"))
_SORTS = ("poured", "spooned", "scant", "weighed", "packed", "pieces")


def _sizes(sort: str) -> dict[str, float]:
    return {unit: entry[0] for unit, entry in _DATA[sort].items()}


POURED, SPOONED, SCANT, WEIGHED, PACKED, PIECES = map(_sizes, _SORTS)
MILLILITRES = POURED | SPOONED | SCANT
GRAMS = WEIGHED | PACKED | PIECES
#: For a food, the grams in some of its units.
FOOD_UNITS: dict[str, dict[str, float]] = _DATA["foods"]
MULTIPLES: dict[str, tuple[float, str]] = {
    unit: (many, of) for unit, (many, of, *_) in _DATA["multiples"].items()
}
#: "metric", "us" or "imperial". Spoons, pinches and pieces belong to no system.
SYSTEMS: dict[str, str] = {unit: system for system in ("metric", "us", "imperial") for unit in _DATA[system]}
SYMBOLS = frozenset(_DATA["symbols"])

#: Each spelling, in lower case, with its unit's standard name.
SPELLINGS: dict[str, str] = {
    spelling.lower(): unit
    for sort in (*_SORTS, "multiples")
    for unit, entry in _DATA[sort].items()
    for spelling in (unit, *", ".join(entry[1 + (sort == "multiples") :]).split(", "))
    if spelling
}


def standard_unit(spelling: str) -> str:
    """A unit's standard name; "" for a word that is no unit."""
    word = spelling.strip().rstrip(".")
    word = "tbsp" if word == "T" else word.lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((SPELLINGS[form] for form in forms if form in SPELLINGS), "")


def ratio(unit: str, other: str) -> float | None:
    """How many of the other unit make one of this, if both are volumes or both are weights."""
    if unit == other:
        return 1.0
    sizes = next((sizes for sizes in (MILLILITRES, WEIGHED) if unit in sizes and other in sizes), None)
    return sizes[unit] / sizes[other] if sizes else None


def add_up(unit: str, other: str) -> bool:
    """Whether cooks add these units, as in "1 cup plus 2 tablespoons" or "1 lb 4 oz"."""
    systems = {SYSTEMS.get(each, "us") for each in (unit, other)}
    return unit == other or (
        ratio(unit, other) is not None and len(systems) == 1 and not {unit, other} & SCANT.keys()
    )
