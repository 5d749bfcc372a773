"""Follow the foods through the steps: which have been put together, and how long each has been cooked."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from generation.actions import ACTIONS, COOKING, PUT, Phrase, phrases_of
from generation.figures import minutes_in, times_in
from generation.linking import Token
from generation.words import word_set

#: The setting of a time that passes away from the heat.
COLD = "cold"
VESSELS = word_set(
    "bowl skillet saucepan pot pan wok blender processor shaker pitcher glass glasses dish jar mug bag "
    "stockpot tumbler plate platter cooker oven sheet griddle boiler kettle fryer deep-fryer"
)
GLASSES = word_set("glass glasses mug mugs tumbler tumblers coupe flute flutes pitcher goblets jug")
#: Things made on the way, by which steps come back to what was put aside.
MADE = word_set(
    "mixture batter dough dressing vinaigrette sauce marinade patties meatballs balls burgers filling salad "
    "crust loaf everything vegetables meat skewers cakes topping glaze ingredients"
)
_FRESH = word_set("a an another separate small large medium")
_CARRYING = word_set("it them into over onto strain transfer return")
_OFF_HEAT = word_set("remove take drain transfer serve chill refrigerate cool rest stand let allow set")
_PREPARING = word_set("cut peel trim rinse")


class Flow(NamedTuple):
    """The state of the kitchen after some phrases. Foods are places on the list.

    Attributes:
        mixtures: The foods named so far, grouped by what has been put together; the one in hand is last.
        heat: The action that is cooking the mixture in hand, or `COLD`.
        cooked: The minutes for which each cooked food has been cooked; 0 if no time was given.
        vessel: The latest one that was named.
    """

    mixtures: tuple[frozenset[int], ...] = ()
    heat: str = COLD
    cooked: Mapping[int, float] = {}
    vessel: Token | None = None

    @property
    def in_hand(self) -> frozenset[int]:
        """The foods that the last phrase worked on."""
        return self.mixtures[-1] if self.mixtures else frozenset()

    @property
    def pieces(self) -> int:
        """How many separate things have been made."""
        return sum(map(bool, self.mixtures))

    def setting(self, phrase: Phrase) -> str:
        """How the next phrase cooks, or `COLD`. A bare "cook" or "stir" goes on with the heat that is on."""
        heat = self._heat(phrase)
        return "slow" if heat != COLD and self._vessel(phrase) == "cooker" else heat

    def _heat(self, phrase: Phrase) -> str:
        cooking = [action for action in phrase.actions if action in COOKING]
        if specific := [action for action in cooking if action != "cook"]:
            return specific[0]
        goes_on = self.heat != COLD and not self._starts_afresh(phrase)
        if cooking:
            return self.heat if goes_on and not _has_vessel(phrase) else "cook"
        is_off = not _OFF_HEAT.isdisjoint(phrase.verbs) or not _PREPARING.isdisjoint(phrase.actions)
        return self.heat if goes_on and not is_off else COLD

    def is_cooking(self, phrase: Phrase) -> bool:
        """Whether the next phrase cooks what it works on, and does not merely add to a hot pan."""
        lasts = "until" in phrase.tokens or not COOKING.isdisjoint(phrase.actions) or times_in(phrase.tokens)
        return bool(lasts) and self._heat(phrase) != COLD

    def worked_by(self, phrase: Phrase) -> frozenset[int]:
        """The foods that the next phrase acts on, named or not."""
        worked = phrase.foods if self._starts_afresh(phrase) else phrase.foods | self.in_hand
        tokens = phrase.tokens
        if not MADE.isdisjoint(tokens) and any(
            word in MADE and not isinstance(tokens[at - 1], int) for at, word in enumerate(tokens)
        ):
            aside = [mixture for mixture in self.mixtures if not mixture & worked]
            worked = worked.union(*(aside if "everything" in tokens else aside[-1:]))
        return worked.union(*(mixture for mixture in self.mixtures if mixture & worked))

    def after(self, phrase: Phrase) -> "Flow":
        """The state one phrase on."""
        if "preheat" in phrase.verbs or not (phrase.verbs or phrase.foods or phrase.actions):
            return self
        if fresh := _fresh_portions(phrase).intersection(frozenset().union(*self.mixtures)):
            return self._replace(mixtures=tuple(mixture - fresh for mixture in self.mixtures)).after(phrase)
        worked, heat = self.worked_by(phrase), self.setting(phrase)
        cooked = self.cooked
        if self.is_cooking(phrase):
            minutes = minutes_in(phrase.tokens) * (2 if _is_per_side(phrase) else 1)
            cooked = {**cooked, **{food: cooked.get(food, 0) + minutes for food in worked}}
        others = (mixture for mixture in self.mixtures if mixture and not mixture & worked)
        return Flow((*others, worked), heat, cooked, self._vessel(phrase))

    def _vessel(self, phrase: Phrase) -> Token | None:
        return next((word for word in reversed(phrase.tokens) if word in VESSELS), self.vessel)

    def _starts_afresh(self, phrase: Phrase) -> bool:
        """Whether the phrase turns to something else than what is in hand."""
        tokens = phrase.tokens
        if "it" in tokens[:3] or "them" in tokens[:3]:
            return False
        if _has_vessel(phrase) and not _FRESH.isdisjoint(tokens):
            is_readied = not {"bring", "fill", "heat", "grease"}.isdisjoint(phrase.verbs)
            return is_readied or (bool(phrase.foods) and not {"strain", "transfer"} & set(phrase.verbs))
        if not phrase.foods or not phrase.verbs or not _CARRYING.isdisjoint(tokens):
            return False
        is_added = tokens[tokens.index(phrase.verbs[-1]) + 1 :][:1] in (("in",), ("with",))
        is_own = ACTIONS[phrase.verbs[0]] != PUT or phrase.verbs[0] in ("combine", "mix")
        return is_own and not is_added and not (self.heat != COLD and "cook" in phrase.actions)


def follow(tokens: Sequence[Token]) -> Sequence[tuple[Flow, Phrase]]:
    """Each phrase of some steps with the state before it; last, the final state with an empty phrase."""
    return _follow(tuple(tokens))


# Several checks in a row follow the same finished text.
@lru_cache(maxsize=64)
def _follow(tokens: tuple[Token, ...]) -> Sequence[tuple[Flow, Phrase]]:
    flow, course = Flow(), []
    for phrase in phrases_of(tokens):
        course.append((flow, phrase))
        flow = flow.after(phrase)
    return [*course, (flow, Phrase())]


def _fresh_portions(phrase: Phrase) -> frozenset[Token]:
    """The foods that come from the packet again, as "the remaining butter" does, and not from a mixture."""
    tokens = (*phrase.tokens, ".", ".")
    if "remaining" not in tokens:
        return frozenset()
    at = tokens.index("remaining")
    return frozenset() if tokens[at + 2] in MADE else phrase.foods & {tokens[at + 1]}


def _has_vessel(phrase: Phrase) -> bool:
    return not VESSELS.isdisjoint(phrase.tokens) and "oven" not in phrase.tokens


def _is_per_side(phrase: Phrase) -> bool:
    tokens = phrase.tokens
    return "side" in tokens and tokens[tokens.index("side") - 1] in ("per", "each", "a")
