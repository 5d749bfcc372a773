"""A recipe's title and steps, read against its list of ingredients."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from caselib.recipe import Recipe
from caselib.steps import lexicon
from caselib.steps.actions import is_verb
from caselib.steps.heat import cooked_foods
from caselib.steps.step import Product, Reference, Step
from caselib.steps.tokens import Span, Tokens
from ontologies import Mention, Ontology
from ontologies.names import name_key, stem

_WORD = re.compile(r"[^\W\d_]+")


class Reading:
    """What a recipe's prose says. `foods` are those that it lists."""

    def __init__(self, recipe: Recipe, ontology: Ontology) -> None:
        self._recipe, self._ontology = recipe, ontology
        self.foods = tuple(dict.fromkeys(line.food for line in recipe.ingredients if line.food))
        self._found = {step: self._mentions(step) for step in recipe.steps}
        named = {mention.food for step in self._found.values() for mention in step}
        self._unnamed = [food for food in self.foods if food not in named]
        self._meanings: dict[tuple[str, str], tuple[str, ...]] = {}

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(map(self.read, self._recipe.steps))

    @cached_property
    def title(self) -> list[Reference]:
        return [
            self._reference(self._recipe.title, mention) for mention in self._mentions(self._recipe.title)
        ]

    def read(self, text: str) -> Step:
        """Any piece of prose, as if it were one of the recipe's steps."""
        mentions = self._found[text] if text in self._found else self._mentions(text)
        foods, products = [self._reference(text, mention) for mention in mentions], []
        for index, (_, start, end) in enumerate(mentions):
            if text[start:end].lower() in lexicon.FOOD_VERBS:
                tokens = Tokens(text)
                if is_verb(tokens, tokens.at(start), may_be_food=True):
                    foods[index] = foods[index]._replace(form="verb")
        for found in _WORD.finditer(text):
            word = found[0].lower()
            is_product = stem(word) in lexicon.PRODUCTS and word != "mix"
            if not is_product and word not in lexicon.FOOD_PARTICIPLES:
                continue
            if any(start <= found.start() < end for _, start, end in mentions):
                continue
            if is_product:
                products.append(Product(word, Span(*found.span())))
            elif food := self._ontology.find(lexicon.FOOD_PARTICIPLES[word]):
                listed = tuple(each for each in self.foods if self._ontology.is_a(each, food))
                foods.append(Reference(Mention(food, *found.span()), listed, "participle"))
        return Step(text, tuple(sorted(foods, key=lambda each: each.mention.start)), tuple(products))

    def references(self, text: str) -> list[Reference]:
        """The foods that a piece of the recipe's prose names, in order."""
        return list(self.read(text).foods)

    def cooks(self, food: str) -> bool:
        """Whether the steps put the food on the heat, alone or in a mixture that it has joined."""
        return food in self._cooked

    @cached_property
    def _cooked(self) -> frozenset[str]:
        return cooked_foods(self.steps, self.foods)

    @property
    def added_by_steps(self) -> list[str]:
        """The foods that the steps name and the list lacks: garnishes, mostly."""
        foods = (each.mention.food for step in self.steps for each in step.foods if not each.listed)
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
