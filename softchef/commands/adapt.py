"""`softchef adapt`: make this very recipe fit. It takes all the options of `ask`, and gives its answer."""

import inspect
import sys
from typing import Annotated, Any

import typer

from softchef.commands.ask import ask

Source = Annotated[
    str,
    typer.Argument(metavar="RECIPE", help="A recipe's file, its title in the library, or - for pasted text."),
]
Replace = Annotated[
    list[str] | None,
    typer.Option(
        metavar="OLD[=NEW]", help="Replace a food: with NEW, with nothing, or with what works best."
    ),
]


def adapt(context: typer.Context, recipe: Source, replace: Replace = None, **options: Any) -> None:
    """Make a recipe fit a diet, an avoided food or a pantry.

    \b
    softchef adapt lasagne.json --diet vegan
    softchef adapt "Banana Bread" --diet gluten-free --want "chocolate chips"
    softchef adapt - --replace butter="olive oil" --replace walnuts=nothing < cake.txt

    Exits with 2 for bad input, and with 3 if the recipe cannot be made to fit.
    """
    context.obj = {
        "recipe": sys.stdin.buffer.read(_MOST_PASTED) if recipe == "-" else recipe,
        "replace": replace or (),
    }
    ask(context, None, **options)


#: A byte more than any reader takes, so that the reader can say that it is too much.
_MOST_PASTED = 2**30 + 1

_own = list(inspect.signature(adapt).parameters.values())[:-1]
_shared = [
    each for each in inspect.signature(ask).parameters.values() if each.name not in ("context", "query")
]
adapt.__signature__ = inspect.Signature([*_own, *_shared])  # type: ignore[attr-defined]
adapt.__annotations__ = {each.name: each.annotation for each in (*_own, *_shared)}
