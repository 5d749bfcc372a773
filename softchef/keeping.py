"""Adapted recipes that are kept as cases. In the store, the source of each says where it came from."""

from caselib import Recipe, Store
from caselib.store import Entry
from cbr import Reasoner
from softchef.users import Cook

_MARK = "kept: "


def origin_of(case_title: str, adaptation: str) -> str:
    return f"From {case_title}. {adaptation}".strip()


def source_of(origin: str) -> str:
    return f"{_MARK}{origin or 'Its origin was not given.'}"


def kept_in(store: Store) -> list[Entry]:
    """The kept recipes, oldest first, each with its origin as its source."""
    kept = (entry for entry in store.entries() if entry.source.startswith(_MARK))
    return [entry._replace(source=entry.source.removeprefix(_MARK)) for entry in kept]


def kept_from(reasoner: Reasoner, cook: Cook) -> tuple[Recipe, ...]:
    """The user's kept recipes that come from the reasoner's cases, at any remove, and are not among them."""
    stored = {recipe.id: recipe for recipe in cook.kept}
    descendants = set()
    for verdict in cook.verdicts:
        case = (verdict.case_id, verdict.case_title)
        if str(verdict.kept) in stored and (case in descendants or reasoner.profiles.positions_of(case)):
            descendants.add((str(verdict.kept), verdict.kept_title))
    return tuple(stored[name[0]] for name in sorted(descendants) if not reasoner.profiles.positions_of(name))
