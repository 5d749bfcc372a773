"""Small ontology files for tests."""

PREFIXES = """
@prefix : <http://example.org/foods#> .
@prefix sc: <urn:softchef:vocabulary:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def turtle_file(path, text):
    path.write_text(PREFIXES + text, encoding="utf-8")
    return path
