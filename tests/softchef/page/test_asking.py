"""Putting a query together, and what the page shows of its answer or its refusal."""

from softchef.keeping import kept_in

from ..serving import MARKUP
from .conftest import answer_prompt, chips, expect, paste, press, settled, visit


def test_from_a_query_to_a_kept_recipe_by_keyboard(page, store):
    keys = page.keyboard
    page.get_by_role("combobox", name="I want").focus()
    for typed, food in (("teq", "Tequila"), ("lime j", "Lime juice")):
        keys.type(typed)
        expect(page.locator("[role=option][aria-selected=true] span")).to_have_text(food)
        keys.press("Enter")
    # It is typed but not entered, and must count all the same.
    page.get_by_role("combobox", name="Leave out").press_sequentially("rum, tonic water")
    press(page, "Find a recipe")
    expect(page.locator("#result")).to_be_focused()
    settled(page)
    assert "?d=Tequila|Lime%20juice&u=rum|tonic%20water" in page.url
    page.locator(".alternatives").get_by_role("button", name=MARKUP).press("Enter")
    expect(page.locator(".source del")).to_have_text(["5 cl white rum", "white rum"])
    expect(page.locator(".adapted ins")).to_have_text(["5 cl tequila", "tequila"])
    expect(page.locator(".tree [data-end]")).to_have_text(["White rum", "Tequila"])
    expect(page.locator(".forces .for").first).to_be_visible()
    expect(page.locator(".balance .level.before")).to_have_count(3)

    press(page, "Give 4 stars")
    answer_prompt(page, "Who is cooking?", "<b>Zoe")
    expect(page.get_by_role("button", name="<b>Zoe", exact=True)).to_have_attribute("aria-pressed", "true")
    settled(page)
    expect(page.locator(".stars .lit")).to_have_count(4)
    page.locator("#keep").press("Enter")
    answer_prompt(page, "Keep this recipe", f"My {MARKUP}")
    expect(page.locator("#keep")).to_have_text("Kept ✓")
    expect(page.locator("#keep")).to_be_focused()
    ((_, title, origin),) = kept_in(store)
    assert (title, origin.startswith(f"From {MARKUP}.")) == (f"My {MARKUP}", True)
    assert [stars for _, stars in store.user("<b>Zoe").ratings] == [4]

    visit(page, "Library")
    page.get_by_role("link", name=f"My {MARKUP}").press("Enter")
    expect(page.locator("#opened .lines")).to_contain_text("5 cl tequila")
    assert (page.locator("img").count(), page.title()) == (1, f"My {MARKUP} · softchef")


def test_plain_words_become_chips_and_an_unknown_one_stops_the_answer(page):
    words, understood = page.get_by_label("In your own words"), page.locator("#understood span")
    page.get_by_role("switch", name="Nut-free", exact=True).click()
    words.fill("a drink with vodka and no honey, for 2")
    words.press("Enter")
    expect(understood).to_have_text(["Vodka", "No honey", "Drink", "For 2"])
    assert "8 cl vodka" in settled(page) and "honey" not in " ".join(settled(page))
    press(page, "Take back: No honey")
    expect(page.locator(".adapted .lines")).to_contain_text("2 cl honey")

    words.fill("tomatoes without zorblax")
    words.press("Enter")
    expect(page.locator("#problem")).to_contain_text("zorblax")
    page.get_by_role("switch", name="Vegetarian").click()
    expect(page.locator("#answer")).to_be_hidden()
    words.fill("tomatoes")
    press(page, "Find a recipe")
    settled(page)
    assert "?d=Tomato&diet=nut-free|vegetarian&case=" in page.url


def test_dishes_and_cuisines_complete_as_foods_do(page):
    for field, typed, name, title in (
        ("Dish", "orch", "Orchard Cooler", "Orchard Cooler"),
        ("Cuisine", "mex", "Mexican", "Evening Tonic"),
    ):
        page.get_by_role("combobox", name=field).press_sequentially(typed)
        expect(page.locator("[role=option][aria-selected=true] span")).to_have_text(name)
        page.keyboard.press("Enter")
        expect(page.locator("#answer h1")).to_have_text(title)
        page.keyboard.press("Backspace")
    page.goto("/?dish=Zorblax%20pie&d=Gin")
    expect(page.locator("#problem")).to_contain_text("Zorblax pie")
    page.get_by_role("button", name="Do without zorblax pie").click()
    settled(page)


def test_nutrition_is_shown_before_and_after(page):
    page.goto("/?d=Tequila|Tonic%20water&case=Evening%20Tonic")
    expect(page.locator(".adapted .steps")).to_contain_text("<i>well</i>")
    # 5 cl of a 40% spirit has about 105 kcal, and 15 cl of tonic about 50.
    energy = page.locator(".nutrition > div", has_text="Energy")
    assert 130 < int(energy.locator("p").inner_text().removesuffix(" kcal")) < 185
    page.goto("/?d=Tequila|Soda%20water&u=Tonic%20water&case=Evening%20Tonic")
    expect(page.locator(".source")).to_contain_text("tonic")
    before, after = map(int, energy.locator("b").all_inner_texts())
    assert after < 130 < before


def test_enter_never_takes_a_guess(page):
    for field, name, typed in (
        ("Leave out", "avoid", "lactoze"),
        ("Leave out", "avoid", "nutme"),
        ("I want", "want", "vodak"),
    ):
        page.goto("/")
        page.get_by_role("combobox", name=field).press_sequentially(typed)
        expect(page.locator(f"#{name} [role=option]").first).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#problem h1")).to_have_text(f"What is “{typed}”?")
        expect(chips(page, name)).to_have_text([f"{typed} not known"])
    press(page, "Vodka")
    expect(page.locator("#answer h1")).to_have_text("Orchard Cooler")
    page.get_by_role("combobox", name="I want").press_sequentially("simple")
    expect(page.locator("#want [role=option]").first).to_contain_text("Simple syrup")
    expect(page.locator("[role=option][aria-selected=true]")).to_have_count(0)
    page.get_by_role("combobox", name="I want").clear()
    for typed in ("lactose", "Red meat"):
        page.get_by_role("combobox", name="Leave out").press_sequentially(typed)
        expect(page.locator("#avoid [role=option]").first).to_be_visible()
        page.keyboard.press("Enter")
        expect(chips(page, "avoid").last).to_contain_text(typed)


def test_other_servings_or_units_keep_the_chosen_answer(page):
    page.goto("/?k=drink")
    page.locator("#pick-2").click()
    case, lines = page.locator("#pick-2 strong").inner_text(), settled(page)
    page.get_by_label("Servings").fill("6")
    page.keyboard.press("Tab")
    expect(page.locator("#answer .kicker")).to_contain_text("serves 6")
    page.get_by_label("Units").select_option("us")
    expect(page.locator(".adapted .lines")).not_to_contain_text(" cl ")
    expect(page.locator(".alternatives [aria-pressed=true] strong")).to_have_text(case)
    assert [line.split()[-1] for line in settled(page)] == [line.split()[-1] for line in lines]


def test_a_link_restores_the_whole_query_and_the_alternative(page):
    page.goto("/?d=Gin&diet=Non-dairy&pick=2")
    expect(page.locator("#pick-1")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("switch", name="Non-dairy").click()
    page.get_by_role("switch", name="Vegan").press("Space")
    expect(page.get_by_role("switch", name="Vegan")).to_be_focused()
    page.get_by_role("slider", name="Quick").press("ArrowRight")
    page.get_by_label("Kind").select_option("drink")
    page.get_by_label("Units").select_option("us")
    expect(page.locator(".adapted .lines")).to_contain_text("oz")
    page.locator("#pick-1").click()
    assert "?d=Gin&diet=vegan&k=drink&prefer=quick%3A0.25&units=us&case=" in page.url
    shown = page.locator("#answer").inner_text()
    page.reload()
    expect(page.locator("#answer")).to_have_text(shown, use_inner_text=True)
    page.go_back()
    expect(page.locator(".adapted .lines")).not_to_contain_text("oz")


def test_an_empty_query_s_answer_outlives_a_reload(page):
    press(page, "Find a recipe")
    lines = settled(page)
    page.reload()
    assert settled(page) == lines


def test_numbers_out_of_range_get_a_cook_s_words(page):
    page.goto("/?d=Gin")
    page.get_by_label("Servings").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text(
        "A recipe can serve from a quarter of a person to 1,000."
    )
    page.get_by_label("Servings").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("#answer .kicker")).to_contain_text("serves 1")
    expect(page.locator("#answer")).not_to_contain_text("1 servings")
    page.goto("/?k=drink&k=salad")
    expect(page.locator("#problem")).to_contain_text("drink and salad")


def test_an_impossible_query_gets_buttons_that_apply_the_advice(page):
    page.goto("/?a=Tomato|Olive%20oil&d=Mozzarella")
    expect(page.locator("#problem")).to_contain_text("Nothing fits")
    expect(page.locator("#problem")).not_to_contain_text("--")
    page.get_by_role("button", name="Buy mozzarella (125 g) That gives Tomato Plate").press("Enter")
    expect(page.locator(".shopping li")).to_have_text(["125 g mozzarella"])

    for query in ("d=Gin|Apple%20juice&diet=no%20alcohol", "d=Gin&diet=no%20alcohol"):
        page.goto(f"/?{query}")
        page.get_by_role("button", name="Do without gin").press("Enter")
        settled(page)
        expect(page.get_by_role("switch", name="No alcohol")).to_be_checked()


def test_a_pasted_pantry_is_read_as_a_file_is(page):
    paste(
        page,
        "Use only what I have",
        "Fridge:\n- 3 tomatoes\n[x] 125 g mozzarella (open)\n\nCupboard: olive  oyl, salt\n",
    )
    expect(chips(page, "have")).to_have_text(["Tomato", "Mozzarella", "olive oyl not known", "Salt"])
    expect(page.locator("#have .unknown")).to_have_count(1)
    press(page, "Olive oil")
    expect(page.locator("#answer h1")).to_have_text("Tomato Plate")
    expect(chips(page, "have")).to_have_text(["Tomato", "Mozzarella", "Olive oil", "Salt"])


def test_a_recipe_is_marked_as_stale_while_a_request_hangs(page):
    page.goto("/?d=Vodka")
    assert "1 cl honey" in settled(page)
    held = []
    page.route("**/api/ask", lambda route: held.append(route))
    with page.expect_request("**/api/ask"):
        page.get_by_role("switch", name="Vegan").click()
    expect(page.locator("#waiting")).to_contain_text("The recipe below is the earlier one")
    expect(page.locator("#waiting")).to_be_in_viewport()
    expect(page.locator("#answer")).to_have_css("opacity", "0.35")
    expect(page.locator("#keep")).to_be_disabled()
    held[0].abort()
    expect(page.locator("#problem")).to_contain_text("The server does not answer")
    expect(page.locator("#answer")).to_be_hidden()
    page.unroute("**/api/ask")
    press(page, "Try again")
    assert "1 cl honey" not in settled(page)


def test_a_late_answer_to_an_earlier_query_is_never_shown(page):
    held = []
    page.route(
        "**/api/ask",
        lambda route: route.fallback() if route.request.post_data_json["diet"] else held.append(route),
    )
    with page.expect_request("**/api/ask"):
        page.goto("/?d=Vodka")
    page.get_by_role("switch", name="Vegan").click()
    vegan = settled(page)
    with page.expect_request_finished():
        held[0].fallback()
    assert settled(page) == vegan


def test_the_docs_send_their_examples(page):
    page.goto("/docs")
    expect(page.locator("details.card").first).to_be_visible()
    for operation in page.locator("section:has(h2:text-matches('contest|Asking')) details.card").all():
        operation.locator("summary").first.click()
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator("pre")).to_contain_text("200 OK")
