import math
import random
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from caselib import Recipe
from generation import Request, Writer, WriterError
from generation.baselines.recurrent.curriculum import Histories
from generation.baselines.recurrent.examples import make_examples
from generation.baselines.recurrent.model import RecipeModel, Sizes
from generation.baselines.recurrent.vocabulary import Vocabulary
from generation.baselines.recurrent.writing import RecurrentModel
from generation.evaluation.rows import as_recipe
from generation.prompt import Line, Prompt
from generation.training.corpus import Entry
from generation.training.optimiser import Optimiser
from generation.weights import load_weights

FORMAT_1 = Path(__file__).with_name("weights_v1.safetensors")


def untitled(corpus, split):
    """Pairs in which only the history tells the style."""
    library = make_examples(corpus.splits["train"])
    histories = Histories(corpus, library, Vocabulary.learn(library))
    rng, examples = random.Random(0), make_examples(corpus.splits[split])
    return [
        (
            replace(one.prompt, title=("drink",), kind="drink", history=histories.draw(one.entry, 20, rng)),
            one.target,
        )
        for one in examples
    ]


@pytest.fixture(scope="module")
def tiny(toy_corpus):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    words = Vocabulary.learn(make_examples(toy_corpus.splits["train"]))
    model = RecurrentModel(
        RecipeModel(Sizes(len(words.words), words.writable, embedding=32, hidden=32)), words
    )
    optimiser, pairs = Optimiser(model.network), untitled(toy_corpus, "train")
    for step in range(80):
        model.network.zero_grad()
        batch = pairs[step % 20 :: 20]
        (model.losses(batch).sum() / sum(len(text) for _, text in batch)).backward()
        optimiser.step(0.02 * (1 - step / 80))
    model.network.eval().requires_grad_(False)
    return model


def test_a_tiny_model_learns_each_user_s_style(tiny, toy_corpus):
    pairs = untitled(toy_corpus, "test")
    histories = random.Random(0).sample([prompt.history for prompt, _ in pairs], len(pairs))
    shuffled = [
        (replace(prompt, history=other), text) for (prompt, text), other in zip(pairs, histories, strict=True)
    ]
    assert math.exp(tiny.losses(pairs).sum() / sum(len(text) + 1 for _, text in pairs)) < 1.1
    assert tiny.losses(shuffled).sum() > 3 * tiny.losses(pairs).sum()


def test_stored_weights_write_through_the_checks(tiny, toy_corpus, ontology, tmp_path):
    tiny.save(tmp_path / "w", {})
    history = [as_recipe(entry) for entry in toy_corpus.histories["Fizz0"]]
    request = Request("Drink", ["4 cl gin", "2 cl lime juice", "1 cl honey"], history=history)
    written = Writer.load(ontology, tmp_path / "w").write(request)
    assert written.steps == ("Shake the gin, lime juice and honey with ice.", "Strain into glass.")


def test_sampling_gives_the_likelihood_of_training(tiny):
    history = [Recipe("Gin Fizz", (), ("Shake the gin and honey with ice.",))] * 3
    prompt = Prompt("Drink", [Line("gin"), Line("lime juice"), Line("honey")], history=history)
    for sample in tiny.sample(prompt, [0, 1], random.Random(0)):
        assert sample.nats == pytest.approx(tiny.score(prompt, sample.steps).nats, abs=0.05)


def test_a_recipe_s_loss_does_not_depend_on_its_batch(tiny, toy_corpus):
    pairs = untitled(toy_corpus, "test")[:6]
    assert tiny.losses(pairs).tolist() == pytest.approx(
        [float(tiny.losses([one])) for one in pairs], abs=1e-3
    )


def test_weights_of_format_1_give_the_likelihood_that_they_gave(ontology):
    """The file is a tiny untrained model, and the figure is from the release that saved it."""
    entry = Entry("1", "Gin sour", ("gin", "lime juice"), ("Shake the gin and lime juice with ice.",), "")
    (example,) = make_examples([entry])
    assert load_weights(FORMAT_1).losses([(example.prompt, example.target)]).item() == pytest.approx(
        28.80816, abs=1e-4
    )
    request = Request(entry.title, entry.ingredients, fallback=entry.steps)
    assert Writer.load(ontology, FORMAT_1).write(request).steps == entry.steps


def test_weights_that_are_not_numbers_are_refused(tiny, tmp_path):
    model = deepcopy(tiny)
    model.network.word_bias.data[3] = float("nan")
    model.save(tmp_path / "w", {})
    with pytest.raises(WriterError, match="not numbers"):
        load_weights(tmp_path / "w")
