"""What the page remembers: cooks, their lists and ratings, the token, and links."""

from caselib.draft import make_draft
from caselib.store import Preferences, Profile

from .conftest import answer_prompt, chips, expect, paste, press, settled, visit

HONEY = "1 cl honey"


def chosen(page):
    return page.locator("#household [aria-pressed=true]")


def test_a_dish_has_one_rating_and_shows_its_stars(page, store):
    page.goto("/?d=Brandy|Apple%20juice")
    press(page, "Ben")
    lines = settled(page)
    press(page, "Give 2 stars")
    expect(page.locator(".stars .lit")).to_have_count(2)
    page.reload()
    assert settled(page) == lines
    expect(page.locator(".stars .lit")).to_have_count(2)
    page.get_by_label("Servings").fill("3")
    page.keyboard.press("Tab")
    page.get_by_label("Units").select_option("us")
    expect(page.locator("#answer .kicker")).to_contain_text("serves 3")
    settled(page)
    expect(page.locator(".stars .lit")).to_have_count(2)
    press(page, "Give 5 stars")
    expect(page.locator(".stars .lit")).to_have_count(5)
    assert [cooked.stars for cooked in store.profile("Ben").history] == [5]

    visit(page, "Cooks")
    page.locator("#cook-history li", has=page.get_by_role("img", name="5 stars")).get_by_role("button").press(
        "Enter"
    )
    expect(page.locator("#cook-history")).to_contain_text("Nothing yet")
    visit(page, "Find")
    settled(page)
    expect(page.locator(".stars .lit")).to_have_count(0)


def test_a_saved_pantry_is_replaced_is_shown_and_allows_a_food_to_buy(page, store):
    for foods in (["Tomato", "Mozzarella", "Olive oil", "Gin"], ["Tomato", "Olive oil"]):
        page.goto(f"/?a={'|'.join(foods)}")
        if len(foods) == 4:
            press(page, "Ben")
        press(page, "Save this list as Ben's pantry")
        expect(page.locator("#household summary")).to_have_text(f"{len(foods)} foods saved")
        assert list(store.user("Ben").pantry) == foods
    page.goto("/?d=Mozzarella")
    page.locator("#household summary").click()
    expect(page.get_by_text("Tomato, Olive oil")).to_be_visible()
    expect(page.locator("#problem")).to_contain_text("Nothing fits")
    page.get_by_label("Foods I would buy").fill("1")
    page.keyboard.press("Tab")
    assert "125 g mozzarella" in settled(page)
    page.reload()
    expect(page.locator(".adapted .lines li", has_text="mozzarella")).to_contain_text("to buy")
    expect(page.locator(".shopping li")).to_have_text(["125 g mozzarella"])


def test_a_link_made_for_a_cook_shows_the_same_recipe_elsewhere(page, new_browser):
    page.goto("/?d=Vodka")
    press(page, "Anna")
    expect(page.locator(".source")).to_contain_text(HONEY)
    lines, steps = settled(page), page.locator(".adapted .steps").inner_text()
    press(page, "Copy a link")
    expect(page.locator("#toast")).to_contain_text("copied")
    link, elsewhere = page.evaluate("navigator.clipboard.readText()"), new_browser()
    elsewhere.goto(link)
    for _ in range(2):
        assert (settled(elsewhere), elsewhere.locator(".adapted .steps").inner_text()) == (lines, steps)
        expect(elsewhere.locator("#answer")).to_contain_text("not checked against any diet here")
        elsewhere.reload()
    assert HONEY not in lines and "anna" not in link.lower() and "vegan" not in link
    press(elsewhere, "Make it fit mine")
    expect(elsewhere.locator(".adapted .lines")).to_contain_text(HONEY)
    elsewhere.goto(link[:-40])
    expect(elsewhere.locator("#problem")).to_contain_text("cut short")


def test_each_tab_keeps_its_own_cooks(page):
    page.goto("/?d=Vodka")
    press(page, "Anna")
    other = page.context.new_page()
    other.goto("/?d=Vodka")
    expect(chosen(other)).to_have_text(["Anna"])
    press(other, "Anyone")
    press(other, "Ben")
    for tab, name, has_honey in ((page, "Anna", False), (other, "Ben", True)):
        tab.reload()
        expect(chosen(tab)).to_have_text([name])
        assert (HONEY in settled(tab)) == has_honey


def test_a_misspelt_name_makes_no_cook_unasked(page, store):
    page.goto("/?d=Vodka")
    press(page, "Give 3 stars")
    answer_prompt(page, "Who is cooking?", "Ana")
    press(page, "Yes, Anna")
    expect(chosen(page)).to_have_text(["Anna"])
    assert (HONEY in settled(page), store.users()) == (False, ["Anna", "Ben"])


def test_a_browser_that_has_lost_the_token_says_so_and_keeps_its_cooks(page, server, new_browser):
    assert "token" not in page.url
    page.goto("/?d=Vodka")
    press(page, "Anna")
    page.evaluate("localStorage.setItem('softchef token', 'that of an earlier start')")
    page.reload()
    expect(page.locator("#problem h1")).to_have_text("This browser has lost the server's token")
    expect(page.locator("#answer")).to_be_hidden()
    expect(chosen(page)).to_have_text(["Anna"])
    press(page, "Enter the token")
    answer_prompt(page, "Unlock", "wrong")
    answer_prompt(page, "not right", server.link)
    assert HONEY not in settled(page)

    stranger = new_browser()
    stranger.goto("/")
    expect(stranger.locator("#household")).to_contain_text("does not have the server's token")
    expect(stranger.locator("body")).not_to_contain_text("Anna")
    stranger.goto(server.link)
    expect(stranger.locator("#cook-Anna")).to_be_visible()


def test_a_cook_is_made_edited_cooked_for_with_another_and_deleted(page, store):
    visit(page, "Cooks")
    page.get_by_label("A new cook").fill("Cleo")
    page.keyboard.press("Enter")
    expect(page.locator("#cook h2")).to_have_text("Cleo")
    page.locator("#cook").get_by_role("switch", name="No alcohol").press("Space")
    paste(page, "Dislikes", "2 cucumbers\nzorblax")
    expect(chips(page, "dislikes")).to_have_text(["Cucumber"])
    expect(page.locator("#cook-report")).to_contain_text("zorblax")
    paste(page, "Pantry", "gin, limes")
    press(page, "Remove Gin")
    expect(chips(page, "pantry")).to_have_text(["Lime"])
    assert store.profile("Cleo").preferences == Preferences(
        diets=("no alcohol",), pantry=("Lime",), dislikes=("Cucumber",)
    )

    page.goto("/?d=Apple%20juice")
    press(page, "Anna")
    press(page, "Cleo")
    page.get_by_label("Use only the saved pantry").uncheck()
    expect(page.locator("#household strong")).to_have_text("vegan and no alcohol")
    assert not {HONEY, "4 cl vodka"} & set(settled(page))

    number = store.keep(make_draft("Cleo's Cup", ["1 lime"], []), "kept: From nothing.", "Cleo")
    visit(page, "Cooks")
    press(page, "Delete Cleo")
    press(page, "Delete")
    page.get_by_label("What becomes of them?").select_option(label="Give them to Ben")
    page.get_by_role("dialog").get_by_role("button", name="Delete Cleo").click()
    expect(page.locator("#cook-names button")).to_have_text(["Anna", "Ben"])
    assert store.keepers() == {number: "Ben"}


def test_the_style_is_called_a_cook_s_only_when_it_is(page, store):
    held = []
    store.add_profiles(Profile("Cleo"))
    store.rate("Cleo", make_draft("Toast", ["1 slice of bread"], ["Toast it."]), 4)
    page.route(
        "**/api/ask",
        lambda route: (
            held.append(route) if route.request.post_data_json["steps"] == "neural" else route.fallback()
        ),
    )
    page.goto("/?d=Vodka")
    press(page, "Ben")
    settled(page)
    expect(page.locator("#neural")).to_have_text("Rewritten")
    assert not held

    for mode, pressed, label in (
        ("edited", "#edited", "Rewritten"),
        ("neural", "#neural", "In Cleo's style"),
    ):
        press(page, "Anyone")
        settled(page)
        with page.expect_request(lambda sent: '"neural"' in (sent.post_data or "")) as asked:
            press(page, "Cleo")
        expect(page.locator("#neural")).to_have_text("Writing…")
        expect(page.locator(".adapted .steps")).to_contain_text("Stir the vodka")
        reply = held[-1].fetch(post_data=asked.value.post_data_json | {"steps": "edited"}).json()
        if mode == "neural":
            reply["answers"][0] |= {"mode": mode, "steps": ["Stir it all."]}
            reply["answers"][0]["picture"]["adapted"]["steps"] = [[["Stir it all.", False]]]
        held[-1].fulfill(json=reply)
        expect(page.locator("#neural")).to_have_text(label)
        expect(page.locator(pressed)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".adapted .steps")).to_have_text("Stir it all.")
