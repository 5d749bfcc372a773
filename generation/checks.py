"""The guarantees: what every neural text must meet. Each check gives its fault in words, or None."""

from collections.abc import Sequence
from itertools import pairwise

from generation.brief import Brief
from generation.flow import Flow
from generation.lexicon import is_made
from generation.linking import Token
from generation.rendering import render_sentence
from generation.words import split_words, stem, word_set

_PARTS = word_set("juice zest peel rind wedge wedges slice slices twist wheel leaves sprig yolks whites")
_LONGEST_REPEAT = 7


def sentence_fault(sentence: Sequence[Token], earlier: Sequence[Sequence[Token]], brief: Brief) -> str | None:
    """A fault that shows as soon as the sentence is written."""
    return _repetition(sentence, earlier) or _stray_food(sentence, brief)


def ending_fault(flow: Flow, brief: Brief) -> str | None:
    """A fault in stopping here."""
    if missing := [food.name for place, food in enumerate(brief.foods) if place not in flow.said]:
        return f"left out {', '.join(missing)}"
    if raw := sorted(brief.must_cook - flow.cooked):
        return f"left {', '.join(brief.foods[place].name for place in raw)} uncooked"
    return None


def _repetition(sentence: Sequence[Token], earlier: Sequence[Sequence[Token]]) -> str | None:
    if any(first == second for first, second in pairwise(sentence)):
        return "said a word twice"
    for size, others in ((3, ()), (_LONGEST_REPEAT, earlier)):
        runs = _runs(sentence, size)
        if len(set(runs)) < len(runs) or any(run in runs for other in others for run in _runs(other, size)):
            return "repeated itself"
    return "repeated itself" if any(list(other) == list(sentence) for other in earlier) else None


def _runs(tokens: Sequence[Token], size: int) -> list[tuple[Token, ...]]:
    return [tuple(tokens[at : at + size]) for at in range(len(tokens) - size + 1)]


def _stray_food(sentence: Sequence[Token], brief: Brief) -> str | None:
    """Words that are each allowed may still spell another food, as "ice" and a listed "cream" do."""
    text, names = render_sentence(sentence, brief.foods)
    for food, start, end in brief.ontology.mentions(text):
        if any(first <= start and end <= last for first, last in names) or brief.allows(food):
            continue
        words = split_words(text[start:end])
        is_part = words[-1] in _PARTS and any(first <= start < last for first, last in names)
        is_the_dish = (
            len(words) == 1 and is_made(words[0]) and stem(words[0]) in map(stem, brief.prompt.title)
        )
        if brief.avoids(food) or not (is_part or is_the_dish):
            return f"named {text[start:end]}, which is not on the list"
    return None
