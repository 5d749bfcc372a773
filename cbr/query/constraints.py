"""What a query means: its foods in the ontology's names, and the promises that every answer keeps."""

import copy
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from caselib import KINDS, Ingredient, Recipe, find_kind
from caselib.steps import Reading, Reference
from cbr.errors import NoAnswerError, QueryError
from cbr.query.foodlists import names_on
from cbr.query.query import Query, require_few_wants
from ontologies import Ontology
from ontologies.names import name_key

#: In every kitchen. Kinds of water, such as tonic, are not.
_ALWAYS_THERE = ("Water", "Tap water", "Ice", "Ice cube", "Crushed ice", "Hot water")


class Constraints:
    """A query with its names looked up.

    Raises:
        UnknownFoodError, QueryError: A food, diet or kind is unknown.
    """

    def __init__(self, query: Query, ontology: Ontology, kinds: Collection[str] = KINDS) -> None:
        self.ontology = ontology
        self.want = self._foods(query.want)
        self.avoid = self._foods(query.avoid)
        require_few_wants(self.want)
        self.have = None if query.have is None else self._foods(query.have)
        self.diets = tuple(dict.fromkeys(_diet(name, ontology) for name in query.diets))
        self.kind = _kind(query.kind, kinds) if query.kind else None
        self.missing = 0 if self.have is None else query.missing
        self.prefer = {
            name: float(degree or 1) for name, _, degree in (taste.partition(":") for taste in query.prefer)
        }
        self._harms: dict[str, str] = {}
        self._avoided = self._avoided_foods()
        self._at_hand = self._foods_at_hand()

    def buying(self, foods: Collection[str]) -> "Constraints":
        """These constraints after a trip to the shop."""
        richer = copy.copy(self)
        richer._at_hand = None if self._at_hand is None else self._at_hand.union(foods)
        return richer

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The wanted foods, less any that another one already meets: white rum makes "rum" needless."""
        is_a = self.ontology.is_a
        return tuple(
            food
            for position, food in enumerate(self.want)
            if not any(
                is_a(other, food) and (at < position or not is_a(food, other))
                for at, other in enumerate(self.want)
            )
        )

    def require_consistent(self) -> None:
        """Raise `NoAnswerError` if the query itself rules out every kind of a food that it wants."""
        for food in self.want:
            if not any(map(self.permits, self.ontology.kinds(food))):
                remedy = "" if self.harm(food) else "; add it to them, or allow it with --missing 1"
                raise NoAnswerError(f"{food} is wanted, but it {self.objection(food)}{remedy}")

    def permits(self, food: str) -> bool:
        """Whether the food may be an ingredient, if need be as one of those to buy."""
        return not (self.harm(food) if self.missing else self.objection(food))

    def objection(self, food: str) -> str:
        """Why the food may not be an ingredient, as the end of a sentence; "" if it may."""
        if harm := self.harm(food):
            return harm
        return "" if self._at_hand is None or food in self._at_hand else "is not among the available foods"

    def barred(self, foods: Iterable[str]) -> list[str]:
        """Those of these foods, in the ontology's names, to which there is an objection."""
        allowed = [self.ontology.fitting(diet) for diet in self.diets]
        allowed += [] if self._at_hand is None else [self._at_hand]
        if not allowed:
            return [food for food in foods if food in self._avoided]
        usable = frozenset.intersection(*allowed).difference(self._avoided)
        return [food for food in foods if food not in usable]

    def harm(self, food: str) -> str:
        """Like `objection`, for the avoided foods and the diets alone."""
        if food not in self._harms:
            self._harms[food] = self._harm(food)
        return self._harms[food]

    def _harm(self, food: str) -> str:
        if food in self._avoided:
            avoided = self._avoided[food]
            return "is to be avoided" if avoided == food else f"counts as {avoided}, which is to be avoided"
        for diet in self.diets:
            if not self.ontology.fits_diet(food, diet):
                return f"is not known to fit the diet {diet!r}"
        return ""

    def line_objection(self, line: Ingredient) -> str:
        """Like `objection`, for a whole line: "tuna in oil" holds oil too."""
        others = (f"comes with {food}, which {self.harm(food)}" for food in line.also if self.harm(food))
        return self.objection(line.food) or next(others, "")

    def step_objection(self, reference: Reference) -> str:
        """Why a step may not name this food. Words for listed foods ask for nothing more to buy."""
        food = reference.mention.food
        if not reference.listed:
            return self.objection(food)
        if self.ontology.is_group(food) and food not in self._avoided:
            return ""
        # "Dark rum" for the list's white rum reads as a second bottle; "lime juice" for its limes does not.
        is_a, contains = self.ontology.is_a, self.ontology.contains
        is_covered = any(
            contains(listed, food) or (contains(food, listed) and not is_a(food, listed))
            for listed in reference.listed
        )
        return self.harm(food) if is_covered else self.objection(food)

    def title_objection(self, food: str) -> str:
        """Why a title may not name this food. A title adds nothing, so only a known clash counts."""
        ruled_out = (other for diet in self.diets for other in self.ontology.diets[diet].rules_out)
        clashes = food in self._avoided or any(self.ontology.contains(food, other) for other in ruled_out)
        return self.harm(food) if clashes else ""

    def meets(self, food: str, wanted: str) -> bool:
        """Whether the food may be used, and is the wanted one or a kind of it."""
        return food in self.ontology.kinds(wanted) and self.permits(food)

    def lacking(self, foods: Collection[str]) -> list[str]:
        """The needs that none of these foods meets."""
        return [wanted for wanted in self.needs if not any(self.meets(food, wanted) for food in foods)]

    def faults(self, recipe: Recipe) -> Iterator[str]:
        """Every promise that a recipe breaks. An answer has none."""
        reading = Reading(recipe, self.ontology)
        if self.kind and recipe.kind != self.kind:
            yield f"it is not a {self.kind}"
        for wanted in self.lacking(reading.foods):
            yield f"it has no {wanted}"
        for line in recipe.ingredients:
            if objection := self.line_objection(line):
                yield f"{line.food or line.text} {objection}"
        for reference in (reference for step in reading.steps for reference in step.foods):
            if objection := self.step_objection(reference):
                yield f"the steps name {reference.mention.food}, which {objection}"
        held = [food for line in recipe.ingredients for food in (line.food, *line.also)]
        held += [ref.mention.food for step in reading.steps for ref in step.foods if not ref.listed]
        for diet in self.diets:
            if pair := self.ontology.kept_apart(held, diet):
                yield f"it has {' with '.join(dict.fromkeys(pair))}, a mixture that is not {diet}"
        for stray in self.ontology.strays.intersection(self.avoid):
            texts = (recipe.title, *recipe.steps)
            if any(mention.food == stray for text in texts for mention in self.ontology.mentions(text)):
                yield f"its text names {stray}, which is to be avoided"
        for mention, *_ in reading.title:
            if objection := self.title_objection(mention.food):
                yield f"the title names {mention.food}, which {objection}"

    def _foods(self, names: Iterable[str]) -> tuple[str, ...]:
        """One text may list several: "gin, lime"."""
        ontology = self.ontology
        lists = (names_on(name, ontology) or [name] for name in names)
        return tuple(dict.fromkeys(ontology.require(name) for listed in lists for name in listed))

    def _avoided_foods(self) -> dict[str, str]:
        """Each food that is ruled out, with the avoided food that rules it out."""
        ontology = self.ontology
        avoided: dict[str, str] = {}
        for unwanted in self.avoid:
            holders = ontology.holders(unwanted)
            # The more specific wish wins: want lime, avoid citrus.
            for wanted in self.want:
                if ontology.contains(wanted, unwanted) and not ontology.is_a(unwanted, wanted):
                    holders -= ontology.kinds(wanted)
            avoided |= dict.fromkeys(holders, unwanted)
        return avoided

    def _foods_at_hand(self) -> frozenset[str] | None:
        """What a line may ask for: a specific food that may be used meets a general line."""
        if self.have is None:
            return None
        usable = [food for food in self.have if not self.harm(food)]
        general = (ancestor for food in usable for ancestor in self.ontology.ancestors(food))
        staples = (self.ontology.find(name) or name for name in _ALWAYS_THERE)
        return frozenset([*usable, *general, *staples])


def _diet(name: str, ontology: Ontology) -> str:
    diet = ontology.find_diet(name)
    if diet is None:
        raise QueryError(f"unknown diet {name!r:.60}; choose among: {', '.join(ontology.diets)}")
    return diet


def _kind(name: str, kinds: Collection[str]) -> str:
    kind = next((kind for kind in kinds if name_key(kind) == name_key(name)), None) or find_kind(name)
    if kind is None:
        raise QueryError(f"unknown kind {name!r:.60}; choose among: {', '.join(kinds)}")
    return kind
