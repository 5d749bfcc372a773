"""Where sources contradict each other. This module finds the disputes, and `cbr` settles them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple

from ontologies.errors import OntologyError
from ontologies.merging import Entry
from ontologies.relations import Relations, reach
from ontologies.source import Food, Source

MAX_ANCESTORS = 200

Relation = Literal["kind of", "not a kind of", "contains", "free of"]


class Claim(NamedTuple):
    """The source, trusted to `weight`, says that `food` stands in `relation` to `other`."""

    source: str
    weight: float
    relation: Relation
    food: str
    other: str


@dataclass(frozen=True)
class Disputes:
    """The claims that cannot all be true, and the facts that show why.

    Attributes:
        clashes: (food, parent, parent): the two parents lie under classes that share no food.
        under: (parent, class): a disputed parent is, or is a kind of, a class that its child is free of.
        allergens: The disputed contents that some diet rules out.
    """

    claims: list[Claim] = field(default_factory=list)
    clashes: list[tuple[str, str, str]] = field(default_factory=list)
    under: list[tuple[str, str]] = field(default_factory=list)
    allergens: list[str] = field(default_factory=list)


def find_disputes(entries: Mapping[str, Sequence[Entry]], foods: Mapping[str, Food]) -> Disputes:
    """Every contradiction between two sources. A source that contradicts itself is left alone."""
    finder = _Finder(entries, foods)
    for name in entries:
        finder.check_parents(name)
        finder.check_contents(name)
    found = finder.found
    return Disputes(
        sorted(set(found.claims)), found.clashes, sorted(set(found.under)), sorted(set(found.allergens))
    )


def without(foods: Mapping[str, Food], rejected: Iterable[Claim]) -> list[Food]:
    """The foods as they are when these claims are taken to be false."""
    foods = dict(foods)
    for _, _, relation, name, other in rejected:
        food = foods[name]
        if relation == "kind of" and other in food.parents:
            parents = {parent: cost for parent, cost in food.parents.items() if parent != other}
            foods[name] = replace(food, parents=parents, overruled=[*food.overruled, other])
        elif relation == "contains":
            foods[name] = replace(food, free_of=food.free_of | {other: []})
    return list(foods.values())


class _Finder:
    def __init__(self, entries: Mapping[str, Sequence[Entry]], foods: Mapping[str, Food]) -> None:
        self.found = Disputes()
        self._entries, self._foods = entries, foods
        self._relations = Relations(foods, {}, lambda _: [])
        self._lineage = cache(self._checked_lineage)
        self._sources: dict[str, Source] = {}
        self._own_parents: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._disjoint: dict[str, dict[str, Source]] = defaultdict(dict)
        for name, said in entries.items():
            for source, food in said:
                self._sources[source.name] = source
                self._own_parents[source.name][name] += self._kind_of(food)
                for other in food.disjoint_with:
                    self._disjoint[name][other] = self._disjoint[other][name] = source

    def check_parents(self, name: str) -> None:
        self._lineage(name)  # Refuses a hierarchy that would take too long.
        parents = self._kind_of(self._foods[name])
        for parent in parents:
            deniers = [
                source for source in self._deniers(name, parent) if source not in self._filers(name, parent)
            ]
            for source in deniers:
                self._claim(source, "not a kind of", name, parent)
                self._claim_kind(name, parent)
        for first, second in combinations(parents, 2):
            is_one_view = any(source in self._filers(name, first) for source in self._filers(name, second))
            if not is_one_view and self._clash(first, second):
                self.found.clashes.append((name, first, second))
                self._claim_kind(name, first)
                self._claim_kind(name, second)

    def check_contents(self, name: str) -> None:
        said = self._entries[name]
        for other, counting in self._foods[name].free_of.items():
            holding = self._relations.holders(other).intersection(counting)
            asserters = [entry.source for entry in said if holding.intersection(entry.contents())]
            deniers = [entry.source for entry in said if other in entry.food.free_of]
            parents = [
                parent
                for parent in self._kind_of(self._foods[name])
                if other in self._lineage(parent)
                and parent not in counting
                and not any(source in deniers for source in self._filers(name, parent))
            ]
            for source in asserters:
                self._claim(source, "contains", name, other)
            if asserters and self._relations.is_ruled_out(other):
                self.found.allergens.append(other)
            for parent in parents:
                self._claim_kind(name, parent)
                self.found.under.append((parent, other))
            for source in deniers if asserters or parents else ():
                self._claim(source, "free of", name, other)

    def _checked_lineage(self, name: str) -> frozenset[str]:
        ancestors = self._relations.ancestors(name)
        if len(ancestors) > MAX_ANCESTORS:
            source = self._entries[name][0].source.name
            raise OntologyError(
                f"{source}: {name!r} has over {MAX_ANCESTORS} ancestors; flatten the hierarchy"
            )
        return frozenset([name, *ancestors])

    def _deniers(self, name: str, parent: str) -> Iterator[Source]:
        """The sources that call the two disjoint, or that have them the other way up."""
        yield from (
            source for other, source in self._disjoint[name].items() if other in self._lineage(parent)
        )
        if name in self._lineage(parent):
            for source, links in self._own_parents.items():
                if name in reach([parent], links):
                    yield self._sources[source]

    def _clash(self, first: str, second: str) -> bool:
        """Whether the two parents lie under disjoint classes. What both lie under is disputed elsewhere."""
        only_first = self._lineage(first) - self._lineage(second)
        only_second = self._lineage(second) - self._lineage(first)
        return any(not only_second.isdisjoint(self._disjoint[general]) for general in only_first)

    def _kind_of(self, food: Food) -> list[str]:
        return [parent for parent in food.parents if parent not in self._foods[food.name].misfiled_under]

    def _filers(self, name: str, parent: str) -> list[Source]:
        return [source for source, food in self._entries[name] if parent in food.parents]

    def _claim_kind(self, name: str, parent: str) -> None:
        for source in self._filers(name, parent):
            self._claim(source, "kind of", name, parent)

    def _claim(self, source: Source, relation: Relation, food: str, other: str) -> None:
        self.found.claims.append(Claim(source.name, source.weight, relation, food, other))
