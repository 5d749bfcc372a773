"""Run a rulebook on the engine: what no query changes once, and each later stage from one compiled base."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import psl
from cbr.cases import CaseBase
from cbr.facts import FIXED_FACTS, FUNCTIONS
from cbr.predicates import SUPPLIED, Row, Stage
from cbr.rulebook import Part, Rulebook
from ontologies.cache import cached_json, code_hash, content_hash

#: Scores that agree to this many decimals tie, so that the solver's last digits choose nothing.
DECIMALS = 5
#: The faint prior moves the third decimal. It is no part of the rules, so it must break none of their ties.
DECIMALS_WITH_FAINT_PRIOR = 2

Values = Mapping[tuple[str, ...], float]
Facts = Mapping[str, Iterable[Row]]
Solver = Literal["admm", "cvxpy"]

_PACKAGE = Path(__file__).parent
#: softchef lists the atoms of these itself; the engine derives those of any other inferred predicate.
_LISTED_TARGETS = ("CHANGE", "AMOUNT", "LEVEL", "SIZE")


class Scorer:
    """Safe to share among threads. No solve leaves anything behind that a later one could see."""

    def __init__(self, base: CaseBase, rulebook: Rulebook, keep: bool) -> None:
        self.base, self.rulebook, self._keep = base, rulebook, keep
        self.part = cache(rulebook.part)
        self.rows = cache(self._rows)
        self._compiled = cache(self._compile)

    def infers(self, name: str) -> Stage | None:
        """The stage at which the rules conclude a predicate, if they do."""
        return self.rulebook.stages[name] if name in self.rulebook.inferred else None

    def solve(
        self,
        stage: Stage,
        facts: Facts,
        targets: Facts | None = None,
        weights: Mapping[Any, float] | None = None,
        solver: Solver = "admm",
    ) -> "psl.Result":
        """The engine's result for a stage. Facts that its rules do not name are ignored."""
        part = self.part(stage)
        given = {name: rows for name in part.inputs if (rows := list(facts.get(name, ())))}
        changed = self._compiled(stage).change(observe=given, target=targets or {}, weights=weights or None)
        return solved(changed.solve(solver=solver))

    def model(self, part: Part, facts: Facts | None = None) -> "psl.Model":
        """A part's rules over the facts that no query changes, or over those given in their place."""
        model = psl.Model()
        for name in part.named:
            arity = self.rulebook.arities[name]
            if name in FUNCTIONS:
                model.predicate(name, arity, function=partial(FUNCTIONS[name], self.base))
                continue
            is_open = name in part.inferred
            derive = is_open and name not in _LISTED_TARGETS
            predicate = model.predicate(name, arity, open=is_open, derive=derive)
            if facts is not None:
                rows = list(facts.get(name, ()))
            elif self.rulebook.stages[name] is not Stage.FIXED:
                rows = []
            else:
                rows = self._supplied(name) if is_open else self.rows(name)
            if rows:
                predicate.observe(rows)
        for rule in part.rules:
            model.add(rule)
        return model

    def values(self, name: str) -> dict[tuple[str, ...], float]:
        """The atoms of a predicate that no query changes, observed and inferred. The rest are 0."""
        arity = self.rulebook.arities.get(name.upper()) or SUPPLIED[name.upper()].arity
        return {row[:arity]: row[arity] if len(row) > arity else 1.0 for row in self.rows(name.upper())}

    def cached(self, topic: str, compute: Callable[[], Any], *more: str, library: bool = True) -> Any:
        """`compute()`, kept on disk for this code, these rules, this ontology and this library."""
        if library and not self._keep:
            return compute()
        data = (self.base.ontology.digest, self.base.library.digest if library else "", self.base.jobs.digest)
        return cached_json("reasoning", content_hash(code_hash(_PACKAGE), topic, *data, *more), compute)

    def _compile(self, stage: Stage) -> "psl.Compiled":
        compiled = self.model(self.part(stage)).compile()
        # Every later solve starts from this one, and from no other.
        solved(compiled.solve())
        return compiled

    def _supplied(self, name: str) -> list[Row]:
        if name not in FIXED_FACTS:
            return []
        return list(map(tuple, self.cached(name, lambda: list(FIXED_FACTS[name](self.base)))))

    def _rows(self, name: str) -> list[Row]:
        if name not in self.rulebook.inferred:
            return self._supplied(name)
        part = self.rulebook.fixed_part(name)

        def infer() -> list[Row]:
            values = rounded(solved(self.model(part).infer())[name])
            return [(*atom, value) for atom, value in sorted(values.items())]

        # The hierarchy's closure is the same for every library.
        needs_library = part.named != ("INGGENERALIZES",)
        source = self.rulebook.text if needs_library else "\n".join(map(str, part.rules))
        inferred = self.cached(f"inferred {name}", infer, source, library=needs_library)
        given = self._supplied(name)
        return [*given, *map(tuple, inferred)]


def rounded(values: Values, decimals: int = DECIMALS) -> dict[tuple[str, ...], float]:
    """The values without the solver's last digits, and without those that are 0."""
    return {atom: near for atom, value in values.items() if (near := round(value, decimals)) > 0}


def solved(result: "psl.Result") -> "psl.Result":
    if not result.solved:
        raise psl.PslError(
            f"The solver stopped short of the optimum ({result.status}).", "Bring the rules' weights closer."
        )
    return result
