"""Objections to what a text does with a food, or says of it."""

from itertools import pairwise
from typing import TYPE_CHECKING

from generation.actions import ACTIONS, PREPOSITIONS, STOPS
from generation.flow import MADE
from generation.linking import Token
from generation.natures import Nature
from generation.words import word_set

if TYPE_CHECKING:
    from generation.draft import Draft

_POURED = Nature.LIQUID | Nature.POWDER | Nature.ICE
_RAW = Nature.RAW_FLESH | Nature.RAW_STARCH
#: The natures that the direct object of a verb or an action cannot have.
_NEVER_OBJECT = {
    "cut": _POURED | Nature.SAUCE,
    "peel": _POURED | Nature.SPREAD | Nature.BREAD | Nature.LEAFY,
    "trim": _POURED | Nature.SPREAD,
    "rinse": _POURED | Nature.SPREAD | Nature.BREAD,
    "strain": Nature.ICE,
    "drain": Nature.POWDER | Nature.BREAD,
    "toast": Nature.LIQUID | Nature.SPREAD | Nature.LEAFY | Nature.RAW_FLESH,
    "whisk": Nature.BREAD | Nature.LEAFY | Nature.ICE,
    "melt": Nature.PRODUCE | _RAW,
    "spread": Nature.ICE,
    "squeeze": Nature.POWDER | Nature.ICE | Nature.SPIRIT,
    "sprinkle": Nature.BREAD | Nature.SPIRIT,
    "drizzle": Nature.BREAD | Nature.POWDER | Nature.PRODUCE | _RAW,
    "layer": Nature.POWDER,
    "arrange": Nature.LIQUID | Nature.POWDER,
    "float": Nature.ICE | Nature.POWDER,
    "dissolve": Nature.PRODUCE | Nature.ICE | _RAW,
}
#: The natures that a food cannot have after a verb and "with".
_NEVER_WITH = {
    "garnish": Nature.LIQUID | Nature.ICE | Nature.FAT | _RAW,
    "decorate": Nature.LIQUID | Nature.ICE | Nature.FAT | _RAW,
    "sprinkle": Nature.BREAD | Nature.SPIRIT | Nature.ICE | Nature.FIZZY,
    "season": Nature.BREAD | Nature.LEAFY | Nature.ICE | _RAW,
    "drizzle": Nature.BREAD | Nature.POWDER | Nature.PRODUCE | _RAW,
    "spread": Nature.BREAD | Nature.LEAFY | Nature.POWDER | Nature.RAW_STARCH,
    "serve": Nature.POWDER | Nature.SPIRIT | Nature.FAT,
}
#: The nature that a food needs to be followed by one of these words.
_PARTS = {
    **dict.fromkeys(word_set("zest twist peel rind wheel"), Nature.CITRUS),
    **dict.fromkeys(word_set("wedge wedges juice leaves leaf sprig sprigs halves"), Nature.PRODUCE),
}
_SOLID_PARTS = word_set("slice slices pieces chunks strips")
_AFTER_FOOD = frozenset({*_PARTS, *_SOLID_PARTS, *MADE, *ACTIONS, *PREPOSITIONS, *STOPS, ",", "and"})
_ADDING = word_set(
    "add combine mix stir whisk beat fold pour toss blend sift season sprinkle garnish top muddle"
)
_AGAIN = word_set("remaining rest reserved more half cooked drained")
#: Signs of doneness, and the foods that show them.
_SIGNS = {
    "pink": Nature.RAW_FLESH,
    "opaque": Nature.RAW_FLESH,
    "flakes": Nature.RAW_FLESH,
    "dente": Nature.RAW_STARCH,
    "dough": Nature.RAW_STARCH | Nature.BREAD | Nature.BAKING,
    "batter": Nature.RAW_STARCH | Nature.BAKING | Nature.RAW_FLESH,
    "toothpick": Nature.RAW_STARCH | Nature.BAKING | Nature.BREAD,
}
_NEVER_SIGN_OF = dict.fromkeys(("pink", "tender", "crisp"), Nature.LIQUID | Nature.POWDER)
_NO_OBJECT = word_set("well vigorously gently and , the half rest of")


def unfit_sign(draft: "Draft", token: Token) -> str | None:
    if token == "pink" and draft.tokens[-1:] in (("turn",), ("turns",), ("bright",)):
        is_shellfish = any(draft.brief.ontology.is_a(food.food, "Shellfish") for food in draft.brief.foods)
        return None if is_shellfish else 'said "pink" of the wrong foods'
    if token in _NEVER_SIGN_OF and "until" in draft.phrase.tokens:
        latest = (word for word in draft.tokens[:-6:-1] if isinstance(word, int) or word in ("and", ","))
        subject = next(latest, None)
        nature = draft.brief.natures[subject] if isinstance(subject, int) else Nature.RAW_FLESH
        if nature & _NEVER_SIGN_OF[str(token)] or (token == "pink" and not nature & Nature.RAW_FLESH):
            return f'said "{token}" of the wrong foods'
    if token in _SIGNS and draft.said.isdisjoint(draft.brief.having(_SIGNS[str(token)])):
        return f'said "{token}" of the wrong foods'
    return None


def to_food(draft: "Draft", food: int) -> str | None:
    phrase, nature = draft.phrase, draft.brief.natures[food]
    last = phrase.tokens[-1] if phrase.tokens else None
    if isinstance(last, int):
        return "ran two foods together"
    is_piece_of = any(word in _PARTS and after == "of" for word, after in pairwise(phrase.tokens[-3:]))
    if last == "ice" or (is_piece_of and nature & (_POURED | Nature.SPREAD)):
        return f"made something of {draft.brief.foods[food].name} that it is not"
    if phrase.tokens[-3:] == ("to", "make", "the"):
        return "would make a listed food"
    if last in ("remaining", "reserved") and food not in draft.said:
        return "used the rest of something unused"
    if food in phrase.tokens and "until" not in phrase.tokens and not draft.brief.plan:
        return "said a food twice"
    if "until" in phrase.tokens and food not in draft.said:
        return f"never added {draft.brief.foods[food].name}"
    if not phrase.verbs:
        return None
    verb, governor = phrase.verbs[-1], governor_of(draft)
    if verb == "strain" and governor == "into" and nature & Nature.ICE:
        return "strained into ice, and not into a glass"
    between = set(phrase.tokens[phrase.tokens.index(verb) + 1 :])
    if governor == "for" or ("and" in between and between <= _NO_OBJECT):
        return f"gave {draft.brief.foods[food].name} no verb"
    table = _NEVER_OBJECT if governor is None else _NEVER_WITH if governor == "with" else {}
    if nature & table.get(verb, table.get(ACTIONS[verb], Nature(0))):
        return f"would {verb} {draft.brief.foods[food].name}"
    return None


def after_food(draft: "Draft", food: int, token: Token) -> str | None:
    nature, phrase = draft.brief.natures[food], draft.phrase
    is_first = draft.tokens.count(food) == 1
    verb = phrase.verbs[-1] if phrase.verbs else None
    if token == "mixture":
        is_alone = draft.flow.pieces == 1 and phrase.foods <= draft.flow.in_hand
        if is_alone and (verb == "add" or (verb in _ADDING and "in" in phrase.tokens[-4:])):
            return "added a mixture to itself"
        return "used a mixture that was not made" if is_first else None
    if verb == "pour" and nature & Nature.CITRUS and governor_of(draft) is None and token != "juice":
        return f"would pour {draft.brief.foods[food].name}"
    is_mass = not nature & Nature.PRODUCE or draft.brief.ontology.is_a(draft.brief.foods[food].food, "Herb")
    if token in ("combine", "add", "pour", "place", "stir"):
        return "ran two clauses together"
    if is_mass and token in (*STOPS, "and") and draft.sentence[-2:-1] in (("a",), ("an",)):
        return f'said "a {draft.brief.foods[food].name}"'
    name = draft.brief.foods[food].seen.name
    if (
        token in name
        or (token not in _AFTER_FOOD and isinstance(token, str) and draft.brief.ontology.find(token))
        or (token in _PARTS and not nature & _PARTS[str(token)])
        or (token in _SOLID_PARTS and nature & (_POURED | Nature.SAUCE))
    ):
        return f"spoke of {draft.brief.foods[food].name} {token}"
    is_added = verb in _ADDING and governor_of(draft) in (None, "with") and token not in (*_PARTS, "with")
    if is_added and not is_first and _AGAIN.isdisjoint(phrase.tokens) and draft.is_spent(food):
        return f"added {draft.brief.foods[food].name} twice"
    return None


def governor_of(draft: "Draft") -> Token | None:
    """The preposition that the phrase's end hangs on; None in the verb's own object, as after "stir in"."""
    phrase = draft.phrase
    after = phrase.tokens[phrase.tokens.index(phrase.verbs[-1]) + 1 :] if phrase.verbs else phrase.tokens
    after = after[1:] if after[:1] == ("in",) else after
    return next((word for word in reversed(after) if word in PREPOSITIONS), None)
