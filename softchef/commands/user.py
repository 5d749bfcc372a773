"""`softchef user`: diets, pantries, tastes, histories and ratings."""

import json
import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.convert import drafts_in
from softchef.commands.listing import print_table
from softchef.commands.status import exit_on_error, say

if TYPE_CHECKING:
    from caselib import Recipe
    from caselib.draft import Draft
    from caselib.store import Preferences, Profile, Substitution
    from ontologies import Ontology

app = typer.Typer(help="Keep each user's diets, pantry, tastes, history and ratings.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The user.")]
Have = Annotated[
    list[str] | None, typer.Option("--have", metavar="FOOD|FILE", help="The pantry. Repeatable.")
]
Like = Annotated[list[str] | None, typer.Option("--like", metavar="FOOD", help="Repeatable.")]
Dislike = Annotated[list[str] | None, typer.Option("--dislike", metavar="FOOD", help="Repeatable.")]
Swap = Annotated[
    list[str] | None,
    typer.Option("--swap", metavar="OLD=NEW", help="NEW may replace OLD; with OLD==NEW, either the other."),
]
_RECIPE_HELP = "An imported recipe's number, a recipe's title, or a file."


class Fate(StrEnum):
    DELETE = "delete"
    LEAVE = "leave"


@app.command()
def add(
    name: Name,
    diet: options.Diet = None,
    have: Have = None,
    like: Like = None,
    dislike: Dislike = None,
    swap: Swap = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Make a user, or add to a user's lists.

    \b
    softchef user add ana --diet vegan --have pantry.txt --like lime --swap "butter=olive oil"
    """
    from caselib.store import Profile, Store

    with exit_on_error():
        foods = options.make_ontology(ontology, no_bundled_ontology)
        is_new = Store().profile(name) is None
        Store().add_profiles(Profile(name, _preferences(foods, diet, have, like, dislike, swap)))
        if is_new:
            say(f"made the new user {name}")
        _print_preferences(_profile(name))


@app.command()
def remove(
    name: Name,
    diet: options.Diet = None,
    have: Have = None,
    like: Like = None,
    dislike: Dislike = None,
    swap: Swap = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Take things off a user's lists.

    \b
    softchef user remove ana --have gin --diet vegan
    """
    from caselib import Store
    from softchef.preferences import with_stored_foods

    if not any((diet, have, like, dislike, swap)):
        raise typer.BadParameter(
            "say what to take off, as with --have gin; softchef user delete removes a user"
        )
    with exit_on_error():
        stored = _profile(name).preferences
        foods = with_stored_foods(options.make_ontology(ontology, no_bundled_ontology), stored)
        Store().remove_preferences(name, _preferences(foods, diet, have, like, dislike, swap))
        _print_preferences(_profile(name))


@app.command()
def rate(
    name: Name,
    recipe: Annotated[str, typer.Argument(metavar="RECIPE", help=_RECIPE_HELP)],
    stars: Annotated[int, typer.Argument(metavar="STARS", min=1, max=5, help="From 1 to 5.")],
    library: options.Library = None,
) -> None:
    """Rate a recipe, which also puts it last in the user's history.

    \b
    softchef user rate ana Negroni 5
    """
    from caselib import Store, StoreError

    with exit_on_error():
        found, *others = _recipes(recipe, _profile(name), library)
        if others:
            raise StoreError(
                f"{recipe} holds {len(others) + 1} recipes; give a title, with --library {recipe}"
            )
        Store().rate(name, found, stars, ontology=options.make_ontology(None, False))
    typer.echo(f"{name} rated {found.title} {stars} of 5")


@app.command()
def cooked(
    name: Name,
    recipes: Annotated[list[str], typer.Argument(metavar="RECIPE...", help=_RECIPE_HELP)],
    library: options.Library = None,
) -> None:
    """Add recipes to a user's history, newest last. They give the neural steps their style."""
    from caselib.store import Cooked, Profile, Store

    with exit_on_error():
        profile = _profile(name)
        history = tuple(Cooked(found) for recipe in recipes for found in _recipes(recipe, profile, library))
        Store().add_profiles(Profile(name, history=history))
    typer.echo(f"{len(history):,} added to the history of {name}")


@app.command()
def forget(
    name: Name,
    recipes: Annotated[list[str], typer.Argument(metavar="RECIPE...", help="Numbers or titles.")],
) -> None:
    """Take recipes, with their ratings, out of a user's history."""
    from caselib import Store, StoreError

    with exit_on_error():
        profile = _profile(name)
        found = [_in_history(profile, recipe) for recipe in recipes]
        if None in found:
            missing = recipes[found.index(None)]
            raise StoreError(f"{missing!r:.80} is not in the history of {name!r}; see softchef user show")
        Store().forget(name, [int(recipe.id) for recipe in found if recipe])
    typer.echo(f"{len(found):,} taken out of the history of {name}")


@app.command("list")
def list_users(output: options.TextOrJson = options.Plain.TEXT) -> None:
    """List the users."""
    from caselib import Store

    with exit_on_error():
        print_table(["name"], ([name] for name in Store().users()), output)


@app.command()
def show(name: Name) -> None:
    """Show a user's lists, and then the history, newest last: number, stars and title."""
    with exit_on_error():
        profile = _profile(name)
    _print_preferences(profile)
    rows = ((recipe.id, stars or "-", recipe.title) for recipe, stars, _ in profile.history)
    print_table(("number", "stars", "title"), rows, options.Plain.TEXT)


@app.command()
def export(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="By default, everyone.")
    ] = None,
) -> None:
    """Write all that is stored of users, as JSON that softchef user import reads."""
    from caselib import Store
    from caselib.store.profiles import profiles_to_json

    with exit_on_error():
        profiles = [_profile(name) for name in names or Store().users()]
        document = profiles_to_json(profiles, options.make_ontology(None, False))
    typer.echo(json.dumps(document, indent=2, ensure_ascii=False))


@app.command("import")
def import_users(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From softchef user export.")],
    ontology: options.Ontologies = None,
) -> None:
    """Add exported users, with their lists, histories and ratings."""
    from caselib import Store
    from caselib.store.profiles import read_profiles

    with exit_on_error():
        profiles = read_profiles(file, options.make_ontology(ontology, False))
        Store().add_profiles(*profiles)
    typer.echo(f"{len(profiles):,} imported")


@app.command()
def delete(
    name: Name,
    kept: Annotated[
        Fate | None, typer.Option(help="Delete the recipes that they kept, or leave them in the library.")
    ] = None,
    heir: Annotated[
        str | None, typer.Option("--give-to", metavar="NAME", help="Hand those recipes to this user.")
    ] = None,
) -> None:
    """Delete a user and all that is stored of them.

    \b
    softchef user delete ana --give-to ben
    """
    from caselib.store import KeptRecipesError, Store, StoreError

    with exit_on_error():
        try:
            Store().delete_user(name, kept.value if kept else None, heir)
        except KeptRecipesError as error:
            raise StoreError(f"{error}, with --kept delete, --kept leave or --give-to NAME") from error
    typer.echo(f"deleted {name}")


def _profile(name: str) -> "Profile":
    from caselib import Store
    from softchef.users import stored_profile

    return stored_profile(Store(), name)


def _preferences(
    ontology: "Ontology", diet: options.Diet, have: Have, like: Like, dislike: Dislike, swap: Swap
) -> "Preferences":
    from caselib.store import Preferences
    from softchef.preferences import known_preferences

    typed = Preferences(
        diets=options.words_of(diet),
        pantry=options.pantry_of(have, ontology),
        likes=options.foods_of(like, ontology),
        dislikes=options.foods_of(dislike, ontology),
        substitutions=tuple(map(_substitution, swap or ())),
    )
    return known_preferences(typed, ontology)


def _substitution(value: str) -> "Substitution":
    from caselib.store import StoreError, Substitution

    old, sign, new = value.partition("==" if "==" in value else "=")
    if not sign:
        raise StoreError(f'--swap {value!r} does not name two foods; write it as "butter=olive oil"')
    return Substitution(old, new, sign == "==")


def _print_preferences(profile: "Profile") -> None:
    lists = vars(profile.preferences).copy()
    lists["swaps"] = [f"{old}{'==' if both else '='}{new}" for old, new, both in lists.pop("substitutions")]
    typer.echo(f"user: {profile.name}")
    for label, names in lists.items():
        if names:
            typer.echo(f"{label}: {'; '.join(names)}")


def _recipes(given: str, profile: "Profile", library: options.Library) -> Sequence["Recipe | Draft"]:
    """What a number, a title or a path stands for. Titles are sought in --library, if that is given."""
    from caselib import Store, StoreError, bundled_library

    store = Store()
    if library:
        candidates: Sequence[Recipe | Draft] = [draft for path in library for draft in drafts_in(path)]
    elif (number := store.find_recipe(given)) is not None:
        return store.drafts([number])
    elif found := _in_history(profile, given):
        return [found]
    else:
        candidates = bundled_library(options.make_ontology(None, False))
    if titled := _titled(candidates, given):
        return [titled]
    # Unlike Path.exists, this does not raise for a title that is too long to be a file's name.
    if os.path.exists(given):  # noqa: PTH110
        return drafts_in(Path(given))
    raise StoreError(f"{given!r:.80} is no recipe's number or title, and no file; see softchef library list")


def _in_history(profile: "Profile", given: str) -> "Recipe | Draft | None":
    history = [cooked.recipe for cooked in profile.history]
    return next((recipe for recipe in history if recipe.id == given.strip()), None) or _titled(history, given)


def _titled(recipes: Sequence["Recipe | Draft"], title: str) -> "Recipe | Draft | None":
    from caselib import StoreError
    from caselib.store.rows import key_of

    found = [recipe for recipe in recipes if key_of(recipe.title) == key_of(title)]
    if len(found) > 1:
        raise StoreError(
            f"{len(found)} recipes are called {title!r}; import them, and give the number of one"
        )
    return found[0] if found else None
