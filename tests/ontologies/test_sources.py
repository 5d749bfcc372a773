import csv
import gzip
import re
from xml.sax.saxutils import escape

import pytest

from ontologies import load_ontology

OBO = "http://purl.obolibrary.org/obo/"


def test_rdfs_joins_by_name_and_by_synonym(turtle):
    path = turtle("""
        :BuddhasHand rdfs:subClassOf :citrus_fruits ; sc:cost 0.25 .
        :c1 rdfs:label "Courgette" ; skos:altLabel "baby marrow" ; rdfs:subClassOf :c2 .
        :c2 rdfs:label "Garden produce" .
        :c3 rdfs:label "Brinjal" ; skos:altLabel "aubergine" ; rdfs:subClassOf :c2 .
        :c4 rdfs:label "Root" ; skos:altLabel "yam" .
        :c5 rdfs:label "Crop" ; skos:altLabel "yam", "okra" ; rdfs:subClassOf :c2 .
    """)
    ontology = load_ontology([path])
    assert ("Buddhas Hand", "Citrus fruit", 0.75) in ontology.generalizations()
    assert (ontology.find("baby marrow"), ontology.find("brinjal")) == ("Zucchini", "Eggplant")
    assert ontology.kinds("garden produce") == {"Garden produce", "Zucchini", "Eggplant", "Crop"}
    assert ontology.find("yam") == "Yam"


def test_skos_with_translations(turtle):
    path = turtle("""
        :a a skos:Concept ; skos:prefLabel "Pain"@fr, "Bread"@en ; skos:narrower :b .
        :b skos:prefLabel "Bannock"@en-GB ; skos:hiddenLabel "banock" .
        :c skos:prefLabel "Ficelle"@fr ; skos:broader :a .
    """)
    ontology = load_ontology([path], bundled=False)
    assert ontology.kinds("pain") == {"Bread", "Bannock", "Ficelle"}
    assert ontology.find("banock") == "Bannock"
    assert [mention.food for mention in ontology.mentions("no pain, no bread")] == ["Bread"]


def test_a_food_fits_a_diet_once_its_file_vouches_for_it(turtle):
    text = ":Nanas_relish rdfs:subClassOf :Relish ; sc:madeFrom :Anchovy ; sc:sugar 20 ."
    assert not load_ontology([turtle(text)]).fits_diet("Nana's relish", "nut-free")
    vouched = load_ontology([turtle("<> sc:listsAllergens true . " + text)])
    assert vouched.fits_diet("Nana's relish", "nut-free")
    assert not vouched.fits_diet("Nana's relish", "vegetarian")
    assert vouched.properties("Nana's relish").sugar == 20


@pytest.mark.parametrize(
    "facts", ["rdfs:subClassOf :Relish ; sc:madeFrom :Penaut", "rdfs:subClassOf :Pestoo"]
)
def test_a_slip_in_a_name_clears_no_food_for_a_diet(turtle, facts):
    path = turtle(f"""<> sc:listsAllergens "true" . :Goo {facts} . :Goo_pie sc:madeFrom :Goo .
        :Gunk rdfs:subClassOf :Relish . :Apple rdfs:subClassOf :Garden_produce .""")
    fitting = load_ontology([path]).fitting("nut-free")
    assert fitting & {"Goo", "Goo pie", "Gunk", "Apple"} == {"Gunk", "Apple"}


def test_a_name_or_a_number_alone_is_a_fact(turtle):
    ontology = load_ontology([turtle(':Gin skos:altLabel "mother\'s ruin" . :Quince sc:juice 40 .')])
    assert (ontology.find("mother's ruin"), ontology.properties("quince").juice) == ("Gin", 40)


def test_labels_in_skos_xl(turtle):
    path = turtle("""@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        :c1 skos:broader :Bread ; xl:prefLabel [ xl:literalForm "Bannock"@en ] ;
            xl:altLabel [ xl:literalForm "skaan"@en ] .""")
    assert load_ontology([path], bundled=False).find("skaan") == "Bannock"


SUBCLASS = "http://www.w3.org/2000/01/rdf-schema#subClassOf"
RDF_XML = """<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2000/01/rdf-schema#">
<Class r:about="#Crème fraîche"><subClassOf r:resource="#Cream"/></Class></r:RDF>"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", f"<urn:x:Crème_fraîche> <{SUBCLASS}> <urn:x:Cream> .".encode()),
        ("a.owl", f"prefix : <urn:x:>\n:Crème_fraîche <{SUBCLASS}> :Cream .".encode("utf-16")),
        ("a.ttl", RDF_XML.encode()),
        ("a", gzip.compress(f'<?xml version="1.0" encoding="ISO-8859-1"?>{RDF_XML}'.encode("latin-1"))),
        ("a.csv", "Child;Parent\r\nCre\u0300me\xa0fraîche;Cream\r\nCream;\r\n".encode("utf-8-sig")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_syntax_is_known_by_its_content(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    ontology = load_ontology([tmp_path / name], bundled=False)
    assert list(ontology.generalizations()) == [("Crème fraîche", "Cream", 0.5)]


def test_wikitaaable_s_edges_give_what_its_rdf_does(shared_data, wiki):
    edges = load_ontology([shared_data / "wikitaaable" / "edges.txt"], bundled=False)
    assert sorted(edges.generalizations()) == sorted(wiki.generalizations())
    assert (edges.kinds("milk"), edges.holders("lemon")) == (wiki.kinds("milk"), wiki.holders("lemon"))


def test_free_of_beats_another_source_s_ancestry_but_not_its_contents(turtle):
    filed = load_ontology([turtle(":Peanut_butter rdfs:subClassOf :Butter .")])
    assert filed.fits_diet("peanut butter", "dairy-free")
    made = load_ontology([turtle(":Peanut_butter sc:madeFrom :Butter .")])
    assert not made.fits_diet("crunchy peanut butter", "dairy-free")
    cleared = load_ontology([turtle("<> sc:weight 1 . :Almond sc:freeOf :Nut . :Orgeat sc:freeOf :Nut .")])
    assert not cleared.fits_diet("almond", "nut-free")
    assert not cleared.fits_diet("orgeat", "nut-free")


def test_the_heaviest_source_gives_a_number(turtle):
    first, second = (turtle(f":Gin a owl:Class ; sc:abv {abv} .", name=f"gin{abv}") for abv in (37, 47))
    for weights, expected in (({first: 0.9}, 37), ({second: 0.9}, 47)):
        assert (
            load_ontology([first, second], bundled=False, weights=weights).properties("gin").abv == expected
        )


def test_foodon_as_owl(turtle):
    path = turtle(f"""
        @prefix obo: <{OBO}> .
        @prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
        obo:FOODON_1 rdfs:label "almond food product"@en ; rdfs:subClassOf obo:BFO_0000040 .
        obo:FOODON_2 rdfs:label "frangipane"@en ; oio:hasExactSynonym "almond cream filling"@en ;
            oio:hasBroadSynonym "filling" ;
            rdfs:subClassOf [ owl:onProperty obo:FOODON_00002420 ; owl:someValuesFrom obo:FOODON_1 ] .
        obo:FOODON_3 a owl:Class ; rdfs:label "pithivier"@en ; owl:equivalentClass [ owl:intersectionOf
            ( obo:FOODON_4 [ owl:onProperty obo:RO_0001000 ; owl:someValuesFrom obo:FOODON_2 ] ) ] .
        obo:FOODON_4 a owl:Class ; rdfs:label "pastry"@en .
        obo:FOODON_7 a owl:Class ; rdfs:label "comfit"@en ; owl:equivalentClass
            [ owl:onProperty obo:RO_0009001 ; owl:allValuesFrom obo:FOODON_1 ] .
        obo:FOODON_5 rdfs:label "baking"@en ; rdfs:subClassOf obo:FOODON_00002451 .
        obo:FOODON_6 a owl:Class ; rdfs:label "obsolete: tart" ; owl:deprecated true .
    """)
    ontology = load_ontology([path])
    assert ontology.find("almond cream filling") == "Frangipane"
    assert ontology.is_a("pithivier", "dough")
    assert ontology.contains("pithivier", "nut")
    assert ontology.contains("comfit", "nut")
    assert [ontology.find(name) for name in ("baking", "filling", "obsolete: tart")] == [None] * 3


@pytest.fixture(scope="module")
def catalogued(shared_data):
    return load_ontology([shared_data / "foodon", shared_data / "usda"])


def test_foodon_s_table(catalogued):
    assert catalogued.find("apple (whole, raw)") == "Apple"
    assert catalogued.is_a("atlantic halibut", "fish")
    assert catalogued.fits_diet("pumpkin seed", "fish-free")
    assert [catalogued.find(name) for name in ("Malaysia", "cooking by microwave")] == [None, None]


def test_all_of_foodon_as_rdf_xml_gives_the_hierarchy_of_its_table(shared_data, tmp_path):
    (table,) = (shared_data / "foodon").glob("*.tsv.gz")
    tags = {"label": "s:label", "label (alternative)": "o:IAO_0000118"}
    with gzip.open(table, "rt", encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    classes = []
    for iri, parent, role, label in rows:
        text, language = re.fullmatch(r"(.*?)(?:@([\w-]+)|\^\^<.*>)?", label, re.DOTALL).groups("en")
        facts = f'<s:subClassOf r:resource="{escape(parent[1:-1])}"/>' if parent else ""
        if tag := tags.get(role):
            facts += f'<{tag} xml:lang="{language}">{escape(text)}</{tag}>'
        classes.append(f'<s:Class r:about="{escape(iri[1:-1])}">{facts}</s:Class>')
    (tmp_path / "foodon.owl").write_text(
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        f'xmlns:s="http://www.w3.org/2000/01/rdf-schema#" xmlns:o="{OBO}">{"".join(classes)}</r:RDF>',
        encoding="utf-8",
    )
    ours, theirs = (set(load_ontology([path], bundled=False).generalizations()) for path in (tmp_path, table))
    # Of a class's several English names, the two readers may put different ones first.
    assert len(ours & theirs) > 0.95 * len(ours | theirs) > 4000


def test_the_usda_s_tables(catalogued):
    assert catalogued.find("Limes, raw") == "Lime"
    assert catalogued.properties("lime").energy == pytest.approx(30, abs=1)
    assert catalogued.is_a("Bread, gluten free, toasted", "Yeast breads")
    assert catalogued.is_a("limburger cheese", "cheese")
    # A category is a shelf: it clears no food for a diet, and makes no applesauce an apple.
    assert not catalogued.fits_diet("Apple, baked", "vegan")
    assert not catalogued.is_a("applesauce", "apple")


def test_the_usda_s_weights(shared_data):
    ontology = load_ontology([shared_data / "usda" / "usda_sr_abbrev.csv.gz"], bundled=False)
    assert ontology.properties("lime").piece == 67
    assert ontology.properties("lime juice").density == pytest.approx(1.02, abs=0.01)


def test_a_catalogue_s_names_are_not_sought_in_steps_until_a_recipe_uses_them(bundled, catalogued):
    text = "Trim the stem and skin of the wahoo, and add the lime."
    assert catalogued.mentions(text) == bundled.mentions(text)
    assert len(catalogued.with_foods(["wahoo"]).mentions(text)) == 2


TABLE = 'foodName,food_category,Total Sugars,Sodium\n"Limes, raw",Citrus fruits,1.69,2\n'


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "Exported foods\n\n" + TABLE + ",,,\n",
        "```csv\n" + TABLE + TABLE + "Total,,1.69,2\n```\n",
        "Food Name\tFood Category\tTotal Sugars\tSodium\nLimes, raw\tCitrus fruits\t1,69\t2,000\n",
        "FOODNAME; Food_Category; Total Sugars; Sodium\nLimes, raw; Citrus fruits; 1.69; 2\n",
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    (tmp_path / "usda.csv.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "README.md").write_text("Not an ontology.")
    ontology = load_ontology([tmp_path], bundled=False)
    assert list(ontology.generalizations()) == [("Limes, raw", "Citrus fruits", 0.5)]
    assert (ontology.properties("lime").sugar, ontology.properties("lime").sodium) == (1.69, 0.002)


@pytest.mark.parametrize("cells", ["0,5;1.629", "0.5;1,629", "0,5;1 629,0", "0,5;1.629,0", "5E-1;1629"])
def test_a_table_s_other_numbers_show_which_mark_parts_thousands(tmp_path, cells):
    (tmp_path / "a.csv").write_text(f"foodName;food_category;Total Sugars;Sodium\nBrie;Cheese;{cells}")
    brie = load_ontology([tmp_path], bundled=False).properties("brie")
    assert (brie.sugar, brie.sodium) == (0.5, 1.629)
