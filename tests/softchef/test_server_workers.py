"""The queues, the worker processes and the command."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx2
import pytest

from generation import Written
from softchef import Chef, workers
from softchef.server import limits

from .serving import serving
from .test_server import local_client


def test_slow_neural_requests_hold_up_no_other_and_their_queue_is_bounded(softchef, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    class SlowWriter:
        def write(self, request):
            began.set()
            may_end.wait(60)
            return Written(("Serve.",), "neural")

    monkeypatch.setattr(Chef, "_writer", SlowWriter())
    monkeypatch.setattr(limits, "NEURAL_QUEUE", 1)
    neural = {"want": ["gin"], "steps": "neural"}
    client = local_client()
    with client, ThreadPoolExecutor(1) as pool:
        slow = pool.submit(client.post, "/api/ask", json=neural)
        try:
            assert began.wait(60)
            assert client.get("/ccc?d=Rum").status_code == 200
            assert client.post("/api/ask", json={"user": "sample", "steps": "edited"}).status_code == 200
            for refused in (client.get("/ccc?user=sample"), client.post("/api/ask", json={"history": []})):
                assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
            assert not slow.done()
        finally:
            may_end.set()
        assert slow.result().json()["answers"][0]["steps"] == ["Serve."]
        assert client.post("/api/ask", json=neural).status_code == 200


def test_real_workers_share_kept_recipes_are_replaced_and_end_with_the_server(softchef):
    options = ("--library", "book.jsonl", "--workers", 2, "--name", "https://chef.example:8443/")
    with (
        serving(*options) as server,
        httpx2.Client(base_url=server.address, timeout=60, trust_env=False) as client,
    ):
        assert server.address.startswith("http://127.0.0.1:")
        assert client.get("/ccc?d=Gin", headers={"host": "chef.example:8443"}).status_code == 200
        recipe = {"title": "Plum Cup", "ingredients": ["4 cl brandy", "3 plums"], "steps": ["Muddle."]}
        assert client.post("/api/kept", json=recipe).status_code == 401
        client.headers["authorization"] = f"Bearer {server.token}"
        assert server.link == f"https://chef.example:8443/#token={server.token}"
        assert client.post("/api/kept", json=recipe).status_code == 201
        with ThreadPoolExecutor(4) as pool:
            (answer,) = {reply.text for reply in pool.map(client.get, ["/ccc?d=Plum|Brandy"] * 12)}
        assert "<title>Plum Cup</title>" in answer

        assert len(server.workers()) == 2
        victim = server.workers()[0]
        victim.kill()
        # Once it is reaped, the pool knows; until then the other worker could answer all four.
        victim.wait(timeout=30)
        statuses = [client.get("/ccc?d=Plum").status_code for _ in range(4)]
        assert statuses.count(200) >= 3
        assert set(statuses) <= {200, 503}
        assert server.workers()
        server.process.kill()
        # They hold the server's stderr open, so this would time out if one lived on.
        server.process.communicate(timeout=30)


def test_the_command_reports_what_keeps_it_from_starting(softchef, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in softchef("serve", "--port", str(taken.getsockname()[1]), status=2).stderr
    assert "gone.xml" in softchef("serve", "--port", "0", "--library", "gone.xml", status=2).stderr
    assert "zorblax" in softchef("serve", "--port", "0", "--have", "zorblax", status=2).stderr
    monkeypatch.setenv("SOFTCHEF_TOKEN", "short")
    assert "SOFTCHEF_TOKEN" in softchef("serve", "--port", "0", status=2).stderr


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 64)])
def test_a_pool_is_no_larger_than_windows_allows(monkeypatch, platform, size):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda count, *_: count)
    assert workers.process_pool(64) == size
