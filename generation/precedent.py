"""What a request's case, or its edited steps, show of how the recipe is made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from generation.figures import Time, in_model_units, times_in
from generation.flow import COLD, follow
from generation.linking import Token, relink, sentences_of
from generation.listing import Listed, listed_foods
from generation.naming import Name, as_named, point_at_foods, without_absent
from generation.natures import Nature, flesh_class, natures_of
from generation.request import Request
from generation.vocabulary import Vocabulary
from generation.words import split_words
from ontologies import Ontology
from ontologies.names import stem

_BY_MACHINE = {"blender": "blend", "shaker": "shake"}


@dataclass(frozen=True)
class Precedent:
    """Known steps; empty if the request has none.

    Attributes:
        tokens: The steps, pointing at the request's foods.
        names: What edited steps call each food that they name.
        times: How often each time occurs in each setting.
        flesh_times: Those of them in which meat, fish or eggs are cooked.
        spellings: Each temperature as the steps write it.
        cooked: For each class of meat, fish or egg that the steps cook, for how many minutes.
        left_raw: The classes of those that they use and never cook, as a sour does its egg.
        foreign: The stems of the names of the case's foods that are not on the list.
    """

    tokens: tuple[Token, ...] = ()
    names: Mapping[int, Name] = field(default_factory=dict)
    times: Mapping[tuple[str, Time], int] = field(default_factory=dict)
    flesh_times: Sequence[tuple[str, Time]] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    cooked: Mapping[str, float] = field(default_factory=dict)
    left_raw: frozenset[str] = frozenset()
    foreign: frozenset[str] = frozenset()


def read_precedent(
    request: Request, foods: Sequence[Listed], ontology: Ontology, vocabulary: Vocabulary
) -> Precedent:
    """From the edited steps if there are any, else from the case's own."""
    case = request.case
    own = listed_foods([line.text for line in case.ingredients], None, ontology, vocabulary) if case else ()
    steps, spellings = in_model_units(request.fallback or (case.steps if case else ()))
    cast = foods if request.fallback else own
    tokens, names = point_at_foods(steps, cast, ontology)
    tokens = _with_machine_verbs(without_absent(tokens) if request.fallback else tokens)
    course = follow(tokens)
    times = Counter(
        (flow.setting(phrase), time) for flow, phrase in course for time in times_in(phrase.tokens)
    )

    end = course[-1][0]
    cooked: dict[str, float] = {}
    left_raw = set()
    for place, food in enumerate(cast):
        if natures_of(food, ontology) & Nature.RAW_FLESH:
            kind = flesh_class(food, ontology)
            if place in end.cooked:
                cooked[kind] = max(cooked.get(kind, 0), end.cooked[place])
            elif not end.cooked:
                left_raw.add(kind)
    flesh = {place for place, food in enumerate(cast) if natures_of(food, ontology) & Nature.RAW_FLESH}
    flesh_times = [
        (flow.setting(phrase), time)
        for flow, phrase in course
        for time in times_in(phrase.tokens)
        if flow.setting(phrase) != COLD and flesh & flow.worked_by(phrase)
    ]
    if not request.fallback:
        tokens, names = list(relink(tokens, as_named(own), as_named(foods))), {}
    listed = {stem(word) for food in foods for word in food.words}
    foreign = {stem(word) for food in own for word in split_words(food.name)} - listed
    return Precedent(
        tuple(tokens), names, times, flesh_times, spellings, cooked, frozenset(left_raw), frozenset(foreign)
    )


def _with_machine_verbs(tokens: list[Token]) -> list[Token]:
    """To "mix" in a blender is to blend, and in a shaker to shake, unless the steps do that anyway."""
    for machine, verb in _BY_MACHINE.items():
        if machine in tokens and verb not in tokens and "spoon" not in tokens:
            start = tokens.index(machine) - sentences_of(tokens[: tokens.index(machine) + 1])[-1].index(
                machine
            )
            if "mix" in tokens[start:]:
                tokens[tokens.index("mix", start)] = verb
    return tokens
