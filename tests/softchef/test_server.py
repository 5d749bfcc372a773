"""The contest's endpoint and the JSON API."""

import base64
import json
import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from lxml import etree

from caselib import Store
from softchef import Chef
from softchef.keeping import kept_in
from softchef.marks import marked_steps
from softchef.server import limits, tasks
from softchef.server.app import create_app
from softchef.server.kitchen import Setup

from .serving import MARKUP, RECIPES

GIN_SOUR = {"want": ["gin", "lime juice"], "avoid": ["rum"]}
XML_QUERY = "<cccQuery><desired><ingredient>{}</ingredient></desired></cccQuery>"


def local_client(**setup):
    app = create_app(Setup(**setup))
    headers = {"authorization": f"Bearer {app.state.access.token}"}
    return TestClient(app, "http://localhost", headers=headers, raise_server_exceptions=False)


@pytest.fixture
def book(softchef):
    Path("bar.jsonl").write_text("".join(json.dumps(recipe) + "\n" for recipe in RECIPES))
    return Path("bar.jsonl")


@pytest.fixture
def client(book):
    with local_client(library=(book,)) as client:
        yield client


def best(client, **question):
    reply = client.post("/api/ask", json=question)
    assert reply.status_code == 200, reply.text
    return reply.json()["answers"][0]


def test_every_way_to_ask_gives_what_the_command_gives(client, softchef):
    query = "d=Gin|Lime%20juice&u=Rum"
    command = ("ask", query, "--library", "bar.jsonl", "--format")
    reply = client.get(f"/ccc?{query}")
    assert reply.headers["content-type"] == "application/xml; charset=utf-8"
    assert reply.text == softchef(*command, "xml").stdout == client.post("/ccc", content=query).text
    assert etree.fromstring(reply.content).findtext("retrieve/recipe/title") == MARKUP
    document = """<cccQuery><desired><ingredient>Gin</ingredient><ingredient>Lime juice</ingredient></desired>
        <undesired><ingredient>Rum</ingredient></undesired></cccQuery>"""
    assert client.post("/ccc", content=document).text == reply.text
    assert best(client, want=["Gin", "Lime juice"], avoid=["Rum"]) == json.loads(
        softchef(*command, "json").stdout
    )


def test_a_query_that_fails_does_not_cost_the_others_posted_with_it(client):
    queries = "".join(map(XML_QUERY.format, ["Vodka", "Zorblax", "Tomato"]))
    root = etree.fromstring(client.post("/ccc", content=f"<cccQueries>{queries}</cccQueries>").content)
    assert [each.tag for each in root.iter("cccAnswer", "cccError")] == ["cccAnswer", "cccError", "cccAnswer"]
    assert root.xpath("cccAnswer/retrieve/recipe/title/text()") == ["Orchard Cooler", "Tomato Plate"]


def test_the_contest_endpoint_names_the_cause_in_xml(client, tmp_path):
    (tmp_path / "private.txt").write_text("Vodka")
    entity = f'<!DOCTYPE q [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    for reply, status, cause in [
        (client.get("/ccc"), 400, "empty"),
        (client.get("/ccc?d=vodak"), 400, "Vodka"),
        (client.get("/ccc?d=%3Cq%3E%00%FF"), 400, "unknown food"),
        (client.get("/ccc?d=Gin&rules=paper"), 400, "unknown key 'rules'"),
        (client.get("/ccc?a=bar.jsonl"), 400, "unknown food"),
        (client.get("/ccc?d=Gin&diet=keto"), 400, "keto"),
        (client.get("/ccc?d=Gin&diet=no+alcohol"), 422, "Gin is wanted"),
        (client.get("/ccc?d=Gin&user=nobody"), 404, "no user 'nobody'"),
        (client.put("/ccc"), 405, "Not Allowed"),
        (client.post("/ccc"), 400, "no query"),
        (client.post("/ccc?u=Vodka", content="d=Honey"), 400, "in the body"),
        (client.post("/ccc", content="<cccQuery>"), 400, "not well-formed"),
        (client.post("/ccc", content="<recipe/>"), 400, "A query looks like"),
        (client.post("/ccc", content=b"\xff\xfd"), 400, "UTF-8"),
        (client.post("/ccc", content=entity + XML_QUERY.format("&e;")), 400, "not well-formed"),
        (client.post("/ccc", content="d=Gin\n" * (limits.POSTED_QUERIES + 1)), 413, "too many"),
    ]:
        assert (reply.status_code, cause in etree.fromstring(reply.content).text) == (status, True), (
            reply.text
        )


def test_the_api_names_the_cause_in_json(client):
    for body, cause in [
        ('{"avoids": ["nut"]}', "avoids"),
        ('{"want": "gin"}', "want"),
        ('{"want": [""]}', "want.0"),
        ('{"want": ["\\ud800"]}', "want.0"),
        ('{"\\ud800": 1}', "body"),
        ('{"servings": NaN}', "servings"),
        ('{"servings": 0.1}', "servings"),
        ('{"top": 11}', "top"),
        ('{"prefer": ["spicy"]}', "spicy"),
        ('{"history": "bar.jsonl"}', "history"),
        ('{"library": "bar.jsonl"}', "library"),
        ('{"have": ["bar.jsonl"]}', "unknown food"),
        (json.dumps({"avoid": ["gin"] * (limits.LIST_LENGTH + 1)}), str(limits.LIST_LENGTH)),
        ("{", "JSON"),
        ("[" * 100_000, "body"),
    ]:
        reply = client.post("/api/ask", content=body, headers={"content-type": "application/json"})
        assert (reply.status_code, cause in reply.json()["error"]) == (400, True), reply.text
    unknown = client.post("/api/ask", json={"want": ["vodak"]}).json()
    assert (unknown["food"], unknown["nearest"][0]) == ("vodak", "Vodka")


def test_an_explained_answer_has_what_the_page_draws(client):
    picture = best(client, **GIN_SOUR, explain=True)["picture"]
    assert picture["source"]["lines"] == picture["adapted"]["lines"] == ["replace", None, None, None]
    for side, words in (("source", "white rum"), ("adapted", "gin")):
        assert [text for step in picture[side]["steps"] for text, changed in step if changed] == [words]
    swap = next(why for why in picture["why"] if why["path"])
    assert (swap["path"][0], swap["path"][swap["summit"]], swap["path"][-1]) == ("White rum", "Liquor", "Gin")
    assert max(force["force"] for force in swap["forces"]) > 0
    # 5 cl of a spirit of about 40% in 9 cl.
    assert picture["balance"][0]["before"] == pytest.approx(22, abs=2)


def test_a_recipe_is_adapted_however_it_is_sent_but_never_from_a_path(client, book):
    cooler = RECIPES[1]
    text = "\n".join([cooler["title"], "", *cooler["ingredients"], "", *cooler["steps"]])
    file = {"name": "cooler.txt", "data": base64.b64encode(text.encode("utf-16")).decode()}
    expected = Chef(book).adapt(cooler["title"], diet="vegan", replace="vodka=gin").recipe

    def adapted(**source):
        return client.post("/api/adapt", json={"diet": ["vegan"], "replace": {"vodka": "gin"}, **source})

    for source in ({"pasted": text}, {"file": file}, {"recipe": cooler}, {"title": "orchard cooler"}):
        (answer,) = adapted(**source).json()["answers"]
        assert answer["ingredients"] == [line.text for line in expected.ingredients]
    assert "4 cl gin" in answer["ingredients"] and "1 cl honey" not in answer["ingredients"]

    Path("mine.txt").write_text(text)
    for source in ({"title": "mine.txt"}, {"pasted": "mine.txt"}, {"file": {"name": "mine.txt", "data": ""}}):
        reply = adapted(**source)
        assert reply.status_code in (400, 404) and "Orchard" not in reply.text
    assert "exactly one" in adapted(title="a", pasted="b").json()["error"]
    assert "3 recipes" in adapted(pasted=book.read_text()).json()["error"]


@pytest.mark.parametrize("dish", ["vegan lasagne", "vegan pancakes", "gluten-free trifle"])
def test_an_answer_s_orders_and_diets_give_the_same_lines_again(softchef, dish):
    with local_client() as client:
        found = best(client, dish=[dish], avoid=["soy"], explain=True)
        picture = found["picture"]
        again = {
            "recipe": found["case"],
            "replace": picture["orders"],
            "diet": picture["diets"],
            "avoid": ["soy"],
        }
        (adapted,) = client.post("/api/adapt", json=again).json()["answers"]
    assert found["changes"] and picture["diets"] == dish.split()[:1]
    assert adapted["ingredients"] == found["ingredients"]


def test_marked_steps_lose_no_character():
    old, new = ["Mix  the rum, then <stir>.", ""], ["Mix the gin.", "Crème; serve ½."]
    for steps, marked in zip((old, new), marked_steps(old, new), strict=True):
        assert ["".join(text for text, _ in pieces) for pieces in marked] == steps


def test_substitutes_and_food_names(client):
    ranked = client.post("/api/substitutes", json={"foods": ["honey"], "diet": ["vegan"], "top": 3}).json()
    assert ranked == Chef("bar.jsonl").substitutes("honey", diet="vegan", top=3)
    assert len(ranked["honey"]) == 3

    def offered(typed):
        return [each["food"] for each in client.get("/api/foods", params={"q": typed}).json()]

    assert offered("lem")[:2] == ["Lemon", "Lemon juice"]
    assert offered("JUICE ap")[0] == "Apple juice"
    assert offered("mozarela")[0] == "Mozzarella"
    assert client.get("/api/foods?q=liquor&limit=1").json() == [{"food": "Liquor", "recipes": 2}]
    assert client.get("/api/choices").json()["kinds"] == ["drink", "salad"]


def test_a_user_s_diet_holds_at_once_and_can_be_taken_back(client):
    name, question = "Ana/B é", {"want": ["vodka", "apple juice"], "steps": "edited"}
    user = client.patch(f"/api/users/{name}", json={"add": {"diets": ["Vegan"], "likes": ["limes"]}}).json()
    assert (user["name"], user["diets"], user["likes"]) == (name, ["vegan"], ["Lime"])
    assert "Honey" not in [line["food"] for line in best(client, **question, user=name)["foods"]]
    faulty = {"remove": {"diets": ["vegan"]}, "add": {"pantry": ["zorblax"]}}
    assert client.patch(f"/api/users/{name}", json=faulty).status_code == 400
    assert Store().user(name).diets == ("vegan",)
    client.patch(f"/api/users/{name}", json={"remove": {"diets": ["vegan"]}})
    assert "Honey" in [line["food"] for line in best(client, **question, user=name)["foods"]]
    assert client.get("/api/users").json() == [name]
    assert client.delete(f"/api/users/{name}").status_code == 204
    assert client.get(f"/api/users/{name}").status_code == 404


def test_a_rating_replaces_the_last_one(client):
    rating = {"user": "ana", "recipe": best(client, **GIN_SOUR)}
    assert client.post("/api/ratings", json=rating | {"stars": 1}).status_code == 404
    client.patch("/api/users/ana", json={})
    statuses = [client.post("/api/ratings", json=rating | {"stars": n}).status_code for n in (2, 5, 6, True)]
    assert statuses == [200, 200, 400, 400]
    assert [(recipe.title, stars) for recipe, stars in Store().user("ana").ratings] == [
        (rating["recipe"]["title"], 5)
    ]


def test_only_a_request_to_add_can_make_a_user(client):
    def made(name, **more):
        return client.post("/api/users", json={"name": name, **more})

    assert made("Anna").status_code == 201
    assert (made("ANNA").status_code, made("ANNA").json()["user"]) == (409, "Anna")
    assert (made("Ana").status_code, made("Ana").json()["nearest"]) == (409, ["Anna"])
    assert client.patch("/api/users/Ana", json={"replace": {"pantry": ["gin"]}}).status_code == 404
    assert client.post("/api/kept", json=RECIPES[0] | {"user": "Ana"}).status_code == 404
    assert made("Ana", is_sure=True).status_code == 201
    client.patch("/api/users/Ana", json={"add": {"diets": ["vegan"], "pantry": ["rum", "gin"]}})
    user = client.patch("/api/users/Ana", json={"replace": {"pantry": ["limes"]}}).json()
    assert (user["diets"], user["pantry"]) == (["vegan"], ["Lime"])
    assert client.delete(f"/api/ratings/{10**30}?user=Ana").status_code == 404


def test_a_kept_recipe_is_found_until_it_is_discarded(client, softchef):
    answer = best(client, **GIN_SOUR) | {"title": "House Sour"}
    kept = client.post("/api/kept", json=answer).json()
    assert kept["origin"] == f"From {MARKUP}. {answer['adaptation']}"
    assert client.post("/api/kept", json=answer).json() == kept
    assert client.get("/api/kept").json() == [kept]
    found = best(client, **GIN_SOUR)
    assert (found["case"]["title"], found["changes"], found["foods"]) == ("House Sour", [], answer["foods"])
    assert "House Sour" in softchef("library", "list").stdout
    assert client.delete(f"/api/kept/{kept['number']}").status_code == 204
    assert best(client, **GIN_SOUR)["case"]["title"] == MARKUP
    assert client.delete(f"/api/kept/{10**30}").status_code == 404


def test_a_chef_finds_what_it_has_kept_and_keeps_it_once(book):
    chef = Chef(book)
    answer = chef.ask(**GIN_SOUR)
    assert chef.keep(answer) == chef.keep(answer) == 1
    assert len(chef.reasoner.base.cases) == len(RECIPES) + 1
    assert chef.ask(**GIN_SOUR).case.ingredients == answer.recipe.ingredients
    assert [entry.source for entry in kept_in(Store())] == [f"From {MARKUP}. {answer.adaptation}"]


def test_the_server_follows_imports_and_will_not_delete_them(softchef):
    with local_client() as client:
        assert client.get("/ccc?d=zorblax").status_code == 400
        softchef("library", "import", "book.jsonl")
        assert "Monday Soup" in client.get("/ccc?d=zorblax").text
        assert client.delete("/api/kept/1").status_code == 404


def test_dishes_and_cuisines_complete_and_stored_titles_need_the_token(softchef):
    softchef("library", "import", "book.jsonl")
    with local_client() as client:

        def offered(path, typed, **headers):
            reply = client.get(f"/api/{path}", params={"q": typed}, headers=headers).json()
            return (
                [each["title"] for each in reply["recipes"]]
                if path == "recipes"
                else [each["name"] for each in reply]
            )

        assert (offered("dishes", "risot")[0], offered("dishes", "negr")[0]) == ("Risotto", "Negroni")
        assert (offered("cuisines", "tha"), offered("cuisines", "Italy")) == (["Thai"], ["Italian"])
        assert "Harbour Light" in offered("recipes", "honey gin")
        for path in ("dishes", "recipes"):
            assert offered(path, "harbour") == ["Harbour Light"]
            assert offered(path, "harbour", authorization="") == []


def test_the_page_s_examples_have_answers(softchef):
    with local_client() as client:
        examples = re.findall(r'"([da]=[^"]+)"\]', client.get("/static/page.js").text)
        assert {client.get(f"/ccc?{example}").status_code for example in examples} == {200}


def test_no_request_can_widen_the_server_s_list_of_foods(book):
    foods = ("Gin", "Lemon juice", "Simple syrup")
    with local_client(library=(book,), have=foods) as client:
        assert {line["food"] for line in best(client, want=["gin"])["foods"]} <= {*foods, "Ice cube"}
        assert client.get("/ccc?d=Vodka&a=Vodka|Lemon+juice|Simple+syrup&missing=5").status_code == 422
        refusal = client.post("/api/ask", json={"want": ["vodka", "gin"]}).json()
        assert [(each["field"], each["value"]) for each in refusal["advice"]] == [("want", "vodka")]


def test_faults_of_the_server_show_neither_paths_nor_tracebacks(client, monkeypatch):
    monkeypatch.setattr(tasks, "choices", lambda chef: 1 / 0)
    reply = client.get("/api/choices")
    assert (reply.status_code, "division" in reply.text) == (500, False)
    Store().path.write_text("not a database" * 100)
    reply = client.get("/ccc?d=Gin")
    assert (reply.status_code, str(Store().path) in reply.text) == (503, False)
