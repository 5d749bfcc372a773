"""Every screen on a phone, in both themes, under axe; and the recipe on paper."""

import pytest

from caselib.draft import make_draft
from caselib.store import Preferences, Profile

from .conftest import expect, press, settled

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe

ADAPTED = "/?d=Brandy|Blackberry"
#: Each address, and what shows that it is drawn.
SCREENS = {
    "/": "#examples a",
    ADAPTED: ".forces",
    "/?a=vodak|gin": "#problem button",
    "/?d=Gin&diet=no%20alcohol": "#problem h1",
    "/?view=adapt": "#pasted",
    "/?view=library": ".entries a",
    "/?view=library&title=Tomato%20Plate": "#opened .steps",
    "/?view=cooks": "#cook-history button",
    "/docs": "details.card",
}
CUT_SHORT = """[...document.querySelectorAll("button, button *, a, h1, h2, li, .level span")]
  .filter((each) => each.checkVisibility() && each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""
LINES = """(word) => {
  const range = new Range();
  range.selectNodeContents(word);
  return range.getClientRects().length;
}"""
CONTRAST = """(star) => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((value) => (value /= 255) <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
    .reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0.05);
  const ratio = light(getComputedStyle(star).color) / light(getComputedStyle(document.body).backgroundColor);
  return Math.max(ratio, 1 / ratio);
}"""


def findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (each["id"], [node["target"] for node in each["nodes"]])
        for each in violations
        if each["impact"] != "minor"
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_screen_fits_a_phone_and_passes_axe(page, store, theme):
    store.add_profiles(Profile("Ben", Preferences(diets=("nut-free",), likes=("Lime",), dislikes=("Olive",))))
    store.rate("Anna", make_draft("Toast", ["1 slice of bread"], []), 4)
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme=theme)
    for address, part in SCREENS.items():
        page.goto(address)
        expect(page.locator(part).first).to_be_visible()
        if address == "/":
            press(page, "Ben")
            press(page, "Anyone")
            page.locator("#more summary").click()
            press(page, "More diets")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address
        assert (page.evaluate(CUT_SHORT), findings(page)) == ([], []), address

    page.goto(ADAPTED)
    press(page, "Ben")
    settled(page)
    assert page.locator("#star-1").evaluate(CONTRAST) >= 3
    assert page.locator(".balance .level.before > span").first.evaluate(LINES) == 1
    page.locator("#change-0").click()
    expect(page.get_by_role("dialog").locator(".pills button").first).to_be_visible()
    assert findings(page) == []
    page.get_by_role("dialog").locator(".pills button").first.click()
    expect(page.locator("#source-bar")).to_be_visible()
    settled(page)
    expect(page.locator("#answer")).to_have_css("opacity", "1")
    assert (page.evaluate(CUT_SHORT), findings(page)) == ([], [])


def test_a_link_opens_at_its_recipe_which_prints_alone(page):
    def brightness(style):
        return page.evaluate(f"getComputedStyle(document.body).{style}.match(/\\d+/)[0] / 255")

    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.goto(ADAPTED)
    expect(page.locator("#answer h1")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert brightness("backgroundColor") < 0.2 < 0.8 < brightness("color")
    page.emulate_media(media="print")
    assert brightness("color") == 0
    expect(page.locator(".adapted .steps")).to_be_visible()
    expect(page.locator("button:visible, #query:visible")).to_have_count(0)
