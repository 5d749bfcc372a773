"""Substitutes against those that cooks made, cross-validated."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

from caselib import Recipe
from cbr.evaluation.systems import BASELINE, nearest_relatives
from cbr.reasoner import Reasoner
from cbr.retrieve.substitutes import Substitutes
from ontologies import Ontology

FOLDS = 10
#: A substitute ranked below this counts as not found.
_DEEPEST = 100

Pair = tuple[str, str]
Ranker = Callable[[Sequence[str], Sequence[Pair]], Mapping[str, list[str]]]


def folds_of(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Always the same folds. The weights of the default rules were chosen on the first two."""
    shuffled = random.Random(0).sample(list(pairs), len(pairs))
    return [shuffled[fold::FOLDS] for fold in range(FOLDS)]


def measure_ranking(
    name: str,
    recipes: Sequence[Recipe],
    ontology: Ontology,
    pairs: Sequence[Pair],
    among: Sequence[str],
    folds: Iterable[int],
    most: int | None = None,
) -> dict[str, float]:
    """Mean reciprocal rank, times 100, over the first `most` pairs of each of these folds."""
    ranker = (
        _baseline(ontology, among) if name == BASELINE else _ruled(Reasoner(recipes, ontology, name), among)
    )
    parts = folds_of(pairs)
    tests = {fold: parts[fold][:most] for fold in folds}
    with_known = []
    for fold, test in tests.items():
        known = [pair for other, part in enumerate(parts) if other != fold for pair in part]
        with_known += _reciprocal_ranks(ranker, test, known)
    alone = _reciprocal_ranks(ranker, [pair for test in tests.values() for pair in test], [])
    return {
        "pairs": len(alone),
        "MRR with known pairs": 100 * fmean(with_known),
        "MRR with none": 100 * fmean(alone),
    }


def _reciprocal_ranks(ranker: Ranker, test: Sequence[Pair], known: Sequence[Pair]) -> list[float]:
    ranked = ranker(list(dict.fromkeys(old for old, _ in test)), known)
    return [1 / (ranked[old].index(new) + 1) if new in ranked[old] else 0.0 for old, new in test]


def _ruled(reasoner: Reasoner, among: Sequence[str]) -> Ranker:
    return lambda foods, known: Substitutes(reasoner.knowledge, known, among).ranked(foods, _DEEPEST)


def _baseline(ontology: Ontology, among: Sequence[str]) -> Ranker:
    """The known pairs by their count, and then the food's siblings."""
    spellings = {food: name for name in sorted(among, key=len, reverse=True) if (food := ontology.find(name))}

    def ranked(foods: Sequence[str], known: Sequence[Pair]) -> dict[str, list[str]]:
        chosen = defaultdict(list)
        for (old, new), _ in Counter(known).most_common():
            chosen[old].append(new)
        for old in foods:
            relatives = nearest_relatives(ontology.find(old) or old, sorted(spellings), ontology)
            chosen[old] += [spellings[food] for food in relatives if spellings[food] not in chosen[old]]
        return {old: chosen[old][:_DEEPEST] for old in foods}

    return ranked
