"""From files to an `Ontology`, parsing each file once for each version of its content."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ontologies.cache import cached_json, code_hash, content_hash
from ontologies.errors import OntologyError
from ontologies.ontology import Ontology
from ontologies.source import Food, Source, merge

MAX_FILE_BYTES = 200 * 2**20

_PACKAGE = Path(__file__).parent


def load_ontology(paths: Sequence[Path] = (), *, bundled: bool = True) -> Ontology:
    """Read RDF/XML or Turtle files and join them, by name, to each other and to the bundled ontology.

    Where sources differ on a spelling or a cost, wikiTaaable wins, then the files in the order given,
    then the bundled ontology.
    """
    paths = [*map(Path, paths), *(sorted((_PACKAGE / "data").glob("*.ttl")) if bundled else ())]
    contents = [_read(path) for path in paths]
    keys = [content_hash(code_hash(_PACKAGE), data) for data in contents]
    digest = content_hash(*keys)

    def merged() -> list[dict[str, Any]]:
        sources = map(_source, paths, contents, keys)
        foods = merge(sorted(sources, key=lambda source: not source.is_wikitaaable))
        return [{field: value for field, value in vars(food).items() if value} for food in foods.values()]

    return Ontology([Food(**fields) for fields in cached_json("ontologies", digest, merged)], digest)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise OntologyError(
            f"{path}: {error.strerror}; give the path of an RDF/XML or Turtle file"
        ) from error
    if len(data) > MAX_FILE_BYTES:
        raise OntologyError(f"{path}: larger than {MAX_FILE_BYTES >> 20} MB; export only its foods")
    return data


def _source(path: Path, data: bytes, key: str) -> Source:
    def parsed() -> dict[str, Any]:
        from ontologies.rdf import read_rdf

        return asdict(read_rdf(data, path))

    stored = cached_json("ontology-files", key, parsed)
    return Source([Food(**fields) for fields in stored["foods"]], stored["is_wikitaaable"])
