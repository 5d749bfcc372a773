"""Measures of written steps. They read the text alone, so they judge any writer, and a copy, alike."""

import re
from collections.abc import Sequence
from statistics import mean

from rapidfuzz.distance import LCSseq
from sacrebleu.metrics.bleu import BLEU

from generation.baselines.foods import foods_in_list
from generation.baselines.words import split_words
from generation.training.corpus.limits import tokens_of
from ontologies import Ontology
from ontologies.names import stem

_BLEU = {n: BLEU(tokenize="none", smooth_method="none", force=True, max_ngram_order=n) for n in (1, 4)}
_BETWEEN_ITEMS = re.compile(r"\s*(?:,|,?\s*and)\s+(?:the\s+)?", re.IGNORECASE)
_FREE = ("Water", "Ice")
#: What a recipe makes on the way, which the ontology also knows as things to buy.
_MADE = {
    "dough",
    "batter",
    "sauce",
    "dressing",
    "vinaigrette",
    "marinade",
    "liquid",
    "juice",
    "soup",
    "salad",
}


def bleu(steps: Sequence[str], real: Sequence[str], order: int = 4) -> float:
    """Unsmoothed sentence BLEU-1 or -4 over lower-cased words and punctuation, from 0 to 100."""
    written, reference = (" ".join(tokens_of(text)) for text in (steps, real))
    return _BLEU[order].corpus_score([written], [[reference]]).score


def rouge_l(steps: Sequence[str], real: Sequence[str]) -> float:
    """The F1 of the longest common subsequence of the same tokens, from 0 to 100."""
    written, reference = tokens_of(steps), tokens_of(real)
    return 200 * LCSseq.similarity(written, reference) / max(1, len(written) + len(reference))


def runs_of(steps: Sequence[str], length: int) -> list[tuple[str, ...]]:
    """The n-grams of the same tokens."""
    tokens = tokens_of(steps)
    return [tuple(tokens[at : at + length]) for at in range(len(tokens) - length + 1)]


def repetition(steps: Sequence[str]) -> float:
    """The share of the runs of four tokens that have come before."""
    runs = runs_of(steps, 4)
    return 1 - len(set(runs)) / len(runs) if runs else 0.0


def doubled_foods(steps: Sequence[str], ontology: Ontology) -> int:
    """How often a food comes again within one enumeration: twice in "corn, corn, and corn"."""
    text, doubled = " ".join(steps), 0
    listed: set[str] = set()
    last_end = 0
    for food, start, end in ontology.mentions(text):
        if not _BETWEEN_ITEMS.fullmatch(text[last_end:start]):
            listed = set()
        doubled += food in listed
        listed.add(food)
        last_end = end
    return doubled


def share_used(steps: Sequence[str], lines: Sequence[str], ontology: Ontology) -> float:
    """The share of the list's foods that the steps name, by their noun or by any name in the ontology."""
    text = " ".join(steps)
    words = {stem(word) for word in split_words(text)}
    named = {mention.food for mention in ontology.mentions(text)}
    if "ice" in words:
        named |= ontology.kinds("Ice")
    return mean(
        food.key[-1] in words or any(name.food in named for name in ontology.names_in(" ".join(food.name)))
        for food in foods_in_list(lines)
    )


def unlisted_foods(steps: Sequence[str], title: str, lines: Sequence[str], ontology: Ontology) -> set[str]:
    """The foods in the steps that are not a line's, its class or its part, the dish itself, water or ice."""
    listed = {name.food for line in lines for name in ontology.names_in(line)}
    words, text = {stem(word) for line in lines for word in split_words(line)}, " ".join(steps)
    dish = _MADE.union(map(stem, split_words(title)))
    return {
        food
        for food, start, end in ontology.mentions(text)
        if not (name := {stem(word) for word in split_words(text[start:end])}) <= words
        and not (len(name) == 1 and name <= dish)
        and not any(ontology.is_a(food, free) for free in _FREE)
        and not any(ontology.is_a(own, food) or _is_part(food, own, name, words, ontology) for own in listed)
    }


def _is_part(food: str, whole: str, name: set[str], words: set[str], ontology: Ontology) -> bool:
    parts = {"juice", "zest", "peel", "rind", "yolk", "white", "leaf", "slice", "wedge", "twist"}
    return ontology.contains(food, whole) and name - parts <= words
