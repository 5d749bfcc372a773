"""All that is settled about a request before the first word is written."""

from collections.abc import Sequence
from dataclasses import dataclass

from caselib import Ingredient
from caselib.kinds import guess_kind
from generation.errors import WriterError
from generation.examples import HISTORY_LENGTH, Prompt, title_words
from generation.flow import follow
from generation.foods import Food
from generation.linking import link_steps, sentences_of
from generation.listing import Listed, listed_foods
from generation.natures import Nature, natures_of
from generation.request import Request
from generation.traits import HOT_METHODS, KINDS, estimate_calories, kind_of, methods_in
from generation.vocabulary import Vocabulary
from generation.words import split_words, stem
from ontologies import Ontology


@dataclass(frozen=True)
class Brief:
    """The model's prompt, and what its text will be held to.

    Attributes:
        natures: Those of each food.
        must_cook: The places on the list of the foods that the steps have to cook.
    """

    prompt: Prompt
    foods: tuple[Listed, ...]
    natures: tuple[Nature, ...]
    must_cook: frozenset[int]
    avoid: tuple[str, ...]
    ontology: Ontology

    def having(self, nature: Nature) -> frozenset[int]:
        """The places of the foods that have this nature, or any of these."""
        return frozenset(place for place, natures in enumerate(self.natures) if natures & nature)

    def allows(self, food: str) -> bool:
        """Whether the steps may say this food: it is a listed one, their class, water or ice."""
        if any(self.ontology.is_a(listed.food, food) for listed in self.foods):
            return True
        return _is_water(food) and not self.avoids(food)

    def avoids(self, food: str) -> bool:
        """Whether the food is, or holds, something to avoid."""
        return any(self.ontology.contains(food, other) or _key(food) == _key(other) for other in self.avoid)


def make_brief(request: Request, ontology: Ontology, vocabulary: Vocabulary) -> Brief:
    """Read the request. Its edited steps, or else its case's, show how the recipe is made."""
    foods = listed_foods(request, ontology, vocabulary)
    if not foods:
        raise WriterError(f'"ingredients" is {request.ingredients!r:.60}; it names no food, so add one')
    avoid = tuple(name for name in request.avoid if split_words(name))
    for name in avoid:
        if any(ontology.find(name) == food.food or _key(name) == _key(food.name) for food in foods):
            raise WriterError(f'{name!r} is in both "ingredients" and "avoid"; take it out of one')

    known_steps = tuple(request.fallback) or (request.case.steps if request.case else ())
    kind = _kind(request, foods, known_steps, ontology)
    natures = tuple(natures_of(food, ontology) for food in foods)
    methods = methods_in(split_words(" ".join(known_steps))) if known_steps else None
    must_cook = _must_cook(foods, natures, kind, known_steps, is_edited=bool(request.fallback))
    if must_cook and methods is not None and methods.isdisjoint(HOT_METHODS):
        methods = None
    seen = tuple(food.seen for food in foods)
    titles = (title_words(recipe.title) for recipe in request.history[-HISTORY_LENGTH:])
    calories = request.calories or estimate_calories(seen)
    prompt = Prompt(title_words(request.title), seen, kind, calories, tuple(filter(None, titles)), methods)
    return Brief(prompt, foods, natures, must_cook, avoid, ontology)


def _kind(request: Request, foods: Sequence[Listed], steps: Sequence[str], ontology: Ontology) -> str:
    lines = [Ingredient(food.name, food.food) for food in foods]
    kind = (request.case and request.case.kind) or guess_kind(request.title, lines, ontology)
    if kind is None:
        kind = kind_of(request.title, steps)
    return kind if kind in KINDS else "dish"


def _must_cook(
    foods: Sequence[Listed], natures: Sequence[Nature], kind: str, steps: Sequence[str], is_edited: bool
) -> frozenset[int]:
    """The raw foods, less those that the known steps name and never heat, as in a sour or a ceviche."""
    raw = {place for place, nature in enumerate(natures) if nature & (Nature.RAW_FLESH | Nature.RAW_STARCH)}
    if not steps:
        return frozenset(() if kind == "drink" else raw)
    tokens = link_steps(steps, [Food(tuple(split_words(food.name))) for food in foods], keep_chat=True)
    if is_edited and not follow(sentences_of(tokens)).has_heat:
        return frozenset()
    sentences = sentences_of(tokens)
    # The benefit of the doubt goes to cooking: any heat from a food's first mention on counts as its own.
    first = {place: next((at for at, words in enumerate(sentences) if place in words), None) for place in raw}
    return frozenset(
        place
        for place, at in first.items()
        if (at is None and (kind != "drink" or follow(sentences).has_heat))
        or (at is not None and follow(sentences[at:]).has_heat)
    )


def _key(name: str) -> list[str]:
    return [stem(word) for word in split_words(name)]


def _is_water(food: str) -> bool:
    return _key(food) in (["water"], ["ice"], ["ice", "cube"], ["ice", "water"], ["crushed", "ice"])
