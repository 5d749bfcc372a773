import os

import numpy as np
import pytest
from distributed import Client, LocalCluster

import psl
from benchmarks.engine.generated import small_components
from tests.psl.programs import small_model
from tests.psl.test_learning import with_truths


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    # Left to itself, Dask opens its status ports on the machine's network address.
    settings |= dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with LocalCluster(**settings, silence_logs=50) as cluster, Client(cluster) as client:
        yield client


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
