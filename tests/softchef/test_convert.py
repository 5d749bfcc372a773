import json
from itertools import permutations
from pathlib import Path

from tests.softchef.conftest import RECIPES


def recipes_in(output):
    return [{name: json.loads(line)[name] for name in RECIPES[0]} for line in output.splitlines()]


def test_a_chain_through_any_two_formats_keeps_the_recipes(softchef):
    for chain in permutations(("ccc", "jsonld", "cooklang"), 2):
        Path("now").write_text(Path("book.jsonl").read_text())
        for to in (*chain, "jsonl"):
            Path("now").write_text(softchef("convert", "now", "--to", to).stdout)
        assert recipes_in(Path("now").read_text()) == RECIPES


def test_a_bad_recipe_is_a_warning_and_a_bad_file_is_an_error_with_no_output(softchef, caplog):
    Path("more.jsonl").write_text('{"title": "Air"}\n{"title": "Tea", "ingredients": ["tea"]}')
    assert len(softchef("convert", "book.jsonl", "more.jsonl", "--to", "jsonl").stdout.splitlines()) == 3
    assert caplog.messages == ["left out: more.jsonl, line 1: 'Air' has no ingredients; list them"]
    Path("cut.xml").write_text("<recipes>")
    result = softchef("convert", "book.jsonl", "cut.xml", "--to", "ccc", status=2)
    assert (result.stdout, "cut.xml, line 1" in result.stderr) == ("", True)


def test_out_gives_each_recipe_a_file_inside_the_folder_and_replaces_none(softchef):
    Path("odd.jsonl").write_text(json.dumps({"title": "../../a/" + "🍋é" * 200, "ingredients": ["1 lemon"]}))
    Path("out").mkdir()
    Path("out/Monday Soup.cook").write_text("Mine, with @salt.")
    for _ in range(2):
        softchef("convert", "book.jsonl", "odd.jsonl", "--to", "cooklang", "--out", "out")
    names = sorted(path.name[:15] for path in Path("out").iterdir())
    assert names == ["Harbour Light.c", "Monday Soup (2)", "Monday Soup.coo", "a é é é é é é é"]
    assert Path("out/Monday Soup.cook").read_text() == "Mine, with @salt."
    assert "cannot write" in softchef("convert", "out", "--to", "ccc", "--out", "book.jsonl", status=2).stderr
