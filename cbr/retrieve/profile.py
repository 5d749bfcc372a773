"""What is known of the cook who asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from caselib import User
from cbr.rules.swaps import Pairs

if TYPE_CHECKING:
    from psl import Rule


@dataclass(frozen=True)
class Profile:
    """A cook's tastes, in the terms of one library. Their limits are part of the query. Swaps are (new, old).

    Attributes:
        kept: The positions of the cases that they accepted or corrected.
        rejected: Those of the cases that they do not want again.
        listed: Their own substitutions.
        refused: The swaps that they rejected.
        weights: Their own weights for some of the rules.
    """

    user: User | None = None
    kept: tuple[int, ...] = ()
    rejected: tuple[int, ...] = ()
    listed: Pairs = ()
    refused: frozenset[tuple[str, str]] = frozenset()
    weights: Mapping["Rule", float] = field(default_factory=dict)


ANYONE = Profile()
