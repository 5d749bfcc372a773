import doctest
import re
import shlex
from pathlib import Path

import pytest

from psl.cli import main
from psl.files.loading import read_config, read_legacy
from psl.files.options import HONOURED

DOCS = Path(__file__).parents[2] / "docs" / "psl"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", ["tutorial.md", "python.md", "learning.md"])
def test_python_examples(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_tutorials_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("smokers.json").write_text(blocks("tutorial.md", "json")[0])
    command, shown = blocks("tutorial.md", "console")[0].split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


def test_the_sample_files_are_read(tmp_path):
    config, data = blocks("files.md", "yaml")
    for name, text in {
        "c.yaml": config,
        "d.data": data,
        "model.psl": "1: Knows(A, B) -> Trusts(A, B)",
    }.items():
        (tmp_path / name).write_text(text)
    assert read_config(tmp_path / "c.yaml").evaluations("learn")[0].threshold == 0.4
    assert read_legacy(tmp_path / "model.psl", tmp_path / "d.data").declaration("Trusts").open


def test_the_honoured_options_are_those_listed():
    assert set(re.findall(r"`(.+?)`", (DOCS / "from-java.md").read_text().split("## Options")[1])) == HONOURED
