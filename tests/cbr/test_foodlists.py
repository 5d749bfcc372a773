"""Pantries, names and pairs, as people type them and as spreadsheets save them."""

import pytest

from cbr import QueryError
from cbr.query.foodlists import read_foods, read_names, read_pairs


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        return tmp_path / "list.txt"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "gin\nlime\n",
        "gin\rlime\r",
        "Pantry:\r\nGIN\r\n\r\n2 limes",
        "gin, limes",
        "gin;lime;;",
        "Bar:\n- gin (half a bottle)\n\nFridge:\n- [x] limes",
        "Bar: gin\nFridge: limes",
        "1. Gin\n2. Lime",
        "gin\t0,7 l\nlime\t3",
        "gin: 1 bottle\nlimes: 3",
        "What we have,,\n,,\nAmount,Item,Where\n1 bottle,gin,bar\n,,\n3,limes,fridge",
        'My pantry\n"Food";"Note"\n"gin";"dry, mostly"\n"lime";""',
    ],
)
def test_pantries(file, foods, text):
    assert read_foods(file(text), foods) == ["Gin", "Lime"]


def test_utf_16(file, foods):
    assert read_foods(file("cachaça\r\n", "utf-16"), foods) == ["Cachaça"]


def test_no_food_above_a_heading_is_lost(file, foods):
    assert {"Gin", "Lime"} <= set(read_foods(file("gin\nFood\nlime"), foods))


def test_a_pantrys_unknown_foods_are_named_together(file, foods):
    with pytest.raises(QueryError, match=r"line 2.*vodak.*Vodka.*\n.*line 4.*peanut buter"):
        read_foods(file("gin\nvodak\nlime\npeanut buter"), foods)


@pytest.mark.parametrize(
    "text",
    [
        "butter,olive oil\nmilk,cream",
        "source,target\nbutter,olive oil\nmilk,cream\n",
        'My swaps\r\n\r\nNew;Old;Note\r\nolive oil;butter;"good,\r\nmostly"\r\n;;\r\ncream;milk;\r\n',
        '"old"\t"new"\n"butter"\t"olive oil"\nmilk\tcream',
        "Use,Instead of\nolive oil,butter\ncream,milk",
        "\tSubstitute_Ingredient\tOriginal_Ingredient\n\tolive oil\tbutter\n2\tcream\tmilk",
        "butter;olive oil;good, mostly\nmilk;cream;rich, thick",
    ],
)
def test_pairs(file, text):
    assert read_pairs(file(text)) == [("butter", "olive oil"), ("milk", "cream")]


def test_half_a_pair_is_refused(file):
    with pytest.raises(QueryError, match="line 2"):
        read_pairs(file("butter,oil\nmilk\n"))


@pytest.mark.parametrize(
    "text",
    [
        "2%_milk\napple, dried",
        'name\r\n2%_milk\r\n"apple, dried"\r\n',
        "Candidates;\nid;Name\n1;2%_milk\n2;apple, dried",
    ],
)
def test_names_keep_their_spelling(file, text):
    assert read_names(file(text)) == ["2%_milk", "apple, dried"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gin\n" * 600_000, "limit of 2 MB"),
        ("gin\n" * 10_100, "10,000 names"),
        ("gin;rum\n" * 6000, "10,000 names"),
    ],
    ids=["bytes", "lines", "names"],
)
def test_a_long_pantry_is_refused_before_its_names_are_read(tmp_path, foods, monkeypatch, text, message):
    read = []
    monkeypatch.setattr("cbr.query.foodlists._food", lambda name, ontology: read.append(name) or "Gin")
    (tmp_path / "pantry.txt").write_text(text)
    with pytest.raises(QueryError, match=message):
        read_foods(tmp_path / "pantry.txt", foods)
    assert len(read) <= 1


@pytest.mark.parametrize("read", [read_names, read_pairs])
def test_an_endless_list_is_refused(tmp_path, read):
    (tmp_path / "list.csv").write_text("gin,rum\n" * 200_001)
    with pytest.raises(QueryError, match="200,000 lines"):
        read(tmp_path / "list.csv")
