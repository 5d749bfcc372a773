"""All that is settled about a request before the first word is written."""

from collections.abc import Sequence
from typing import NamedTuple

from caselib import Ingredient, Recipe, parse_line
from caselib.kinds import guess_kind
from caselib.steps.lexicon import WORDS
from caselib.steps.tokens import Tokens
from generation.checks import Checks, minutes_on_heat
from generation.drafts import Draft, changes_method, make_draft
from generation.errors import WriterError
from generation.listing import Listing, Text, stems_of
from generation.prompt import Line, Prompt
from generation.request import Request
from ontologies import Ontology


#: The most words in a sentence that does no more than add a food.
_TACKED_ON = 9


class Brief(NamedTuple):
    """The prompt for writing from the list, any draft to edit in its place, and the checks."""

    prompt: Prompt
    draft: Draft | None
    checks: Checks


def make_brief(request: Request, ontology: Ontology) -> Brief:
    avoid = [name for name in request.avoid if stems_of(name)]
    listing = Listing(request.title, request.ingredients, ontology, avoid, request.foods)
    if not listing.lines:
        raise WriterError(f'"ingredients" is {request.ingredients!r:.60}; it names no food, so add one')
    for name in avoid:
        if any(ontology.find(name) == food or stems_of(name) == stems_of(food) for food in listing.lines):
            raise WriterError(f'{name!r} is in both "ingredients" and "avoid"; take it out of one')
    like = request.case if request.case and request.case.steps else None
    lines = [Line(text) for text in request.ingredients if text.strip()]
    prompt = Prompt(request.title, lines, request.calories, history=request.history, like=like)
    if edited := listing.read(request.fallback):
        return Brief(prompt, *_editing(request, listing, edited, avoid))
    return Brief(prompt, None, Checks(listing, avoid, _to_cook(listing, like)))


def _editing(request: Request, listing: Listing, edited: Text, avoid: Sequence[str]) -> tuple[Draft, Checks]:
    swapped, added, ontology = {}, set(), listing.ontology
    for old, new in ([parse_line(text, ontology) for text in pair] for pair in request.changes):
        if new.food in listing.lines and not old.food:
            added.add(new.food)
        elif new.food in listing.lines and changes_method(old, new, listing):
            swapped[new.food] = old.food.lower()

    # A sentence that only tacks an added food on gives way to the model's place for it. A time shows more care.
    timed = {
        food for one in edited if "duration" in (each.kind for each in one.step.figures) for food in one.foods
    }
    tacked = [
        one for one in edited if one.foods and one.foods <= added - timed and one.text.count(" ") < _TACKED_ON
    ]
    text = [one for one in edited if one not in tacked] or edited
    # The cook's own steps may leave a food to be understood, or have words of their own for it.
    is_collective = any(not WORDS["collectives"].isdisjoint(Tokens(one.text).words) for one in text)
    unnamed, case = listing.unnamed(text), request.case or Recipe("", (), ())
    known = {food for one in text for food in one.foods} | {line.food for line in case.ingredients}
    implied = {food for food in unnamed if is_collective or food in known or request.changes} - added
    allowed = {
        one.mention.food for sentence in text for one in sentence.strays if not listing.is_avoided(one)
    }

    to_cook = {}
    for food, line in listing.lines.items():
        is_changed = food in added or food in swapped
        if listing.must_be_cooked(line) and (edited.reading.cooks(food) or is_changed):
            to_cook[food] = minutes_on_heat(edited, food) if ontology.is_a(food, "Meat") else 0.0
    draft = make_draft(
        listing, text, [food for food in unnamed if food not in implied], swapped, allowed, case.steps
    )
    return draft, Checks(listing, avoid, to_cook, implied, allowed, edited)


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
