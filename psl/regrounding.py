"""Keep a ground program in step with its facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl.facts.database import Database
from psl.facts.table import Table
from psl.grounding.form import Form
from psl.grounding.grounder import Changes, Grounder, Job, Settings, is_mostly_changed, jobs_of, watched
from psl.grounding.term_kernels import drop_terms
from psl.native import Flags, parallel_map
from psl.solving.program import Program, empty_program
from psl.solving.program_kernels import FIRST_TERM, RULE

_SPARE_BLOCKS = 200
_TERMS_WORTH_THREADS = 500_000


@dataclass(frozen=True, eq=False)
class Grounding:
    """Attributes:
    listed: For each predicate with derived targets, how many rows come before those.
    fresh_blocks: How many blocks the program had when it was last grounded whole.
    """

    forms: Sequence[Form]
    settings: Settings
    database: Database
    listed: Mapping[str, int]
    program: Program
    fresh_blocks: int

    def changed(
        self, observe: Mapping[Any, Any], target: Mapping[Any, Any], remove: Mapping[Any, Any]
    ) -> tuple[Grounding, Any]:
        """The grounding after a change, and the variables whose terms changed.

        Those are None if the terms have been numbered afresh.
        """
        old, grounder = self.database, Grounder(self.settings)
        named = {old.schema(predicate).key for predicate in (*observe, *target, *remove)} & self.listed.keys()
        database, changes = _without_derived(old, self.listed, named).changed(observe, target, remove)
        listed = {
            key: len(database.tables[key]) if key in named else count for key, count in self.listed.items()
        }
        alive, touched = self.program.alive.copy(), np.zeros(old.variable_count, bool)
        losers = self._drop(changes, alive, touched)

        if listed:
            # More facts only reach more targets. But a grounding that ends may have been a target's
            # only support, and then they are all derived again.
            if named or self.settings.drop_unlisted or any(self.forms[number].derives for number in losers):
                stripped = _without_derived(database, listed, listed.keys())
                database = grounder.derived(self.forms, stripped, None, old.tables)
            else:
                database = grounder.derived(self.forms, database, changes, {})
            differences = {key: _difference(old.tables[key], database.tables[key]) for key in listed}
            derived = {key: table for key, table in differences.items() if len(table)}
            self._drop(derived, alive, touched)
            for key, table in derived.items():
                changes[key] = Table.joined([changes[key], table]).unique() if key in changes else table

        ended = len(alive) - np.count_nonzero(alive)
        if len(self.program.blocks) > 2 * self.fresh_blocks + _SPARE_BLOCKS or ended > max(
            len(alive) / 2, 10_000
        ):
            return _grounded(self.forms, self.settings, database, listed, self.program.weights), None

        jobs: list[Job] = []
        for number, form in enumerate(self.forms):
            if form.rule.predicates.isdisjoint(changes):
                continue
            if is_mostly_changed(form, database, changes):
                self._drop_rule(number, alive, touched)
                jobs += jobs_of(number, form, database)
            else:
                jobs += jobs_of(number, form, database, changes)
        blocks = grounder.terms(jobs, database)
        program = self.program.extended(blocks, database.variable_count, alive)
        program = replace(program, known_labels=(self.program.labels, len(self.program.blocks)))
        variables = np.concatenate([np.flatnonzero(touched), *(terms.variables for _, terms in blocks)])
        return replace(self, database=database, listed=listed, program=program), variables

    def _drop(self, changes: Changes, alive: Flags, touched: Flags) -> set[int]:
        """End the terms that hold a changed atom, and return the rules that lost some."""
        program, calls = self.program, []
        for number, blocks in program.blocks_by_rule.items():
            for watch in self.forms[number].watches:
                if watch.predicate in changes and watch.fits(table := watched(watch, changes)):
                    source, codes = table.source()[0], np.array(watch.codes, np.int32)
                    calls += [
                        (number, drop_terms.bind(*part, source, codes, alive, touched)) for part in blocks
                    ]
        share = parallel_map if len(alive) > _TERMS_WORTH_THREADS else map
        counts = share(lambda call: call[1](), calls)
        return {number for (number, _), count in zip(calls, counts, strict=True) if count}

    def _drop_rule(self, number: int, alive: Flags, touched: Flags) -> None:
        if number not in self.program.blocks_by_rule:
            return
        for block in np.flatnonzero(self.program.places[:, RULE] == number).tolist():
            terms, first = self.program.blocks[block], self.program.places[block, FIRST_TERM]
            alive[first : first + len(terms.constants)] = False
            touched[terms.variables] = True


def ground(forms: Sequence[Form], settings: Settings, database: Database) -> Grounding:
    listed = {key: len(database.tables[key]) for key, schema in database.schemas.items() if schema.derive}
    database = Grounder(settings).derived(forms, database, None, {})
    return _grounded(forms, settings, database, listed)


def _grounded(
    forms: Sequence[Form],
    settings: Settings,
    database: Database,
    listed: Mapping[str, int],
    weights: Any = None,
) -> Grounding:
    jobs = [job for number, form in enumerate(forms) for job in jobs_of(number, form, database)]
    program = empty_program(forms)
    program = program.extended(
        Grounder(settings).terms(jobs, database), database.variable_count, program.alive
    )
    if weights is not None:
        program = replace(program, weights=weights)
    return Grounding(forms, settings, database, listed, program, len(program.blocks))


def _without_derived(database: Database, listed: Mapping[str, int], keys: Any) -> Database:
    tables = {
        key: database.tables[key].where(np.arange(len(database.tables[key])) < listed[key]) for key in keys
    }
    return replace(database, tables={**database.tables, **tables})


def _difference(old: Table, new: Table) -> Table:
    """The atoms that only one of them lists."""
    if old is new:
        return Table(old.arguments[:0])
    if not len(old):
        return new
    return Table.joined([old.where(new.find(old.arguments) < 0), new.where(old.find(new.arguments) < 0)])
