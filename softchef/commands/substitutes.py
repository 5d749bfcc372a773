"""`softchef substitutes`: what can replace a food."""

import json
from pathlib import Path
from typing import Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error


def substitutes(
    foods: Annotated[list[str], typer.Argument(metavar="FOOD...", help="The foods to replace.")],
    top: Annotated[int, typer.Option(metavar="N", help="How many substitutes for each.")] = 10,
    within: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="FOOD", help="Another food of the recipe, to go with. Repeatable."),
    ] = None,
    recipe: Annotated[
        str | None, typer.Option("--in", metavar="TITLE|FILE", help="The recipe that the food is in.")
    ] = None,
    known: Annotated[
        Path | None, typer.Option(metavar="PAIRS.csv", help="Substitutions that cooks made: old, new.")
    ] = None,
    among: Annotated[
        Path | None, typer.Option(metavar="NAMES.txt", help="Suggest only these names, one a line.")
    ] = None,
    avoid: options.Avoid = None,
    diet: options.Diet = None,
    user: options.User = None,
    output: options.TextOrJson = options.Plain.TEXT,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Rank the replacements for foods, alone or within a recipe.

    \b
    softchef substitutes butter "lemon juice" --diet vegan
    softchef substitutes gin --in Negroni --top 3
    """
    from cbr.query.foodlists import read_names, read_pairs
    from softchef.display import substitutes_text

    with exit_on_error():
        pairs, names = read_pairs(known) if known else (), read_names(among) if among else None
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        known_foods = chef.reasoner.base.ontology
        others = [*options.foods_of(within, known_foods), *(chef.foods_in(recipe) if recipe else ())]
        limits = {"avoid": options.foods_of(avoid, known_foods), "diet": options.words_of(diet)}
        ranked = chef.substitutes(
            foods, top=top, known=pairs, among=names, within=others, user=user, **limits
        )
    is_json = output is options.Plain.JSON
    typer.echo(json.dumps(ranked, indent=2, ensure_ascii=False) if is_json else substitutes_text(ranked))
