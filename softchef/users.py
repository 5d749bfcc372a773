"""Who a query is for: a stored user, the bundled sample, or someone known only by their recipes."""

import difflib
import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from caselib import Recipe, Store, User, read_library, recipe_from_json
from caselib.recipelinker import RecipeLinker
from caselib.store import Profile
from cbr import Query, QueryError
from ontologies import Ontology

SAMPLE_USER = "sample"

#: A file of recipes in any format, or recipes, newest last.
History = str | os.PathLike[str] | Iterable[Recipe | Mapping[str, Any]]

_SAMPLE_HISTORY = Path(__file__).parent / "data" / "sample.jsonl"
_REMEMBERED = 32
_log = logging.getLogger("softchef")


@dataclass(frozen=True, kw_only=True)
class Cook(User):
    """A user, with the recipes that their verdicts keep in the store."""

    kept: tuple[Recipe, ...] = ()


class Users:
    """The store is read for each query, so a new allergy counts at once."""

    def __init__(self, store: Store, ontology: Ontology) -> None:
        self._store, self._ontology = store, ontology
        self._unknown: set[str] = set()
        self._linked = lru_cache(_REMEMBERED)(self._link)

    def find(self, name: str | None, history: History | None = None) -> Cook | None:
        """The user, with `history` in place of their own if it is given; None if there is neither."""
        cook = self.named(name) if name else None
        if history is None:
            return cook
        return replace(cook or Cook(name=""), history=self.recipes(history))

    def recipes(self, history: History) -> tuple[Recipe, ...]:
        if isinstance(history, str | os.PathLike):
            return tuple(read_library(history, self._ontology))
        return tuple(
            each if isinstance(each, Recipe) else recipe_from_json(each, self._ontology) for each in history
        )

    def named(self, name: str) -> Cook:
        """Raises `QueryError` for a name that is not stored, if it could stand for one that is."""
        if profile := self._store.profile(name):
            user = self._linked(profile)
            numbers = {verdict.kept for verdict in user.verdicts if verdict.kept}
            drafts = self._store.drafts(numbers) if numbers else ()
            return Cook(**vars(user), kept=tuple(map(RecipeLinker(self._ontology).recipe, drafts)))
        if name.strip().lower() == SAMPLE_USER:
            return self._sample
        self._require_no_mistake(name)
        if name not in self._unknown:
            self._unknown.add(name)
            _log.warning("no user is named %r, so no diet, pantry or taste of theirs is applied", name)
        return Cook(name=name)

    def _link(self, profile: Profile) -> User:
        """A long history is slow to link. The lists stay the profile's, whoever is writing now."""
        user = self._store.user(profile.name, self._ontology) or User(name=profile.name)
        return replace(user, **vars(profile.preferences))

    @cached_property
    def _sample(self) -> Cook:
        return Cook(name=SAMPLE_USER, history=self.recipes(_SAMPLE_HISTORY))

    def _require_no_mistake(self, name: str) -> None:
        """A slip in the name must not cost anyone their allergies."""
        stored = {each.casefold(): each for each in self._store.users()}
        near = difflib.get_close_matches(name.strip().casefold(), stored, n=1)
        profiles = map(self._store.profile, stored.values())
        if near or any(profile and profile.preferences.diets for profile in profiles):
            hint = f"did you mean {stored[near[0]]!r}?" if near else "softchef user list gives the names."
            raise QueryError(f"there is no user {name!r:.60}; {hint} softchef user add makes a new one")


def with_limits(query: Query, user: User | None, pantry: bool, ontology: Ontology) -> Query:
    """The query with the user's diets and, unless it has a pantry of its own, theirs."""
    if user is None:
        return query
    # A stored food may come from an ontology that is not loaded now; no recipe can ask for it then.
    stored = tuple(filter(ontology.find, user.pantry))
    have = stored if pantry and query.have is None and user.pantry else query.have
    # The answer goes on showing the query as it was asked, without the user's private limits.
    return replace(query, diets=query.diets + user.diets, have=have, text=str(query) or " ")
