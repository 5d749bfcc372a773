"""Programs whose terms are grounded again when they are read, and arrays that lie on disk."""

import gc
import pickle
from random import Random

import numpy as np
import pytest

import psl
from benchmarks.engine.generated import KINDS, network
from psl import machine, memory
from psl.cli import main
from tests.psl import brute
from tests.psl.programs import OPEN, build, random_facts, random_rules
from tests.psl.test_random_programs import assert_optimal


@pytest.fixture
def deferred(monkeypatch):
    """Every block is, and a join is taken up again from the middle every few rows."""
    monkeypatch.setattr("psl.grounding.grounder._MOST_HELD", -1)
    monkeypatch.setattr("psl.grounding.grounder._DEAR_WORK", 1e9)
    monkeypatch.setattr("psl.grounding.grounder.CHUNK_ROWS", 7)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder for arrays, to which even small ones go."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(memory, "_LEAST_SPILLED", 64)
    monkeypatch.setattr(memory, "_budget", memory._Budget())
    return folder


class Inferring:
    def __init__(self, model):
        self.solve = model.infer


@pytest.mark.parametrize("seed", range(100, 130))
def test_deferred_terms_on_disk_against_brute_force(seed, deferred, scratch):
    random = Random(seed)
    rules, facts = random_rules(random), random_facts(random)
    model = build(rules, facts)
    model.memory_limit = 1
    assert_optimal(Inferring(model), brute.ground(rules, facts, OPEN))


@pytest.mark.parametrize("kind", KINDS)
def test_where_terms_lie_changes_no_value(kind, scratch):
    model = KINDS[kind](3000, np.random.default_rng(3)).model()
    expected, model.memory_limit = model.infer().values, 1
    assert not memory._budget.files
    result = model.infer()
    assert memory._budget.files and not list(scratch.iterdir())
    assert np.array_equal(result.values, expected)
    del result, model
    gc.collect()
    assert not memory._budget.files


def test_a_deferred_result_explains_itself_as_a_held_one_does(deferred):
    model = network(4000, np.random.default_rng(0)).model()
    held, result = model.compile().solve(), model.infer()
    assert held.grounding.program.is_held and not result.grounding.program.is_held
    assert np.array_equal(result.values, held.values) and result.by_rule() == held.by_rule()
    forces = [{str(push): push.force for push in each.explain("Has", 3, 1)} for each in (result, held)]
    assert forces[1] and forces[0] == pytest.approx(forces[1], abs=1e-3)
    assert pickle.loads(pickle.dumps(result)).by_rule() == held.by_rule()


def test_a_program_on_disk_can_be_changed(scratch):
    generated, change = network(4000, np.random.default_rng(0)), {"Looks": [(3, 0, 1.0)], "Link": [(3, 9)]}
    model, values = generated.model(), []
    for model.memory_limit in (None, 1):
        values.append(model.compile().change(observe=change).solve().values)
    assert np.array_equal(*values)


@pytest.mark.parametrize("is_foreseen", [True, False])
def test_a_full_disk_is_named(scratch, monkeypatch, is_foreseen):
    model = network(4000, np.random.default_rng(0)).model()
    model.memory_limit = 1
    if is_foreseen:
        monkeypatch.setattr(machine, "free_disk", lambda: 1000)
    else:

        def fail(*_):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr("os.posix_fallocate", fail, raising=False)
    with pytest.raises(psl.TooLargeError, match=rf"(?s){scratch}.*TMPDIR"):
        model.infer()
    assert not list(scratch.iterdir())


def test_with_no_disk_all_of_memory_is_used(scratch, monkeypatch):
    monkeypatch.setattr(machine, "free_disk", lambda: 0)
    with memory.limited(1 << 30):
        assert memory.zeros(1 << 29, np.uint8, memory.SELDOM).flags.owndata


@pytest.mark.parametrize("limit", ["8G", 0, -1, float("nan")])
def test_a_limit_is_a_number_of_bytes(limit):
    with pytest.raises(psl.PslError, match="not a number of bytes"):
        psl.Model(memory_limit=limit).infer()


def test_what_is_free_is_the_default_budget(scratch, monkeypatch):
    monkeypatch.setattr(memory, "ALWAYS_FITS", 0)
    monkeypatch.setattr(machine, "free_memory", lambda: 1000)
    result = network(4000, np.random.default_rng(0)).model().infer()
    assert result.solved and memory._budget.files


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("0::/", "memory.max"),
        ("0::/jobs/7", "jobs/memory.max"),
        ("4:memory:/jobs/7", "memory/jobs/7/memory.limit_in_bytes"),
        ("4:memory:/docker/unseen", "memory/memory.limit_in_bytes"),
    ],
)
def test_a_containers_limit_counts(tmp_path, monkeypatch, line, path):
    (tmp_path / "own").write_text(f"1:cpu:/\n{line}\n")
    (tmp_path / "jobs/7").mkdir(parents=True)
    (tmp_path / "jobs/7/memory.max").write_text("max\n")
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text(f"{80 << 20}\n")
    (tmp_path / path).with_name("memory.stat").write_text(
        f"file 9999\nanon {30 << 20}\ntotal_rss {30 << 20}\n"
    )
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    assert machine.free_memory() == 50 << 20


def test_the_command_takes_a_size(tmp_path, capsys):
    config = network(4000, np.random.default_rng(0)).write(tmp_path)
    outputs = set()
    for size in ("8G", "1,5 GB", "200m", "1GiB"):
        assert main(["--config", str(config), "--memory", size]) == 0
        outputs.add(capsys.readouterr().out)
    assert len(outputs) == 1
    for size, said in (("8", "as 8G"), ("1,500M", "as 8G"), ("-1G", "--memory"), ("50M", "at least 200M")):
        with pytest.raises(SystemExit):
            main(["--config", str(config), "--memory", size])
        assert said in capsys.readouterr().err
