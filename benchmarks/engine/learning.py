"""Learning on each example's learn split, scored on its eval split; and solving again after a change."""

import re
import shutil
import statistics
import time
from pathlib import Path

import numpy as np

import psl
from benchmarks.engine.processes import EXAMPLES, print_header, print_row, run_java, run_ours

_METRICS = {"epinions": "AUROC", "citeseer": "accuracy", "cora": "accuracy", "drug-drug-interaction": "AUROC"}
_CHANGES = 20


def learning(scratch: Path, java_limit: float) -> None:
    """Learning and then inference, whole process. Java PSL runs only on epinions, which it can finish."""
    print_header(
        "Program", "Ours s", "Metric", "Given weights", "Learned", "Java s", "Java's learned", "Times"
    )
    for name, metric in _METRICS.items():
        folder = shutil.copytree(EXAMPLES / name, scratch / name, copy_function=shutil.copyfile)
        folder.chmod(0o755)
        config, score = folder / f"{name}.json", re.compile(rf"{metric}: ([\d.]+)")
        given, ours = run_ours(config, folder / "ours", repeats=1), run_ours(config, folder / "ours", True, 3)
        peer = ["", "", ""]
        if (
            name == "epinions"
            and (java := run_java(config, folder / "java", java_limit, learn=True)).finished
        ):
            peer = [
                f"{java.seconds:.1f}",
                score.findall(java.output)[-1][:6],
                f"{java.seconds / ours.seconds:.1f}",
            ]
        print_row(
            name,
            f"{ours.seconds:.2f}",
            metric,
            *(score.findall(run.output)[-1][:6] for run in (given, ours)),
            *peer,
        )


def layer(scratch: Path, java_limit: float) -> None:
    """One-digit addition in batches of 32 that are never the same: the layer's pass forwards and back."""
    import torch

    from examples.digit_addition import addition
    from psl.layer import Layer

    torch.manual_seed(0)
    torch.set_num_threads(1)
    added = Layer(addition(["ones"]), "Digit", "Total")
    digits = (3 * torch.randn(200, 32, 2, 10)).softmax(-1).flatten(2)
    labels = torch.nn.functional.one_hot(torch.randint(19, (200, 32)), 19)
    losses = {
        "Energy": lambda given, label: added.energy(given, labels={"Total": label}),
        "Through the optimum": lambda given, label: (added(given) - label) ** 2,
    }
    print_header("Loss", "Milliseconds an example")
    for name, loss in losses.items():
        times = []
        for given, label in zip(digits, labels, strict=True):
            started = time.process_time()
            loss(given.requires_grad_(), label).sum().backward()
            times.append(time.process_time() - started)
        print_row(name, f"{1000 * statistics.median(times) / 32:.3f}")


def changes(scratch: Path, java_limit: float) -> None:
    """Ten observations get new values. Medians over 20 such changes, in one warm process."""
    print_header("Program", "Again ms", "Ground and solve ms", "Times", "With reading ms", "Times")
    for name, predicate in (("citeseer", "HasCat"), ("jester", "Rating")):
        config, reading, solving, again = EXAMPLES / name / f"{name}.json", [], [], []
        for _ in range(5):
            started = time.perf_counter()
            model = psl.load(config)
            loaded = time.perf_counter()
            (base := model.compile()).solve()
            reading.append(time.perf_counter() - started)
            solving.append(time.perf_counter() - loaded)

        database, random = base.grounding.database, np.random.default_rng(1)
        table = database.tables[predicate.upper()]
        for _ in range(_CHANGES):
            rows = random.choice(np.flatnonzero(table.variables < 0), 10, replace=False)
            changed = list(
                zip(
                    *database.decode(predicate.upper(), table.arguments[rows]), random.random(10), strict=True
                )
            )
            started = time.perf_counter()
            result = base.change(observe={predicate: changed}).solve()
            again.append(time.perf_counter() - started)
            if not result.solved:
                raise RuntimeError(f"{name}: {result}")
        quick, *slow = (1000 * statistics.median(each) for each in (again, solving, reading))
        print_row(
            name, f"{quick:.1f}", *(cell for each in slow for cell in (f"{each:.0f}", f"{each / quick:.1f}"))
        )
