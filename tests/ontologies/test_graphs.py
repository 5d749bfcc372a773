import subprocess
import sys

import networkx
import pytest
import rdflib

import softchef
from ontologies import DIETS, load_ontology
from tests.ontologies.files import PREFIXES


@pytest.fixture(scope="module")
def exported(bundled):
    return bundled.with_foods(["Nana's goo"]).to_rdflib()


def test_sparql_agrees_with_the_ontology(bundled, exported):
    rows = exported.query("SELECT ?name { ?food rdfs:subClassOf* :Citrus_fruit ; rdfs:label ?name }")
    assert {str(row.name) for row in rows} == bundled.kinds("citrus")


def test_an_export_reads_back_with_the_same_promises(bundled, exported):
    again = load_ontology(exported, bundled=False)
    assert again.unknown == {"Nana's goo"}
    assert [diet for diet in DIETS if again.fitting(diet) != bundled.fitting(diet)] == []
    assert again.may_hold("beef") == bundled.may_hold("beef") | again.unknown
    assert again.properties("lime juice") == bundled.properties("lime juice")


def test_a_chef_takes_a_graph():
    graph = rdflib.Graph().parse(data=PREFIXES + ":Zorp rdfs:subClassOf :Gin .", format="turtle")
    assert softchef.Chef(library=[], ontology=graph).ontology.is_a("zorp", "liquor")


def test_the_hierarchy_and_a_swap_s_way(bundled, joined):
    assert networkx.is_directed_acyclic_graph(bundled.hierarchy)
    assert networkx.descendants(joined.hierarchy, "Coconut milk") == set(joined.ancestors("coconut milk"))
    assert bundled.way("limes", "Meyer lemon") == ["Lime", "Citrus fruit", "Lemon", "Meyer lemon"]
    assert bundled.way("white rum", "rum") == ["White rum", "Rum"]
    assert bundled.with_foods(["goo"]).way("goo", "rum") == []


def test_loading_imports_neither_library():
    code = (
        "import sys, ontologies; ontologies.load_ontology(); print({'rdflib', 'networkx'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_owl_class_expressions_give_parents_and_contents(turtle):
    path = turtle("""
        :Zorp owl:equivalentClass :Gin .
        :Blip owl:equivalentClass [ owl:intersectionOf ( :Cake [ owl:intersectionOf ( :Treat
            [ owl:onProperty :hasIngredient ; owl:someValuesFrom :Walnut ] ) ] ) ] .
        :Blop rdfs:subClassOf [ owl:intersectionOf ( :Cheese
            [ owl:onProperty :hasOrigin ; owl:hasValue :France ] ) ] .
        :Sours owl:equivalentClass [ owl:unionOf ( :Lime :Lemon ) ] .
        :Reds owl:unionOf ( :Strawberry :Raspberry ) .
        [ owl:intersectionOf ( :Bread [ owl:complementOf :Rye_bread ] ) ] owl:equivalentClass :Blup .
        :Pippin rdfs:subClassOf :Pome . :Warden rdfs:subClassOf :Pome .
        :Windfall rdfs:subClassOf [ owl:unionOf ( :Pippin :Warden ) ] .
        :Loop owl:equivalentClass _:a . _:a owl:intersectionOf ( _:a :Jam ) .
    """)
    foods = load_ontology([path])
    assert foods.is_a("zorp", "gin") and foods.is_a("London dry gin", "zorp")
    assert {"Cake", "Treat"} <= set(foods.ancestors("blip")) and foods.contains("blip", "nut")
    assert foods.is_a("blop", "cheese") and foods.find("France") is None
    assert foods.is_a("key lime", "sours") and foods.is_a("raspberry", "reds")
    assert not foods.is_a("sours", "lime")
    assert foods.is_a("blup", "bread") and not foods.is_a("blup", "rye bread")
    assert foods.ancestors("windfall") == ("Pome",)
    assert foods.is_a("loop", "jam")


def test_a_relation_that_is_not_understood_clears_nothing(turtle):
    path = turtle("""
        <> sc:listsAllergens true .
        :Goo owl:equivalentClass [ owl:intersectionOf
            ( :Jam [ owl:onProperty :uses ; owl:hasValue :Peanut ] ) ] .
    """)
    assert not load_ontology([path]).fits_diet("goo", "nut-free")


def test_a_file_of_which_most_classes_are_lost_says_so(turtle, caplog):
    lost = "".join(f":Thing{number} a owl:Class ; owl:complementOf :Gin ." for number in range(3))
    path = turtle(
        f":Zorp a owl:Class ; rdfs:subClassOf :Gin . {lost} :Old a owl:Class ; owl:deprecated true ."
    )
    for _ in ("parsed", "cached"):
        caplog.clear()
        load_ontology([path])
        assert "of its 5 classes are left out or have no parent" in caplog.text
    caplog.clear()
    load_ontology([turtle(":Zorp a owl:Class ; rdfs:subClassOf :Gin .")])
    assert not caplog.text
