"""What other sites, other machines and oversized requests can do."""

import base64
import mimetypes
import re

import pytest
from fastapi.testclient import TestClient

from caselib import Store
from softchef.server import limits
from softchef.server.app import create_app
from softchef.server.guard import Access

TOKEN = "a-token-for-this-test"
RECIPE = {"title": "Pink Gin", "ingredients": ["6 cl gin"]}
PUBLIC = {("get", "/ccc"), ("post", "/ccc"), ("post", "/api/ask"), ("post", "/api/substitutes")}
PUBLIC |= {("get", "/api/foods"), ("get", "/api/choices"), ("post", "/api/pantry")}
PUBLIC |= {("get", "/api/recipes"), ("get", "/api/recipe"), ("post", "/api/understand")}
PUBLIC |= {("post", "/api/adapt"), ("post", "/api/read"), ("get", "/api/dishes"), ("get", "/api/cuisines")}


def client_of(access, address="http://localhost:8000", peer="127.0.0.1"):
    """It calls the app directly: nothing listens on these addresses, and nothing is sent to them."""
    return TestClient(create_app(access=access), address, client=(peer, 1))


@pytest.fixture
def client(softchef):
    with client_of(Access(token=TOKEN)) as client:
        client.headers["authorization"] = f"Bearer {TOKEN}"
        yield client


def test_another_site_s_page_can_neither_read_nor_write(client):
    for headers in [
        {"origin": "https://other.example"},
        {"origin": "http://localhost:9000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"},
    ]:
        for reply in (
            client.get("/ccc?d=Gin", headers=headers),
            client.get("/api/users", headers=headers),
            client.options("/api/kept", headers=headers),
            client.post("/api/kept", json=RECIPE, headers=headers),
        ):
            assert reply.status_code == 403
            assert "access-control-allow-origin" not in reply.headers
    as_a_form = client.post("/api/kept", content='{"title": "A", "ingredients": ["gin"]}')
    assert as_a_form.status_code == 415
    assert not Store().path.exists()
    own = {"origin": "http://localhost:8000", "sec-fetch-site": "same-origin"}
    assert client.post("/api/kept", json=RECIPE, headers=own).status_code == 201


def test_another_site_can_link_to_the_page_but_not_frame_it(client):
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    page = client.get("/?d=Gin", headers=link)
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert client.get("/api/users", headers=link).status_code == 403


def test_a_name_that_was_pointed_at_this_machine_is_refused(client):
    def status(host):
        return client.get("/api/users", headers={"host": host}).status_code

    assert {
        status(host) for host in ("other.example:8000", "localhost.other.example", "127.0.0.1.x", "")
    } == {421}
    assert {status(host) for host in ("LOCALHOST", "127.0.0.2:80", "[::1]:8000", "[::1]")} == {200}


def test_each_server_has_a_token_of_its_own_and_an_empty_one_opens_nothing(softchef):
    assert len({Access().token for _ in range(3)}) == 3
    with client_of(Access(token="")) as client:
        assert client.get("/api/users", headers={"authorization": "Bearer "}).status_code == 401


@pytest.mark.parametrize(
    ("access", "address", "peer"),
    [
        (Access(token=TOKEN), "http://localhost", "127.0.0.1"),
        (Access("192.0.2.1", token=TOKEN), "http://chef.example", "192.0.2.7"),
        (Access(names=("chef.example",), token=TOKEN), "http://chef.example", "127.0.0.1"),
    ],
)
def test_users_and_every_write_need_the_token_even_on_loopback(softchef, access, address, peer):
    softchef("user", "add", "ana", "--diet", "vegan")
    stored = Store().path.read_bytes()
    with client_of(access, address, peer) as client:
        paths = client.get("/openapi.json").json()["paths"]
        private = {(method, path) for path in paths for method in paths[path]} - PUBLIC
        assert ("post", "/api/kept") in private
        for given in ("", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é"):
            headers = {"authorization": given.encode()}
            replies = [
                client.request(method, path.format(name="ana", number=1), json=RECIPE, headers=headers)
                for method, path in private
            ] + [
                client.get("/ccc?d=Gin&USER=ana", headers=headers),
                client.post("/ccc", content="<cccQuery><user>ana</user></cccQuery>", headers=headers),
                client.post("/api/ask", json={"user": "ana", "steps": "edited"}, headers=headers),
                client.post("/api/adapt", json={"title": "Negroni", "user": ["ana"]}, headers=headers),
                client.post("/api/substitutes", json={"foods": ["gin"], "user": "ana"}, headers=headers),
            ]
            assert {reply.status_code for reply in replies} == {401}
        assert Store().path.read_bytes() == stored
        assert client.post("/api/ask", json={"text": "d=Gin&user=ana"}).status_code == 400
        assert client.get("/ccc?d=Gin").status_code == 200
        assert client.get("/api/users/ana", headers={"authorization": f"bearer {TOKEN}"}).json()["diets"] == [
            "vegan"
        ]


def test_oversized_requests_are_refused(client):
    assert client.get("/ccc?d=" + "a" * limits.ADDRESS_BYTES).status_code == 414
    assert client.post("/ccc", content=b" " * (limits.BODY_BYTES + 1)).status_code == 413
    of_no_stated_length = iter([b" " * limits.BODY_BYTES, b"d=Gin"])
    assert client.post("/ccc", content=of_no_stated_length).status_code == 413
    assert client.post("/ccc", content=b"d=Gin".ljust(limits.BODY_BYTES, b"\n")).status_code == 200


def test_only_a_file_that_is_sent_with_the_token_may_be_large(client):
    page = b"<html><!--" + b" " * limits.BODY_BYTES + b'--><script type="application/ld+json">'
    page += b'{"@type": "Recipe", "name": "Pink Gin", "recipeIngredient": ["6 cl gin"]}</script></html>'
    upload = {"name": "../page.html", "data": base64.b64encode(page).decode()}
    assert client.post("/api/recipes", json=upload, headers={"authorization": ""}).status_code == 413
    assert client.post("/api/recipes", json=upload).json()["added"] == 1


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    assert client.get("/static/page.js").headers["content-type"] == "text/javascript; charset=utf-8"


def test_only_the_page_s_own_files_are_served(client):
    assert client.get("/static/%2e%2e/guard.py").status_code == 404
    for page in ("/", "/docs"):
        reply = client.get(page)
        assert reply.headers["content-security-policy"].startswith("default-src 'self';")
        files = re.findall(r'<(?:link|script|img)[^>]* (?:href|src)="([^"]+)"', reply.text)
        assert {client.get(f"/{file}").status_code for file in files} == {200}
