"""Objections to the next token: its grammar, and its place in the order of the steps."""

from typing import TYPE_CHECKING

from generation.actions import ACTIONS, HOT, PREPOSITIONS, STOPS
from generation.figures import UNITS, is_figure, times_in
from generation.flow import MADE, VESSELS
from generation.linking import Token
from generation.revising import READIED
from generation.sense.foods import after_food, governor_of, to_food, unfit_sign
from generation.words import word_set

if TYPE_CHECKING:
    from generation.draft import Draft

_DANGLING = (PREPOSITIONS - {"through", "over", "in", "on", "around"}) | word_set(
    "a an the and or of about least , then each your"
)
#: Words that look back to one of these actions or words.
_LOOKS_BACK = {
    "reserved": {"reserve", "reserving", "aside"},
    "return": {"remove", "transfer", "drain", "boil"},
    "uncover": {"cover", "covered"},
    "remaining": {"half", "layer", "1/2", "1/3", "reserve", "reserving", "repeat"},
    "cooled": {"cool"},
    "marinade": {"marinate", "marinade", "bag", "coat", "bowl"},
}
#: "The bag" is one that the steps have spoken of, perhaps under another name.
_BROUGHT_OUT = {
    **dict.fromkeys(
        word_set("skillet saucepan pot wok"), word_set("skillet saucepan pot wok pan dutch stockpot")
    ),
    **{vessel: frozenset({vessel}) for vessel in word_set("bag container jar balls loaves")},
    "patties": word_set("patty patties burgers"),
}
#: No two sentences in a row start with one of these.
_DONE_ONCE = word_set(
    "knead bake serve refrigerate chill drain shake strain puree broil roast garnish season"
)
#: Words of edited steps whose meaning lies in the words that follow them there.
_BINDING = word_set("half rest remaining without not until down strain")
_PANS = word_set("muffin cookie loaf bundt springform pie tube")
_TOOLS = word_set("fork spoon knife spatula whisk")
_SMALL_WORDS = PREPOSITIONS | word_set(
    ", ; the a an and or is are has have of side minute minutes heat mixture"
)
_NEVER_ONE = word_set("rest remaining glasses mugs tumblers flutes goblets")
_ARTICLES = word_set("a an the")
_NOT_AFTER_ARTICLE = _ARTICLES | PREPOSITIONS | word_set("and or of")


def objection(draft: "Draft", token: Token) -> str | None:
    """To the next token. What the edited steps themselves say is objected to only if it is no sentence."""
    last = draft.sentence[-1] if draft.sentence else None
    is_known = bool(draft.brief.plan) and token in draft.brief.followers(draft.tokens[-2:])
    has_no_verb = token == "." and last is not None and ACTIONS.keys().isdisjoint(draft.sentence)
    if has_no_verb and (not is_known or draft.sentence[0] in PREPOSITIONS):
        return "wrote a sentence without a verb"
    if last in _ARTICLES and token in _NOT_AFTER_ARTICLE:
        return "left out a noun"
    fault = (
        _ungrammatical(last, token)
        or _to_retelling(draft, last, token)
        or _out_of_order(draft, token)
        or unfit_sign(draft, token)
        or (after_food(draft, last, token) if isinstance(last, int) else None)
        or (to_food(draft, token) if isinstance(token, int) else _to_thing(draft, token))
    )
    return None if fault and is_known and _is_verbatim(draft, token) else fault


def _is_verbatim(draft: "Draft", token: Token) -> bool:
    """Whether the edited steps have the whole phrase so far, and not only its last words."""
    run, known = (*draft.phrase.tokens, token), draft.brief.precedent.tokens
    return any(known[at : at + len(run)] == run for at in range(len(known)))


def _ungrammatical(last: Token | None, token: Token) -> str | None:
    if last in ("a", "an") and token in _NEVER_ONE:
        return f'said "a {token}"'
    is_dangling = last in _DANGLING and (last, token) != ("then", ",")
    if token in (*STOPS, ",") and (last is None or last in STOPS or is_dangling):
        return "broke off a sentence"
    return "began a sentence with a food" if last is None and isinstance(token, int) else None


def _to_retelling(draft: "Draft", last: Token | None, token: Token) -> str | None:
    if not draft.brief.plan or not isinstance(last, str):
        return None
    stage = draft.brief.plan[draft.stage]
    is_binding = last in stage.words and (last in _BINDING or last in stage.qualifiers.values())
    if is_binding and token not in ("of", *draft.brief.followers((last,))):
        return f'misplaced "{last}"'
    if draft.sentence[-2:] in (("half", "of"), ("rest", "of")) and token != "the":
        return "left out an article"
    return "cut nothing" if ACTIONS.get(last) == "cut" and token in PREPOSITIONS else None


def _said_again(draft: "Draft", token: str) -> str | None:
    """A small model pads a sentence with what it has just said."""
    sentence = draft.sentence
    if token in UNITS and not draft.brief.plan and times_in(draft.phrase.tokens):
        return "gave two times for one thing"
    if token in _SMALL_WORDS or token not in sentence or is_figure(token):
        return None
    if "until" in sentence and token in sentence[sentence.index("until") :]:
        return "gave one sign twice"
    return "said a word twice" if token in sentence[-7:] and not draft.brief.plan else None


def _to_thing(draft: "Draft", token: str) -> str | None:
    if fault := _said_again(draft, token):
        return fault
    if draft.brief.plan and token in ("fill", "add") and "shake" in draft.phrase.verbs:
        return "shook the drink too early"
    if token == "of" and draft.tokens[-1:] == ("center",) and "inserted" in draft.sentence:
        return "would name a dish that is not on the list"
    if token == "glass" and draft.tokens[-1:] == ("each",) and draft.brief.prompt.kind != "drink":
        return "served a dish in glasses"
    if token in _TOOLS and draft.phrase.verbs[-1:] == ("cover",):
        return f"would cover it with a {token}"
    if token == "of" and draft.tokens[-1:] == ("few",):
        return "left out a measure"
    if draft.tokens[-1:] == ("prepared",) and token in _PANS and token not in draft.said:
        return "readied one pan and used another"
    if token == "bowl" and draft.phrase.verbs[-1:] == ("grease",) and "dough" not in draft.said:
        return "greased a bowl for nothing"
    if token in ("green", "red") and draft.tokens[-1:] == ("with",) and not draft.brief.plan:
        return "began the name of a food that is not on the list"
    if token == "ungreased" and "grease" in draft.said:
        return "forgot that the pan is greased"
    if (
        token == "and"
        and draft.tokens[-1:] == ("grease",)
        and not (draft.brief.plan or draft.brief.allows("Flour"))
    ):
        return "would flour a pan without flour"
    if token == "flour" and not draft.brief.plan and draft.tokens[-2:] != ("grease", "and"):
        return "named flour outside the list"
    if token in VESSELS and draft.phrase.verbs[-1:] in (("add",), ("pour",)) and governor_of(draft) is None:
        return f"would add a {token}"
    is_made = token in MADE and token not in ("ingredients", "salad", "loaf")
    if is_made and draft.sentence and not any(isinstance(word, int) for word in draft.said):
        return "used something that was not made"
    return None


def _out_of_order(draft: "Draft", token: Token) -> str | None:
    if token in _LOOKS_BACK and draft.said.isdisjoint(_LOOKS_BACK[str(token)]):
        return f'said "{token}" too early'
    if (
        draft.tokens[-1:] == ("the",)
        and token in _BROUGHT_OUT
        and draft.said.isdisjoint(_BROUGHT_OUT[str(token)])
    ):
        return f"used a {token} that was never brought out"
    if token in ("foil", "freezer", "refrigerator") and draft.phrase.verbs[-1:] == ("remove",):
        is_known = not draft.said.isdisjoint((token, "cover", "freeze", "chill", "refrigerate"))
        return None if is_known or "in" in draft.phrase.tokens else f'said "{token}" too early'
    if draft.brief.plan and token in READIED and draft.said.isdisjoint(READIED[str(token)]):
        return f'said "{token}" too early'
    if len(draft.sentence) == 1 and draft.sentence[0] in _DONE_ONCE and draft.sentence[0] == draft.opener:
        return "did the same thing twice"
    if token == "preheat" and ("preheat" in draft.said or "bake" in draft.done):
        return "heated the oven twice"
    if draft.phrase.is_verb(token) and ACTIONS[str(token)] in HOT and "serve" in draft.tokens[:-12]:
        return "cooked after serving"
    return None
