import copy
import functools
import os
import random
import shutil
import subprocess
import sys

import lark
import numpy as np
import pytest

import psl
from psl import cache
from psl.facts import index_kernels
from psl.facts.table import Table
from psl.language import grammar
from psl.native import linking, store
from tests.psl import sample_kernels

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
    monkeypatch.setattr(store, "_compiled", lambda modules: next(codes))
    assert store._object_files() == store._object_files() == [b"first", b"second"]
    path = min(folders[1].iterdir())
    path.write_bytes(damage(path.read_bytes()))
    assert store._object_files() == store._object_files() == [b"third", b"fourth"]


def test_with_nowhere_to_write_it_works_and_says_what_to_do(folders, monkeypatch, caplog):
    del folders[1]
    monkeypatch.setattr(store, "_compiled", lambda modules: [b"first", b"second"])
    assert store._object_files() == [b"first", b"second"]
    assert "SOFTCHEF_HOME" in caplog.text


@pytest.mark.parametrize("fault", ["compile", "link"])
def test_ordinary_njit_takes_over_when_machine_code_fails(folders, monkeypatch, caplog, fault):
    monkeypatch.setattr(store, "mode", "stored")
    monkeypatch.setattr(store, "_linked", store._linked.__wrapped__)
    monkeypatch.setattr(linking, "_linker", functools.cache(linking._linker.__wrapped__))
    if fault == "compile":
        monkeypatch.setattr("sys.executable", "false")
    else:
        monkeypatch.setattr(store, "_compiled", lambda modules: [b"no code"] * 2)
    assert _found_afresh(monkeypatch) == [2, -1]
    assert caplog.text.count("could not be built") == 1


def _found_afresh(monkeypatch):
    monkeypatch.setattr(index_kernels.find_rows, "_entry", None)
    monkeypatch.setattr(index_kernels.fill_index, "_entry", None)
    return Table(np.arange(20).reshape(10, 2)).find(np.array([[4, 5], [5, 4]], np.int32)).tolist()


@pytest.mark.parametrize("shared", [None, b"cannot be loaded"])
def test_llvmlite_links_where_no_shared_library_can(monkeypatch, request, caplog, shared):
    codes = store._object_files()
    request.getfixturevalue("folders")
    monkeypatch.setattr(store, "mode", "stored")
    monkeypatch.setattr(store, "_linked", functools.cache(store._linked.__wrapped__))
    monkeypatch.setattr(store, "_compiled", lambda modules: codes)
    monkeypatch.setattr(linking, "_linker", functools.cache(linking._linker.__wrapped__))
    monkeypatch.setattr(linking, "shared_library", lambda codes: shared)
    assert _found_afresh(monkeypatch) == [2, -1]
    assert not caplog.text


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("ld"), reason="There is no linker.")
def test_a_later_run_imports_none_of_the_libraries_that_build_the_caches():
    script = """import sys, psl
model = psl.Model(); model.predicate("P", 1).target(["a"]); model.add("1: !P(A)")
print(model.infer().energy, *{"lark", "llvmlite", "numba"} & set(sys.modules))"""
    command, environment = [sys.executable, "-c", script], os.environ | {"PSL_KERNELS": "stored"}
    outputs = [subprocess.check_output(command, env=environment, text=True) for _ in range(2)]
    assert outputs[1] == "0.0\n"


def test_a_stored_kernel_does_what_its_python_does(monkeypatch):
    address_of = linking.linked_by_llvm("samples", store._compiled([sample_kernels.__name__]))
    monkeypatch.setattr(store, "mode", "stored")
    monkeypatch.setattr(store, "_linked", lambda library: address_of)
    generator = np.random.default_rng(1)
    for start, stop in [(0, 9), (2, 4), (4, 2), (7, 9)]:
        given = sample_kernels.Arrays(
            generator.integers(0, 2**32, 5, np.uint32),
            generator.random(5) < 0.5,
            generator.random(5, np.float32),
            generator.random(5) + 2j,
            generator.random((5, 3)),
        )
        expected = copy.deepcopy(given)
        total = sample_kernels.mix.function(expected, start, stop, 0.25)
        assert sample_kernels.mix(given, start, stop, 0.25) == pytest.approx(total, rel=1e-12)
        for array, expected_array in zip(given, expected, strict=True):
            np.testing.assert_allclose(array, expected_array, rtol=1e-6)


def test_a_kernel_that_can_raise_is_refused(tmp_path, monkeypatch):
    source = "from psl.native import kernel\n@kernel\ndef positive(number: int) -> None: assert number > 0"
    (tmp_path / "raising_kernels.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(RuntimeError, match="can raise"):
        store._compiled(["raising_kernels"])


def test_checked_kernels_notice_an_index_out_of_bounds():
    script = """import numpy as np; from psl.facts.table import Table
Table(np.zeros((9, 2))).find(np.zeros((1, 2), np.int32), [0, 7])"""
    environment = os.environ | {"PSL_KERNELS": "checked"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "IndexError" in done.stderr


def test_the_stored_tables_parse_as_lark_does(folders):
    grammar.tables.cache_clear()
    fresh = psl.parse_rules(RULES)
    grammar.tables.cache_clear()
    assert psl.parse_rules(RULES) == fresh and len(fresh) == 2 and any(folders[1].iterdir())

    parser = lark.Lark(grammar.GRAMMAR.read_text(), start="rule", parser="lalr", lexer="basic")
    rules = [
        "1.5e2 : P ( A , 'b' ) & ! Q ( A ) && A != B -> R ( B ) | ( S ( A ) ) ^2",
        "2 P ( + A , B , + C ) / |A| - @Max [ 1. , .5 ] * - Q ( B ) <= 1 . { A : P ( A ) } { C : A % C }",
    ]
    words = [*" ".join(rules).split(), "\n", "/* a\nb */", "# c\n", "?", "==", "<<", "~", "'", "^"]
    generator, accepted = random.Random(1), 0
    for _ in range(2000):
        rule = generator.choice(rules).split()
        at = generator.randrange(len(rule))
        rule[at : at + generator.randrange(3)] = generator.choices(words, k=generator.randrange(3))
        text = generator.choice(["", " ", " \n"]).join(rule)
        try:
            expected = _plain(parser.parse(text))
            accepted += 1
        except lark.UnexpectedInput as error:
            is_early = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            expected = None if is_early else (error.line, error.column)
        try:
            found = _plain(grammar.tree_of(list(grammar.tokens_of(text))))
        except grammar.UnexpectedError as error:
            found = error.token and (error.token.line, error.token.column)
        assert found == expected, text
    assert accepted > 200


def _plain(node):
    if isinstance(node, str):
        return node.type, str(node), node.line, node.column
    return [node.data if isinstance(node, lark.Tree) else node.name, *map(_plain, node.children)]
