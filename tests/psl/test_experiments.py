"""Saving, replacing data, and cross-validation."""

import itertools

import numpy as np
import pandas
import polars
import pytest
from pytest import approx

import psl
from psl.cli import main
from tests.psl.programs import small_model
from tests.psl.test_learning import only_positives, with_truths


def test_a_saved_model_comes_back_with_its_weights_facts_and_truths(tmp_path):
    model = with_truths()
    model.learn(steps=3)
    model.save(tmp_path / "m.json")
    loaded = psl.load(tmp_path / "m.json")
    assert loaded.rules == model.rules and loaded.infer()["X"] == model.infer()["X"]
    assert loaded.infer().evaluate("X", "continuous") == model.infer().evaluate("X", "continuous")
    assert main(["-c", str(tmp_path / "m.json"), "-o", str(tmp_path / "out")]) == 0


@pytest.mark.parametrize(
    "constants",
    [["from", "1", "2"], [" a", "a", "a\xa0"], ["", "a\tb", "c\nd"], ['"x"', "x", "e\u0308", "ë"], [0.5, 2]],
)
def test_any_constants_and_declarations_are_saved(tmp_path, constants):
    def is_listed(given):
        return [each in constants for each in given]

    model = psl.Model(drop_unlisted=True)
    model.predicate("S", 1).observe(pandas.DataFrame({"who": constants, "how": 2 / 3}))
    model.predicate("F", 1, function=is_listed)
    model.predicate("Y", 1, derive=True, integer=True)
    model.predicate("Z", 1).target(pandas.DataFrame({"who": constants[:1]}))
    model.add_rules("2: S(A) & F(A) -> Y(A) ^2  0.1: !Y(A)  1: S(A) -> Z(A) ^2  1: !Z(A) ^2")
    model.save(tmp_path / "m.json")
    with pytest.raises(psl.DataError, match='"F": function'):
        psl.load(tmp_path / "m.json")
    result = psl.load(tmp_path / "m.json", bind={"F": is_listed}).infer()
    assert result["Y"] == {(each,): 1 for each in constants}
    assert result.to_pandas("Z").to_dict("list") == {"who": constants[:1], "value": [approx(1 / 3)]}


def test_saving_again_replaces_only_its_own_files_and_a_failure_loses_nothing(tmp_path, monkeypatch):
    model, path = small_model("1: S(A) = Y(A)", S={"a": 0.3}, Y={"a": None}), tmp_path / "m.json"
    model.save(path)
    (tmp_path / "m-data" / "notes.txt").touch()
    model["S"].observe({"a": 0.6}, replace=True)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr("psl.files.saving.write_text", lambda *_: 1 / 0)
        model.save(path)
    assert psl.load(path).infer().value("Y", "a") == 0.3
    model.save(path)
    assert psl.load(path).infer().value("Y", "a") == 0.6
    assert sorted(each.name[0] for each in (tmp_path / "m-data").iterdir()) == ["S", "Y", "n"]


def test_a_model_saved_without_facts_takes_new_ones(tmp_path):
    small_model("3: S(A) -> Y(A) ^2  1: !Y(A) ^2", S={1: 1}, Y={1: None}).save(
        tmp_path / "m.json", facts=False
    )
    model = psl.load(tmp_path / "m.json")
    model["S"].observe({"b": 0.4})
    model["Y"].target(["b"])
    assert model.infer()["Y"] == approx({("b",): 0.3})
    assert [each.name for each in tmp_path.iterdir()] == ["m.json"]


def test_data_and_truths_are_replaced_in_a_copy_alone():
    model = small_model("1: S(A) = Y(A)", S={"a": 0.3}, Y={"a": None, "seen": 1})
    model["Y"].truth({"a": 1})
    other = model.copy()
    other["S"].observe({"b": 0.5}, replace=True)
    other["Y"].target(["b"], replace=True).truth({"b": 0.4}, replace=True)
    with pytest.raises(psl.DataError):
        other["S"].observe({"c": 7}, replace=True)
    for each, values, error in ((model, {("a",): 0.3}, 0.7), (other, {("b",): 0.5}, 0.1)):
        result = each.infer()
        assert (result["Y"], result.value("Y", "seen")) == (values, 1)
        assert result.evaluate("Y", "continuous")["MAE"] == approx(error)
    changed = model.compile().change(truth={"Y": {"a": 0.5, "new": 1}})
    assert changed.solve().evaluate("Y", "continuous")["MAE"] == approx(0.2)


@pytest.mark.parametrize("library", [pandas, polars])
def test_result_frames_keep_the_users_names(library):
    model = psl.Model()
    model.predicate("Y", 2).observe(library.DataFrame({"a": ["x"], "b": ["y"]}))
    model["Y"].target(library.DataFrame({"user": ["u"], "value": ["v"]}))
    model.add("Y('u', B) = 1 .")
    result = model.infer()
    assert list(result.to_pandas("Y")) == result.to_polars("Y").columns == ["user", "value", "value_"]


@pytest.mark.parametrize("observe", [False, True])
def test_a_folds_truths_reach_neither_its_weights_nor_its_predictions(observe):
    model, metric = with_truths(), psl.Evaluation("X", "continuous")
    found = model.cross_validate(metric, 3, steps=5, observe=observe)
    assert sorted(atom for fold in found.folds for atom in fold.tested) == [(at,) for at in range(300)]
    assert [rule.weight for rule in model.rules] == [1, 1, 1, 1]

    # The same fold by hand, from a model that never had its truths.
    fold, truths = found.folds[1], with_truths().compile().truths["X"].values
    held = {atom: truths[atom[0]] for atom in fold.tested}
    rest = {(at,): truth for at, truth in enumerate(truths) if (at,) not in held}
    model["X"].truth(rest, replace=True)
    assert model.learn(metric=metric, steps=5) == fold.learned
    result = model.compile().change(observe={"X": rest if observe else {}}, truth={"X": held}).solve()
    assert result.evaluate("X", "continuous") == approx(fold.scores)


def test_held_out_positives_are_not_learned_as_negatives():
    model, metric = only_positives(), psl.Evaluation("Y", "continuous", close_truth=True)
    fold = model.cross_validate(metric, 2, steps=5).folds[0]
    listed = only_positives(with_negatives=True)
    truths = dict(enumerate(listed.compile().truths["Y"].values))
    listed["Y"].truth({at: truth for at, truth in truths.items() if (at,) not in fold.tested}, replace=True)
    assert listed.learn(steps=5).weights == fold.learned.weights
    assert 0.4 < sum(truths[at] for (at,) in fold.tested) / sum(truths.values()) < 0.6


@pytest.mark.parametrize(
    ("rule", "evaluator", "group", "key"),
    [
        ("1: !Y(A, B)", "continuous", None, frozenset),
        ("1: !Y(A, B)", "categorical", None, lambda atom: atom[0]),
        ("1: !Y(A, B)", "continuous", lambda a, b: b, lambda atom: atom[1]),
        ("Y(A, B) = Y(B, A) .", "continuous", lambda a, b: (a, b), frozenset),
        ("Y(A, +B) = 1 .", "continuous", None, lambda atom: atom[0]),
    ],
)
def test_atoms_that_give_each_other_away_share_a_fold(rule, evaluator, group, key):
    atoms = list(itertools.product(range(9), "xyz" if "+" in rule else range(9)))
    model = small_model(rule, Y=dict.fromkeys(atoms))
    model["Y"].truth(atoms, np.arange(len(atoms)) % 3 == 0)
    found = model.cross_validate(psl.Evaluation("Y", evaluator), 3, learn=False, group=group)
    keys = [set(map(key, fold.tested)) for fold in found.folds]
    assert all(keys) and sum(map(len, keys)) == len(set().union(*keys))


def test_too_few_groups_are_refused():
    model = small_model("Y(+A) = 1 .", Y=dict.fromkeys("abc"))
    model["Y"].truth({"a": 1, "b": 0, "c": 0})
    with pytest.raises(psl.DataError, match="1 group"):
        model.cross_validate(psl.Evaluation("Y", "continuous"), 2)
