"""Cut a model into shares that workers can ground by themselves.

Each rule is cut by one of its variables, and each share has a run of the constants, in the order in which
the facts first name them. A share gets only the facts that its groundings could hold. Sets of shares are
the bits of a number, so that one pass over a table serves them all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from psl.facts.database import Database
from psl.facts.table import Table
from psl.grounding.form import Form
from psl.grounding.jobs import Within, watched
from psl.grounding.join_kernels import JOINED
from psl.grounding.planner import Lookup
from psl.solving.presolve import Border

MOST_SHARES = 64
_NARROWING_PASSES = 2


class Share(NamedTuple):
    """Attributes:
    database: Its variables are numbered from 0, in the order of the whole model's.
    within: For each rule, the groundings that are this share's.
    """

    forms: Sequence[Form]
    database: Database
    within: Sequence[Within | None]
    border: Border


class Partition:
    """`terms` estimates each rule's.

    Attributes:
        border_count: The variables that several shares hold.
    """

    def __init__(self, forms: Sequence[Form], database: Database, terms: Sequence[float], count: int) -> None:
        self._forms, self._database, self.count = forms, database, count
        self._cut_by = [_cutting_variable(form, database) for form in forms]
        kind = np.min_scalar_type((1 << count) - 1)
        self._bits, self._all = (1 << np.arange(count, dtype=kind)), kind.type((1 << count) - 1)
        work = np.zeros(len(database.symbols.texts))
        for form, code, size in zip(forms, self._cut_by, terms, strict=True):
            columns = [
                column for lookup in _joined(form) for own, column in self._columns(lookup) if own == code
            ]
            for column in columns if size and code >= 0 else ():
                work += np.bincount(column, minlength=len(work)) * (size / len(columns) / len(column))
        before = (work.cumsum() - work) / max(work.sum(), 1e-9)
        self._of_constants = self._bits[np.minimum(before * count, count - 1).astype(int)]

        self._of_rows = {key: np.zeros(len(table), kind) for key, table in database.tables.items()}
        for form, code in zip(forms, self._cut_by, strict=True):
            if form.has_variables:
                self._mark_rows(form, code)
        of_variables = np.zeros(database.variable_count + 1, kind)  # The last is for the observations.
        for key, table in database.tables.items():
            if database.schemas[key].has_variables:
                of_variables[table.variables] = self._of_rows[key]
        self._of_variables = of_variables[:-1]
        self._of_border = self._of_variables[np.bitwise_count(self._of_variables) > 1]
        self.border_count = len(self._of_border)

    def variables(self, number: int) -> Any:
        """The model's variable for each of a share's."""
        return np.flatnonzero(self._of_variables & self._bits[number])

    def border_places(self, number: int) -> Any:
        """Which of all the border variables are a share's."""
        return np.flatnonzero(self._of_border & self._bits[number])

    def share(self, number: int) -> Share:
        whole, bit, variables = self._database, self._bits[number], self.variables(number)
        renumbered = np.full(whole.variable_count + 1, -1, np.int32)
        renumbered[variables] = np.arange(len(variables))
        tables = {}
        for key, table in whole.tables.items():
            own = table.where(self._of_rows[key] & bit > 0)
            is_open = whole.schemas[key].has_variables
            tables[key] = Table(own.arguments, own.values, renumbered[own.variables] if is_open else None)
        needs_texts = any(form.calls_python for form in self._forms)
        symbols = whole.symbols if needs_texts else whole.symbols.unspelt(any(map(_is_ordered, self._forms)))
        database = replace(whole, symbols=symbols, tables=tables, variable_count=len(variables))

        constants = Table(np.flatnonzero(self._of_constants == bit)[:, None])
        within = [
            Within(code, constants) if code >= 0 else Within(code, None) if number == 0 else None
            for code in self._cut_by
        ]
        holders = self._of_variables[variables]
        # The first share that holds a variable counts it.
        border = Border(np.flatnonzero(holders != bit), np.flatnonzero(holders & (bit - 1)))
        return Share(self._forms, database, within, border)

    def _mark_rows(self, form: Form, code: int) -> None:
        """Semi-joins narrow down in which shares each of the rule's variables can be each constant."""
        allowed = {code: self._of_constants} if code >= 0 else {}
        for lookup in _joined(form) * _NARROWING_PASSES if allowed else ():
            rows = self._matching(lookup, allowed, self._all)
            for own, column in self._columns(lookup):
                if own >= 0 and own != code:
                    allowed[own] = np.zeros_like(self._of_constants)
                    np.bitwise_or.at(allowed[own], column, rows)
        for watch in form.watches:
            self._of_rows[watch.predicate] |= self._matching(watch, allowed, self._all if allowed else 1)

    def _matching(self, lookup: Lookup, allowed: dict[int, Any], shares: Any) -> Any:
        """For each row of its predicate, the shares in which the atom can be that row."""
        rows = np.full(len(self._database.tables[lookup.predicate]), shares, self._bits.dtype)
        for code, column in self._columns(lookup):
            if code < 0:
                rows[column != ~code] = 0
            elif code in allowed:
                rows &= allowed[code][column]
        return rows

    def _columns(self, lookup: Lookup) -> Iterator[tuple[int, Any]]:
        arguments = self._database.tables[lookup.predicate].arguments
        for code, at in zip(lookup.codes, lookup.columns or range(len(lookup.codes)), strict=True):
            yield code, arguments[:, at]


def _joined(form: Form) -> list[Lookup]:
    return [lookup for lookup in form.pattern.lookups if lookup.mode == JOINED]


def _is_ordered(form: Form) -> bool:
    return any(each.is_ordered for each in (*form.pattern.conditions, *form.conditions.values()))


def _cutting_variable(form: Form, database: Database) -> int:
    """That with the most different constants in an open atom, so that few targets are cut; -1 with none."""
    choices = []
    for lookup in _joined(form):
        rows, *sharing = watched(lookup, database.tables).shape_class()
        is_open = database.schemas[lookup.predicate].has_variables
        choices += [
            (is_open, rows - shared, code)
            for code, shared in zip(lookup.codes, sharing, strict=True)
            if code >= 0
        ]
    return max(choices, key=lambda choice: choice[:2])[2] if choices else -1
