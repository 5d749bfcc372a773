from urllib.parse import unquote

import networkx
import pytest

from ontologies import load_ontology
from ontologies.wikitaaable import CATEGORY, PROPERTY


def values(ontology):
    return {(child, parent): value for child, parent, value in ontology.generalizations()}


def export(tmp_path, *classes):
    """A file in the export's layout, from (name, parents, costs by class, other properties)."""
    body = ""
    for name, parents, costs, more in classes:
        body += f'<owl:Class rdf:about="&category;{name}">{more}'
        body += "".join(f'<rdfs:subClassOf rdf:resource="&category;{parent}"/>' for parent in parents)
        for general, cost in costs.items():
            body += (
                '<p:Has_generalisation_cost rdf:parseType="Resource">'
                f'<p:Generalisation_class rdf:resource="&category;{general}"/>'
                f"<p:Generalisation_cost>{cost}</p:Generalisation_cost></p:Has_generalisation_cost>"
            )
        body += "</owl:Class>"
    path = tmp_path / "export.rdf"
    path.write_text(
        f'<!DOCTYPE rdf:RDF [<!ENTITY category "{CATEGORY}">]>'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#" '
        f'xmlns:p="{PROPERTY}">{body}</rdf:RDF>'
    )
    return path


def diet(predicate, name):
    return f'<p:{predicate}_with_diet rdf:resource="&category;{name}"/>'


@pytest.fixture(scope="module")
def edges(shared_data):
    def name(escaped):
        return unquote(escaped.replace("-", "%")).replace("_", " ").strip()

    # Food hangs under an artefact of the tool that made the list.
    rows = map(str.split, (shared_data / "wikitaaable" / "edges.txt").read_text().splitlines())
    return {(name(child), name(parent)): float(cost) for child, parent, cost in rows if child != "Food"}


def test_the_paper_s_values(wiki):
    found = values(wiki)
    assert found["Game", "Meat"] == pytest.approx(0.748, abs=5e-4)
    assert found["Pork side cuts", "Pork"] == pytest.approx(0.968, abs=5e-4)
    assert found["Fresh bean", "Vegetable"] == pytest.approx(0.422, abs=5e-4)
    assert ("Veal leg cut", "Meat") not in found
    assert wiki.is_a("Veal_leg_cut", "Meat")


def test_every_edge_and_cost(wiki, edges):
    assert (len(wiki.foods), len(edges)) == (2163, 2323)
    assert values(wiki) == pytest.approx({edge: min(1, 1 - cost) for edge, cost in edges.items()})


def test_the_bundled_ontology_changes_no_cost(wiki, joined):
    assert values(wiki).items() <= values(joined).items()


def test_ancestors_agree_with_networkx(wiki, edges):
    graph = networkx.DiGraph(edge for edge in edges if edge[1] not in wiki._foods[edge[0]].misfiled_under)
    assert all(set(wiki.ancestors(food)) == networkx.descendants(graph, food) for food in graph)


def test_misfiled_edges_are_costs_but_not_kinds(wiki):
    assert ("Non-dairy milk", "Milk") in values(wiki)
    assert not wiki.contains("coconut milk", "dairy")
    assert wiki.contains("lemon juice", "lemon")
    assert not wiki.is_a("lemon juice", "lemon")


def test_the_full_export_s_oddities(tmp_path):
    path = export(
        tmp_path,
        ("Cacha-C3-A7a", ["Liquor"], {}, ""),
        ("Red-2Dskinned_potato", ["Potato"], {"Tuber": 0.1}, ""),
        ("Kale", ["Cabbage", "Cooking_greens"], {"Cabbage": -0.02, "Cooking_greens": 0.25}, ""),
    )
    assert values(load_ontology([path], bundled=False)) == {
        ("Cachaça", "Liquor"): 0.5,
        ("Red-skinned potato", "Potato"): 0.5,
        ("Kale", "Cabbage"): 1,
        ("Kale", "Cooking greens"): 0.75,
    }


def test_diets_nutrients_weights_and_translations(shared_data):
    folder = shared_data / "wikitaaable"
    ontology = load_ontology([folder / "apple.rdf", folder / "export_sample.rdf"], bundled=False)
    assert {ontology.find(name) for name in ("pommes", "Äpfel", "manzana")} == {"Apple"}
    assert not ontology.mentions("la pomme")
    apple = ontology.properties("apple")
    assert (apple.energy, apple.sugar, apple.fiber, apple.sodium, apple.piece) == (52, 10.39, 2.4, 0.001, 182)
    assert apple.density == pytest.approx(125 / 236.6, abs=1e-3)
    assert apple.healthy > ontology.properties("Jack daniels").healthy
    assert ontology.fits_diet("apple", "vegan")
    assert not ontology.fits_diet("apple", "nut-free")
    assert ontology.fits_diet("Jack daniels", "vegetarian")
    assert not ontology.fits_diet("Jack daniels", "no alcohol")
    assert values(ontology)["Beurre manie", "Food"] == 0.5


def test_its_diets_never_clear_what_is_known_to_break_one(tmp_path):
    path = export(
        tmp_path,
        ("Worcestershire_sauce", ["Condiment"], {}, diet("Compatible", "Vegetarian")),
        ("Cod", ["Fish"], {}, diet("Compatible", "Vegetarian")),
        ("Flour", ["Food"], {}, diet("Compatible", "Gluten-2Dfree_diet")),
        ("Tiger_milk", ["Milk"], {}, diet("Compatible", "Veganism")),
        ("Sugar", ["Food"], {}, diet("Incompatible", "Veganism")),
    )
    ontology = load_ontology([path])
    assert not ontology.fits_diet("Worcestershire sauce", "vegetarian")
    assert not ontology.fits_diet("cod", "vegetarian")
    assert not ontology.fits_diet("flour", "gluten-free")
    assert ontology.fits_diet("tiger milk", "vegan")
    assert not ontology.fits_diet("sugar", "vegan")
