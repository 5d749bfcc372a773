"""What is left on the disk after a deletion, and what becomes of a deleted user's recipes."""

import json
import random
from pathlib import Path

import pytest

from caselib import Store, StoreError, shelf
from caselib.draft import make_draft
from caselib.store import Profile
from softchef import Chef

from .test_server import local_client

SECRET = {
    "title": "Quillfeather Punch",
    "ingredients": ["5 cl gin", "2 cl lime juice", "1 tsp xyzzyberry"],
    "steps": ["Shake it as Grandmother Ottoline did."],
}


def holders(home, *words):
    """The files that hold any of the words, as text or as NumPy stores strings."""
    needles = [word.encode(encoding) for word in words for encoding in ("utf-8", "utf-32-le")]
    files = (path for path in home.rglob("*") if path.is_file())
    return {path.parent.name for path in files if any(each in path.read_bytes().lower() for each in needles)}


def test_a_deleted_recipe_or_user_is_nowhere_in_the_home(softchef, tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(home := tmp_path / "fresh"))
    words = ("quillfeather", "xyzzyberry", "ottoline")
    Path("secret.json").write_text(json.dumps(SECRET))
    softchef("library", "check", "secret.json")
    softchef("library", "import", "secret.json", "book.jsonl")
    softchef("ask", "--want", "gin", "--avoid", "lime")
    assert holders(home, *words) >= {"fresh", "libraries", "cases"}
    softchef("library", "delete", SECRET["title"])
    assert not holders(home, *words)

    book = ("--library", "book.jsonl", "--user", "Perpetua")
    softchef("user", "add", "Perpetua", "--diet", "nut-free")
    softchef("answer", "correct", "d=Gin", *book, "--title", SECRET["title"], "--step", SECRET["steps"][0])
    assert SECRET["title"] in softchef("ask", "d=Gin", *book, "--steps", "edited").stdout
    softchef("library", "list")
    assert holders(home, *words) >= {"fresh", "libraries"}
    softchef("user", "delete", "Perpetua", "--kept", "delete")
    assert not holders(home, *words, "perpetua")

    # Neither deletion has cost the other libraries their caches.
    monkeypatch.setattr(shelf, "_packed", None)
    softchef("library", "check", "book.jsonl")


def test_no_row_that_sqlite_has_moved_stays_in_the_file(own_home):
    chance, store = random.Random(0), Store()
    titles = [f"Dish{chance.getrandbits(60)}x" for _ in range(3000)]
    store.add_recipes(
        {"a": [make_draft(title, ["1 lime"], ["Stir." * chance.randint(1, 60)]) for title in titles]}
    )
    gone = chance.sample(range(len(titles)), 2400)
    # It takes several rounds for pages to be merged and their rows moved.
    for start in range(4):
        store.delete_recipes(at + 1 for at in gone[start::4])
    data = store.path.read_bytes().lower()
    assert [titles[at] for at in gone if titles[at].lower().encode() in data] == []


@pytest.fixture
def kept(softchef):
    """Ana keeps two recipes of her own, and one that Ben keeps too."""
    Store().add_profiles(Profile("ana"), Profile("ben"), Profile("cy"))
    chef = Chef("book.jsonl")
    shared, answer = chef.ask(want="honey", avoid="gin"), chef.ask(want="gin", user="ana", steps="edited")
    chef.correct(answer, title="Ana's Usual")
    chef.keep(chef.ask(want="gin", servings=8, avoid="honey", user="ana", steps="edited"))
    for name in ("ana", "ben"):
        chef.accept(shared, name)
    assert list(Store().keepers().values()) == ["ana"] * 3


@pytest.mark.parametrize(
    ("options", "keepers", "count"),
    [
        (["--kept", "delete"], ["ben"], 1),
        (["--kept", "leave"], ["ben"], 3),
        (["--give-to", "CY"], ["ben", "cy", "cy"], 3),
    ],
)
def test_a_user_s_kept_recipes_go_where_they_say(softchef, kept, options, keepers, count):
    softchef("user", "delete", "ana", *options)
    assert (sorted(Store().keepers().values()), len(Store().entries())) == (keepers, count)
    Store().undo("ben")
    assert len(Store().entries()) == count - 1


def test_a_user_with_kept_recipes_stays_until_they_choose(softchef, kept):
    before = Store().profile("ana")
    said = softchef("user", "delete", "ana", status=2).stderr
    assert "Ana's Usual" in said and "--give-to" in said
    for options in (["--give-to", "ana"], ["--give-to", "di"], ["--give-to", "cy", "--kept", "delete"]):
        softchef("user", "delete", "ana", *options, status=2)
    with pytest.raises(StoreError, match="choose one"):
        Store().delete_user("ana", "burn")
    with local_client(library=(Path("book.jsonl"),)) as client:
        assert client.delete("/api/users/ana").status_code == 409
        assert Store().profile("ana") == before
        assert client.delete("/api/users/ana?to=cy").status_code == 204
    assert "cy" in Store().keepers().values()
