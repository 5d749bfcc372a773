"""A hierarchy as a list of edges: a child, its parent, and perhaps the cost of generalising."""

from ontologies import wikitaaable
from ontologies.errors import OntologyError
from ontologies.names import name_key, tidy
from ontologies.sheets import Sheet
from ontologies.source import DEFAULT_WEIGHT, Food, Source

#: Above everything in wikiTaaable's list.
_TOP = "TopPrimitiveClass"


def from_edges(sheet: Sheet) -> Source:
    """wikiTaaable's own list, known by classes such as Lemon_partof, gives what its RDF would."""
    is_wiki = any(row.cell("parent").endswith("_partof") for row in sheet.rows)
    spelt = wikitaaable.unescape if is_wiki else tidy
    foods: dict[str, Food] = {}
    for row, numbers in zip(sheet.rows, sheet.numbers(["cost"]), strict=True):
        names = [spelt(row.cell(column)) for column in ("child", "parent")]
        if not _is_a_food(names[0]) or not (name_key(names[1]) or "parent" in row.cells):
            raise OntologyError(f"{sheet.path}, line {row.line}: give a food, and then what it is a kind of")
        child, *parents = (
            foods.setdefault(name.casefold(), Food(name)) for name in filter(_is_a_food, names)
        )
        child.parents |= {parent.name: numbers.get("cost") for parent in parents}
    for food in foods.values() if is_wiki else ():
        wikitaaable.mark_misfiled(food)
    weight = wikitaaable.WEIGHT if is_wiki else DEFAULT_WEIGHT
    return Source(sheet.path.name, list(foods.values()), weight, is_wikitaaable=is_wiki)


def _is_a_food(name: str) -> bool:
    return bool(name_key(name)) and name != _TOP
