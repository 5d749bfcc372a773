"""What a worker does for each kind of question. Each takes the worker's `Chef`, and returns plain data."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from caselib.store import Cooked
from caselib.store.history import same_dish
from cbr import Answer, NoAnswerError, Query, QueryError, to_json, to_xml
from cbr.query.foodlists import pantry_in
from cbr.query.query import TASTES
from cbr.retrieve.by_name import with_dishes
from softchef.chef import Chef
from softchef.mixology import limited
from softchef.server import models
from softchef.server.pictures import picture

Json = dict[str, Any]
Limit = tuple[str, ...] | None


def warm_up(chef: Chef) -> None:
    """Compile the rules and read the caches, by asking for a change to the first recipe."""
    with suppress(NoAnswerError):
        foods = tuple(chef.reasoner.base.stock)
        chef.ask(Query(want=foods[:1], avoid=foods[1:2]))


def contest_answer(chef: Chef, query: Query, limit: Limit) -> str:
    return to_xml(chef.ask(limited(query, limit, chef.reasoner)))


def answers(chef: Chef, asked: models.Question, limit: Limit, **adapted: Any) -> Json:
    query = Query(
        want=tuple(asked.want),
        avoid=tuple(asked.avoid),
        have=None if asked.have is None else tuple(asked.have),
        diets=tuple(asked.diet),
        prefer=tuple(asked.prefer),
        dishes=tuple(asked.dish),
        cuisines=tuple(asked.cuisine),
        **asked.model_dump(include={"kind", "user", "missing", "servings", "scale", "units"}),
    )
    query = _understood(chef, asked.text).joined(query) if asked.text else query
    found = chef.alternatives(
        limited(query, limit, chef.reasoner),
        history=None if asked.history is None else [recipe.record() for recipe in asked.history],
        **asked.model_dump(include={"top", "pantry", "steps", "seed", "explain"}),
        **adapted,
    )
    return _answers(chef, found, query, asked.explain, bool(adapted))


def _answers(chef: Chef, found: Sequence[Answer], query: Query, is_explained: bool, is_adapted: bool) -> Json:
    if not is_explained:
        return {"answers": list(map(to_json, found))}
    history = [
        each for name in query.users[:1] if (user := chef.store.profile(name)) for each in user.history
    ]

    base = chef.reasoner.base
    diets = with_dishes(query, base, wants_dishes=not is_adapted).diets

    def drawn(answer: Answer) -> Json:
        earlier = same_dish(history, Cooked(answer.recipe, None, answer.case.title), chef.ontology)
        stars = next((each.stars for each in reversed(earlier) if each.stars), None)
        return to_json(answer) | {
            "picture": picture(answer, base.ontology) | {"diets": diets},
            "stars": stars,
        }

    return {"answers": list(map(drawn, found))}


def understood(chef: Chef, text: str) -> dict[str, list[str]]:
    query = _understood(chef, text)
    return query.parts() | ({"scale": [query.scale]} if query.scale else {})


def _understood(chef: Chef, text: str) -> Query:
    query = chef.understand(text)
    # The token is checked for the field `user` alone, so no text may bring one in.
    if query.users:
        raise QueryError("the words cannot name a user; choose the cooks beside them")
    return query


def substitutes(chef: Chef, asked: models.SubstitutesQuestion) -> dict[str, list[str]]:
    return chef.substitutes(**asked.model_dump())


def choices(chef: Chef) -> Json:
    base = chef.reasoner.base
    kinds = base.kind_table.names
    return {
        "diets": list(base.ontology.diets),
        "kinds": [kind for kind in base.kinds if kind in kinds],
        "tastes": TASTES,
        "recipes": len(base.cases),
        "foods": len(base.ontology.foods),
    }


def pantry(chef: Chef, text: str) -> list[Json]:
    names = pantry_in(text.encode(errors="replace"), "the list", chef.reasoner.base.ontology)
    return [{"name": name, "food": food} for _, name, food in names]
