import json

import numpy as np
import pytest
from pytest import approx

import psl
from psl.cli import main
from psl.learning.losses import LOSSES
from psl.learning.task import Task
from tests.psl import scored

RULES = (
    "Signal(A, '0') -> X(A)",
    "Signal(A, '1') -> !X(A)",
    "Signal(A, '2') -> X(A)",
    "Link(A, B) & X(A) -> X(B)",
)
TRUE_WEIGHTS = (8.0, 3.0, 1.0, 0.3)


def make(weights, seed=0, squared=True, count=300):
    random, model = np.random.default_rng(seed), psl.Model()
    signals = [(item, kind, random.random()) for item in range(count) for kind in range(3)]
    model.predicate("Signal", 2).observe(signals)
    model.predicate("Link", 2).observe({(item, int(random.integers(count))) for item in range(count)})
    model.predicate("X", 1).target(range(count))
    for text, weight in zip(RULES, weights, strict=True):
        model.add(text, weight, squared)
    return model


def with_truths(seed=0, squared=True, share=1.0, noise=0.0):
    truths = list(make(TRUE_WEIGHTS, seed, squared).infer()["X"].items())
    random, model = np.random.default_rng(seed), make([1, 1, 1, 1], seed, squared)
    model["X"].truth(
        {
            key: np.clip(value + random.normal(0, noise), 0, 1)
            for key, value in truths
            if random.random() < share
        }
    )
    return model


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("method", "loss", "share", "noise"),
    [
        ("loss", "squared", 1, 0.02),
        ("loss", "squared", 0.6, 0),
        ("loss", "cross-entropy", 1, 0),
        ("perceptron", None, 1, 0),
        ("perceptron", None, 0.6, 0),
        ("search", None, 1, 0),
    ],
)
def test_the_order_of_known_weights_is_recovered(method, loss, share, noise, seed):
    model = with_truths(seed, share=share, noise=noise)
    learned = model.learn(method, loss=loss)
    assert learned.weights == sorted(set(learned.weights), reverse=True)
    assert learned.after < learned.before
    assert psl.parse_rules(str(learned)) == model.rules


def test_ranking_raises_the_area_under_the_curve():
    learned = with_truths().learn(metric=psl.Evaluation("X", "auc"))
    assert learned.before < 0.98 < learned.after


def test_linear_hinges_can_be_learned():
    learned = with_truths(squared=False).learn()
    assert learned.after < learned.before / 5


def test_search_takes_any_metric_and_a_grid():
    model = make([1, 1, 1, 1], count=30)
    fixed = model.rules[3]
    learned = model.learn(
        "search", metric=lambda result: -sum(result["X"].values()), grid=[0.1, 1, 10], fixed=[fixed], steps=40
    )
    assert learned.weights == [0.1, 10, 0.1, 1]


def test_validation_data_chooses_the_weights():
    contrary = make([1, 1, 1, 1], seed=1)
    contrary["X"].truth(contrary.infer()["X"])
    assert with_truths().learn(validation=contrary.compile()).weights == [1, 1, 1, 1]


def test_validation_follows_weights_that_were_learned_before():
    model, validation = with_truths(), with_truths(seed=1)
    for steps in (2, 30):
        learned = model.learn(validation=validation, steps=steps)
        result = validation.compile().change(weights=learned.weights).solve()
        assert learned.after == approx(result.evaluate("X", "continuous")["MSE"], rel=0.01, abs=1e-6)
        assert learned.after < learned.before / 1.5


def only_positives(with_negatives=False):
    random, model = np.random.default_rng(0), psl.Model()
    is_true, noise = random.random(400) < 0.1, random.random((2, 400))
    model.predicate("Good", 1).observe(range(400), is_true * 0.7 + noise[0] * 0.3)
    model.predicate("Noise", 1).observe(range(400), noise[1])
    listed = np.flatnonzero(is_true | with_negatives)
    model.predicate("Y", 1, derive=True).truth(listed, is_true[listed])
    model.add_rules("1: Good(X) -> Y(X) ^2  1: Noise(X) -> Y(X) ^2  1: !Y(X) ^2")
    return model


@pytest.mark.parametrize("method", ["loss", "perceptron"])
@pytest.mark.parametrize(
    "metric",
    [
        None,
        psl.Evaluation("Y", "continuous"),
        psl.Evaluation("Y", "continuous", close_truth=True),
        psl.Evaluation("Y", "auc"),
        psl.Evaluation("Y", "rank"),
    ],
)
def test_true_atoms_alone_teach_as_much_as_with_the_false_ones_listed(method, metric):
    learned = only_positives().learn(method, metric=metric)
    assert learned == only_positives(with_negatives=True).learn(method, metric=metric)
    assert learned.weights[0] > 1.5 * learned.weights[1] and learned.after != learned.before


@pytest.mark.parametrize("metric", [None, psl.Evaluation("Has", "categorical")])
def test_an_entity_with_no_true_category_stays_unlabelled(metric):
    model = psl.Model()
    model.predicate("Has", 2).target([(a, b) for a in "ab" for b in "xy"]).truth([("a", "x")])
    model.add("1: !Has(A, C) ^2" if metric else "Has(A, +C) = 1 .")
    task = Task(model.compile(), LOSSES["squared"], metric)
    assert (task.variables.tolist(), task.truths.tolist()) == ([0, 1], [1, 0])


def test_learning_needs_truths():
    with pytest.raises(psl.DataError, match="No target has a truth"):
        make([1, 1, 1, 1]).learn()


@pytest.mark.parametrize("name", LOSSES)
def test_losses_have_the_gradients_they_claim(name):
    predictions, truths, direction = np.random.default_rng(0).random((3, 40))
    ahead, behind = (LOSSES[name](predictions + step * direction, truths)[0] for step in (1e-6, -1e-6))
    assert LOSSES[name](predictions, truths)[1] @ direction == approx((ahead - behind) / 2e-6, rel=1e-5)


def test_evaluators_give_java_psls_numbers(tmp_path, capsys):
    """Java PSL 2.4.0 prints these for this config. Its areas depend on the names of atoms that tie."""
    (tmp_path / "scored.json").write_text(json.dumps(scored.config()))
    assert main(["--config", str(tmp_path / "scored.json")]) == 0
    assert [line.split(" -- ")[1] for line in capsys.readouterr().out.splitlines()[1:4]] == [
        "MSE: 0.381389, MAE: 0.530556, RMSE: 0.617567",
        "F1: 0.387097, accuracy: 0.472222, positive precision: 0.315789, positive recall: 0.500000, "
        "negative precision: 0.647059, negative recall: 0.458333",
        "accuracy: 0.250000",
    ]


def test_targets_without_truths_are_left_out_unless_the_truth_is_closed():
    model = psl.Model()
    model.predicate("X", 1).target(["a", "b"]).truth({"a": 0.5})
    model.add("X(A) = 1 .")
    result = model.infer()
    assert result.evaluate("X", "continuous")["MAE"] == 0.5
    assert result.evaluate("X", "ContinuousEvaluator", close_truth=True)["MAE"] == 0.75


def test_learning_on_epinions_beats_javas_area(shared_data):
    config, metric = shared_data / "psl/epinions/epinions.json", psl.Evaluation("Trusts", "auc")
    learned = psl.load(config, phase="learn").learn(metric=metric)
    result = psl.load(config).compile().change(weights=learned.weights).solve()
    assert result.evaluate("Trusts", "auc")["AUROC"] >= 0.833


@pytest.mark.parametrize("metric", ["auc", lambda result: float("nan")])
def test_a_metric_that_cannot_rank_is_refused(metric):
    with pytest.raises(psl.PslError, match="metric"):
        with_truths().learn(metric=metric)


def test_a_grid_may_be_an_array_and_validation_a_model():
    learned = with_truths().learn(
        "search", grid=np.array([0.5, 4.0]), steps=8, seed=-1, validation=with_truths()
    )
    assert learned.after < learned.before and set(learned.weights) <= {0.5, 4.0}
