"""The page in real Chromium, against a real server."""

import json
import os
import shutil

import pytest

from caselib import Store
from caselib.store import Preferences, Profile

from ..serving import RECIPES, serving

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

MORE_RECIPES = [
    {
        "title": "Bramble and Blackberry Cobbler of the Old Harbour",
        "kind": "drink",
        "servings": 2,
        "ingredients": ["10 cl gin", "4 cl lemon juice", "3 cl honey", "12 blackberries"],
        "steps": ["Muddle the blackberries with the honey.", "Shake with the gin and lemon juice."],
    },
    {
        "title": "Evening Tonic",
        "cuisine": "Mexican",
        "kind": "drink",
        "servings": 1,
        "ingredients": ["5 cl tequila", "15 cl tonic water", "1 slice of cucumber"],
        "steps": ["Pour the tequila and the tonic water over the cucumber.", "Stir <i>well</i>."],
    },
]


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("SOFTCHEF_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    if (path := next(filter(None, map(shutil.which, filter(None, names))), None)) is None:
        pytest.skip("needs Chromium: put it on the PATH, or set SOFTCHEF_CHROMIUM to its path")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="package")
def home(tmp_path_factory, scratch_home):
    home = tmp_path_factory.mktemp("page")
    (scratch_home / "cache").mkdir(exist_ok=True)
    (home / "cache").symlink_to(scratch_home / "cache")
    (home / "bar.jsonl").write_text("".join(json.dumps(each) + "\n" for each in RECIPES + MORE_RECIPES))
    return home


@pytest.fixture(scope="package")
def server(browser, home):
    with serving("--library", home / "bar.jsonl", "--workers", 0, home=home) as running:
        yield running


@pytest.fixture
def store(home):
    """It starts with a vegan, Anna, and with Ben, who has no lists."""
    (home / "store.sqlite").unlink(missing_ok=True)
    store = Store(home / "store.sqlite")
    store.add_profiles(Profile("Anna", Preferences(diets=("vegan",))), Profile("Ben"))
    return store


@pytest.fixture
def new_browser(browser, server, store):
    """It opens a tab in a fresh browser. No test may see a script fail or a policy broken."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))

    def opened():
        contexts.append(
            browser.new_context(base_url=server.address, permissions=["clipboard-read", "clipboard-write"])
        )
        contexts[-1].on("page", watch)
        return contexts[-1].new_page()

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_browser, server):
    """A tab in which the link that the server printed has been opened."""
    page = new_browser()
    page.goto(server.link)
    expect(page.locator("#cook-Anna")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def visit(page, view):
    page.get_by_role("navigation", name="Views").get_by_role("link", name=view).press("Enter")


def answer_prompt(page, title, text):
    expect(page.get_by_role("dialog", name=title)).to_be_visible()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def settled(page):
    """The recipe's lines, once nothing more is awaited."""
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator("#waiting")).to_be_hidden()
    return page.locator("#answer .adapted .lines li > :first-child").all_inner_texts()


def paste(page, field, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_role("combobox", name=field).press("ControlOrMeta+v")


def chips(page, name):
    return page.locator(f"#{name} .chips span")
