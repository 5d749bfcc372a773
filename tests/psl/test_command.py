import gzip
import json
import os
import signal
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import psl
from benchmarks.engine.generated import linear_hinges, skewed_joins
from psl.cli import main

RULES = "3: Friends(A, B) & Smokes(A) -> Smokes(B) ^2\n1: !Smokes(A) ^2\n"
DATA = """predicates:
  Friends/2: closed
  Smokes/1: [open, {types: [UniqueStringID]}]
observations:
  Friends: friends.txt
  Smokes: [smokes.txt]
targets:
  Smokes: targets.txt
truth:
  Smokes: truth.txt
"""
FRIENDS = "Ann\tZoë\t1.0\nAnn\tno\t0.5\n"
EXPECTED = "Zoë\t0.75\nno\t0.375\n"
LEGACY = ["--infer", "--model", "m.psl", "--data", "m.data", "--output", "out"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    files = {
        "m.psl": RULES,
        "m.data": DATA,
        "friends.txt": FRIENDS,
        "smokes.txt": "Ann\n",
        "targets.txt": "Zoë\nno\n",
    }
    for name, text in {**files, "truth.txt": "Zoë\t0.9\nno\t0.45\n"}.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def config(**changes):
    smokes = {"observations": ["smokes.txt"], "targets": ["targets.txt"], "truth": ["truth.txt"]}
    return {
        "rules": "m.psl",
        "predicates": {"Friends/2": {"observations": ["friends.txt"]}, "Smokes/1": smokes},
    } | changes


def test_legacy_files(folder):
    assert main(LEGACY) == 0
    assert [(path.name, path.read_text()) for path in (folder / "out").iterdir()] == [
        ("SMOKES.txt", EXPECTED)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "c.json",
            """{ # comments of
            'rules': ["3: Friends(A, B) & Smokes(A) -> Smokes(B) ^2 # all", '1: !Smokes(A) ^2',], // three
            /* kinds */ "predicates": {
                "Friends": {"arity": 2,
                    "observations": {"all": [["Ann", "Zoë"]], "infer": [["Ann", "no", 0.5]]}},
                "Smokes": {"types": ["String"], "observations": [["Ann", 1]], "targets": "targets.txt",},
            }}""",
        ),
        (
            "c.yaml",
            """rules: ['3: Friends(A, B) & Smokes(A) -> Smokes(B) ^2']
infer: {rules: ['1: !Smokes(A) ^2']}
predicates:
  Friends/2: {observations: [friends.txt]}
  Smokes/1: {observations: [[Ann]], targets: [[Zoë], [no]]}""",
        ),
    ],
)
def test_configs(folder, monkeypatch, name, text):
    (folder / name).write_text(text)
    monkeypatch.chdir(folder.parent)
    assert main(["--config", str(folder / name), "--output", str(folder / "out")]) == 0
    assert (folder / "out/SMOKES.txt").read_text() == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FRIENDS,
        FRIENDS.replace("\n", "\r\n"),
        "\n\t\t\n Ann \t Zoë\t1 \n\nAnn\tno\t.5\t",
        FRIENDS.replace(".", ","),
        FRIENDS.replace("0.5", "5,0E-01"),
        "Ann\u00a0\tZoë\t1\n\ufeffAnn\t\u202fno\t0.5",
    ],
)
def test_data_as_people_save_it(folder, text):
    (folder / "friends.txt").write_bytes(text.encode())
    assert main(LEGACY) == 0
    assert (folder / "out/SMOKES.txt").read_text() == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "friends.txt",
            FRIENDS.replace("\t", ","),
            "friends.txt:1:1: Friends: the fields seem to be set apart by commas",
        ),
        (
            "friends.txt",
            "\n" + FRIENDS.replace("0.5", "5"),
            "friends.txt:3:8: Friends: the value '5' is not in [0, 1]",
        ),
        ("friends.txt", "from\tto\tvalue\n" + FRIENDS, "title row"),
        ("friends.txt", FRIENDS + "Ann\tBo\n", "friends.txt:3:1"),
        ("friends.txt", "Ann\t\t0.5\n", "empty"),
        ("friends.txt", "Ann\tZoë\n\n\tno\t0.5\n", "friends.txt:3:2: Friends: the first field is empty"),
        ("friends.txt", FRIENDS * 2, "friends.txt:3:1: FRIENDS('Ann', 'Zoë') is listed twice"),
        ("friends.txt", FRIENDS.encode("cp1252"), "UTF-8"),
        ("friends.txt", "Ann\tno\n".encode("utf-16-le"), "UTF-8"),
        ("friends.txt", gzip.compress(b"0" * 10**6, mtime=0), "not compressed"),
        ("friends.txt", "from\tto\n1\t2\n2\t3\n", "friends.txt:1:1: Friends: this seems to be a title row"),
        ("friends.txt", FRIENDS.replace("0.5", "NaN"), "the value 'NaN' is not in"),
        ("m.data", DATA.replace("friends.txt", "x" * 300), "There is no file"),
        ("m.data", DATA.replace("friends.txt", '"a\\0b"'), "There is no file"),
        (
            "m.data",
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "aliases",
        ),
        ("m.psl", RULES.replace("3:", "0,3:"), "decimal point"),
        ("m.psl", RULES + "1: !Smokes(‘no’)", "straight quotes"),
        ("m.psl", RULES + "/* " * 50_000, "m.psl:3:1: This comment never ends"),
        ("m.psl", RULES + "Smokes(+A) <= |A|" + " + 1" * 500 + " .", "nested too deeply"),
        ("m.psl", RULES + "Smokes(+A) <= |A|" + " * 1e12" * 20 + " .", "larger than 1e+12"),
        ("smokes.txt", "Ann,1.0\n", "commas"),
        ("smokes.txt", "no\n", "targets.txt:2:1: SMOKES('no') is both observed and a target"),
        ("m.data", DATA.replace("friends.txt", "lost.txt"), "m.data:5:12: There is no file lost.txt"),
        ("m.data", DATA.replace("targets:", "target:"), "Did you mean targets?"),
        ("m.data", DATA.replace("[open,", "[closed,"), "takes no targets"),
        (
            "m.data",
            DATA.replace("UniqueStringID", "Integer"),
            "smokes.txt:1:1: Smokes: 'Ann' is not a whole number",
        ),
        ("m.data", DATA.replace("closed", "[closed, {implementation: os.system}]"), "names code to run"),
        ("m.data", DATA + "truth: {}\n", "given twice"),
        ("m.data", "[" * 200 + "]" * 200, "nested too deeply"),
        ("m.data", "- " * 100_000, "nest"),
        ("m.data", "", "declares no predicates"),
        ("m.psl", "# nothing", "has no rules"),
        ("m.psl", RULES + "Smokes(A) >= 2 .", "cannot all hold"),
    ],
    ids=lambda each: ascii(each)[:40],
)
def test_bad_input(folder, capsys, name, content, message):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert main(LEGACY) == 2
    assert message in capsys.readouterr().err
    assert not list(folder.glob("out/*"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"rules": "' + '\\"' * 100_000, "not JSON"),
        ('{"rules": ["1: !X(A)"], "predicates": {"X/1": {"targets": [["\\ud83d"]]}}}', "surrogate"),
        ('{"rules": ["1: !X(A)",\n"1: !X(A)",\n"1: !X("], "predicates": {}}', "c.json:3:"),
    ],
    ids=["unclosed", "surrogate", "line"],
)
def test_bad_configs(folder, capsys, text, message):
    (folder / "c.json").write_text(text)
    assert main(["-c", "c.json"]) == 2
    assert message in capsys.readouterr().err


def test_a_file_over_the_limit_is_not_read(folder, capsys):
    os.truncate(folder / "m.psl", 101 << 20)
    assert main(LEGACY) == 2
    assert "m.psl is over 100 MB" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("friends.txt", '"Ann"\t"Zoë"\n"Ann"\t"no"\n', "differ only in quotes"),
        (
            "friends.txt",
            FRIENDS.replace("ë", "e\u0308"),
            r"friends.txt:1:5: 'Zoe\u0308' and 'Zo\xeb', at targets.txt:1:1",
        ),
        ("m.psl", RULES + "Smokes('Zoe\u0308') .", "m.psl:3:8"),
    ],
)
def test_a_constant_that_two_files_spell_differently(folder, capsys, name, text, message):
    (folder / name).write_text(text)
    (folder / "c.json").write_text(json.dumps(config()))
    assert main(["-c", "c.json", "--derive", "Smokes"]) == 2
    assert message in capsys.readouterr().err
    document = config()
    for key, own in document["predicates"].items():
        own["types"] = ["String"] * int(key[-1])
    (folder / "c.json").write_text(json.dumps(document))
    assert main(["-c", "c.json", "--derive", "Smokes"]) == 0


def test_what_only_looks_like_a_title_or_quoting_is_data(folder):
    (folder / "friends.txt").write_text('Ann\t"x"\nAnn\t1\nAnn\t2\n')
    (folder / "targets.txt").write_text('1\n"x"\n2\nx\n')
    assert psl.load("m.psl", "m.data").infer()["Smokes"] == pytest.approx(
        {("1",): 0.75, ('"x"',): 0.75, ("2",): 0.75, ("x",): 0}
    )


def test_yaml_aliases_and_java_psls_single_dashes(folder):
    (folder / "m.data").write_text(DATA.replace("targets.txt", "&t targets.txt").replace("truth.txt", "*t"))
    assert main(["-infer", "-model", "m.psl", "-data", "m.data", "-output", "out"]) == 0
    assert (folder / "out/SMOKES.txt").read_text() == EXPECTED


@pytest.mark.parametrize(
    "flags", [["--output", "."], ["--groundrules", "m.psl"], ["--satisfaction", "truth.txt"]]
)
def test_no_input_is_overwritten(folder, capsys, flags):
    (folder / "SMOKES.txt").symlink_to("smokes.txt")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main([*LEGACY, *flags]) == 2
    assert "is an input" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_write_that_fails_leaves_the_earlier_results(folder):
    assert main(LEGACY) == 0
    script = """import resource, sys, psl.cli
resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))
sys.exit(psl.cli.main())"""
    done = subprocess.run([sys.executable, "-B", "-c", script, *LEGACY], capture_output=True, text=True)
    assert done.returncode == 2 and "Cannot write out/SMOKES.txt" in done.stderr
    assert [path.read_text() for path in (folder / "out").iterdir()] == [EXPECTED]


def test_a_section_for_learning_switches_it_on(folder, capsys):
    (folder / "c.json").write_text(json.dumps(config(learn={"options": {"gradientdescent.numsteps": 5}})))
    assert main(["-c", "c.json", "-o", "out"]) == 0
    assert [path.name for path in (folder / "out").iterdir()] == ["c-learned.psl"]


def test_a_rule_without_effect_is_named(folder, capsys):
    (folder / "m.psl").write_text(RULES + "5: Friends('ann', B) -> Smokes(B)")
    assert main(LEGACY) == 0
    assert (
        "1 rule(s) have no ground rule, and so no effect. The first is at m.psl:3:1"
        in capsys.readouterr().err
    )


def test_values_are_written_to_nine_places(folder):
    values = [0, 1, 0.1, 1e-5, 0.123456789, 0.9999999996, 4e-10]
    document = {
        "rules": ["Y(A) = X(A) ."],
        "predicates": {
            "X/1": {"observations": list(enumerate(values))},
            "Y/1": {"targets": [[at] for at in range(len(values))]},
        },
    }
    (folder / "c.json").write_text(json.dumps(document))
    assert main(["-c", "c.json", "-o", "out"]) == 0
    written = (folder / "out/Y.txt").read_text().split()[1::2]
    assert written == ["0.0", "1.0", "0.1", "0.00001", "0.123456789", "1.0", "0.0"]


def mangled(text, random):
    pieces = [*"[]{}:,'\"\\#&*!|-/.\t\n 0é", "", "null", "1e999", "\\u0000", "\\ud800", "[]", "{}", "- "]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text))
        text = text[:at] + random.choice(pieces) + text[at + random.choice([0, 1, 1, 9, 999]) :] or " "
    return text


@pytest.mark.parametrize("name", ["c.json", "c.yaml", "m.data", "m.psl", "friends.txt"])
def test_mangled_files_give_only_our_errors(folder, name):
    document = config(
        options={"admmreasoner.maxiterations": 500, "runtime.inference.output.results.dir": "out"}
    )
    document["predicates"]["Smokes/1"] |= {
        "types": ["String"],
        "observations": {"infer": [["Ann", 1]]},
        "evaluations": [{"evaluator": "auc", "options": {"aucevaluator.threshold": 0.5}}],
    }
    is_config, random = name.startswith("c."), Random(0)
    text = json.dumps(document) if is_config else (folder / name).read_text()
    statuses = set()
    for _ in range(60):
        (folder / name).write_text(mangled(text, random))
        statuses.add(main(["-c", name, "-o", "out"] if is_config else LEGACY))
    assert 2 in statuses and statuses <= {0, 2}


def test_a_config_cannot_name_code(folder, capsys):
    document = config()
    document["predicates"]["Similar/2"] = {"function": "os.system"}
    (folder / "c.json").write_text(json.dumps(document))
    assert main(["-c", "c.json"]) == 2
    assert "names code to run" in capsys.readouterr().err


def test_options_without_meaning_are_named_once(folder, capsys):
    options = {"admmreasoner.stepsize": 2, "runtime.db.type": "H2", "pam.throw": False}
    (folder / "c.json").write_text(json.dumps(config(options=options, infer={"options": options})))
    assert main(["-c", "c.json", "-D", "sgd.learningrate=1", "--postgres", "--infer", "SGDInference"]) == 0
    out, err = capsys.readouterr()
    assert out == "SMOKES('Zoë') = 0.75\nSMOKES('no') = 0.375\n"
    names = [
        "admmreasoner.stepsize",
        "runtime.db.type",
        "sgd.learningrate",
        "--postgres",
        "SGDInference",
        "pam.throw",
    ]
    assert list(map(err.count, names)) == [1, 1, 1, 1, 1, 0]


def test_learning_writes_rules_that_inference_uses(folder, capsys):
    document = config(options={"runtime.learn.method": "org.linqs.psl.SquaredError"})
    document["predicates"]["Smokes/1"] |= {
        "truth": {"learn": ["truth.txt"]},
        "targets": {"learn": ["targets.txt"], "infer": [["Zoë"], ["no"]]},
    }
    (folder / "c.json").write_text(json.dumps(document))
    assert main(["-c", "c.json", "-o", "out"]) == 0
    assert "SquaredError is run as the nearest learner here: loss" in capsys.readouterr().err
    learned = (folder / "out/SMOKES.txt").read_text()
    assert float(learned.split()[1]) == pytest.approx(0.9, abs=0.01)
    assert main([*LEGACY, "--model", "out/c-learned.psl"]) == 0
    assert (folder / "out/SMOKES.txt").read_text() == learned
    assert main(["-c", "c.json", "--infer", "-o", "out"]) == 0
    assert (folder / "out/SMOKES.txt").read_text() == EXPECTED


def test_java_psls_other_spellings(folder, capsys):
    (folder / "p.txt").write_text("eval.includeobs: true\nruntime.log.level warn\nparallel.x = a=b\n")
    flags = ["-4j", "log4j.properties", "-p", "p.txt", "--infer", "GurobiInference", "-e", "continuous"]
    assert main([*LEGACY, *flags, "--eval", "discrete", "--learn", "InitialWeightRankSearch"]) == 0
    out, err = capsys.readouterr()
    assert "MSE" in out and "F1" in out and "Solved" not in err and "--log4j, parallel.x." in err
    document = {"rules": ["1: Y(A) -> Z(A)"], "predicates": {"Y/1": {"observations": [["07"]]}}}
    document["predicates"]["Z"] = {"types": ["Int"], "targets": [["007"]]}
    (folder / "c.json").write_text(json.dumps(document))
    assert main(["-c", "c.json", "-int"]) == 0
    assert capsys.readouterr().out == "Z('7') = 1.0\n"


def test_a_rule_that_java_psl_reads_otherwise_is_named_once(folder, capsys):
    (folder / "m.psl").write_text(RULES + "0.1: Smokes(B) = 1 - 0.5 * Friends('Ann', B) ^2")
    assert main([*LEGACY, "--learn"]) == 0
    assert capsys.readouterr().err.count("m.psl:3:1: Java PSL joins neighbouring numbers") == 1


def test_learning_alone_writes_the_satisfactions_under_its_weights(folder):
    assert main(["--learn", *LEGACY[1:], "--satisfaction", "s.txt"]) == 0
    written = {line.split("\t")[0] for line in (folder / "s.txt").read_text().splitlines()[1:]}
    assert written == {line.split(":")[0] for line in (folder / "out/m-learned.psl").read_text().splitlines()}


def test_no_more_digits_are_written_than_are_right(folder):
    path = skewed_joins(300_000, np.random.default_rng(0)).write(folder / "large")
    assert main(["-c", str(path), "-o", "out"]) == 0
    written = [line.split()[-1] for line in (folder / "out/TRUSTS.txt").read_text().splitlines()]
    last_place = 10.0 ** (2 - max(map(len, written)))
    errors = np.abs(np.array(written, float) - psl.load(path).infer(tolerance=1e-8).columns("Trusts")[1])
    assert errors.max() < min(10 * last_place, 1e-3)


def test_reports(folder, capsys):
    assert (
        main(
            [*LEGACY, "--eval", "ContinuousEvaluator", "--explain", "Smokes('no')", "--satisfaction", "s.txt"]
        )
        == 0
    )
    out = capsys.readouterr().out
    assert "MAE: 0.112500" in out and "down    0.7500  1: !SMOKES('no') ^2" in out
    assert "1.0\ttrue\t!SMOKES('no')\t0.625" in (folder / "s.txt").read_text().splitlines()
    assert main([*LEGACY, "--estimate"]) == 0
    assert capsys.readouterr().out.split()[:2] == ["2", "terms"]


def test_ground_rules_are_written_as_they_print(folder):
    (folder / "m.psl").write_text(
        RULES + "Smokes(+B) <= Friends(A, 'no') + 1 . {B: Friends(A, B) | B == '{0}'}"
    )
    assert main([*LEGACY, "--groundrules", "g.txt"]) == 0
    written = [line.split("\t")[2] for line in (folder / "g.txt").read_text().splitlines()[1:]]
    assert written == [
        each.grounded().body() for each in psl.load("m.psl", "m.data").compile().ground_rules()
    ]
    assert len(written) == 5


def test_targets_can_be_derived(folder):
    (folder / "targets.txt").write_text("")
    assert main([*LEGACY, "--derive", "smokes"]) == 0
    assert (folder / "out/SMOKES.txt").read_text() == EXPECTED


def test_the_iteration_limit_is_a_failure(folder):
    path = linear_hinges(2000, np.random.default_rng(0)).write(folder / "hard")
    assert main(["-c", str(path), "-o", "out", "-D", "admmreasoner.maxiterations=3"]) == 1
    assert [path.name for path in (folder / "out").iterdir()] == ["VOTES.unfinished.txt"]


def test_a_long_run_shows_progress_and_stops_on_ctrl_c(folder):
    path = linear_hinges(300_000, np.random.default_rng(0)).write(folder / "hard")
    command = [sys.executable, "-m", "psl", "-c", path, "-o", "out", "--tolerance", "1e-15"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=restore) as process:
        assert process.stderr.readline().startswith("[")
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130
    assert rest.endswith("psl: Stopped.\n") and "Traceback" not in rest
    assert not list(folder.glob("out/*"))


@pytest.mark.parametrize("size", [1, 7, 200])
@pytest.mark.parametrize("fault", ["", "n3\t\t0.5", "n3\tn4", "n3\tn4\t7", "n3\tn\udcff\t1"])
def test_a_file_read_in_pieces_gives_the_same_facts_or_place(folder, monkeypatch, capsys, size, fault):
    rows = [f"n{at % 37}\tZoë{at % 41}\t0,{at % 9}" for at in range(300)]
    text = "\r\n".join([*rows[:250], "", fault, *rows[250:]])
    (folder / "friends.txt").write_bytes(text.encode("utf-8-sig", "surrogateescape"))
    (folder / "smokes.txt").write_text("".join(f"n{at}\n" for at in range(37)))
    (folder / "targets.txt").write_text("".join(f"Zoë{at}\n" for at in range(41)))
    arguments = [*LEGACY[:-2], "--log", "warn"]
    whole = main(arguments), capsys.readouterr()
    assert "friends.txt:252" in whole[1].err if fault else whole[1].out.count("\n") == 41
    monkeypatch.setattr("psl.files.text._PIECE_BYTES", size)
    assert (main(arguments), capsys.readouterr()) == whole
