"""`softchef run` and `softchef rerun`."""

import csv
import hashlib
import json
import socket
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from lxml import etree

from caselib import read_library
from cbr import Query
from cbr.evaluation.queries import seeded_queries
from softchef import Chef
from softchef.competition import job, spreading
from softchef.foods import load_foods

from .serving import RECIPES

SPIRITS, FRUITS = ("Gin", "Vodka", "Tequila", "Brandy", "Rum"), ("Lime", "Apple", "Honey", "Lemon", "Mint")
QUERIES = [f"d={spirit}&u={fruit}" for spirit, fruit in product(SPIRITS, FRUITS)]


@pytest.fixture
def run(softchef):
    Path("bar.jsonl").write_text("".join(json.dumps(recipe) + "\n" for recipe in RECIPES))

    def run(queries, *options, out="out", status=0):
        Path("queries.txt").write_text("\n".join(queries))
        library = () if "--library" in options else ("--library", "bar.jsonl")
        return softchef("run", "queries.txt", "--out", out, *library, *map(str, options), status=status)

    return run


def files(folder="out"):
    """All but the summary, which has the times."""
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.name != "summary.csv"}


def summary(folder="out"):
    with Path(folder, "summary.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def foods_in(path):
    return set(etree.parse(path).xpath("reuse/recipe/ingredients/ingredient/@food"))


def test_failures_are_reported_and_the_rest_keep_their_numbers(run, softchef):
    queries = ["d=Gin|Lime%20juice&u=Rum", "d=vodak", "nonsense", "d=Gin&diet=no+alcohol", "d=Tomato"]
    said = run(queries, status=2).stderr
    assert "query 2 (queries.txt, line 2): bad input: unknown food 'vodak'" in said
    assert "answered 2 of 5" in said
    assert sorted(files()) == ["0001.xml", "0005.xml", "manifest.json"]
    assert (
        files()["0001.xml"]
        == softchef("ask", queries[0], "--library", "bar.jsonl", "--format", "xml").stdout_bytes
    )
    rows = summary()
    assert [row["status"] for row in rows] == ["answered", "bad input", "bad input", "no answer", "answered"]
    assert (rows[0]["case"], rows[0]["changes"], rows[4]["changes"]) == (RECIPES[0]["title"], "1", "0")
    assert float(rows[0]["milliseconds"]) > 0
    hashes = {name: hashlib.sha256(files()[name]).hexdigest() for name in ("0001.xml", "0005.xml")}
    assert json.loads(files()["manifest.json"])["answers"] == hashes
    run(queries[3:], "--overwrite", status=3)
    assert sorted(files()) == ["0002.xml", "manifest.json"]


def test_an_answer_that_fails_validation_gets_no_file(run, monkeypatch):
    to_xml = job.to_xml
    monkeypatch.setattr(job, "to_xml", lambda answer: to_xml(answer).replace('food="Gin"', ""))
    assert "'food' is required" in run(["d=Gin", "d=Vodka", "d=vodak"], status=1).stderr
    assert sorted(files()) == ["0002.xml", "manifest.json"]


def test_processes_a_cluster_and_a_rerun_all_give_the_same_bytes(run, softchef, monkeypatch):
    from distributed import LocalCluster

    softchef("user", "add", "ana", "--diet", "vegan")
    queries = [*QUERIES, "d=Apple+juice&user=ana"]
    options = ("--steps", "edited", "--servings", "2")
    run(queries, *options, "--jobs", 1)
    assert len(files()) == len(queries) + 1
    assert "Honey" not in foods_in(f"out/{len(queries):04}.xml")
    run(queries, *options, "--jobs", 2, out="processes")
    # Left to itself, Dask opens its status ports on the machine's network address.
    loopback = {"host": "127.0.0.1", "protocol": "tcp"}
    loopback |= dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **loopback) as cluster:
        run(queries, *options, "--scheduler", cluster.scheduler_address, out="cluster")
        monkeypatch.setattr(spreading, "package_hashes", iter([{"code": "ours"}, *[{}] * 9]).__next__)
        refused = run(queries, "--scheduler", cluster.scheduler_address, out="other", status=2)
        assert "another version" in refused.stderr
    Path("queries.txt").unlink()
    assert (
        f"all {len(queries)} answers have the same bytes" in softchef("rerun", "out", "--out", "again").stderr
    )
    assert files() == files("processes") == files("cluster") == files("again")


def test_a_rerun_says_what_has_changed(run, softchef):
    run(["d=Tomato", "d=Vodka"])
    Path("bar.jsonl").write_text(Path("bar.jsonl").read_text().replace("3 tomatoes", "4 tomatoes"))
    said = softchef("rerun", "out/manifest.json", "--out", "again", status=1).stderr
    assert "changed since that run: library" in said
    assert "differ: 0001.xml\n" in said
    assert "another folder" in softchef("rerun", "out", "--out", "out/", status=2).stderr
    for text, cause in (("{", "not JSON"), ("[]", "manifest.json"), ('{"version": 99}', "newer softchef")):
        Path("bad.json").write_text(text)
        assert cause in softchef("rerun", "bad.json", "--out", "again", status=2).stderr


def test_an_interrupted_run_resumes_with_only_what_is_left(run, monkeypatch):
    run(QUERIES, out="whole")
    ask, asked, stops_at = Chef.ask, [], [15]

    def interruptible(chef, query, **options):
        asked.append(str(query))
        if len(asked) in stops_at:
            raise KeyboardInterrupt
        return ask(chef, query, **options)

    monkeypatch.setattr(Chef, "ask", interruptible)
    assert "10 of 25 are done" in run(QUERIES, status=130).stderr
    assert "manifest.json" not in files()
    Path("out/0003.xml").write_bytes(files()["0003.xml"][:200])
    Path("out/.unfinished").write_bytes(files()[".unfinished"][:-9])
    assert "resuming after 8 of 25" in run(QUERIES).stderr
    assert asked[15:] == [QUERIES[2], *QUERIES[9:]]
    assert files() == files("whole")
    assert [row["query"] for row in summary()] == QUERIES

    stops_at.append(len(asked) + 15)
    run(QUERIES, status=130)
    assert "--overwrite" in run(QUERIES, "--units", "us", status=2).stderr
    assert "resuming" not in run(QUERIES, "--units", "us", "--overwrite").stderr


def test_another_run_s_answers_go_only_with_overwrite(run, softchef):
    run(["d=vodak"], status=2)
    run(QUERIES[:3])
    before = files()
    for queries in (["d=vodak"], QUERIES[:2], QUERIES[:4]):
        assert "--overwrite" in run(queries, status=2).stderr
    run(QUERIES[:1], out="other")
    assert "--overwrite" in softchef("rerun", "other", "--out", "out", status=2).stderr
    assert files() == before
    run(QUERIES[:3])
    assert files() == before

    Path("out/0002.xml").write_bytes(before["0002.xml"] + b"<!-- my note -->")
    assert "0002.xml" in run(QUERIES[:3], status=2).stderr
    assert b"my note" in files()["0002.xml"]
    softchef("rerun", "other", "--out", "out", "--overwrite")
    assert files() == files("other")


def test_a_folder_takes_one_run_at_a_time(run, monkeypatch):
    ask, seconds = Chef.ask, []
    command = [sys.executable, "-m", "softchef", "run", "queries.txt", "--out", "out", "--overwrite"]

    def with_a_second_run(chef, query, **options):
        if not seconds:
            seconds.append(
                subprocess.run([*command, "--library", "bar.jsonl"], capture_output=True, text=True)
            )
        return ask(chef, query, **options)

    monkeypatch.setattr(Chef, "ask", with_a_second_run)
    run(QUERIES[:2])
    assert (seconds[0].returncode, "another run is writing" in seconds[0].stderr) == (2, True)
    assert sorted(files()) == ["0001.xml", "0002.xml", "manifest.json"]
    # A killed run leaves the file behind, but not the lock.
    Path("out/.lock").touch()
    run(QUERIES[:2])


def test_files_that_no_run_wrote_are_never_lost(run):
    run(QUERIES[:2])
    Path("out/2017.xml").write_text("<mine/>")
    run(QUERIES[:1], "--overwrite")
    assert sorted(files()) == ["0001.xml", "2017.xml", "manifest.json"]
    Path("out/summary.csv").write_text("my,own")
    before = files()
    assert "in the way" in run(QUERIES[:1], "--overwrite", status=2).stderr
    assert (files(), Path("out/summary.csv").read_text()) == (before, "my,own")
    assert "can be written" in run(QUERIES[:1], out="bar.jsonl", status=2).stderr


def test_a_title_stays_text_in_a_spreadsheet(run):
    Path("bar.jsonl").write_text(json.dumps(RECIPES[1] | {"title": '=SUM(1,"2")'}))
    run(["d=Vodka"])
    assert summary()[0]["case"] == '\'=SUM(1,"2")'


def test_the_mixology_list_holds_whatever_a_query_says(run):
    listed = {"Gin", "White rum", "Lemon juice", "Simple syrup"}
    Path("list.txt").write_text("\n".join(listed))
    own = "a=Vodka|Gin|Lime+juice|Lemon+juice|Simple+syrup"
    run(["d=Gin", "d=Rum&u=Gin", own, f"d=Vodka&{own}", "d=Vodka&missing=3"], "--have", "list.txt", status=3)
    assert [row["status"] for row in summary()] == ["answered"] * 3 + ["no answer"] * 2
    assert all(foods_in(path) <= listed | {"Ice cube"} for path in Path("out").glob("*.xml"))
    assert "White rum" not in foods_in("out/0003.xml")
    assert etree.parse("out/0002.xml").findtext("query") == "d=Rum&u=Gin"


def test_a_missing_scheduler_is_bad_input(run, monkeypatch):
    monkeypatch.setattr("psl.workers._CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert "No Dask scheduler" in run(QUERIES[:1], "--scheduler", address, status=2).stderr


@pytest.mark.parametrize("name", ["cocktails", "sandwich", "salad"])
def test_answers_on_the_contest_s_libraries_meet_the_contest_s_schema(run, shared_data, name):
    library, ontology = shared_data / "ccc" / f"ccc_{name}.xml", shared_data / "wikitaaable" / "food.rdf"
    foods = load_foods([ontology])
    queries = [str(Query(**each)) for each in seeded_queries(read_library(library, foods), foods, 20, seed=7)]
    run(queries, "--library", library, "--ontology", ontology, status=None)
    assert {row["status"] for row in summary()} <= {"answered", "no answer"}
    schema = etree.XMLSchema(file=str(shared_data / "ccc" / "CccSystemOutput.xsd"))
    answers = list(Path("out").glob("*.xml"))
    assert len(answers) >= 10
    for path in answers:
        schema.assertValid(etree.parse(path))
