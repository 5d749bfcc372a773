"""The store's SQLite file: its transactions, its version and its failures."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath

from caselib.recipe import RecipeError
from caselib.store.schema import APPLICATION_ID, MIGRATIONS
from ontologies.cache import home

WAIT_SECONDS = 120

_RESTORE = "it is damaged or is not a store; restore it from a copy, or move it away to start afresh"
_ELSEWHERE = "check its permissions, or set SOFTCHEF_HOME to a folder that you can write to"
_REMEDIES = {
    sqlite3.SQLITE_BUSY: f"another process has held it for {WAIT_SECONDS} s; try again",
    sqlite3.SQLITE_FULL: "the disk is full, and nothing was changed; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space and try again",
    sqlite3.SQLITE_READONLY: _ELSEWHERE,
    sqlite3.SQLITE_CANTOPEN: _ELSEWHERE,
    sqlite3.SQLITE_PERM: _ELSEWHERE,
    sqlite3.SQLITE_CORRUPT: _RESTORE,
    sqlite3.SQLITE_NOTADB: _RESTORE,
}


class StoreError(RecipeError):
    """The store cannot be used, or does not hold what was asked for; the message says what to do."""


class Database:
    """Each transaction has a connection of its own, so any number of threads and processes can share one.

    The journal is SQLite's rollback journal and not its write-ahead log: at rest the store is then one
    file, which can be copied, and read in a folder that is read-only.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = home() / "store.sqlite" if path is None else Path(path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. A store that does not exist is empty, and is not created."""
        with self._explained(), ExitStack() as stack:
            connection = stack.enter_context(closing(self._connect("rw" if self.path.exists() else "memory")))
            if 0 < self._version(connection) < len(MIGRATIONS):
                with suppress(StoreError), self.writing():
                    pass
            connection.execute("BEGIN")
            if (version := self._version(connection)) < len(MIGRATIONS):
                # An empty store, or an older one that cannot be written, is brought up to date in memory.
                stored, connection = connection, stack.enter_context(closing(self._connect("memory")))
                stored.backup(connection)
                _migrate(connection, version)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes are on the disk when it ends, or none of them if it raises."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect("rwc")) as connection:
                # EXTRA also syncs the folder, without which a power cut could bring the journal back.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("BEGIN IMMEDIATE")
                version = self._version(connection)
                if version == 0:
                    # It will hold people's allergies and habits.
                    self.path.chmod(0o600)
                _migrate(connection, version)
                yield connection
                connection.execute("COMMIT")

    def compact(self) -> None:
        """Write the file afresh. SQLite wipes a deleted row, but not copies from when it moved the row."""
        with self._explained(), closing(self._connect("rw")) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("VACUUM")

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{address_of(self.path.absolute())}?mode={mode}"
        return sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS, isolation_level=None)

    def _version(self, connection: sqlite3.Connection) -> int:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} is from a newer softchef: its format is version {version}, and this release "
                f"knows {len(MIGRATIONS)}. It was left untouched; upgrade softchef"
            )
        if (version or tables) and (application != APPLICATION_ID or version < 1):
            raise StoreError(f"{self.path} is another program's database; move it, or set SOFTCHEF_HOME")
        return int(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"cannot use the store {self.path} ({error.strerror}): {_ELSEWHERE}") from error
        # sqlite3 cannot even decode its own message when that quotes damaged bytes.
        except UnicodeDecodeError as error:
            raise StoreError(f"cannot use the store {self.path}: {_RESTORE}") from error
        except sqlite3.Error as error:
            # The low byte is the primary code. A missing column or undecodable text is damage too.
            is_damage = isinstance(error, sqlite3.OperationalError) and "syntax error" not in str(error)
            remedy = _REMEDIES.get(
                getattr(error, "sqlite_errorcode", 0) & 0xFF, _RESTORE if is_damage else None
            )
            if remedy is None:
                raise
            raise StoreError(f"cannot use the store {self.path} ({error}): {remedy}") from error


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for reached, statements in enumerate(MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {reached}")


def address_of(path: PurePath) -> str:
    """SQLite takes no host in a file's URI, so that of a Windows share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
