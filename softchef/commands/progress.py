"""How far a long command has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from softchef.commands.status import say

_SECONDS_A_LINE = 5


@contextmanager
def progress(what: str, done: int, total: int) -> Iterator[Callable[[], None]]:
    """Gives what to call each time that one more is done."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(what, completed=done, total=total)
            yield lambda: bar.advance(task)
        return
    said_at = time.monotonic()

    def advance() -> None:
        nonlocal done, said_at
        done += 1
        if time.monotonic() - said_at >= _SECONDS_A_LINE:
            said_at = time.monotonic()
            say(f"{done} of {total} {what}")

    yield advance
