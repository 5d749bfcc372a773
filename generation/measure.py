"""`softchef eval generation`, which is also `python -m generation.measure`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from generation.commandline import Data, Seed, Threads, new_app, running_torch, say
from generation.corpus import load_corpus

app = new_app()


class Split(StrEnum):
    VALIDATION = "validation"
    TEST = "test"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.command()
def measure(
    data: Data,
    split: Annotated[Split, typer.Option(case_sensitive=False)] = Split.VALIDATION,
    recipes: Annotated[int, typer.Option(min=2, help="How many held-out recipes to write, at most.")] = 500,
    models: Annotated[
        Path | None,
        typer.Option(
            exists=True, file_okay=False, help="A folder of the paper's models, as MODEL.safetensors."
        ),
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="The writer's, if not the shipped ones.")
    ] = None,
    writer: Annotated[bool, typer.Option(help="Measure softchef's own writer.")] = True,
    scorers: Annotated[bool, typer.Option(help="Train the two learned scorers, for Table 4.")] = True,
    encoder: Annotated[
        str,
        typer.Option(metavar="NAME|DIR", help="The scorers' encoder, from the Hugging Face Hub or a folder."),
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    output: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
    threads: Threads = 1,
    seed: Seed = 0,
) -> None:
    """Measure written steps: the writer's, the paper's models' and copies, on the same held-out recipes.

    \b
    softchef eval generation DATA --split test --models runs

    Each figure comes with half the width of its 95% interval. Rows are cached.
    """
    tables = {}
    with running_torch(threads):
        from generation.measures import report
        from generation.measures.tables import as_markdown
        from generation.weights import SHIPPED_WEIGHTS
        from ontologies import load_ontology

        ours = (weights or SHIPPED_WEIGHTS) if writer else None
        plan = report.Plan(split, recipes, ours, models, encoder if scorers else None, seed)
        for title, table in report.measure(load_corpus(data), plan, load_ontology(), say):
            tables[title] = table
            if output is Format.TEXT:
                typer.echo(as_markdown(title, table))
    if output is Format.JSON:
        typer.echo(json.dumps(tables))


if __name__ == "__main__":
    app(prog_name="python -m generation.measure")
