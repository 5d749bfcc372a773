"""The contest's endpoint and the JSON API. A route only checks who asks, and hands the work on."""

from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi import Query as Parameter
from fastapi.security import HTTPBearer

from caselib import RecipeError
from cbr import Query, QueryError, parse_query
from cbr.query.files import parse_queries
from softchef.server import limits, models, tasks
from softchef.server.kitchen import Kitchen
from softchef.server.refusals import XML, XML_HEAD, Refusal


async def _kitchen(request: Request) -> Kitchen:
    return request.app.state.kitchen


async def _require_trust(request: Request) -> None:
    request.app.state.access.require(request)


Workers = Annotated[Kitchen, Depends(_kitchen)]
UserName = Annotated[str, Path(min_length=1, max_length=limits.NAME_LENGTH, examples=["ana"])]

_PROBLEM: dict[int | str, dict[str, Any]] = {"default": {"model": models.Problem, "description": "Refused"}}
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
public = APIRouter(prefix="/api", tags=["Asking"], responses=_PROBLEM)
private = APIRouter(
    prefix="/api",
    tags=["Users and kept recipes"],
    responses=_PROBLEM,
    # The first only shows the token in the OpenAPI document.
    dependencies=[Depends(HTTPBearer(auto_error=False, scheme_name="token")), Depends(_require_trust)],
)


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
        await _require_trust(request)
    return await kitchen.run(tasks.contest_answer, query, kitchen.setup.have, neural=bool(query.user))


@public.post("/ask", response_model=models.Answers, response_model_exclude_unset=True)
async def ask(question: models.Question, request: Request, kitchen: Workers) -> Any:
    """Find recipes and adapt them. 422 means that no recipe can meet the query, and says why."""
    if question.user:
        await _require_trust(request)
    is_personal = bool(question.user) or question.history is not None
    neural = question.steps == "neural" or (question.steps is None and is_personal)
    return await kitchen.run(tasks.answers, question, kitchen.setup.have, neural=neural)


@public.post("/substitutes")
async def find_substitutes(
    question: models.SubstitutesQuestion, request: Request, kitchen: Workers
) -> dict[str, list[str]]:
    """For each food as it was typed, what can replace it, best first."""
    if question.user:
        await _require_trust(request)
    return await kitchen.run(tasks.substitutes, question)


@public.get("/foods", response_model=list[models.Suggestion])
async def complete_a_food(
    kitchen: Workers,
    q: Annotated[
        str, Parameter(max_length=limits.NAME_LENGTH, description="Typed so far", examples=["lim"])
    ] = "",
    limit: Annotated[int, Parameter(ge=1, le=limits.SUGGESTIONS, description="The most to give")] = 10,
) -> Any:
    """The foods that a name may be the start of, commonest first; failing that, the nearest in spelling."""
    return await kitchen.run(tasks.suggestions, q, limit)


@public.get("/choices", response_model=models.Choices)
async def list_choices(request: Request, kitchen: Workers) -> Any:
    """The diets, kinds and tastes that a query may name, and the size of the library."""
    is_trusted = request.app.state.access.trusts(request)
    return await kitchen.run(tasks.choices) | {"have": kitchen.setup.have, "trusted": is_trusted}


@private.get("/users")
async def list_users(kitchen: Workers) -> list[str]:
    """The names of the stored users."""
    return await kitchen.run(tasks.user_names)


@private.get("/users/{name:path}", response_model=models.User)
async def show_a_user(name: UserName, kitchen: Workers) -> Any:
    """A user's lists and history."""
    return await kitchen.run(tasks.user, name)


@private.patch("/users/{name:path}", response_model=models.User)
async def change_a_user(name: UserName, change: models.UserChange, kitchen: Workers) -> Any:
    """Make a user, or change a user's lists."""
    return await kitchen.run(tasks.change_user, name, change)


@private.delete("/users/{name:path}", status_code=HTTPStatus.NO_CONTENT.value)
async def delete_a_user(
    name: UserName,
    kitchen: Workers,
    kept: Annotated[Literal["delete", "leave"] | None, Parameter(description="Their kept recipes")] = None,
    to: Annotated[models.Name | None, Parameter(description="Or the user who gets those")] = None,
) -> None:
    """Delete all that is stored of a user. 409 means that their kept recipes need kept or to."""
    await kitchen.run(tasks.delete_user, name, kept, to)


@private.post("/ratings", response_model=models.User)
async def rate_a_recipe(rating: models.Rating, kitchen: Workers) -> Any:
    """Put a recipe last in a user's history, with these stars in place of any earlier ones."""
    return await kitchen.run(tasks.rate, rating)


@private.get("/kept", response_model=list[models.Kept])
async def list_kept_recipes(kitchen: Workers) -> Any:
    """The kept recipes with their origins, oldest first."""
    return await kitchen.run(tasks.kept)


@private.post("/kept", response_model=models.Kept, status_code=HTTPStatus.CREATED.value)
async def keep_a_recipe(keeping: models.Keeping, kitchen: Workers) -> Any:
    """Store a recipe as a case that later queries can find. Keeping it twice stores it once."""
    kept = await kitchen.run(tasks.keep, keeping)
    kitchen.note_kept(kept["number"])
    return kept


@private.delete("/kept/{number}", status_code=HTTPStatus.NO_CONTENT.value)
async def discard_a_kept_recipe(number: int, kitchen: Workers) -> None:
    """Take a kept recipe out of the library. Users' histories keep theirs."""
    await kitchen.run(tasks.discard, number)
