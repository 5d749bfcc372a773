"""The names that users give to foods. They hold for the whole store, as its recipes do."""

import re
from collections.abc import Sequence
from sqlite3 import Connection

from caselib.store.database import Database, StoreError
from caselib.store.rows import key_of
from ontologies import Ontology
from ontologies.names import name_key, plain

#: A declaration is kept where a name's food would be, in words that no food has and that a listing can show.
_HARMLESS = "(harmless)"
_HOLDS = re.compile(r"\(holds (.+)\)")


class NameStore(Database):
    def add_name(self, name: str, food: str) -> None:
        """From now on `name` means `food`, a name in the ontology."""
        name = plain(name)
        if not name_key(name):
            raise StoreError(f"{name!r} has no word in it; give the name as your recipes write it")
        with self.writing() as connection:
            _remove(connection, name)
            connection.execute("REPLACE INTO food_names VALUES (?, ?, ?)", (key_of(name), name, plain(food)))

    def declare(self, name: str, holds: Sequence[str]) -> None:
        """From now on `name` is a food that holds just these; with none, it is a harmless word."""
        self.add_name(name, f"(holds {' | '.join(holds)})" if holds else _HARMLESS)

    def remove_name(self, name: str) -> None:
        with self.writing() as connection:
            if not _remove(connection, name):
                raise StoreError(f"{name!r} is not one of your names; softchef library names lists them")

    def names(self) -> dict[str, str]:
        with self.reading() as connection:
            return dict(connection.execute("SELECT name, food FROM food_names ORDER BY name_key"))

    def with_names(self, ontology: Ontology) -> Ontology:
        """The ontology, knowing the users' own names and declarations as well."""
        names = self.names()
        declared = {name: list[str]() for name, food in names.items() if food == _HARMLESS}
        declared |= {
            name: said[1].split(" | ") for name, food in names.items() if (said := _HOLDS.fullmatch(food))
        }
        own = {name: food for name, food in names.items() if name not in declared}
        return ontology.with_declared(declared).with_names(own)


def _remove(connection: Connection, name: str) -> bool:
    """Singular and plural are matched here and not by a stored key, since the matching may improve."""
    stored = connection.execute("SELECT name FROM food_names").fetchall()
    same = [row for row in stored if name_key(row[0]) == name_key(name)]
    connection.executemany("DELETE FROM food_names WHERE name = ?", same)
    return bool(same)
