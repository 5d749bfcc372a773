import pytest

from cbr.reconciling import reconcile, rejected_claims
from ontologies import DIETS, load_ontology
from tests.ontologies.files import turtle_file


@pytest.fixture
def load(tmp_path):
    """The bundled ontology with one more file for each (weight, Turtle) pair."""

    def load(*sources, bundled=True):
        paths = [
            turtle_file(tmp_path / f"source{number}.ttl", f"<> sc:weight {weight} . {text}")
            for number, (weight, text) in enumerate(sources)
        ]
        return load_ontology(paths, bundled=bundled)

    return load


def test_with_no_dispute_the_ontology_is_returned(load):
    ontology = load((0.7, ":Buddhas_hand rdfs:subClassOf :Citrus_fruit ."))
    assert reconcile(ontology) is ontology


def test_a_planted_contradiction_loses_to_the_heavier_source(load):
    ontology = load((0.7, ":Lemon rdfs:subClassOf :Fish ."))
    assert ontology.is_a("lemon", "fish")
    assert [claim[2:] for claim in rejected_claims(ontology.disputes)] == [("kind of", "Lemon", "Fish")]
    settled = reconcile(ontology)
    assert not settled.is_a("Meyer lemon", "fish")
    assert settled.is_a("lemon", "fruit")
    assert ("Lemon", "Fish") not in {edge[:2] for edge in settled.generalizations()}
    assert not settled.disputes.claims
    assert settled.digest != ontology.digest


@pytest.mark.parametrize(
    ("for_fruit", "for_vegetable", "expected"),
    [
        ([0.9], [0.6], (True, False)),
        ([0.6], [0.9], (False, True)),
        ([0.9], [0.8, 0.8], (False, True)),
        ([0.9], [0.3, 0.3], (True, False)),
        ([0.3], [0.2], (True, False)),
        ([0.7], [0.7], (True, True)),
    ],
)
def test_weights_and_numbers_decide(load, for_fruit, for_vegetable, expected):
    settled = reconcile(
        load(
            (1, ":Fruit owl:disjointWith :Vegetable ."),
            *((weight, ":Tomato rdfs:subClassOf :Fruit .") for weight in for_fruit),
            *((weight, ":Tomato rdfs:subClassOf :Vegetable .") for weight in for_vegetable),
            bundled=False,
        )
    )
    assert (settled.is_a("tomato", "fruit"), settled.is_a("tomato", "vegetable")) == expected


def test_an_edge_the_wrong_way_up_is_dropped(load):
    ontology = load((0.7, ":Liquor rdfs:subClassOf :White_rum ."))
    assert ontology.is_a("gin", "rum")
    settled = reconcile(ontology)
    assert not settled.is_a("gin", "rum")
    assert settled.is_a("white rum", "liquor")


def test_free_of_beats_ancestry_whatever_the_weights(load):
    settled = reconcile(
        load(
            (1, ":Coconut_milk rdfs:subClassOf :Milk . :Milk rdfs:subClassOf :Dairy ."),
            (0.1, "<> sc:listsAllergens true . :Coconut_milk sc:freeOf :Dairy ."),
            bundled=False,
        )
    )
    assert not settled.is_a("coconut milk", "dairy")
    assert settled.fits_diet("coconut milk", "dairy-free")


def test_contains_wins_for_an_allergen_whatever_the_weights(load):
    ontology = load((0.1, ":Coconut_milk sc:madeFrom :Whole_milk ."))
    assert {claim[2:] for claim in rejected_claims(ontology.disputes)} == {
        ("free of", "Coconut milk", "Dairy"),
        ("free of", "Coconut milk", "Milk"),
    }
    assert not reconcile(ontology).fits_diet("coconut milk", "dairy-free")


@pytest.mark.parametrize(("weight", "expected"), [(0.5, False), (0.9, True)])
def test_weights_decide_other_contents(load, weight, expected):
    sources = (weight, ":Chutney sc:madeFrom :Saffron ."), (0.7, ":Chutney sc:freeOf :Saffron .")
    assert reconcile(load(*sources)).contains("chutney", "saffron") is expected


def test_losing_a_dispute_makes_no_food_safer(load):
    settled = reconcile(load(*[(1, ":Cashew rdfs:subClassOf :Fruit .")] * 3))
    assert not settled.is_a("cashew", "nut")
    assert not settled.fits_diet("cashew", "nut-free")
    assert not settled.fits_diet("cashew milk", "nut-free")


def test_the_public_sources_together(shared_data):
    ontology = load_ontology([shared_data / name for name in ("wikitaaable", "foodon", "usda")])
    settled, bundled = reconcile(ontology), load_ontology()
    # The USDA shelves frog legs with shellfish.
    assert ontology.is_a("frog legs", "shellfish")
    assert not settled.is_a("frog legs", "shellfish")
    for diet in DIETS:
        assert not [f for f in bundled.foods if settled.fits_diet(f, diet) and not bundled.fits_diet(f, diet)]
