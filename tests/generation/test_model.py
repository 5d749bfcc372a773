from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from caselib import Recipe
from generation import Request, Writer, WriterError
from generation.batches import batch_prompts, batch_steps
from generation.corpus import Entry
from generation.curriculum import Histories
from generation.decoding import Decoder, sample
from generation.examples import make_examples
from generation.model import RecipeModel, Sizes
from generation.optimiser import Optimiser
from generation.perplexity import losses, pairs_of, perplexity, with_histories, with_shuffled_histories
from generation.vocabulary import END, Vocabulary
from generation.weights import SHIPPED_WEIGHTS, load_weights, save_weights


def untitled(corpus, split):
    """Pairs in which only the history tells the style."""
    library = make_examples(corpus.splits["train"])
    histories = Histories(corpus, library, Vocabulary.learn(library))
    pairs = pairs_of(with_histories(histories, make_examples(corpus.splits[split])))
    return [(replace(prompt, title=("drink",), kind="drink"), target) for prompt, target in pairs]


@pytest.fixture(scope="module")
def tiny(toy_corpus):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    vocabulary = Vocabulary.learn(make_examples(toy_corpus.splits["train"]))
    model = RecipeModel(Sizes(len(vocabulary.words), vocabulary.writable, embedding=32, hidden=32))
    optimiser, pairs = Optimiser(model), untitled(toy_corpus, "train")
    for step in range(80):
        prompts, targets = zip(*pairs[step % 20 :: 20], strict=True)
        model.zero_grad()
        model(batch_prompts(prompts, vocabulary), batch_steps(targets, prompts, vocabulary)).mean().backward()
        optimiser.step(0.02 * (1 - step / 80))
    return model.eval(), vocabulary


def test_a_tiny_model_learns_each_user_s_style(tiny, toy_corpus):
    pairs = untitled(toy_corpus, "test")
    own, shuffled = losses(*tiny, pairs), losses(*tiny, with_shuffled_histories(pairs))
    assert perplexity(own, pairs) < 1.1
    assert sum(shuffled) > 3 * sum(own)
    texts = sample(*tiny, [prompt for prompt, _ in pairs], seed=0)
    assert sum(tuple(text) == target for text, (_, target) in zip(texts, pairs, strict=True)) > 0.7 * len(
        pairs
    )


def test_decoding_token_by_token_gives_the_likelihood_of_training(writer):
    steps = ["Pour the gin over the ice in a glass.", "Pour in the lime juice and stir."]
    history = [Recipe("Gin", (), ("Pour in the gin and shake.", "Pour over ice in a shaker."))] * 3
    prompt = writer.brief(
        Request("Sour", ["gin", "lime juice", "ice"], history=history, fallback=steps)
    ).prompt
    with torch.inference_mode():
        decoder = Decoder(writer.model, writer.vocabulary, [prompt])
        place, total = decoder.start(), 0.0
        for symbol in [*map(decoder.tokens[0].index, prompt.case[3:]), END]:
            total -= float(place.probabilities[0, symbol].log())
            place = decoder.step(place, torch.tensor([0]), torch.tensor([[symbol]]))
    assert total == pytest.approx(
        losses(writer.model, writer.vocabulary, [(prompt, prompt.case[3:])])[0], abs=1e-3
    )


def test_a_recipe_s_loss_does_not_depend_on_its_batch(writer):
    requests = [
        Request("Sour", ["gin", "lime juice"], fallback=["Shake the gin and lime juice."]),
        Request(
            "Leek soup", ["leeks", "salt", "cream"], fallback=["Boil the leeks.", "Add the salt and cream."]
        ),
    ]
    pairs = [(prompt, prompt.case) for prompt in (writer.brief(request).prompt for request in requests)]
    alone = [losses(writer.model, writer.vocabulary, [pair])[0] for pair in pairs]
    assert losses(writer.model, writer.vocabulary, pairs) == pytest.approx(alone, abs=1e-3)


def test_weights_come_back_as_saved(tiny, toy_corpus, tmp_path):
    save_weights(tmp_path / "w.safetensors", *tiny, {})
    pairs = untitled(toy_corpus, "validation")
    assert losses(*load_weights(tmp_path / "w.safetensors"), pairs) == pytest.approx(
        losses(*tiny, pairs), abs=0.02
    )


def test_weights_of_format_1_give_the_likelihood_that_they_gave():
    """The file is a tiny untrained model, and the figure is from the release that saved it."""
    entry = Entry("1", "Gin sour", ("gin", "lime juice"), ("Shake the gin and lime juice with ice.",), "")
    pairs = pairs_of(make_examples([entry]))
    stored = load_weights(Path(__file__).with_name("weights_v1.safetensors"))
    assert losses(*stored, pairs) == pytest.approx([28.80816], abs=1e-4)


def test_weights_that_are_not_numbers_are_refused(tiny, tmp_path):
    model = deepcopy(tiny[0])
    model.word_bias.data[3] = float("nan")
    save_weights(tmp_path / "w", model, tiny[1], {})
    with pytest.raises(WriterError, match="not numbers"):
        load_weights(tmp_path / "w")


@pytest.mark.parametrize("content", [None, b"", b"not weights at all"])
def test_bad_weights_are_refused_with_a_remedy(content, tmp_path, ontology):
    if content is not None:
        (tmp_path / "w").write_bytes(content)
    with pytest.raises(WriterError, match=r"cannot read the writer's weights.*softchef train"):
        Writer.load(ontology, tmp_path / "w")


def test_the_shipped_weights_are_small_enough_for_git():
    assert SHIPPED_WEIGHTS.stat().st_size < 40 * 10**6
