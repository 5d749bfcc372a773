"""Adapting a recipe of one's own, and changing single lines."""

from .conftest import expect, press, settled, visit
from .test_library import DROP

PANCAKES = """Gran's Pancakes

Serves 4

200 g flour
2 eggs
300 ml milk
30 g butter
40 g walnuts

Whisk the flour, eggs and milk. Stir in the walnuts.
Melt the butter in a pan, and fry ladlefuls for 2 minutes a side.
"""


def test_a_pasted_recipe_is_made_to_fit_and_any_line_can_be_changed(page, new_browser, store):
    visit(page, "Adapt mine")
    page.get_by_label("The recipe", exact=True).last.fill("hello")
    press(page, "Adapt this recipe")
    expect(page.locator("#source-report")).not_to_be_empty()
    page.locator("#pasted").fill(PANCAKES)
    press(page, "Adapt this recipe")
    assert settled(page) == PANCAKES.splitlines()[4:9]

    page.get_by_role("switch", name="Dairy-free").click()
    expect(page.locator(".source .lines del")).to_have_text(["300 ml milk", "30 g butter"])
    settled(page)
    page.locator("#pick-1").click()
    second_way = settled(page)
    press(page, "Change 40 g walnuts")
    offer = page.get_by_role("group", name="Substitutes").get_by_role("button").first
    food = offer.inner_text()[1:]
    offer.press("Enter")
    expect(page.locator(".adapted .lines")).to_contain_text(food)
    expect(page.locator(".adapted .steps")).not_to_contain_text("walnuts")

    lines = settled(page)
    assert lines[:4] == second_way[:4]
    page.reload()
    assert settled(page) == lines
    press(page, "Copy a link")
    expect(page.locator("#toast")).to_contain_text("copied")
    elsewhere = new_browser()
    elsewhere.goto(page.url)
    assert settled(elsewhere) == lines

    page.locator("#change-4").press("Enter")
    press(page, "Leave it out")
    expect(page.locator(".adapted .lines li")).to_have_count(4)
    press(page, "Take back: No walnut")
    expect(page.locator(".adapted .lines")).to_contain_text("40 g walnuts")
    assert store.entries() == []


def test_a_dropped_file_s_recipe_is_adapted_for_a_household(page, home):
    visit(page, "Adapt mine")
    press(page, "Ben")
    press(page, "Anna")
    page.evaluate(DROP, ["#source .drop", {"bar.jsonl": (home / "bar.jsonl").read_text()}])
    page.get_by_label("It holds several").select_option(label="Orchard Cooler")
    page.get_by_role("dialog").get_by_role("button", name="Adapt it").click()
    expect(page.locator(".source .lines del").first).to_be_visible()
    assert "4 cl vodka" in settled(page) and "1 cl honey" not in settled(page)


def test_a_found_recipe_s_line_can_be_changed_and_a_bad_order_taken_back(page):
    page.goto("/?d=Vodka|Apple%20juice&diet=vegetarian")
    for typed, mend in (("gn", "Gin"), ("bacon", "Take back the change of vodka")):
        settled(page)
        page.locator("#change-0").press("Enter")
        page.get_by_label("Or use").fill(typed)
        page.keyboard.press("Enter")
        press(page, mend)
    settled(page)
    page.locator("#change-0").press("Enter")
    page.get_by_label("Or use").fill("gin")
    page.keyboard.press("Enter")
    expect(page.locator(".adapted .lines ins")).to_have_text(["4 cl gin"])

    page.get_by_role("combobox", name="I want").fill("mint")
    page.keyboard.press("Enter")
    page.locator(".adapted .lines li", has_text="mint").get_by_role("button").click()
    press(page, "Leave it out")
    expect(page.locator(".adapted .lines ins")).to_have_text(["4 cl gin"])


def test_a_chosen_case_is_shown_even_when_it_is_no_longer_among_the_best(page):
    def without_the_cooler(route):
        answers = route.fetch().json()["answers"]
        route.fulfill(json={"answers": [each for each in answers if "Cooler" not in each["case"]["title"]]})

    page.route("**/api/ask", without_the_cooler)
    page.goto("/?d=Gin&case=Orchard%20Cooler")
    assert settled(page)[:2] == ["4 cl gin", "10 cl apple juice"]
