"""The contest's endpoint and the API's questions. A route only checks who asks, and hands the work on."""

from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response

from caselib import RecipeError
from cbr import Query, QueryError, parse_query
from cbr.query.files import parse_queries
from softchef.server import limits, models, tasks
from softchef.server.kitchen import Kitchen
from softchef.server.refusals import XML, XML_HEAD, Refusal
from softchef.server.routing import Trusted, Workers, api_router, require_trust

_XML_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {"description": "A cccAnswer", "content": {"application/xml": {}}},
    "default": {"description": "A cccError that names the cause", "content": {"application/xml": {}}},
}
_KEYS = {
    "d": ("Desired foods, parted by |", "Apple juice|Gin"),
    "u": ("Undesired foods", "Mint"),
    "a": ("The only available foods", ""),
    "missing": ("How many foods beyond those may be bought", ""),
    "k": ("The kind: drink, salad, sandwich, ...", ""),
    "dish": ("Dishes by name, any of which will do", ""),
    "cuisine": ("Cuisines, any of which will do", ""),
    "diet": ("Diets and allergies", ""),
    "prefer": ("healthy, quick or cheap", ""),
    "servings": ("Scale the amounts for so many", ""),
    "scale": ("A factor for the amounts, or an amount of a food to use up", ""),
    "units": ("metric or us", ""),
    "user": ("Stored users, which makes the steps neural and needs the token", ""),
}
_PARAMETERS = [
    {"name": key, "in": "query", "description": meaning, "schema": {"type": "string", "examples": [example]}}
    for key, (meaning, example) in _KEYS.items()
]
_XML_QUERY = "<cccQuery>\n  <desired><ingredient>Gin</ingredient></desired>\n</cccQuery>"
_XML_BODY = {"content": {"application/xml": {"schema": {"type": "string", "examples": [_XML_QUERY]}}}}

contest = APIRouter(tags=["The contest"], default_response_class=Response, responses=_XML_REPLIES)
public = api_router("Asking")


@contest.get("/ccc", openapi_extra={"parameters": _PARAMETERS})
async def ask_as_the_jury_does(request: Request, kitchen: Workers) -> Response:
    """One query in the contest's spelling."""
    try:
        query = parse_query(request.scope["query_string"].decode(errors="replace"))
    except QueryError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
    return Response(await _contest_answer(query, request, kitchen), media_type=XML)


@contest.post("/ccc", openapi_extra={"requestBody": _XML_BODY})
async def post_queries(request: Request, kitchen: Workers) -> Response:
    """What a file of queries may hold. Several get a cccAnswers, with a cccError for each that fails."""
    if request.scope["query_string"]:
        raise Refusal(
            HTTPStatus.BAD_REQUEST, "a POST has its query in the body; GET one that is in the address"
        )
    try:
        entries = parse_queries(await request.body(), "the body", limits.POSTED_QUERIES + 1)
    except (QueryError, RecipeError) as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
    if len(entries) > limits.POSTED_QUERIES:
        message = f"the queries are too many; send {limits.POSTED_QUERIES} at most"
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    parts = []
    for place, query in entries:
        try:
            if isinstance(query, QueryError):
                raise Refusal(HTTPStatus.BAD_REQUEST, f"{place}: {query}")
            parts.append((await _contest_answer(query, request, kitchen)).removeprefix(XML_HEAD))
        except Refusal as refusal:
            if len(entries) == 1:
                raise
            parts.append(refusal.element())
    body = parts[0] if len(parts) == 1 else f"<cccAnswers>\n{''.join(parts)}</cccAnswers>\n"
    return Response(XML_HEAD + body, media_type=XML)


async def _contest_answer(query: Query, request: Request, kitchen: Kitchen) -> str:
    if query.user:
        await require_trust(request)
    return await kitchen.run(tasks.contest_answer, query, kitchen.setup.have, neural=bool(query.user))


@public.post("/ask", response_model=models.Answers, response_model_exclude_unset=True)
async def ask(question: models.Question, request: Request, kitchen: Workers) -> Any:
    """Find recipes and adapt them. 422 means that no recipe can meet the query, and says why."""
    if question.user:
        await require_trust(request)
    return await kitchen.run(tasks.answers, question, kitchen.setup.have, neural=question.is_neural)


@public.post("/understand")
async def understand_plain_words(sentence: models.Sentence, kitchen: Workers) -> dict[str, list[str]]:
    """The values that some words give to each field of /api/ask. A word that is not understood is refused."""
    return await kitchen.run(tasks.understood, sentence.text)


@public.post("/substitutes")
async def find_substitutes(
    question: models.SubstitutesQuestion, request: Request, kitchen: Workers
) -> dict[str, list[str]]:
    """For each food as it was typed, what can replace it, best first."""
    if question.user:
        await require_trust(request)
    return await kitchen.run(tasks.substitutes, question)


@public.get("/choices", response_model=models.Choices)
async def list_choices(kitchen: Workers, is_trusted: Trusted) -> Any:
    """The diets, kinds and tastes that a query may name, and the size of the library."""
    return await kitchen.run(tasks.choices) | {"have": kitchen.setup.have, "trusted": is_trusted}


@public.post("/pantry", response_model=list[models.PantryName])
async def read_a_pantry(pantry: models.PantryText, kitchen: Workers) -> Any:
    """The names in a pasted list, read as a pantry's file is, each with its food."""
    return await kitchen.run(tasks.pantry, pantry.text)
