"""The engine's `Swap` scores, by the food that goes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from caselib import User
from cbr.retain.verdicts import evidence_of
from cbr.rules.facts import singles
from cbr.rules.predicates import Row, Stage
from cbr.rules.scoring import Scorer, Values, rounded

#: A lower value is the solver's noise around 0, and no support for a change.
LEAST_SCORE = 0.01

#: For each old food, the new ones with their scores, best first.
Swaps = Mapping[str, Mapping[str, float]]
Pairs = tuple[tuple[str, str], ...]


def by_old_food(values: Values) -> Swaps:
    swaps: dict[str, dict[str, float]] = defaultdict(dict)
    for (new, old), score in sorted(values.items(), key=lambda item: (-item[1], item[0])):
        if score >= LEAST_SCORE and new != old:
            swaps[old][new] = score
    return dict(swaps)


class SwapTable:
    """For rules whose `Swap` no query changes: solved once for the library's foods, and kept on disk."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.with_listed = lru_cache(maxsize=64)(self._with_listed)

    def solve(self, old_foods: Iterable[str], listed: Pairs = ()) -> Values:
        facts = {"REPLACED": singles(old_foods), "LISTED": listed}
        return rounded(self._scorer.solve(Stage.PAIRS, facts)["SWAP"])

    def listed_by(self, user: User | None) -> Pairs:
        """The user's own substitutions and corrections as (new, old), in the ontology's names."""
        find, pairs = self._scorer.base.ontology.find, []
        for old, new, both_ways in user.substitutions if user else ():
            pair = (find(new) or "", find(old) or "")
            pairs += [pair, pair[::-1]] if both_ways else [pair]
        pairs += [(find(new) or "", find(old) or "") for new, old in evidence_of(user).good_swaps]
        return tuple(dict.fromkeys(pair for pair in pairs if all(pair)))

    def refused_by(self, user: User | None) -> set[tuple[str, str]]:
        """The swaps that the user has rejected, as (new, old)."""
        find = self._scorer.base.ontology.find
        return {(find(new) or new, find(old) or old) for new, old in evidence_of(user).bad_swaps}

    def _with_listed(self, listed: Pairs) -> Swaps:
        if listed:
            own = self.solve(dict.fromkeys(old for _, old in listed), listed)
            return {**self.with_listed(()), **by_old_food(own)}
        scorer = self._scorer
        settled = scorer.base.cooccurrence.stocked
        newer = sorted(filter(scorer.base.linked_with.find, scorer.base.stock.keys() - settled))
        return {**self._cached(settled), **(self._cached(newer) if newer else {})}

    def _cached(self, foods: list[str]) -> Swaps:
        scorer = self._scorer
        given = ["STOCKED", *scorer.part(Stage.PAIRS).inputs]
        swaps: Swaps = scorer.cached(
            "swaps", lambda: by_old_food(self.solve(foods)), scorer.rulebook.text, *foods, given=given
        )
        return swaps


def without(swaps: Swaps, refused: set[tuple[str, str]]) -> Swaps:
    fewer = {
        old: {new: score for new, score in swaps.get(old, {}).items() if (new, old) not in refused}
        for _, old in refused
    }
    return {**swaps, **fewer} if fewer else swaps


def rows_of(swaps: Swaps) -> list[Row]:
    return [(new, old, score) for old, scores in swaps.items() for new, score in scores.items()]
