"""What is a kind of what, and what holds what: walks over the merged facts, safe from cycles."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

from ontologies.diets import ALLERGENS
from ontologies.source import Food

Links = Mapping[str, Iterable[str]]


def reach(starts: Iterable[str], links: Links, blocked: Container[str] = ()) -> list[str]:
    """The starts and all that the links lead to, nearest first, never entering a blocked name."""
    found = [name for name in dict.fromkeys(starts) if name not in blocked]
    seen = set(found)
    for name in found:
        for other in links.get(name, ()):
            if other not in seen and other not in blocked:
                seen.add(other)
                found.append(other)
    return found


def _inverted(links: Links) -> dict[str, list[str]]:
    inverse = defaultdict(list)
    for name, others in links.items():
        for other in others:
            inverse[other].append(name)
    return dict(inverse)


class Relations:
    """The sets of foods that follow from the facts, each worked out once.

    Args:
        same_as: For a food that no source describes, the described one that has its name as a synonym.
        named_in: Gives the other foods in a food's name, such as lemon in "Lemon cake". They count as
            the contents of a food that no source describes.
    """

    def __init__(
        self, foods: Mapping[str, Food], same_as: Mapping[str, str], named_in: Callable[[str], list[str]]
    ) -> None:
        self._foods = foods
        self._same_as = same_as
        self._named_in = named_in
        self._kinds: dict[str, frozenset[str]] = {}
        self._holders: dict[str, frozenset[str]] = {}
        self._possible_holders: dict[str, frozenset[str]] = {}

    def ancestors(self, food: str) -> list[str]:
        return reach([food], self.kind_of)[1:]

    def kinds(self, general: str) -> frozenset[str]:
        """The food and everything that is a kind of it."""
        if general not in self._kinds:
            self._kinds[general] = frozenset(reach([general], self._has_kind))
        return self._kinds[general]

    def holders(self, other: str) -> frozenset[str]:
        """The food, its kinds, and everything that is part of one of them or made from one."""
        if other not in self._holders:
            self._holders[other] = self._find_holders(other, self._goes_into)
        return self._holders[other]

    def possible_holders(self, other: str) -> frozenset[str]:
        """The holders, and the foods that are described too loosely to rule it out.

        "Fish" may be salmon, granola's "nuts" may be almonds, and "sauce" may be any sauce with garlic.
        """
        if other not in self._possible_holders:
            foods = self._foods
            generals = [name for name in self.ancestors(other) if name in self._general]
            vague = [name for general in generals for name in self._made_from_any(general)]
            found = self._find_holders(other, self._may_go_into, vague).union(generals)
            described = (name for name in found if name in foods and foods[name].is_described)
            self._possible_holders[other] = found | self._headings_over(described)
        return self._possible_holders[other]

    def may_hold(self, avoided: str) -> frozenset[str]:
        """The foods that are not known to be free of this one and its family."""
        family = reach([avoided], self._family)
        return self.unknown.union(*map(self.possible_holders, family))

    def is_ruled_out(self, food: str) -> bool:
        """Whether the food holds anything that some diet rules out."""
        return any(food in self.holders(allergen) for allergen in ALLERGENS)

    def fitting(self, diet: str, ruled_out: Iterable[str]) -> frozenset[str]:
        """The foods that are known to fit a diet, by their contents or by a source's word for that diet."""
        foods = self._foods
        vouched, stated = (set(by_diet.get(diet, ())) for by_diet in self._by_diet)
        known_apart = vouched.union(self._listed_contents) - stated if stated else ()
        breaking = reach(stated, self._has_kind, known_apart)
        mixed = self._headings_over(name for name in breaking if foods[name].is_described)
        return (self._described | vouched).difference(breaking, mixed, *map(self.possible_holders, ruled_out))

    @cached_property
    def unknown(self) -> frozenset[str]:
        """The foods whose contents are not known.

        If no source lists contents at all, as with wikiTaaable alone, every food would be unknown and no
        avoid could be met. Then only the foods that have no place in the hierarchy count as unknown.
        """
        filed = (name for kind, parents in self._filed_under.items() if parents for name in (kind, *parents))
        known = self._described or set(filed)
        return frozenset(self._foods.keys() - known)

    def _headings_over(self, foods: Iterable[str]) -> set[str]:
        """The groups that have one of these foods as a kind. A line that names a group may mean any kind."""
        headings = {name for name in reach(foods, self.kind_of) if self._foods[name].is_group}
        return headings.union(name for name, same in self._same_as.items() if same in headings)

    def _made_from_any(self, general: str) -> list[str]:
        """What is made from a general food without saying which: jam and chutney, but not apricot jam."""
        products = self._may_go_into.get(general, [])
        particular = self.holders(general) - {general} if products else frozenset()
        kinds = reach(products, self._has_kind)[len(set(products)) :]
        exact = {name for name in kinds if not particular.isdisjoint(self._foods[name].made_from)}
        usually = (name for name in self._usually_in.get(general, ()) if self._foods[name].is_described)
        return [*reach(products, self._has_kind, exact), *usually]

    @cached_property
    def _by_diet(self) -> tuple[Links, Links]:
        """The foods that a source says fit each diet, and those that it says break it."""
        foods = self._foods.items()
        fits = {name: food.fits_diets for name, food in foods}
        return _inverted(fits), _inverted({name: food.breaks_diets for name, food in foods})

    @cached_property
    def _listed_contents(self) -> frozenset[str]:
        return frozenset(name for name, food in self._foods.items() if food.is_described)

    @cached_property
    def _described(self) -> frozenset[str]:
        """The foods whose contents are known: those described, and mere varieties of a plain one."""
        plain = [name for name, food in self._foods.items() if food.is_plain]
        catalogued = {name for name, food in self._foods.items() if food.is_catalogued}
        known = frozenset([*self._listed_contents, *self._same_as, *reach(plain, self._has_kind, catalogued)])
        doubtful = [name for name, food in self._foods.items() if not known.issuperset(food.unknown_contents)]
        return known.difference(*map(self.holders, doubtful))

    def _find_holders(self, other: str, goes_into: Links, vague: Iterable[str] = ()) -> frozenset[str]:
        """The `vague` foods count as holders and pass that on to their products, but not to their kinds."""
        # For an allergen, a parent that lost a dispute still counts, so that no dispute clears a food.
        overruled = self._overruled if self._overruled and self._is_allergen(other) else {}
        holders: set[str] = set()
        # The `inherited` foods hold it in every form, so their kinds do too. The other holders, such as
        # flour for wheat, hold it only when a recipe does not say which kind it means.
        inherited: set[str] = set()
        pending = [(other, True, other), *((name, False, other) for name in vague)]
        while pending:
            name, in_every_form, through = pending.pop()
            if name in (inherited if in_every_form else holders) or self._is_free(name, other, through):
                continue
            holders.add(name)
            pending += [(product, True, name) for product in goes_into.get(name, ())]
            pending += [(product, False, name) for product in self._usually_in.get(name, ())]
            if in_every_form:
                inherited.add(name)
                kinds = [*self._has_kind.get(name, ()), *overruled.get(name, ())]
                pending += [(kind, True, name) for kind in kinds]
        return frozenset(holders)

    def _is_allergen(self, food: str) -> bool:
        return any(food in self.kinds(allergen) for allergen in ALLERGENS)

    def _is_free(self, name: str, other: str, through: str) -> bool:
        food = self._foods.get(name)
        return food is not None and other in food.free_of and through not in food.free_of[other]

    @cached_property
    def _overruled(self) -> dict[str, list[str]]:
        return _inverted({name: food.overruled for name, food in self._foods.items()})

    @cached_property
    def kind_of(self) -> dict[str, list[str]]:
        """The parents that each food is truly a kind of. Two names of one food are kinds of each other."""
        links = {
            name: [parent for parent in food.parents if parent not in food.misfiled_under]
            for name, food in self._foods.items()
        }
        for name, same in self._same_as.items():
            links[name].append(same)
            links[same].append(name)
        return links

    @cached_property
    def _has_kind(self) -> dict[str, list[str]]:
        return _inverted(self.kind_of)

    @cached_property
    def _goes_into(self) -> dict[str, list[str]]:
        return _inverted({name: food.made_from for name, food in self._foods.items()})

    @cached_property
    def _may_go_into(self) -> dict[str, list[str]]:
        return _inverted({name: food.made_from + food.may_have for name, food in self._foods.items()})

    @cached_property
    def _general(self) -> set[str]:
        general = {name for name, food in self._foods.items() if food.is_group or food.is_general}
        return general.union(name for name, same in self._same_as.items() if same in general)

    @cached_property
    def _family(self) -> Links:
        links = {name: food.family for name, food in self._foods.items()}
        return links | {name: [same] for name, same in self._same_as.items()}

    @cached_property
    def _usually_in(self) -> dict[str, list[str]]:
        links = {name: list(food.usually_has) for name, food in self._foods.items()}
        for name, food in self._foods.items():
            if name in self._same_as:
                links[name].append(self._same_as[name])
            elif not food.is_described:
                # An undescribed kind of flour is taken to have what flour usually has, as nothing denies it.
                links[name] += self.kind_of[name]
                if named := self._named_in(name):
                    # Its own classes are left out: "Rice milk" is not dairy for being called a milk.
                    filed_under = reach([name], self._filed_under)
                    links[name] += [other for other in named if other not in filed_under]
        return _inverted(links)

    @cached_property
    def _filed_under(self) -> Links:
        return {name: food.parents for name, food in self._foods.items()}
