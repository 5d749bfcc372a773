"""All that is settled about a request before the first word is written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from caselib import Ingredient, Recipe, parse_line
from caselib.kinds import guess_kind
from caselib.steps.lexicon import WORDS
from caselib.steps.tokens import Tokens
from generation.checks import Checks, minutes_on_heat
from generation.drafts import Draft, changes_method, make_draft
from generation.errors import WriterError
from generation.listing import Listing, Text, stems_of, steps_of
from generation.prompt import Line, Prompt
from generation.request import Request
from ontologies import Ontology

#: The most words in a sentence that does no more than add a food.
_TACKED_ON = 9
#: In characters: more than the model can read.
_LONGEST_CASE = 5000


class Brief(NamedTuple):
    """The prompt for writing from the list, and the checks.

    Attributes:
        steps: The edited steps to start from, if there are any.
        swapped: For each food that is treated otherwise than the one it replaces, the name of that one.
    """

    prompt: Prompt
    checks: Checks
    steps: tuple[str, ...] = ()
    swapped: Mapping[str, str] = {}

    def mending(self, steps: Sequence[str]) -> Draft:
        """The draft that asks for the foods that the steps lack, and for unlisted ones to go."""
        text = self.checks.listing.read(steps)
        return make_draft(text, self.checks.missing(text), {}, self.checks.allowed)

    def refitting(self, steps: Sequence[str]) -> Draft:
        """The draft with gaps for what the steps still say of the foods that were replaced."""
        case = self.prompt.like.steps if self.prompt.like else ()
        return make_draft(self.checks.listing.read(steps), (), self.swapped, self.checks.allowed, case)


def make_brief(request: Request, ontology: Ontology) -> Brief:
    avoid = [name for name in request.avoid if stems_of(name)]
    listing = Listing(request.title, request.ingredients, ontology, avoid, request.foods)
    if not listing.lines:
        raise WriterError(f'"ingredients" is {request.ingredients!r:.60}; it names no food, so add one')
    for name in avoid:
        if any(ontology.find(name) == food or stems_of(name) == stems_of(food) for food in listing.lines):
            raise WriterError(f'{name!r} is in both "ingredients" and "avoid"; take it out of one')
    steps = tuple("\n".join(request.case.steps)[:_LONGEST_CASE].splitlines()) if request.case else ()
    like = replace(request.case, steps=steps) if request.case and steps else None
    lines = [Line(text) for text in request.ingredients if text.strip()]
    prompt = Prompt(request.title, lines, request.calories, history=request.history, like=like)
    if edited := listing.read(request.fallback):
        return _editing(prompt, request, listing, edited)
    return Brief(prompt, Checks(listing, _to_cook(listing, like)))


def _editing(prompt: Prompt, request: Request, listing: Listing, edited: Text) -> Brief:
    swapped, added, ontology = {}, set(), listing.ontology
    changes = [[parse_line(text.replace("_", " "), ontology) for text in pair] for pair in request.changes]
    for old, new in changes:
        if new.food in listing.lines and not old.food:
            added.add(new.food)
        elif new.food in listing.lines and changes_method(old, new, listing):
            swapped[new.food] = old.food.lower()

    # An added food that is only tacked on is placed anew. One with a figure, or a garnish, has its place.
    own = [one for one in edited if one.foods and one.foods <= added]
    loose = added.difference(*(one.foods for one in own if one.step.figures or "Garnish" in one.text))
    tacked = [one for one in own if one.foods <= loose and one.text.count(" ") < _TACKED_ON]
    text = [one for one in edited if one not in tacked] or edited
    # The cook's own steps may leave a food to be understood, or have words of their own for it.
    is_collective = any(not WORDS["collectives"].isdisjoint(Tokens(one.text).words) for one in text)
    unnamed, case = listing.unnamed(text), request.case or Recipe("", (), ())
    known = {food for one in text for food in one.foods} | {line.food for line in case.ingredients}
    implied = {food for food in unnamed if is_collective or food in known or request.changes} - added
    strays = (one for sentence in text for one in sentence.strays if not listing.is_avoided(one))
    allowed = {one.mention.food for one in strays} - {old.food for old, _ in changes}

    to_cook = {}
    for food, line in listing.lines.items():
        is_changed = food in added or food in swapped
        if listing.must_be_cooked(line) and (edited.reading.cooks(food) or is_changed):
            to_cook[food] = minutes_on_heat(edited, food) if ontology.is_a(food, "Meat") else 0.0
    steps = steps_of((one.text, one.opens) for one in text) if tacked else tuple(request.fallback)
    return Brief(prompt, Checks(listing, to_cook, implied, allowed, edited), steps, swapped)


def _to_cook(listing: Listing, like: Recipe | None) -> dict[str, float]:
    """Only a drink, or a like recipe that does so, leaves a raw food raw; and never meat."""
    ontology = listing.ontology
    is_drink = guess_kind(listing.title, list(listing.lines.values()), ontology, ()) == "drink"
    known = Listing(like.title, [line.text for line in like.ingredients], ontology) if like else listing
    steps = like.steps if like else ()
    text = known.read(steps)
    to_cook = {}
    for food, line in listing.lines.items():
        if not listing.must_be_cooked(line):
            continue
        alike = [own for own, its in known.lines.items() if steps and _is_alike(line, its, listing)]
        if ontology.is_a(food, "Meat"):
            # Red meat goes from steaks to stews, so only the same cut's time carries over.
            timed = (own for own in alike if own == food or ontology.is_a(own, "Poultry"))
            to_cook[food] = max((minutes_on_heat(text, own) for own in timed), default=0.0)
        elif any(map(text.reading.cooks, alike)) or not (alike or is_drink):
            to_cook[food] = 0.0
    return to_cook


def _is_alike(line: Ingredient, other: Ingredient, listing: Listing) -> bool:
    return listing.must_be_cooked(other) and listing.jobs.of(line.food) == listing.jobs.of(other.food)
