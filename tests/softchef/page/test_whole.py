"""The page with all that can stand behind it: a proxy, worker processes and the real writer."""

import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from ..serving import serving
from .conftest import expect, press, settled

FOLDER = "/kitchen"


class Proxy(BaseHTTPRequestHandler):
    """It offers the server under a folder, passes the Host header on, and notes each address."""

    def relay(self):
        self.server.seen.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(self.server.behind)) as connection:
            headers = dict(self.headers) | {"X-Forwarded-For": self.client_address[0]}
            connection.request(self.command, self.path.removeprefix(FOLDER), body, headers)
            reply = connection.getresponse()
            self.send_response_only(reply.status)
            for header in reply.getheaders():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.read())

    do_GET = do_POST = do_PATCH = do_DELETE = relay


@pytest.fixture(scope="module")
def proxied(browser, home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        outside = f"http://127.0.0.1:{proxy.server_port}{FOLDER}"
        with serving("--library", home / "bar.jsonl", "--workers", 1, "--name", outside, home=home) as server:
            proxy.behind, proxy.seen = urlsplit(server.address).netloc, []
            threading.Thread(target=proxy.serve_forever).start()
            try:
                yield server, proxy.seen, outside
            finally:
                proxy.shutdown()


def test_behind_a_proxy_only_the_link_s_token_opens_the_users(proxied, new_browser, store):
    server, seen, outside = proxied
    page = new_browser()
    assert page.request.get(f"{outside}/api/users").status == 401
    page.goto(server.link)
    press(page, "Anna")
    page.get_by_role("link", name="Mint and lime").wait_for()
    page.get_by_role("combobox", name="I want").fill("vodka")
    press(page, "Find a recipe")
    assert "1 cl honey" not in settled(page)
    press(page, "Give 5 stars")
    expect(page.locator(".stars .lit")).to_have_count(5)
    assert page.url.startswith(f"{outside}/?d=vodka")
    assert all(path.startswith(f"{FOLDER}/") and server.token not in path for path in seen)


def test_the_real_writer_s_steps_reach_the_page_and_lost_workers_are_replaced(proxied, new_browser):
    pytest.importorskip("torch")
    server, _, outside = proxied
    page = new_browser()
    page.set_default_timeout(120_000)
    page.goto(server.link)
    page.goto(f"{outside}/?d=Rum")
    settled(page)
    with page.expect_response(lambda reply: '"neural"' in (reply.request.post_data or "")) as written:
        press(page, "sample")
    question = written.value.request.post_data_json | {"steps": "edited"}
    plain = page.request.post(
        f"{outside}/api/ask", data=question, headers={"authorization": f"Bearer {server.token}"}
    )
    pairs = zip(written.value.json()["answers"], plain.json()["answers"], strict=True)
    # The writer may have nothing to change in so short a recipe, but not in all four.
    at, answer, edited = next(
        (at, new, old) for at, (new, old) in enumerate(pairs) if new["steps"] != old["steps"]
    )
    page.locator(f"#pick-{at}").click()
    expect(page.locator(".segments [aria-pressed=true]")).to_have_text("In sample's style")
    expect(page.locator(".adapted .steps li")).to_have_text(answer["steps"])
    page.locator("#edited").click()
    expect(page.locator(".adapted .steps li")).to_have_text(edited["steps"])

    # A stopped worker holds the request, so that it is lost in the middle of one.
    workers = server.workers()
    assert len(workers) == 2
    for worker in workers:
        worker.suspend()
    try:
        page.get_by_role("switch", name="Nut-free", exact=True).click()
        expect(page.locator("#answer")).to_have_css("opacity", "0.35")
    finally:
        for worker in workers:
            worker.kill()
    expect(page.locator("#problem")).to_contain_text("A worker process was ended")
    press(page, "Try again")
    expect(page.locator(".adapted .lines")).to_contain_text("rum", timeout=120_000)
    expect(page.locator("#problem")).to_be_hidden(timeout=120_000)
    settled(page)
