"""A ceiling on every case's score, read off the rules and computed on arrays.

Where a ground rule holds one target x, it is a hinge on x against the truth b of the rest of its body. The
slope of each hinge is at least some line `a x - c` on [0, 1]:

| Rule             | Slope                  | a               | c                 |
|------------------|------------------------|-----------------|-------------------|
| `b -> x ^2`      | -2w max(0, b - x)      | 2wb             | 2wb               |
| `b -> x`         | -w if x < b            | 0               | w if b > 0        |
| `b -> !x ^2`     | 2w max(0, x - (1 - b)) | 2w, or 0        | 2w (1 - b), or 0  |
| `b -> !x`        | w if x > 1 - b         | 0               | -w if b = 1       |

The energy's slope just below an optimum above 0 is not positive, so x <= sum(c) / sum(a). A rule that only
lowers x may be left out; one that can raise it may not.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cbr.cases.tables import ALONE, Dense, Fact, Floats, Sparse, Table
from cbr.rules.facts import FUNCTIONS
from cbr.rules.predicates import Stage
from cbr.rules.scoring import Facts, Scorer
from psl.language.expressions import Atom, Inequality
from psl.language.rules import Rule
from psl.language.terms import Constant, Variable

#: Either line of `b -> !x ^2` is a bound. The one that is exact for a score near this is taken.
_LIKELY_BEST = 0.75

Index = Mapping[tuple[str, ...], list[tuple[tuple[str, ...], float]]]


class _Literal(NamedTuple):
    atom: Atom
    holds: bool


class _Hinge(NamedTuple):
    """A rule as `shared & own -> x` or `-> !x`. `own` speaks of the case, and `shared` does not."""

    rule: Rule
    raises: bool
    shared: list[_Literal]
    own: list[_Literal]

    def lines(self, body: NDArray[Any], weight: float) -> tuple[NDArray[Any], NDArray[Any]]:
        """The table above: a and c for each truth of the body."""
        if self.rule.squared and self.raises:
            return (pull := 2 * weight * np.maximum(body, 0.0)), pull
        if self.rule.squared:
            push = 2.0 * weight * (body > 1 - _LIKELY_BEST)
            return push, push * (1 - body)
        return np.zeros(len(body)), 1.0 * weight * (body > 0) if self.raises else -1.0 * weight * (body >= 1)


class _Bindings(NamedTuple):
    """Constants for each variable, and beside them the truth of the body so far."""

    columns: Mapping[str, Sequence[str]]
    truths: Floats

    @classmethod
    def of_rows(cls, atom: Atom, rows: Sequence[Fact]) -> "_Bindings":
        arity, widths = len(atom.arguments), set(map(len, rows))
        columns = {str(each): list(map(itemgetter(at), rows)) for at, each in enumerate(atom.arguments)}
        if widths <= {arity}:
            return cls(columns, np.ones(len(rows)))
        graded = rows if len(widths) == 1 else [(*row, 1.0) for row in rows]
        return cls(columns, np.fromiter(map(itemgetter(arity), graded), np.float64, len(rows)))

    def of(self, argument: Any) -> Sequence[str]:
        if isinstance(argument, Constant):
            return [argument.text] * len(self.truths)
        return self.columns[argument.name]

    def joined(self, atom: Atom, known: tuple[int, ...], index: Index) -> "_Bindings":
        keys = zip(*(self.of(atom.arguments[at]) for at in known), strict=True)
        found = [
            (at, *match)
            for at, key in enumerate(keys if known else [()] * len(self.truths))
            for match in index.get(key, ())
        ]
        columns = {name: [column[at] for at, _, _ in found] for name, column in self.columns.items()}
        for place, argument in enumerate(atom.arguments):
            if place not in known:
                columns[str(argument)] = [constants[place] for _, constants, _ in found]
        return _Bindings(columns, np.array([self.truths[at] + value - 1 for at, _, value in found]))


class Bounds:
    """For rules that treat each case on its own, and whose query stage infers only the ranking.

    Attributes:
        hold: Whether the rules have that form. If not, nothing can be said.
        beside_a_case: The one-place facts of a query that count only for the constants that a case has.
    """

    def __init__(self, scorer: Scorer, ranked_by: str) -> None:
        self._scorer, self.ranked_by = scorer, ranked_by
        self._fixed_index = cache(lambda name, known: _indexed(scorer.rows(name), self._arity(name), known))
        part = scorer.part(Stage.QUERY)
        self.hold = scorer.locality.is_by_case and part.inferred == (ranked_by,)
        self._hinges, self._in_other_rules = [], set[str]()
        for rule in part.rules if self.hold else ():
            if hinge := self._hinge(rule):
                self._hinges.append(hinge)
            else:
                self.hold &= self._only_lowers(rule)
                self._in_other_rules |= rule.predicates
        of_a_query = {name for name in part.named if scorer.rulebook.stages[name] is not Stage.FIXED}
        self._needs = [
            of_a_query.intersection(atom.predicate for atom, holds in (*each.shared, *each.own) if holds)
            for each in self._hinges
        ]
        unary = (name for name in part.inputs if self._arity(name) == 1)
        self.beside_a_case = {name for name in unary if self.hold and self._is_beside_a_case(name)}

    def ceilings(self, facts: Facts, weights: Mapping[Rule, float]) -> Floats:
        """For each case, a number that its score cannot pass."""
        count = len(self._scorer.base.cases)
        sums = np.zeros((2, count))
        # The many hinges on one table of foods are added up food by food, and then cost one product.
        by_table: dict[Sparse, Floats] = {}

        def table_of(name: str) -> Table:
            given = facts.get(name) if self._scorer.rulebook.stages[name] else self._scorer.table(name)
            return given if isinstance(given, Dense | Sparse) else Dense({})

        column = cache(lambda name, constant: table_of(name).column(constant))
        for hinge in self._live(facts):
            weight = weights.get(hinge.rule, hinge.rule.weight) or 0.0
            if not weight or not len((bindings := self._bindings(hinge, facts, table_of)).truths):
                continue
            tables = [table_of(atom.predicate) for atom, _ in hinge.own]
            table = tables[0] if len(tables) == 1 and hinge.own[0].holds else None
            if isinstance(table, Sparse) and table.values is None:
                places, width = table.places, len(table.names)
                names = _seconds(hinge.own[0].atom, bindings)
                codes = np.fromiter(map(places.get, names, repeat(width)), np.intp, len(names))
                lines = hinge.lines(bindings.truths, weight)
                added = np.array([np.bincount(codes, line, width + 1)[:width] for line in lines])
                by_table[table] = by_table.get(table, 0.0) + added
                continue
            for cases, body in _bodies(hinge, tables, bindings, column):
                for total, line in zip(sums, hinge.lines(body, weight), strict=True):
                    total[cases] += line
        for table, added in by_table.items():
            for total, line in zip(sums, added, strict=True):
                if line.any():
                    total += table.sums(line)
        slopes, pulls = sums
        return np.clip(np.divide(pulls, slopes, out=np.ones(count), where=slopes > 0), 0, 1)

    def columns(self, facts: Facts) -> dict[str, set[str] | None]:
        """For each table of the cases that a ground rule can read, the columns that it can; None for all."""
        columns: dict[str, set[str] | None] = dict.fromkeys(self._in_other_rules)
        for hinge in self._live(facts):
            given = {
                str(atom.arguments[0]): rows
                for atom, holds in hinge.shared
                if holds and len(atom.arguments) == 1 and isinstance(rows := facts.get(atom.predicate), list)
            }
            for atom, _ in hinge.own:
                rows = given.get(str(atom.arguments[-1]))
                known = columns.get(atom.predicate, set())
                is_any = rows is None or known is None
                columns[atom.predicate] = (
                    None if is_any else {*(known or ()), *map(itemgetter(0), rows or ())}
                )
        return columns

    def _live(self, facts: Facts) -> Iterator[_Hinge]:
        """The hinges but those whose body needs a fact of which this query has none."""
        return (
            hinge
            for hinge, needs in zip(self._hinges, self._needs, strict=True)
            if all(map(facts.get, needs))
        )

    def _bindings(self, hinge: _Hinge, facts: Facts, table_of: Callable[[str], Table]) -> _Bindings:
        bindings = _Bindings({}, np.ones(1))
        for atom in (atom for atom, holds in hinge.shared if holds):
            known = tuple(
                at
                for at, argument in enumerate(atom.arguments)
                if isinstance(argument, Constant) or str(argument) in bindings.columns
            )
            rows = facts.get(atom.predicate)
            if atom is hinge.shared[0].atom and not known and isinstance(rows, list):
                # Thousands of barred foods need no join.
                bindings = _Bindings.of_rows(atom, rows)
            else:
                bindings = bindings.joined(atom, known, self._index(atom.predicate, known, facts))
        for atom in (atom for atom, holds in hinge.own if holds and len(atom.arguments) > 1):
            if isinstance(second := atom.arguments[1], Variable) and second.name not in bindings.columns:
                names: Index = {(): [((name,), 1.0) for name in table_of(atom.predicate).names]}
                bindings = bindings.joined(Atom(atom.predicate, (second,)), (), names)
        for atom in (atom for atom, holds in hinge.shared if not holds):
            index = self._index(atom.predicate, tuple(range(len(atom.arguments))), facts)
            keys = zip(*map(bindings.of, atom.arguments), strict=True)
            lost = np.array([index[key][0][1] if key in index else 0.0 for key in keys])
            bindings = bindings._replace(truths=bindings.truths - lost)
        return bindings

    def _index(self, name: str, known: tuple[int, ...], facts: Facts) -> Index:
        if self._scorer.rulebook.stages[name] is Stage.FIXED:
            return self._fixed_index(name, known)
        rows = facts.get(name, ())
        return _indexed(rows if isinstance(rows, list) else [], self._arity(name), known)

    def _arity(self, name: str) -> int:
        return self._scorer.rulebook.arities[name]

    def _hinge(self, rule: Rule) -> _Hinge | None:
        if rule.hard or isinstance(rule.expression, Inequality):
            return None
        clause = rule.clause()
        body = [_Literal(atom, not positive) for atom, positive in clause if isinstance(atom, Atom)]
        targets = [literal for literal in body if literal.atom.predicate == self.ranked_by]
        repeats = any(len(set(map(str, atom.arguments))) < len(atom.arguments) for atom, _ in body)
        if len(body) < len(clause) or len(targets) != 1 or repeats or rule.predicates & FUNCTIONS.keys():
            return None
        rest = [literal for literal in body if literal is not targets[0]]
        own = [literal for literal in rest if literal.atom.predicate in self._scorer.locality.of_a_case]
        shared = [literal for literal in rest if all(literal is not each for each in own)]
        return _Hinge(rule, not targets[0].holds, shared, own)

    def _only_lowers(self, rule: Rule) -> bool:
        return not isinstance(rule.expression, Inequality) and not any(
            positive and isinstance(atom, Atom) and atom.predicate == self.ranked_by
            for atom, positive in rule.clause()
        )

    def _is_beside_a_case(self, name: str) -> bool:
        rules = [rule for rule in self._scorer.part(Stage.QUERY).rules if name in rule.predicates]
        hinges = [hinge for hinge in self._hinges if name in hinge.rule.predicates]
        return len(hinges) == len(rules) and all(
            any(holds and str(atom.arguments[0]) == str(own.arguments[-1]) for own, holds in hinge.own)
            for hinge in hinges
            for atom in hinge.rule.atoms
            if atom.predicate == name
        )


def _bodies(
    hinge: _Hinge,
    tables: Sequence[Table],
    bindings: _Bindings,
    column: Callable[[str, str], NDArray[Any] | None],
) -> Iterator[tuple[Any, Floats]]:
    """For each binding, the cases in which the body can be true, and its truth there."""
    seconds = [_seconds(atom, bindings) for atom, _ in hinge.own]
    literals = [
        (*literal, table, names) for literal, table, names in zip(hinge.own, tables, seconds, strict=True)
    ]
    for at in np.flatnonzero(bindings.truths > 0).tolist():
        sparse = [
            table.holders(names[at]) for _, holds, table, names in literals if holds and type(table) is Sparse
        ]
        cases = min(sparse, key=len).astype(np.intp) if sparse else slice(None)
        body = bindings.truths[at : at + 1]
        for atom, holds, _, names in literals:
            values = column(atom.predicate, names[at])
            if values is None:
                body = body - holds
            elif atom.predicate != "CASE" or not holds:
                body = (body - 1) + values[cases] if holds else body - values[cases]
        yield cases, body


def _seconds(atom: Atom, bindings: _Bindings) -> Sequence[str]:
    """The column that an atom of a case names, for each binding."""
    return bindings.of(atom.arguments[1] if len(atom.arguments) > 1 else Constant(ALONE))


def _indexed(rows: Sequence[Fact], arity: int, known: tuple[int, ...]) -> Index:
    index = defaultdict(list)
    for row in rows:
        index[tuple(row[at] for at in known)].append((row[:arity], row[arity] if len(row) > arity else 1.0))
    return dict(index)
