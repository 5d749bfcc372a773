import functools
import os
import subprocess
import sys

import numpy as np
import pytest

import psl
from psl import cache
from psl.facts import index_kernels
from psl.facts.table import Table
from psl.language.grammar import lark_parser
from psl.native import store

RULES = "1: P(A) & A != 'b' -> Q(A) ^2  Q(+A) / |A| <= 0.5 . {A: P(A)}"


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The first cannot be made, as in a read-only install."""
    (tmp_path / "file").touch()
    folders = [tmp_path / "file" / "cache", tmp_path / "cache"]
    monkeypatch.setattr(cache, "_folders", lambda: folders)
    return folders


@pytest.mark.parametrize("damage", [lambda code: code[:-1], lambda code: code[:-1] + b"?", lambda code: b""])
def test_damaged_machine_code_is_compiled_again(folders, monkeypatch, damage):
    codes = iter([[b"first", b"second"], [b"third", b"fourth"]])
    monkeypatch.setattr(store, "_compiled", lambda shares: next(codes))
    assert store._object_files() == store._object_files() == [b"first", b"second"]
    path = min(folders[1].iterdir())
    path.write_bytes(damage(path.read_bytes()))
    assert store._object_files() == store._object_files() == [b"third", b"fourth"]


def test_with_nowhere_to_write_it_works_and_says_what_to_do(folders, monkeypatch, caplog):
    del folders[1]
    monkeypatch.setattr(store, "_compiled", lambda shares: [b"first", b"second"])
    assert store._object_files() == [b"first", b"second"]
    assert "SOFTCHEF_HOME" in caplog.text


@pytest.mark.parametrize("fault", ["compile", "link"])
def test_ordinary_njit_takes_over_when_machine_code_fails(folders, monkeypatch, caplog, fault):
    monkeypatch.setattr(store, "mode", "stored")
    monkeypatch.setattr(store, "_linked", store._linked.__wrapped__)
    monkeypatch.setattr(store, "_linker", functools.cache(store._linker.__wrapped__))
    if fault == "compile":
        monkeypatch.setattr("sys.executable", "false")
    else:
        monkeypatch.setattr(store, "_compiled", lambda shares: [b"no code"] * len(shares))
    monkeypatch.setattr(index_kernels.find_rows, "_entry", None)
    monkeypatch.setattr(index_kernels.fill_index, "_entry", None)
    table = Table(np.arange(20).reshape(10, 2))
    assert table.find(np.array([[4, 5], [5, 4]], np.int32)).tolist() == [2, -1]
    assert caplog.text.count("could not be built") == 1


def test_checked_kernels_notice_an_index_out_of_bounds():
    script = """import numpy as np; from psl.facts.table import Table
Table(np.zeros((9, 2))).find(np.zeros((1, 2), np.int32), [0, 7])"""
    environment = os.environ | {"PSL_KERNELS": "checked"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "IndexError" in done.stderr


def test_the_stored_grammar_parses_as_a_fresh_one(folders):
    parsed = []
    for _ in range(2):
        lark_parser.cache_clear()
        parsed.append((lark_parser().source_path, psl.parse_rules(RULES)))
    (built, fresh), (loaded, stored) = parsed
    assert built != loaded and fresh == stored and len(fresh) == 2
