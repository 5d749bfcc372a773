import doctest
import sys
from pathlib import Path

import pytest

from cbr import QueryError
from cbr.queryfiles import parse_queries
from generation import Request, Written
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
    assert "5 cl vodka" in writer.request.ingredients
    assert writer.request.fallback == answer.recipe.steps
    assert answer.steps_note == "Steps: edited, not neural (no sample)."


def test_a_neural_sample_that_breaks_the_query_gives_way(chef, writer):
    writer.steps = ("Pour the gin and top with whipped cream.",)
    answer = chef.ask(want="gin", diet="vegan", user="sample")
    assert answer.mode == "edited"
    assert "Whipped cream" in answer.reason
    assert "cream" not in " ".join(answer.recipe.steps)


def test_an_unknown_user_is_warned_of(chef, writer, caplog):
    chef.ask(want="gin", user="nobody")
    assert "no user is named 'nobody'" in caplog.text


def test_write_edits_the_nearest_case(chef, writer):
    written = chef.write(
        Request("Gimlet", ["6 cl vodka", "2 cl lime juice", "2 cl simple syrup", "ice cubes"])
    )
    assert writer.request.case is not None
    assert written.mode == "edited"
    assert "vodka, lime juice and simple syrup" in written.steps[0]


def test_write_never_leaves_raw_meat_uncooked(chef, writer):
    written = chef.write(Request("Odd", ["200 g rabbit", "1 quince", "1 tsp sumac"]))
    assert written.steps[0] == "Cook the rabbit until done right through."
    assert not writer.request.fallback


def test_the_manuals_examples_run(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "asking.md").read_text()
    python, xml = (manual.split(f"```{language}\n")[1].split("```")[0] for language in ("python", "xml"))
    exec(python, {})
    assert "Scale it from 1 to 2 servings." in capsys.readouterr().out
    assert parse_queries(xml.encode(), "manual")[0].query.want == ("Gin", "Apple juice")
    failed, attempted = doctest.testmod(sys.modules[Chef.__module__])
    assert attempted > 0 == failed
