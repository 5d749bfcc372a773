"""`softchef write`: steps for lists of ingredients."""

import json
from pathlib import Path
from typing import Annotated

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, report

#: A process takes as long to start as this many recipes take to write.
_WORTH_A_PROCESS = 4


def write(
    requests: Annotated[Path, typer.Argument(metavar="REQUESTS", help="JSON Lines, one request a line.")],
    jobs: options.Jobs = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Write the steps for each request, as a line of JSON.

    \b
    softchef write requests.jsonl > steps.jsonl

    \b
    A request:   {"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"]}
    Its answer:  {"steps": ["..."], "mode": "neural"}

    A request may also have calories (low, medium or high), history, case, avoid and seed.
    """
    from generation import read_requests
    from softchef.workers import worker_count

    with exit_on_error():
        asked = read_requests(requests)
        chef = options.make_chef(library, ontology, no_bundled_ontology, rules)
    answers = chef.write_all(asked, min(jobs or worker_count(), len(asked) // _WORTH_A_PROCESS))
    for number in range(1, len(asked) + 1):
        try:
            written = next(answers)
        except Exception as error:
            raise typer.Exit(report(error, f"{requests}, request {number}")) from error
        line = {"steps": list(written.steps), "mode": written.mode}
        typer.echo(json.dumps(line | ({"reason": written.reason} if written.reason else {})))
