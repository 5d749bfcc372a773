"""`softchef eval`: the default rules beside the paper's and a baseline, on public data."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, say

if TYPE_CHECKING:
    from ontologies import Ontology

Table = dict[str, dict[str, float]]

_FILES = {
    "cocktails": "ccc/ccc_cocktails.xml",
    "sandwiches": "ccc/ccc_sandwich.xml",
    "salads": "ccc/ccc_salad.xml",
    "wikiTaaable": "wikitaaable/food.rdf",
    "Open Drinks": "cocktails/opendrinks.jsonl.gz",
    "Allrecipes": "allrecipes/recipes.jsonl.gz",
    "pairs": "substitutions/pairs.csv",
    "names": "substitutions/vocabulary.txt",
}
#: The paper's rules are too costly to ground over all of Allrecipes, or for every pair.
_PAPER_RECIPES, _PAPER_PAIRS = 200, 20


class Part(StrEnum):
    GUARANTEES = "guarantees"
    LARGE_LIBRARY = "large-library"
    LEAVE_ONE_OUT = "leave-one-out"
    SUBSTITUTES = "substitutes"


def evaluate(
    parts: Annotated[list[Part] | None, typer.Argument(metavar="[PART]...", help="By default all.")] = None,
    data: Annotated[
        Path, typer.Option(envvar="SOFTCHEF_DATA", metavar="DIR", help="The folder of public data sets.")
    ] = Path("../shared/data"),
    systems: Annotated[
        list[str] | None,
        typer.Option(
            "--rules", metavar="default|paper|baseline|FILE", help="A system to measure. Repeatable."
        ),
    ] = None,
    queries: Annotated[int, typer.Option(min=10, help="How many seeded queries.")] = 1000,
    hidden: Annotated[int, typer.Option(min=1, help="How many recipes of each library to hide.")] = 100,
    folds: Annotated[
        list[int] | None,
        typer.Option("--fold", min=0, max=9, help="A fold of the pairs to test; 2 to 9 by default."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The rules were tuned on seeds up to 1000.")] = 3000,
    output: options.TextOrJson = options.Plain.TEXT,
) -> None:
    """Measure guarantees, balance, leave-one-out overlap and substitutes.

    \b
    softchef eval guarantees --queries 200
    softchef eval leave-one-out --rules default --rules my.psl
    softchef eval generation --help

    The parts are guarantees, large-library, leave-one-out and substitutes. Written steps are measured
    apart, by `softchef eval generation`.
    """
    tables = {}
    with exit_on_error():
        run = _Run(data, systems or ["default", "paper", "baseline"], seed)
        for part in parts or list(Part):
            measured = {
                Part.GUARANTEES: run.guarantees(queries),
                Part.LARGE_LIBRARY: run.large_library(queries),
                Part.LEAVE_ONE_OUT: run.leave_one_out(hidden),
                Part.SUBSTITUTES: run.substitutes(folds or list(range(2, 10))),
            }
            for title, table in measured[part]:
                tables[title] = table
                if output is options.Plain.TEXT:
                    typer.echo(_formatted(title, table))
    if output is options.Plain.JSON:
        typer.echo(json.dumps(tables, indent=2))


class _Run:
    def __init__(self, data: Path, systems: list[str], seed: int) -> None:
        from cbr import QueryError

        if not data.is_dir():
            raise QueryError(f"{data}: no such folder; give --data the one that docs/evaluation.md describes")
        self._files = {name: data / path for name, path in _FILES.items()}
        self._systems, self._seed = systems, seed

    def guarantees(self, count: int) -> Iterator[tuple[str, Table]]:
        from caselib import read_library
        from cbr.evaluation.guarantees import measure_guarantees

        foods = self._ontology("wikiTaaable")
        libraries = [read_library(self._files[name], foods) for name in ("cocktails", "sandwiches", "salads")]
        table = {
            name: measure_guarantees(name, libraries, foods, count, self._seed)
            for name in self._each("guarantees")
        }
        yield "Contest libraries", table

    def large_library(self, count: int) -> Iterator[tuple[str, Table]]:
        from caselib import read_library
        from cbr.evaluation.guarantees import measure_guarantees
        from cbr.evaluation.shortlisting import measure_shortlisting

        foods = self._ontology()
        recipes = read_library(self._files["Allrecipes"], foods, warn=False)
        table = {
            name: measure_guarantees(name, [recipes], foods, count, self._seed)
            | measure_shortlisting(name, recipes, foods, count, self._seed)
            for name in self._each("Allrecipes")
            if name not in ("paper", "baseline")
        }
        if table:
            yield "Allrecipes", table

    def leave_one_out(self, count: int) -> Iterator[tuple[str, Table]]:
        from caselib import read_library
        from cbr.evaluation.hiding import measure_hiding

        foods = self._ontology("wikiTaaable")
        for library in ("cocktails", "Open Drinks"):
            recipes = read_library(self._files[library], foods, warn=False)
            table = {
                name: measure_hiding(name, recipes, foods, count, self._seed) for name in self._each(library)
            }
            yield f"Leave one out: {library}", table

    def substitutes(self, folds: list[int]) -> Iterator[tuple[str, Table]]:
        from caselib import read_library
        from cbr.evaluation.ranking import measure_ranking
        from cbr.query.foodlists import read_names, read_pairs

        foods = self._ontology()
        pairs, among = read_pairs(self._files["pairs"]), read_names(self._files["names"])
        recipes = read_library(self._files["Allrecipes"], foods, warn=False)
        sample = recipes[:: max(1, len(recipes) // _PAPER_RECIPES)]
        table = {
            name: measure_ranking(name, sample, foods, pairs, among, folds, _PAPER_PAIRS)
            if name == "paper"
            else measure_ranking(name, recipes, foods, pairs, among, folds)
            for name in self._each("substitutes")
        }
        yield "Substitutes", table

    def _ontology(self, *names: str) -> "Ontology":
        return options.make_ontology([self._files[name] for name in names], no_bundled_ontology=False)

    def _each(self, what: str) -> Iterator[str]:
        for name in self._systems:
            say(f"measuring {what}: {name}")
            yield name


def _formatted(title: str, table: Table) -> str:
    rows = [(title, *table)]
    rows += [
        (measure, *(f"{column[measure]:.4g}" for column in table.values()))
        for measure in next(iter(table.values()))
    ]
    return "".join(f"{first:<38}{''.join(f' {cell:>10}' for cell in rest)}\n" for first, *rest in rows)
