"""Users as a JSON file, to back them up or take them to another store."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from caselib.draft import draft_of
from caselib.files import FILES, MAX_DOCUMENT_BYTES
from caselib.formats.jsonfiles import parse_json
from caselib.formats.records import draft_from_record, draft_to_record
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker
from caselib.store.people import (
    LISTS,
    Cooked,
    Judged,
    JudgedSwap,
    Preferences,
    Profile,
    Substitution,
    Verdict,
)
from ontologies import DIETS, Ontology, find_diet

#: Version 1 had no verdicts.
VERSION = 2

_VERDICT_TEXTS = ("action", "case_id", "case_title", "note")


def profiles_to_json(profiles: Iterable[Profile], ontology: Ontology) -> dict[str, Any]:
    linker = RecipeLinker(ontology)
    users = [
        {
            "name": name,
            **{each: list(getattr(preferences, each)) for each in LISTS},
            "substitutions": [swap._asdict() for swap in preferences.substitutions],
            "history": [
                draft_to_record(draft_of(recipe), linker) | {"stars": stars, "case_title": case}
                for recipe, stars, case in history
            ],
            "verdicts": [_judged_to_json(judged, linker) for judged in verdicts],
        }
        for name, preferences, history, verdicts in profiles
    ]
    return {"version": VERSION, "users": users}


def read_profiles(path: Path, ontology: Ontology | None = None) -> list[Profile]:
    """The users of an exported file. Any fault refuses it all, since a lost diet would be unsafe."""
    place = str(path)
    data = FILES.unzipped(FILES.read(path), place)
    FILES.check_size(len(data), place, MAX_DOCUMENT_BYTES)
    document = parse_json(FILES.text(data, place), place)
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
            profiles.append(_profile(user, ontology))
    except RecipeError as error:
        raise RecipeError(f"{place}, user {len(profiles) + 1}: {error}") from error
    return profiles


def known_diet(name: str, ontology: Ontology | None) -> str:
    diets = ontology.diets if ontology else None
    if (diet := find_diet(name, diets)) is None:
        raise RecipeError(f"unknown diet {name.strip()!r:.60}; choose among: {', '.join(diets or DIETS)}")
    return diet


def _profile(user: dict[str, Any], ontology: Ontology | None) -> Profile:
    fields = ("name", *LISTS, "substitutions", "history", "verdicts")
    if unknown := [name for name in user if name not in fields]:
        raise RecipeError(f"{unknown[0]!r:.60} is no field of a user; choose among {', '.join(fields)}")
    swaps = _list(user, "substitutions", dict)
    names = [user.get("name"), *(swap.get(side) for swap in swaps for side in ("old", "new"))]
    if not all(isinstance(name, str) for name in names):
        raise RecipeError('give the user a "name", and each substitution an "old" and a "new", as strings')
    lists = {each: tuple(_list(user, each, str)) for each in LISTS}
    preferences = Preferences(
        **lists | {"diets": tuple(known_diet(diet, ontology) for diet in lists["diets"])},
        substitutions=tuple(
            Substitution(swap["old"], swap["new"], swap.get("both_ways") is True) for swap in swaps
        ),
    )
    records = _list(user, "history", dict)
    history = (
        Cooked(
            draft_from_record(record, needs_title=False),
            record.get("stars"),
            str(record.get("case_title") or ""),
        )
        for record in records
    )
    return Profile(
        user["name"], preferences, tuple(history), tuple(map(_judged, _list(user, "verdicts", dict)))
    )


def _judged_to_json(judged: Judged, linker: RecipeLinker) -> dict[str, Any]:
    verdict, recipe, source, case, earlier_stars = judged
    return {
        **{name: getattr(verdict, name) for name in _VERDICT_TEXTS},
        "swaps": [swap._asdict() for swap in verdict.swaps],
        "recipe": recipe and draft_to_record(recipe, linker),
        "source": source,
        "case": case and draft_to_record(case, linker),
        "earlier_stars": earlier_stars,
    }


def _judged(fields: dict[str, Any]) -> Judged:
    swaps = tuple(
        JudgedSwap._make(map(swap.get, JudgedSwap._fields)) for swap in _list(fields, "swaps", dict)
    )
    texts, source = {name: fields.get(name, "") for name in _VERDICT_TEXTS}, fields.get("source", "")
    if (
        not all(isinstance(text, str) for text in (*texts.values(), source))
        or any(tuple(map(type, swap)) != (str, str, bool) for swap in swaps)
        or texts["action"] not in ("accept", "correct", "reject")
        or fields.get("earlier_stars") not in (None, *range(6))
    ):
        raise RecipeError(
            f"the verdict {fields!r:.100} is not as softchef user export writes one; take it out"
        )
    recipe, case = (
        draft_from_record(fields[name], needs_title=False) if fields.get(name) else None
        for name in ("recipe", "case")
    )
    return Judged(Verdict(**texts, swaps=swaps), recipe, source, case, fields.get("earlier_stars"))


def _list(fields: dict[str, Any], name: str, item_type: type) -> list[Any]:
    value = fields.get(name, [])
    if not isinstance(value, list) or not all(isinstance(item, item_type) for item in value):
        raise RecipeError(
            f'"{name}" is {value!r:.60}; give a list of {"strings" if item_type is str else "objects"}'
        )
    return value
