"""The guarantees: what every neural text must meet. Each check gives its fault in words, or None."""

from collections.abc import Sequence, Set

from generation.brief import Brief
from generation.flow import Flow
from generation.lexicon import is_made
from generation.linking import Token
from generation.natures import Nature
from generation.rendering import render_sentence
from generation.words import split_words, stems_of, word_set
from ontologies.names import stem

_PARTS = word_set("juice zest peel rind wedge wedges slice slices twist wheel leaves sprig yolk yolks whites")
#: No run of this many tokens comes twice in a sentence, and none of `_LONG_RUN` twice in a text.
_SHORT_RUN = 3
_LONG_RUN = 7


def repetition(
    tokens: tuple[Token, ...], sentence: tuple[Token, ...], token: Token, brief: Brief
) -> str | None:
    """Whether the next token would start a loop."""
    if sentence[-1:] == (token,):
        return "said a word twice"
    is_known = bool(brief.plan) and token in brief.followers(tokens[-2:])
    if isinstance(token, int) and token in sentence[-4:] and not is_known:
        return "said a food twice"
    whole = len(sentence) + 1 if token == "." else _LONG_RUN
    is_loop = (not is_known and _ends_with_repeat((*sentence, token), _SHORT_RUN)) or _ends_with_repeat(
        (*tokens, token), min(whole, _LONG_RUN)
    )
    return "repeated itself" if is_loop else None


def has_loop(tokens: tuple[Token, ...]) -> bool:
    """Whether a long run comes twice in a whole text."""
    return any(_ends_with_repeat(tokens[:end], _LONG_RUN) for end in range(_LONG_RUN, len(tokens) + 1))


def stray_food(sentence: Sequence[Token], earlier: Sequence[Token], brief: Brief) -> str | None:
    """Words that are each allowed may still spell another food, as "ice" and a listed "cream" do."""
    text, names = render_sentence(sentence, earlier, brief)
    own = " ".join(stem(token) if isinstance(token, str) else "|" for token in sentence)
    for name in brief.avoid:
        if f" {' '.join(stems_of(name))} " in f" {own} ":
            return f"named {name}, which is to be avoided"
    for food, start, end in brief.ontology.mentions(text):
        if any(first <= start and end <= last for first, last in names) or brief.allows(food):
            continue
        words = split_words(text[start:end])
        is_part = words[-1] in _PARTS and any(first <= start < last for first, last in names)
        if _PARTS.issuperset(words):
            is_part |= any(brief.ontology.contains(food, listed.food) for listed in brief.foods)
        is_part |= words == ["juices"] and bool(brief.having(Nature.RAW_FLESH | Nature.PRODUCE))
        is_the_dish = (
            len(words) == 1 and is_made(words[0]) and stem(words[0]) in map(stem, brief.prompt.title)
        )
        if brief.avoids(food) or not (is_part or is_the_dish):
            return f"named {text[start:end]}, which is not on the list"
    return None


def ending_fault(said: Set[Token], brief: Brief) -> str | None:
    """Every food must have been named."""
    missing = [food.name for place, food in enumerate(brief.foods) if place not in said]
    return f"left out {', '.join(missing)}" if missing else None


def cooking_fault(flow: Flow, said: Set[Token], brief: Brief) -> str | None:
    """Raw foods must be cooked; meat, fish and eggs as long as in the case, and in as hot an oven."""
    for place, least in sorted(brief.must_cook.items()):
        if place not in flow.cooked:
            return f"left {brief.foods[place].name} uncooked"
        if flow.cooked[place] < least - 1e-9:
            return f"cooked {brief.foods[place].name} less than the case does"
    settings = brief.oven_temperatures
    if settings and brief.is_oven_bound and not said.isdisjoint(("bake", "roast", "oven")):
        needed = [max(settings)] if any(brief.must_cook.values()) else settings
        if said.isdisjoint(needed):
            return "left out the oven's temperature"
    return None


def _ends_with_repeat(tokens: tuple[Token, ...], size: int) -> bool:
    run, last, at = tokens[-size:], tokens[-1], size - 2
    while len(tokens) > size and (at := tokens.index(last, at + 1)) < len(tokens) - 1:
        if tokens[at + 1 - size : at + 1] == run:
            return True
    return False
