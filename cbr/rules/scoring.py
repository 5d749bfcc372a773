"""Run a rulebook on the engine: what no query changes once, and each later stage from one compiled base."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import psl
from cbr.cases.base import CaseBase
from cbr.cases.facts import CASE_FACTS, CaseFacts
from cbr.cases.tables import ALONE, Dense, Fact, Sparse, Table, case_position
from cbr.rules.facts import FIXED_FACTS, FUNCTIONS
from cbr.rules.locality import OF_COOCCURRENCE, Locality
from cbr.rules.predicates import SUPPLIED, Stage
from cbr.rules.rulebook import Part, Rulebook
from ontologies.cache import cached_arrays, cached_json, code_hash, content_hash

#: Scores that agree to this many decimals tie, so that the solver's last digits choose nothing.
DECIMALS = 5
#: The faint prior moves the third decimal. It is no part of the rules, so it must break none of their ties.
DECIMALS_WITH_FAINT_PRIOR = 2

Values = Mapping[tuple[str, ...], float]
Facts = Mapping[str, Iterable[Fact] | Table]
Solver = Literal["admm", "cvxpy"]

_PACKAGE = Path(__file__).parents[1]
#: softchef lists the atoms of these itself; the engine derives those of any other inferred predicate.
_LISTED_TARGETS = ("CHANGE", "AMOUNT", "LEVEL", "SIZE")
#: What each case implies on its own is solved for so many at a time, which bounds the memory.
_CHUNK = 8192


class Scorer:
    """Safe to share among threads. No solve leaves anything behind that a later one could see.

    A `host` has the same rules and foods but other cases. What it has compiled without them is used here too.
    """

    def __init__(self, base: CaseBase, rulebook: Rulebook, keep: bool, host: "Scorer | None" = None) -> None:
        self.base, self.rulebook, self._keep, self._host = base, rulebook, keep, host
        self.part: Callable[[Stage], Part] = host.part if host else cache(rulebook.part)
        self.locality: Locality = host.locality if host else Locality(rulebook)
        self.rows = cache(self._rows)
        self.case_facts = CaseFacts(base, keep)
        self.table = cache(self._table)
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
        cases: Sequence[int] | None = None,
    ) -> "psl.Result":
        """The engine's result for a stage. Facts that its rules do not name are ignored.

        With `cases`, the engine hears of no others; that is right only if `locality.is_by_case`.
        """
        facts = {**facts, **self.case_rows(stage, facts, cases)}
        given = {name: rows for name in self.part(stage).inputs if (rows := facts.get(name))}
        compiled = self._compiled(stage, cases is None)
        changed = compiled.change(observe=given, target=targets or {}, weights=weights or None)
        return solved(changed.solve(solver=solver))

    def case_rows(self, stage: Stage, facts: Facts, cases: Sequence[int] | None) -> dict[str, list[Fact]]:
        """The rows that a stage needs of these cases, unless `facts` or its compiled base has them."""
        rows, chosen = {}, range(len(self.base.cases)) if cases is None else cases
        for name in self.part(stage).inputs:
            is_left_out = cases is not None and name not in facts and self.is_tabled(name)
            table = self.table(name) if is_left_out else facts.get(name)
            if isinstance(table, Dense | Sparse):
                rows[name] = table.rows(chosen)
        return rows

    def model(self, part: Part, facts: Mapping[str, Iterable[Fact]] | None = None) -> "psl.Model":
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
            if facts is not None and name in facts:
                rows = list(facts[name])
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

    def cached(
        self, topic: str, compute: Callable[[], Any], *more: str, given: Iterable[str] = ("CASE",)
    ) -> Any:
        """`compute()`, kept on disk for this code, this ontology and what `given` needs of the library."""
        behind, base = self.locality.behind(list(given)), self.base
        if behind & CASE_FACTS:
            library = base.library.digest
        else:
            library = base.cooccurrence.digest if behind & OF_COOCCURRENCE else ""
        if library and not self._keep:
            return compute()
        return cached_json("reasoning", self._key(topic, library, *more), compute)

    def _key(self, *parts: str) -> str:
        return content_hash(
            code_hash(_PACKAGE), self.base.linked_with.digest, self.base.cookery.digest, *parts
        )

    def is_tabled(self, name: str) -> bool:
        return name in self.locality.of_a_case and self.rulebook.stages[name] is Stage.FIXED

    def _compile(self, stage: Stage, has_cases: bool) -> "psl.Compiled":
        if self._host and not has_cases:
            return self._host._compiled(stage, False)
        part = self.part(stage)
        left_out = {name: () for name in part.named if not has_cases and self.is_tabled(name)}
        compiled = self.model(part, left_out).compile()
        # Every later solve starts from this one, and from no other.
        solved(compiled.solve())
        return compiled

    def _supplied(self, name: str) -> list[Fact]:
        if name in CASE_FACTS:
            return self.table(name).rows(range(len(self.base.cases)))
        if name not in FIXED_FACTS:
            return []
        given = [name if name in OF_COOCCURRENCE else "CASE"]
        return list(map(tuple, self.cached(name, lambda: list(FIXED_FACTS[name](self.base)), given=given)))

    def _rows(self, name: str) -> list[Fact]:
        if self._host and CASE_FACTS.isdisjoint(self.locality.behind([name])):
            return self._host.rows(name)
        if name not in self.rulebook.inferred:
            return self._supplied(name)
        part = self.rulebook.fixed_part(name)

        def infer() -> list[Fact]:
            values = rounded(solved(self.model(part).infer())[name])
            return [(*atom, value) for atom, value in sorted(values.items())]

        # The hierarchy's closure is the same for every library.
        is_closure = part.named == ("INGGENERALIZES",)
        source = "\n".join(map(str, part.rules)) if is_closure else self.rulebook.text
        inferred = self.cached(f"inferred {name}", infer, source, given=[] if is_closure else ["CASE"])
        return [*self._supplied(name), *map(tuple, inferred)]

    def _table(self, name: str) -> Table:
        """A fixed predicate of a case. An inferred one is solved and cached for each part of the library."""
        if name in CASE_FACTS:
            return self.case_facts.table(name)
        is_relative = self.locality.behind([name]) & {"TRAIT", *OF_COOCCURRENCE}
        whole, start, tables = self.base.library.digest if is_relative else "", 0, []
        for part in self.base.library.parts:
            infer = partial(self._inferred_for, name, range(start, start + len(part)))
            key = self._key(name, self.rulebook.text, part.digest, whole)
            arrays = cached_arrays("reasoning", key, infer, whole or part.digest) if self._keep else infer()
            tables.append(Sparse.unpacked(arrays))
            start += len(part)
        return Sparse.joined(tables, self.base.respelt)

    def _inferred_for(self, name: str, positions: range) -> Mapping[str, Any]:
        part, tables = self.rulebook.fixed_part(name), []
        for start in range(0, len(positions), _CHUNK):
            chunk = positions[start : start + _CHUNK]
            facts = {each: self.table(each).rows(chunk) for each in part.inputs if self.is_tabled(each)}
            cases: dict[int, dict[str, float]] = {position: {} for position in chunk}
            for (key, *rest), value in rounded(solved(self.model(part, facts).infer())[name]).items():
                cases[case_position(key)][rest[0] if rest else ALONE] = value
            tables.append(Sparse.of(cases.values()))
        return Sparse.joined(tables, str).packed()


def rounded(values: Values, decimals: int = DECIMALS) -> dict[tuple[str, ...], float]:
    """The values without the solver's last digits, and without those that are 0."""
    return {atom: near for atom, value in values.items() if (near := round(value, decimals)) > 0}


def solved(result: "psl.Result") -> "psl.Result":
    if not result.solved:
        raise psl.PslError(
            f"The solver stopped short of the optimum ({result.status}).", "Bring the rules' weights closer."
        )
    return result
