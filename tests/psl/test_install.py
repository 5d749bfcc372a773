import sys
import tomllib
from pathlib import Path

import pytest

import psl
from tests.psl.programs import small_model

ROOT = Path(__file__).parents[2]


def needs(path):
    project = tomllib.loads(path.read_text())["project"]
    return {
        *project["dependencies"],
        *(each for own in project["optional-dependencies"].values() for each in own),
    }


def test_the_engine_alone_asks_for_the_releases_that_softchef_does():
    assert needs(ROOT / "engine" / "pyproject.toml") < needs(ROOT / "pyproject.toml")


@pytest.mark.parametrize(
    ("library", "module"), [("cvxpy", "psl.solving.exact"), ("optuna", "psl.learning.search")]
)
def test_a_missing_extra_is_named(monkeypatch, library, module):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    model = small_model("1: !X(A)", X={"a": None})
    with pytest.raises(psl.PslError, match=f"pip install {library}"):
        model.infer("cvxpy") if library == "cvxpy" else model.learn("search", metric=lambda result: 0)
