"""Who a query is for: a stored user, the bundled sample, or someone known only by their recipes."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from caselib import Recipe, Store, User, read_library, recipe_from_json
from cbr import Query
from ontologies import Ontology

SAMPLE_USER = "sample"

#: A file of recipes in any format, or recipes, newest last.
History = str | os.PathLike[str] | Iterable[Recipe | Mapping[str, Any]]

_SAMPLE_HISTORY = Path(__file__).parent / "data" / "sample.jsonl"
_log = logging.getLogger("softchef")


class Users:
    """The store is read for each query, so a new allergy counts at once."""

    def __init__(self, store: Store, ontology: Ontology) -> None:
        self._store, self._ontology = store, ontology
        self._unknown: set[str] = set()

    def find(self, name: str | None, history: History | None = None) -> User | None:
        """The user, with `history` in place of their own if it is given; None if there is neither."""
        user = self._named(name) if name else None
        if history is None:
            return user
        return replace(user or User(name=""), history=self.recipes(history))

    def recipes(self, history: History) -> tuple[Recipe, ...]:
        if isinstance(history, str | os.PathLike):
            return tuple(read_library(history, self._ontology))
        return tuple(
            each if isinstance(each, Recipe) else recipe_from_json(each, self._ontology) for each in history
        )

    def _named(self, name: str) -> User:
        if user := self._store.user(name, self._ontology):
            return user
        if name.strip().lower() == SAMPLE_USER:
            return User(name=SAMPLE_USER, history=self.recipes(_SAMPLE_HISTORY))
        if name not in self._unknown:
            self._unknown.add(name)
            _log.warning("no user is named %r, so no diet, pantry or taste of theirs is applied", name)
        return User(name=name)


def with_limits(query: Query, user: User | None, pantry: bool, ontology: Ontology) -> Query:
    """The query with the user's diets and, unless it has a pantry of its own, theirs."""
    if user is None:
        return query
    # A stored food may come from an ontology that is not loaded now; no recipe can ask for it then.
    stored = tuple(filter(ontology.find, user.pantry))
    have = stored if pantry and query.have is None and user.pantry else query.have
    # The answer goes on showing the query as it was asked, without the user's private limits.
    return replace(query, diets=query.diets + user.diets, have=have, text=str(query) or " ")
