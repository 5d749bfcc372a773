"""The API's users and ratings. Each route hands its work to the function below it, which runs on a worker."""

from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import Path
from fastapi import Query as Parameter
from pydantic import BaseModel, ConfigDict, Field

from caselib.formats.records import draft_from_record
from caselib.store import KeptRecipesError, Preferences, Profile, Substitution
from ontologies import Ontology
from softchef.chef import Chef
from softchef.preferences import known_preferences, with_stored_foods
from softchef.server import limits
from softchef.server.models import GIMLET, Name, Names, Origin, RecipeText, closed
from softchef.server.refusals import Refusal
from softchef.server.routing import Workers, api_router
from softchef.users import UnknownUserError, stored_profile

router = api_router("Users", is_private=True)

UserName = Annotated[str, Path(min_length=1, max_length=limits.NAME_LENGTH, examples=["ana"])]
Fate = Literal["delete", "leave"] | None


class Swap(BaseModel):
    model_config = ConfigDict(extra="forbid")

    old: Name
    new: Name
    both_ways: bool = False


class Lists(BaseModel):
    model_config = ConfigDict(extra="forbid")

    diets: Names = []
    pantry: Names = []
    likes: Names = []
    dislikes: Names = []
    substitutions: list[Swap] = Field(default=[], max_length=limits.LIST_LENGTH)


class Newcomer(BaseModel):
    model_config = closed({"name": "ana"})

    name: Name
    is_sure: bool = Field(default=False, description="Make them even if a stored name is nearly the same.")


class UserChange(BaseModel):
    model_config = closed({"add": {"diets": ["vegan"], "likes": ["lime"]}})

    remove: Lists = Field(default=Lists(), description="What to take off the user's lists, first.")
    replace: Lists = Field(default=Lists(), description="Lists that take the place of the stored ones.")
    add: Lists = Field(default=Lists(), description="What to put on the lists. Alone, it can make the user.")


class Rated(RecipeText):
    case: Origin | None = Field(default=None, description="The recipe that it was adapted from.")


class Rating(BaseModel):
    model_config = closed({"user": "ana", "recipe": GIMLET, "stars": 5})

    user: Name
    recipe: Rated = Field(description="An answer as it came, or any recipe.")
    stars: int = Field(ge=1, le=5, strict=True)


class Cooked(BaseModel):
    number: int
    title: str
    stars: int | None


class User(BaseModel):
    name: str
    diets: list[str]
    pantry: list[str]
    likes: list[str]
    dislikes: list[str]
    substitutions: list[Swap]
    history: list[Cooked] = Field(description="Newest last.")


@router.get("/users")
async def list_users(kitchen: Workers) -> list[str]:
    """The names of the stored users."""
    return await kitchen.run(_names)


def _names(chef: Chef) -> list[str]:
    return chef.store.users()


@router.post("/users", response_model=User, status_code=HTTPStatus.CREATED.value)
async def make_a_user(newcomer: Newcomer, kitchen: Workers) -> Any:
    """Make a user. 409 means that the name is taken, or may be a slip for the one in nearest."""
    return await kitchen.run(_make, newcomer)


def _make(chef: Chef, newcomer: Newcomer) -> User:
    name = newcomer.name
    if taken := chef.store.profile(name):
        raise Refusal(HTTPStatus.CONFLICT, f"there is a user {taken.name!r} already", user=taken.name)
    if not newcomer.is_sure and (near := UnknownUserError(name, chef.store.users()).nearest):
        message = f"{name!r} may be a slip for {near[0]!r}; if it is someone else, set is_sure"
        raise Refusal(HTTPStatus.CONFLICT, message, nearest=near)
    chef.store.add_profiles(Profile(name))
    return _user(chef, name)


@router.get("/users/{name:path}", response_model=User)
async def show_a_user(name: UserName, kitchen: Workers) -> Any:
    """A user's lists and history."""
    return await kitchen.run(_user, name)


def _user(chef: Chef, name: str) -> User:
    profile = stored_profile(chef.store, name)
    swaps = [swap._asdict() for swap in profile.preferences.substitutions]
    history = [
        Cooked(number=int(each.id), title=each.title, stars=stars) for each, stars, _ in profile.history
    ]
    details = {"name": profile.name, "substitutions": swaps, "history": history}
    return User.model_validate(vars(profile.preferences) | details)


@router.patch("/users/{name:path}", response_model=User)
async def change_a_user(name: UserName, change: UserChange, kitchen: Workers) -> Any:
    """Change a user's lists."""
    return await kitchen.run(_change, name, change)


def _change(chef: Chef, name: str, change: UserChange) -> User:
    ontology, store = chef.reasoner.base.ontology, chef.store
    added, replacing = (_preferences(lists, ontology) for lists in (change.add, change.replace))
    if change.model_fields_set - {"add"}:
        known = with_stored_foods(ontology, stored_profile(store, name).preferences)
        store.remove_preferences(name, _preferences(change.remove, known))
        store.replace_lists(name, change.replace.model_fields_set, replacing)
    store.add_profiles(Profile(name, added))
    return _user(chef, name)


def _preferences(lists: Lists, ontology: Ontology) -> Preferences:
    names = {field: tuple(given) for field, given in lists.model_dump(exclude={"substitutions"}).items()}
    swaps = tuple(Substitution(swap.old, swap.new, swap.both_ways) for swap in lists.substitutions)
    return known_preferences(Preferences(**names, substitutions=swaps), ontology)


@router.delete("/users/{name:path}", status_code=HTTPStatus.NO_CONTENT.value)
async def delete_a_user(
    name: UserName,
    kitchen: Workers,
    kept: Annotated[Fate, Parameter(description="What becomes of their kept recipes")] = None,
    to: Annotated[Name | None, Parameter(description="Or the user who gets those")] = None,
) -> None:
    """Delete all that is stored of a user. 409 means that their kept recipes need kept or to."""
    await kitchen.run(_delete, name, kept, to)


def _delete(chef: Chef, name: str, kept: Fate, heir: str | None) -> None:
    try:
        chef.store.delete_user(stored_profile(chef.store, name).name, kept, heir)
    except KeptRecipesError as error:
        raise Refusal(HTTPStatus.CONFLICT, f"{error}, with kept=delete, kept=leave or to=NAME") from None


@router.post("/ratings", response_model=User)
async def rate_a_recipe(rating: Rating, kitchen: Workers) -> Any:
    """Put a recipe last in a user's history, in place of any with the same case and changes."""
    return await kitchen.run(_rate, rating)


def _rate(chef: Chef, rating: Rating) -> User:
    name, case = stored_profile(chef.store, rating.user).name, rating.recipe.case
    draft = draft_from_record(rating.recipe.record())
    chef.store.rate(name, draft, rating.stars, case.title if case else "", chef.ontology)
    return _user(chef, name)


@router.delete("/ratings/{number}", response_model=User)
async def forget_a_recipe(number: int, user: Name, kitchen: Workers) -> Any:
    """Take a recipe, with its rating, out of a user's history."""
    return await kitchen.run(_forget, user, number)


def _forget(chef: Chef, name: str, number: int) -> User:
    if all(cooked.number != number for cooked in _user(chef, name).history):
        raise Refusal(HTTPStatus.NOT_FOUND, f"the history of {name!r} has no recipe {number}")
    chef.store.forget(name, [number])
    return _user(chef, name)
