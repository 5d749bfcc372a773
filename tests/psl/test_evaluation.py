import numpy as np
import pytest
from pytest import approx
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score, roc_auc_score

import psl


def predicted(predictions, truths, observed=()):
    model = psl.Model()
    model.predicate("Given", 2).observe(predictions)
    model.predicate("Y", 2).target(list(predictions)).truth(truths).observe(observed)
    model.add("Y(A, B) = Given(A, B) .")
    return model.infer()


@pytest.mark.parametrize("names", ["pq", "qp"])
def test_a_constant_scores_as_chance_whatever_the_names(names):
    truths = {(names[at < 20], at): float(at < 20) for at in range(100)}
    scores = predicted(dict.fromkeys(truths, 0.3), truths).evaluate("Y", "auc")
    assert scores == approx({"AUROC": 0.5, "positive AUPRC": 0.2, "negative AUPRC": 0.8})


@pytest.mark.parametrize("decimals", [1, 6])
def test_areas_agree_with_scikit_learn(decimals):
    random, keys = np.random.default_rng(0), [(at, 0) for at in range(2000)]
    truths = random.random(2000) < 0.3
    values = (0.7 * random.random(2000) + 0.3 * truths).round(decimals)
    result = predicted(dict(zip(keys, values, strict=True)), dict(zip(keys, truths, strict=True)))
    scores, shaken = result.evaluate("Y", "auc"), values + 1e-8 * random.random(2000)
    assert scores["AUROC"] == approx(roc_auc_score(truths, values))
    assert scores["positive AUPRC"] == approx(average_precision_score(truths, shaken), abs=0.01)
    assert scores["negative AUPRC"] == approx(average_precision_score(~truths, -shaken), abs=0.01)


def test_one_class_has_no_area():
    result = predicted({("a", 1): 0.5, ("a", 2): 0.1}, [("a", 1)])
    with pytest.raises(psl.DataError, match="close_truth"):
        result.evaluate("Y", "auc")
    assert result.evaluate("Y", "auc", close_truth=True)["AUROC"] == 1


@pytest.mark.parametrize("answer", [0, 1])
def test_ranks_are_filtered_and_ties_count_half(answer):
    random = np.random.default_rng(0)
    values, is_true = random.random((15, 15)).round(1), random.random((15, 15)) < 0.15
    truths = [*map(tuple, np.argwhere(is_true).tolist()), ("no", "target"), (0, "seen")]
    result = predicted(dict(np.ndenumerate(values)), truths, observed=[(0, "seen")])
    values, is_true = (values, is_true) if answer else (values.T, is_true.T)
    ranks = np.array(
        [rankdata(-np.append(values[a, b], values[a, ~is_true[a]]))[0] for a, b in np.argwhere(is_true)]
        + [np.inf]
    )
    expected = {"MRR": np.mean(1 / ranks)} | {f"hits@{k}": np.mean(ranks <= k) for k in (1, 3, 10, 5)}
    assert result.evaluate("Y", "rank", metric="hits@5", categories=[answer]) == approx(expected)
