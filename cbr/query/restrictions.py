"""Avoided foods and diets, under one rule: a food passes only if it is known to be free."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from shlex import quote

from caselib import Ingredient
from caselib.lines.linewords import PARTS, parts_of
from ontologies import Ontology
from ontologies.diets import ALLERGENS


class Restrictions:
    """What a query's avoided foods and diets rule out. Reasons are worded as the end of a sentence.

    Attributes:
        avoided: Each food that is not known to be free of an avoided one, with that one.
    """

    def __init__(
        self, ontology: Ontology, avoid: Sequence[str], diets: Sequence[str], want: Collection[str] = ()
    ) -> None:
        self._ontology, self._diets = ontology, diets
        self._suspects = {unwanted: _suspects(unwanted, want, ontology) for unwanted in avoid}
        self.avoided: dict[str, str] = {}
        for unwanted, suspects in self._suspects.items():
            self.avoided |= dict.fromkeys(suspects, unwanted)
        self._harms: dict[tuple[str, tuple[str, ...]], str] = {}

    def harm(self, food: str, claims: tuple[str, ...] = ()) -> str:
        """Why the food may not be used, even in a form that fits the claimed diets; "" if it may."""
        if (food, claims) not in self._harms:
            self._harms[food, claims] = self._harm(food, claims)
        return self._harms[food, claims]

    def line_harm(self, line: Ingredient) -> str:
        """Like `harm`, for all that a line holds. A food that is known to clash is named first."""
        is_linked = self._ontology.find(line.food) is not None
        if is_linked and (harm := self.harm(line.food, line.claims)):
            return harm
        for food in line.also:
            if harm := self.harm(food, line.claims):
                return f"comes with {food}, which {harm}"
        if not is_linked:
            return self.harm(line.food, line.claims)
        if line.unknown and (doubt := self._doubt(line.claims)):
            word = line.unknown[0]
            harmless = "" if self._ontology.names_in(word) else ", or with --harmless if it adds no food"
            return f"has {word!r}, which is not known and {doubt} ({_declaring(word)}{harmless})"
        return ""

    def surely_breaks(self, food: str) -> bool:
        """Whether the food is known to hold something that is ruled out, and is not only suspected of it."""
        ontology = self._ontology
        ruled_out = [other for diet in self._diets for other in ontology.diets[diet].rules_out]
        ruled_out += [unwanted for unwanted, suspects in self._suspects.items() if food in suspects]
        return any(ontology.contains(food, other) for other in ruled_out)

    def _harm(self, food: str, claims: tuple[str, ...]) -> str:
        ontology = self._ontology
        known = ontology.find(food)
        for unwanted, suspects in self._suspects.items():
            is_suspect = known is None or known in suspects
            if is_suspect and not _clears(claims, unwanted, ontology):
                if food == unwanted:
                    return "is to be avoided"
                if ontology.contains(food, unwanted):
                    return f"counts as {unwanted}, which is to be avoided"
                return f"may hold {unwanted}, which is to be avoided{self._remedy(food)}"
        for diet in self._diets:
            if not (ontology.fits_diet(food, diet) or self._fits_by_claim(known, diet, claims)):
                return f"is not known to fit the diet {diet!r}{self._remedy(food)}"
        return ""

    def _doubt(self, claims: tuple[str, ...]) -> str:
        """What something unknown may break."""
        for unwanted in self._suspects:
            if not _clears(claims, unwanted, self._ontology):
                return f"may hold {unwanted}"
        unmet = (diet for diet in self._diets if not self._fits_by_claim(None, diet, claims))
        return next((f"may break the diet {diet!r}" for diet in unmet), "")

    def _fits_by_claim(self, food: str | None, diet: str, claims: tuple[str, ...]) -> bool:
        """Whether the claims answer for all that the diet has against a food; None may be any food."""
        if not claims or diet in claims:
            return bool(claims)
        ontology = self._ontology
        ruled_out = ontology.diets[diet].rules_out
        held = [other for other in ruled_out if food is None or food in ontology.may_hold(other)]
        return bool(held) and all(_clears(claims, other, ontology) for other in held)

    def _remedy(self, food: str) -> str:
        known = self._ontology.find(food)
        if known is not None and known not in self._ontology.unknown:
            return ""
        return f" ({_declaring(food)})"


def _declaring(name: str) -> str:
    return f"declare it: softchef library declare {quote(name)} --holds FOOD"


def _suspects(unwanted: str, want: Collection[str], ontology: Ontology) -> frozenset[str]:
    """A want never cancels an avoid, unless it is itself a kind of what is avoided: lime, but no citrus."""
    spared = (
        wanted for wanted in want if ontology.is_a(wanted, unwanted) and not ontology.is_a(unwanted, wanted)
    )
    # A lemon holds its juice, so it is no way round an avoid of lemon juice.
    wholes = (food for sort in PARTS for food in ontology.kinds(sort) if unwanted in parts_of(food, ontology))
    suspects = ontology.may_hold(unwanted).union(*map(ontology.kinds, wholes))
    return suspects.difference(*map(ontology.kinds, spared))


@lru_cache(maxsize=1 << 10)
def _clears(claims: tuple[str, ...], food: str, ontology: Ontology) -> bool:
    """Whether what fits the claimed diets is sure to be free of a food.

    Gluten-free spaghetti is free of wheat, but it is not free of spaghetti, so only an allergen or a kind of
    what a diet rules out is ever cleared.
    """
    for diet in claims:
        ruled_out = ontology.diets[diet].rules_out
        is_its_concern = food in ALLERGENS or any(ontology.is_a(food, other) for other in ruled_out)
        if is_its_concern and ontology.fitting(diet).isdisjoint(ontology.may_hold(food) - ontology.unknown):
            return True
    return False
