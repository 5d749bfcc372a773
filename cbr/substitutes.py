"""Rank the replacements for a food, alone or within a recipe.

Here the constants are names as cooks write them, so "2% milk" and "whole milk" stay apart. `Means`
links a name to its food.
"""

import heapq
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import filterfalse, islice

from caselib import User, parse_line
from caselib.amounts import split_amount
from cbr.errors import QueryError
from cbr.facts import singles
from cbr.predicates import Row, Stage
from cbr.query import Query
from cbr.reasoner import Reasoner
from cbr.search import Search
from cbr.swaps import by_old_food
from ontologies import UnknownFoodError
from ontologies.names import name_key, tidy

#: So many foods are ranked in one solve, which bounds the memory.
_BATCH = 200
#: Of the foods used in like company, and of the names that share a word, so many are considered.
_MOST_NEAR = 40
_MOST_WORDS = 5

_log = logging.getLogger("softchef")


class Substitutes:
    """Args:
    known: Substitutions that cooks have made, as (old, new); one that is repeated counts for more.
    among: The only names that may be suggested. By default the ontology's, the library's and the known ones.
    """

    def __init__(
        self,
        reasoner: Reasoner,
        known: Iterable[tuple[str, str]] = (),
        among: Iterable[str] | None = None,
        user: User | None = None,
    ) -> None:
        self._reasoner, self._user = reasoner, user
        self._base, self._ontology = reasoner.base, reasoner.base.ontology
        self._food = cache(self._find_food)
        known = list(known)
        self._merges_synonyms = among is None
        if among is None:
            foods = [food for food in self._ontology.foods if not self._ontology.is_group(food)]
            among = [*foods, *(name for pair in known for name in pair if not self._ontology.find(name))]
        #: Each name that may be suggested, with its spelling in the answer.
        self._spellings: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        for name in among:
            self._spellings.setdefault(_plain(name), name)
            self._by_key.setdefault(name_key(name), _plain(name))
        self._known = Counter((self._constant(old), self._constant(new)) for old, new in known)
        self._named = {name for pair in self._known for name in pair} | self._spellings.keys()

    def is_known(self, name: str) -> bool:
        return self._constant(name) in self._named or self._ontology.find(name) is not None

    def ranked(
        self, foods: Sequence[str], top: int = 10, within: Sequence[str] = (), limits: Query | None = None
    ) -> dict[str, list[str]]:
        """For each name as typed, its substitutes, best first. Among several, an unknown name gets none.

        Args:
            within: The recipe's other foods.
            limits: Its diets and avoided foods hold for every substitute.
        """
        if top < 1:
            raise QueryError(f"top is {top}; ask for 1 or more")
        if len(foods) == 1 and not self.is_known(foods[0]):
            raise UnknownFoodError(foods[0], self._ontology.nearest(foods[0]))
        for name in filterfalse(self.is_known, foods):
            _log.warning("%r is not a known food, so it has no substitutes", name)
        wishes = self._reasoner.wishes(limits or Query())
        context = list(dict.fromkeys(map(self._ontology.require, within)))
        asked = list(dict.fromkeys(self._constant(name) for name in foods if self.is_known(name)))
        scores: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for start in range(0, len(asked), _BATCH):
            for (new, old), score in self._scores(asked[start : start + _BATCH], context).items():
                if (
                    new != old
                    and score > 0
                    and new in self._spellings
                    and not wishes.harm(self._food(new) or new)
                ):
                    scores[old].append((-round(score, 7), new))
        return {
            name: [self._spellings[new] for _, new in heapq.nsmallest(top, scores[self._constant(name)])]
            for name in foods
        }

    def _scores(self, asked: Sequence[str], context: Sequence[str]) -> dict[tuple[str, ...], float]:
        reasoner = self._reasoner
        foods = list(dict.fromkeys(filter(None, map(self._food, asked))))
        if reasoner.scorer.infers("SWAP") is Stage.PAIRS:
            swaps = by_old_food(reasoner.swap_table.solve(foods, reasoner.swap_table.listed_by(self._user)))
        else:
            # The paper's rules score swaps only for a query, so each food is asked to be avoided.
            searches = (
                (food, Search(reasoner, reasoner.wishes(Query(avoid=(food,))), None)) for food in foods
            )
            swaps = {food: search.swaps.get(food, {}) for food, search in searches}
        if not reasoner.scorer.infers("SUBSTITUTE"):
            scored = ((old, *swap) for old in asked for swap in swaps.get(self._food(old) or "", {}).items())
            return {(self._constant(new), old): score for old, new, score in scored}
        near = self._base.company.nearest
        facts: dict[str, Iterable[Row]] = {
            "ASKED": singles(asked),
            "SWAP": [(new, old, score) for old in foods for new, score in swaps.get(old, {}).items()],
            "NEARINUSE": [(new, old, cosine) for old in foods for new, cosine in near(old, _MOST_NEAR)],
            "SHARESWORD": [(new, old) for old in asked for new in self._sharing_a_word(old)],
            "KNOWN": [row for old in asked for row in self._known_rows.get(old, ())],
            "KNOWNBACK": [row for old in asked for row in self._back_rows.get(old, ())],
            "KNOWNALIKE": [row for food in foods for row in self._alike_rows.get(food, ())],
            "MEANS": [
                (name, food)
                for name in dict.fromkeys([*self._spellings, *asked])
                if (food := self._food(name))
            ],
            "INCONTEXT": singles(context),
            "OFTENCHOSEN": self._often_chosen,
            "COMMON": [(name, self._commonness[name]) for name in self._spellings],
        }
        return reasoner.scorer.solve(Stage.SUBSTITUTES, facts)["SUBSTITUTE"]

    def _constant(self, name: str) -> str:
        if _plain(name) in self._spellings:
            return _plain(name)
        food = self._ontology.find(name) or name
        twin = self._by_key.get(name_key(name)) or (
            self._merges_synonyms and self._by_key.get(name_key(food))
        )
        return twin or _plain(name)

    def _find_food(self, name: str) -> str | None:
        """The food of "fresh cilantro leaf", as if it were a recipe's line."""
        ontology = self._ontology
        food = ontology.find(name) or ontology.find(parse_line(name[:200], self._base.linked_with).food)
        return food if food and self._base.linked_with.find(food) else self._head(name) or food

    def _head(self, name: str) -> str | None:
        return next((mention.food for mention in self._base.linked_with.names_in(name)[-1:]), None)

    @cached_property
    def _known_rows(self) -> dict[str, list[Row]]:
        return _by_first(self._known)

    @cached_property
    def _back_rows(self) -> dict[str, list[Row]]:
        return _by_first(Counter({(new, old): count for (old, new), count in self._known.items()}))

    @cached_property
    def _alike_rows(self) -> dict[str, list[Row]]:
        counts: Counter[tuple[str, str]] = Counter()
        for (old, new), count in self._known.items():
            counts[self._food(old) or "", new] += count
        return _by_first(counts)

    @cached_property
    def _often_chosen(self) -> list[Row]:
        counts = Counter(new for _, new in self._known)
        return [(name, _graded(counts[name])) for name in self._spellings]

    @cached_property
    def _commonness(self) -> dict[str, float]:
        """How often the library's lines call a food by just this name, on a scale of logarithms."""
        counts = self._reasoner.scorer.cached("names in lines", lambda: _names_in_lines(self._reasoner))
        most = math.log1p(max(counts.values(), default=1))
        return {name: math.log1p(counts.get(name_key(name), 0)) / most for name in self._spellings}

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in sorted(self._spellings, key=lambda name: -self._commonness[name]):
            for word in set(name_key(name).split()):
                names[word].append(name)
        return dict(names)

    def _sharing_a_word(self, name: str) -> set[str]:
        words = name_key(name).split()
        return {other for word in words for other in islice(self._by_word.get(word, ()), _MOST_NEAR)}


def _plain(name: str) -> str:
    return tidy(name).casefold()


def _graded(count: int) -> float:
    """A count as a truth value: 0.1 for once, and 0.1 more for each doubling."""
    return min(1.0, math.log2(1 + count) / 10)


def _by_first(counts: Counter[tuple[str, str]]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = defaultdict(list)
    for (old, new), count in counts.items():
        rows[old].append((new, old, _graded(count)))
    return dict(rows)


def _names_in_lines(reasoner: Reasoner) -> dict[str, int]:
    """How many lines have just these words after their amount and before any remark."""
    texts = Counter(line.text for recipe in reasoner.base.library for line in recipe.ingredients)
    counts: Counter[str] = Counter()
    for text, count in texts.items():
        words = name_key(split_amount(text).rest.partition(",")[0].partition("(")[0]).split()
        if 0 < len(words) <= _MOST_WORDS:
            counts[" ".join(words)] += count
    return counts
