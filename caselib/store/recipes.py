"""The imported recipes."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from caselib.draft import Draft, draft_of
from caselib.library import Library
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.shelf import cached_shelf
from caselib.store.database import Database, StoreError
from caselib.store.erasing import erasing
from caselib.store.rows import COLUMNS, draft_in, enlist, insert, key_of, row_of
from ontologies import Ontology
from ontologies.names import plain

#: Recipes are linked and cached in runs of this many numbers, so a change relinks only its own run.
SHELF_SIZE = 512

_AMONG = "IN (SELECT value FROM json_each(?))"


class Imported(NamedTuple):
    """How many recipes were new, were there already but had their details changed, or changed nothing."""

    added: int
    updated: int
    unchanged: int


class Entry(NamedTuple):
    number: int
    title: str
    source: str


class _Changed(Exception):
    """Another writer changed a run of recipes between the listing and the reading."""


class RecipeStore(Database):
    def add_recipes(self, by_source: Mapping[str, Iterable[Recipe | Draft]]) -> Imported:
        """Import all of these or none. Recipes with the same title, lines and steps are one recipe.

        The source that a recipe came from may change its kind, tags, servings and time; another may not.
        """
        # Made before the transaction, so that other writers wait only for the writing.
        rows = [row_of(draft_of(each), source) for source, recipes in by_source.items() for each in recipes]
        added, updated, seen = 0, 0, set()
        with self.writing() as connection:
            for row in rows:
                if row.identity in seen:
                    continue
                seen.add(row.identity)
                query = "SELECT id, listed, source, digest FROM recipes WHERE identity = ?"
                number, listed, source, digest = (
                    connection.execute(query, [row.identity]).fetchone() or [0] * 4
                )
                if not number:
                    insert(connection, row, listed=True)
                elif not listed or (source == row.source and digest != row.digest):
                    enlist(connection, row, number)
                    updated += listed
                added += not listed
        return Imported(added, updated, len(rows) - added - updated)

    def library(self, ontology: Ontology | None) -> Library:
        """The imported recipes, oldest first, each with its number in the store as its id."""
        linker = RecipeLinker(ontology)
        while True:
            with self.reading() as connection:
                listed = connection.execute(
                    "SELECT id, digest FROM recipes WHERE listed = 1 ORDER BY id"
                ).fetchall()
            runs = [list(run) for _, run in groupby(listed, lambda row: row[0] // SHELF_SIZE)]
            # Linking can take a minute, and a transaction kept open for it would hold up every writer.
            with suppress(_Changed):
                return Library(cached_shelf(_run_key(run), linker, partial(self._run, run)) for run in runs)

    def drafts(self, numbers: Iterable[int] | None = None) -> list[Draft]:
        """The imported recipes as they came, all or some."""
        with self.reading() as connection:
            chosen = "" if numbers is None else f" AND id {_AMONG}"
            given = [] if numbers is None else [json.dumps(list(numbers))]
            rows = connection.execute(
                f"SELECT {COLUMNS} FROM recipes WHERE listed = 1{chosen} ORDER BY id", given
            )
            return [draft_in(*row) for row in rows]

    def entries(self, *, words: str = "", title: str | None = None, source: str | None = None) -> list[Entry]:
        """The imported recipes with these words in the title, this title, or this file or folder."""
        conditions = [("instr(title_key, ?)", word) for word in key_of(words).split()[:50]]
        if title is not None:
            conditions.append(("title_key = ?", key_of(title)))
        if source is not None:
            conditions.append(("instr(source || '/', ?) = 1", plain(source).rstrip("/") + "/"))
        where = "".join(f" AND {condition}" for condition, _ in conditions)
        with self.reading() as connection:
            query = f"SELECT id, title, source FROM recipes WHERE listed = 1{where} ORDER BY id"
            return [Entry(*row) for row in connection.execute(query, [value for _, value in conditions])]

    def find_recipe(self, name: str) -> int | None:
        """The number of the imported recipe with this number or title; an error if several have the title."""
        if name.strip().isdecimal() and len(name) < 19:
            with self.reading() as connection:
                if connection.execute(
                    "SELECT 1 FROM recipes WHERE id = ? AND listed = 1", [int(name)]
                ).fetchone():
                    return int(name)
        found = [entry.number for entry in self.entries(title=name)]
        if len(found) > 1:
            numbers = ", ".join(map(str, found[:10])) + (", ..." if found[10:] else "")
            raise StoreError(f"{len(found)} recipes are called {name!r}; give the number of one: {numbers}")
        return found[0] if found else None

    def delete_recipes(self, numbers: Iterable[int]) -> int:
        """Take recipes out of the library, and return how many were in it. Users' histories keep theirs."""
        with erasing(self) as connection:
            statement = f"UPDATE recipes SET listed = 0 WHERE listed = 1 AND id {_AMONG}"
            return connection.execute(statement, [json.dumps(list(numbers))]).rowcount

    def _run(self, run: list[tuple[int, bytes]]) -> tuple[list[Draft], list[str]]:
        with self.reading() as connection:
            query = f"SELECT {COLUMNS} FROM recipes WHERE listed = 1 AND id {_AMONG} ORDER BY id"
            rows = connection.execute(query, [json.dumps([number for number, _ in run])]).fetchall()
        if [row[:2] for row in rows] != run:
            raise _Changed
        return [draft_in(*row) for row in rows], []


def _run_key(run: list[tuple[int, bytes]]) -> list[bytes]:
    return [b"".join(number.to_bytes(8) + digest for number, digest in run)]
