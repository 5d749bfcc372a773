"""The diets, as the foods that each rules out. `data/diets.toml` holds the bundled ones."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path

from ontologies.errors import OntologyError
from ontologies.names import name_key, tidy
from ontologies.source import FILES

BUNDLED_FILE = Path(__file__).parent / "data" / "diets.toml"

_NEGATIONS = {"no", "non", "not", "without"}
_FILLERS = _NEGATIONS | set(name_key("free diet allergy allergic to intolerance intolerant").split())
#: Alone, these would mean the opposite of the diets whose names they are part of.
_NEED_NEGATION = {"meat", "alcoholic"}


@dataclass(frozen=True)
class Diet:
    """What a diet forbids.

    Attributes:
        rules_out: A food breaks the diet if it may hold one of these.
        keeps_apart: Two foods that one recipe must not both hold, or nothing.
        names: Other names of the diet.
    """

    rules_out: tuple[str, ...] = ()
    keeps_apart: tuple[str, ...] = ()
    names: tuple[str, ...] = ()


def find_diet(name: str, diets: Mapping[str, Diet] | None = None) -> str | None:
    """The diet that a name means, among these or else the bundled ones; None if there is none.

    >>> find_diet("Gluten free diet"), find_diet("nuts"), find_diet("alcohol-free"), find_diet("keto")
    ('gluten-free', 'nut-free', 'no alcohol', None)
    """
    if name_key(name) in _NEED_NEGATION:
        return None
    key = _diet_key(name)
    for diet, details in (BUNDLED if diets is None else diets).items():
        if key in _keys(diet, details.names):
            # "No nuts" means nut-free, but "non-vegan" does not mean vegan.
            is_negated = not _NEGATIONS.isdisjoint(name_key(name).split())
            return None if is_negated and name_key(diet) == _diet_key(diet) else diet
    return None


def with_diets(diets: Mapping[str, Diet], data: bytes, path: Path) -> dict[str, Diet]:
    """These diets and those of a TOML file. A diet that both have forbids what either does."""
    try:
        tables = tomllib.loads(FILES.text(data, str(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise OntologyError(f"{path}: not valid TOML ({error}); mend it") from None
    if not tables:
        raise OntologyError(f'{path}: no diets found; write [low-fodmap] and then rules_out = ["onion"]')
    joined = dict(diets)
    for title, table in tables.items():
        new, name = _diet(table, f"{path}: the diet {title!r:.60}"), find_diet(title, diets) or tidy(title)
        old = joined.get(name, Diet())
        joined[name] = Diet(
            old.rules_out + new.rules_out, new.keeps_apart or old.keeps_apart, old.names + new.names
        )
    return joined


def _diet(table: object, where: str) -> Diet:
    keys = [field.name for field in fields(Diet)]
    if not isinstance(table, dict) or not table or not set(table) <= set(keys):
        raise OntologyError(f"{where} must be a table with only these keys: {', '.join(keys)}")
    for key, names in table.items():
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise OntologyError(f'{where} has a bad {key}; give a list of names, such as ["onion", "garlic"]')
    if len(table.get("keeps_apart", ())) not in (0, 2):
        raise OntologyError(f'{where} has a bad keeps_apart; give two foods, such as ["meat", "dairy"]')
    return Diet(**{key: tuple(names) for key, names in table.items()})


@lru_cache(1024)
def _keys(diet: str, names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(_diet_key, (diet, *names)))


def _diet_key(name: str) -> str:
    return " ".join(word for word in name_key(name).split() if word not in _FILLERS)


BUNDLED = with_diets({}, BUNDLED_FILE.read_bytes(), BUNDLED_FILE)
DIETS = tuple(BUNDLED)
#: Everything that some bundled diet rules out.
ALLERGENS = tuple(dict.fromkeys(food for diet in BUNDLED.values() for food in diet.rules_out))
