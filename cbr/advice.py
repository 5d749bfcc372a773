"""For a query with no answer, the smallest changes that get one. Each is tried before it is given."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from caselib.lines.wording import listed
from cbr.answer import Answer
from cbr.errors import Advice, NoAnswerError
from cbr.query.query import MAX_MISSING, Query

#: So many pieces of advice are given, of so many changes that are tried.
_MOST_ADVICE, _MOST_TRIES = 3, 8
#: Buying more foods than this is no way to cook from a pantry.
_MOST_TO_BUY = 6


def advised(error: NoAnswerError, query: Query, answer: Callable[[Query], Answer]) -> NoAnswerError:
    """The error with advice. Where buying a food or two is enough, that is given as the cause.

    No advice drops a diet or an avoided food, since either may be an allergy.
    """
    advice, cause = [], error.cause
    if query.have is not None and (found := _with_purchases(query, answer)):
        count = len(found.to_buy)
        advice.append(Advice("missing", str(count), found.recipe.title, tuple(found.shopping_list)))
        needs = listed(found.shopping_list)
        cause = f"the available foods are not enough; {found.recipe.title!r} also needs {needs}"
    for (field, value, changes), _ in zip(_relaxations(query), range(_MOST_TRIES), strict=False):
        if len(advice) < _MOST_ADVICE and not (field == "have" and advice):
            with suppress(NoAnswerError):
                advice.append(Advice(field, value, answer(replace(query, **changes)).recipe.title))
    return NoAnswerError(cause, tuple(advice))


def _with_purchases(query: Query, answer: Callable[[Query], Answer]) -> Answer | None:
    """The answer that needs the fewest foods to be bought."""
    found, allowed = None, min(MAX_MISSING, query.missing + _MOST_TO_BUY)
    with suppress(NoAnswerError):
        while allowed > query.missing:
            found = answer(replace(query, missing=allowed))
            allowed = len(found.to_buy) - 1
    return found if found and len(found.to_buy) > query.missing else None


def _relaxations(query: Query) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each part that could be left out, by its field and its value, with the query's fields without it."""
    if query.kind:
        yield "kind", query.kind, {"kind": None}
    named = (*query.dishes, *query.cuisines, *query.want, *(query.have or ()))
    # With its one name gone, a query would ask for anything.
    for field in ("cuisines", "dishes", "want") if len(named) > 1 or query.kind else ():
        for name in reversed(names := getattr(query, field)):
            yield field, name, {field: tuple(other for other in names if other != name)}
    for kept in query.want[: 2 * (len(query.want) > 2)]:
        yield "want", "|".join(name for name in query.want if name != kept), {"want": (kept,)}
    if query.have is not None and (query.want or query.dishes):
        yield "have", "", {"have": None, "missing": 0}
