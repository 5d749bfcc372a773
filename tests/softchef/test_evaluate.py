import json


def test_eval_compares_the_systems(softchef, shared_data):
    options = [
        "--data",
        str(shared_data.resolve()),
        "--queries",
        "20",
        "--rules",
        "default",
        "--rules",
        "baseline",
    ]
    table = json.loads(softchef("eval", "guarantees", *options, "--format", "json").stdout)[
        "Contest libraries"
    ]
    assert table["default"]["answers that break a guarantee"] == 0
    assert table["default"]["drinks within 15%, %"] > table["baseline"]["drinks within 15%, %"]


def test_eval_without_the_data_says_what_it_needs(softchef):
    assert "docs/evaluation.md" in softchef("eval", "--data", "nowhere", status=2).stderr
