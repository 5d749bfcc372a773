"""A draft as a row of the table `recipes`."""

import hashlib
import json
from sqlite3 import Connection
from typing import NamedTuple

from caselib.draft import Draft, Line
from caselib.store.database import StoreError
from ontologies.names import plain

COLUMNS = "recipes.id, recipes.digest, CAST(recipes.body AS BLOB)"


class Row(NamedTuple):
    identity: bytes
    digest: bytes
    source: str
    title: str
    title_key: str
    body: str


def key_of(name: str) -> str:
    """Equal for titles, or names of users, that differ only in letter case and spacing."""
    return plain(name).casefold()


def row_of(draft: Draft, source: str = "") -> Row:
    lines = [line if line.states_more else line.text for line in draft.lines]
    fields = {name: value for name, value in (draft._asdict() | {"lines": lines}).items() if value}
    body = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    content = "\n".join([draft.title, *(line.text for line in draft.lines), "", *draft.steps])
    return Row(_hash(content.casefold()), _hash(body), plain(source), draft.title, key_of(draft.title), body)


def draft_in(number: int, digest: bytes, body: bytes) -> Draft:
    """The stored draft, with the store's number as its id. The arguments are the columns of `COLUMNS`."""
    if not isinstance(body, bytes) or hashlib.sha256(body).digest()[:16] != digest:
        raise StoreError(
            f"recipe {number} is damaged in the store; restore the store from a copy, "
            f"or run softchef library delete {number}, and delete any user who has cooked it"
        )
    fields = json.loads(body)
    return Draft(
        fields.get("title", ""),
        tuple(Line(line) if isinstance(line, str) else Line(*line) for line in fields["lines"]),
        tuple(fields.get("steps", ())),
        fields.get("kind"),
        str(number),
        fields.get("servings"),
        fields.get("minutes"),
        tuple(fields.get("tags", ())),
        fields.get("cuisine", ""),
        tuple(fields.get("other_names", ())),
        fields.get("makes", ""),
    )


def insert(connection: Connection, row: Row, *, listed: bool) -> int:
    statement = f"INSERT INTO recipes (listed, {', '.join(Row._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return connection.execute(statement, (listed, *row)).lastrowid or 0


def stored(connection: Connection, row: Row) -> tuple[int, bool]:
    """The recipe's number, and whether it is in the library. A new one is stored outside that."""
    found = connection.execute("SELECT id, listed FROM recipes WHERE identity = ?", [row.identity]).fetchone()
    return (found[0], bool(found[1])) if found else (insert(connection, row, listed=False), False)


def enlist(connection: Connection, row: Row, number: int, keeper: int | None = None) -> None:
    """Put a stored recipe in the library, with this row's source and details."""
    connection.execute(
        "UPDATE recipes SET (listed, digest, source, title, body, keeper) = (1, ?, ?, ?, ?, ?) WHERE id = ?",
        (row.digest, row.source, row.title, row.body, keeper, number),
    )


def drop_unused(connection: Connection) -> None:
    """Forget the recipes that are in no library and that no table refers to, whichever tables there are."""
    references = connection.execute(
        """SELECT tables.name, keys."from"
        FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
        WHERE tables.type = 'table' AND keys."table" = 'recipes'"""
    ).fetchall()
    unused = "".join(
        f" AND NOT EXISTS (SELECT 1 FROM {table} AS other WHERE other.{column} = recipes.id)"
        for table, column in references
    )
    connection.execute(f"DELETE FROM recipes WHERE listed = 0{unused}")


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:16]
