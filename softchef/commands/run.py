"""`softchef run`: a file of queries, and a `cccAnswer` file for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, report, say


def run(
    queries: Annotated[
        Path, typer.Argument(metavar="QUERIES", help="An XML file of queries, or one d=...&u=... a line.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for 0001.xml, 0002.xml, ...")],
    want: options.Want = None,
    avoid: options.Avoid = None,
    have: options.Have = None,
    diet: options.Diet = None,
    kind: options.Kind = None,
    missing: options.Missing = 0,
    prefer: options.Prefer = None,
    servings: options.Servings = None,
    units: options.Units = None,
    user: options.User = None,
    no_pantry: options.NoPantry = False,
    history: options.History = None,
    steps: options.Steps = None,
    seed: options.Seed = 0,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Answer a file of queries in the contest's XML.

    Options such as --have go with every query. A query with no answer gets no file, and the others keep
    their numbers. Exits with 2 if any query was bad input, or else with 3 if any had no answer.
    """
    from cbr import QueryError, read_queries, to_xml

    failures = []
    with exit_on_error():
        entries = read_queries(queries)
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
        common = options.option_query(
            chef,
            want,
            avoid,
            have,
            diet,
            prefer,
            kind=kind,
            user=user,
            missing=missing,
            servings=servings,
            units=units,
        )
        # A misspelt option is one mistake, not one for each query.
        chef.reasoner.wishes(common)
        cooked = chef.users.recipes(history) if history else None
        with _writing(out):
            out.mkdir(parents=True, exist_ok=True)
        for number, (place, query) in enumerate(entries, start=1):
            path = out / f"{number:04}.xml"
            try:
                if isinstance(query, QueryError):
                    raise query
                answer = chef.ask(
                    query.joined(common),
                    history=cooked,
                    pantry=not no_pantry,
                    steps=options.steps_mode(steps),
                    seed=seed,
                )
            except Exception as error:
                failures.append(report(error, f"query {number} ({place})"))
                _remove_old_answer(path)
            else:
                _save(path, to_xml(answer))
    say(f"answered {len(entries) - len(failures)} of {len(entries)} queries in {out}")
    raise typer.Exit(min(failures, default=0))


def _save(path: Path, text: str) -> None:
    """An interrupted run leaves no half-written answer."""
    draft = path.with_name(f".{path.name}.part")
    with _writing(path):
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(path)


def _remove_old_answer(path: Path) -> None:
    """An earlier run's answer would pass for this one's. A file that is not ours stays."""
    with _writing(path):
        if path.is_file() and b"<system>softchef</system>" in path.read_bytes():
            path.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    from cbr import QueryError

    try:
        yield
    except OSError as error:
        raise QueryError(f"{path}: {error.strerror}; give --out a folder that can be written") from error
