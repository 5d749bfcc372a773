"""The store under kills, full disks and other writers, with real processes."""

import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import PureWindowsPath

import pytest

from caselib import Store
from caselib.draft import make_draft
from caselib.store.database import address_of

PRELUDE = """
import itertools, os, resource, signal, sys
from caselib import Store, StoreError
from caselib.draft import make_draft
store = Store(sys.argv[1])
def batch(name, size):
    return [make_draft(f"{name} {number}", ["1 lime"], ["Stir. " * 500]) for number in range(size)]
"""


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store.sqlite")


def start(store, code, *arguments):
    command = [sys.executable, "-c", PRELUDE + code, store.path, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def assert_sound(store):
    with store.reading() as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []


def test_a_kill_at_any_moment_loses_nothing_acknowledged_and_leaves_no_half_import(store):
    code = """
for number in itertools.count():
    name = f"{sys.argv[2]}-{number}"
    store.add_recipes({name: batch(name, 20)})
    store.rate("ana", batch(name, 1)[0], 4)
    print(name, flush=True)
"""
    chance, acknowledged = random.Random(0), []
    for run in range(6):
        with start(store, code, str(run)) as writer:
            acknowledged.append(writer.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            acknowledged += [line.strip() for line in writer.stdout if line.endswith("\n")]
        sources = [entry.source for entry in store.entries()]
        assert {sources.count(name) for name in (*acknowledged, *sources)} == {20}
        assert {f"{name} 0" for name in acknowledged} <= {
            recipe.title for recipe, _ in store.user("ana").ratings
        }
        assert_sound(store)


def test_a_kill_after_part_of_an_import_has_reached_the_file_is_rolled_back(store):
    store.rate("ana", make_draft("Kept", ["1 lime"], []), 5)
    size = store.path.stat().st_size
    code = """
from caselib.store import recipes
real = recipes.insert
recipes.insert = lambda *args, **named: real(*args, **named) > 1500 and os.kill(os.getpid(), signal.SIGKILL)
store.add_recipes({"big": batch("big", 2000)})
"""
    with start(store, code) as writer:
        assert writer.wait() == -signal.SIGKILL
    assert store.path.stat().st_size > size
    assert (store.entries(), store.user("ana").history[0].title) == ([], "Kept")
    assert_sound(store)


def test_a_full_disk_gives_a_message_and_loses_nothing(store):
    store.rate("ana", make_draft("Kept", ["1 lime"], []), 5)
    code = """
resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
try:
    store.add_recipes({"big": batch("big", 200)})
except StoreError as error:
    print(error)
"""
    with start(store, code) as writer:
        assert "the disk is full" in writer.communicate()[0]
    assert (store.entries(), store.user("ana").history[0].title) == ([], "Kept")
    assert_sound(store)


def test_two_processes_make_the_store_and_write_at_once(store):
    code = """
print("ready", flush=True)
sys.stdin.readline()
added = 0
for shared, own in zip(batch("shared", 30), batch(sys.argv[2], 30)):
    added += store.add_recipes({"a": [shared, own]}).added
    store.rate("ana", own, 3)
print(added)
"""
    with start(store, code, "first") as first, start(store, code, "second") as second:
        assert [first.stdout.readline(), second.stdout.readline()] == ["ready\n"] * 2
        first.stdin.close()
        second.stdin.close()
        assert int(first.stdout.read()) + int(second.stdout.read()) == 90
    assert (len(store.entries()), len(store.user("ana").ratings), store.users()) == (90, 60, ["ana"])
    assert_sound(store)


def test_many_threads_share_one_store(store):
    def rate_and_read(number):
        name = f"cook {number % 4}"
        store.rate(name, make_draft(f"Dish {number}", ["1 lime"], []), 5)
        return f"Dish {number}" in [recipe.title for recipe in store.user(name).history]

    with ThreadPoolExecutor(16) as pool:
        assert all(pool.map(rate_and_read, range(64)))
    assert [len(store.user(name).ratings) for name in store.users()] == [16] * 4


def test_a_store_on_a_windows_share_has_an_address_that_sqlite_takes():
    assert address_of(PureWindowsPath(r"\\server\home\a b#.sqlite")) == "file:////server/home/a%20b%23.sqlite"
    assert address_of(PureWindowsPath(r"C:\home\store.sqlite")) == "file:///C:/home/store.sqlite"
