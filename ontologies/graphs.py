"""RDF/XML and Turtle as a graph, and the texts, numbers and lists in it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from ontologies.errors import OntologyError
from ontologies.names import tidy
from ontologies.source import FILES

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

#: A prefix is written once and expanded at each use, so without this a small file could fill the memory.
MAX_IRI_LENGTH = 2000
#: The parser frees nested triple terms by recursion, and no food needs one.
MAX_TRIPLE_TERMS = 1000


class Literal(NamedTuple):
    text: str
    language: str


#: An IRI, a blank node's name after "_:", or a literal.
Node = str | Literal


class Graph:
    """The triples of one file, by predicate and subject. Nothing that the file points to is ever read."""

    def __init__(self, data: bytes, path: Path, *, is_turtle: bool) -> None:
        self.path = path
        self._objects: dict[str, dict[Node, list[Node]]] = defaultdict(lambda: defaultdict(list))
        syntax = pyoxigraph.RdfFormat.TURTLE if is_turtle else pyoxigraph.RdfFormat.RDF_XML
        document = self._turtle(data) if is_turtle else self._xml(data)
        try:
            # Lenient, since exports and people leave spaces and the like in IRIs.
            for quad in pyoxigraph.parse(document, syntax, base_iri="file:///", lenient=True):
                predicate = str(self._node(quad.predicate))
                self._objects[predicate][self._node(quad.subject)].append(self._node(quad.object))
        except SyntaxError as error:
            reason = " ".join(str(error.msg).split())[:300]
            raise OntologyError(
                f"{path}: not valid {syntax.name} ({reason}); mend it, or export it as RDF/XML or Turtle"
            ) from error

    @property
    def predicates(self) -> list[str]:
        return list(self._objects)

    def pairs(self, *predicates: str) -> Iterator[tuple[Node, Node]]:
        """The subject and object of each triple with one of these predicates."""
        for predicate in predicates:
            for subject, values in self._objects.get(predicate, {}).items():
                yield from ((subject, value) for value in values)

    def has(self, subject: Node, predicate: str) -> bool:
        return subject in self._objects.get(predicate, ())

    def objects(self, subject: Node, *predicates: str) -> list[Node]:
        return [value for each in predicates for value in self._objects.get(each, {}).get(subject, ())]

    def text(self, subject: Node, predicate: str) -> str:
        """The first value's text or IRI; "" if there is none."""
        return next(map(text_of, self.objects(subject, predicate)), "")

    def texts(self, subject: Node, *predicates: str) -> tuple[list[str], list[str]]:
        """The properties' texts: those in English or with no language, and the others."""
        english: list[str] = []
        foreign: list[str] = []
        for predicate in (each for each in predicates if self.has(subject, each)):
            literals = {value for value in self.objects(subject, predicate) if isinstance(value, Literal)}
            for text, language in sorted(literals):
                if text := tidy(text):
                    (english if language.partition("-")[0] in ("", "en", "eng") else foreign).append(text)
        return english, foreign

    def items(self, cell: Node) -> list[Node]:
        """The members of an RDF list, as far as any loop."""
        found: list[Node] = []
        seen = set()
        while cell not in seen:
            seen.add(cell)
            found += self.objects(cell, RDF + "first")
            cell = next(iter(self.objects(cell, RDF + "rest")), cell)
        return found

    def number(self, value: Node, what: str, most: float | None = None) -> float:
        """A literal's number, from 0 to `most` if that is given."""
        try:
            found = float(text_of(value).replace(",", "."))
        except ValueError:
            found = math.nan
        if not math.isfinite(found) or (most is not None and not 0 <= found <= most):
            wanted = "a number" if most is None else f"a number from 0 to {most:g}"
            raise OntologyError(f"{self.path}: {what} is {text_of(value)!r:.60}; give {wanted}")
        return found

    def _turtle(self, data: bytes) -> str:
        text = FILES.text(data, str(self.path))
        if text.count("<<(") > MAX_TRIPLE_TERMS:
            raise OntologyError(
                f"{self.path}: over {MAX_TRIPLE_TERMS:,} triple terms; export it without them"
            )
        return text

    def _xml(self, data: bytes) -> bytes:
        """With wikiTaaable's internal entities expanded, within libxml2's bounds."""
        from lxml import etree

        return etree.tostring(FILES.xml(data, str(self.path)), encoding="utf-8")

    def _node(self, term: object) -> Node:
        if isinstance(term, pyoxigraph.Literal):
            return Literal(term.value, (term.language or "").lower())
        if not isinstance(term, pyoxigraph.NamedNode):
            return str(term) if isinstance(term, pyoxigraph.BlankNode) else "_:"
        if len(iri := term.value) > MAX_IRI_LENGTH:
            raise OntologyError(
                f"{self.path}: {iri[:60]!r}... is over {MAX_IRI_LENGTH:,} characters; shorten it"
            )
        return iri


def text_of(node: Node) -> str:
    return node if isinstance(node, str) else node.text


def is_iri(node: Node) -> bool:
    return isinstance(node, str) and not node.startswith("_:")
