import json
import math
import random
import shutil
import zlib

import pytest
import torch
from typer.testing import CliRunner

from generation import WriterError
from generation.baselines.paper.baseline import Baseline
from generation.evaluation import rows
from generation.evaluation.encoder import Encoder
from generation.evaluation.intervals import Estimate, distinct_share, perplexity, ratio
from generation.evaluation.matching import gain_over_shuffled, matching
from generation.evaluation.scoring import Scorers
from generation.evaluation.trials import draw_trials, nearest_recipes
from generation.training.corpus import Entry
from softchef.cli import app
from softchef.commands.measure import as_markdown


def test_a_ratio_s_interval_holds_the_truth_19_times_in_20():
    rng, held = random.Random(0), 0
    for _ in range(400):
        bottoms = [rng.uniform(1, 9) for _ in range(60)]
        mean, margin = ratio([2 * bottom + rng.gauss(0, 3) for bottom in bottoms], bottoms)
        held += abs(mean - 2) <= margin
    assert 365 <= held <= 392


def test_perplexity_weighs_recipes_by_their_tokens():
    assert perplexity([math.log(2), 3 * math.log(32)], [1, 3]).mean == pytest.approx(16)


def test_the_distinct_share_and_its_jackknife():
    without_each = [2 / 3, 3 / 4, 2 / 5]
    variance = 2 / 3 * sum((share - sum(without_each) / 3) ** 2 for share in without_each)
    assert distinct_share(["aab", "bb", "c"]) == pytest.approx((0.5, 1.96 * variance**0.5))


def test_matching_ranks_the_true_user_and_shares_ties():
    assert [figure.mean for figure in matching([[1, 2, 3], [3, 1, 2]])] == pytest.approx([1 / 2, 2 / 3])
    assert [figure.mean for figure in matching([[5.0] * 10])] == pytest.approx([0.1, 0.293], abs=1e-3)
    assert gain_over_shuffled([[1, 2, 4], [3, 1, 3]]).mean == 0.5


def test_trials_have_nine_other_users_and_no_held_out_recipe_in_a_history(cooks):
    trials, training = draw_trials(cooks, "test", 500), set(cooks.splits["train"])
    assert {trial.entry for trial in trials} == set(cooks.splits["test"])
    assert draw_trials(cooks, "test", 5) == trials[:5]
    assert {trial.given for trial in trials} == {3, 4, 5}
    for trial in trials:
        assert set(trial.histories[0]) == set(cooks.histories[cooks.users[trial.entry.id][0]])
        assert len({frozenset(history) for history in trial.histories}) == 10
        assert all(set(history) <= training for history in trial.histories)
    nearest = nearest_recipes(cooks.splits["train"], cooks.splits["test"])
    copied = {entry for entries in nearest.values() for entry in entries if entry.id}
    assert copied and copied <= training


def test_a_row_is_computed_once_for_the_same_weights_trials_and_seed(cooks, paper_models, monkeypatch):
    path, trials, writes = paper_models / "enc-dec.safetensors", draw_trials(cooks, "validation", 3), []
    write = Baseline.write
    monkeypatch.setattr(Baseline, "write", lambda *given: writes.append(1) or write(*given))
    assert rows.paper_row(path, trials, 7) == rows.paper_row(path, trials, 7)
    rows.paper_row(path, trials, 8)
    rows.paper_row(path, trials[:2], 7)
    rows.paper_row(paper_models / "enc-dec-whole.safetensors", trials, 7)
    assert len(writes) == 4


def bag_of_words(sentences):
    counts = [[zlib.crc32(word.encode()) % 64 for word in sentence.split()] for sentence in sentences]
    return torch.stack([torch.tensor(row, dtype=torch.long).bincount(minlength=64) for row in counts]).float()


def test_the_scorers_prefer_steps_in_their_order(cooks):
    scorers = Scorers(cooks.splits["train"], bag_of_words, "words")
    real = [entry.steps for entry in cooks.splits["test"]]
    forwards, backwards = scorers.scores(real, real), scorers.scores([steps[::-1] for steps in real], real)
    assert forwards["Coherence"].mean > 1.5 > -1.5 > backwards["Coherence"].mean
    assert forwards["Entailment"].mean > 0.7 > 0.3 > backwards["Entailment"].mean
    assert scorers.scores([(), ("Stir.",)], real[:2])["Entailment"].mean == 0


def test_scorers_that_cannot_tell_orders_apart_give_no_scores():
    rng = random.Random(0)
    noise = [tuple(f"step{rng.random()}" for _ in range(4)) for _ in range(200)]
    entries = [Entry(str(at), "", ("a",) * 4, steps, "") for at, steps in enumerate(noise)]
    scorers = Scorers(entries, bag_of_words, "words")
    assert scorers.wins.keys() == {"Coherence", "Entailment"}
    assert scorers.scores(noise[:2], noise[:2]) == {}


@pytest.fixture(scope="module")
def encoder_folder(cooks, tmp_path_factory):
    """An untrained BERT, in the files of a pretrained one."""
    transformers, folder = pytest.importorskip("transformers"), tmp_path_factory.mktemp("encoder")
    words = {word for entry in cooks.splits["train"] for step in entry.steps for word in step.lower().split()}
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(filter(str.isalpha, words))]
    (folder / "vocab.txt").write_text("\n".join(words))
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 1}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return folder


def test_a_sentence_s_vector_does_not_depend_on_its_batch(encoder_folder):
    alone = Encoder(str(encoder_folder))(["Chop it."])
    among = Encoder(str(encoder_folder))(["Boil it with the leek and serve hot.", "chop it."])
    torch.testing.assert_close(alone[0], among[1], atol=1e-4, rtol=0)
    assert not torch.allclose(among[0], among[1], atol=0.1)


def test_a_folder_without_an_encoder_is_refused(encoder_folder, tmp_path):
    with pytest.raises(WriterError, match=r"cannot load the encoder.*--encoder"):
        Encoder(str(tmp_path))(["Stir."])


def test_a_table_has_as_many_decimals_as_its_margins_deserve():
    table = {"a": {"y": Estimate(0.1234, 0.01)}, "b": {"x": Estimate(12.34, 1), "y": Estimate(1, 0)}}
    assert as_markdown("T", table).splitlines()[2:] == [
        "|   | x          | y             |",
        "| - | ---------- | ------------- |",
        "| a | –          | 0.123 ± 0.010 |",
        "| b | 12.3 ± 1.0 | 1.000 ± 0.000 |",
    ]


def run(*arguments):
    return CliRunner().invoke(app, ["eval", "generation", *map(str, arguments)])


def test_one_command_gives_every_table(cooks_folder, paper_models, encoder_folder):
    options = ["--models", paper_models, "--encoder", encoder_folder, "--format", "json"]
    result = run(cooks_folder, "--split", "test", "--recipes", 3, *options)
    paper, foods, histories, ratios, _, learned = json.loads(result.stdout).values()
    assert len(paper) == len(foods) == len(learned) == 11
    assert paper["Real steps"]["BLEU-4"] + paper["Real steps"]["ROUGE-L"] == pytest.approx([100, 0, 100, 0])
    assert paper["Enc-Dec"]["UMA"] == pytest.approx([0.1, 0])
    assert "BPE PPL" not in paper["Our writer"]
    assert foods["Real steps"]["Listed foods used (%)"] == [50, 0]
    assert "Fallback (%)" in foods["Our writer"]
    assert histories["Enc-Dec"]["Nats gained a recipe"] == [0, 0]
    assert histories["Prior Name"]["Nats gained a recipe"][0] > 0
    ours, copied = (paper[name]["BLEU-4"][0] for name in ("Our writer", "Copy by title and foods"))
    assert ratios["Copy by title and foods"]["Our writer"][0] == pytest.approx(ours / copied)


def test_a_model_under_another_s_name_is_refused(cooks_folder, paper_models, tmp_path):
    assert "none of the paper's models" in run(cooks_folder, "--models", tmp_path).stderr
    shutil.copy(paper_models / "enc-dec.safetensors", tmp_path / "prior-name.safetensors")
    assert "it holds enc-dec" in run(cooks_folder, "--models", tmp_path).stderr


def test_a_corpus_with_nothing_to_measure_is_refused(toy_folder, tmp_path):
    for folder, message in ((toy_folder, "0 recipes within the paper's limits"), (tmp_path, "no recipes")):
        result = run(folder)
        assert result.exit_code == 2
        assert message in result.stderr
