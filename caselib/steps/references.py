"""Which ingredient a step means by each food that it names."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from caselib.recipe import Recipe
from ontologies import Mention, Ontology
from ontologies.names import name_key


class Reference(NamedTuple):
    """A food named in prose, and the listed foods that it stands for: none if the prose adds it."""

    mention: Mention
    listed: tuple[str, ...]


class Reading:
    """A recipe's title and steps, read against its list of ingredients."""

    def __init__(self, recipe: Recipe, ontology: Ontology) -> None:
        self._ontology = ontology
        self.foods = tuple(dict.fromkeys(line.food for line in recipe.ingredients if line.food))
        mentions = [self._mentions(step) for step in recipe.steps]
        named = {mention.food for step in mentions for mention in step}
        self._unnamed = [food for food in self.foods if food not in named]
        self._meanings: dict[tuple[str, str], tuple[str, ...]] = {}
        self.steps = [
            [self._reference(step, mention) for mention in found]
            for step, found in zip(recipe.steps, mentions, strict=True)
        ]
        self.title = self.references(recipe.title)

    def references(self, text: str) -> list[Reference]:
        """The foods that a piece of the recipe's prose names, in order."""
        return [self._reference(text, mention) for mention in self._mentions(text)]

    @property
    def added_by_steps(self) -> list[str]:
        """The foods that the steps name and the list lacks: garnishes, mostly."""
        foods = (reference.mention.food for step in self.steps for reference in step if not reference.listed)
        return list(dict.fromkeys(foods))

    @property
    def in_title(self) -> list[str]:
        """The listed foods after which the recipe is named."""
        return list(dict.fromkeys(food for reference in self.title for food in reference.listed))

    def _mentions(self, text: str) -> list[Mention]:
        """That one recipe lists "baking sheets" does not make them a food in the steps of another."""
        strays, found = self._ontology.strays, self._ontology.mentions(text)
        return [mention for mention in found if mention.food not in strays or mention.food in self.foods]

    def _reference(self, text: str, mention: Mention) -> Reference:
        if mention.food in self.foods:
            return Reference(mention, (mention.food,))
        is_definite = text[: mention.start].lower().endswith("the ") or text[mention.end - 1] == "s"
        key = (mention.food, name_key(text[mention.start : mention.end]) if is_definite else "")
        if key not in self._meanings:
            self._meanings[key] = tuple(next(filter(None, self._readings(*key)), ()))
        return Reference(mention, self._meanings[key])

    def _readings(self, named: str, definite: str) -> Iterator[list[str]]:
        """The listed foods that a name may stand for, likeliest first."""
        is_a, contains = self._ontology.is_a, self._ontology.contains
        # "The rum" for white rum, "the juices" for all of them.
        yield [food for food in self.foods if is_a(food, named)]
        # "The lemon juice" where the list has lemons.
        alike = [food for food in self.foods if _share_a_word(food, named)]
        yield [food for food in alike if contains(named, food)]
        # Loose words for a food that no step names properly: "the lemon" for lemon juice.
        yield [
            food
            for food in self._unnamed
            if is_a(named, food) or (food in alike and (contains(food, named) or self._kin(food, named)))
        ]
        # "The peppers" for bell peppers, where bare "pepper" is the spice.
        yield [food for food in self.foods if definite and name_key(food).endswith(f" {definite}")]

    def _kin(self, first: str, second: str) -> bool:
        return self._ontology.ancestors(first)[:1] == self._ontology.ancestors(second)[:1]


@lru_cache(maxsize=1 << 16)
def _share_a_word(first: str, second: str) -> bool:
    return not set(name_key(first).split()).isdisjoint(name_key(second).split())
