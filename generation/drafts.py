"""Mark a draft for the model. Rules say where the steps must change, and the network says what."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from caselib import Ingredient
from caselib.steps import Reference
from caselib.steps.tokens import Tokens, sentences
from generation.listing import WORDING, Listing, Sentence, stems_of, steps_of
from generation.prompt import GAP, GONE, NEW, Line, clean

_PREPARING = frozenset(WORDING["preparing"].split())
_UNTIL = re.compile(r",? (?:or )?(?:until|till) [^;]*$")


@dataclass(frozen=True)
class Draft:
    """Steps to be edited.

    Attributes:
        marked: Each sentence as the model reads it.
        added: The foods that the text has to bring in.
        swapped: For each food that is treated otherwise than the one it replaces, the name of that one.
        gone: The names of the foods that the text has to drop.
    """

    sentences: Sequence[Sentence]
    marked: Sequence[str]
    added: Collection[str]
    swapped: Mapping[str, str]
    gone: Sequence[str]

    @property
    def steps(self) -> tuple[str, ...]:
        return steps_of(zip(self.marked, (one.opens for one in self.sentences), strict=True))

    @property
    def gaps(self) -> int:
        return sum(GAP in text for text in self.marked)

    def lines(self, listing: Listing) -> list[Line]:
        """The list, with the marks that go with this draft."""
        marked = []
        for line in listing.parsed:
            is_added = any(listing.lines[food].text == line.text for food in self.added)
            was = "" if is_added else self.swapped.get(line.food, "")
            marked.append(Line(line.text, "added" if is_added else "swapped" if was else "line", was))
        return marked


def make_draft(
    text: Sequence[Sentence],
    added: Collection[str],
    swapped: Mapping[str, str],
    allowed: Collection[str] = (),
    case: Sequence[str] = (),
) -> Draft:
    """`allowed` are the unlisted foods that may stay, and `case` has the steps before they were edited."""
    marked, gone, subject = [], dict[str, str](), frozenset[str]()
    for sentence in text:
        strays = [one for one in sentence.strays if one.mention.food not in allowed]
        gone |= {one.mention.food: sentence.words(one).lower() for one in strays}
        # "Cook for 5 minutes" goes on with the foods of the sentence before it.
        subject = sentence.foods if sentence.foods or sentence.step.products else subject
        gap = _gap(sentence, subject, swapped.keys()) if not case or _is_unedited(sentence, case) else None
        marks = dict.fromkeys(strays, GONE) | {one: NEW for one in sentence.named if one.listed[0] in swapped}
        marked.append(with_marks(sentence.text[:gap], marks) + ("" if gap is None else GAP))
    return Draft(text, marked, added, swapped, list(gone.values()))


def with_marks(text: str, marks: Mapping[Reference, str]) -> str:
    """The text made clean, with a mark before each of these references in it."""
    starts = {one.span.start: mark for one, mark in marks.items() if one.span.start < len(text)}
    edges = [0, *sorted(starts), len(text)]
    first, *parts = (clean(text[start:end]) for start, end in pairwise(edges))
    return first + "".join(f"{starts[at]} {part}" for at, part in zip(edges[1:], parts, strict=False))


def changes_method(old: Ingredient, new: Ingredient, listing: Listing) -> bool:
    """Whether the new food is prepared or cooked otherwise than the old. Oil for butter is not."""
    before, after = (listing.jobs.of(line.food) for line in (old, new))
    is_a = listing.ontology.is_a
    is_other_class = any(is_a(old.food, kind) != is_a(new.food, kind) for kind in WORDING["classes"])
    is_solid = "poured" not in (before.form, after.form) and before.name != after.name
    if not stems_of(new.food).isdisjoint(WORDING["imitations"].split()):
        return False
    is_slower = listing.must_be_cooked(new) and not listing.must_be_cooked(old)
    return is_solid and (is_other_class or is_slower or after.name in WORDING["delicate"].split())


def _is_unedited(sentence: Sentence, case: Sequence[str]) -> bool:
    """Whether only its foods' names have changed. An editor's time is better than the model's guess."""
    names = {word for one in sentence.named for word in Tokens(sentence.words(one)).words}
    own = set(Tokens(sentence.text).words) - names - set(WORDING["fillers"].split())
    return any(own <= set(Tokens(step[slice(*span)]).words) for step in case for span in sentences(step))


def _gap(sentence: Sentence, subject: frozenset[str], swapped: Collection[str]) -> int | None:
    """Where the sentence begins to speak of an old food's preparation, doneness or time, if it does."""
    if subject.isdisjoint(swapped):
        return None
    step, until = sentence.step, _UNTIL.search(sentence.text)
    is_alone = subject <= set(swapped)
    is_heated = any(action.heats for action in step.actions)
    timed = [one.span.start for one in step.figures if one.kind in ("duration", "internal")]
    if is_alone and any(action.family in _PREPARING for action in step.actions):
        return 0
    if until and is_heated:
        about = {food for one in sentence.named if one.span.start > until.start() for food in one.listed}
        if not (about or subject).isdisjoint(swapped) and (about or is_alone):
            return 0 if is_alone and any(start < until.start() for start in timed) else until.start()
    is_probed = any(one.kind == "internal" for one in step.figures)
    return 0 if is_alone and timed and (is_heated or is_probed) else None
