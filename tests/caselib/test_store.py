import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from caselib import RecipeError, Store, StoreError, bundled_library, recipe_from_json
from caselib.draft import make_draft
from caselib.recipelinker import RecipeLinker
from caselib.store import Cooked, JudgedSwap, Preferences, Profile, Substitution, Verdict, database, recipes
from caselib.store.profiles import profiles_to_json, read_profiles
from caselib.store.schema import MIGRATIONS

GIMLET = make_draft("Gimlet", ["6 cl gin", "2 cl lime juice"], ["Shake."], servings="1", time="5")
SOUP = make_draft("Leek Soup", ["2 leeks", "1 cup zorblax"], ["Simmer."])
HOSTILE = make_draft("Robert'); DROP TABLE recipes; -- 100%", ["1 lime"], [])


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path / "a ?home#"))
    return Store()


def titles(recipes):
    return [recipe.title for recipe in recipes]


def sql(store, statement):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_reading_a_store_that_does_not_exist_creates_nothing(store, ontology):
    assert (len(store.library(ontology)), store.user("ana"), store.users(), store.names()) == (
        0,
        None,
        [],
        {},
    )
    assert store.with_names(ontology) is ontology
    assert not store.path.parent.exists()


def test_imported_recipes_come_back_whole_from_one_private_file(store, ontology):
    given = bundled_library(ontology)
    assert store.add_recipes({"bundled": given}) == (len(given), 0, 0)
    assert [path.name for path in store.path.parent.glob("store*")] == ["store.sqlite"]
    assert store.path.stat().st_mode & 0o077 == 0
    assert list(Store().library(ontology)) == [replace(each, id=str(at + 1)) for at, each in enumerate(given)]


def test_importing_twice_adds_nothing_and_changes_no_byte(store):
    assert store.add_recipes({"a": [GIMLET, SOUP, GIMLET._replace(id="other")]}) == (2, 0, 1)
    before = store.path.read_bytes()
    assert store.add_recipes({"a": [GIMLET, SOUP], "b": [SOUP]}) == (0, 0, 3)
    assert store.path.read_bytes() == before


def test_only_a_recipe_s_own_source_may_change_its_details(store, ontology):
    store.add_recipes({"a": [GIMLET]})
    assert store.add_recipes({"b": [GIMLET._replace(servings=9)]}) == (0, 0, 1)
    assert store.library(ontology)[0].servings == 1
    assert store.add_recipes({"a": [GIMLET._replace(servings=2)]}) == (0, 1, 0)
    assert store.library(ontology)[0].servings == 2


def test_finding_recipes(store):
    store.add_recipes({"/book/a.csv": [GIMLET, SOUP], "/book2": [HOSTILE, SOUP._replace(steps=("Boil.",))]})
    assert titles(store.entries(words="SOUP leek")) == ["Leek Soup"] * 2
    assert titles(store.entries(words="%")) == [HOSTILE.title]
    assert titles(store.entries(source="/book")) == ["Gimlet", "Leek Soup"]
    names = (" gimlet", "2", HOSTILE.title, "7", "9" * 30, "\udcff")
    assert list(map(store.find_recipe, names)) == [1, 2, 3, None, None, None]
    with pytest.raises(StoreError, match="give the number of one: 2, 4"):
        store.find_recipe("Leek Soup")


def test_a_deleted_recipe_s_number_is_never_given_again(store, ontology):
    store.add_recipes({"a": [GIMLET, SOUP]})
    assert store.delete_recipes([2, 99]) == 1
    store.add_recipes({"a": [HOSTILE]})
    assert store.library(ontology).ids == ["1", "3"]


def test_a_change_relinks_only_its_own_run_of_recipes(store, ontology, monkeypatch):
    monkeypatch.setattr(recipes, "SHELF_SIZE", 10)
    store.add_recipes({"a": [GIMLET._replace(title=f"Gimlet {number}") for number in range(41)]})
    digest = store.library(ontology).digest
    linked, real = [], RecipeLinker.recipe
    monkeypatch.setattr(
        RecipeLinker, "recipe", lambda self, draft: linked.append(draft.id) or real(self, draft)
    )
    assert (store.library(ontology).digest, linked) == (digest, [])
    store.add_recipes({"a": [SOUP]})
    assert store.library(ontology).digest != digest
    assert linked == ["40", "41", "42"]


def test_a_recipe_deleted_while_the_library_opens_leaves_no_stale_cache(store, ontology, monkeypatch):
    store.add_recipes({"a": [GIMLET, SOUP]})
    real = recipes.cached_shelf
    monkeypatch.setattr(recipes, "cached_shelf", lambda *args: (store.delete_recipes([1]), real(*args))[1])
    assert titles(store.library(ontology)) == ["Leek Soup"]


def test_a_name_of_one_s_own_links_recipes_that_were_imported_before_it(store, ontology):
    store.add_recipes({"a": [SOUP]})
    assert store.library(ontology)[0].ingredients[1].food == "zorblax"
    store.add_name("Zorblax", ontology.require("milk"))
    assert store.library(store.with_names(ontology))[0].ingredients[1].food == ontology.require("milk")
    store.remove_name("zorblaxes")
    assert store.names() == {}


def test_a_user_s_lists_grow_and_shrink(store):
    swap = Substitution("Butter", "Margarine", True)
    store.add_profiles(
        Profile("Zoë", Preferences(diets=("vegan",), pantry=("Gin", "Lime"), substitutions=(swap,)))
    )
    store.add_profiles(Profile("ZOË ", Preferences(pantry=("Rum", "Gin"), likes=("Mint",))))
    user = store.user("zoe\u0308")
    assert (user.name, user.diets, user.pantry) == ("Zoë", ("vegan",), ("Gin", "Lime", "Rum"))
    assert (user.likes, user.dislikes, user.substitutions) == (("Mint",), (), (swap,))
    with pytest.raises(StoreError, match="'Tea' is not in the pantry"):
        store.remove_preferences("zoë", Preferences(pantry=("Gin", "Tea")))
    assert store.user("zoë") == user
    store.remove_preferences(
        "zoë", Preferences(pantry=("Gin",), substitutions=(Substitution("Margarine", "Butter"),))
    )
    assert store.user("zoë") == replace(user, pantry=("Lime", "Rum"), substitutions=())


def test_the_history_is_newest_last_and_a_new_rating_replaces_the_old(store, ontology):
    store.rate("ana", GIMLET, 2)
    store.add_profiles(Profile("ana", history=(Cooked(SOUP),)))
    store.rate("bo", GIMLET, 1)
    store.rate("ana", recipe_from_json({"title": "Tea", "ingredients": ["tea"]}), 3)
    store.rate("ana", GIMLET, 5)
    store.add_profiles(Profile("ana", history=(Cooked(GIMLET),)))
    user = store.user("ana", ontology)
    assert titles(user.history) == ["Leek Soup", "Tea", "Gimlet"]
    assert [(recipe.title, stars) for recipe, stars in user.ratings] == [("Tea", 3), ("Gimlet", 5)]
    assert user.history[-1].ingredients[0].food == ontology.require("gin")
    assert len(store.library(ontology)) == 0


@pytest.mark.parametrize("stars", [0, 6, 2.5, "3", True, float("nan")])
def test_a_bad_rating_stores_nothing(store, stars):
    with pytest.raises(StoreError, match="from 1 to 5"):
        store.add_profiles(Profile("ana", history=(Cooked(SOUP, 4), Cooked(GIMLET, stars))))
    assert store.users() == []


def test_a_rated_recipe_outlives_its_deletion_until_the_user_goes_too(store):
    store.add_recipes({"a": [GIMLET, SOUP]})
    store.rate("Anastasia", GIMLET, 4)
    store.delete_recipes([1, 2])
    assert (store.entries(), titles(store.user("anastasia").history)) == ([], ["Gimlet"])
    assert store.add_recipes({"a": [GIMLET]}) == (1, 0, 0)
    store.delete_recipes([1])
    store.delete_user("anastasia")
    assert [word for word in (b"Gimlet", b"Anastasia", b"Leek") if word in store.path.read_bytes()] == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda store: sql(store, "PRAGMA user_version = 99"), "newer softchef.*version 99"),
        (lambda store: sql(store, "PRAGMA application_id = 7"), "another program's"),
        (lambda store: store.path.write_bytes(b"my diary " * 500), "damaged or is not a store"),
        (lambda store: store.path.write_bytes(store.path.read_bytes()[:9000]), "damaged or is not a store"),
    ],
    ids=["newer", "foreign", "text", "cut short"],
)
def test_a_file_that_is_not_this_store_is_refused_untouched(store, spoil, message):
    store.add_recipes({"a": [GIMLET]})
    spoil(store)
    before = store.path.read_bytes()
    for use in (store.users, lambda: store.rate("ana", SOUP, 3), lambda: store.delete_recipes([1])):
        with pytest.raises(StoreError, match=message):
            use()
    assert (store.path.read_bytes(), list(store.path.parent.iterdir())) == (before, [store.path])


def test_a_damaged_recipe_is_noticed_and_can_be_deleted(store, ontology):
    store.add_recipes({"a": [GIMLET, SOUP]})
    store.path.write_bytes(store.path.read_bytes().replace(b"6 cl gin", b"9 cl gin"))
    with pytest.raises(StoreError, match="softchef library delete 1"):
        store.library(ontology)
    store.delete_recipes([1])
    assert titles(store.library(ontology)) == ["Leek Soup"]


@pytest.fixture
def first_version(store):
    """A store as format 1 wrote it. This dump never changes."""
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(Path(__file__).with_name("store_v1.sql").read_text(encoding="utf-8"))
    return store


def assert_whole(store, ontology):
    (recipe,) = store.library(ontology)
    assert (recipe.title, recipe.steps, recipe.kind, recipe.servings, recipe.minutes) == (
        "Café Rum",
        ("Stir.",),
        "drink",
        2,
        5,
    )
    assert [(line.food, line.quantity) for line in recipe.ingredients] == [("White rum", 5), ("Coffee", 1)]
    user = store.user("ana")
    assert (user.diets, user.pantry, user.likes, user.dislikes) == (
        ("vegan",),
        ("Gin",),
        ("Lime",),
        ("Mint",),
    )
    assert (user.substitutions, titles(user.history)) == ((("Gin", "Vodka", True),), ["Café Rum", "Toast"])
    assert (user.ratings, store.names()) == (((user.history[0], 4),), {"red stuff": "Hot sauce"})


def test_a_store_of_the_first_version_opens_whole_and_knows_its_recipes(first_version, ontology):
    assert_whole(first_version, ontology)
    assert first_version.add_recipes({"a": first_version.drafts()}).added == 0


@pytest.mark.parametrize("dump", ["store_v2.sql", "store_v3.sql"])
def test_a_store_of_a_later_version_opens_with_its_verdicts(store, ontology, dump):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(Path(__file__).with_name(dump).read_text(encoding="utf-8"))
    (verdict,) = store.verdicts("ben")
    assert (verdict.action, verdict.kept_title, verdict.swaps) == (
        "correct",
        "Tea Rum",
        (("Coffee", "Tea", True),),
    )
    assert {number: name.lower() for number, name in store.keepers().items()} == {verdict.kept: "ben"}
    store.undo("ben")
    assert_whole(store, ontology)


def test_a_dish_has_one_rating_and_old_ones_are_kept_until_it_is_rated_again(store, ontology):
    def gimlet(title, spirit, size):
        return make_draft(
            title, [f"{6 * size} cl {spirit}", f"{size} lime{'s' * (size > 1)}"], [f"Shake {size}."]
        )

    def stars():
        return [stars for _, stars in store.user("ana", ontology).ratings]

    # Format 2 stored no case, and each size of an adaptation had a rating of its own.
    old = [Cooked(gimlet("Adaptation of Gimlet", "rum", size), size) for size in (1, 2)]
    store.add_profiles(Profile("ana", history=(*old, Cooked(gimlet("Gimlet", "gin", 1), 3))))
    assert (stars(), len(store.profile("ana").history)) == ([2, 3], 3)
    store.rate("ana", gimlet("Rum Gimlet", "rum", 4), 5, "Gimlet", ontology)
    store.rate("ana", gimlet("Rum Gimlet", "rum", 4), 4, "Gimlet", ontology)
    store.rate("ana", gimlet("Daiquiri", "rum", 1), 1, "Daiquiri", ontology)
    assert (stars(), len(store.profile("ana").history)) == ([3, 4, 1], 3)


KEPT = ("CREATE TABLE kept (recipe_id INTEGER NOT NULL REFERENCES recipes)", "INSERT INTO kept VALUES (2)")


def test_a_later_version_upgrades_the_store_and_its_tables_keep_their_recipes(
    first_version, ontology, monkeypatch
):
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, KEPT])
    assert_whole(first_version, ontology)
    assert sql(first_version, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]
    first_version.delete_user("ana")
    assert sql(first_version, "SELECT title FROM recipes") == [("Café Rum",), ("Toast",)]


def test_an_upgrade_that_fails_halfway_changes_nothing(first_version, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, (*KEPT, "not SQL")])
    before = first_version.path.read_bytes()
    with pytest.raises(sqlite3.OperationalError):
        first_version.users()
    assert first_version.path.read_bytes() == before


def test_a_read_only_store_is_read_even_if_it_is_older_and_refuses_writes(
    first_version, ontology, monkeypatch
):
    # File permissions do not bind root, so the file is opened as SQLite opens a write-protected one.
    real = Store._connect
    monkeypatch.setattr(Store, "_connect", lambda self, mode: real(self, "ro" if "w" in mode else mode))
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, KEPT])
    before = first_version.path.read_bytes()
    assert_whole(first_version, ontology)
    with pytest.raises(StoreError, match="set SOFTCHEF_HOME"):
        first_version.rate("ana", SOUP, 3)
    assert first_version.path.read_bytes() == before


def test_a_home_that_cannot_be_made_still_reads(store, ontology):
    store.path.parent.write_text("a file, not a folder")
    assert ("Negroni" in bundled_library(ontology).titles, store.user("ana")) == (True, None)
    with pytest.raises(StoreError, match="set SOFTCHEF_HOME"):
        store.rate("ana", SOUP, 3)


def test_damage_anywhere_in_the_file_is_a_message(store):
    store.add_recipes({"a": [GIMLET]})
    store.add_profiles(Profile("ana", Preferences(diets=("vegan",)), (Cooked(SOUP, 4),)))
    sound, chance, refused = store.path.read_bytes(), random.Random(0), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(150):
        damaged = bytearray(sound)
        damaged[chance.choice(used)] = chance.randrange(256)
        store.path.write_bytes(damaged)
        try:
            store.entries(), store.drafts(), store.names(), store.user("ana")
        except StoreError:
            refused += 1
    assert refused > 20
    store.path.write_bytes(sound)
    sql(store, "UPDATE preferences SET list = 'diats'")
    with pytest.raises(StoreError, match="lists of 'ana' are damaged"):
        store.user("ana")


def test_verdicts_move_to_another_store_with_their_recipes(store, tmp_path, ontology):
    store.add_recipes({"book": [SOUP]})
    store.rate("ana", GIMLET, 2)
    swaps = (JudgedSwap("Vodka", "Gin", True),)
    kept = store.add_verdict(
        "ana", Verdict("correct", "7", "Kamikaze", "Gin.", swaps), GIMLET, "kept: x", 5
    ).kept
    store.add_verdict("ana", Verdict("reject", "1", SOUP.title, "No."), SOUP)
    store.add_verdict("ana", Verdict("accept", str(kept), GIMLET.title, ""), GIMLET)
    path = tmp_path / "ana.json"
    path.write_text(json.dumps(profiles_to_json([store.profile("ana")], ontology)))

    other = Store(tmp_path / "other.sqlite")
    other.add_recipes({"own": [HOSTILE, make_draft("Toast", ["bread"], [])]})
    for _ in range(2):
        other.add_profiles(*read_profiles(path))
    other.add_recipes({"book": [SOUP]})
    gimlet, soup = (other.find_recipe(each.title) for each in (GIMLET, SOUP))
    assert [(each.case_id, each.kept, each.swaps) for each in other.verdicts("ana")] == [
        ("7", gimlet, swaps),
        (str(soup), None, ()),
        (str(gimlet), None, ()),
    ]
    assert other.entries(title="Gimlet")[0].source == "kept: x"
    other.undo("ana", other.verdicts("ana")[2].number)
    other.undo("ana", other.verdicts("ana")[0].number)
    assert (other.find_recipe("Gimlet"), [stars for _, stars in other.user("ana").ratings]) == (None, [2])


def test_an_export_of_the_first_version_is_read_and_a_damaged_verdict_is_refused(tmp_path):
    path, user = tmp_path / "users.json", {"name": "ana", "diets": ["vegan"], "history": []}
    path.write_text(json.dumps({"version": 1, "users": [user]}))
    assert read_profiles(path) == [Profile("ana", Preferences(diets=("vegan",)))]
    for verdict in ({"action": "adore"}, {"action": "reject", "swaps": [{"old": "Gin"}]}):
        path.write_text(json.dumps({"version": 2, "users": [user | {"verdicts": [verdict]}]}))
        with pytest.raises(RecipeError, match="user 1: the verdict"):
            read_profiles(path)


def test_cuisine_and_other_names_are_kept(store, ontology):
    store.add_recipes({"mine": [SOUP._replace(cuisine="Welsh", other_names=("Cawl Cennin",))]})
    (soup,) = store.library(ontology)
    assert (soup.cuisine, soup.other_names) == ("Welsh", ("Cawl Cennin",))
