"""The engine's `Swap` scores, by the food that goes."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from cbr.cases.tables import Fact
from cbr.rules.facts import singles
from cbr.rules.predicates import Stage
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


class _OnDemand(Mapping[str, Mapping[str, float]]):
    """Most foods of a recipe stay in it, so their swaps are never solved."""

    def __init__(self, foods: list[str], solve: Callable[[str], Mapping[str, float]]) -> None:
        self._foods, self._solve = foods, solve

    def __getitem__(self, food: str) -> Mapping[str, float]:
        if food not in self._foods:
            raise KeyError(food)
        return self._solve(food)

    def __iter__(self) -> Iterator[str]:
        return iter(self._foods)

    def __len__(self) -> int:
        return len(self._foods)


class SwapTable:
    """For rules whose `Swap` no query changes: solved once for the library's foods, and kept on disk."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._other = lru_cache(4096)(lambda food: by_old_food(self.solve([food])).get(food, {}))
        self._listed = lru_cache(64)(lambda own: by_old_food(self.solve({old: 1 for _, old in own}, own)))

    def solve(self, old_foods: Iterable[str], listed: Pairs = ()) -> Values:
        facts = {"REPLACED": singles(old_foods), "LISTED": listed}
        return rounded(self._scorer.solve(Stage.PAIRS, facts)["SWAP"])

    def of(self, foods: Iterable[str], listed: Pairs = ()) -> Swaps:
        """The swaps of the library's foods, of these others, and of those that the user has listed."""
        known = self._library
        others = _OnDemand([food for food in foods if food not in known], self._other)
        own = self._listed(listed) if listed else {}
        return ChainMap(own, others, known) if others or own else known  # type: ignore[arg-type]

    @cached_property
    def _library(self) -> Swaps:
        # A recipe that joins a large library brings a few new foods, and only their swaps are solved.
        base = self._scorer.base
        settled = [food for food in base.cooccurrence.stocked if food in base.stock]
        newer = sorted(filter(base.linked_with.find, base.stock.keys() - settled))
        return {food: {} for food in base.stock} | {
            **self._cached(settled),
            **(self._cached(newer) if newer else {}),
        }

    def _cached(self, foods: list[str]) -> Swaps:
        scorer = self._scorer
        given = ["STOCKED", *scorer.part(Stage.PAIRS).inputs]
        swaps: Swaps = scorer.cached(
            "swaps", lambda: by_old_food(self.solve(foods)), scorer.rulebook.text, *foods, given=given
        )
        return swaps


def without(swaps: Swaps, refused: frozenset[tuple[str, str]]) -> Swaps:
    fewer = {
        old: {new: score for new, score in swaps.get(old, {}).items() if (new, old) not in refused}
        for _, old in refused
    }
    return {**swaps, **fewer} if fewer else swaps


def rows_of(swaps: Swaps) -> list[Fact]:
    return [(new, old, score) for old, scores in swaps.items() for new, score in scores.items()]
