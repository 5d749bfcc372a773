"""`softchef ask`: one query, one answer."""

import json
import os
import re
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, say

if TYPE_CHECKING:
    from cbr import Answer, Query


class Format(StrEnum):
    TEXT = "text"
    XML = "xml"
    JSON = "json"


def ask(
    context: typer.Context,
    query: Annotated[
        str | None,
        typer.Argument(
            metavar="[QUERY]", help="Plain words, the contest's d=...&u=..., or a file with a query."
        ),
    ] = None,
    want: options.Want = None,
    avoid: options.Avoid = None,
    have: options.Have = None,
    diet: options.Diet = None,
    kind: options.Kind = None,
    dish: options.Dish = None,
    cuisine: options.Cuisine = None,
    missing: options.Missing = 0,
    prefer: options.Prefer = None,
    servings: options.Servings = None,
    scale: options.Scale = None,
    units: options.Units = None,
    user: options.User = None,
    no_pantry: options.NoPantry = False,
    history: options.History = None,
    steps: options.Steps = None,
    seed: options.Seed = 0,
    top: Annotated[int, typer.Option(metavar="N", help="Give up to N varied answers.")] = 1,
    explain: Annotated[bool, typer.Option("--explain", help="Say why this recipe and each change.")] = False,
    output: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="xml is the contest's cccAnswer.")
    ] = Format.TEXT,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Find a recipe and adapt it.

    \b
    softchef ask "something quick with chicken and no dairy, for 2"
    softchef ask --want gin --want "apple juice" --avoid mint
    softchef ask --have pantry.txt --missing 1 --diet vegan --kind soup
    softchef ask --want chicken --prefer quick --servings 2 --top 3 --explain
    softchef ask 'd=Apple%20juice|Gin&u=Mint' --format xml

    Exits with 2 for bad input, and with 3 if no recipe can meet the query.
    """
    if (
        query is None
        and not context.obj
        and not any((want, avoid, have, diet, kind, dish, cuisine, user, prefer, history, scale))
    ):
        raise typer.BadParameter("say what you would like, as in: softchef ask --want gin --avoid mint")
    with exit_on_error():
        asked = _query(query)
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        if isinstance(asked, str):
            asked = chef.understand(asked)
            parts = (
                f"--{name} {shlex.quote(','.join(values).lower())}" for name, values in asked.parts().items()
            )
            say(f"understood: {' '.join(parts)}")
        more = options.option_query(
            chef,
            want,
            avoid,
            have,
            diet,
            prefer,
            kind=kind,
            dishes=options.words_of(dish),
            cuisines=options.words_of(cuisine),
            user=user,
            missing=missing,
            servings=servings,
            scale=scale,
            units=units,
        )
        answers = chef.alternatives(
            asked.joined(more),
            top=top,
            history=history,
            pantry=not no_pantry,
            steps=options.steps_mode(steps),
            seed=seed,
            explain=explain,
            **(context.obj or {}),
        )
    typer.echo(_formatted(answers, output, several=top > 1), nl=False)


def _query(argument: str | None) -> "Query | str":
    """Plain words come back as they are, since reading them takes the ontology and the library."""
    from cbr import Query, QueryError, parse_query, read_queries

    if argument is None:
        return Query()
    # Unlike Path.exists, this does not raise for a query that is too long to be a file's name.
    if not os.path.exists(argument):  # noqa: PTH110
        if "=" in argument:
            return parse_query(argument)
        if re.search(r"^[.~]*[/\\]|\.(?:xml|txt|csv|json)$", argument, re.IGNORECASE):
            raise QueryError(f"{argument!r:.80} is neither a file nor a query; check the path")
        return argument
    (place, query), *others = read_queries(Path(argument), most=2)
    if others:
        raise QueryError(f"{argument} holds several queries; answer them with softchef run")
    if isinstance(query, QueryError):
        raise QueryError(f"{place}: {query}")
    return query


def _formatted(answers: "list[Answer]", output: Format, several: bool) -> str:
    from cbr import to_json, to_xml
    from softchef.display import to_text
    from softchef.terminal import for_terminal

    if output is Format.JSON:
        return (
            json.dumps(
                list(map(to_json, answers)) if several else to_json(answers[0]), indent=2, ensure_ascii=False
            )
            + "\n"
        )
    if output is Format.XML:
        return to_xml(answers if several else answers[0])
    return "\n\n".join(map(for_terminal if sys.stdout.isatty() else to_text, answers))
