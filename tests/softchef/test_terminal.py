"""Help, completion, and output on a terminal, in a pipe and on a full disk."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from softchef import Chef
from softchef.terminal import for_terminal

ADAPTED = ("ask", "--want", "vodka", "--avoid", "gin", "--library", "book.jsonl")


def command(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], stderr=subprocess.PIPE, text=True, check=False, **options
    )


@pytest.mark.parametrize(
    "name", ["", "ask", "substitutes", "serve", "run", "rerun", "write", "convert", "eval"]
)
def test_help_has_an_example(softchef, name):
    assert re.search(rf"^ +softchef {name}", softchef(*name.split(), "--help").stdout, re.MULTILINE)


def test_help_imports_nothing_heavy():
    done = command("-X", "importtime", "-m", "softchef", "--help", stdout=subprocess.DEVNULL)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "psl", "cbr", "caselib", "torch", "fastapi", "rich", "lxml"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("se", "serve"),
        ("ask --want Apple_je", "Apple_jelly"),
        ("ask --diet no", "no-alcohol"),
        ("run --user a", "ana"),
    ],
)
def test_the_shell_is_offered_words_that_work(softchef, typed, offered):
    softchef("user", "add", "Ana")
    asking = {"_SOFTCHEF_COMPLETE": "complete_bash", "COMP_WORDS": f"softchef {typed}"}
    environment = os.environ | asking | {"COMP_CWORD": str(len(typed.split()))}
    assert command("-m", "softchef", env=environment, stdout=subprocess.PIPE).stdout.split() == [offered]
    if typed.startswith("ask"):
        assert softchef(*typed.split()[:-1], offered, status=None).exit_code in (0, 3)


def test_a_terminal_gets_colour_and_signs_at_its_own_width(softchef, monkeypatch):
    answer = Chef("book.jsonl").ask(want="vodka", avoid="gin")
    answer = replace(answer, recipe=replace(answer.recipe, title="[red]Harbour\x1b[2J"))
    for name, value in (("FORCE_COLOR", "1"), ("TERM", "xterm"), ("COLUMNS", "40"), ("NO_COLOR", "")):
        monkeypatch.setenv(name, value)
    shown = for_terminal(answer)
    assert "Shake the \x1b[32mvodka\x1b[0m," in shown
    lines = [line.rstrip() for line in re.sub("\x1b\\[[0-9;]*m", "", shown).splitlines()]
    assert lines[0] == "[red]Harbour[2J"
    assert lines[3:6] == ["  - 5 cl gin", "  + 5 cl vodka", "    2 cl rhubarb juice"]
    assert max(map(len, lines)) <= 40
    piped = softchef(*ADAPTED).stdout
    assert "5 cl vodka  (swapped in)" in piped
    assert "\x1b" not in piped


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_a_message(softchef):
    softchef("user", "add", "ana")
    with Path("/dev/full").open("w") as full:
        done = command("-m", "softchef", "user", "list", stdout=full)
    assert (done.returncode, done.stderr) == (
        1,
        "softchef: cannot write the output: No space left on device\n",
    )
