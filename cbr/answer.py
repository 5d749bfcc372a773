"""What an answer is made of."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from caselib import Ingredient, Recipe
from caselib.lines.amounts import split_amount
from caselib.lines.wording import amount, listed, plain_name
from caselib.nutrition import Nutrition
from cbr.query.query import Query

_MOST_REASONS = 4


class Change(NamedTuple):
    """A line replaced, added (no `old`), removed (no `new`) or given another amount.

    A line that becomes several, as an egg becomes flaxseed and water, has a change for each.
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


class Why(NamedTuple):
    """The rules' forces on a case, or on the change of `old` for `new`; "" stands for no food.

    Each force is a rule's wording and how hard it pushes, above 0 if in favour. The strongest come first.
    `suits` says what the case already does for the query.
    """

    subject: str
    old: str = ""
    new: str = ""
    forces: tuple[tuple[str, float], ...] = ()
    suits: tuple[str, ...] = ()

    def __str__(self) -> str:
        said = " ".join(self.suits)
        favours = [wording for wording, force in self.forces if force > 0 and wording not in said]
        sides = {
            "For": [*self.suits, *favours[:_MOST_REASONS]],
            "Against": [wording for wording, force in self.forces if force < 0][:_MOST_REASONS],
        }
        return " ".join(
            [f"{self.subject}.", *(f"{side}: {'; '.join(said)}." for side, said in sides.items() if said)]
        )


@dataclass(frozen=True)
class Answer:
    """A retrieved case, and the recipe made from it.

    Attributes:
        changes: In the amounts that the recipe shows, after any scaling.
        score: The engine's `RecommendTarget` for the case.
        rank: The case's place among those of the right kind before adaptation was weighed.
        to_buy: The foods beyond the pantry.
        scaling: What was then done for the query's servings, scale and units, in words.
        why: The forces behind the case and each change, if an explanation was asked for.
        balance: A drink's strength (%), sugar and acid (g in 100 ml): the case's, and the recipe's.
        refitted: The new foods for which the steps changed in more than a name: a step, a verb or a time.
        imbalance: How those differ in words, if they could not be kept alike.
        mode: Whether the steps are the case's own, edited, or the neural writer's.
        reason: Why the steps are edited although neural ones were asked for.
        nutrition: The case's and the recipe's. Either is None if too little of it has figures.
    """

    query: Query
    case: Recipe
    recipe: Recipe
    changes: tuple[Change, ...]
    score: float
    rank: int
    to_buy: tuple[str, ...] = ()
    scaling: str = ""
    why: tuple[Why, ...] = ()
    balance: tuple[tuple[float, ...], tuple[float, ...]] | None = None
    mode: Literal["edited", "neural"] = "edited"
    reason: str = ""
    imbalance: str = ""
    refitted: tuple[str, ...] = ()
    nutrition: tuple[Nutrition | None, Nutrition | None] = (None, None)

    @property
    def adaptation(self) -> str:
        """The changes in words."""
        groups = (list(own) for _, own in groupby(self.changes, lambda each: id(each.old or each)))
        said = [*map(_said, groups), self.imbalance, self.scaling]
        return " ".join(filter(None, said)) or "No change is needed."

    @property
    def explanation(self) -> tuple[str, ...]:
        """`why` in sentences, and what became of an adapted drink's balance."""
        if not (self.why and self.changes and self.balance):
            return tuple(map(str, self.why))
        strength, sugar, acid = zip(*self.balance, strict=True)
        balance = (
            "Its strength goes from {:.1f}% to {:.1f}%, and in 100 ml its sugar from {:.1f} g to {:.1f} g "
            "and its acid from {:.2f} g to {:.2f} g."
        )
        return (*map(str, self.why), balance.format(*strength, *sugar, *acid))

    @property
    def shopping(self) -> str:
        """The foods to buy, in words; "" if there are none."""
        return f"To buy: {listed(self.shopping_list)}." if self.to_buy else ""

    @property
    def shopping_list(self) -> list[str]:
        """Each food to buy, with its amounts."""
        lines = self.recipe.ingredients
        own = ([amount(line) for line in lines if line.food == food and amount(line)] for food in self.to_buy)
        return [
            f"{plain_name(food)} ({' + '.join(amounts)})" if amounts else plain_name(food)
            for food, amounts in zip(self.to_buy, own, strict=True)
        ]

    @property
    def nutrition_note(self) -> str:
        """The recipe's nutrients in words, with the case's where they differ; "" if they are not known."""
        before, after = self.nutrition
        if after is None:
            return ""
        earlier = before if before and self.changes else after
        said = (
            f"{name} {new}" + f" (was {old})" * (old != new)
            for (name, new), old in zip(after.worded().items(), earlier.worded().values(), strict=True)
        )
        return (
            f"Nutrition of {'a serving' if after.servings else 'the whole recipe'}: {', '.join(said)}. "
            f"Estimated from {min(after.covered, earlier.covered):.0%} of its weight."
        )

    @property
    def steps_note(self) -> str:
        """Where the steps come from, in words."""
        if self.mode == "neural":
            return "Steps: neural."
        return f"Steps: edited, not neural ({self.reason.rstrip('.')})." if self.reason else "Steps: edited."


def _said(changes: list[Change]) -> str:
    """The changes of one line in a sentence."""
    old, news = changes[0].old, [_described(each.new) for each in changes if each.new]
    return f"Replace {_described(old)} with {listed(news)}." if old and len(news) > 1 else str(changes[0])


def _described(line: Ingredient) -> str:
    name = (
        split_amount(line.text).rest.partition(",")[0] if line.claims else plain_name(line.food) or line.text
    )
    return f"{name} ({amount(line)})" if amount(line) else name
