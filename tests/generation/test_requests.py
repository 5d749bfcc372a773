import json
import subprocess
import sys

import pytest

from generation import Request, WriterError, read_requests

GIMLET = {"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"]}


def read(tmp_path, text):
    (tmp_path / "r.jsonl").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_requests(tmp_path / "r.jsonl")


def test_every_field_is_read(tmp_path):
    case = GIMLET | {"steps": ["Shake."]}
    fields = {"calories": "Low", "history": ["Sour", case], "case": case, "avoid": "mint, basil", "seed": "7"}
    (request,) = read(tmp_path, json.dumps(GIMLET | fields))
    assert (request.calories, request.avoid, request.seed) == ("low", ("mint", "basil"), 7)
    assert [recipe.title for recipe in request.history] == ["Sour", "Gimlet"]
    assert request.case.steps == ("Shake.",)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + json.dumps(GIMLET) + "\r\n\r\n",
        json.dumps({"Title": "Gimlet", " INGREDIENTS": "6 cl gin\n2 cl lime juice"}),
        json.dumps(GIMLET | {"id": 3, "case": None, "calories": ""}),
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [Request("Gimlet", ("6 cl gin", "2 cl lime juice"))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no requests"),
        (b"\xff\xfe{", "save it as UTF-8"),
        (json.dumps(GIMLET) + "\n{", "line 2: .* is not JSON"),
        ("[" * 100_000, "too deep"),
        ("[1]", "is no request"),
        ('{"title": "Air"}', "list the foods"),
        ('{"ingredient": ["gin"]}', 'did you mean "ingredients"'),
        (json.dumps(GIMLET | {"calories": "huge"}), "choose among: low, medium, high"),
        (json.dumps(GIMLET | {"seed": 1.5}), "give a whole number"),
        (json.dumps(GIMLET | {"history": 3}), "give a list of recipes"),
        (json.dumps(GIMLET | {"case": 3}), "line 1"),
        (json.dumps({"ingredients": [1, "gin"]}), "give strings"),
        (json.dumps({"ingredients": ["gin"] * 201}), "200 at most"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_say_where_and_what(tmp_path, text, message):
    with pytest.raises(WriterError, match=message):
        read(tmp_path, text)


def test_a_missing_file(tmp_path):
    with pytest.raises(WriterError, match="give the path"):
        read_requests(tmp_path / "none.jsonl")


def test_edited_steps_must_be_a_list():
    with pytest.raises(WriterError, match='"fallback" is'):
        Request("Gimlet", ["gin"], fallback="Shake.")


def test_importing_the_package_leaves_torch_alone():
    subprocess.run(
        [sys.executable, "-c", "import generation, sys; assert 'torch' not in sys.modules"], check=True
    )


def test_changes_must_be_pairs():
    with pytest.raises(WriterError, match="give pairs"):
        Request("Soup", ["1 leek"], changes=["leek"])
