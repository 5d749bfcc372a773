"""The library's view."""

from softchef.keeping import kept_in

from .conftest import answer_prompt, expect, press, settled, visit

DROP = """([zone, files]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(zone).dispatchEvent(drop);
}"""
SOUP = "Crème de Poireaux\n\nIngredients\n2 leeks\n1 l water\n\nMethod\nSimmer the leeks in the water.\n"


def test_files_are_dropped_found_opened_and_deleted(page, store, new_browser):
    visit(page, "Library")
    expect(page.locator("#library-count")).to_have_text("5 recipes")
    page.get_by_label("Search").fill("mozzarella")
    expect(page.locator(".entries a")).to_have_text(["Tomato Plate"])
    page.evaluate(DROP, ["#library .drop", {"soup.txt": SOUP, "broken.json": "{"}])
    expect(page.locator("#library-report p")).to_contain_text(["soup.txt: 1 recipe added.", "broken.json"])
    page.get_by_label("Search").fill("poireaux")
    expect(page.locator(".entries a")).to_have_text(["Crème de Poireaux"])
    page.get_by_role("link", name="Crème").press("Enter")
    page.reload()
    expect(page.locator("#opened .lines li")).to_have_text(["2 leeks", "1 l water"])

    stranger = new_browser()
    stranger.goto(page.url)
    expect(stranger.get_by_role("alert")).to_contain_text("no recipe titled")
    stranger.get_by_role("link", name="The library").click()
    expect(stranger.locator("#library-count")).to_have_text("No recipe has those words.")

    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("poireaux")
    press(page, "Delete Crème de Poireaux")
    press(page, "Delete")
    expect(page.locator("#library-count")).to_have_text("No recipe has those words.")
    assert store.entries() == []


def test_a_recipe_is_kept_removed_and_kept_again(page, store):
    def keep():
        settled(page)
        press(page, "Keep")
        answer_prompt(page, "Keep this recipe", "House Cooler")
        expect(page.locator("#keep")).to_have_text("Kept ✓")
        assert [entry.title for entry in kept_in(store)] == ["House Cooler"]

    page.goto("/?d=Brandy|Apple%20juice")
    keep()
    visit(page, "Library")
    page.route(
        "**/api/recipes/*",
        lambda route: route.fulfill(status=503, json={"error": "the disk is full"}),
        times=1,
    )
    for said in ("#library-report", "#toast"):
        press(page, "Delete House Cooler")
        press(page, "Delete")
        expect(page.locator(said)).to_contain_text("the disk is full" if said != "#toast" else "is deleted")
        expect(page.locator(said)).to_be_in_viewport()
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert kept_in(store) == []
    visit(page, "Find")
    keep()
