"""What an answer is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from caselib import Ingredient, Recipe
from cbr.query import Query
from cbr.wording import amount, listed, plain_name


class Change(NamedTuple):
    """A line replaced, added (no `old`), removed (no `new`) or given another amount.

    `score` is the engine's value for it, or None where the query left no choice.
    """

    old: Ingredient | None
    new: Ingredient | None
    score: float | None = None

    @property
    def action(self) -> Literal["replace", "add", "remove", "adjust"]:
        if self.old is None or self.new is None:
            return "add" if self.old is None else "remove"
        return (
            "adjust" if self.old.food == self.new.food and amount(self.old) != amount(self.new) else "replace"
        )

    def __str__(self) -> str:
        if self.old and self.new and self.action == "adjust":
            return f"Change {plain_name(self.old.food)} from {amount(self.old)} to {amount(self.new)}."
        if self.old and self.new and self.old.food == self.new.food:
            return f'Replace "{self.old.text}" with "{self.new.text}".'
        lines = " with ".join(_described(line) for line in (self.old, self.new) if line)
        return f"{self.action.capitalize()} {lines}."


@dataclass(frozen=True)
class Answer:
    """A retrieved case, and the recipe made from it.

    Attributes:
        changes: In the case's own amounts, before any scaling.
        score: The engine's `RecommendTarget` for the case.
        rank: The case's place among those of the right kind before adaptation was weighed.
        to_buy: The foods beyond the pantry.
        scaling: What was then done for the query's servings and units, in words.
        explanation: Why this case and each change, if that was asked for.
        mode: Whether the steps are the case's own, edited, or the neural writer's.
        reason: Why the steps are edited although neural ones were asked for.
    """

    query: Query
    case: Recipe
    recipe: Recipe
    changes: tuple[Change, ...]
    score: float
    rank: int
    to_buy: tuple[str, ...] = ()
    scaling: str = ""
    explanation: tuple[str, ...] = ()
    mode: Literal["edited", "neural"] = "edited"
    reason: str = ""

    @property
    def adaptation(self) -> str:
        """The changes in words."""
        return " ".join(filter(None, [*map(str, self.changes), self.scaling])) or "No change is needed."

    @property
    def shopping(self) -> str:
        """The foods to buy, in words; "" if there are none."""
        return f"To buy: {listed(list(map(plain_name, self.to_buy)))}." if self.to_buy else ""

    @property
    def steps_note(self) -> str:
        """Where the steps come from, in words."""
        if self.mode == "neural":
            return "Steps: neural."
        return f"Steps: edited, not neural ({self.reason.rstrip('.')})." if self.reason else "Steps: edited."


def _described(line: Ingredient) -> str:
    name = plain_name(line.food) or line.text
    return f"{name} ({amount(line)})" if amount(line) else name
