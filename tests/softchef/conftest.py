"""A small cookbook, and a way to run commands on it in a home of its own."""

import json

import pytest
from typer.testing import CliRunner

from softchef.cli import app

RECIPES = [
    {
        "title": "Harbour Light",
        "ingredients": ["5 cl gin", "2 cl rhubarb juice", "1 cl honey", "6 ice cubes"],
        "steps": ["Shake the gin, rhubarb juice and honey with the ice.", "Strain into a glass."],
    },
    {
        "title": "Monday Soup",
        "ingredients": ["2 leeks", "3 parsnips", "1 l water", "1 tsp zorblax"],
        "steps": ["Simmer the leeks and parsnips in the water with the zorblax."],
    },
]


@pytest.fixture
def softchef(tmp_path, monkeypatch, own_home):
    """Run a command in a folder that holds book.jsonl, check its exit status and return its result."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.jsonl").write_text("".join(json.dumps(recipe) + "\n" for recipe in RECIPES))

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result

    return run
