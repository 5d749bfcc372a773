"""What OWL's class expressions say about foods: equivalences, intersections, unions and restrictions."""

import re
from collections import defaultdict
from typing import NamedTuple

from ontologies import foodon
from ontologies.graphs import Graph, Node, is_iri, text_of

OWL = "http://www.w3.org/2002/07/owl#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"

_EQUIVALENT, _INTERSECTION = OWL + "equivalentClass", OWL + "intersectionOf"
_UNIONS = (OWL + "unionOf", OWL + "disjointUnionOf")
_FILLERS = tuple(OWL + name for name in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass"))
#: Ontologies other than FoodOn name their own property for what is in a food.
_HOLDING = re.compile(r"(?i)(?:ingredient|made[_-]?(?:from|of|with)|contains|topping)s?$")


class Definition(NamedTuple):
    """What the axioms say of one named class. The other classes are given by IRI.

    Attributes:
        equals: The classes that are the same as it.
        contents: What it is restricted to hold.
        related: What any other restriction ties it to, and the classes of which it is one or another.
    """

    parents: list[str]
    equals: list[str]
    contents: list[str]
    related: list[str]


def definitions(graph: Graph) -> dict[str, Definition]:
    """The definition of every class that has an axiom, or that a union lists."""
    found: dict[str, Definition] = defaultdict(lambda: Definition([], [], [], []))
    equal = [pair for one, other in graph.pairs(_EQUIVALENT) for pair in ((one, other), (other, one))]
    # OWL 1 puts an intersection or a union on the named class itself.
    direct = [(node, node) for node, _ in graph.pairs(_INTERSECTION, *_UNIONS)]
    for node, expression in (*equal, *direct):
        if is_iri(node):
            is_named = is_iri(expression) and expression != node
            if is_named:
                found[text_of(node)].equals.append(text_of(expression))
            for member in () if is_named else filter(is_iri, _members(graph, expression, _UNIONS)):
                found[text_of(member)].parents.append(text_of(node))
    subclasses = list(graph.pairs(RDFS + "subClassOf"))
    for node, expression in (*subclasses, *(pair for pair in equal if not is_iri(pair[1])), *direct):
        if is_iri(node):
            is_plain = is_iri(expression) and expression != node
            for part in [expression] if is_plain else _members(graph, expression, (_INTERSECTION,)):
                _add(found[text_of(node)], graph, part)
    for node, expression in subclasses:
        if is_iri(node) and not is_iri(expression):
            _add_either(found, text_of(node), _named(_members(graph, expression, _UNIONS)))
    return dict(found)


def _members(graph: Graph, expression: Node, operators: tuple[str, ...]) -> list[Node]:
    """The operands of nested intersections or unions. An anonymous expression is listed too."""
    found, seen = [expression], {expression}
    for part in found:
        for cell in graph.objects(part, *operators) if part == expression or not is_iri(part) else ():
            new = [item for item in dict.fromkeys(graph.items(cell)) if item not in seen]
            seen.update(new)
            found += new
    return found[1:] if is_iri(expression) else found


def _add(definition: Definition, graph: Graph, part: Node) -> None:
    if is_iri(part):
        definition.parents.append(text_of(part))
    elif (relation := graph.text(part, OWL + "onProperty")) and not _forbids(graph, part):
        is_content = relation in foodon.CONTENTS or _HOLDING.search(relation)
        for filler in graph.objects(part, *_FILLERS):
            named = [filler] if is_iri(filler) else _members(graph, filler, (_INTERSECTION, *_UNIONS))
            (definition.contents if is_content else definition.related).extend(_named(named))


def _forbids(graph: Graph, restriction: Node) -> bool:
    counts = graph.objects(restriction, OWL + "maxQualifiedCardinality", OWL + "qualifiedCardinality")
    return "0" in map(text_of, counts)


def _add_either(found: dict[str, Definition], name: str, choices: list[str]) -> None:
    """What is an apple or a pear is neither for certain, but it is whatever both of them are."""
    if choices:
        found[name].related.extend(choices)
        found[name].parents.extend(sorted(set.intersection(*(set(found[each].parents) for each in choices))))


def _named(nodes: list[Node]) -> list[str]:
    return [text_of(node) for node in nodes if is_iri(node)]
