"""A cook's objections to a text that meets the guarantees. Each gives its fault in words, or None."""

from collections.abc import Set
from typing import TYPE_CHECKING

from generation.actions import ACTIONS, COOKING, HOT, PREPOSITIONS, STOPS
from generation.figures import UNITS, is_figure, times_in
from generation.flow import GLASSES, MADE, VESSELS, follow
from generation.linking import Token
from generation.natures import Nature
from generation.revising import READIED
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
_DANGLING = (PREPOSITIONS - {"through", "over", "in", "on", "around"}) | word_set(
    "a an the and or of about least , then each your"
)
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
_MOVING = [(verb,) for verb in ("pour", "spread", "spoon", "fold", "sprinkle", "drizzle")]
#: Words of edited steps whose meaning lies in the words that follow them there.
_BINDING = word_set("half rest remaining without not until down strain")
_TOOLS = word_set("fork spoon knife spatula whisk")
_SMALL_WORDS = PREPOSITIONS | word_set(", ; the a an and or is are has have of side minute minutes heat")
_NO_OBJECT = word_set("well vigorously gently and , the half rest of")
_NEVER_ONE = word_set("rest remaining glasses mugs tumblers flutes goblets")
_ARTICLES = word_set("a an the")
_NOT_AFTER_ARTICLE = _ARTICLES | PREPOSITIONS | word_set("and or of")
_COLD_VESSELS = word_set("bowl blender processor shaker pitcher glass glasses jar bag plate platter tumbler")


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
        or _unfit_sign(draft, token)
        or (_after_food(draft, last, token) if isinstance(last, int) else None)
        or (_to_food(draft, token) if isinstance(token, int) else _to_thing(draft, token))
    )
    return None if fault and is_known and _is_verbatim(draft, token) else fault


def _is_verbatim(draft: "Draft", token: Token) -> bool:
    """Whether the edited steps have the whole phrase so far, and not only its last words."""
    run, known = (*draft.phrase.tokens, token), draft.brief.precedent.tokens
    return any(known[at : at + len(run)] == run for at in range(len(known)))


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


def _to_thing(draft: "Draft", token: str) -> str | None:
    if draft.brief.plan and token in ("fill", "add") and "shake" in draft.phrase.verbs:
        return "shook the drink too early"
    if token == "of" and draft.tokens[-1:] == ("center",) and "inserted" in draft.sentence:
        return "would name a dish that is not on the list"
    if token == "glass" and draft.tokens[-1:] == ("each",) and draft.brief.prompt.kind != "drink":
        return "served a dish in glasses"
    if token in _TOOLS and draft.phrase.verbs[-1:] == ("cover",):
        return f"would cover it with a {token}"
    if (
        "until" in draft.sentence
        and token not in _SMALL_WORDS
        and token in draft.sentence[draft.sentence.index("until") :]
        and not is_figure(token)
    ):
        return "gave one sign twice"
    if token in UNITS and not draft.brief.plan and times_in(draft.phrase.tokens):
        return "gave two times for one thing"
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
    if token in VESSELS and draft.phrase.verbs[-1:] in (("add",), ("pour",)) and _governor(draft) is None:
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
    if draft.brief.plan and token in READIED and draft.said.isdisjoint(READIED[str(token)]):
        return f'said "{token}" too early'
    if len(draft.sentence) == 1 and draft.sentence[0] in _DONE_ONCE and draft.sentence[0] == draft.opener:
        return "did the same thing twice"
    if token == "preheat" and ("preheat" in draft.said or "bake" in draft.done):
        return "heated the oven twice"
    if draft.phrase.is_verb(token) and ACTIONS[str(token)] in HOT and "serve" in draft.tokens[:-12]:
        return "cooked after serving"
    return None


def _unfit_sign(draft: "Draft", token: Token) -> str | None:
    if token == "pink" and draft.tokens[-1:] in (("turn",), ("turns",), ("bright",)):
        is_shellfish = any(draft.brief.ontology.is_a(food.food, "Shellfish") for food in draft.brief.foods)
        return None if is_shellfish else 'said "pink" of the wrong foods'
    if token in _SIGNS and draft.said.isdisjoint(draft.brief.having(_SIGNS[str(token)])):
        return f'said "{token}" of the wrong foods'
    return None


def _to_food(draft: "Draft", food: int) -> str | None:
    phrase, nature = draft.phrase, draft.brief.natures[food]
    last = phrase.tokens[-1] if phrase.tokens else None
    if isinstance(last, int):
        return "ran two foods together"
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
    verb, governor = phrase.verbs[-1], _governor(draft)
    if verb == "strain" and governor == "into" and nature & Nature.ICE:
        return "strained into ice, and not into a glass"
    between = set(phrase.tokens[phrase.tokens.index(verb) + 1 :])
    if governor == "for" or ("and" in between and between <= _NO_OBJECT):
        return f"gave {draft.brief.foods[food].name} no verb"
    table = _NEVER_OBJECT if governor is None else _NEVER_WITH if governor == "with" else {}
    if nature & table.get(verb, table.get(ACTIONS[verb], Nature(0))):
        return f"would {verb} {draft.brief.foods[food].name}"
    return None


def _after_food(draft: "Draft", food: int, token: Token) -> str | None:
    nature, phrase = draft.brief.natures[food], draft.phrase
    is_first = draft.tokens.count(food) == 1
    verb = phrase.verbs[-1] if phrase.verbs else None
    if token == "mixture":
        is_alone = draft.flow.pieces == 1 and phrase.foods <= draft.flow.in_hand
        if is_alone and (verb == "add" or (verb in _ADDING and "in" in phrase.tokens[-4:])):
            return "added a mixture to itself"
        return "used a mixture that was not made" if is_first else None
    if verb == "pour" and nature & Nature.CITRUS and _governor(draft) is None and token != "juice":
        return f"would pour {draft.brief.foods[food].name}"
    is_mass = not nature & Nature.PRODUCE or draft.brief.ontology.is_a(draft.brief.foods[food].food, "Herb")
    if is_mass and token in STOPS and draft.sentence[-2:-1] in (("a",), ("an",)):
        return f'said "a {draft.brief.foods[food].name}"'
    name = draft.brief.foods[food].seen.name
    if (
        token in name
        or (token not in _AFTER_FOOD and isinstance(token, str) and draft.brief.ontology.find(token))
        or (token in _PARTS and not nature & _PARTS[str(token)])
        or (token in _SOLID_PARTS and nature & (_POURED | Nature.SAUCE))
    ):
        return f"spoke of {draft.brief.foods[food].name} {token}"
    is_added = verb in _ADDING and _governor(draft) in (None, "with") and token not in (*_PARTS, "with")
    if is_added and not is_first and _AGAIN.isdisjoint(phrase.tokens) and draft.is_spent(food):
        return f"added {draft.brief.foods[food].name} twice"
    return None


def _governor(draft: "Draft") -> Token | None:
    """The preposition that the phrase's end hangs on; None in the verb's own object, as after "stir in"."""
    phrase = draft.phrase
    after = phrase.tokens[phrase.tokens.index(phrase.verbs[-1]) + 1 :] if phrase.verbs else phrase.tokens
    after = after[1:] if after[:1] == ("in",) else after
    return next((word for word in reversed(after) if word in PREPOSITIONS), None)
