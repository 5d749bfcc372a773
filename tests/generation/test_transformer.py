"""The transformer: its prompt, its cache, its sampling, its file and what it learns from."""

import random
import re

import pytest
import torch

from caselib import Recipe
from generation import Writer, WriterError, decoding
from generation.model import Sizes
from generation.prompt import END, START, Line, Prompt
from generation.training.examples import Examples
from generation.training.loop import Schedule, train
from generation.training.styles import draw_ways, restyled
from generation.training.transformer import TransformerTask
from generation.tree import Tree
from generation.weights import SHIPPED_WEIGHTS, load_weights, save_weights
from tests.generation.cooks import CPU

LINES = [Line("1 lb firm tofu", "swapped", "chicken breast"), Line("2 tbsp olive oil"), Line("1 lemon")]
TOFU = Prompt("Lemon Tofu", LINES, draft=["Cook the<new> tofu in the oil<gap>", "Squeeze the lemon over."])
STEPS = ["Cook the tofu in the oil until golden.", "Squeeze the lemon over."]


@pytest.fixture(scope="module")
def model():
    return load_weights()


def test_the_prompt_has_the_layout_of_training_and_no_mark_of_the_user_s():
    history = [Recipe("Old", (), ()), Recipe("New <step>", (), ("Stir ＜gap＞ 1½ times.",))]
    prompt = Prompt("Pie™", LINES[:2], "low", ["egg"], history, like=Recipe("Tart", (), ("Mix.", "Bake.")))
    assert str(prompt) == (
        "<title> Pie<low><swapped> 1 lb firm tofu<was> chicken breast<line> 2 tbsp olive oil<removed> egg"
        "<cooked> New step<cooked> Old<sample> Stir gap 1 1/2 times.<like> Tart<step> Mix.<step> Bake."
    )


def test_the_shipped_weights_give_the_likelihood_that_they_were_trained_to(model, writer):
    """The figure is from the program that trained them. Products in 8 bits change it a little."""
    assert model.score(TOFU, STEPS).nats == pytest.approx(3.6663, abs=1e-3)
    assert writer.model.score(TOFU, STEPS).nats == pytest.approx(3.6663, abs=0.2)
    assert SHIPPED_WEIGHTS.stat().st_size < 40 * 10**6


@torch.inference_mode()
def test_every_branch_of_the_tree_has_the_likelihood_of_a_plain_pass(model):
    prompt, rng = torch.tensor([model.tokenizer.encode(str(TOFU)).ids]), random.Random(0)
    memories = model.network.encode(prompt)
    tree, texts = Tree(model.network, memories), {0: [START]}
    for _ in range(8):
        branches = [(rng.choice(list(texts)), rng.choices(range(300, 303), k=20)) for _ in range(4)]
        tree.grow(branches)
        for node, tokens in branches:
            for token in tokens:
                texts[tree.child(node, token)] = [*texts[node], token]
                node = tree.child(node, token)
    assert len(texts) > 512
    for node in rng.sample(list(texts), 6):
        logits = model.network.decode(torch.tensor([texts[node]]), torch.arange(len(texts[node])), memories)
        expected = logits[0, -1].log_softmax(-1)[list(tree.choices[node])]
        assert list(tree.choices[node].values()) == pytest.approx(expected.tolist(), abs=1e-3)


def test_guessing_from_the_draft_changes_no_text(model, monkeypatch):
    guessed = model.sample(TOFU, [0, 0.8, 0.8], random.Random(1))
    assert [one.nats for one in guessed] == pytest.approx(
        [model.score(TOFU, one.steps).nats for one in guessed], abs=0.01
    )
    monkeypatch.setattr(decoding, "_LONGEST_GUESS", 0)
    assert [one.steps for one in model.sample(TOFU, [0, 0.8, 0.8], random.Random(1))] == [
        one.steps for one in guessed
    ]


def test_padding_changes_no_loss(model):
    prompt, text = torch.tensor([[3, 400, 7, 500]]), torch.tensor([[START, 600, 700, END]])
    padded = (torch.nn.functional.pad(one, (0, 3)) for one in (prompt, text))
    assert model.network(*padded).sum().item() == pytest.approx(
        model.network(prompt, text).sum().item(), abs=1e-3
    )


def test_weights_come_back_as_saved(model, tmp_path):
    save_weights(tmp_path / "w", model.network, model.tokenizer, {})
    torch.testing.assert_close(load_weights(tmp_path / "w").network.state_dict(), model.network.state_dict())


@pytest.mark.parametrize("content", [None, b"", b"not weights at all"])
def test_bad_weights_are_refused_with_a_remedy(content, tmp_path, ontology):
    if content is not None:
        (tmp_path / "w").write_bytes(content)
    with pytest.raises(WriterError, match=r"cannot read the writer's weights.*softchef train"):
        Writer.load(ontology, tmp_path / "w")


def test_a_draft_lacks_what_is_marked_added_and_has_what_is_marked_removed(cooks, ontology):
    added = removed = 0
    for prompt, text in Examples(cooks, ontology).of(cooks.splits["train"], random.Random(0)):
        draft = prompt.partition("<draft>")[2]
        for food in re.findall(r"<added> (?:\d+ g )?([a-z ]+)", prompt):
            added += 1
            assert food in text and not re.search(rf"\b{food}\b", draft)
        for food in re.findall(r"<removed> ([a-z ]+)", prompt):
            removed += f"<gone> {food}" in draft
            assert not re.search(rf"\b{food}\b", text)
    assert added > 50 and removed > 5


def test_a_tiny_transformer_learns_to_write(toy_corpus, tmp_path):
    torch.manual_seed(0)
    task = TransformerTask(toy_corpus, None, 0, has_gpu=False, sizes=Sizes(400, 64, 1, 0.0))
    train(task, tmp_path / "w", Schedule(steps=60, peak_rate=0.02), CPU, print)
    prompt = Prompt("rum Fizz", [Line("9 ml rum"), Line("9 ml lime juice"), Line("9 ml honey")])
    (sample,) = load_weights(tmp_path / "w").sample(prompt, [0], random.Random(0))
    assert re.fullmatch(r"Shake .* with ice\.", sample.steps[0])


def test_made_up_cooks_reword_a_step_and_keep_its_foods_and_figures():
    step = "In a large bowl, mix the flour, salt, and milk until thick, 2 to 3 minutes; place in a pan."
    texts = {text for seed in range(1000) for text in restyled([step], draw_ways(random.Random(seed)))}
    assert step.replace("In a large bowl, mix", "Mix").replace("milk", "milk in a large bowl") in texts
    assert step.replace("; place", ". Put") in texts
    assert all(re.fullmatch(r"[A-Z][^<]*flour, salt,? and milk[^<]*2\D+3[^<]*", text) for text in texts)
