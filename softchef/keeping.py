"""Adapted recipes that are kept as cases. In the store, the source of each says where it came from."""

from caselib import Recipe, Store
from caselib.draft import draft_of
from caselib.store import Entry
from caselib.store.rows import row_of

_MARK = "kept: "


def origin_of(case_title: str, adaptation: str) -> str:
    return f"From {case_title}. {adaptation}".strip()


def source_of(origin: str) -> str:
    return f"{_MARK}{origin or 'Its origin was not given.'}"


def keep_in(store: Store, recipe: Recipe, origin: str) -> int:
    """The recipe's number. One that is stored already keeps its number and its source."""
    draft = draft_of(recipe)
    store.add_recipes({source_of(origin): [draft]})
    namesakes = store.drafts(entry.number for entry in store.entries(title=draft.title))
    return next(int(each.id) for each in namesakes if row_of(each).identity == row_of(draft).identity)


def kept_in(store: Store) -> list[Entry]:
    """The kept recipes, oldest first, each with its origin as its source."""
    kept = (entry for entry in store.entries() if entry.source.startswith(_MARK))
    return [entry._replace(source=entry.source.removeprefix(_MARK)) for entry in kept]
