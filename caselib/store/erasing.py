"""Deleting so that no copy is left, in the store's file or in the caches."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from caselib.shelf import erase_cached
from caselib.store.database import Database, StoreError
from caselib.store.rows import drop_unused

_log = logging.getLogger("softchef")


@contextmanager
def erasing(database: Database, *, is_personal: bool = False) -> Iterator[Connection]:
    """A transaction that deletes. With `is_personal`, the caches are cleared even if no recipe goes."""
    query = "SELECT id, title FROM recipes WHERE listed = 1"
    with database.writing() as connection:
        before = set(connection.execute(query))
        yield connection
        drop_unused(connection)
        titles = {title for _, title in before.difference(connection.execute(query))}
        # The caches go before the commit, so that a kill between the two cannot leave a copy behind.
        if (titles or is_personal) and (left := erase_cached(titles)):
            _log.warning("%s may hold a copy and cannot be deleted; delete that folder", left[0].parent)
    try:
        database.compact()
    except StoreError as error:
        _log.warning("it is deleted, but traces may stay in the file until the next deletion: %s", error)
