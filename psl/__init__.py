"""Probabilistic soft logic: weighted rules over facts, grounded into hinge terms and solved by ADMM.

Names load on first use, so that `psl --help` need not import numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from psl.compiled import Compiled
    from psl.errors import (
        DataError,
        InfeasibleError,
        NotSolvedError,
        PortingWarning,
        PslError,
        RuleError,
        TooLargeError,
        WorkersLostError,
    )
    from psl.explanation import Explanation
    from psl.files.loading import load
    from psl.ground_rules import GroundRule
    from psl.language.expressions import count, maximum, minimum
    from psl.language.parser import parse_rules
    from psl.language.rules import Rule
    from psl.language.terms import variables
    from psl.learning.evaluation import Evaluation
    from psl.learning.learn import Learned
    from psl.model import Model
    from psl.predicate import Predicate
    from psl.result import Result
    from psl.workers import on_cluster

_HOMES = {
    "compiled": "Compiled",
    "errors": "DataError InfeasibleError NotSolvedError PortingWarning PslError RuleError TooLargeError "
    "WorkersLostError",
    "explanation": "Explanation",
    "files.loading": "load",
    "ground_rules": "GroundRule",
    "language.expressions": "count maximum minimum",
    "language.parser": "parse_rules",
    "language.rules": "Rule",
    "language.terms": "variables",
    "learning.evaluation": "Evaluation",
    "learning.learn": "Learned",
    "model": "Model",
    "predicate": "Predicate",
    "result": "Result",
    "workers": "on_cluster",
}

__all__ = [
    "Compiled",
    "DataError",
    "Evaluation",
    "Explanation",
    "GroundRule",
    "InfeasibleError",
    "Learned",
    "Model",
    "NotSolvedError",
    "PortingWarning",
    "Predicate",
    "PslError",
    "Result",
    "Rule",
    "RuleError",
    "TooLargeError",
    "WorkersLostError",
    "count",
    "load",
    "maximum",
    "minimum",
    "on_cluster",
    "parse_rules",
    "variables",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"psl.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'psl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
