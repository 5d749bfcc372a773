"""One recipe, with what retrieval and adaptation need to know of it."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast

from caselib import Ingredient, Recipe
from caselib.lines.measures import POURED, Mix, is_garnish, is_poured, stated_size
from caselib.steps import Reading, Reference, Step, is_ready
from cbr.cases.tables import case_key
from cbr.cookery.book import Cookery
from ontologies import Mention

#: A seasoning that makes up more of a dish than this is its body: the parsley in tabbouleh.
_LARGEST_MINOR_SHARE = 0.15
_LARGEST_SPARE_SHARE = 0.3
_ONE_GLASS = 200

Function = TypeVar("Function", bound=Callable[..., Any])


class Sentence(NamedTuple):
    """A sentence that is read on its own, and the position of its step."""

    step: int
    read: Step


class Case:
    """A recipe under `key`, the constant that stands for it in the rules. It is read only when asked for."""

    def __init__(
        self,
        cookery: Cookery,
        position: int,
        kind: str | None,
        foods: tuple[str, ...],
        load: Callable[[], Recipe],
    ) -> None:
        self.cookery, self.position, self.kind, self.foods, self._load = cookery, position, kind, foods, load
        self.key, self.scales = case_key(position), cookery.scales
        #: What the functions marked `remembered` have worked out about this case.
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def recipe(self) -> Recipe:
        return self._load()

    def lines(self, food: str) -> list[Ingredient]:
        """Mostly one, but a recipe may list a food twice."""
        return [line for line in self.recipe.ingredients if line.food == food]

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.recipe, self.scales.ontology)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(
            Sentence(at, step if len(step.sentences) == 1 else self.reading.read(step.text[slice(*span)]))
            for at, step in enumerate(self.reading.steps)
            for span in step.sentences
        )

    def naming(self, line: Ingredient) -> list[int]:
        """The positions of the sentences that mean this line.

        A food's lines are listed in the order of their use, so each but the last has one sentence.
        """
        found = [
            at
            for at, (_, read) in enumerate(self.sentences)
            if any(line.food in each.listed for each in read.foods)
        ]
        lines = self.lines(line.food)
        if len(found) < len(lines) or lines.count(line) != 1:
            return found
        place = lines.index(line)
        return found[place : None if place == len(lines) - 1 else place + 1]

    @cached_property
    def also_named(self) -> tuple[str, ...]:
        """The foods that it holds without listing them: a step's garnish, the oil of "tuna in oil"."""
        in_lines = (
            food
            for line in self.recipe.ingredients
            if not line.claims
            for food in (*line.also, *line.unknown)
        )
        return tuple(dict.fromkeys([*self.reading.added_by_steps, *in_lines]))

    @cached_property
    def weights(self) -> dict[str, float]:
        """About how many grams there are of each food."""
        grams, is_in = self.scales.grams, self.cookery.is_in
        return {
            food: 0.0
            if is_in("weightless", food)
            else sum(grams(line, self.kind) for line in self.lines(food))
            for food in self.foods
        }

    @cached_property
    def shares(self) -> dict[str, float]:
        total = sum(self.weights.values()) or 1.0
        return {food: round(weight / total, 4) for food, weight in self.weights.items()}

    def foods_in(self, group: str) -> list[str]:
        """Its foods whose job is this one, or is in this group."""
        return [food for food in self.foods if self.cookery.is_in(group, food)]

    @cached_property
    def title(self) -> list[Reference]:
        """The foods that its title names, even inside the name of a dish: "Scallion Pancakes"."""
        ontology, found = self.scales.ontology, [each for each in self.reading.title if each.listed]
        for word in re.finditer(r"[^\W\d]+", self.recipe.title):
            food = ontology.find(word[0])
            if (
                food
                and not ontology.is_group(food)
                and not any(each.span.start <= word.start() < each.span.end for each in found)
            ):
                listed = tuple(each for each in self.foods if ontology.is_a(each, food))
                found += [Reference(Mention(food, *word.span()), listed)] * bool(listed)
        return [*found, *(each for each in self.reading.title if not each.listed)]

    @cached_property
    def in_title(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(food for each in self.title for food in each.listed))

    @cached_property
    def minor(self) -> tuple[str, ...]:
        """The garnishes and seasonings: foods without which the recipe is still itself."""

        def is_minor(food: str) -> bool:
            lines = self.lines(food)
            if all(line.optional or is_garnish(line, self.kind) for line in lines):
                return True
            is_small = self.shares[food] <= _LARGEST_MINOR_SHARE or not any(
                line.unit if self.kind == "drink" else line.quantity for line in lines
            )
            return self.scales.jobs.of(food).optional and is_small

        return tuple(food for food in self.foods if food not in self.in_title and is_minor(food))

    @cached_property
    def dispensable(self) -> frozenset[str]:
        """The minor foods, and those whose loss leaves a recipe that still works."""
        jobs = Counter(self.job(food) for food in self.foods if food not in self.minor)
        is_in, is_heap = self.cookery.is_in, self.cookery.course(self.kind).heap

        def can_go(food: str) -> bool:
            has_twin = bool(self.job(food)) and jobs[self.job(food)] > 1
            if food in self.in_title or self.shares[food] > _LARGEST_SPARE_SHARE:
                return False
            if self.kind == "drink" or is_in("dressing", food):
                return has_twin
            return is_heap and not is_in("structural", food) and self.foods_in("protein") != [food]

        return frozenset([*self.minor, *filter(can_go, self.foods)])

    @cached_property
    def sweetness(self) -> float:
        """Grams of sugar in 100 g."""
        properties = self.scales.ontology.properties
        return sum(share * (properties(food).sugar or 0) for food, share in self.shares.items())

    @cached_property
    def baking(self) -> int | None:
        """The position of the last sentence that puts something in the oven; None if none does."""
        bakes = (
            at
            for at, (_, read) in enumerate(self.sentences)
            for each in read.actions
            if each.family == "bake"
        )
        return max(bakes, default=None)

    @cached_property
    def strained_out(self) -> frozenset[str]:
        """The foods that are not named again after a liquid is strained, as a stock's onion is not."""
        is_in, cooking, gone = self.cookery.is_in, set[str](), set[str]()
        for _, read in () if self.kind == "drink" else self.sentences:
            named = {food for each in read.foods for food in each.listed}
            cooking, gone = cooking | named, gone - named
            for action in read.actions:
                objects = {food for at in action.objects for food in read.foods[at].listed}
                if action.family == "blend":
                    cooking = set()
                elif action.family == "strain" and not any(is_in("solid", food) for food in objects):
                    gone |= cooking
        return frozenset(gone)

    @cached_property
    def mix(self) -> Mix:
        """A drink's contents."""
        return Mix.of([self.scales.mix(line) for line in self.recipe.ingredients])

    @cached_property
    def servings(self) -> float:
        """The recipe's own number, or else the glasses that a drink fills, or what is usual for its kind."""
        if self.recipe.servings:
            return self.recipe.servings
        if self.kind == "drink":
            return max(1, round(self.mix.volume / _ONE_GLASS - 0.25))
        return self.cookery.course(self.kind).serves

    @cached_property
    def pouring_unit(self) -> str:
        """The unit in which it measures its liquids; "" if it pours none."""
        units = [line.unit for line in self.recipe.ingredients if is_poured(line, self.kind)]
        return min(units, key=lambda unit: (-units.count(unit), POURED.get(unit, 30)), default="")

    @cached_property
    def is_metric(self) -> bool:
        sizes = (size[1] for line in self.recipe.ingredients if (size := stated_size(line)))
        units = {*(line.unit for line in self.recipe.ingredients), *sizes}
        return bool(units & {"g", "kg", "ml", "cl"}) or units.isdisjoint(("cup", "oz", "fl oz", "lb"))

    def job(self, food: str) -> str:
        return self.scales.jobs.of(food).name

    def is_raw(self, line: Ingredient) -> bool:
        """Whether the line's food must still be cooked."""
        return not is_ready(line, self.scales.ontology)

    def cooks(self, food: str) -> bool:
        """Whether it takes this food raw and puts it on the heat."""
        return all(map(self.is_raw, self.lines(food))) and self.reading.cooks(food)


def remembered(function: Function) -> Function:
    """For a function of a case and of hashable values. Its results last as long as the case does."""

    @wraps(function)
    def looked_up(case: Case, *arguments: Hashable) -> Any:
        key = (function, *arguments)
        if key not in case.memo:
            case.memo[key] = function(case, *arguments)
        return case.memo[key]

    return cast(Function, looked_up)
