import itertools
import json
import shutil

import numpy as np
import pytest
import torch
from pytest import approx

import psl
from psl.cli import main

DIGITS = range(10)
SUMS = [(x, y, x + y) for x in DIGITS for y in DIGITS]


class Reader(torch.nn.Sequential):
    """NeuPSL's maps end each line with the true class, which a network must not read."""

    def __init__(self, classes):
        super().__init__(torch.nn.Linear(16, classes), torch.nn.Softmax(-1))

    def forward(self, lines):
        return super().forward(lines[:, :16])


def noisy(classes, seed=0):
    centres = np.random.default_rng(0).normal(size=(10, 16))
    return centres[classes] + 0.3 * np.random.default_rng(seed + 1).normal(size=(len(classes), 16))


def entity_map(entities, classes):
    return [(*each, *row, kind) for each, row, kind in zip(entities, noisy(classes), classes, strict=True)]


def published(shared_data, folder, name, files):
    """The config, with generated data at the paths that it gives."""
    (folder / "cli").mkdir()
    config = shutil.copyfile(shared_data / "neupsl" / f"{name}.json", folder / "cli" / f"{name}.json")
    for path in {folder / each[3:] for each in config.read_text().split('"') if each.endswith(".txt")}:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join("\t".join(map(str, row)) + "\n" for row in files[path.stem]))
    return config


def addition_files(width, training, tests):
    digits = np.random.default_rng(0).integers(10, size=2 * width * (training + tests))
    tasks, ways = np.arange(len(digits)).reshape(-1, 2 * width), list(itertools.product(range(19), repeat=2))
    fours = list(itertools.product(DIGITS, range(19)))
    files = {
        "entity-data-map": entity_map(tasks.reshape(-1, 1), digits),
        "number-sum": SUMS,
        "possible-digits": {(x, z) for x, _, z in SUMS},
        "placed-number-sums": [(t, u, 10 * t + u) for t, u in ways],
        "possible-ones-sums": {(u, 10 * t + u) for t, u in ways},
        "possible-tens-sums": {(t, 10 * t + u) for t, u in ways},
        "possible-ones-digits": {(x, 10 * t + x + y) for x, t in fours for y in DIGITS},
        "possible-tens-digits": {(x, 10 * (x + y) + u) for x, u in fours for y in DIGITS},
    }
    for split, own in (("train", tasks[:training]), ("test", tasks[training:])):
        totals = (digits[own].reshape(-1, 2, width) * 10 ** np.arange(width)[::-1]).sum((1, 2))
        answers = [
            (*task, z, int(z == total))
            for task, total in zip(own, totals, strict=True)
            for z in range(2 * 10**width - 1)
        ]
        files |= {
            f"image-target-{split}": list(itertools.product(own.ravel(), DIGITS)),
            f"image-sum-block-{split}": own,
            f"image-sum-target-{split}": [row[:-1] for row in answers],
            f"image-sum-truth-{split}": answers,
            f"image-digit-sum-target-{split}": [
                (*task[at::width], z) for task in own for at in range(width) for z in range(19)
            ],
        }
    return files


def test_one_digit_addition_is_learned_from_the_published_config(shared_data, tmp_path, capsys):
    torch.manual_seed(0)
    config, bind = (
        published(shared_data, tmp_path, "mnist-1", addition_files(1, 150, 50)),
        {"NeuralClassifier": Reader(10)},
    )
    assert psl.load(config, bind=bind).infer().evaluate("ImageSum", "categorical")["accuracy"] < 0.3
    learned = psl.load(config, phase="learn", bind=bind).learn(steps=600)
    assert learned.after < learned.before / 5
    assert psl.load(config, bind=bind).infer().evaluate("ImageSum", "categorical")["accuracy"] > 0.9
    assert main(["-c", str(config)]) == 2
    assert 'psl.load(path, bind={"NeuralClassifier": module})' in capsys.readouterr().err


def citation_files():
    kinds, parts = (
        np.arange(60) % 6,
        dict(zip(("train", "test", "valid", "latent"), np.arange(60).reshape(4, -1), strict=True)),
    )
    files = {
        "entity-data-map": entity_map(np.arange(60)[:, None], kinds),
        "edges": [(a, (a + 6) % 60) for a in range(60)],
    }
    for name, papers in parts.items():
        files[f"category-target-{name}"] = list(itertools.product(papers, range(6)))
        files[f"category-truth-{name}"] = [(a, c, int(c == kinds[a])) for a in papers for c in range(6)]
    return files


def sudoku_files():
    cells, square = (
        list(itertools.product(range(2), range(4), range(4))),
        [0, 1, 2, 3, 2, 3, 0, 1, 1, 0, 3, 2, 3, 2, 1, 0] * 2,
    )
    atoms = [
        (*cell, number, int(number == kind))
        for cell, kind in zip(cells, square, strict=True)
        for number in range(4)
    ]
    files = {
        "first-puzzle-observation": atoms[:16],
        "digit-mapped-truth-test": atoms,
        "puzzle-targets": [(0,), (1,)],
    }
    files |= {"puzzle-truth": [(0, 1), (1, 0)], "row-column-targets": cells}
    for split in ("train", "test"):
        files |= {
            f"entity-data-map-{split}": entity_map(cells, square),
            f"digit-targets-{split}": [row[:-1] for row in atoms],
        }
    return files


@pytest.mark.parametrize(
    ("name", "files", "deep", "classes", "scored"),
    [
        ("mnist-2", lambda: addition_files(2, 2, 1), "NeuralClassifier", 10, None),
        ("citeseer", citation_files, "Neural", 6, "HasCat"),
        ("mnist-4x4", sudoku_files, "NeuralClassifier", 4, "PredictedNumber"),
    ],
)
def test_the_other_published_configs_learn_and_infer(
    shared_data, tmp_path, name, files, deep, classes, scored
):
    torch.manual_seed(0)
    config, bind = published(shared_data, tmp_path, name, files()), {deep: Reader(classes)}
    learned = psl.load(config, phase="learn", bind=bind).learn(steps=300 if scored else 20)
    assert learned.after < learned.before
    result = psl.load(config, bind=bind).infer()
    assert result.solved and result.violation <= 1e-5
    assert not scored or result.evaluate(scored, "categorical")["accuracy"] > 0.9


def classifier(module, seed=0, count=60):
    model, kinds = psl.Model(), np.arange(count) % 3
    model.predicate("Looks", 2).predict(module, noisy(kinds, seed), rate=0.05)
    atoms = list(itertools.product(range(count), range(3)))
    model.predicate("Is", 2).target(atoms).truth(enumerate(kinds))
    model.add_rules("1: Looks(A, C) = Is(A, C) ^2  0.5: !Is(A, C) ^2  Is(A, +C) = 1 .")
    return model


@pytest.mark.parametrize("method", ["energy", "loss"])
def test_a_network_is_trained_and_chosen_on_validation_data(method):
    torch.manual_seed(0)
    module, metric = Reader(3), psl.Evaluation("Is", "categorical")
    model, validation = classifier(module), classifier(module, seed=1)
    learned = model.learn(method, steps=30, metric=metric, validation=validation, fixed=[1])
    assert (
        learned.before < 0.7 < learned.after == validation.infer().evaluate("Is", "categorical")["accuracy"]
    )
    assert learned.weights[1] == 0.5 and (learned.weights[0] > 1) == (method == "loss")


def test_targets_that_a_network_derives_are_learned_from():
    torch.manual_seed(0)
    model, kinds = psl.Model(), np.arange(60) % 3
    model.predicate("Looks", 2).predict(Reader(3), noisy(kinds), rate=0.05)
    model.predicate("Near", 1).observe(range(60), 0.7)
    model.predicate("Is", 2, derive=True).truth(enumerate(kinds))
    model.add_rules(
        "1: Near(A) & Looks(A, C) -> Is(A, C) ^2  1: Is(A, C) -> Looks(A, C) ^2  0.01: !Is(A, C) ^2"
    )
    model.learn(steps=100)
    assert model.infer().evaluate("Is", "rank")["hits@1"] > 0.95


def test_no_fold_begins_with_what_another_learned():
    torch.manual_seed(0)
    model = classifier(module := Reader(3))
    given = module[0].weight.clone()
    found = model.cross_validate(psl.Evaluation("Is", "categorical"), 3, steps=30)
    assert found.mean["accuracy"] > 0.9 and max(fold.learned.before for fold in found.folds) < 0.7
    assert torch.equal(module[0].weight, given)


def test_a_saved_model_keeps_its_networks_parameters(tmp_path):
    model = classifier(Reader(3))
    model.learn(steps=10)
    model.save(tmp_path / "m.json")
    assert psl.load(tmp_path / "m.json", bind={"Looks": Reader(3)}).infer()["Is"] == approx(
        model.infer()["Is"]
    )
    with pytest.raises(psl.DataError, match="shape that was saved"):
        psl.load(tmp_path / "m.json", bind={"Looks": Reader(4)})


@pytest.mark.parametrize(
    ("text", "module", "message"),
    [
        ("\ufeffa\t1\t2\r\n\r\nunused\tx\r\nb\t3\t4\t\r\n", torch.nn.Softmax(-1), None),
        ("a\t1\t2\n", torch.nn.Softmax(-1), r"N\('b', '0'\) has no line"),
        ("a\t1\t2\nb\t3\n", torch.nn.Softmax(-1), "map.txt:2:1: This line does not have 2"),
        ("a\t1\t2\nb\t3\tx\n", torch.nn.Softmax(-1), "map.txt:2:1: A feature is not a number"),
        ("a,1,2\nb,3,4\n", torch.nn.Softmax(-1), "with tabs between"),
        ("a\t1\t2\nb\t3\t4\na\t3\t4\n", torch.nn.Softmax(-1), "map.txt:3:1: .* listed twice"),
        ("a\t1\t2\nb\t3\t4\n", torch.nn.Identity(), "End it with a softmax"),
        ("a\t1\t2\t3\nb\t3\t4\t5\n", torch.nn.Softmax(-1), r"returns the shape \(2, 3\)"),
        ("a\t1\t2\nb\t3\t4\n", len, "needs a torch module"),
    ],
)
def test_maps_and_modules(tmp_path, text, module, message):
    atoms, options = (
        [["b", 0], ["b", 1], ["a", 0], ["a", 1]],
        {"entity-data-map-path": "map.txt", "class-size": 2},
    )
    predicates = {
        "N/2": {"type": "DeepPredicate", "options": options, "targets": atoms},
        "Y/2": {"targets": atoms},
    }
    (tmp_path / "c.json").write_text(json.dumps({"rules": ["Y(A, C) = N(A, C) ."], "predicates": predicates}))
    (tmp_path / "map.txt").write_bytes(text.encode())
    if message is None:
        assert psl.load(tmp_path / "c.json", bind={"n": module}).infer().value("Y", "b", 1) == approx(
            0.731059
        )
    else:
        with pytest.raises(psl.DataError, match=message):
            psl.load(tmp_path / "c.json", bind={"n": module})
