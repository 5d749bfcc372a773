"""A recipe's title and steps, read against its list of ingredients."""

from functools import cached_property

from caselib.recipe import Recipe
from caselib.steps.heat import cooked_foods
from caselib.steps.listing import Listing
from caselib.steps.nouns import Nouns
from caselib.steps.products import Products
from caselib.steps.step import Reference, Step
from ontologies import Mention, Ontology


class Reading:
    """What a recipe's prose says. `foods` are those that it lists."""

    def __init__(self, recipe: Recipe, ontology: Ontology) -> None:
        self._recipe, self._ontology = recipe, ontology
        self.foods = tuple(dict.fromkeys(line.food for line in recipe.ingredients if line.food))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._step(text, self._found[text], self._products) for text in self._recipe.steps)

    def read(self, text: str) -> Step:
        """Any piece of prose, as if it came after the recipe's steps."""
        known = next((step for step in self.steps if step.text == text), None)
        return known or self._step(text, self._mentions(text), self._products.copy())

    def references(self, text: str) -> list[Reference]:
        """The foods that a piece of the recipe's prose names, in order."""
        return list(self.read(text).foods)

    def cooks(self, food: str) -> bool:
        """Whether the steps put the food on the heat, alone or in a mixture that it has joined."""
        return food in self._cooked

    @property
    def added_by_steps(self) -> list[str]:
        """The foods that the steps name and the list lacks, known or not: garnishes, mostly."""
        foods = (each.mention.food for step in self.steps for each in step.foods if not each.listed)
        return list(dict.fromkeys(foods))

    @cached_property
    def title(self) -> list[Reference]:
        """The known foods in the title. It names the dish too, so one that is not listed is not added."""
        title = self._recipe.title
        return [Reference(each, self._listing.in_title(each.food)) for each in self._mentions(title)]

    @property
    def in_title(self) -> list[str]:
        """The listed foods after which the recipe is named."""
        return list(dict.fromkeys(food for reference in self.title for food in reference.listed))

    def _step(self, text: str, mentions: list[Mention], products: Products) -> Step:
        nouns = Nouns(text, mentions, self._ontology, self._listing, products)
        return Step(text, tuple(nouns.foods), tuple(nouns.products))

    def _mentions(self, text: str) -> list[Mention]:
        """That one recipe lists "baking sheets" does not make them a food in the steps of another."""
        strays = self._ontology.strays
        # "Gluten-free" names what is not there.
        found = [each for each in self._ontology.mentions(text) if not text.startswith("-free", each.end)]
        return [mention for mention in found if mention.food not in strays or mention.food in self.foods]

    @cached_property
    def _found(self) -> dict[str, list[Mention]]:
        return {step: self._mentions(step) for step in self._recipe.steps}

    @cached_property
    def _listing(self) -> Listing:
        named = {mention.food for step in self._found.values() for mention in step}
        return Listing(self._recipe, self._ontology, named)

    @cached_property
    def _products(self) -> Products:
        return Products(self._recipe, self._ontology, self._listing)

    @cached_property
    def _cooked(self) -> frozenset[str]:
        return cooked_foods(self.steps, self.foods)
