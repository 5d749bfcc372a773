"""`softchef answer`: accept, correct or reject an answer, list the verdicts and undo them."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import completion, options
from softchef.commands.listing import print_table
from softchef.commands.status import exit_on_error

if TYPE_CHECKING:
    from caselib.store import Verdict
    from cbr import Answer
    from softchef.chef import Chef

app = typer.Typer(help="Accept, correct or reject an answer, so that later ones learn.", no_args_is_help=True)

Given = Annotated[
    str,
    typer.Argument(
        metavar="ANSWER",
        help="A file from ask --format json, - to read one, or a query such as d=Gin&u=Mint.",
    ),
]
User = Annotated[
    str, typer.Option("--user", metavar="NAME", autocompletion=completion.users, help="Whose verdict it is.")
]
Stars = Annotated[int | None, typer.Option(metavar="N", help="A rating from 1 to 5.")]
_COLUMNS = ("number", "verdict", "case", "kept", "note")


@app.command()
def accept(
    answer: Given,
    user: User,
    stars: Stars = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Keep the recipe, and offer it to this user first whenever it fits.

    \b
    softchef answer accept 'd=Gin|Strawberry&u=Lime' --user ana --stars 5
    """
    with exit_on_error():
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        _report(chef.accept(_answer(chef, answer, user), user, stars=stars))


@app.command()
def correct(
    answer: Given,
    user: User,
    change: Annotated[
        list[str] | None,
        typer.Option(metavar="FOOD=NEW", help="NEW is a food, an amount or a whole line. Repeatable."),
    ] = None,
    remove: Annotated[list[str] | None, typer.Option(metavar="FOOD", help="Repeatable.")] = None,
    add: Annotated[list[str] | None, typer.Option(metavar="LINE", help="Repeatable.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    step: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Repeated, these replace all the steps.")
    ] = None,
    stars: Stars = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Keep the recipe with other foods, amounts or words.

    \b
    softchef answer correct answer.json --user ana --change gin=vodka --change "lime juice=3 cl"
    """
    from ontologies.names import name_key

    lines = dict.fromkeys(remove or (), "")
    for given in dict.fromkeys(change or ()):
        food, _, new = given.partition("=")
        if not (food.strip() and new.strip()):
            raise typer.BadParameter(f"--change {given!r:.60} is not FOOD=NEW; write it like gin=vodka")
        if name_key(food) in map(name_key, lines):
            raise typer.BadParameter(f"{food.strip()!r:.60} is changed twice; keep one change")
        lines[food] = new
    with exit_on_error():
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        verdict = chef.correct(
            _answer(chef, answer, user),
            user,
            change=lines,
            add=add or (),
            title=title,
            steps=step,
            stars=stars,
        )
        _report(verdict)


@app.command()
def reject(
    answer: Given,
    user: User,
    swap: Annotated[
        list[str] | None, typer.Option(metavar="FOOD", help="Only the swap that has this food. Repeatable.")
    ] = None,
    recipe: Annotated[bool, typer.Option("--recipe", help="The recipe itself, not its swaps.")] = False,
    stars: Stars = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Never offer this user the answer's swaps again, or its recipe if it has none.

    \b
    softchef ask --want gin --avoid lemon --format json | softchef answer reject - --user ana
    """
    with exit_on_error():
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        judged = _answer(chef, answer, user)
        _report(chef.reject(judged, user, swaps=swap or (), recipe=recipe, stars=stars))


@app.command("list")
def list_verdicts(user: User, output: options.TextOrJson = options.Plain.TEXT) -> None:
    """Give each verdict's number, its case, the kept recipe's number and what it says."""
    from caselib import Store

    with exit_on_error():
        print_table(_COLUMNS, map(_row, Store().verdicts(user)), output)


@app.command()
def undo(
    user: User,
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="By default the last.")] = None,
) -> None:
    """Take back a verdict, with the recipe, the swaps and the rating that it stored."""
    from caselib import Store

    with exit_on_error():
        verdict = Store().undo(user, number)
    typer.echo(f"Undid verdict {verdict.number}: {verdict.action} {verdict.case_title}.")


def _answer(chef: "Chef", given: str, user: str) -> "Answer":
    from cbr import from_json
    from cbr.textfiles import read_text

    if given == "-":
        return from_json(sys.stdin.buffer.read(), chef.ontology, "the input")
    if "=" in given and not os.path.exists(given):  # noqa: PTH110
        return chef.ask(given, user=user, steps="edited")
    return from_json(read_text(Path(given)), chef.ontology, given)


def _row(verdict: "Verdict") -> tuple[object, ...]:
    return verdict.number, verdict.action, verdict.case_title, verdict.kept or "", verdict.note


def _report(verdict: "Verdict") -> None:
    kept = f" Kept as recipe {verdict.kept}, {verdict.kept_title}." if verdict.kept else ""
    typer.echo(f"Verdict {verdict.number}: {verdict.action} {verdict.case_title}. {verdict.note}{kept}")
