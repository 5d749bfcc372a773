"""Blocks of terms: held, or grounded again whenever they are read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from psl.facts.table import Table
from psl.grounding.term_kernels import Terms


class Deferred(NamedTuple):
    """A block that is not held. A solve reads it only a few times, and joining is quicker than a disk.

    Attributes:
        tables: Those whose indexes its join uses.
    """

    terms: int
    entries: int
    ground: Callable[[], Terms]
    tables: Sequence[Table]


Block = Terms | Deferred


def terms_of(block: Block) -> Terms:
    return block.ground() if isinstance(block, Deferred) else block


def size_of(block: Block) -> tuple[int, int]:
    """Its terms and their entries."""
    return block[:2] if isinstance(block, Deferred) else (len(block.constants), len(block.variables))
