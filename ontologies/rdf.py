"""The foods of an RDF graph: RDFS, OWL and SKOS hierarchies, with our own vocabulary for the rest."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from urllib.parse import unquote

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from ontologies import foodon, wikitaaable
from ontologies.errors import OntologyError
from ontologies.graphs import number, parse_graph, texts
from ontologies.names import name_key, tidy
from ontologies.properties import LIMITS
from ontologies.source import Food, Source
from ontologies.wikirecords import add_records

SC = Namespace("urn:softchef:vocabulary:")
OBO = Namespace(foodon.OBO)
OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")

DEFAULT_WEIGHT = 0.7
MAX_DISJOINT = 1000

_FOOD_TYPES = (OWL.Class, RDFS.Class, SKOS.Concept, SC.Group, SC.Plain)
_BROADER = (RDFS.subClassOf, SKOS.broader, SKOS.broaderTransitive)
_LINKS = (*_BROADER, SKOS.narrower, OWL.disjointWith, SC.madeFrom, SC.partOf, SC.usuallyHas, SC.freeOf)
_LABELS = (SKOS.prefLabel, RDFS.label)
_SYNONYMS = (SKOS.altLabel, OBO_IN_OWL.hasExactSynonym, OBO_IN_OWL.hasSynonym, OBO.IAO_0000118)
#: Derives from, has ingredient, has defining ingredient.
_FOODON_CONTENTS = (OBO.RO_0001000, OBO.FOODON_00002420, OBO.FOODON_00001563)
_NOT_FOODS = {OWL.Thing, OWL.Nothing, RDFS.Resource}


def read_rdf(data: bytes, path: Path, suffix: str) -> Source:
    """The foods in the bytes of a file whose name, unzipped, ends in `suffix`."""
    graph = parse_graph(data, path, suffix)
    nodes = _food_nodes(graph)
    weight = number(next(graph.objects(None, SC.weight), None), "its weight", path, most=1)
    if _is_foodon(nodes):
        return foodon.from_terms({str(node): _term(graph, node) for node in nodes}, path)
    names = {node: name for node in nodes if name_key(name := _name(graph, node))}
    if not names:
        raise OntologyError(
            f"{path}: no foods found; an ontology needs classes joined by rdfs:subClassOf or skos:broader"
        )
    foods = {node: _food(graph, node, names, path) for node in names}
    if (None, SC.listsAllergens, Literal(True)) in graph:
        for node, food in foods.items():
            food.is_described = (node, None, None) in graph
    for group in graph.subjects(RDF.type, OWL.AllDisjointClasses):
        members = [node for node in _items(graph, graph.value(group, OWL.members)) if node in names]
        if len(members) > MAX_DISJOINT:
            raise OntologyError(
                f"{path}: owl:members lists over {MAX_DISJOINT} classes; list only the widest"
            )
        for first, second in combinations(members, 2):
            foods[first].disjoint_with.append(names[second])
    is_wiki = any(map(_is_category, names))
    if weight is None:
        weight = wikitaaable.WEIGHT if is_wiki else DEFAULT_WEIGHT
    return Source(path.name, list(foods.values()), weight, is_wikitaaable=is_wiki)


def _food_nodes(graph: Graph) -> list[Node]:
    nodes: set[Node] = {node for kind in _FOOD_TYPES for node in graph.subjects(RDF.type, kind)}
    for link in _LINKS:
        nodes.update(node for pair in graph.subject_objects(link) for node in pair)
    for members in graph.objects(None, OWL.members):
        nodes.update(_items(graph, members))
    nodes -= {node for node, value in graph.subject_objects(OWL.deprecated) if str(value) == "true"}
    return sorted((node for node in nodes - _NOT_FOODS if isinstance(node, URIRef)), key=str)


def _items(graph: Graph, cell: Node | None) -> Iterator[Node]:
    """The members of an RDF list. Unlike rdflib's, this stops quietly at a loop."""
    seen = set()
    while cell is not None and cell not in seen:
        seen.add(cell)
        yield from graph.objects(cell, RDF.first)
        cell = graph.value(cell, RDF.rest)


def _is_foodon(nodes: list[Node]) -> bool:
    """A file of one's own that borrows a few of FoodOn's classes is read like any other."""
    from_obo = [str(node) for node in nodes if str(node).startswith(foodon.OBO)]
    return 4 * len(from_obo) > 3 * len(nodes) and any(iri.startswith(foodon.PREFIX) for iri in from_obo)


def _is_category(node: Node) -> bool:
    return str(node).startswith(wikitaaable.CATEGORY)


def _name(graph: Graph, node: Node) -> str:
    # A wikiTaaable class that is only some other's parent has no label, so its IRI is the surer name.
    if _is_category(node):
        return wikitaaable.unescape(str(node))
    english, foreign = texts(graph, node, *_LABELS)
    local_name = tidy(unquote(re.split(r"[#/:]", str(node).rstrip("/"))[-1]))
    return next(iter(english or foreign), re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", local_name))


def _food(graph: Graph, node: Node, names: dict[Node, str], path: Path) -> Food:
    def linked(*predicates: URIRef) -> list[str]:
        others = (other for predicate in predicates for other in graph.objects(node, predicate))
        return sorted({names[other] for other in others if other in names})

    name = names[node]
    narrower_of = [names[other] for other in graph.subjects(SKOS.narrower, node) if other in names]
    cost = number(graph.value(node, SC.cost), f"the cost of {name!r}", path)
    synonyms, translations = texts(graph, node, *_LABELS, *_SYNONYMS)
    food = Food(
        name,
        parents=dict.fromkeys(sorted({*linked(*_BROADER), *narrower_of}), cost),
        disjoint_with=linked(OWL.disjointWith),
        synonyms=[label for label in synonyms if label != name],
        hidden_names=texts(graph, node, SKOS.hiddenLabel)[0],
        exact_names=translations,
        made_from=linked(SC.madeFrom, SC.partOf),
        usually_has=linked(SC.usuallyHas),
        free_of={other: [] for other in linked(SC.freeOf)},
        is_group=(node, RDF.type, SC.Group) in graph,
        is_plain=(node, RDF.type, SC.Plain) in graph,
    )
    for predicate, value in graph.predicate_objects(node):
        if (field := str(predicate).removeprefix(SC)) in LIMITS:
            food.properties[field] = number(value, f"the {field} of {name!r}", path, LIMITS[field]) or 0.0
    if _is_category(node):
        add_records(food, graph, node, path)
        wikitaaable.mark_misfiled(food)
    return food


def _term(graph: Graph, node: Node) -> foodon.Term:
    """A FoodOn class. Its contents are restrictions, among its superclasses or in its definition."""
    synonyms, translations = texts(graph, node, *_LABELS, *_SYNONYMS)
    label, common_name = (
        next(iter(texts(graph, node, each)[0]), "") for each in (RDFS.label, OBO.IAO_0000118)
    )
    term = foodon.Term(label, common_name, synonyms, translations)
    definitions = [each for each in graph.objects(node, OWL.equivalentClass) if isinstance(each, BNode)]
    for general in (*graph.objects(node, RDFS.subClassOf), *definitions):
        for part in (general, *_items(graph, graph.value(general, OWL.intersectionOf))):
            if isinstance(part, URIRef):
                term.parents.append(str(part))
            elif graph.value(part, OWL.onProperty) in _FOODON_CONTENTS:
                term.made_from += map(str, graph.objects(part, OWL.someValuesFrom))
    return term
