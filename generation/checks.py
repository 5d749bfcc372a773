"""The guarantees: what every neural text must meet. They are judged from the text alone."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from caselib.steps.tokens import Tokens
from generation.listing import WORDING, Listing, Sentence, Text, stems_of

#: No run of this many words and marks may come twice, unless the draft has it twice.
_LONG_RUN = 12


@dataclass(frozen=True)
class Checks:
    """What a text is held to.

    Attributes:
        implied: The foods that need no name, because the draft speaks of them as "the dry ingredients" or so.
        allowed: The unlisted foods that the draft names and the text may keep.
        to_cook: The raw foods, each with its least minutes on the heat, short of a test that it is done.
        draft: The edited steps, if there are any.
    """

    listing: Listing
    to_cook: Mapping[str, float] = field(default_factory=dict)
    implied: Collection[str] = ()
    allowed: Collection[str] = ()
    draft: Sequence[Sentence] = ()

    def missing(self, text: Sequence[Sentence]) -> list[str]:
        return [food for food in self.listing.unnamed(text) if food not in self.implied]

    def food_faults(self, text: Sequence[Sentence]) -> list[str]:
        """Those that the model can mend, as it mends an addition or a removal."""
        faults = [f"left out {self.listing.name(food)}" for food in self.missing(text)]
        strays = (s.words(one) for s in text for one in s.strays if one.mention.food not in self.allowed)
        return faults + [f"named {words}, which is not on the list" for words in strays]

    def other_faults(self, text: Text) -> Iterator[str]:
        listing, said = self.listing, [stems_of(sentence.text) for sentence in text]
        avoided = [
            sentence.words(one) for sentence in text for one in sentence.named if listing.is_avoided(one)
        ]
        unknown = [name for name in listing.avoid if not listing.ontology.find(name)]
        for name in (*avoided, *(name for name in unknown if any(stems_of(name) <= words for words in said))):
            yield f"named {name}, which is avoided"
        if _repeats(text) - _repeats(self.draft):
            yield "repeated itself"
        if not text or not (self.draft or text[-1].text.endswith((".", "!", ")"))):
            yield "broke off"
        if _shakes_bubbles(text, listing) and not _shakes_bubbles(self.draft, listing):
            yield "shook a fizzy drink"
        for food, least in self.to_cook.items():
            if not text.reading.cooks(food):
                yield f"left {listing.name(food)} uncooked"
            elif minutes_on_heat(text, food) < least and not _tests_doneness(text):
                yield f"cooked {listing.name(food)} for less time than the case does"


def minutes_on_heat(text: Sequence[Sentence], food: str) -> float:
    """The least that the sentences with heat take, from the food's first mention on."""
    first = next((at for at, sentence in enumerate(text) if food in sentence.foods), 0)
    return sum(one.step.minutes for one in text[first:] if any(action.heats for action in one.step.actions))


def _shakes_bubbles(text: Sequence[Sentence], listing: Listing) -> bool:
    fizzy = {food for food in listing.lines if listing.jobs.of(food).name in WORDING["fizzy"]}
    is_poured = False
    for sentence in text:
        starts = [one.span.start for one in sentence.named if fizzy.issuperset(one.listed)]
        for action in sentence.step.actions:
            if action.family in ("shake", "blend") and (
                is_poured or any(at < action.clause.end for at in starts)
            ):
                return True
        is_poured |= bool(starts)
    return False


def _tests_doneness(text: Sequence[Sentence]) -> bool:
    return any(sign in sentence.text for sentence in text for sign in WORDING["done"])


def _repeats(text: Sequence[Sentence]) -> Counter[object]:
    """Sentences, long runs and foods within an enumeration, each as often as it comes again."""
    said: list[object] = [sentence.text.lower() for sentence in text]
    words = Tokens(" ".join(sentence.text for sentence in text)).words
    said += (tuple(words[at : at + _LONG_RUN]) for at in range(len(words) - _LONG_RUN + 1))
    again = Counter(said) - Counter(set(said))
    for sentence in text:
        enumerated, end = set[object](), 0
        for one in sentence.named:
            if set(Tokens(sentence.text[end : one.span.start]).words) - {",", "and", "the"}:
                enumerated = set()
            again[sentence.words(one)] += sentence.words(one) in enumerated
            enumerated.add(sentence.words(one))
            end = one.span.end
    return +again
