"""The API's library: browsing, importing, keeping and deleting. The functions with a chef run on workers."""

from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query as Parameter
from pydantic import BaseModel, ConfigDict, Field

from caselib import Library, Recipe, recipe_from_json
from caselib.folders import RecipeFile
from caselib.formats import read_drafts
from caselib.store import Entry
from cbr.formats import recipe_fields
from softchef.chef import Chef
from softchef.keeping import kept_in, origin_of
from softchef.server import limits, models
from softchef.server.models import GIMLET, Name, Origin, RecipeText, Text, Upload
from softchef.server.refusals import Refusal
from softchef.server.routing import Trusted, Workers, api_router
from softchef.users import stored_profile

public, private = api_router("The library"), api_router("The library", is_private=True)

Shelf = Literal["all", "imported", "kept"]


class Listed(BaseModel):
    id: str = Field(description="With the title, it tells the recipe from all others.")
    title: str
    kind: str | None
    cuisine: str
    number: int | None = Field(description="Its number in the store, if it was imported or kept.")
    origin: str = Field(description="For a kept recipe, its case and its changes.")
    keeper: str | None


class Listing(BaseModel):
    total: int
    recipes: list[Listed]


class Imported(BaseModel):
    added: int
    updated: int
    unchanged: int
    numbers: list[int] = Field(description="Of all the recipes that files of this name have added.")
    problems: list[str] = Field(description="The recipes that could not be read.")


class Keeping(RecipeText):
    """An answer as /api/ask gave it, under any title."""

    model_config = ConfigDict(json_schema_extra={"examples": [GIMLET | {"case": {"title": "Gimlet"}}]})

    case: Origin | None = Field(default=None, description="The recipe that it was adapted from.")
    adaptation: Text = Field(default="", description="The changes, in words.")
    user: Name | None = Field(default=None, description="Whose it is.")


class Kept(BaseModel):
    number: int = Field(description="As softchef library list shows it.")
    title: str
    origin: str


@public.get("/recipes", response_model=Listing)
async def search_the_library(
    kitchen: Workers,
    is_trusted: Trusted,
    q: Annotated[str, Parameter(max_length=limits.NAME_LENGTH, examples=["lime"])] = "",
    shelf: Shelf = "all",
    start: Annotated[int, Parameter(ge=0, description="How many to pass over")] = 0,
    limit: Annotated[int, Parameter(ge=1, le=limits.LISTED_RECIPES)] = 50,
) -> Any:
    """The recipes with these words in their titles, then in their foods. Stored ones need the token."""
    return await kitchen.run(_search, q, shelf, slice(start, start + limit), is_trusted)


def _search(chef: Chef, words: str, shelf: Shelf, page: slice, is_trusted: bool) -> Listing:
    library, stored = _whole_library(chef), _stored(chef)
    origins, keepers = {entry.number: entry.source for entry in kept_in(chef.store)}, chef.store.keepers()
    names = list(zip(library.ids, library.titles, strict=True))
    kinds, cuisines = library.kinds, library.cuisines

    def number(at: int) -> int:
        return stored[names[at]].number if names[at] in stored else 0

    def is_shown(at: int) -> bool:
        if not number(at):
            return shelf == "all"
        return is_trusted and shelf in ("all", "kept" if number(at) in origins else "imported")

    def listed(at: int) -> Listed:
        (id, title), own = names[at], number(at)
        details = {"cuisine": cuisines[at], "origin": origins.get(own, ""), "keeper": keepers.get(own)}
        return Listed.model_validate(
            {"id": id, "title": title, "kind": kinds[at], "number": own or None, **details}
        )

    if words.strip():
        # The chef searches the recipes that it uses, and the store the titles of any others.
        others = {(str(entry.number), entry.title) for entry in chef.store.entries(words=words)}
        unused = range(len(chef.reasoner.base.library), len(names))
        matching = [
            *(at for at in unused if names[at] in others),
            *(each.position for each in chef.recipes(words)),
        ]
    else:
        matching = sorted(range(len(names)), key=lambda at: (-number(at), names[at][1].casefold()))
    found = list({names[at]: at for at in matching if is_shown(at)}.values())
    return Listing(total=len(found), recipes=[listed(at) for at in found[page]])


@public.get("/recipe", response_model=models.Recipe)
async def show_a_recipe(
    kitchen: Workers,
    is_trusted: Trusted,
    title: Annotated[models.Title, Parameter(examples=["Negroni"])],
    id: Annotated[models.Title | None, Parameter(description="Where several have the title")] = None,
) -> Any:
    """One recipe of the library, as it is."""
    return await kitchen.run(_show, title, id, is_trusted)


def _show(chef: Chef, title: str, id: str | None, is_trusted: bool) -> dict[str, Any]:
    return recipe_fields(titled(chef, title, id, is_trusted))


def titled(chef: Chef, title: str, id: str | None, is_trusted: bool) -> Recipe:
    """The library's recipe of this title. Unlike `Chef`, it never takes a title for a path."""
    library, hidden = _whole_library(chef), {} if is_trusted else _stored(chef)
    for at, name in enumerate(zip(library.ids, library.titles, strict=True)):
        if id in (None, name[0]) and name[1].casefold() == title.casefold() and name not in hidden:
            return library[at]
    raise Refusal(HTTPStatus.NOT_FOUND, f"the library has no recipe titled {title!r:.80}")


def _whole_library(chef: Chef) -> Library:
    """A server with a library of its own does not ask the stored recipes, but they can still be opened."""
    used, stored = chef.reasoner.base.library, chef.store.library(chef.ontology)
    digests = {part.digest for part in used.parts}
    return sum((part for part in stored.parts if part.digest not in digests), used)


def _stored(chef: Chef) -> dict[tuple[str, str], Entry]:
    return {(str(entry.number), entry.title): entry for entry in chef.store.entries()}


@private.post("/recipes", response_model=Imported)
async def import_a_file(upload: Upload, kitchen: Workers) -> Any:
    """Add a file's recipes to the library, as softchef library import does."""
    imported = await kitchen.run(_import, upload)
    kitchen.note_stored(imported.numbers)
    return imported


def _import(chef: Chef, upload: Upload) -> Imported:
    drafts, problems = read_drafts([RecipeFile(Path(upload.name), upload.data)])
    counts = chef.store.add_recipes({(source := f"uploaded: {upload.name}"): drafts})
    numbers = [entry.number for entry in chef.store.entries(source=source)]
    return Imported(**counts._asdict(), numbers=numbers, problems=problems[: limits.PROBLEMS])


@private.delete("/recipes/{number}", status_code=HTTPStatus.NO_CONTENT.value)
async def delete_a_recipe(number: int, kitchen: Workers) -> None:
    """Take an imported or kept recipe out of the library. Users' histories keep theirs."""
    await kitchen.run(_delete, number, False)


@private.get("/kept", response_model=list[Kept])
async def list_kept_recipes(kitchen: Workers) -> Any:
    """The kept recipes with their origins, oldest first."""
    return await kitchen.run(_kept)


def _kept(chef: Chef) -> list[Kept]:
    return [Kept(number=number, title=title, origin=origin) for number, title, origin in kept_in(chef.store)]


@private.post("/kept", response_model=Kept, status_code=HTTPStatus.CREATED.value)
async def keep_a_recipe(keeping: Keeping, kitchen: Workers) -> Any:
    """Store a recipe as a case that later queries can find. Keeping it twice stores it once."""
    kept = await kitchen.run(_keep, keeping)
    kitchen.note_stored([kept.number])
    return kept


def _keep(chef: Chef, keeping: Keeping) -> Kept:
    recipe = recipe_from_json(keeping.record(), chef.ontology)
    origin = origin_of(keeping.case.title, keeping.adaptation) if keeping.case else ""
    number = chef.keep(recipe, origin, keeping.user and stored_profile(chef.store, keeping.user).name)
    imported = Kept(number=number, title=recipe.title, origin="It was imported earlier.")
    return next((each for each in _kept(chef) if each.number == number), imported)


@private.delete("/kept/{number}", status_code=HTTPStatus.NO_CONTENT.value)
async def discard_a_kept_recipe(number: int, kitchen: Workers) -> None:
    """The same, for a kept recipe alone."""
    await kitchen.run(_delete, number, True)


def _delete(chef: Chef, number: int, must_be_kept: bool) -> None:
    if all(
        entry.number != number for entry in (kept_in(chef.store) if must_be_kept else chef.store.entries())
    ):
        raise Refusal(HTTPStatus.NOT_FOUND, f"no such recipe has the number {number}; it may be gone already")
    chef.store.delete_recipes([number])
