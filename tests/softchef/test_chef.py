import subprocess
import sys

import pytest

from caselib import recipe_from_json, recipe_to_json
from cbr import QueryError
from generation import Request, Written
from ontologies import load_ontology
from softchef import Chef


class FakeWriter:
    """Says what it is told to, or else gives way to the fallback."""

    steps = ()

    def write(self, request):
        self.request = request
        return (
            Written(self.steps, "neural")
            if self.steps
            else Written(tuple(request.fallback), "edited", "no sample")
        )


@pytest.fixture(scope="module")
def chef():
    return Chef(writer=FakeWriter())


@pytest.fixture
def writer(chef):
    chef._writer.steps, chef._writer.request = (), None
    return chef._writer


def test_steps_are_neural_only_for_a_user_unless_told_otherwise(chef, writer):
    writer.steps = ("Pour the gin and the tonic water.",)
    want = ["gin", "tonic water"]
    assert (chef.ask(want=want).mode, writer.request) == ("edited", None)
    assert chef.ask(want=want, user="sample", steps="edited").mode == "edited"
    assert chef.ask(want=want, steps="neural").mode == "neural"
    answer = chef.ask(want=want, user="sample")
    assert (answer.recipe.steps, answer.steps_note) == (writer.steps, "Steps: neural.")
    assert len(writer.request.history) == 10
    with pytest.raises(QueryError, match="edited or neural"):
        chef.ask(want=want, steps="fancy")


def test_the_writer_gets_the_adapted_list(chef, writer):
    answer = chef.ask(want="vodka", have=["vodka", "tonic water", "lime"], user="sample")
    assert writer.request.ingredients == [line.text for line in answer.recipe.ingredients]
    assert writer.request.fallback == answer.recipe.steps
    assert answer.steps_note == "Steps: edited, not neural (no sample)."


def test_a_neural_sample_that_breaks_the_query_gives_way(chef, writer):
    writer.steps = ("Pour the gin and top with whipped cream.",)
    answer = chef.ask(want="gin", diet="vegan", user="sample")
    assert answer.mode == "edited"
    assert "Whipped cream" in answer.reason
    assert "cream" not in " ".join(answer.recipe.steps)


def test_write_edits_the_nearest_case(chef, writer):
    written = chef.write(
        Request("Gimlet", ["6 cl vodka", "2 cl lime juice", "2 cl simple syrup", "ice cubes"])
    )
    assert writer.request.case is not None
    assert written.mode == "edited"
    assert "vodka, lime juice and simple syrup" in written.steps[0]


def test_write_never_leaves_raw_meat_uncooked(writer, tmp_path):
    # The only case cooks nothing.
    book = tmp_path / "book.json"
    book.write_text('{"title": "Gimlet", "ingredients": ["6 cl gin"], "steps": ["Shake the gin."]}')
    chef = Chef(library=book, writer=writer)
    written = chef.write(Request("Odd", ["200 g rabbit", "1 quince", "1 tsp sumac"]))
    assert written.steps[0] == "Cook the rabbit until done right through."
    assert not writer.request.fallback


def test_the_writer_gets_a_historys_whole_recipes_newest_last(own_home):
    writer = FakeWriter()
    chef = Chef(writer=writer)
    older, newer = (chef.ask(want=food).recipe for food in ("leek", "tuna"))
    for recipe in (newer, older, newer):
        chef.store.rate("ana", recipe, 4)
    for asker in ({"user": "ana"}, {"history": [older, recipe_to_json(newer)]}):
        chef.ask(want="gin", **asker)
        assert list(map(recipe_to_json, writer.request.history)) == [*map(recipe_to_json, (older, newer))]
        assert all(recipe.steps for recipe in writer.request.history)


def without_torch(*arguments):
    script = "import sys; sys.modules['torch'] = None; from softchef.cli import main; main()"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)


def test_without_torch_the_steps_are_edited_and_say_why(tmp_path):
    (tmp_path / "requests").write_text('{"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"]}')
    for arguments in (["ask", "--want", "gin", "--user", "sample"], ["write", tmp_path / "requests"]):
        said = without_torch(*arguments)
        assert (said.returncode, said.stderr) == (0, "")
        assert all(words in said.stdout for words in ("edited", "needs PyTorch", "gin"))


def test_without_torch_training_is_refused(tmp_path):
    said = without_torch("train", tmp_path, "--out", tmp_path / "weights")
    assert (said.returncode, said.stderr) == (2, "softchef: this command needs PyTorch; install torch\n")


@pytest.mark.parametrize(
    ("title", "more", "is_held"),
    [("Pancakes", [], True), ("Pancakes", ["1 cup butterscotch chips"], False), ("Cookies", [], False)],
)
def test_write_holds_a_text_to_edited_steps_only_of_much_the_same_dish(own_home, title, more, is_held):
    lines = ["200 g flour", "2 eggs", "300 ml milk"]
    steps = ["Whisk the flour, eggs, milk and sugar.", "Fry ladlefuls for 2 minutes a side."]
    pancakes = recipe_from_json(
        {"title": "Pancakes", "ingredients": [*lines, "20 g sugar"], "steps": steps}, load_ontology()
    )
    writer = FakeWriter()
    Chef([pancakes], writer=writer).write(Request(title, [*lines, "20 g honey", *more]))
    assert bool(writer.request.fallback) == is_held
