"""Exit statuses, and the messages that go with them."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

FAULT = 1
BAD_INPUT = 2
NO_ANSWER = 3
INTERRUPTED = 130


def say(message: str) -> None:
    """Messages go to stderr, so that stdout holds results alone."""
    typer.echo(f"softchef: {message}", err=True)


def status_of(error: Exception) -> int | None:
    """The exit status for an error that is the input's doing; None for a fault of ours."""
    from caselib import RecipeError
    from cbr import NoAnswerError, QueryError
    from generation import WriterError
    from ontologies import OntologyError
    from psl import PslError

    if isinstance(error, NoAnswerError):
        return NO_ANSWER
    is_bad_input = isinstance(error, QueryError | RecipeError | OntologyError | PslError | WriterError)
    return BAD_INPUT if is_bad_input else None


def report(error: Exception, place: str = "") -> int:
    """Say what went wrong, and return its exit status. A fault of ours is raised again."""
    status = status_of(error)
    if status is None:
        raise error
    say(f"{place + ': ' if place else ''}{'no answer: ' if status == NO_ANSWER else ''}{error}")
    return status


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End the command with a message and a status in place of a traceback."""
    try:
        yield
    except Exception as error:
        raise typer.Exit(report(error)) from error
