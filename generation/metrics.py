"""Measures of written steps. They read the text alone, so they judge any writer, and a copy, alike."""

import math
import re
from collections.abc import Sequence
from statistics import mean, stdev
from typing import NamedTuple

from sacrebleu.metrics.bleu import BLEU

from generation.foods import foods_in_list
from generation.words import split_words, stem
from ontologies import Ontology

_TOKEN = re.compile(r"\w+|[^\w\s]")
_BLEU = BLEU(tokenize="none", smooth_method="none", force=True)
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


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% confidence interval."""

    mean: float
    margin: float


def estimate(values: Sequence[float]) -> Estimate:
    """By the normal approximation, to four decimals."""
    margin = 1.96 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(round(float(mean(values)), 4), round(margin, 4))


def bleu(steps: Sequence[str], real: Sequence[str]) -> float:
    """Unsmoothed sentence BLEU-4 over lower-cased words and punctuation, from 0 to 100."""
    written, reference = (" ".join(_TOKEN.findall(" ".join(text).lower())) for text in (steps, real))
    return _BLEU.corpus_score([written], [[reference]]).score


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
