"""Objections to a whole phrase, and to stopping, given the state of the kitchen."""

from collections.abc import Set
from typing import TYPE_CHECKING

from generation.actions import COOKING, HOT
from generation.flow import GLASSES, MADE, VESSELS, follow
from generation.linking import Token
from generation.natures import Nature
from generation.words import word_set

if TYPE_CHECKING:
    from generation.draft import Draft

_POURED_INTO = GLASSES | word_set("cup cups punch")
#: Once a text has one of these words, it needs one of the actions.
_PROMISES = {
    "shaker": {"shake", "strain"},
    "blender": {"blend"},
    "processor": {"blend"},
    "preheat": {"bake", "grill", "toast", "cook"},
    "oven": {"bake", "grill"},
    "skillet": {"cook", "boil", "melt", "toast", "bake"},
    "saucepan": {"cook", "boil", "melt"},
}
_MOVING = [(verb,) for verb in ("pour", "spread", "spoon", "fold", "sprinkle", "drizzle")]
_COLD_VESSELS = word_set("bowl blender processor shaker pitcher glass glasses jar bag plate platter tumbler")


def phrase_objection(draft: "Draft") -> str | None:
    """To the phrase that ends here."""
    phrase, brief = draft.phrase, draft.brief
    is_first = not draft.flow.mixtures and draft.flow.vessel is None
    if (
        is_first
        and brief.prompt.kind == "drink"
        and phrase.verbs == ("add",)
        and VESSELS.isdisjoint(phrase.tokens)
        and "add" not in brief.precedent.tokens[:1]
    ):
        return "added to nothing"
    if brief.plan:
        return None
    worked = draft.flow.worked_by(phrase)
    if not {"shake", "blend"}.isdisjoint(phrase.actions) and worked & brief.having(Nature.FIZZY):
        return "shook a fizzy drink"
    is_in_the_cold = draft.flow.after(phrase).vessel in _COLD_VESSELS and "microwave" not in draft.said
    if (
        is_in_the_cold
        and not {"cook", "boil", "bake"}.isdisjoint(phrase.actions)
        and {"boiling", "hot"}.isdisjoint(phrase.tokens)
    ):
        return "cooked in something that takes no heat"
    is_moved = not {"over", "into"}.isdisjoint(phrase.tokens) and phrase.verbs[-1:] in _MOVING
    if (
        is_moved
        and phrase.foods
        and worked <= draft.flow.in_hand
        and VESSELS.union(MADE - {"mixture"}).isdisjoint(phrase.tokens)
        and not phrase.foods & brief.having(Nature.BREAD | Nature.ICE)
    ):
        return "poured a mixture over itself"
    if (
        brief.prompt.kind != "dish"
        and worked & brief.having(Nature.LEAFY)
        and not COOKING.isdisjoint(phrase.actions)
    ):
        return "cooked the lettuce"
    has_ice = "ice" in draft.said or worked & brief.having(Nature.ICE) or brief.avoids("Ice")
    if "shake" in phrase.actions and "shaker" in draft.said and not has_ice:
        return "shook a drink without ice"
    if phrase.foods & brief.having(Nature.ICE) and not {"saucepan", "stockpot", "skillet"}.isdisjoint(
        phrase.tokens
    ):
        return "heated the ice"
    is_marinated = "marinate" in phrase.verbs or "marinade" in phrase.tokens
    if is_marinated and worked & brief.having(Nature.RAW_STARCH) - brief.having(
        Nature.POWDER | Nature.PRODUCE
    ):
        return "marinated a grain"
    if phrase.verbs[-1:] in (("mix",), ("combine",)) and len(worked) == 1 and phrase.foods:
        return "mixed a food with nothing"
    if not {"serve", "garnish"}.isdisjoint(phrase.verbs) and phrase.foods & brief.having(Nature.WATER):
        return "served water with it"
    if not worked and not {"shake", "strain", "blend"}.isdisjoint(phrase.actions):
        return "worked on nothing"
    return None


def ending_objection(draft: "Draft", said: Set[Token]) -> str | None:
    """To stopping here, once the text has been revised to have these tokens."""
    known = draft.brief.precedent.tokens if draft.brief.plan else ()
    for word, actions in _PROMISES.items():
        if (
            word in said
            and not (word == "oven" and "dutch" in said)
            and draft.done.isdisjoint(actions)
            and word not in known
        ):
            return f"never used the {word}" if word != "preheat" else "never used the oven"
    if known and draft.flow.pieces > follow(known)[-1][0].pieces:
        return "left something aside"
    if not known and "grill" in said and draft.tokens.count("grill") == 1 and draft.done.isdisjoint(HOT):
        return "never used the grill"
    is_drink = draft.brief.prompt.kind == "drink"
    if is_drink and not known and _POURED_INTO.isdisjoint(draft.said):
        return "never poured the drink"
    return None
