"""The foods of an RDF graph: RDFS, OWL and SKOS hierarchies, with our own vocabulary for the rest."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations
from urllib.parse import unquote

from ontologies import foodon, wikitaaable
from ontologies.errors import OntologyError
from ontologies.foodon import OBO
from ontologies.graphs import RDF, Graph, Literal, Node, is_iri, text_of
from ontologies.names import name_key, tidy
from ontologies.owl import OWL, RDFS, Definition, definitions
from ontologies.properties import LIMITS
from ontologies.source import DEFAULT_WEIGHT, Food, Source
from ontologies.wikirecords import add_records

SC = "urn:softchef:vocabulary:"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

MAX_DISJOINT = 1000

_TYPE, _SUBCLASS = RDF + "type", RDFS + "subClassOf"
_FLAGS = (SC + "Group", SC + "General", SC + "Plain", SC + "Unknown")
_FOOD_TYPES = {OWL + "Class", RDFS + "Class", SKOS + "Concept", *_FLAGS}
_BROADER = (_SUBCLASS, SKOS + "broader", SKOS + "broaderTransitive")
_NARROWER = (SKOS + "narrower", SKOS + "narrowerTransitive")
_MADE_FROM = (SC + "madeFrom", SC + "partOf")
_CONTENTS = (*_MADE_FROM, SC + "usuallyHas", SC + "mayHave", SC + "freeOf", SC + "family")
_LINKS = (*_BROADER, *_NARROWER, OWL + "disjointWith", *_CONTENTS)
_NUMBERS = tuple(SC + name for name in ("cost", *LIMITS))
_VOCABULARY = {*_CONTENTS, *_NUMBERS, *_FLAGS, SC + "weight", SC + "listsAllergens"}
_LABELS = (SKOS + "prefLabel", RDFS + "label")
_OWN_NAMES = (SKOS + "altLabel", SKOS + "hiddenLabel")
_SYNONYMS = (SKOS + "altLabel", OBO_IN_OWL + "hasExactSynonym", OBO_IN_OWL + "hasSynonym", foodon.COMMON_NAME)
_NOT_FOODS = {OWL + "Thing", OWL + "Nothing", RDFS + "Resource", RDF + "nil"}


def rdf_source(graph: Graph) -> Source:
    _check_vocabulary(graph)
    defined = definitions(graph)
    nodes = _food_nodes(graph, defined)
    if _is_foodon(nodes):
        source = foodon.from_terms(
            {node: _term(graph, node, defined.get(node)) for node in nodes}, graph.path
        )
    else:
        source = _own_source(graph, nodes, defined)
    declared = {node for node, kind in graph.pairs(_TYPE) if kind in _FOOD_TYPES and is_iri(node)}
    return replace(source, classes=len(declared))


def _own_source(graph: Graph, nodes: list[str], defined: Mapping[str, Definition]) -> Source:
    path, is_vouched = graph.path, _lists_allergens(graph)
    names: dict[Node, str] = {node: name for node in nodes if name_key(name := _name(graph, node))}
    if not names:
        raise OntologyError(
            f"{path}: no foods found; an ontology needs classes joined by rdfs:subClassOf or skos:broader"
        )
    foods = {node: _food(graph, node, names) for node in names}
    for general, kind in graph.pairs(*_NARROWER):
        if general in foods and kind in foods:
            foods[kind].parents.setdefault(names[general], _stated(graph, kind, "cost", names[kind]))
    for iri in defined.keys() & foods.keys():
        parents, equals, contents, related = ([names[o] for o in each if o in names] for each in defined[iri])
        food, cost = foods[iri], _stated(graph, iri, "cost", names[iri])
        food.parents = dict.fromkeys(parents, cost) | food.parents | dict.fromkeys(equals, 0.0)
        food.made_from += contents
        # In a file that vouches for its foods, a relation that is not understood must not clear one.
        food.may_have += related if is_vouched else ()
    if is_vouched:
        for node, _ in graph.pairs(*graph.predicates):
            if node in foods and SC + "Unknown" not in graph.objects(node, _TYPE):
                foods[node].is_described = True
    for members in _disjoint_groups(graph):
        for first, second in combinations((node for node in members if node in foods), 2):
            foods[first].disjoint_with.append(names[second])
    is_wiki = any(map(_is_category, names))
    weights = (graph.number(value, "its weight", most=1) for _, value in graph.pairs(SC + "weight"))
    weight = next(weights, wikitaaable.WEIGHT if is_wiki else DEFAULT_WEIGHT)
    return Source(path.name, list(foods.values()), weight, is_wikitaaable=is_wiki)


def _check_vocabulary(graph: Graph) -> None:
    """Refuse a misspelt term. Ignoring it would lose what a food is made from, and clear it for a diet."""
    types = (text_of(kind) for _, kind in graph.pairs(_TYPE))
    for term in (*graph.predicates, *types):
        if term.startswith(SC) and term not in _VOCABULARY:
            known = [each.removeprefix(SC) for each in sorted(_VOCABULARY)]
            (nearest,) = get_close_matches(term.removeprefix(SC), known, n=1, cutoff=0)
            raise OntologyError(
                f"{graph.path}: {term.replace(SC, 'sc:')!r} is not in the vocabulary; "
                f"the nearest is sc:{nearest}"
            )
    for subject, value in graph.pairs(*_CONTENTS, *(_BROADER if _lists_allergens(graph) else ())):
        if not is_iri(value):
            given = repr(value.text[:60]) if isinstance(value, Literal) else "a list or a blank node"
            raise OntologyError(
                f"{graph.path}: {_name(graph, subject)!r} is linked to {given}; "
                "name foods without quotes or brackets, as in sc:madeFrom :Peanut, :Soy_sauce"
            )


def _food_nodes(graph: Graph, defined: Mapping[str, Definition]) -> list[str]:
    nodes = {node for node, kind in graph.pairs(_TYPE) if kind in _FOOD_TYPES}
    is_vouched = _lists_allergens(graph)
    for node, (parents, equals, contents, related) in defined.items():
        nodes.update([node, *parents, *equals, *contents, *(related if is_vouched else ())])
    nodes.update(node for pair in graph.pairs(*_LINKS) for node in pair)
    nodes.update(node for node, _ in graph.pairs(*_NUMBERS))
    nodes.update(node for node, _ in graph.pairs(*_OWN_NAMES) if not graph.objects(node, _TYPE))
    nodes.update(node for members in _disjoint_groups(graph) for node in members)
    nodes -= {node for node, value in graph.pairs(OWL + "deprecated") if _is_true(value)}
    return sorted(map(text_of, filter(is_iri, nodes - _NOT_FOODS)))


def _disjoint_groups(graph: Graph) -> Iterator[list[Node]]:
    for group, cell in graph.pairs(OWL + "members"):
        if OWL + "AllDisjointClasses" in graph.objects(group, _TYPE):
            if len(members := graph.items(cell)) > MAX_DISJOINT:
                raise OntologyError(
                    f"{graph.path}: owl:members lists over {MAX_DISJOINT} classes; list only the widest"
                )
            yield members


def _lists_allergens(graph: Graph) -> bool:
    return any(_is_true(value) for _, value in graph.pairs(SC + "listsAllergens"))


def _is_true(value: Node) -> bool:
    return text_of(value).strip().lower() in ("true", "1")


def _is_foodon(nodes: list[str]) -> bool:
    """Whether most classes are FoodOn's. A file that only borrows a few is read like any other."""
    from_obo = [node for node in nodes if node.startswith(OBO)]
    return 4 * len(from_obo) > 3 * len(nodes) and any(iri.startswith(foodon.PREFIX) for iri in from_obo)


def _is_category(node: Node) -> bool:
    return text_of(node).startswith(wikitaaable.CATEGORY)


def _labels(graph: Graph, node: Node, *predicates: str) -> tuple[list[str], list[str]]:
    """The English and the other texts. SKOS-XL, as in AGROVOC, gives each label a node of its own."""
    english, foreign = graph.texts(node, *predicates)
    for label in graph.objects(node, *(each.replace(SKOS, SKOS_XL) for each in predicates if SKOS in each)):
        more_english, more_foreign = graph.texts(label, SKOS_XL + "literalForm")
        english += more_english
        foreign += more_foreign
    return english, foreign


def _name(graph: Graph, node: Node) -> str:
    # A wikiTaaable class that is only some other's parent has no label, so its IRI is the surer name.
    if _is_category(node):
        return wikitaaable.unescape(text_of(node))
    english, foreign = _labels(graph, node, *_LABELS)
    local_name = tidy(unquote(re.split(r"[#/:]", text_of(node).rstrip("/"))[-1]))
    return next(iter(english or foreign), re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", local_name))


def _food(graph: Graph, node: Node, names: dict[Node, str]) -> Food:
    def linked(*predicates: str) -> list[str]:
        others = graph.objects(node, *predicates)
        return sorted({names[other] for other in others if other in names}) if others else []

    name, types = names[node], graph.objects(node, _TYPE)
    synonyms, translations = _labels(graph, node, *_LABELS, *_SYNONYMS)
    stated = (field for field in LIMITS if graph.has(node, SC + field))
    numbers = {field: _stated(graph, node, field, name) for field in stated}
    food = Food(
        name,
        parents=dict.fromkeys(linked(*_BROADER), _stated(graph, node, "cost", name)),
        disjoint_with=linked(OWL + "disjointWith"),
        synonyms=[label for label in synonyms if label != name],
        hidden_names=_labels(graph, node, SKOS + "hiddenLabel")[0],
        exact_names=translations,
        made_from=linked(*_MADE_FROM),
        usually_has=linked(SC + "usuallyHas"),
        may_have=linked(SC + "mayHave"),
        family=linked(SC + "family"),
        free_of={other: [] for other in linked(SC + "freeOf")},
        properties={field: value for field, value in numbers.items() if value is not None},
        is_group=SC + "Group" in types,
        is_general=SC + "General" in types,
        is_plain=SC + "Plain" in types,
    )
    if _is_category(node):
        add_records(food, graph, node)
        wikitaaable.mark_misfiled(food)
    return food


def _stated(graph: Graph, node: Node, field: str, name: str) -> float | None:
    """A number of our vocabulary. Turtle reads "12,5" as two numbers, so several are refused."""
    values = graph.objects(node, SC + field)
    numbers = {graph.number(value, f"the {field} of {name!r}", LIMITS.get(field)) for value in values}
    if len(numbers) > 1:
        raise OntologyError(
            f"{graph.path}: the {field} of {name!r} is {','.join(map(text_of, values[:5]))}; "
            "give one number, with a decimal point"
        )
    return next(iter(numbers), None)


def _term(graph: Graph, node: Node, definition: Definition | None) -> foodon.Term:
    synonyms, translations = graph.texts(node, *_LABELS, *_SYNONYMS)
    label, common_name = (
        next(iter(graph.texts(node, each)[0]), "") for each in (RDFS + "label", foodon.COMMON_NAME)
    )
    parents, contents = (definition.parents, definition.contents) if definition else ([], [])
    return foodon.Term(label, common_name, synonyms, translations, parents, contents)
