import os
import resource

import pytest

from ontologies import cache
from ontologies.cache import code_hash


def test_the_least_recently_used_and_the_stale_entries_make_room(tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_TOPIC_BYTES", 3500)
    computed = []

    def get(key):
        cache.cached_json("topic", key, lambda: computed.append(key) or "x" * 1000)

    def age(seconds):
        for entry in (tmp_path / "cache" / "topic").iterdir():
            os.utime(entry, (entry.stat().st_mtime - seconds,) * 2)

    for key in "abcadacb":
        get(key)
        age(10)
    assert "".join(computed) == "abcdb"
    age(cache.MAX_IDLE_SECONDS)
    get("e")
    assert len(list((tmp_path / "cache" / "topic").iterdir())) == 1


def test_only_its_owner_can_read_an_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path))
    cache.cached_json("topic", "key", lambda: "a family secret")
    assert [entry.stat().st_mode & 0o777 for entry in (tmp_path / "cache" / "topic").iterdir()] == [0o600]


def test_a_full_disk_costs_only_the_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        found = cache.cached_json("topic", "key", lambda: "x" * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (found, list((tmp_path / "cache" / "topic").iterdir())) == ("x" * 1000, [])


@pytest.mark.parametrize("name", ["top.py", "deep/er/module.py", "data/words.toml", "rules/default.psl"])
def test_an_edit_at_any_depth_changes_the_code_hash(tmp_path, name):
    hashes = set()
    for version in ("old", "new"):
        file = tmp_path / version / name
        file.parent.mkdir(parents=True)
        file.write_text(version)
        hashes.add(code_hash(tmp_path / version))
    assert len(hashes) == 2
