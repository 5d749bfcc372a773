"""Whether a noun in a step is something that the recipe itself makes."""

import copy
import re
from functools import cached_property

from caselib.recipe import Recipe
from caselib.steps.lexicon import PRODUCTS, WORDS, Making
from caselib.steps.listing import Listing
from caselib.steps.places import Place, Role
from ontologies import Ontology
from ontologies.names import name_key, stem, stems

#: What follows these in a title is not its dish: "Lamb Curry with Raita", "Syrup for Pancakes".
_BEYOND_THE_DISH = re.compile(
    r" (?:with|for|in|on|over|from|au|aux|al|alla|a la|à la|con|de|di) |[(,:]| [-–—] ", re.I
)
_ORDINAL = re.compile(r"(?: (?:[IVX]+|\d+|[Rr]ecipe))+\W*$")
_HEADING = re.compile(
    r"(?:^|(?<=[.!] ))(?:(?:for|to (?:make|prepare)|make|prepare)(?: the)? ([^.:,;\d]{3,40})(?:[:,]|\.|$)"
    r"|(?:the )?([^.:,;\d]{3,30}):)",
    re.IGNORECASE,
)
_REACH = {"served": Role.SERVED, "added": Role.ADDED, "": Role.WORKED}


def _either(dish: str) -> list[str]:
    """ "Mayonnaise or Aioli" names two dishes, but "Beef or Lamb Stew" one."""
    names = re.split(" or ", dish, flags=re.IGNORECASE)
    return [dish] if " " in names[-1] else names


class Products:
    """What one recipe makes, by its title, its headings and what it lists."""

    def __init__(self, recipe: Recipe, ontology: Ontology, listing: Listing) -> None:
        self._recipe, self._ontology, self._listing = recipe, ontology, listing
        #: The last words of what has been found to be made here.
        self._made: set[str] = set()
        self._formed: frozenset[str] = frozenset()

    def copy(self) -> "Products":
        """For reading a text that must not change how later ones are read."""
        other = copy.copy(self)
        other._made = set(self._made)
        return other

    def makes(self, word: str, food: str, place: Place, *, is_formed: bool = False) -> bool:
        """`word` ends the noun's name, and `food` is what the ontology calls it, if anything.

        What `is_formed`, as in "until a cream forms", comes of what is in the bowl.
        """
        head = stem(word)
        if place.foreign:
            return False
        if is_formed and head in PRODUCTS:
            self._formed |= {head}
        if head in self._formed and (is_formed or place.given):
            return True
        is_made = head in self._made or self._is_evident(head, food, place)
        if is_made and not place.is_new:
            self._made.add(head)
        return is_made

    def is_named(self, word: str) -> bool:
        """Whether the title's dish or a heading ends in this word."""
        return stem(word) in self._names

    def is_the_dish(self, food: str) -> bool:
        """Whether the title's dish or a heading is this food, whatever a step calls it."""
        return name_key(food) in self._names

    def could_make(self, name: str) -> bool:
        """Whether the list has what a thing of this name is made from."""
        return any(map(self._has, PRODUCTS.get(name_key(name), ())))

    def has_named(self, words: str) -> bool:
        """Whether all these words are in the title or in a heading."""
        return stems(words) <= self._title.union(*map(stems, self._headings))

    def _is_evident(self, head: str, food: str, place: Place) -> bool:
        if head in PRODUCTS:
            if head in self._names:
                return any(self._has(making) or not making.bought for making in PRODUCTS[head])
            is_known = place.given or head in self._title
            reached = (making for making in PRODUCTS[head] if is_known or place.role <= _REACH[making.reach])
            return any(map(self._has, reached))
        if head in self._names:
            # "Chicken" as a title or a heading is made of chicken, and so must list it.
            return not any(self._ontology.is_a(food, kind) for kind in WORDS["never_made"])
        return not food and head in self._title and place.role < Role.ADDED

    def _has(self, making: Making) -> bool:
        return not making.needs or not making.needs.isdisjoint(self._listing.stems)

    @cached_property
    def _title(self) -> frozenset[str]:
        """Its stems, less those of what the dish is for."""
        return stems(self._recipe.title.lower().partition(" for ")[0])

    @cached_property
    def _headings(self) -> list[str]:
        """Such as "For the raita:" and "Make the sauce.", in the steps or before a line."""
        labels = (line.text for line in self._recipe.ingredients if ":" in line.text)
        found = (match for text in (*self._recipe.steps, *labels) for match in _HEADING.finditer(text))
        return [match[1] or match[2] for match in found]

    @cached_property
    def _names(self) -> frozenset[str]:
        """The last words of the title's dish and of the headings."""
        names = (self._recipe.title, *self._headings)
        dishes = (_ORDINAL.sub("", _BEYOND_THE_DISH.split(name)[0].strip()) for name in names)
        return frozenset(name_key(name).rpartition(" ")[2] for dish in dishes for name in _either(dish))
