"""From files to an `Ontology`, parsing each file once for each version of its content."""

import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ontologies import tables
from ontologies.cache import cached_json, code_hash, content_hash
from ontologies.diets import BUNDLED, BUNDLED_FILE, Diet, with_diets
from ontologies.disputes import Claim, Disputes, find_disputes
from ontologies.errors import OntologyError, UnknownFoodError
from ontologies.files import opening, unzipped_name
from ontologies.merging import Entry, align, one_source, pooled
from ontologies.ontology import Ontology
from ontologies.source import FILES, Food, Source

if TYPE_CHECKING:
    import rdflib

#: A file, a folder of files, or a graph in memory.
Given: TypeAlias = "str | os.PathLike[str] | rdflib.Graph"

_log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parent
_XML_SUFFIXES = (".rdf", ".rdfs", ".owl", ".xml")
_TURTLE_SUFFIXES = (".ttl", ".turtle", ".nt", ".n3")
_SUFFIXES = (*_XML_SUFFIXES, *_TURTLE_SUFFIXES, *tables.SUFFIXES)
_XML = re.compile(r"<(?:[?!]|[\w:]+\s[^<>]*xmlns)")
_TURTLE = re.compile(r"^[ \t]*(?:@prefix |@base |(?i:prefix) \S*: *<|<\w+:\S*> <)", re.MULTILINE)


def load_ontology(
    paths: "Given | Iterable[Given]" = (),
    *,
    bundled: bool = True,
    weights: Mapping[Path, float] | None = None,
) -> Ontology:
    """Read files, folders of files and rdflib graphs, and join them to each other and to the bundled foods.

    Args:
        weights: For any of the paths, how far it is trusted in a dispute, from 0 to 1, in place of the
            weight that the file states or its kind has.
    """
    files, graphs = _sorted_out(paths)
    chosen = _checked_weights(weights or {}, files)
    weight_of = {file: chosen.get(path) for path in files for file in _files(path)}
    given = {file: FILES.read(file) for file in weight_of} | graphs
    if not given and not bundled:
        raise OntologyError("without the bundled ontology there are no foods; give an ontology file")
    ours = {file: FILES.read(file) for file in sorted(_PACKAGE.glob("data/*.ttl")) if bundled}
    keys = {file: content_hash(code_hash(_PACKAGE), file.name, data) for file, data in (given | ours).items()}
    diet_files = {file: given.pop(file) for file in list(given) if file.suffix.lower() == ".toml"}
    diets = BUNDLED
    for file, data in diet_files.items():
        diets = with_diets(diets, data, file)
    digest = content_hash(*keys.values(), repr(list(weight_of.values())), repr(diets))

    def merged() -> dict[str, Any]:
        sources: list[Source] = []
        for file, data in given.items():
            source, weight = _source(file, data, keys[file]), weight_of.get(file)
            # A source's name stands for it in a dispute, so two files must not share one.
            name = str(file) if any(other.name == source.name for other in sources) else source.name
            sources.append(replace(source, name=name, weight=source.weight if weight is None else weight))
        core = [source for source in sources if source.is_wikitaaable]
        if ours:
            parts = [_source(file, data, keys[file]) for file, data in ours.items()]
            core.append(one_source("bundled", parts, weight=1.0))
        others = sorted((each for each in sources if each not in core), key=lambda each: each.is_catalogue)
        entries = align(core, others)
        joined = pooled(entries)
        return {
            "foods": [_fields(food) for food in joined.values()],
            "disputes": asdict(find_disputes(entries, joined)),
            "warnings": list(_mostly_lost(entries, joined)),
        }

    stored = cached_json("ontologies", digest, merged)
    for warning in stored["warnings"]:
        _log.warning("%s", warning)
    foods = [Food(**fields) for fields in stored["foods"]]
    ontology = Ontology(foods, digest, _disputes(**stored["disputes"]), diets=diets)
    for file, data in diet_files.items():
        _check_diets(with_diets({}, data, file), ontology, file)
    return ontology


def _sorted_out(given: Any) -> tuple[list[Path], dict[Path, bytes]]:
    """The paths, and each graph as a file of N-Triples, which is then read and cached like any other."""
    # Whoever gives a graph has imported rdflib. Nobody else should wait for that import.
    graph_type = sys.modules["rdflib"].Graph if "rdflib" in sys.modules else ()
    several = [given] if isinstance(given, (str, os.PathLike, graph_type)) else list(given)
    graphs = (
        each.serialize(format="nt", encoding="utf-8") for each in several if isinstance(each, graph_type)
    )
    return [Path(each) for each in several if not isinstance(each, graph_type)], {
        Path(f"graph {number}.nt"): b"\n".join(sorted(data.split(b"\n")))
        for number, data in enumerate(graphs, start=1)
    }


def _mostly_lost(entries: Mapping[str, Sequence[Entry]], foods: Mapping[str, Food]) -> Iterator[str]:
    """A warning for each file of whose classes most did not become foods with a parent or a kind."""
    placed = {name for food in foods.values() if food.parents for name in (food.name, *food.parents)}
    kept = Counter(entry.source for name in placed for entry in entries[name])
    for source in dict.fromkeys(entry.source for said in entries.values() for entry in said):
        if 2 * kept[source] < source.classes:
            yield (
                f"{source.name}: {source.classes - kept[source]} of its {source.classes} classes "
                "are left out or have no parent; link them with rdfs:subClassOf or skos:broader"
            )


def _check_diets(diets: Mapping[str, Diet], ontology: Ontology, path: Path) -> None:
    """Refuse a diet that names an unknown food, since a misspelt one would rule nothing out."""
    for name, diet in diets.items():
        for food in (*diet.rules_out, *diet.keeps_apart):
            try:
                ontology.require(food)
            except UnknownFoodError as error:
                raise OntologyError(f"{path}: in the diet {name!r:.60}: {error}") from None


def _checked_weights(weights: Mapping[Path, float], paths: Sequence[Path]) -> dict[Path, float]:
    for path, weight in weights.items():
        if Path(path) not in paths:
            raise OntologyError(f"{path} has a weight but is not among the ontologies; add it to them")
        if not 0 <= weight <= 1:
            raise OntologyError(f"{path}: its weight is {weight}; give a number from 0 to 1")
    return {Path(path): float(weight) for path, weight in weights.items()}


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    try:
        visible = sorted(file for file in path.iterdir() if not file.name.startswith("."))
        files = [
            file
            for file in visible
            if (unzipped_name(file).suffix.lower() in _SUFFIXES or file.name == BUNDLED_FILE.name)
            and file.is_file()
        ]
    except OSError as error:
        raise FILES.unreadable(path, error) from error
    if not files:
        raise OntologyError(f"{path}: this folder has no ontology file ({', '.join(_SUFFIXES)})")
    return files


def _parsed(path: Path, data: bytes) -> Source:
    """Read a file. Its content tells the format where it can, since files are often misnamed."""
    start, suffix = opening(data), unzipped_name(path).suffix.lower()
    if not start:
        raise OntologyError(f"{path}: the file is empty; give an ontology file")
    if start.startswith(("{", "Prefix(", "Prefix:", "Ontology(", "format-version:")):
        raise OntologyError(f"{path}: only RDF/XML, Turtle and N-Triples are read; export it as one of them")
    is_turtle = not _XML.match(start) and (suffix in _TURTLE_SUFFIXES or _TURTLE.search(start) is not None)
    if not (is_turtle or _XML.match(start) or suffix in _XML_SUFFIXES):
        return tables.read_table(data, path)
    from ontologies.graphs import Graph
    from ontologies.rdf import rdf_source

    return rdf_source(Graph(data, path, is_turtle=is_turtle))


def _source(path: Path, data: bytes, key: str) -> Source:
    def parsed() -> dict[str, Any]:
        try:
            source = _parsed(path, FILES.unzipped(data, str(path)))
        except MemoryError:
            raise FILES.too_much(str(path)) from None
        return vars(source) | {"foods": [_fields(food) for food in source.foods]}

    stored = cached_json("ontology-files", key, parsed)
    return Source(**stored | {"foods": [Food(**fields) for fields in stored["foods"]]})


def _fields(food: Food) -> dict[str, Any]:
    return {field: value for field, value in vars(food).items() if value}


def _disputes(claims: list[Any], clashes: list[Any], under: list[Any], allergens: list[str]) -> Disputes:
    return Disputes([Claim(*row) for row in claims], [*map(tuple, clashes)], [*map(tuple, under)], allergens)
