import os
import time

import numpy as np
import pytest
from distributed import Client, LocalCluster

import psl
from benchmarks.engine.generated import small_components
from tests.psl.programs import small_model
from tests.psl.test_learning import with_truths


def local_cluster(workers):
    # Left to itself, Dask opens its status ports on the machine's network address.
    ports = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", silence_logs=50, **ports)


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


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


def test_components_on_a_cluster_give_the_same_values(client):
    compiled = small_components(5000, np.random.default_rng(0)).model().compile()
    assert np.array_equal(compiled.solve(scheduler=client.scheduler.address).values, compiled.solve().values)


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
