"""Tell the user how a long run is going."""

import sys
import time
from collections.abc import Callable

Report = Callable[[str], None]


def silent(message: str) -> None:
    """The default report."""


class StderrReport:
    """Says nothing for the first seconds, so that short runs stay quiet; then a line every so often."""

    def __init__(self, quiet_seconds: float = 2.0) -> None:
        self._started = time.monotonic()
        self._due = self._started + quiet_seconds

    def __call__(self, message: str) -> None:
        now = time.monotonic()
        if now >= self._due:
            elapsed = now - self._started
            self._due = now + min(1 + elapsed / 10, 30)
            print(f"[{elapsed:5.0f} s] {message}", file=sys.stderr)


def report_for(progress: bool | Report) -> Report:
    return progress if callable(progress) else StderrReport() if progress else silent
