"""Users as a JSON file, to back them up or take them to another store."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from caselib.draft import draft_of
from caselib.files import check_size, encoding_error, open_text, read_file, unzipped
from caselib.formats.jsonfiles import MAX_DOCUMENT_BYTES, parse_json
from caselib.formats.records import draft_from_record, draft_to_record
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker
from caselib.store.users import LISTS, Cooked, Preferences, Profile, Substitution
from ontologies import DIETS, Ontology, find_diet

VERSION = 1


def profiles_to_json(profiles: Iterable[Profile], ontology: Ontology) -> dict[str, Any]:
    linker = RecipeLinker(ontology)
    users = [
        {
            "name": name,
            **{each: list(getattr(preferences, each)) for each in LISTS},
            "substitutions": [swap._asdict() for swap in preferences.substitutions],
            "history": [
                draft_to_record(draft_of(recipe), linker) | {"stars": stars} for recipe, stars in history
            ],
        }
        for name, preferences, history in profiles
    ]
    return {"version": VERSION, "users": users}


def read_profiles(path: Path) -> list[Profile]:
    """The users of an exported file. Any fault refuses it all, since a lost diet would be unsafe."""
    place = str(path)
    data = unzipped(read_file(path), place)
    check_size(len(data), MAX_DOCUMENT_BYTES, place)
    try:
        document = parse_json(open_text(data).read(), place)
    except UnicodeError as error:
        raise encoding_error(data, place) from error
    if (
        not isinstance(document, dict)
        or not isinstance(document.get("version"), int)
        or "users" not in document
    ):
        raise RecipeError(f'{place}: no "version" and "users"; give a file made by softchef user export')
    if document["version"] > VERSION:
        raise RecipeError(f"{place} has format version {document['version']}, from a newer softchef; upgrade")
    profiles: list[Profile] = []
    try:
        for user in _list(document, "users", dict):
            profiles.append(_profile(user))
    except RecipeError as error:
        raise RecipeError(f"{place}, user {len(profiles) + 1}: {error}") from error
    return profiles


def known_diet(name: str) -> str:
    if (diet := find_diet(name)) is None:
        raise RecipeError(f"unknown diet {name.strip()!r:.60}; choose among: {', '.join(DIETS)}")
    return diet


def _profile(user: dict[str, Any]) -> Profile:
    fields = ("name", *LISTS, "substitutions", "history")
    if unknown := [name for name in user if name not in fields]:
        raise RecipeError(f"{unknown[0]!r:.60} is no field of a user; choose among {', '.join(fields)}")
    swaps = _list(user, "substitutions", dict)
    names = [user.get("name"), *(swap.get(side) for swap in swaps for side in ("old", "new"))]
    if not all(isinstance(name, str) for name in names):
        raise RecipeError('give the user a "name", and each substitution an "old" and a "new", as strings')
    lists = {each: tuple(_list(user, each, str)) for each in LISTS}
    preferences = Preferences(
        **lists | {"diets": tuple(map(known_diet, lists["diets"]))},
        substitutions=tuple(
            Substitution(swap["old"], swap["new"], swap.get("both_ways") is True) for swap in swaps
        ),
    )
    records = _list(user, "history", dict)
    history = (
        Cooked(draft_from_record(record, needs_title=False), record.get("stars")) for record in records
    )
    return Profile(user["name"], preferences, tuple(history))


def _list(fields: dict[str, Any], name: str, item_type: type) -> list[Any]:
    value = fields.get(name, [])
    if not isinstance(value, list) or not all(isinstance(item, item_type) for item in value):
        raise RecipeError(
            f'"{name}" is {value!r:.60}; give a list of {"strings" if item_type is str else "objects"}'
        )
    return value
