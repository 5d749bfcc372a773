"""A corpus, its recipes and its reviews."""

import random
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Entry:
    """A recipe as the corpus has it. `calories` is low, medium or high."""

    id: str
    title: str
    ingredients: tuple[str, ...]
    steps: tuple[str, ...]
    source: str
    is_drink: bool = False
    calories: str | None = None
    author: str | None = None


class Review(NamedTuple):
    """A user's dated interaction with a recipe. Only the order of the times matters."""

    user: str
    recipe: str
    time: float


@dataclass(frozen=True)
class Corpus:
    """Recipes, each once, in three splits.

    Attributes:
        splits: The recipes of each of `SPLITS`.
        users: The users of each recipe, by its id.
        histories: Each user's recipes in the training split; no held-out recipe is in any history.
        is_dated: Whether the reviews have dates. If so, each history is oldest first.
    """

    splits: dict[str, list[Entry]]
    users: dict[str, list[str]]
    histories: dict[str, list[Entry]]
    is_dated: bool = False

    def history_before(self, user: str, entry: Entry, rng: random.Random) -> list[Entry]:
        """The user's recipes before this one, newest last; without dates, all their others in any order."""
        history = self.histories.get(user, [])
        if self.is_dated:
            return list(takewhile(lambda other: other.id != entry.id, history))
        others = [other for other in history if other.id != entry.id]
        return rng.sample(others, len(others))
