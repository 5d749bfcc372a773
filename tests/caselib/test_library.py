import gzip
import json
import os

import pytest

from caselib import Library, RecipeError, bundled_library, files, library, read_library, shelf


def recipe(title, *lines, **more):
    return json.dumps({"title": title, "ingredients": lines or ["gin"]} | more) + "\n"


def test_a_folder_is_read_in_order_and_a_bad_file_costs_no_other(tmp_path, ontology, caplog):
    contents = {
        "a.JSON.gz": gzip.compress(recipe("A").encode()),
        "b.xml": b"<recipes>",
        "Desserts/Ice.cook": b"Crush @ice.",
        "c.csv": b"title,ingredients\nC,rum",
        "README.txt": b"not a recipe",
        "page.html": b'<script type="application/ld+json">'
        b'{"@type": "Recipe", "name": "P", "ingredients": "gin"}',
        "page_files/frame.html": b"<html></html>",
        "recipe_files/d.json": recipe("D").encode(),
        ".git/config.json": b"{}",
        "._c.csv": b"\0",
    }
    for name, data in contents.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.csv")
    for _ in ("read", "cached"):
        caplog.clear()
        found = read_library(tmp_path, ontology)
        assert [each.title for each in found] == ["Ice", "A", "C", "P", "D"] == found.titles
        assert found[0].kind == "dessert"
        assert ["b.xml, line 1: not well-formed" in message for message in caplog.messages] == [True]


def test_documents_in_a_folder_are_not_passed_over_in_silence(tmp_path, ontology):
    for name in ("a.json", "Cakes.XLSX", "README.md", "photo.jpg", "soup.docx"):
        (tmp_path / name).write_text(recipe("A"))
    found = read_library(tmp_path, ontology)
    assert found.titles == ["A"]
    assert [problem.rpartition("/")[2] for problem in found.problems] == [
        "Cakes.XLSX: such files are not read; save it as CSV",
        "soup.docx: such files are not read; save it as plain text",
    ]


def test_a_linked_folder_is_read_and_a_broken_link_is_reported(tmp_path, ontology):
    for name in ("book", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere" / "a.json").write_text(recipe("A"))
    (tmp_path / "book" / "more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "book" / "gone.cook").symlink_to(tmp_path / "none")
    found = read_library(tmp_path / "book", ontology)
    assert (found.titles, ["gone.cook: No such file" in problem for problem in found.problems]) == (
        ["A"],
        [True],
    )


def test_running_out_of_memory_is_a_message(read, monkeypatch):
    monkeypatch.setattr("caselib.formats.read_json", lambda *_: bytes(2**62))
    with pytest.raises(RecipeError, match="not enough memory"):
        read("a.json", recipe("Vast"))


def test_a_file_s_name_gives_its_kind_only_to_a_collection(read):
    assert read("my cocktails.jsonl", recipe("A", "shrimp") + recipe("B")).kinds == ["drink", "drink"]
    assert read("Shrimp Cocktail.cook", "Chill the @shrimp.").kinds == ["snack"]


def test_ids_are_unique(read):
    assert read("a.jsonl", recipe("A", id=2) + recipe("B") + recipe("C", id=2)).ids == ["2", "2-2", "2-3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.xml", b"\xef\xbb\xbf \r\n", "is empty"),
        ("a.xlsx", b"PK\x03\x04\x14\x00\x00\x00", "damaged or cut short"),
        ("a.txt", b"Dear diary", "starts no known format"),
        ("a.jsonl.gz", gzip.compress(recipe("A").encode() * 9)[:-9], "damaged or cut short"),
        ("a.jsonl.gz", gzip.compress(b" " * 2**24) * 500, "expands more than 200 times"),
    ],
    ids=["empty", "blank", "binary", "prose", "cut gzip", "8 GB gzip"],
)
def test_a_file_that_holds_no_recipes_is_refused(read, name, content, message):
    with pytest.raises(RecipeError, match=f"{name}.*{message}"):
        read(name, content)


def test_a_missing_file_an_empty_folder_and_a_huge_file_are_refused(tmp_path, ontology):
    with pytest.raises(RecipeError, match="No such file"):
        read_library(tmp_path / "none.xml", ontology)
    with pytest.raises(RecipeError, match="no file in this folder"):
        read_library(tmp_path, ontology)
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(files.FILES.max_bytes + 1)
    with pytest.raises(RecipeError, match="larger than the limit of 1024 MB"):
        read_library(tmp_path / "huge.csv", ontology)


def test_a_file_is_parsed_once_for_each_content_and_ontology(tmp_path, ontology, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path))
    reads, real = [], library.read_drafts
    monkeypatch.setattr(library, "read_drafts", lambda given: reads.append(1) or real(given))
    path = tmp_path / "a.jsonl"
    path.write_text(recipe("A", "2 cl zorblax"))
    first, second = read_library(path, ontology), read_library(path, ontology)
    assert (list(first), first.digest, len(reads)) == (list(second), second.digest, 1)
    for entry in (tmp_path / "cache" / "libraries").iterdir():
        entry.write_bytes(entry.read_bytes()[:-50])
    assert list(read_library(path, ontology)) == list(first)
    named = read_library(path, ontology.with_names({"zorblax": "gin"}))
    assert named[0].ingredients[0].food == ontology.require("gin")
    path.write_text(recipe("B", "2 cl zorblax"))
    changed = read_library(path, ontology)
    assert (changed[0].title, len({first.digest, named.digest, changed.digest})) == ("B", 3)


def test_a_library_is_a_sequence(ontology):
    joined = Library() + bundled_library(ontology) + Library.of([])
    recipes = list(joined)
    assert [joined[at] for at in (0, 59, 60, -1)] == [recipes[at] for at in (0, 59, 60, -1)]
    assert joined[55:65:2] == tuple(recipes[55:65:2])
    assert list(Library.of(recipes)) == recipes
    with pytest.raises(IndexError):
        joined[len(recipes)]


def test_the_food_table_gives_each_recipe_s_foods_without_building_one(read, ontology, monkeypatch):
    joined = read("a.jsonl", recipe("A", "butter or lard", "zorblax")) + bundled_library(ontology)
    recipes = list(joined)
    monkeypatch.setattr(shelf, "Recipe", None)
    for also, foods_of in ((False, lambda line: [line.food]), (True, lambda line: line.also)):
        names, offsets, codes = joined.food_table(also=also)
        table = [[names[code] for code in codes[offsets[at] : offsets[at + 1]]] for at in range(len(joined))]
        assert table == [[food for line in each.ingredients for food in foods_of(line)] for each in recipes]
        assert table[0]


def test_unlinked_names_are_counted_together_and_the_commonest_comes_first(read, ontology):
    found = read("a.jsonl", recipe("A", "1 quux", "gin", "2 cl Zorblax") + recipe("B", "rice with zorblax"))
    assert found.unlinked(ontology) == [(2, "zorblax", "2 cl Zorblax"), (1, "quux", "1 quux")]
