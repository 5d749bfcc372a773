"""What can be done to a case, and what was chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from caselib import Ingredient
from cbr.cases.case import Case
from cbr.cases.precedents import Precedent
from cbr.cookery.substitutions import Substitution

if TYPE_CHECKING:
    import psl


class Edit(NamedTuple):
    """One line, and those that take its place: none for a removal. An addition has no `old`.

    A food that only the steps name has an `old` that is not among the case's lines.

    Attributes:
        how: The table's entry, if the edit follows one.
        precedent: For an addition, the recipe that shows where it goes.
        score: The engine's value for it; None where the query left no choice.
    """

    old: Ingredient | None
    new: tuple[Ingredient, ...]
    how: Substitution | None = None
    precedent: Precedent | None = None
    score: float | None = None

    @property
    def only_adjusts(self) -> bool:
        """Whether it is the same line in another amount."""
        lines = (self.old, *self.new)
        contents = {line and (line.food, line.also, line.unknown, line.claims) for line in lines}
        return len(lines) == 2 and len(contents) == 1


class Move(NamedTuple):
    """The rules' names for a food in and one out. Either may be `NOTHING`; the same twice is a purchase."""

    new: str
    old: str


class Offer(NamedTuple):
    """What a move would do, and the degree of each plan predicate, such as WORKS, that holds of it."""

    edits: tuple[Edit, ...]
    facts: Mapping[str, float]
    meets: tuple[str, ...] = ()
    buys: tuple[str, ...] = ()
    role: str = ""


class Slot(NamedTuple):
    """The lines of a case that have one food in one role, and so are changed together.

    Attributes:
        name: Its name in the rules: the food, with the role if another slot has that food too.
        objection: Why it cannot stay, as the end of a sentence; "" if it can.
    """

    name: str
    lines: tuple[Ingredient, ...]
    role: str = ""
    objection: str = ""

    @property
    def food(self) -> str:
        return self.lines[0].food


class Options(NamedTuple):
    """What is wrong with a case, and the moves that may mend it.

    Attributes:
        forced: Edits that leave no choice, such as "tuna in oil" losing an oil that is avoided.
    """

    case: Case
    lacks: list[str]
    must_go: Mapping[str, Slot]
    moves: Mapping[Move, Offer]
    forced: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Plan:
    """A case with the moves that make it fit, the edits that they come to, and the solve that chose them."""

    options: Options
    moves: tuple[Move, ...]
    edits: tuple[Edit, ...]
    score: float
    result: "psl.Result"

    @property
    def case(self) -> Case:
        return self.options.case

    @property
    def to_buy(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(food for move in self.moves for food in self.options.moves[move].buys))


class Refusal(NamedTuple):
    """Why a case cannot be made to fit, as the end of a sentence."""

    case: Case
    reason: str


def edited_lines(case: Case, edits: tuple[Edit, ...]) -> tuple[Ingredient, ...]:
    """The case's list after the edits. What is new to it comes last."""
    changed = {edit.old: edit.new for edit in edits}
    own = case.recipe.ingredients
    kept = (new for line in own for new in changed.get(line, (line,)))
    return (*kept, *(new for edit in edits if edit.old not in own for new in edit.new))
