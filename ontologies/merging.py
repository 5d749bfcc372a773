"""Several sources become one: their foods are aligned by name and synonym, and their facts pooled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontologies.names import name_key
from ontologies.relations import reach
from ontologies.source import Food, Source


class Entry(NamedTuple):
    """What one source says of a food, in the common names."""

    source: Source
    food: Food

    def contents(self) -> list[str]:
        """What the source says that the food holds. If the source lists allergens, its parents count too."""
        vouched = [*self.food.parents, *self.food.usually_has] if self.food.is_described else []
        return [*self.food.made_from, *self.food.may_have, *vouched]


def align(core: Sequence[Source], others: Sequence[Source]) -> dict[str, list[Entry]]:
    """Each food's entries, the most trusted first. The earliest source's spelling names the food.

    The `core` sources, wikiTaaable and the bundled one, join by name alone, since each of them keeps apart
    foods that the other calls synonyms. The others join by synonym too.
    """
    entries: dict[str, list[Entry]] = defaultdict(list)
    by_name: dict[str, str] = {}
    by_synonym: dict[str, str] = {}
    for position, source in enumerate([*core, *others]):
        # Names join those of earlier sources only: what one source keeps apart stays apart.
        known = by_name if position < len(core) else by_synonym | by_name
        canonical = {
            food.name: food.name if food.name in entries else _match(food, known, position >= len(core))
            for food in source.foods
        }
        foods = [_renamed(food, canonical, by_name) for food in source.foods]
        if source.is_catalogue:
            _drop_shelves(foods, _described(entries))
        for food in foods:
            entries[food.name].append(Entry(source, food))
        for food in source.foods:
            by_name.setdefault(name_key(canonical[food.name]), canonical[food.name])
            for synonym in (food.name, *food.synonyms):
                by_synonym.setdefault(name_key(synonym), canonical[food.name])
    return {name: sorted(said, key=lambda entry: -entry.source.weight) for name, said in entries.items()}


def one_source(name: str, parts: Sequence[Source], weight: float) -> Source:
    """Several files as one source. A food keeps the spelling of the file that gives its parents."""
    spelling = {name_key(food.name): food.name for part in parts for food in part.foods if food.parents}
    foods: list[Food] = []
    for part in parts:
        canonical = {food.name: spelling.get(name_key(food.name), food.name) for food in part.foods}
        is_respelt = any(old != new for old, new in canonical.items())
        foods += (_renamed(food, canonical, {}) for food in part.foods) if is_respelt else part.foods
    return Source(name, foods, weight)


def pooled(entries: Mapping[str, Sequence[Entry]]) -> dict[str, Food]:
    """Each food with all that its entries say."""
    described = _described(entries)
    return {
        name: replace(_pooled(said), unknown_contents=_unknown_contents(said, described))
        for name, said in entries.items()
    }


def _described(entries: Mapping[str, Sequence[Entry]]) -> set[str]:
    return {name for name, said in entries.items() if any(each.food.is_described for each in said)}


def _unknown_contents(entries: Sequence[Entry], described: set[str]) -> list[str]:
    """The contents and parents that no source describes, which leave the food's own contents unknown.

    A file that says "made from Penaut" by a slip has not shown the food to be free of peanuts.
    """
    said = [food for source, food in entries if not source.is_catalogue]
    contents = [other for food in said for other in (*food.made_from, *food.usually_has, *food.may_have)]
    ancestries = [food.parents.keys() - described for food in said if food.is_described]
    return sorted(set(contents).union(*(ancestries if all(ancestries) else ())) - described)


def _pooled(entries: Sequence[Entry]) -> Food:
    """One food from all its entries. Where they give different numbers, the most trusted one wins."""
    food = Food(entries[0].food.name, is_catalogued=all(entry.source.is_catalogue for entry in entries))
    for _, said in sorted(entries, key=lambda entry: not entry.source.is_wikitaaable):
        for parent, cost in said.parents.items():
            if food.parents.get(parent) is None:
                food.parents[parent] = cost
    for source, said in entries:
        food.misfiled_under += said.misfiled_under
        (food.exact_names if source.is_catalogue else food.synonyms).extend(said.synonyms)
        food.hidden_names += said.hidden_names
        food.exact_names += said.exact_names
        food.made_from += said.made_from
        food.usually_has += said.usually_has
        food.may_have += said.may_have
        food.family += said.family
        food.fits_diets += said.fits_diets
        food.breaks_diets += said.breaks_diets
        food.properties = said.properties | food.properties
        food.is_general |= said.is_general
        food.is_plain |= said.is_plain
        food.is_described |= said.is_described
        food.is_group |= said.is_group and (food.is_catalogued or not source.is_catalogue)
        for other in said.free_of:
            food.free_of[other] = _contents_despite(other, entries)
    return food


def _drop_shelves(foods: Sequence[Food], described: set[str]) -> None:
    """Keep a catalogue from filing one described food under another.

    A catalogue's classes are shelves rather than kinds: it puts applesauce under apples. It also has
    namesakes, such as a fish called pumpkin seed.
    """
    children = defaultdict(list)
    for food in foods:
        for parent in food.parents:
            children[parent].append(food.name)
    shelves = set(reach(described, children))
    for food in foods:
        if food.name in described:
            food.parents = {name: cost for name, cost in food.parents.items() if name not in shelves}


def _contents_despite(other: str, entries: Sequence[Entry]) -> list[str]:
    """The food's contents through which it still holds `other`, although some source calls it free of that.

    A source that says "made from barley, free of gluten" has taken the barley into account, so only the
    contents that other sources add are given.
    """
    denying = [entry for entry in entries if other in entry.food.free_of]
    excused = {name for entry in denying if entry.food.is_described for name in entry.contents()}
    stated = {name for entry in entries if other not in entry.food.free_of for name in entry.contents()}
    return sorted(stated - excused)


def _match(food: Food, known: dict[str, str], by_own_synonyms: bool) -> str:
    if name := known.get(name_key(food.name)):
        return name
    # Synonyms that point to different foods settle nothing.
    matches = {known[key] for key in map(name_key, food.synonyms if by_own_synonyms else ()) if key in known}
    return matches.pop() if len(matches) == 1 else food.name


def _renamed(food: Food, canonical: dict[str, str], by_name: dict[str, str]) -> Food:
    name = canonical[food.name]

    def renamed(names: Sequence[str] | Mapping[str, object]) -> list[str]:
        if not names:
            return []
        common = (canonical.get(other) or by_name.get(name_key(other), other) for other in names)
        return [other for other in common if other != name]

    return replace(
        food,
        name=name,
        synonyms=food.synonyms if name_key(name) == name_key(food.name) else [food.name, *food.synonyms],
        parents={common: cost for parent, cost in food.parents.items() for common in renamed([parent])},
        misfiled_under=renamed(food.misfiled_under),
        disjoint_with=renamed(food.disjoint_with),
        made_from=renamed(food.made_from),
        usually_has=renamed(food.usually_has),
        may_have=renamed(food.may_have),
        family=renamed(food.family),
        free_of={other: [] for other in renamed(food.free_of)},
    )
