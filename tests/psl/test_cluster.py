import os
import time
from functools import partial
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from distributed import Client, LocalCluster

import psl
from benchmarks.engine.generated import KINDS, network
from tests.psl import brute
from tests.psl.programs import OPEN, build, random_facts, random_rules, small_model
from tests.psl.test_learning import with_truths
from tests.psl.test_random_programs import assert_optimal


def local_cluster(workers):
    # Left to itself, Dask opens its status ports on the machine's network address.
    ports = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", silence_logs=50, **ports)


@pytest.fixture(scope="module")
def client():
    with local_cluster(3) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def shared(monkeypatch):
    """Even the smallest program is cut into a share for each worker."""
    monkeypatch.setattr("psl.cluster.solve._LEAST_TERMS", 0.1)
    monkeypatch.setattr("psl.solving.solve._SPARE_WORK", 0)


def test_a_map_gives_results_in_order_and_names_a_missing_module(client):
    with psl.on_cluster(client, lambda name: __import__(name).__name__) as run:
        results = run(["json", "os", "absent_module"])
        assert [next(results), next(results)] == ["json", "os"]
        with pytest.raises(psl.PslError, match="cannot import absent_module"):
            next(results)


def test_a_cluster_without_workers_is_not_waited_for_forever(monkeypatch):
    monkeypatch.setattr("psl.workers._WORKER_SECONDS", 0.1)
    with local_cluster(0) as cluster, pytest.raises(psl.WorkersLostError):
        small_model("1: !X(A)", X={"a": None}).infer(scheduler=cluster.scheduler_address)


def test_a_run_ends_when_its_last_worker_is_gone(monkeypatch):
    with local_cluster(1) as cluster, Client(cluster) as own, psl.on_cluster(own, time.sleep) as run:
        results = run([0, 2, 2, 2])
        next(results)
        monkeypatch.setattr("psl.workers._WORKER_SECONDS", 0.1)
        cluster.scale(0)
        with pytest.raises(psl.WorkersLostError):
            list(results)


@pytest.mark.parametrize("seed", range(16))
def test_shares_of_random_programs_against_brute_force(client, shared, seed):
    random = Random(seed)
    rules, facts = random_rules(random), random_facts(random)
    infer = partial(build(rules, facts).infer, scheduler=client)
    assert_optimal(SimpleNamespace(solve=infer), brute.ground(rules, facts, OPEN))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "linear-hinges"])
def test_workers_give_the_values_of_one_process(client, shared, kind):
    model = KINDS[kind](5000, np.random.default_rng(0)).model()
    here, there = model.infer(), model.infer(scheduler=client.scheduler.address)
    assert there.term_count == here.term_count and there.untouched == here.untouched
    assert "program" not in vars(there.grounding)
    np.testing.assert_allclose(there.values, here.values, atol=1e-3)
    assert there.energy == pytest.approx(sum(each.energy for each in there.by_rule()))


def test_a_changed_model_with_functions_and_derived_targets_on_workers(client, shared):
    model = psl.Model()
    model.predicate("Link", 2).observe((at, (3 * at + 1) % 40) for at in range(40))
    model.predicate("Near", 2, function=lambda one, other: 1 / (1 + abs(one - other)))
    model.predicate("Reached", 1, derive=True).observe([0, 7])
    model.add_rules(
        "2: Link(A, B) & Reached(A) -> Reached(B) ^2  1: Link(A, B) & Near(A, B) -> Reached(A) ^2"
    )
    prior = model.add("0.1: !Reached(A) ^2")
    changed = model.compile().change(observe={"Link": [(7, 5)]}, weights={prior: 0.7})
    assert changed.solve(scheduler=client)["Reached"] == pytest.approx(changed.solve()["Reached"], abs=1e-3)


def test_an_unlisted_head_on_a_worker_is_spelt_out(client, shared):
    model = small_model("1: Link(A, B) & X(A) -> X(B)", Link={("a", "b"): 1}, X={"a": None})
    with pytest.raises(psl.DataError, match=r"X\('b'\)"):
        model.infer(scheduler=client)


def test_a_solve_survives_a_worker_killed_between_iterations(client, shared):
    model, messages = network(20_000, np.random.default_rng(0)).model(), []
    expected, victims = model.infer().values, list(client.run(os.getpid).values())[:1]

    def progress(message):
        messages.append(message)
        if "iteration 10," in message and victims:
            os.kill(victims.pop(), 9)

    model.progress = progress
    np.testing.assert_allclose(model.infer(scheduler=client).values, expected, atol=1e-3)
    assert any("a worker was lost" in message for message in messages)


def test_a_clash_across_workers_is_named(client, shared):
    rules = "Next(A, B) & X(A) -> X(B) .  X('0') + X('31') >= 1.5 .  X('30') + X('31') <= 1 .  1: !X(A) ^2"
    model = small_model(rules, Next={(at, at + 1): 1 for at in range(30)}, X=dict.fromkeys(range(40)))
    with pytest.raises(psl.InfeasibleError) as caught:
        model.infer(scheduler=client)
    assert len(caught.value.clash) == 32


def test_a_clash_on_a_worker_is_named(client):
    rules = "X('a') + X('b') = 1 .  X('c') + X('d') >= 1.2 .  X('c') + X('d') <= 1 ."
    with pytest.raises(psl.InfeasibleError) as caught:
        small_model(rules, X=dict.fromkeys("abcd")).infer(scheduler=client)
    assert len(caught.value.clash) == 2


def test_a_search_survives_a_worker_killed_mid_run(client, tmp_path):
    here, marker = os.getpid(), tmp_path / "killed"

    def metric(result):
        if os.getpid() != here and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), 9)
        return -result.evaluate("X", "continuous")["MSE"]

    remote = with_truths().learn("search", metric=metric, steps=16, scheduler=client)
    assert marker.exists()
    assert remote == with_truths().learn("search", metric=metric, steps=16)
    assert remote.after > remote.before
