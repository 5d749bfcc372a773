"""What is particular to FoodOn: which of its classes are foods, and what a cook would call them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ontologies.errors import OntologyError
from ontologies.names import tidy
from ontologies.relations import reach
from ontologies.sheets import Sheet
from ontologies.source import Food, Source

OBO = "http://purl.obolibrary.org/obo/"
PREFIX = OBO + "FOODON_"
WEIGHT = 0.6
COMMON_NAME = OBO + "IAO_0000118"
#: Derives from, has substance added, in taxon, has part, has ingredient, has defining ingredient.
CONTENTS = {
    OBO + name
    for name in (
        "RO_0001000",
        "RO_0009001",
        "RO_0002162",
        "BFO_0000051",
        "FOODON_00002420",
        "FOODON_00001563",
    )
}

_TAXON = OBO + "NCBITaxon_"

#: Processes, qualities, information, places, chemicals and packaging.
_NOT_FOODS = (
    "BFO_0000003 BFO_0000015 BFO_0000020 BFO_0000031 PATO_0000001 IAO_0000030 GAZ_00000448 CHEBI_24431 "
    "FOODON_00002451 FOODON_00002470 FOODON_03530005 FOODON_00003368"
)
_NEEDLESS = re.compile(r" \((?:whole|raw|whole, raw)\)$| food product$")
#: A literal as SPARQL results write it; the table's reader has taken the quotes off.
_LITERAL = re.compile(r'"?(?P<text>.*?)"?(?:@(?P<language>[a-zA-Z-]+)|\^\^<.*>)?')
#: Broad and narrow synonyms name other foods.
_SAME_NAME = {"synonym", "synonym (exact)", "label (alternative)"}


@dataclass
class Term:
    """A class, with other classes given by IRI."""

    label: str = ""
    #: What a taxon, whose label is Latin, is called in English.
    common_name: str = ""
    synonyms: list[str] = field(default_factory=list)
    translations: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    made_from: list[str] = field(default_factory=list)


def from_table(sheet: Sheet) -> Source:
    """The foods of `foodon-synonyms.tsv`, whose rows each give a class's parent or one of its names."""
    terms: dict[str, Term] = defaultdict(Term)
    for row in sheet.rows:
        term = terms[row.cell("class").strip("<>")]
        if row.cell("parent"):
            term.parents.append(row.cell("parent").strip("<>"))
        literal = _LITERAL.fullmatch(tidy(row.cell("label")))
        if literal is None or literal["text"].startswith("<"):
            continue
        is_english = (literal["language"] or "en").lower().startswith("en")
        role = row.cell("type").lower()
        if role == "label" and is_english:
            term.label = literal["text"]
        elif role == "label (alternative)" and is_english and not term.common_name:
            term.common_name = literal["text"]
        elif role in ("label", *_SAME_NAME):
            (term.synonyms if is_english else term.translations).append(literal["text"])
    return from_terms(terms, sheet.path)


def from_terms(terms: Mapping[str, Term], path: Path) -> Source:
    """FoodOn's own classes of food, and the species filed under them. Botanical organs are left out."""
    children = defaultdict(list)
    for iri, term in terms.items():
        for parent in term.parents:
            children[parent].append(iri)
    not_foods = set(reach((OBO + name for name in _NOT_FOODS.split()), children))
    names = {
        iri: _cooks_name(term.label)
        for iri, term in terms.items()
        if iri.startswith(PREFIX) and term.label and iri not in not_foods
    }
    names |= {
        iri: _cooks_name(term.common_name)
        for iri, term in terms.items()
        if iri.startswith(_TAXON) and term.common_name and any(parent in names for parent in term.parents)
    }
    if not names:
        raise OntologyError(f"{path}: no foods found; it has no labelled FOODON class")
    foods = {name: Food(name) for name in names.values()}
    for iri, name in names.items():
        term, food = terms[iri], foods[name]
        food.parents |= {names[parent]: None for parent in term.parents if parent in names}
        food.made_from += [names[other] for other in term.made_from if other in names]
        food.synonyms += filter(None, [term.common_name, *term.synonyms])
        food.exact_names += [term.label, *term.translations]
    return Source(path.name, list(foods.values()), WEIGHT, is_catalogue=True)


def _cooks_name(label: str) -> str:
    """
    >>> _cooks_name("apple (whole, raw)"), _cooks_name("rye food product"), _cooks_name("fig (dried)")
    ('Apple', 'Rye', 'Fig (dried)')
    """
    name = _NEEDLESS.sub("", label) or label
    return name[0].upper() + name[1:]
