"""`softchef eval generation`: the tables of the generation paper."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from softchef.commands import options
from softchef.commands.status import say
from softchef.commands.train import Data, Seed, Threads, running

if TYPE_CHECKING:
    from generation.evaluation.report import Table


class Eval(TyperCommand):
    """`softchef eval`, whose part `generation` has options of its own."""

    def make_context(self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any) -> Any:
        if args[:1] != ["generation"]:
            return super().make_context(info_name, args, parent, **extra)
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command()(measure)
        return typer.main.get_command(app).make_context(f"{info_name} generation", args[1:], parent, **extra)


class Split(StrEnum):
    VALIDATION = "validation"
    TEST = "test"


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
    output: options.TextOrJson = options.Plain.TEXT,
    threads: Threads = 1,
    seed: Seed = 0,
) -> None:
    """Measure written steps: the writer's, the paper's models' and copies, on the same held-out recipes.

    \b
    softchef eval generation DATA --split test --models runs

    Each figure comes with half the width of its 95% interval. Rows are cached.
    """
    tables = {}
    with running(threads, seed):
        from generation.evaluation import report
        from generation.training.corpus import load_corpus
        from generation.weights import SHIPPED_WEIGHTS
        from ontologies import load_ontology

        ours = (weights or SHIPPED_WEIGHTS) if writer else None
        plan = report.Plan(split, recipes, ours, models, encoder if scorers else None, seed)
        for title, table in report.measure(load_corpus(data), plan, load_ontology(), say):
            tables[title] = table
            if output is options.Plain.TEXT:
                typer.echo(as_markdown(title, table))
    if output is options.Plain.JSON:
        typer.echo(json.dumps(tables))


def as_markdown(title: str, table: "Table") -> str:
    columns = list(
        dict.fromkeys(name for row in sorted(table.values(), key=len, reverse=True) for name in row)
    )
    lines = [["", *columns], *([name] for name in table)]
    for column in columns:
        decimals = _decimals(max(row[column].margin for row in table.values() if column in row))
        for line, row in zip(lines[1:], table.values(), strict=True):
            line.append(" ± ".join(f"{part:.{decimals}f}" for part in row.get(column, ())) or "–")
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    text = "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
    return f"### {title}\n\n{text}"


def _decimals(widest_margin: float) -> int:
    return 1 if widest_margin >= 0.5 else 2 if widest_margin >= 0.05 else 3
