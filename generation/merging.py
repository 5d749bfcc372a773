"""Hold a model's text to its draft: outside the changed sentences, the draft's own words are kept.

In a cook's style the model's words stand too, where they tell the same: the same foods and actions in the
same order, and the same vessels, figures and other telling words.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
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


def merged(draft: Draft, text: Sequence[Sentence], *, is_styled: bool) -> tuple[str, ...] | None:
    """The draft with the text's changes; None if one that was asked for does harm."""
    is_open = [GAP in marked or GONE in marked for marked in draft.marked]
    old_keys = [at if is_open[at] else gist([one]) for at, one in enumerate(draft.sentences)]
    blocks = SequenceMatcher(None, old_keys, [gist([one]) for one in text], autojunk=False).get_opcodes()
    written: list[Sentence] = []
    opens = None
    for kind, start, end, first, last in blocks:
        old, new = draft.sentences[start:end], text[first:last]
        if kind == "equal":
            pairs = zip(old, new, strict=True)
            taken = [
                _reworded(*pair)._replace(opens=pair[0].opens) if is_styled else pair[0] for pair in pairs
            ]
            taken[0] = taken[0] if opens is None else taken[0]._replace(opens=opens)
        elif gist(old) == gist(new):
            taken = list(new if is_styled else old)
        elif any(is_open[start:end]) or not _foods(new).isdisjoint(draft.added):
            if not _is_faithful(draft, start, end, new):
                return None
            taken = list(new)
        else:
            taken = list(old)
        opens = text[last].opens if kind != "equal" and taken == list(new) and last < len(text) else None
        written += taken
    return steps_of((one.text, one.opens) for one in written)


def gist(text: Sequence[Sentence]) -> Hashable:
    """Equal for sentences that differ only in style."""
    words = _words(one.text for one in text)
    verbs = tuple(word for word in words if FAMILIES.get(word, "put") != "put")
    return tuple(one.listed for sentence in text for one in sentence.named), verbs, frozenset(words)


def overlap(one: set, other: set) -> float:
    """Dice's coefficient."""
    return 2 * len(one & other) / max(1, len(one) + len(other))


def _words(texts: Iterable[str]) -> list[str]:
    plain = _SYNONYM.sub(lambda found: _SAME[found[0]], clean(" ".join(texts)).lower())
    words = (word for word in Tokens(plain).words if word[0].isalnum() and word not in _FILLERS)
    return ["mix" if word in _MIXING else stem(word) for word in words]


def _reworded(old: Sentence, new: Sentence) -> Sentence:
    """The model cannot write some characters, so a sentence that it only copies stays as it was."""
    return old if Tokens(clean(old.text)).words == Tokens(new.text).words or "<" in old.text else new


def _is_faithful(draft: Draft, start: int, end: int, new: Sequence[Sentence]) -> bool:
    """Whether the new sentences keep all that the old ones say outside their gaps, and move no other food."""
    old, marks = draft.sentences[start:end], draft.marked[start:end]
    if not _foods(new) <= {*_foods(draft.sentences[:end]), *draft.added}:
        return False
    if any(GONE in marked for marked in marks):
        return _foods(old) <= _foods(new)
    words = {*_words(map(without_marks, marks)), *VESSELS.intersection(_words(one.text for one in old))}
    ovens = {one[:4] for sentence in old for one in sentence.step.figures if one.kind == "oven"}
    figures = {one[:4] for sentence in new for one in sentence.step.figures}
    return (
        words <= {"mix", *_words(one.text for one in new)}
        and ovens <= figures
        and _chores(old) <= _chores(new)
    )


def _chores(text: Sequence[Sentence]) -> set[str]:
    """The kinds of action, such as draining, that a new food does not make needless."""
    done = {"heat" if one.heats else one.family for sentence in text for one in sentence.step.actions}
    return done - {"put", "idle", *WORDING["needless"].split()}


def _foods(text: Sequence[Sentence]) -> set[str]:
    return {food for sentence in text for food in sentence.foods}
