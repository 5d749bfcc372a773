import random
from dataclasses import replace

import pytest
import torch

from generation import WriterError
from generation.baselines.paper.baseline import Baseline
from generation.baselines.paper.batches import Batcher, Prompt
from generation.baselines.paper.lexicon import END, START, Lexicon
from generation.baselines.paper.model import PAPER_SIZES
from generation.baselines.paper.techniques import TECHNIQUES
from generation.baselines.paper.variants import VARIANTS
from generation.training.corpus import Entry
from generation.weights import SHIPPED_WEIGHTS


@pytest.fixture(scope="module")
def load(paper_models):
    return lambda name: Baseline.load(paper_models / f"{name}.safetensors")


@pytest.fixture(scope="module")
def prompts(cooks):
    """Untitled, so that only the history tells the style."""
    return [
        Prompt(replace(entry, title="dish"), cooks.history_before(cooks.users[entry.id][0], entry, random))
        for entry in cooks.splits["test"]
    ]


def pairs_of(baseline, prompts):
    return [(prompt, baseline.lexicon.encode_steps(prompt.entry.steps)) for prompt in prompts]


def test_the_techniques_are_the_paper_s(shared_data):
    assert list(TECHNIQUES) == (shared_data / "foodcom/techniques.txt").read_text().splitlines()


def test_any_steps_come_back_from_their_pieces(load):
    lexicon, steps = load("enc-dec").lexicon, ("sauté at 180°c, 焼く!", "say <end> and <step>")
    assert lexicon.decode_steps(lexicon.encode_steps(steps)) == steps
    assert lexicon.encode_steps(steps).count(END) == 1


def test_the_same_corpus_gives_the_same_lexicon(cooks):
    assert Lexicon.learn(cooks, 350).to_json() == Lexicon.learn(cooks, 350).to_json()


def test_what_each_variant_is_given(load, cooks):
    lexicon, entry = load("enc-dec").lexicon, cooks.splits["test"][0]
    old = Entry("", "old", (), ("Bake and boil.",), "")
    prompt = Prompt(entry, [old, *(replace(one, steps=("Boil.",)) for one in cooks.splits["train"][:20])], 3)
    given = {name: Batcher(lexicon, variant).inputs([prompt]) for name, variant in VARIANTS.items()}
    assert [inputs.foods.shape[1] for inputs in given.values()] == [3, 3, 3, 3, 6]
    assert not given["enc-dec"].priors.any()
    assert given["prior-recipe"].priors.flatten().tolist() == [
        lexicon.recipes[e.id] for e in prompt.history[1:]
    ]
    assert given["prior-name"].priors.shape[1] == 20
    assert [TECHNIQUES[number - 1] for number in given["prior-tech"].priors.flatten()] == ["bake", "boil"]
    assert given["prior-tech"].preferences[0].tolist() == pytest.approx([1 / 22, 21 / 22])


def test_stated_calories_win_over_the_estimate(load, cooks):
    entry, batcher = cooks.splits["test"][0], Batcher(load("enc-dec").lexicon, VARIANTS["enc-dec"])
    assert batcher.inputs([Prompt(entry), Prompt(replace(entry, calories="high"))]).calories.tolist() == [
        1,
        2,
    ]


@pytest.mark.parametrize("name", ["prior-tech", "prior-recipe", "prior-name"])
def test_a_personalised_model_starts_as_enc_dec_and_learns_its_user_s_style(name, load, prompts):
    base, trained = load("enc-dec"), load(name)
    pairs = pairs_of(base, prompts)
    assert base.as_variant(name).losses(pairs) == pytest.approx(base.losses(pairs))
    texts = trained.write(prompts, seed=0)
    right = [
        text[0][:4] == prompt.entry.steps[0][:4].lower() for text, prompt in zip(texts, prompts, strict=True)
    ]
    assert sum(right) > 0.8 * len(right)
    assert texts == trained.write(prompts, seed=0) != trained.write(prompts, seed=1)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_loss_does_not_depend_on_its_batch(name, load, prompts):
    baseline = load(name)
    bare = Prompt(Entry("", "", ("For the sauce:",), ("Stir.",), ""))
    pairs = pairs_of(baseline, [bare, prompts[0]._replace(given=3), prompts[1]])
    assert baseline.losses(pairs) == pytest.approx([baseline.losses([pair])[0] for pair in pairs], abs=1e-3)


def test_every_sampled_piece_is_among_the_three_likeliest(load, prompts):
    baseline = load("prior-name")
    texts, ranks = baseline._sample(prompts, torch.Generator().manual_seed(0)), set()
    for prompt, text in zip(prompts, texts, strict=True):
        encoded, state = baseline.model.encode(
            Batcher(baseline.lexicon, VARIANTS["prior-name"]).inputs([prompt])
        )
        logits = baseline.model.decode(encoded, torch.tensor([[START, *text]]), state)[0][0]
        ranks |= {int((row > row[piece]).sum()) for row, piece in zip(logits, [*text, END], strict=True)}
    assert ranks == {0, 1, 2}


def test_the_published_sizes_run(load, prompts):
    baseline = Baseline("prior-name", PAPER_SIZES, load("enc-dec").lexicon)
    assert baseline.losses(pairs_of(baseline, prompts[:1]))[0] > 0


def test_other_weights_are_refused_with_a_remedy():
    with pytest.raises(WriterError, match=r"one of the paper's models.*softchef train --model"):
        Baseline.load(SHIPPED_WEIGHTS)
