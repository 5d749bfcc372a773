"""The foods of all sources together, and the questions that the rest of softchef asks about them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ontologies import exports
from ontologies.cache import content_hash
from ontologies.diets import BUNDLED, Diet, find_diet
from ontologies.disputes import Claim, Disputes, without
from ontologies.errors import OntologyError, UnknownFoodError
from ontologies.mentions import Matcher, Mention
from ontologies.names import fold, name_key, tidy
from ontologies.properties import Properties, inherited
from ontologies.relations import Relations
from ontologies.source import Food

if TYPE_CHECKING:
    import networkx
    import rdflib

#: The paper's truth value for a subClassOf edge that has no cost.
UNKNOWN_COST_VALUE = 0.5

_LEAST_SIMILARITY = 55


class Ontology:
    """An immutable set of foods. Its methods take a food by any name that `find` knows.

    Attributes:
        foods: The canonical names, sorted.
        digest: A hash of everything that the answers depend on, for cache keys.
        disputes: Where its sources contradict each other. Until `settled`, every parent and content counts.
        diets: The bundled diets, and those of any file of diets among the sources.
        declared: What a user has said that each of some names holds. A name that holds nothing is no food.
        strays: The names that `with_foods` added and in which no known food appears. They come from
            ingredient lines, and many are no foods at all, such as "baking sheets".
    """

    def __init__(
        self,
        foods: Iterable[Food],
        digest: str,
        disputes: Disputes | None = None,
        own_names: Mapping[str, str] | None = None,
        diets: Mapping[str, Diet] = BUNDLED,
        declared: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        self._foods = {food.name: food for food in sorted(foods, key=lambda food: food.name)}
        self.foods = tuple(self._foods)
        self.digest = digest
        self.disputes = disputes or Disputes()
        self.diets = diets
        self.declared = dict(declared or {})
        self._own_names = dict(own_names or {})
        self._fitting: dict[str, frozenset[str]] = {}
        self._may_hold: dict[str, frozenset[str]] = {}
        self._properties: dict[str, Properties] = {}
        self.strays: frozenset[str] = frozenset()

    def with_foods(self, names: Iterable[str]) -> "Ontology":
        """This ontology plus, as foods with no parent, those of the names that it does not know.

        A name that only a catalogue has is from now on looked for in texts, like the bundled names.
        """
        added: dict[str, Food] = {}
        for name in sorted(names):
            known = self.find(name)
            if known is None and name_key(name):
                added[name_key(name)] = Food(tidy(name))
            elif known is not None and self._foods[known].is_catalogued:
                food = self._foods[known]
                added[name_key(known)] = replace(food, hidden_names=[known, name, *food.hidden_names])
        if not added:
            return self
        digest = content_hash(self.digest, "foods", *added)
        foods = [*self._foods.values(), *added.values()]
        wider = Ontology(foods, digest, self.disputes, self._own_names, self.diets, self.declared)
        new = (food.name for food in added.values() if food.name not in self._foods)
        wider.strays = self.strays.union(name for name in new if not self.mentions(name))
        return wider

    def with_names(self, names: Mapping[str, str]) -> "Ontology":
        """This ontology with a user's own names for its foods, which win over its synonyms.

        A name for a food that it does not know is skipped.
        """
        found = {name_key(name): self.find(food) for name, food in sorted(names.items())}
        own = {key: food for key, food in found.items() if key and food}
        if not own:
            return self
        digest = content_hash(self.digest, "names", *own, *own.values())
        return Ontology(
            self._foods.values(), digest, self.disputes, self._own_names | own, self.diets, self.declared
        )

    def with_declared(self, declared: Mapping[str, Sequence[str]]) -> "Ontology":
        """This ontology with a user's word on what some names hold; a known food keeps what it held.

        A name that holds a food which is not known here is skipped, and so stays unknown.
        """
        foods, said = dict(self._foods), dict(self.declared)
        for name, listed in sorted(declared.items()):
            holds = tuple(filter(None, map(self.find, listed)))
            if len(holds) == len(listed):
                food = foods.get(self.find(name) or "", Food(tidy(name)))
                said[food.name] = holds
                if holds:
                    made_from = [*food.made_from, *holds]
                    foods[food.name] = replace(
                        food, made_from=made_from, is_described=True, is_catalogued=False
                    )
        if said == self.declared:
            return self
        digest = content_hash(self.digest, "declared", repr(said))
        return Ontology(foods.values(), digest, self.disputes, self._own_names, self.diets, said)

    def settled(self, rejected: Iterable[Claim]) -> "Ontology":
        """This ontology with no dispute left, and with the rejected claims taken to be false."""
        rejected = sorted(rejected)
        digest = content_hash(self.digest, "settled", *map(repr, rejected))
        return Ontology(
            without(self._foods, rejected), digest, None, self._own_names, self.diets, self.declared
        )

    def find(self, name: str) -> str | None:
        """The canonical name, whatever the case, accents, punctuation, number or synonym; else None."""
        if name in self._foods:
            return name
        key = name_key(name)
        return (
            self._own_names.get(key)
            or self._by_spelling.get(tidy(name).casefold())
            or self._by_key.get(key)
            or self._by_exact_name.get(key)
        )

    def require(self, name: str) -> str:
        """Like `find`, but an unknown name raises `UnknownFoodError` with the nearest names."""
        food = self.find(name)
        if food is None:
            raise UnknownFoodError(name, self.nearest(name))
        return food

    def nearest(self, name: str, limit: int = 5) -> list[str]:
        """The foods whose names or synonyms are spelt most like this one, best first."""
        from rapidfuzz import fuzz, process

        labels = {fold(label): food.name for food in self._foods.values() for label in food.synonyms}
        labels |= {fold(food): food for food in self.foods}

        def similarity(typed: str, label: str, **_: object) -> float:
            # Spelling comes first; shared words then lift "rum" for "old jamaican rum".
            return max(fuzz.ratio(typed, label), 0.7 * fuzz.token_set_ratio(typed, label))

        typed = fold(tidy(name))[:100]
        ranked = process.extract(typed, list(labels), scorer=similarity, limit=4 * limit)
        close = (labels[label] for label, score, _ in ranked if score >= _LEAST_SIMILARITY)
        return list(dict.fromkeys(close))[:limit]

    def mentions(self, text: str) -> list[Mention]:
        """The foods named in prose, in order: "peanut butter" once, and nothing in "wine glass"."""
        return self._matcher.in_prose(text)

    def names_in(self, line: str) -> list[Mention]:
        """Like `mentions`, for an ingredient line or a name, where "roll" and "cream" are always foods."""
        return self._matcher.in_list(line)

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The food for the `name_key` of each name that is looked for in a text."""
        return self._by_key | self._own_names

    @cached_property
    def words(self) -> frozenset[str]:
        """The stems of which `names` are made."""
        return frozenset(word for key in self.names for word in key.split())

    def generalizations(self) -> Iterator[tuple[str, str, float]]:
        """The direct `IngGeneralizes` facts: (child, parent, 1 - cost), clamped to [0, 1]."""
        for name, food in self._foods.items():
            for parent, cost in food.parents.items():
                yield name, parent, UNKNOWN_COST_VALUE if cost is None else min(1.0, max(0.0, 1.0 - cost))

    def to_rdflib(self) -> "rdflib.Graph":
        """A new graph of the foods, for SPARQL. `load_ontology` reads such a graph back."""
        return exports.as_rdflib(self._foods.values(), self.unknown)

    @cached_property
    def hierarchy(self) -> "networkx.DiGraph":
        """A frozen graph with an edge from each food to what it is a kind of. Each edge has a `cost`."""
        costs = {(food, parent): round(1 - truth, 9) for food, parent, truth in self.generalizations()}
        return exports.as_networkx(self._relations.kind_of, costs)

    def way(self, old: str, new: str) -> list[str]:
        """A swap's cheapest way, up from `old` and down to `new`; empty if no class has both foods.

        >>> from ontologies import load_ontology
        >>> load_ontology().way("white rum", "vodka")
        ['White rum', 'Rum', 'Liquor', 'Vodka']
        """
        return exports.cheapest_way(self.hierarchy, self.require(old), self.require(new))

    def ancestors(self, food: str) -> tuple[str, ...]:
        """Everything that the food is a kind of, nearest first."""
        return tuple(self._relations.ancestors(self._canonical(food)))

    def kinds(self, general: str) -> frozenset[str]:
        """All the foods that meet "want `general`"."""
        return self._relations.kinds(self._canonical(general))

    def holders(self, other: str) -> frozenset[str]:
        """All the foods that `contains` it. For what breaks an avoid, see `may_hold`."""
        return self._relations.holders(self._canonical(other))

    def may_hold(self, avoided: str) -> frozenset[str]:
        """All the foods that break "avoid `avoided`", because they are not known to be free of it.

        They are its holders and its family's (beef: veal), the foods of which only some brands hold it,
        the general foods that may be or hold it ("seafood", "mixed nuts"), and all the `unknown` foods.
        """
        if avoided not in self._may_hold:
            self._may_hold[avoided] = self._relations.may_hold(self._canonical(avoided))
        return self._may_hold[avoided]

    @property
    def unknown(self) -> frozenset[str]:
        """The foods whose contents are not known. They break every avoid."""
        return self._relations.unknown

    def is_a(self, food: str, general: str) -> bool:
        """Whether the food meets "want `general`": it is that, or a kind of it."""
        return self._canonical(food) in self.kinds(general)

    def contains(self, food: str, other: str) -> bool:
        """Whether the food is the other, a kind or a part of it, or made from it."""
        if (known := self.find(food)) is not None:
            return known in self.holders(other)
        return food == other or any(named.food in self.holders(other) for named in self.names_in(food))

    def is_group(self, food: str) -> bool:
        """Whether the food is a heading, such as "Citrus fruit", rather than something to buy."""
        known = self.find(food)
        return known is not None and self._foods[known].is_group

    def fits_diet(self, food: str, diet: str) -> bool:
        """Whether the food is known to fit the diet. A food of unknown status does not."""
        return self.find(food) in self.fitting(diet)

    def fitting(self, diet: str) -> frozenset[str]:
        """All the foods that are known to fit the diet."""
        if diet not in self._fitting:
            name = self._require_diet(diet)
            ruled_out = map(self._canonical, self.diets[name].rules_out)
            self._fitting[diet] = self._relations.fitting(name, ruled_out)
        return self._fitting[diet]

    def kept_apart(self, foods: Collection[str], diet: str) -> tuple[str, str] | None:
        """Two of these foods that the diet keeps apart, as kosher does meat and dairy; else None."""
        sides = map(self.may_hold, self.diets[self._require_diet(diet)].keeps_apart)
        found = [next((food for food in foods if self.find(food) in side), "") for side in sides]
        return (found[0], found[1]) if found and all(found) else None

    def find_diet(self, name: str) -> str | None:
        """The key of `diets` that a name such as "no nuts" means; else None."""
        return find_diet(name, self.diets)

    def properties(self, food: str) -> Properties:
        """The food's numbers, each from the nearest class that states it."""
        if food not in self._properties:
            name = self.find(food)
            if name is None:
                return Properties()
            lineage = (self._foods[general] for general in (name, *self.ancestors(name)))
            self._properties[food] = inherited([general.properties for general in lineage])
        return self._properties[food]

    def _require_diet(self, name: str) -> str:
        if (diet := self.find_diet(name)) is None:
            raise OntologyError(f"unknown diet {name!r:.60}; choose among: {', '.join(self.diets)}")
        return diet

    def _canonical(self, name: str) -> str:
        return self.find(name) or name

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.foods}

    @cached_property
    def _by_synonym(self) -> dict[str, str]:
        foods = sorted(self._foods.values(), key=lambda food: food.is_described)
        return {
            name_key(label): food.name for food in foods for label in (*food.hidden_names, *food.synonyms)
        }

    @cached_property
    def _by_key(self) -> dict[str, str]:
        foods = sorted(self._foods.values(), key=lambda food: food.is_described)
        return self._by_synonym | {name_key(food.name): food.name for food in foods if not food.is_catalogued}

    @cached_property
    def _by_exact_name(self) -> dict[str, str]:
        foods = sorted(self._foods.values(), key=lambda food: not food.is_catalogued)
        exact = {name_key(label): food.name for food in foods for label in food.exact_names}
        return exact | {name_key(food.name): food.name for food in foods if food.is_catalogued}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.names)

    @cached_property
    def _relations(self) -> Relations:
        # wikiTaaable has both Scallion and Green onion; a synonym of ours shows that they are one food.
        undescribed = (name for name, food in self._foods.items() if not food.is_described)
        same_as = {name: self._by_synonym.get(name_key(name), name) for name in undescribed}
        same_as = {name: same for name, same in same_as.items() if self._foods[same].is_described}
        return Relations(self._foods, same_as, self._matcher.inside)
