"""Java PSL's options and method names: which have a meaning here, and what it is."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from psl.errors import DataError, suggest
from psl.files.documents import Node
from psl.files.project import LEARN, Options, Project

HONOURED = frozenset(
    {
        "admmreasoner.maxiterations",
        "aucevaluator.representative",
        "aucevaluator.threshold",
        "categoricalevaluator.categoryindexes",
        "categoricalevaluator.representative",
        "continuousevaluator.representative",
        "continuousrandomgridsearch.maxlocations",
        "discreteevaluator.representative",
        "discreteevaluator.threshold",
        "eval.closetruth",
        "eval.includeobs",
        "gpp.maxiterations",
        "gradientdescent.numsteps",
        "gridsearch.weights",
        "pam.throw",
        "parallel.numthreads",
        "random.seed",
        "randomgridsearch.maxlocations",
        "runtime.db.intids",
        "runtime.inference",
        "runtime.inference.method",
        "runtime.inference.output.groundrules",
        "runtime.inference.output.groundrules.path",
        "runtime.inference.output.results",
        "runtime.inference.output.results.dir",
        "runtime.learn",
        "runtime.learn.method",
        "runtime.learn.output.model.path",
        "runtime.log.level",
        "runtime.output.atoms.all",
        "runtime.validation",
        "votedperceptron.numsteps",
    }
)

#: The nearest of our learners, and its loss, for each of Java PSL's.
_LEARNERS: dict[str, tuple[str, str | None]] = {
    **{name: (name, None) for name in ("loss", "perceptron", "search")},
    **dict.fromkeys(
        (
            "StructuredPerceptron",
            "Energy",
            "MaxLikelihoodMPE",
            "LazyMaxLikelihoodMPE",
            "MaxPiecewisePseudoLikelihood",
            "MaxPseudoLikelihood",
            "VotedPerceptron",
        ),
        ("perceptron", None),
    ),
    "SquaredError": ("loss", "squared"),
    "BinaryCrossEntropy": ("loss", "cross-entropy"),
    **dict.fromkeys(
        (
            *("GridSearch", "RandomGridSearch", "GuidedRandomGridSearch", "ContinuousRandomGridSearch"),
            *("Hyperband", "GaussianProcessPrior", "RankSearch", "InitialWeightRankSearch"),
            *("InitialWeightGridSearch", "InitialWeightRandomGridSearch", "InitialWeightHyperband"),
        ),
        ("search", None),
    ),
}
_SOLVERS = (
    *("admm", "cvxpy", "ADMMInference", "MPEInference", "LazyMPEInference", "SGDInference"),
    *("SGDStreamingInference", "DCDInference", "DCDStreamingInference", "DualBCDInference"),
    *("DistributedDualBCDInference", "GradientDescentInference", "GurobiInference"),
)
_OPTION = re.compile(r"([^=:\s]+)\s*[=:\s](.*)")
_GRADIENT_STEPS = ("gradientdescent.numsteps", "votedperceptron.numsteps")
_SEARCH_STEPS = (
    "randomgridsearch.maxlocations",
    "continuousrandomgridsearch.maxlocations",
    "gpp.maxiterations",
)


def parse_options(lines: Iterable[str], source: Path) -> Options:
    """From lines as `-D` and properties files have them: `key=value`, `key: value` or `key value`."""
    options = {}
    for line in map(str.strip, lines):
        if line and line[0] not in "#!":
            if not (parts := _OPTION.fullmatch(line)):
                raise DataError(f"{source}: {line!r} sets no option.", "Write key=value.")
            options[parts[1].lower()] = Node(parts[2].strip(), source, line, (parts[1],))
    return options


def ignored(project: Project) -> list[str]:
    own = (options for each in project.declarations.values() for _, options, _ in each.evaluations)
    keys = (key for options in (*project.options.values(), *own) for key in options)
    return list(dict.fromkeys([*project.ignored, *(key for key in keys if key not in HONOURED)]))


def solver_named(name: str) -> str:
    return "cvxpy" if _known("solver", name, _SOLVERS) == "cvxpy" else "admm"


def learner_settings(project: Project, name: str) -> dict[str, Any]:
    """The arguments of `learn`."""
    spelling = _known("learner", name, _LEARNERS)
    method, loss = _LEARNERS[spelling]
    settings: dict[str, Any] = {"method": method, "loss": loss}
    for key in _SEARCH_STEPS if method == "search" else _GRADIENT_STEPS:
        if node := project.option(LEARN, key):
            settings["steps"] = node.number(int, 1)
    if node := project.option(LEARN, "random.seed"):
        settings["seed"] = node.number(int, -(2**53))
    if (node := project.option(LEARN, "gridsearch.weights")) and method == "search":
        settings["grid"] = [part.number(float) for part in node.split(":")]
    return settings


def _known(what: str, name: str, spellings: Iterable[str]) -> str:
    """Class names may come with their Java package."""
    for spelling in spellings:
        if spelling.lower() == name.rpartition(".")[2].lower():
            return spelling
    raise DataError(
        f"Unknown {what} {name!r}.", suggest(name, spellings, f"Choose from {', '.join(spellings)}.")
    )
