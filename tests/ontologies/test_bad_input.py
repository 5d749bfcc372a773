import gzip
import socket
from contextlib import suppress

import pytest

from ontologies import OntologyError, load_ontology
from ontologies.cache import home
from tests.ontologies.files import PREFIXES


def xml(label="Lime", doctype=""):
    return (
        f'{doctype}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"><rdfs:Class rdf:about="urn:x:lime">'
        f'<rdfs:label>{label}</rdfs:label><rdfs:subClassOf rdf:resource="urn:x:Citrus"/>'
        "</rdfs:Class></rdf:RDF>"
    )


@pytest.fixture
def load(tmp_path):
    def load(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_ontology([tmp_path / name], bundled=False)

    return load


def test_cycles_end(turtle):
    path = turtle("""
        :A rdfs:subClassOf :B, :A ; sc:madeFrom :C . :B rdfs:subClassOf :C . :C rdfs:subClassOf :A .
        [] a owl:AllDisjointClasses ; owl:members _:loop .
        _:loop <http://www.w3.org/1999/02/22-rdf-syntax-ns#rest> _:loop .
    """)
    ontology = load_ontology([path], bundled=False)
    assert ontology.ancestors("A") == ("B", "C")
    assert ontology.holders("B") == ontology.kinds("C") == {"A", "B", "C"}


def test_an_external_entity_is_not_read(load, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("Swordfish")
    with pytest.raises(OntologyError) as caught:
        load("foods.rdf", xml("&e;", f'<!DOCTYPE r [<!ENTITY e SYSTEM "{private.as_uri()}">]>'))
    assert "Swordfish" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("entity.rdf", xml("&e;", '<!DOCTYPE r [<!ENTITY e SYSTEM "URL">]>')),
        ("parameter.rdf", xml(doctype='<!DOCTYPE r [<!ENTITY % e SYSTEM "URL"> %e;]>')),
        ("dtd.rdf", xml(doctype='<!DOCTYPE r SYSTEM "URL">')),
        ("imports.ttl", PREFIXES + "<> owl:imports <URL> . :Lime rdfs:subClassOf <URL> ."),
    ],
)
def test_nothing_is_fetched(load, name, content):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with suppress(OntologyError):
            load(name, content.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/more"))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_entities_that_multiply_are_refused(load):
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(OntologyError, match="entities or texts are too large"):
        load("foods.rdf", xml("&e9;", f'<!DOCTYPE r [<!ENTITY e0 "lime">{levels}]>'))


def test_a_file_cut_anywhere_is_refused_by_name(load):
    turtle = PREFIXES + ':Lime rdfs:subClassOf :Citrus ; rdfs:label "Lime"@en .'
    for end in range(len(PREFIXES) - 20, len(turtle) - 1):
        with pytest.raises(OntologyError, match=r"cut\.ttl"):
            load("cut.ttl", turtle[:end])
    for end in range(0, len(xml()), 7):
        with pytest.raises(OntologyError, match=r"cut\.rdf"):
            load("cut.rdf", xml()[:end])


LONG_CHAIN = "".join(f":c{n} rdfs:subClassOf :c{n + 1} ." for n in range(300))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", PREFIXES, "no foods found"),
        ("a.ttl", PREFIXES + ':A rdfs:subClassOf :B ; sc:cost "dear" .', "the cost of 'A' is 'dear'"),
        ("a.ttl", PREFIXES + ":A rdfs:subClassOf :B ; sc:abv 140 .", "give a number from 0 to 100"),
        ("a.ttl", PREFIXES + "<> sc:weight 2 . :A rdfs:subClassOf :B .", "its weight is '2'"),
        ("a.ttl", (PREFIXES + ":Crème a owl:Class .").encode("latin-1"), "line 7: .* is not UTF-8"),
        ("a.ttl", PREFIXES + ":A :b " + "[ :c " * 5000, "line 7.*Unexpected end"),
        ("a.ttl", PREFIXES + ":A :b " + "<<( :a :b " * 50_000 + ":c" + " )>>" * 50_000 + ".", "triple terms"),
        ("a.ttl", f"@prefix : <urn:{'x' * 3000}> . :a :b :c .", "over 2,000 characters"),
        ("a.ttl", PREFIXES + ":A sc:madefrom :B .", "the nearest is sc:madeFrom"),
        ("a.ttl", PREFIXES + ':A sc:madeFrom "peanut" .', "'A' is linked to 'peanut'; name foods without"),
        ("a.ttl", PREFIXES + ":A sc:madeFrom ( :B :C ) .", "linked to a list"),
        ("a.ttl", PREFIXES + ":A sc:sugar 12,5 .", "is 12,5; give one number"),
        ("a.ttl", " ", "the file is empty"),
        ("a.jsonld", '{"@context": "context.json"}', "only RDF/XML, Turtle and N-Triples"),
        ("a.owl", "Prefix(:=<urn:x>)\nOntology()", "only RDF/XML, Turtle and N-Triples"),
        ("a.ttl.gz", gzip.compress(b" " * 2**24) * 9, "expands more than 200 times"),
        ("a.ttl", PREFIXES + LONG_CHAIN, "over 200 ancestors"),
        ("a.rdf", b"\x89PNG\r\n", "not well-formed XML"),
        ("a.rdf.gz", gzip.compress(xml().encode())[:-20], "damaged or cut short"),
        ("a.csv", "name,price\nlime,1\n", "not an ontology that softchef knows"),
        ("a.csv", "foodName,food_category\n", "no foods found"),
        ("a.csv", 'foodName,food_category,Sodium\nBrie,Cheese,"1,629"\n', "line 2: sodium is '1,629'"),
        ("a.csv", "foodName;food_category;Sodium\nBrie;Cheese;1.629\n", "thousands or decimals"),
        ("a.csv", "foodName,food_category,Sodium\nBrie,Cheese,NaN\n", "line 2: sodium is 'NaN'"),
        ("a.csv", "foodName,food_category\nLimes, raw,Citrus\n", "line 2: 3 cells, where 2"),
        ("a.csv", 'foodName,food_category\n"Lime,Citrus\nBrie,Cheese\n', "line 2: a quote is not closed"),
        ("a.txt", "Lime Citrus 0.1\nKey lime Lime 0.1\n", "line 2: 4 cells.*a space in a name as _"),
        ("a.txt", "Lime Citrus 0.1\nLem", "line 2: give a food, and then"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "bytes",
)
def test_messages_name_the_cause(load, name, content, message):
    with pytest.raises(OntologyError, match=message):
        load(name, content)


def test_missing_files_empty_folders_and_wrong_weights(tmp_path, turtle):
    with pytest.raises(OntologyError, match="No such file"):
        load_ontology([tmp_path / "absent.rdf"])
    with pytest.raises(OntologyError, match="has no ontology file"):
        load_ontology([tmp_path])
    path = turtle(":A rdfs:subClassOf :B .")
    with pytest.raises(OntologyError, match="from 0 to 1"):
        load_ontology([path], weights={path: 3})
    with pytest.raises(OntologyError, match="not among the ontologies"):
        load_ontology(weights={path: 1})


def test_too_large_a_file_is_refused(tmp_path):
    with (tmp_path / "a.ttl").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(OntologyError, match="limit of 200 MB"):
        load_ontology([tmp_path])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_turtle_with_any_line_ending(load, newline):
    text = "\ufeff" + PREFIXES + "# A comment\n:Lime rdfs:subClassOf :Citrus .\n"
    assert load("a.ttl", text.replace("\n", newline)).ancestors("lime") == ("Citrus",)


def test_the_cache_follows_the_file_and_survives_damage(load, tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path / "home"))
    assert load("a.rdf", xml("Lime")).foods == ("Citrus", "Lime")
    assert load("a.rdf", xml("Yuzu")).foods == ("Citrus", "Yuzu")
    entries = list((home() / "cache").glob("*/*"))
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"Yuzu", b"Kiwi"))
    assert load("a.rdf", xml("Yuzu")).foods == ("Citrus", "Yuzu")
