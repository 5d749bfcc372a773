"""All that is settled about a request before the first word is written."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from caselib import Ingredient
from caselib.kinds import guess_kind
from generation.errors import WriterError
from generation.examples import Prompt, title_words
from generation.figures import is_oven_temperature
from generation.flow import follow
from generation.history import read_history
from generation.linking import Token
from generation.listing import Listed, in_sentence_case, listed_foods
from generation.natures import Nature, flesh_class, natures_of
from generation.plan import Stage, is_garbled, make_plan
from generation.precedent import Precedent, read_precedent
from generation.request import Request
from generation.speaking import spoken_names
from generation.traits import HOT_METHODS, KINDS, estimate_calories, kind_of, methods_in, unkept_promises
from generation.vocabulary import UNKNOWN, Vocabulary
from generation.words import split_words, stems_of
from ontologies import Ontology
from ontologies.names import stem


@dataclass(frozen=True)
class Brief:
    """The model's prompt, and what its text will be held to.

    Attributes:
        names: What to call each food at first, and later.
        natures: Those of each food.
        plan: The stages of the edited steps; none if there are none, or if they are a garbled cold drink's.
        must_cook: For each food that the steps have to cook, by its place, for how many minutes at least.
        untimed: The places of the meat and fish of a class that the case does not cook.
    """

    prompt: Prompt
    foods: tuple[Listed, ...]
    names: Sequence[tuple[str, str]]
    natures: tuple[Nature, ...]
    precedent: Precedent
    plan: Sequence[Stage]
    must_cook: Mapping[int, float]
    untimed: frozenset[int]
    avoid: tuple[str, ...]
    ontology: Ontology

    def having(self, nature: Nature) -> frozenset[int]:
        """The places of the foods that have this nature, or any of these."""
        return _having(self.natures, nature)

    @cached_property
    def oven_temperatures(self) -> list[str]:
        """Those of the known steps."""
        return [str(token) for token in self.precedent.tokens if is_oven_temperature(token)]

    @property
    def is_oven_bound(self) -> bool:
        """Whether the case's temperatures hold: it is a like dish, or it times the meat."""
        return bool(self.prompt.case) or any(self.must_cook.values())

    def followers(self, run: tuple[Token, ...]) -> Collection[Token]:
        """The tokens that follow these, two at most, in the known steps; always in the same order."""
        return self._followers.get(run, ())

    @cached_property
    def _followers(self) -> dict[tuple[Token, ...], dict[Token, None]]:
        tokens = self.precedent.tokens
        followers: dict[tuple[Token, ...], dict[Token, None]] = {}
        for at, token in enumerate(tokens):
            for size in (1, 2):
                followers.setdefault(tokens[max(0, at - size) : at], {})[token] = None
        return followers

    def allows(self, food: str) -> bool:
        """Whether the steps may say this food: it is a listed one, their class, water or ice."""
        if any(self.ontology.is_a(listed.food, food) for listed in self.foods):
            return not any(self.ontology.is_a(food, other) for other in self.avoid)
        return _is_water(food) and not self.avoids(food)

    def avoids(self, food: str) -> bool:
        """Whether the food is, or holds, something to avoid."""
        return any(
            self.ontology.contains(food, other) or stems_of(food) == stems_of(other) for other in self.avoid
        )


def make_brief(request: Request, ontology: Ontology, vocabulary: Vocabulary) -> Brief:
    """Read the request. Its edited steps, or else its case's, show how the recipe is made."""
    foods = listed_foods(request.ingredients, request.foods, ontology, vocabulary)
    if not foods:
        raise WriterError(f'"ingredients" is {request.ingredients!r:.60}; it names no food, so add one')
    avoid = tuple(name for name in request.avoid if split_words(name))
    for name in avoid:
        if any(ontology.find(name) == food.food or stems_of(name) == stems_of(food.name) for food in foods):
            raise WriterError(f'{name!r} is in both "ingredients" and "avoid"; take it out of one')

    kind = _kind(request, foods, ontology)
    natures = tuple(natures_of(food, ontology) for food in foods)
    precedent = read_precedent(request, foods, ontology, vocabulary)
    is_edited = bool(request.fallback and precedent.tokens)
    is_alike = is_edited or _is_alike(request, precedent, len(foods), kind)
    classes = {place: flesh_class(foods[place], ontology) for place in _having(natures, Nature.RAW_FLESH)}
    raw = _having(natures, Nature.RAW_FLESH | Nature.RAW_STARCH)
    plan: Sequence[Stage] = ()
    methods = methods_in(precedent.tokens)
    is_cold_drink = kind == "drink" and methods.isdisjoint(HOT_METHODS)
    is_loose = is_cold_drink and is_garbled(
        precedent.tokens, len(foods), lambda token: vocabulary.write(token) == UNKNOWN
    )
    if is_edited and not is_loose:
        plan = make_plan(precedent.tokens, len(foods), is_drink=kind == "drink")
        cooked = follow(precedent.tokens)[-1][0].cooked
        must_cook = {place: cooked[place] for place in raw if place in cooked}
    else:
        # Only a like recipe can show that eggs or fish are meant to stay raw, or how long eggs take.
        exempt = precedent.left_raw & {"Egg", "Fish"} if is_alike else set()
        must_cook = {
            place: precedent.cooked.get(own, 0) if is_alike or own != "Egg" else 0
            for place in raw
            if (own := classes.get(place, "")) not in exempt and not (kind == "drink" and own in ("Egg", ""))
        }
    untimed = frozenset(
        place
        for place in must_cook
        if not is_edited and classes.get(place, "Egg") not in ("Egg", *precedent.cooked)
    )

    # A case that cooks nothing cannot show how to cook what is raw.
    is_guide = is_alike and bool(precedent.tokens) and not (must_cook and methods.isdisjoint(HOT_METHODS))
    seen = tuple(food.seen for food in foods)
    prompt = Prompt(
        title_words(request.title),
        seen,
        kind,
        request.calories or estimate_calories(seen),
        history=read_history(request.history, vocabulary),
        methods=methods if is_edited or is_guide else None,
        case=precedent.tokens if is_alike else (),
        is_case_close=bool(plan),
    )
    usual = {} if request.foods else vocabulary.spoken
    names = [spoken_names(food, foods, avoid, ontology, usual) for food in foods]
    # Without given names, the steps keep to the words of the caller's own lines.
    for place, (text, is_general) in precedent.names.items() if request.foods else ():
        name, first = in_sentence_case(text, vocabulary), names[place][0]
        if not any(ontology.is_a(name, other) for other in avoid):
            is_kept = is_general or stem(name.lower()) != stem(first.lower())
            names[place] = (first if is_kept else name, name)
    return Brief(prompt, foods, names, natures, precedent, plan, must_cook, untimed, avoid, ontology)


def _is_alike(request: Request, precedent: Precedent, foods: int, kind: str) -> bool:
    """Whether the case is worth copying from. A small library's nearest recipe may be another dish."""
    if request.case is None:
        return False
    if unkept_promises(title_words(request.title), precedent.tokens) - set(title_words(request.case.title)):
        return False
    own, other = (
        {stem(word) for word in title_words(title)} for title in (request.title, request.case.title)
    )
    shared = len({token for token in precedent.tokens if isinstance(token, int)})
    # Dishes of the same staples can be made in any way; drinks of the same foods are made alike.
    least = 0.3 if own & other - {"and", "with", "the", "of", "in"} else 0.65 if kind == "drink" else 0.85
    return 2 * shared >= least * (foods + len(request.case.ingredients))


def _having(natures: Sequence[Nature], wanted: Nature) -> frozenset[int]:
    return frozenset(place for place, nature in enumerate(natures) if nature & wanted)


def _kind(request: Request, foods: Sequence[Listed], ontology: Ontology) -> str:
    lines = [Ingredient(food.name, food.food) for food in foods]
    stated = request.case.kind if request.case and request.fallback else None
    kind = stated or guess_kind(request.title, lines, ontology, request.fallback)
    if kind in (None, "other"):
        kind = kind_of(request.title, request.fallback)
    return kind if kind in KINDS else "dish"


def _is_water(food: str) -> bool:
    return stems_of(food) in (["water"], ["ice"], ["ice", "cube"], ["ice", "water"], ["crushed", "ice"])
