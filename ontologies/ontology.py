"""The foods of all sources together, and the questions that the rest of softchef asks about them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ontologies.cache import content_hash
from ontologies.diets import DIETS, RULED_OUT, find_diet
from ontologies.errors import OntologyError, UnknownFoodError
from ontologies.mentions import Matcher, Mention
from ontologies.names import fold, name_key, tidy
from ontologies.relations import Relations
from ontologies.source import Food

#: The paper's truth value for a subClassOf edge that has no cost.
UNKNOWN_COST_VALUE = 0.5

_LEAST_SIMILARITY = 55


class Ontology:
    """An immutable set of foods. Its methods take a food by any name that `find` knows.

    Attributes:
        foods: The canonical names, sorted.
        digest: A hash of everything that the answers depend on, for cache keys.
    """

    def __init__(self, foods: Iterable[Food], digest: str) -> None:
        self._foods = {food.name: food for food in sorted(foods, key=lambda food: food.name)}
        self.foods = tuple(self._foods)
        self.digest = digest
        self._fitting: dict[str, frozenset[str]] = {}

    def with_foods(self, names: Iterable[str]) -> "Ontology":
        """This ontology plus, as foods with no parent, those of the names that it does not know."""
        unknown = {name_key(name): tidy(name) for name in sorted(names) if self.find(name) is None}
        added = [name for key, name in unknown.items() if key]
        if not added:
            return self
        return Ontology([*self._foods.values(), *map(Food, added)], content_hash(self.digest, *added))

    def find(self, name: str) -> str | None:
        """The canonical name, whatever the case, accents, punctuation, number or synonym; else None."""
        if name in self._foods:
            return name
        return self._by_spelling.get(tidy(name).casefold()) or self._by_key.get(name_key(name))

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

    def generalizations(self) -> Iterator[tuple[str, str, float]]:
        """The direct `IngGeneralizes` facts: (child, parent, 1 - cost), clamped to [0, 1]."""
        for name, food in self._foods.items():
            for parent, cost in food.parents.items():
                yield name, parent, UNKNOWN_COST_VALUE if cost is None else min(1.0, max(0.0, 1.0 - cost))

    def ancestors(self, food: str) -> tuple[str, ...]:
        """Everything that the food is a kind of, nearest first."""
        return tuple(self._relations.ancestors(self._canonical(food)))

    def kinds(self, general: str) -> frozenset[str]:
        """All the foods that meet "want `general`"."""
        return self._relations.kinds(self._canonical(general))

    def holders(self, other: str) -> frozenset[str]:
        """All the foods that break "avoid `other`"."""
        return self._relations.holders(self._canonical(other))

    def is_a(self, food: str, general: str) -> bool:
        """Whether the food meets "want `general`": it is that, or a kind of it."""
        return self._canonical(food) in self.kinds(general)

    def contains(self, food: str, other: str) -> bool:
        """Whether the food breaks "avoid `other`": it is that, a kind, a part, or made from it."""
        if (known := self.find(food)) is not None:
            return known in self.holders(other)
        return food == other or any(named.food in self.holders(other) for named in self.names_in(food))

    def is_group(self, food: str) -> bool:
        """Whether the food is a heading, such as "Citrus fruit", rather than something to buy."""
        known = self.find(food)
        return known is not None and self._foods[known].is_group

    def fits_diet(self, food: str, diet: str) -> bool:
        """Whether the food is known to fit the diet. A food of unknown status does not."""
        if diet not in self._fitting:
            self._fitting[diet] = self._foods_fitting(diet)
        return self.find(food) in self._fitting[diet]

    def _foods_fitting(self, diet: str) -> frozenset[str]:
        known_diet = find_diet(diet)
        if known_diet is None:
            raise OntologyError(f"unknown diet {diet!r}; choose among: {', '.join(DIETS)}")
        breaking = {food for ruled_out in RULED_OUT[known_diet] for food in self.holders(ruled_out)}
        # A line that says only "sauce" may be any sauce, so a group fits only if all its kinds do.
        described = (food for food in breaking if food in self._foods and self._foods[food].is_described)
        mixed = {general for food in described for general in self.ancestors(food) if self.is_group(general)}
        return self._relations.described - breaking - mixed

    def _canonical(self, name: str) -> str:
        return self.find(name) or name

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.foods}

    @cached_property
    def _by_synonym(self) -> dict[str, str]:
        foods = self._foods.values()
        return {
            name_key(label): food.name for food in foods for label in (*food.hidden_names, *food.synonyms)
        }

    @cached_property
    def _by_key(self) -> dict[str, str]:
        names = sorted(self.foods, key=lambda name: self._foods[name].is_described)
        return self._by_synonym | {name_key(name): name for name in names}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._by_key)

    @cached_property
    def _relations(self) -> Relations:
        # wikiTaaable has both Scallion and Green onion; a synonym of ours shows that they are one food.
        undescribed = (name for name, food in self._foods.items() if not food.is_described)
        twins = {name: self._by_synonym.get(name_key(name), name) for name in undescribed}
        twins = {name: twin for name, twin in twins.items() if twin != name}
        return Relations(self._foods, twins, self._matcher.inside)
