"""An ontology as the graphs of other libraries: rdflib's for SPARQL, and networkx's for graph algorithms.

Both libraries are slow to import, so each is imported only when it is asked for.
"""

from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING
from urllib.parse import quote

from ontologies.source import Food

if TYPE_CHECKING:
    import networkx
    import rdflib


def as_rdflib(foods: Iterable[Food], unknown: Container[str]) -> "rdflib.Graph":
    """The foods in the vocabulary of the bundled files, so that the graph can be read back as a source."""
    from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

    graph, food_space, sc = Graph(), Namespace("urn:softchef:food:"), Namespace("urn:softchef:vocabulary:")
    graph.bind("", food_space)
    graph.bind("sc", sc)
    graph.add((URIRef("urn:softchef:ontology:export"), sc.listsAllergens, Literal(True)))

    def iri(name: str) -> URIRef:
        return food_space[quote(name.replace(" ", "_"), safe="")]

    for food in foods:
        parents = {name: cost for name, cost in food.parents.items() if name not in food.misfiled_under}
        costs = [cost for cost in parents.values() if cost is not None]
        flags = {sc.Group: food.is_group, sc.General: food.is_general, sc.Plain: food.is_plain}
        flags |= {sc.Unknown: food.name in unknown, OWL.Class: True}
        links: dict[URIRef, Iterable[str]] = {
            RDFS.subClassOf: parents,
            sc.madeFrom: food.made_from,
            sc.usuallyHas: food.usually_has,
            sc.mayHave: food.may_have + food.overruled,
            sc.freeOf: [other for other, despite in food.free_of.items() if not despite],
            sc.family: food.family,
        }
        values: dict[URIRef, Iterable[str | float]] = {
            RDFS.label: [food.name],
            SKOS.altLabel: food.synonyms,
            SKOS.hiddenLabel: food.hidden_names,
            sc.cost: [min(costs)] if costs else [],
        }
        values |= {sc[name]: [value] for name, value in food.properties.items()}
        node = iri(food.name)
        graph += ((node, RDF.type, flag) for flag, is_set in flags.items() if is_set)
        graph += ((node, link, iri(other)) for link, others in links.items() for other in others)
        graph += ((node, link, Literal(value)) for link, each in values.items() for value in each)
    return graph


def as_networkx(
    kind_of: Mapping[str, Iterable[str]], costs: Mapping[tuple[str, str], float]
) -> "networkx.DiGraph":
    """A frozen graph of these links. A link with no cost joins two names of one food, and costs nothing."""
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(kind_of)
    edges = ((food, parent) for food, parents in kind_of.items() for parent in parents)
    graph.add_edges_from((*edge, {"cost": costs.get(edge, 0.0)}) for edge in edges)
    return networkx.freeze(graph)


def cheapest_way(hierarchy: "networkx.DiGraph", old: str, new: str) -> list[str]:
    """From `old` up to a class of both foods and down to `new`, at the least cost; empty if there is none."""
    import networkx

    (up_costs, up), (down_costs, down) = (
        networkx.single_source_dijkstra(hierarchy, food, weight="cost") for food in (old, new)
    )
    shared = sorted(up.keys() & down.keys(), key=lambda name: (len(up[name]) + len(down[name]), name))
    top = min(shared, key=lambda name: round(up_costs[name] + down_costs[name], 9), default=None)
    return [] if top is None else [*up[top], *reversed(down[top][:-1])]
