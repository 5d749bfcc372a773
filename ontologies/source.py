"""What one ontology file says, whatever its format, and how several such files become one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ontologies.names import name_key


@dataclass
class Food:
    """One class of a source. Other foods are given by name; every field is plain JSON."""

    name: str
    #: Each direct superclass with its generalisation cost, or None where the source gives none.
    parents: dict[str, float | None] = field(default_factory=dict)
    #: The parents that it is filed under without being a kind of them.
    misfiled_under: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    #: Misspellings and the like: understood, but never suggested.
    hidden_names: list[str] = field(default_factory=list)
    #: What it, and so each of its kinds, is made from or part of.
    made_from: list[str] = field(default_factory=list)
    #: What it holds when a recipe says no more ("flour": wheat); its kinds do not inherit this.
    usually_has: list[str] = field(default_factory=list)
    #: What does not carry over from its sources (the alcohol of wine into wine vinegar).
    free_of: list[str] = field(default_factory=list)
    #: A heading such as "Sauce" rather than something to buy.
    is_group: bool = False
    #: Its kinds are varieties or cuts, with nothing added.
    is_plain: bool = False
    #: Its source vouches that the facts above name everything that a diet rules out.
    is_described: bool = False

    def related(self) -> list[str]:
        """The names of all the foods that this one's facts speak of."""
        return [*self.parents, *self.made_from, *self.usually_has, *self.free_of]


@dataclass(frozen=True)
class Source:
    """The foods of one file. Each food that a fact speaks of is among them."""

    foods: Sequence[Food]
    is_wikitaaable: bool = False


def merge(sources: Iterable[Source]) -> dict[str, Food]:
    """Join the sources' foods by name. The earlier source's spelling and costs win."""
    merged: dict[str, Food] = {}
    by_key: dict[str, str] = {}
    for source in sources:
        # Names join those of earlier sources only: what one source keeps apart stays apart.
        canonical = {
            food.name: food.name if food.name in merged else by_key.get(name_key(food.name), food.name)
            for food in source.foods
        }
        for food in source.foods:
            name = canonical[food.name]
            by_key.setdefault(name_key(name), name)
            _absorb(merged.setdefault(name, Food(name)), _renamed(food, canonical))
    return merged


def _renamed(food: Food, canonical: dict[str, str]) -> Food:
    return replace(
        food,
        parents={canonical[parent]: cost for parent, cost in food.parents.items()},
        misfiled_under=[canonical[name] for name in food.misfiled_under],
        made_from=[canonical[name] for name in food.made_from],
        usually_has=[canonical[name] for name in food.usually_has],
        free_of=[canonical[name] for name in food.free_of],
    )


def _absorb(known: Food, more: Food) -> None:
    for parent, cost in more.parents.items():
        if parent != known.name and known.parents.get(parent) is None:
            known.parents[parent] = cost
    known.misfiled_under += more.misfiled_under
    known.synonyms += more.synonyms
    known.hidden_names += more.hidden_names
    known.made_from += more.made_from
    known.usually_has += more.usually_has
    known.free_of += more.free_of
    known.is_group |= more.is_group
    known.is_plain |= more.is_plain
    known.is_described |= more.is_described
