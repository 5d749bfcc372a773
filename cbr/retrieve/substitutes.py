"""Rank the replacements for a food, alone or within a recipe.

Here the constants are names as cooks write them, so "2% milk" and "whole milk" stay apart. `Means`
links a name to its food.
"""

import heapq
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import filterfalse, islice

from caselib import Library, parse_line
from caselib.lines.amounts import split_amount
from caselib.lines.typed import require_food, typed_food, unknown_food
from cbr.cases.tables import Fact
from cbr.errors import QueryError
from cbr.knowledge import Knowledge
from cbr.query.constraints import constrain
from cbr.query.query import Query
from cbr.retrieve.known_swaps import KnownPairs, graded
from cbr.retrieve.profile import ANYONE, Profile
from cbr.retrieve.ranking import retrieve
from cbr.rules.facts import singles
from cbr.rules.predicates import Stage
from cbr.rules.swaps import Pairs, by_old_food
from ontologies.names import name_key, tidy

#: So many foods are ranked in one solve, which bounds the memory.
_BATCH = 200
#: Of the names that share a word, so many are considered; a larger family than this has no siblings.
_MOST_NEAR = 40
_MOST_WORDS = 5
_REMEMBERED = 2**16

_log = logging.getLogger("softchef")


class Substitutes:
    """Args:
    known: Substitutions that cooks have made, as (old, new); one that is repeated counts for more.
    among: The only names that may be suggested. By default the ontology's, the library's and the known ones.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        known: Iterable[tuple[str, str]] = (),
        among: Iterable[str] | None = None,
    ) -> None:
        self._knowledge = knowledge
        self._base, self._ontology = knowledge.base, knowledge.base.ontology
        self._food = lru_cache(_REMEMBERED)(self._find_food)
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
        pairs = ((self._constant(old), self._constant(new)) for old, new in known)
        self._known = KnownPairs(pairs, self._food, self._base.jobs)
        self._named = self._known.names | self._spellings.keys()

    def is_known(self, name: str) -> bool:
        return self._constant(name) in self._named or typed_food(name, self._ontology) is not None

    def ranked(
        self,
        foods: Sequence[str],
        top: int = 10,
        within: Sequence[str] = (),
        limits: Query | None = None,
        profile: Profile = ANYONE,
    ) -> dict[str, list[str]]:
        """For each name as typed, its substitutes, best first. Among several, an unknown name gets none.

        Args:
            within: The recipe's other foods.
            limits: Its diets and avoided foods hold for every substitute.
            profile: The cook's own substitutions count, and those that they rejected are left out.
        """
        if top < 1:
            raise QueryError(f"top is {top}; ask for 1 or more")
        if len(foods) == 1 and not self.is_known(foods[0]):
            raise unknown_food(foods[0], self._ontology)
        for name in filterfalse(self.is_known, foods):
            _log.warning("%r is not a known food, so it has no substitutes", name)
        constraints = constrain(limits or Query(), self._ontology, self._base.kinds)
        context = list(dict.fromkeys(require_food(name, self._ontology) for name in within))
        asked = list(dict.fromkeys(self._constant(name) for name in foods if self.is_known(name)))
        own, refused = profile.listed, profile.refused
        scores: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for start in range(0, len(asked), _BATCH):
            for (new, old), score in self._scores(asked[start : start + _BATCH], context, own).items():
                if (
                    new != old
                    and score > 0
                    and new in self._spellings
                    and not constraints.harm(self._food(new) or new)
                    and not (refused and (self._food(new), self._food(old)) in refused)
                ):
                    scores[old].append((-round(score, 7), new))
        return {
            name: [self._spellings[new] for _, new in heapq.nsmallest(top, scores[self._constant(name)])]
            for name in foods
        }

    def _scores(
        self, asked: Sequence[str], context: Sequence[str], own: Pairs
    ) -> dict[tuple[str, ...], float]:
        knowledge = self._knowledge
        foods = list(dict.fromkeys(filter(None, map(self._food, asked))))
        if knowledge.scorer.infers("SWAP") is Stage.PAIRS:
            swaps = by_old_food(knowledge.swaps.solve(foods, own))
        else:
            swaps = {food: self._replaced_by(food) for food in foods}
        if not knowledge.scorer.infers("SUBSTITUTE"):
            scored = ((old, *swap) for old in asked for swap in swaps.get(self._food(old) or "", {}).items())
            return {(self._constant(new), old): score for old, new, score in scored}
        ontology, names = self._ontology, self._spellings
        facts: dict[str, Iterable[Fact]] = {
            "ASKED": singles(asked),
            "MEANS": [(name, food) for name in dict.fromkeys([*names, *asked]) if (food := self._food(name))],
            "SWAP": [(new, old, score) for old in foods for new, score in swaps.get(old, {}).items()],
            "SIBLING": [(new, old) for old in foods if old not in swaps for new in self._siblings(old)],
            "AKIN": [
                (new, old)
                for old in foods
                for new in sorted({*ontology.kinds(old), *ontology.ancestors(old)} - {old})
            ],
            "SHARESWORD": [(new, old) for old in asked for new in self._sharing_a_word(old)],
            "KNOWN": [row for old in asked for row in self._known.rows(old)],
            "KNOWNFOODS": [row for food in foods for row in self._known.food_rows(food)],
            "OFTENCHOSEN": [(name, graded(count)) for name, count in self._known.replaces.items()],
            "COMMON": [(name, value) for name, value in self._commonness.items() if value],
            "PLAIN": self._plainness,
            "INCONTEXT": singles(context),
        }
        return knowledge.scorer.solve(Stage.SUBSTITUTES, facts)["SUBSTITUTE"]

    def _replaced_by(self, food: str) -> dict[str, float]:
        """The paper's rules score few swaps but those of a wanted food, so those are read backwards."""
        ranking = retrieve(self._knowledge, constrain(Query(want=(food,)), self._ontology, self._base.kinds))
        return {old: scores[food] for old, scores in ranking.candidates.swaps.items() if food in scores}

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

    def _siblings(self, food: str) -> list[str]:
        families = (self._ontology.kinds(parent) for parent in self._ontology.ancestors(food)[:1])
        return sorted(kind for family in families if len(family) <= _MOST_NEAR for kind in family)

    @cached_property
    def _plainness(self) -> list[Fact]:
        """Half for being one of the ontology's names, and half for being short."""
        is_known = self._base.linked_with.find
        return [(name, (bool(is_known(name)) + 1 / (len(name.split()) or 1)) / 2) for name in self._spellings]

    @cached_property
    def _commonness(self) -> dict[str, float]:
        """How often the library's lines call a food by just this name, on a scale of logarithms."""
        counts, cached = Counter[str](), self._knowledge.scorer.cached
        for part in self._base.library.parts:
            counts.update(cached("names in lines", partial(_names_in_lines, part), part.digest, given=[]))
        most = math.log1p(max(counts.values(), default=1))
        return {name: math.log1p(counts.get(name_key(name), 0)) / most for name in self._spellings}

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in sorted(self._spellings, key=lambda name: -self._commonness[name]):
            for word in set(name_key(name).split()):
                names[word].append(name)
        return dict(names)

    def _sharing_a_word(self, name: str) -> list[str]:
        """The words of its food count, where it has one, and not "fresh" or "chopped"."""
        spans = [name[start:end] for _, start, end in self._base.linked_with.names_in(name)] or [name]
        words = name_key(" ".join(spans)).split()
        return sorted({other for word in words for other in islice(self._by_word.get(word, ()), _MOST_NEAR)})


def _plain(name: str) -> str:
    return tidy(name).casefold()


def _names_in_lines(recipes: Library) -> dict[str, int]:
    """How many lines have just these words after their amount and before any remark."""
    texts = Counter(line.text for recipe in recipes for line in recipe.ingredients)
    counts: Counter[str] = Counter()
    for text, count in texts.items():
        words = name_key(split_amount(text).rest.partition(",")[0].partition("(")[0]).split()
        if 0 < len(words) <= _MOST_WORDS:
            counts[" ".join(words)] += count
    return counts
