"""Options that several commands share."""

import os
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import BadParameter, Option

from softchef.commands import completion

if TYPE_CHECKING:
    from cbr import Query
    from ontologies import Ontology
    from softchef.chef import Chef


class StepsMode(StrEnum):
    EDITED = "edited"
    NEURAL = "neural"


class Plain(StrEnum):
    TEXT = "text"
    JSON = "json"


TextOrJson = Annotated[Plain, Option("--format", case_sensitive=False)]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, max=256, help="Processes; one a core by default."),
]
Library = Annotated[
    list[Path] | None,
    Option("--library", metavar="PATH", help="Recipes to use in place of the bundled ones. Repeatable."),
]
Ontologies = Annotated[
    list[Path] | None,
    Option(
        "--ontology",
        metavar="PATH[=WEIGHT]",
        help="An ontology to add, with its weight in disputes. Repeatable.",
    ),
]
NoBundledOntology = Annotated[bool, Option("--no-bundled-ontology", help="Use only the --ontology files.")]
Rules = Annotated[str, Option("--rules", metavar="default|paper|FILE", help="The PSL rules that score.")]

Want = Annotated[
    list[str] | None,
    Option("--want", metavar="FOOD", autocompletion=completion.foods, help="A food to hold. Repeatable."),
]
Avoid = Annotated[
    list[str] | None,
    Option(
        "--avoid",
        metavar="FOOD",
        autocompletion=completion.foods,
        help="A food to leave out, with all that is made from it. Repeatable.",
    ),
]
Have = Annotated[
    list[str] | None,
    Option("--have", metavar="FOOD|FILE", help="Use only these foods, water and ice. Repeatable."),
]
Diet = Annotated[
    list[str] | None,
    Option(
        "--diet",
        metavar="DIET",
        autocompletion=completion.diets,
        help="vegan, vegetarian, no-alcohol, gluten-free, ... Repeatable.",
    ),
]
Kind = Annotated[
    str | None,
    Option(
        "--kind",
        metavar="KIND",
        autocompletion=completion.kinds,
        help="drink, salad, sandwich, soup, main, dessert, ...",
    ),
]
Dish = Annotated[
    list[str] | None,
    Option("--dish", metavar="NAME", help="risotto, negroni, ... Repeat it for any of several."),
]
Cuisine = Annotated[
    list[str] | None,
    Option("--cuisine", metavar="NAME", help="thai, italian, ... Repeat it for any of several."),
]

Missing = Annotated[
    int, Option("--missing", metavar="N", help="Allow N foods beyond the pantry, and list them to buy.")
]
Prefer = Annotated[
    list[str] | None,
    Option("--prefer", metavar="healthy|quick|cheap", help="A taste to lean to. Repeatable."),
]
Scale = Annotated[
    str | None,
    Option(
        "--scale", metavar="FACTOR|AMOUNT", help='Multiply the amounts by 1.5, or fit them to "120 g penne".'
    ),
]
Servings = Annotated[
    float | None, Option("--servings", metavar="N", help="Scale the amounts for N people, or N cookies.")
]
Units = Annotated[str | None, Option("--units", metavar="metric|us", help="Convert the amounts.")]

User = Annotated[
    list[str] | None,
    Option(
        "--user",
        metavar="NAME",
        autocompletion=completion.users,
        help="Use their diets, pantry, tastes and style. Repeat it for a household. Try: sample.",
    ),
]
History = Annotated[
    Path | None,
    Option("--history", metavar="FILE", help="A file of the user's recipes, newest last."),
]
NoPantry = Annotated[bool, Option("--no-pantry", help="Ignore the user's stored pantry.")]
Steps = Annotated[
    StepsMode | None,
    Option("--steps", case_sensitive=False, help="By default neural for a user, and edited otherwise."),
]
Seed = Annotated[int, Option("--seed", help="Another seed gives other neural steps.")]


def make_chef(library: Library, ontology: Ontologies, no_bundled_ontology: bool, rules: str) -> "Chef":
    from softchef.chef import Chef

    return Chef(library or None, make_ontology(ontology, no_bundled_ontology), rules=rules)


def make_ontology(ontology: Ontologies, no_bundled_ontology: bool) -> "Ontology":
    from softchef.foods import load_foods

    paths = []
    weights: dict[Path, float] = {}
    for path in ontology or ():
        weighted = None if path.exists() else re.fullmatch(r"(.+)=(\d*\.?\d+)", str(path))
        paths.append(Path(weighted[1]) if weighted else path)
        if weighted and weights.setdefault(paths[-1], float(weighted[2])) != float(weighted[2]):
            raise BadParameter(f"--ontology gives {paths[-1]} two weights; keep one")
    return load_foods(paths, bundled=not no_bundled_ontology, weights=weights)


def steps_mode(steps: Steps) -> Literal["edited", "neural"] | None:
    return None if steps is None else "neural" if steps is StepsMode.NEURAL else "edited"


def option_query(
    chef: "Chef", want: Want, avoid: Avoid, have: Have, diet: Diet, prefer: Prefer, **singles: Any
) -> "Query":
    """The part of a query that the options give. `singles` are its other fields."""
    from cbr import Query

    ontology = chef.reasoner.base.ontology
    foods = (foods_of(want, ontology), foods_of(avoid, ontology), pantry_of(have, ontology) if have else None)
    return Query(*foods, diets=words_of(diet), prefer=words_of(prefer), **singles)


def words_of(values: Sequence[str] | None) -> tuple[str, ...]:
    """The words of a repeated option, each value of which may hold several."""
    return tuple(name.strip() for value in values or () for name in value.replace("|", ",").split(","))


def foods_of(values: Sequence[str] | None, ontology: "Ontology") -> tuple[str, ...]:
    from cbr.query.foodlists import names_on

    # An empty value stays, to be refused as an unknown food rather than ignored.
    return tuple(name for value in values or () for name in names_on(value, ontology) or [value])


def pantry_of(values: Sequence[str] | None, ontology: "Ontology") -> tuple[str, ...]:
    """Each value is a file of foods, or names them itself."""
    from cbr import read_foods

    def foods(value: str) -> Sequence[str]:
        looks_like_a_path = os.sep in value or value.lower().endswith((".txt", ".csv", ".tsv"))
        if ontology.find(value) is None and (looks_like_a_path or os.path.isfile(value)):  # noqa: PTH113
            return read_foods(Path(value), ontology)
        return foods_of([value], ontology)

    return tuple(food for value in values or () for food in foods(value))
