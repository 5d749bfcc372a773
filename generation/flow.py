"""Follow the foods through the steps: which have been put together, and what has been done to them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from generation.linking import Token
from generation.words import word_set

COOKING = word_set(
    "cook cooking bake roast broil grill fry stir-fry deep-fry pan-fry saute sear simmer simmering boil poach "
    "steam braise stew microwave scramble brown barbecue hard-boil blanch"
)
_WARMING = word_set("heat melt toast warm oven skillet saucepan")
_VESSELS = word_set(
    "bowl skillet saucepan pot pan wok blender processor shaker pitcher glass glasses dish jar mug"
)
_FRESH = word_set("a another separate")
_CARRIED = word_set("mixture it them batter dough dressing sauce into over onto with transfer strain")
_GOES_ON = word_set("add stir season top sprinkle garnish fold then drizzle return finish gradually slowly")
_NOT_A_VERB_AFTER = word_set("a the golden preheat of")


@dataclass(frozen=True)
class Flow:
    """The state of the kitchen after some sentences. Foods are places on the list.

    Attributes:
        mixtures: The foods named so far, grouped by what has been put together.
        in_hand: The mixture that the last sentence worked on.
    """

    mixtures: tuple[frozenset[int], ...] = ()
    in_hand: frozenset[int] = frozenset()
    cooked: frozenset[int] = frozenset()
    said: frozenset[Token] = frozenset()
    has_heat: bool = False

    def after(self, sentence: Sequence[Token]) -> "Flow":
        """The state one sentence on."""
        flow = self
        for clause in clauses_of(sentence):
            flow = flow._after_clause(clause)
        return flow

    def _after_clause(self, clause: Sequence[Token]) -> "Flow":
        named = frozenset(token for token in clause if isinstance(token, int))
        said = self.said.union(clause)
        if clause[0] == "preheat":
            return replace(self, said=said, has_heat=True)
        worked = named | self.in_hand if self._goes_on(clause, named) else named
        worked = worked.union(*(mixture for mixture in self.mixtures if mixture & worked))
        others = tuple(mixture for mixture in self.mixtures if not mixture & worked)
        cooks = is_cooking(clause)
        return Flow(
            (*others, worked) if worked else others,
            worked,
            self.cooked | worked if cooks else self.cooked,
            said,
            self.has_heat or cooks or not _WARMING.isdisjoint(clause),
        )

    def _goes_on(self, clause: Sequence[Token], named: frozenset[int]) -> bool:
        """Whether the clause works on what the one before it did, rather than starting on something else."""
        if clause[0] in _GOES_ON:
            return True
        if (
            not _VESSELS.isdisjoint(clause)
            and not _FRESH.isdisjoint(clause)
            and clause[0] in ("bring", "fill")
        ):
            return False
        if not named:
            return True
        if not _VESSELS.isdisjoint(clause) and not _FRESH.isdisjoint(clause):
            return False
        return clause[0] not in COOKING and (clause[1] == "in" or not _CARRIED.isdisjoint(clause))


def follow(sentences: Iterable[Sequence[Token]]) -> Flow:
    """The state after these sentences."""
    flow = Flow()
    for sentence in sentences:
        flow = flow.after(sentence)
    return flow


def clauses_of(sentence: Sequence[Token]) -> Iterator[list[Token]]:
    """The parts between semicolons, each ending in a full stop."""
    clause: list[Token] = []
    for token in sentence:
        if token not in (";", "."):
            clause.append(token)
        elif clause:
            yield [*clause, "."]
            clause = []


def is_cooking(clause: Sequence[Token]) -> bool:
    """Whether the clause cooks something, which "preheat the grill" and "cooking spray" do not."""
    for before, word, following in zip([".", *clause], clause, [*clause[1:], "."], strict=False):
        if word in COOKING and before not in _NOT_A_VERB_AFTER and following not in ("spray", "pan", "sugar"):
            return True
    return "boil" in clause or "simmer" in clause
