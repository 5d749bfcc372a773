"""Libraries of recipes, read and linked once for each version of a file and of the ontology."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from caselib.ccc import read_ccc
from caselib.recipe import Ingredient, Recipe
from caselib.safexml import read_file
from ontologies import Ontology
from ontologies.cache import cached_json, code_hash, content_hash

_PACKAGE = Path(__file__).parent


def read_library(path: Path, ontology: Ontology) -> tuple[Recipe, ...]:
    """The recipes of a file of contest XML, in its order, with their foods linked to the ontology."""
    path = Path(path)
    data = read_file(path)
    # The file's name is part of the key because it can give the recipes their kind.
    key = content_hash(code_hash(_PACKAGE), ontology.digest, path.name, data)
    stored = cached_json(
        "libraries", key, lambda: [asdict(recipe) for recipe in read_ccc(data, path, ontology)]
    )
    return tuple(map(_restored, stored))


def bundled_library(ontology: Ontology) -> tuple[Recipe, ...]:
    """The recipes that ship with softchef."""
    paths = sorted((_PACKAGE / "data").glob("*.xml"))
    return tuple(recipe for path in paths for recipe in read_library(path, ontology))


def _restored(fields: dict[str, Any]) -> Recipe:
    lines = tuple(Ingredient(**line | {"also": tuple(line["also"])}) for line in fields["ingredients"])
    return Recipe(**fields | {"ingredients": lines, "steps": tuple(fields["steps"])})
