"""The page in real Chromium, against a real server."""

import json
import os
import shutil

import pytest

from caselib import Store
from softchef.keeping import kept_in

from .serving import MARKUP, RECIPES, serving

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

TOKEN = "a-token-for-this-test"
GIN_SOUR = "/?d=Gin|Lime%20juice&u=Rum"


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("SOFTCHEF_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    if (path := next(filter(None, map(shutil.which, filter(None, names))), None)) is None:
        pytest.skip("needs Chromium: put it on the PATH, or set SOFTCHEF_CHROMIUM to its path")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory, scratch_home):
    """Its address and its store. It has a token, so the tests meet the page's prompt for one."""
    home = tmp_path_factory.mktemp("page")
    (scratch_home / "cache").mkdir(exist_ok=True)
    (home / "cache").symlink_to(scratch_home / "cache")
    (home / "bar.jsonl").write_text("".join(json.dumps(recipe) + "\n" for recipe in RECIPES))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOFTCHEF_HOME", str(home))
        patch.setenv("SOFTCHEF_TOKEN", TOKEN)
        with serving("--library", home / "bar.jsonl", "--workers", 0) as running:
            yield running.address, Store()


@pytest.fixture
def page(browser, server):
    """No test may see a script fail, a policy broken, or a request to anywhere else."""
    page, faults = browser.new_page(base_url=server[0]), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(f"{server[0]}/") or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def answer_prompt(page, title, text):
    expect(page.get_by_role("dialog", name=title)).to_be_visible()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_from_a_query_to_a_kept_recipe_by_keyboard(page, server):
    store, keys = server[1], page.keyboard
    page.goto("/")
    page.get_by_role("combobox", name="I want").focus()
    for typed, food in (("teq", "Tequila"), ("lime j", "Lime juice")):
        keys.type(typed)
        expect(page.locator("[role=option][aria-selected=true] span")).to_have_text(food)
        keys.press("Enter")
    keys.press("Tab")
    # It is typed but not entered, and must count all the same.
    keys.type("rum")
    page.get_by_role("button", name="Find a recipe").press("Enter")
    expect(page.locator("#result")).to_be_focused()
    assert page.url.endswith("?d=Tequila|Lime%20juice&u=rum")
    expect(page.locator("#answer h1")).to_have_text(f"Adaptation of {MARKUP}")
    expect(page.locator(".source del")).to_have_text(["5 cl white rum", "white rum"])
    expect(page.locator(".adapted ins")).to_have_text(["5 cl tequila", "tequila"])
    expect(page.locator(".adapted .steps")).to_contain_text("<i>well</i>")
    expect(page.locator(".tree [data-end]")).to_have_text(["White rum", "Tequila"])
    expect(page.locator(".forces .for").first).to_be_visible()
    expect(page.locator(".level.before")).to_have_count(3)

    page.locator("#keep").press("Enter")
    answer_prompt(page, "Keep this recipe", f"My {MARKUP}")
    answer_prompt(page, "needs the server's token", "wrong")
    answer_prompt(page, "not right", TOKEN)
    expect(page.locator("#keep")).to_have_text("Kept ✓")
    expect(page.locator("#keep")).to_be_focused()
    page.get_by_role("button", name="Give 4 stars").press("Enter")
    answer_prompt(page, "Who is cooking?", "<b>Ana")
    expect(page.locator(".stars .lit")).to_have_count(4)
    assert [(entry.title, entry.source.startswith(f"From {MARKUP}.")) for entry in kept_in(store)] == [
        (f"My {MARKUP}", True)
    ]
    assert [stars for _, stars in store.user("<b>Ana").ratings] == [4]

    page.select_option("#cook", "")
    expect(page.locator("#answer h1")).to_have_text(f"My {MARKUP}")
    expect(page.locator(".adaptation")).to_have_text("No change is needed.")
    page.locator("#show-kept").press("Enter")
    expect(page.locator("#kept strong")).to_have_text(f"My {MARKUP}")
    assert page.locator("img").count() == 1
    assert page.title() == f"My {MARKUP} · softchef"
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=f"Remove My {MARKUP}").press("Enter")
    expect(page.locator("#kept-list")).to_contain_text("Nothing yet")


def test_a_link_restores_the_whole_query_and_the_alternative(page):
    page.goto("/?d=Gin&diet=Non-dairy")
    expect(page.get_by_role("switch", name="Non-dairy")).to_be_checked()
    page.get_by_role("switch", name="Non-dairy").click()
    page.get_by_role("switch", name="Vegan").click()
    page.get_by_role("slider", name="Quick").press("ArrowRight")
    page.select_option("[name=k]", "drink")
    with page.expect_response(lambda reply: '"units":"us"' in (reply.request.post_data or "")) as asked:
        page.select_option("[name=units]", "us")
    expect(page.locator(".adapted .lines")).to_contain_text("oz")
    page.locator("#pick-1").click()
    assert page.url.endswith("?d=Gin&diet=vegan&k=drink&prefer=quick%3A0.25&units=us&pick=2")
    shown = page.locator("#answer").inner_text()
    with page.expect_request("**/api/ask") as again:
        page.reload()
    assert again.value.post_data_json == asked.value.request.post_data_json
    expect(page.locator("#answer")).to_have_text(shown, use_inner_text=True)
    page.go_back()
    expect(page.locator(".adapted .lines")).not_to_contain_text("oz")


def test_a_misspelt_food_can_be_mended_and_no_stale_recipe_stays(page):
    page.goto("/?d=vodak")
    page.get_by_role("button", name="Vodka", exact=True).click()
    expect(page.locator("#answer h1")).to_have_text("Orchard Cooler")
    page.get_by_role("switch", name="No alcohol").click()
    expect(page.get_by_role("alert")).to_contain_text("Vodka is wanted")
    expect(page.locator("#answer")).to_be_hidden()


def test_edited_steps_show_while_neural_ones_are_written(page):
    held = []
    page.route(
        "**/api/ask",
        lambda route: (
            held.append(route) if route.request.post_data_json["steps"] == "neural" else route.fallback()
        ),
    )
    with page.expect_response("**/api/ask") as edited:
        page.goto(GIN_SOUR)
    page.locator("#neural").click()
    expect(page.locator("#neural")).to_have_text("Writing…")
    expect(page.locator(".adapted .steps")).to_contain_text("Shake the gin")
    reply = edited.value.json()
    reply["answers"][0] |= {"mode": "neural", "steps": ["Shake it all."]}
    reply["answers"][0]["picture"]["adapted"]["steps"] = [[["Shake it all.", False]]]
    held[0].fulfill(json=reply)
    expect(page.locator(".adapted .steps")).to_have_text("Shake it all.")
    page.locator("#edited").click()
    expect(page.locator(".adapted .steps")).to_contain_text("Shake the gin")


def test_on_a_phone_in_the_dark_and_on_paper(page):
    def brightness(style):
        return page.evaluate(f"getComputedStyle(document.body).{style}.match(/\\d+/)[0] / 255")

    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.goto(GIN_SOUR)
    expect(page.locator("#answer h1")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert brightness("backgroundColor") < 0.2 < 0.8 < brightness("color")
    page.emulate_media(media="print")
    assert brightness("color") == 0
    expect(page.locator(".adapted .steps")).to_be_visible()
    expect(page.locator("button:visible, #query:visible")).to_have_count(0)


def test_the_docs_send_their_examples(page):
    page.goto("/docs")
    page.locator("#token").fill(TOKEN)
    expect(page.locator("details.card").first).to_be_visible()
    for operation in page.locator("section:has(h2:text-matches('contest|Asking')) details.card").all():
        operation.locator("summary").first.click()
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator("pre")).to_contain_text("200 OK")
