"""Hold a model's text to its draft: outside the changed sentences, the draft's own words are kept.

In a cook's style the model's words stand too, where they tell the same: the same foods and actions in the
same order, and the same vessels, figures and other telling words.
"""

import re
from collections.abc import Hashable, Iterable, Sequence, Set
from difflib import SequenceMatcher

from caselib.steps.lexicon import FAMILIES, PREPOSITIONS, VESSELS
from caselib.steps.tokens import Tokens
from generation.drafts import Draft
from generation.listing import WORDING, Sentence, steps_of
from generation.prompt import GAP, GONE, clean, without_marks
from ontologies.names import stem

_SAME = {word: words[0] for words in WORDING["synonyms"] for word in words}
_SYNONYM = re.compile(rf"\b(?:{'|'.join(sorted(_SAME, key=len, reverse=True))})\b")
_FILLERS = frozenset(WORDING["fillers"].split()) | PREPOSITIONS - {"without", "before", "after", "until"}
_MIXING = frozenset(WORDING["mixing"].split())


def edited(draft: Draft, text: Sequence[Sentence]) -> tuple[str, ...] | None:
    """The draft with the changes that were asked of the text; None if one of them does harm."""
    is_open = [GAP in marked or GONE in marked for marked in draft.marked]
    old_keys = [at if is_open[at] else _outline([one]) for at, one in enumerate(draft.sentences)]
    written: list[Sentence] = []
    opens = None
    for _, start, end, first, last in _blocks(old_keys, [_outline([one]) for one in text]):
        old, new = list(draft.sentences[start:end]), text[first:last]
        if any(is_open[start:end]) or (_foods(new) - _foods(old)).intersection(draft.added):
            if not _is_faithful(draft, start, end, new):
                return None
            written += new
            opens = last < len(text) and text[last].opens
        elif old:
            written += [old[0] if opens is None else old[0]._replace(opens=opens), *old[1:]]
            opens = None
    return steps_of((one.text, one.opens) for one in written)


def reworded(draft: Sequence[Sentence], text: Sequence[Sentence]) -> tuple[str, ...]:
    """The text where it differs from the draft only in style, and elsewhere the draft."""
    written: list[tuple[str, bool]] = []
    for kind, start, end, first, last in _blocks(
        *([_outline([one]) for one in own] for own in (draft, text))
    ):
        whole = draft[start:end], text[first:last]
        for old, new in (
            (([one], [other]) for one, other in zip(*whole, strict=True)) if kind == "equal" else [whole]
        ):
            is_style = old and _outline(old) == _outline(new) and set(_words(old)) == set(_words(new))
            # The model cannot write some characters, so what it only copies stays as it was.
            is_copy = [Tokens(clean(one.text)).words for one in old] == [
                Tokens(one.text).words for one in new
            ]
            if is_style and not is_copy:
                written += [(one.text, old[0].opens and not at) for at, one in enumerate(new)]
            else:
                written += [(one.text, one.opens) for one in old]
    return steps_of(written)


def overlap(one: Set[Hashable], other: Set[Hashable]) -> float:
    """Dice's coefficient."""
    return 2 * len(one & other) / max(1, len(one) + len(other))


def _blocks(old: Sequence[Hashable], new: Sequence[Hashable]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _outline(text: Sequence[Sentence]) -> Hashable:
    """The foods in order, and the verbs that do more than put them together."""
    verbs = tuple(word for word in _words(text) if FAMILIES.get(word, "put") != "put")
    return tuple(one.listed for sentence in text for one in sentence.named), verbs


def _words(text: Iterable[Sentence | str]) -> list[str]:
    """Those that tell a cook something, in one form for all that mean the same."""
    plain = clean(" ".join(one if isinstance(one, str) else one.text for one in text)).lower()
    words = Tokens(_SYNONYM.sub(lambda found: _SAME[found[0]], plain)).words
    return [
        "mix" if one in _MIXING else stem(one) for one in words if one[0].isalnum() and one not in _FILLERS
    ]


def _is_faithful(draft: Draft, start: int, end: int, new: Sequence[Sentence]) -> bool:
    """Whether the new sentences keep all that the old ones say outside their gaps, and move no other food."""
    old, marks = draft.sentences[start:end], draft.marked[start:end]
    if not _foods(new) <= {*_foods(draft.sentences[:end]), *draft.added}:
        return False
    if any(GONE in marked for marked in marks):
        return _foods(old) <= _foods(new)
    words = {*_words(map(without_marks, marks)), *VESSELS.intersection(_words(old))}
    ovens = {one[:4] for sentence in old for one in sentence.step.figures if one.kind == "oven"}
    figures = {one[:4] for sentence in new for one in sentence.step.figures}
    return words <= {"mix", *_words(new)} and ovens <= figures and _chores(old) <= _chores(new)


def _chores(text: Sequence[Sentence]) -> set[str]:
    """The kinds of action, such as draining, that a new food does not make needless."""
    done = {"heat" if one.heats else one.family for sentence in text for one in sentence.step.actions}
    return done - {"put", "idle", *WORDING["needless"].split()}


def _foods(text: Sequence[Sentence]) -> set[str]:
    return {food for sentence in text for food in sentence.foods}
