"""Read RDF/XML and Turtle: RDFS and SKOS hierarchies, wikiTaaable's export and our own vocabulary."""

import math
import re
from pathlib import Path
from urllib.parse import unquote
from xml.sax import SAXException

from lxml import etree
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.exceptions import ParserError
from rdflib.term import Node

from ontologies import wikitaaable
from ontologies.errors import OntologyError
from ontologies.names import name_key, tidy
from ontologies.source import Food, Source

SC = Namespace("urn:softchef:vocabulary:")
WIKI = Namespace(wikitaaable.PROPERTY)

_TURTLE_SUFFIXES = {".ttl", ".turtle", ".nt", ".n3"}
_TURTLE_DIRECTIVE = re.compile(rb"^@(prefix|base)\s", re.MULTILINE)
_FOOD_TYPES = (OWL.Class, RDFS.Class, SKOS.Concept, SC.Group, SC.Plain)
_LINKS = (RDFS.subClassOf, SKOS.broader, SKOS.narrower, SC.madeFrom, SC.partOf, SC.usuallyHas, SC.freeOf)
_NOT_FOODS = {OWL.Thing, OWL.Nothing, RDFS.Resource}


def read_rdf(data: bytes, path: Path) -> Source:
    """The foods in a file's bytes. Nothing that the file points to is read or fetched."""
    graph = _parse(data, path)
    names = {node: _name(graph, node) for node in _food_nodes(graph)}
    names = {node: name for node, name in names.items() if name_key(name)}
    if not names:
        raise OntologyError(
            f"{path}: no foods found; an ontology needs classes joined by rdfs:subClassOf or skos:broader"
        )
    is_described = (None, SC.listsAllergens, Literal(True)) in graph
    foods = []
    for node in names:
        food = _food(graph, node, names, path)
        food.is_described = is_described and any(graph.predicates(node))
        foods.append(food)
    return Source(foods, is_wikitaaable=any(map(_is_category, names)))


def _parse(data: bytes, path: Path) -> Graph:
    is_turtle = path.suffix.lower() in _TURTLE_SUFFIXES or _TURTLE_DIRECTIVE.search(data)
    try:
        if is_turtle:
            return Graph().parse(data=data.decode("utf-8-sig"), format="turtle", publicID="file:///")
        # lxml expands wikiTaaable's internal entities within libxml2's bounds, and refuses external ones.
        parser = etree.XMLParser(resolve_entities="internal", no_network=True)  # type: ignore[arg-type]
        expanded = etree.tostring(etree.fromstring(data.lstrip(), parser))
        return Graph().parse(data=expanded, format="xml", publicID="file:///")
    except UnicodeDecodeError as error:
        raise OntologyError(f"{path}: Turtle must be UTF-8 ({error}); save it as UTF-8") from error
    except RecursionError as error:
        raise OntologyError(f"{path}: nested too deeply to read; flatten its brackets") from error
    # rdflib's Turtle parser meets a truncated file with an IndexError or a failed assertion.
    except (SyntaxError, ParserError, SAXException, ValueError, IndexError, AssertionError) as error:
        reason = " ".join(str(error).split())[:300]
        form = "Turtle" if is_turtle else "RDF/XML"
        raise OntologyError(f"{path}: not valid {form}: {reason}; mend it or export it again") from error


def _food_nodes(graph: Graph) -> list[Node]:
    nodes: set[Node] = {node for kind in _FOOD_TYPES for node in graph.subjects(RDF.type, kind)}
    for link in _LINKS:
        nodes.update(node for pair in graph.subject_objects(link) for node in pair)
    return sorted((node for node in nodes - _NOT_FOODS if isinstance(node, URIRef)), key=str)


def _is_category(node: Node) -> bool:
    return str(node).startswith(wikitaaable.CATEGORY)


def _name(graph: Graph, node: Node) -> str:
    # A wikiTaaable class that is only some other's parent has no label, so its IRI is the surer name.
    if _is_category(node):
        return wikitaaable.unescape(str(node))
    labels = _texts(graph, node, SKOS.prefLabel) or _texts(graph, node, RDFS.label)
    return labels[0] if labels else tidy(unquote(re.split(r"[#/:]", str(node).rstrip("/"))[-1]))


def _texts(graph: Graph, node: Node, predicate: URIRef) -> list[str]:
    """A property's texts, English ones first."""
    literals = [value for value in graph.objects(node, predicate) if isinstance(value, Literal)]
    literals.sort(key=lambda text: (not (text.language or "en").lower().startswith("en"), str(text)))
    return [tidy(text) for text in literals if text.strip()]


def _food(graph: Graph, node: Node, names: dict[Node, str], path: Path) -> Food:
    def linked(*predicates: URIRef) -> list[str]:
        others = (other for predicate in predicates for other in graph.objects(node, predicate))
        return sorted({names[other] for other in others if other in names})

    name = names[node]
    narrower_of = [names[other] for other in graph.subjects(SKOS.narrower, node) if other in names]
    parents = sorted({*linked(RDFS.subClassOf, SKOS.broader), *narrower_of})
    cost = _cost(graph.value(node, SC.cost), name, path)
    recorded = _recorded_costs(graph, node, names, path)
    labels = [
        text for label in (SKOS.prefLabel, RDFS.label, SKOS.altLabel) for text in _texts(graph, node, label)
    ]
    food = Food(
        name,
        parents={parent: recorded.get(parent, cost) for parent in parents},
        synonyms=[label for label in labels if label != name],
        hidden_names=_texts(graph, node, SKOS.hiddenLabel),
        made_from=linked(SC.madeFrom, SC.partOf),
        usually_has=linked(SC.usuallyHas),
        free_of=linked(SC.freeOf),
        is_group=(node, RDF.type, SC.Group) in graph,
        is_plain=(node, RDF.type, SC.Plain) in graph,
    )
    if _is_category(node):
        wikitaaable.mark_misfiled(food)
    return food


def _recorded_costs(graph: Graph, node: Node, names: dict[Node, str], path: Path) -> dict[str, float]:
    """wikiTaaable's cost records by class. One whose class is not a parent is never looked up."""
    costs: dict[str, float] = {}
    for record in graph.objects(node, WIKI.Has_generalisation_cost):
        general = graph.value(record, WIKI.Generalisation_class)
        cost = _cost(graph.value(record, WIKI.Generalisation_cost), names[node], path)
        if general in names and cost is not None:
            costs[names[general]] = min(cost, costs.get(names[general], cost))
    return costs


def _cost(value: Node | None, food: str, path: Path) -> float | None:
    if value is None:
        return None
    try:
        cost = float(str(value).replace(",", "."))
    except ValueError:
        cost = math.nan
    if not math.isfinite(cost):
        raise OntologyError(f"{path}: the cost of {food!r} is {str(value)!r}; give a number from 0 to 1")
    return cost
