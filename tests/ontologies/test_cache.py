import os

from ontologies import cache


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
