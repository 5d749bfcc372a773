"""`softchef run` and `softchef rerun`: a file of queries, and a `cccAnswer` file for each."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands import options
from softchef.commands.progress import progress
from softchef.commands.status import BAD_INPUT, FAULT, INTERRUPTED, NO_ANSWER, exit_on_error, say

if TYPE_CHECKING:
    from softchef.competition import Outcome, Run

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for 0001.xml, 0002.xml, ...")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Delete another run's answers in DIR.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Answer on this Dask cluster.")
]


def run(
    queries: Annotated[
        Path, typer.Argument(metavar="QUERIES", help="An XML file of queries, or one d=...&u=... a line.")
    ],
    out: Out,
    overwrite: Overwrite = False,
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
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Answer a file of queries in the contest's XML.

    \b
    softchef run queries.txt --out answers
    softchef run queries.xml --out answers --library ccc_salad.xml --ontology food.rdf
    softchef run queries.txt --out mixology --have limited-list.txt
    softchef run queries.txt --out answers --scheduler tcp://127.0.0.1:8786

    Options such as --have go with every query. A query with no answer gets no file, and the others keep
    their numbers. DIR also gets summary.csv and manifest.json. The same command resumes an interrupted run.

    Exits with 2 if any query was bad input, or else with 3 if any had no answer.
    """
    from cbr import read_queries
    from softchef.competition import Run, Settings, items_of

    with exit_on_error():
        items = items_of(read_queries(queries))
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        singles = {"kind": kind, "user": user, "missing": missing, "servings": servings, "units": units}
        singles |= {"scale": scale}
        named = {"dishes": options.words_of(dish), "cuisines": options.words_of(cuisine)}
        settings = Settings(
            library=tuple(map(_absolute, library or ())),
            ontology=tuple(map(_absolute, ontology or ())),
            bundled_ontology=not no_bundled_ontology,
            rules=rules if rules in ("default", "paper") else _absolute(Path(rules)),
            common=options.option_query(chef, want, avoid, have, diet, prefer, **singles, **named),
            history=_absolute(history) if history else None,
            pantry=not no_pantry,
            steps=options.steps_mode(steps),
            seed=seed,
        )
        with closing(Run(chef, settings, items, out, overwrite)) as begun:
            status = _answer(begun, out, jobs, scheduler)
    raise typer.Exit(status)


def rerun(
    manifest: Annotated[
        Path, typer.Argument(metavar="MANIFEST", help="A run's manifest.json, or its folder.")
    ],
    out: Out,
    overwrite: Overwrite = False,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Repeat a run from its manifest, and compare the answers.

    \b
    softchef rerun answers/manifest.json --out again

    Exits with 0 if every answer has the same bytes as before, and with 1 if not.
    """
    from cbr import QueryError
    from softchef.competition import Run, read_manifest
    from softchef.competition.folder import MANIFEST

    with exit_on_error():
        manifest = manifest / MANIFEST if manifest.is_dir() else manifest
        earlier = read_manifest(manifest)
        if out.resolve() == manifest.resolve().parent:
            raise QueryError(f"{out} holds the run to compare with; give --out another folder")
        settings = earlier.settings
        library, ontology = ([*map(Path, paths)] for paths in (settings.library, settings.ontology))
        chef = options.make_chef(library, ontology, not settings.bundled_ontology, settings.rules)
        with closing(Run(chef, settings, earlier.queries, out, overwrite)) as again:
            if changed := again.manifest.differences(earlier):
                say(f"changed since that run: {', '.join(changed)}")
            _answer(again, out, jobs, scheduler)
    answers = again.manifest.answers
    if other := sorted({name for name, _ in answers.items() ^ earlier.answers.items()}):
        say(f"{len(other)} answers differ: {', '.join(other[:10])}{', ...' * (len(other) > 10)}")
        raise typer.Exit(FAULT)
    say(f"all {len(answers)} answers have the same bytes as that run's")


def _answer(run: "Run", out: Path, jobs: int | None, scheduler: str | None) -> int:
    """Finish a run, say how it went and return the exit status."""
    from psl import WorkersLostError
    from softchef.competition import Status

    total, earlier = len(run.manifest.queries), run.outcomes
    if earlier:
        say(f"resuming after {len(earlier)} of {total} queries")
    for outcome in earlier:
        _report(run, outcome)
    try:
        with (
            progress("queries", len(earlier), total) as advance,
            closing(run.answer(jobs, scheduler)) as rest,
        ):
            for outcome in rest:
                _report(run, outcome)
                advance()
    except (KeyboardInterrupt, WorkersLostError) as error:
        say(str(error) or "interrupted")
        say(f"{len(run.outcomes)} of {total} are done; repeat to resume")
        raise typer.Exit(FAULT if isinstance(error, WorkersLostError) else INTERRUPTED) from error
    counts = Counter(outcome.status for outcome in run.outcomes)
    statuses = {Status.ERROR: FAULT, Status.BAD_INPUT: BAD_INPUT, Status.NO_ANSWER: NO_ANSWER}
    failed = [status for status in statuses if counts[status]]
    tally = "".join(f"; {status}: {counts[status]}" for status in failed)
    say(f"answered {counts[Status.ANSWERED]} of {total} queries in {out}{tally}")
    return statuses[failed[0]] if failed else 0


def _report(run: "Run", outcome: "Outcome") -> None:
    from softchef.competition import Status

    if outcome.status is not Status.ANSWERED:
        place = run.manifest.queries[outcome.number - 1].place
        say(f"query {outcome.number} ({place}): {outcome.status}: {outcome.message}")


def _absolute(path: Path) -> str:
    return str(path.absolute())
