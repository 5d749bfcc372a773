"""RDF/XML and Turtle as a graph, and the texts and numbers in it."""

import io
import math
import re
from pathlib import Path
from xml.sax import SAXException

from lxml import etree
from rdflib import Graph, Literal, URIRef
from rdflib.exceptions import ParserError
from rdflib.term import Node

from ontologies.errors import OntologyError
from ontologies.names import tidy

_TURTLE_SUFFIXES = {".ttl", ".turtle", ".nt", ".n3"}
_TURTLE_DIRECTIVE = re.compile(rb"^(?:@prefix|@base|PREFIX) ", re.MULTILINE)


def parse_graph(data: bytes, path: Path, suffix: str) -> Graph:
    """The triples in a file's bytes. Nothing that the file points to is read or fetched."""
    is_turtle = suffix in _TURTLE_SUFFIXES or _TURTLE_DIRECTIVE.search(data)
    try:
        if is_turtle:
            text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
            return Graph().parse(data=text, format="turtle", publicID="file:///")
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


def texts(graph: Graph, node: Node, *predicates: URIRef) -> tuple[list[str], list[str]]:
    """The properties' texts: those in English or with no language, and the others."""
    english: list[str] = []
    foreign: list[str] = []
    for predicate in predicates:
        for value in sorted(graph.objects(node, predicate), key=str):
            if isinstance(value, Literal) and tidy(value):
                (english if (value.language or "en").lower().startswith("en") else foreign).append(
                    tidy(value)
                )
    return english, foreign


def number(value: Node | None, what: str, path: Path, most: float | None = None) -> float | None:
    """A literal's number, from 0 to `most` if that is given; None for no literal."""
    if value is None:
        return None
    try:
        found = float(str(value).replace(",", "."))
    except ValueError:
        found = math.nan
    if not math.isfinite(found) or (most is not None and not 0 <= found <= most):
        wanted = "a number" if most is None else f"a number from 0 to {most:g}"
        raise OntologyError(f"{path}: {what} is {str(value)!r}; give {wanted}")
    return found
