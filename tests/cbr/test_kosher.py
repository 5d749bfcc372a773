import pytest

from caselib import recipe_from_json
from cbr import NoAnswerError, Query, Reasoner
from ontologies import load_ontology


def dish(*lines):
    steps = ["Fry the onion in the butter, add the rest and simmer for 20 minutes."]
    fields = {
        "title": "Supper",
        "kind": "main",
        "ingredients": ["1 onion", "30 g butter", *lines],
        "steps": steps,
    }
    return recipe_from_json(fields, load_ontology())


def foods(answers):
    return {line.food for line in answers[0].recipe.ingredients}


def test_meat_loses_its_dairy_and_fish_keeps_it():
    beef, cod = dish("500 g ground beef"), dish("500 g cod")
    reasoner, kosher = Reasoner([beef, cod], load_ontology()), Query(diets=("kosher",))
    assert (
        foods(reasoner.answers(kosher))
        == foods(reasoner.adaptations(cod, kosher))
        == {"Onion", "Butter", "Cod"}
    )
    wanted = reasoner.answers(Query(want=("beef",), diets=("kosher",)))
    for answers in (wanted, reasoner.adaptations(beef, kosher)):
        assert "Ground beef" in foods(answers) and not foods(answers) & {
            "Butter",
            "Margarine",
            "Clarified butter",
        }


def test_meat_and_dairy_cannot_both_be_wanted():
    reasoner = Reasoner([dish("500 g ground beef")], load_ontology())
    with pytest.raises(NoAnswerError):
        reasoner.answers(Query(want=("beef", "butter"), diets=("kosher",)))
