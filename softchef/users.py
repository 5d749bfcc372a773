"""Who a query is for: stored users, the bundled sample, or someone known only by their recipes."""

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from caselib import Recipe, Store, User, read_library, recipe_from_json
from caselib.lines.typed import typed_line
from caselib.recipelinker import RecipeLinker
from caselib.store import JudgedSwap, Preferences, Profile, Verdict
from cbr import Query, QueryError
from cbr.retain.profiles import judgements
from ontologies import Ontology

SAMPLE_USER = "sample"

#: A file of recipes in any format, or recipes, newest last.
History = str | os.PathLike[str] | Iterable[Recipe | Mapping[str, Any]]

_SAMPLE_HISTORY = Path(__file__).parent / "data" / "sample.jsonl"
_REMEMBERED = 32


@dataclass(frozen=True, kw_only=True)
class Cook(User):
    """A user, with the recipes that their verdicts keep in the store."""

    kept: tuple[Recipe, ...] = ()


class UnknownUserError(QueryError):
    """A name that is not stored. It is never let pass, since a slip would cost someone their allergies."""

    def __init__(self, name: str, stored: Iterable[str] = ()) -> None:
        names = {each.casefold(): each for each in stored}
        near = difflib.get_close_matches(name.strip().casefold(), names, n=1)
        super().__init__(name)
        self.name, self.nearest = name, [names[each] for each in near]

    def __str__(self) -> str:
        near = self.nearest
        hint = f"did you mean {near[0]!r}?" if near else "softchef user list gives the names, and"
        return f"there is no user {self.name!r:.60}; {hint} softchef user add makes a new one"


def stored_profile(store: Store, name: str) -> Profile:
    if (profile := store.profile(name)) is None:
        raise UnknownUserError(name, store.users())
    return profile


class Users:
    """The store is read for each query, so a new allergy counts at once."""

    def __init__(self, store: Store, ontology: Ontology) -> None:
        self._store, self._ontology = store, ontology
        self._linked = lru_cache(_REMEMBERED)(self._link)

    def find(self, names: Sequence[str], history: History | None = None) -> Cook | None:
        """The user or household, with `history` in place of their own if it is given; None for neither."""
        cook = household([self.named(name) for name in names]) if names else None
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
        if name.strip().lower() == SAMPLE_USER and not self._store.profile(name):
            return self._sample
        user = self._linked(stored_profile(self._store, name))
        numbers = {verdict.kept for verdict in user.verdicts if verdict.kept}
        drafts = self._store.drafts(numbers) if numbers else ()
        return Cook(**vars(user), kept=tuple(map(RecipeLinker(self._ontology).recipe, drafts)))

    def _link(self, profile: Profile) -> User:
        """A long history is slow to link. The lists stay the profile's, whoever is writing now."""
        user = self._store.user(profile.name, self._ontology) or User(name=profile.name)
        return replace(user, **vars(profile.preferences))

    @cached_property
    def _sample(self) -> Cook:
        return Cook(name=SAMPLE_USER, history=self.recipes(_SAMPLE_HISTORY))


def household(cooks: Sequence[Cook]) -> Cook:
    """Those who share a meal, as one cook.

    Their lists are pooled, and what any of them has rejected stays rejected. The history, the ratings and
    the kept recipes are the first one's, and so the style is too.
    """
    first, *others = cooks
    pooled: dict[str, Any] = {
        name: tuple(dict.fromkeys(each for cook in cooks for each in getattr(cook, name)))
        for name in vars(Preferences())
    }
    # Of two verdicts that disagree the later counts, so the others' rejections go last.
    verdicts = list(first.verdicts)
    for cases, swaps in map(judgements, others):
        verdicts += [Verdict("reject", *case, "") for case, is_good in cases.items() if not is_good]
        for new, old in (swap for swap, is_good in swaps.items() if not is_good):
            verdicts.append(Verdict("reject", "", "", "", (JudgedSwap(old, new, is_good=False),)))
    return replace(first, **pooled, verdicts=tuple(verdicts))


def with_limits(query: Query, user: User | None, pantry: bool, ontology: Ontology) -> Query:
    """The query with the user's diets and, unless it has a pantry of its own, theirs."""
    if user is None:
        return query
    # A stored food may come from an ontology that is not loaded now; no recipe can ask for it then.
    stored = tuple(name for name in user.pantry if typed_line(name, ontology))
    have = stored if pantry and query.have is None and user.pantry else query.have
    # The answer goes on showing the query as it was asked, without the user's private limits.
    return replace(query, diets=query.diets + user.diets, have=have, text=str(query) or " ")
