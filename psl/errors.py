"""What can be wrong with a model, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_SHOWN_COLUMNS = 120


@dataclass(frozen=True)
class Location:
    """A place in a file or a rule's text. Lines and columns count from 1."""

    source: str
    line: int
    column: int = 1
    text: str = ""

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The line, cut to a screen's width, over a caret."""
        start = max(0, self.column - _SHOWN_COLUMNS + 20)
        shown = self.text[start : start + _SHOWN_COLUMNS].replace("\t", " ")
        return f"    {shown}\n    {' ' * (self.column - 1 - start)}^"


class PslError(Exception):
    """Bad input: what is wrong, where, and what to do about it."""

    def __init__(self, problem: str, remedy: str = "", location: Location | None = None) -> None:
        super().__init__(problem, remedy, location)
        self.problem, self.remedy, self.location = problem, remedy, location

    def __str__(self) -> str:
        lines = [f"{self.location}: {self.problem}" if self.location else self.problem]
        if self.location and self.location.text:
            lines.append(self.location.excerpt())
        return "\n".join([*lines, self.remedy] if self.remedy else lines)


class RuleError(PslError):
    """A rule does not parse, or does not fit the predicates."""


class DataError(PslError):
    """Facts, or a file that describes them, cannot be used."""


class TooLargeError(PslError):
    """Memory and disk together cannot hold the program."""


class InfeasibleError(PslError):
    """The hard rules cannot all hold. `clash` has ground rules that prove it."""

    clash: tuple[object, ...] = ()


class NotSolvedError(PslError):
    """The solver stopped before it reached the optimum."""


class WorkersLostError(PslError):
    """A cluster has no worker left to finish the work."""


class PortingWarning(UserWarning):
    """Java PSL reads a rule in another way."""


@contextmanager
def needing(purpose: str) -> Iterator[None]:
    """Around an import of a library that the engine can be installed without."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        raise PslError(f"{purpose} needs {library}.", f"Install it: pip install {library}") from None


def suggest(name: str, known: Iterable[str], otherwise: str) -> str:
    """A remedy that offers the names nearest to a misspelt one."""
    import difflib

    by_upper = {candidate.upper(): candidate for candidate in known}
    near = difflib.get_close_matches(name.upper(), by_upper, n=3)
    return f"Did you mean {' or '.join(by_upper[match] for match in near)}?" if near else otherwise
