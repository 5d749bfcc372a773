"""Keep a ground program in step with its facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from psl.facts.database import Database
from psl.facts.table import Table
from psl.grounding.blocks import terms_of
from psl.grounding.form import Form
from psl.grounding.grounder import Grounder, Settings
from psl.grounding.jobs import Changes, Job, Within, is_mostly_changed, jobs_of, share_of, watched
from psl.grounding.term_kernels import drop_terms
from psl.native import Flags, parallel_map
from psl.solving.program import Program, empty_program

_SPARE_BLOCKS = 200
_TERMS_WORTH_THREADS = 500_000


@dataclass(frozen=True, eq=False)
class Grounding:
    """Attributes:
    listed: For each predicate with derived targets, how many rows come before those.
    grounded: The program; None to ground it only when it is asked for, as a cluster needs none here.
    fresh_blocks: How many blocks the program had when it was last grounded whole.
    """

    forms: Sequence[Form]
    settings: Settings
    database: Database
    listed: Mapping[str, int]
    grounded: Program | None = None
    fresh_blocks: int = 0

    @cached_property
    def program(self) -> Program:
        return self.grounded or program_of_rules(self.forms, self.settings, self.database)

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
            return replace(self, database=database, listed=listed).afresh(self.program.weights), None

        jobs: list[Job] = []
        keys = set(changes)
        for number, form in enumerate(self.forms):
            if form.rule.predicates.isdisjoint(keys):
                continue
            if is_mostly_changed(form, database, changes):
                self._drop_rule(number, alive, touched)
                jobs += jobs_of(number, form, database)
            else:
                jobs += jobs_of(number, form, database, changes)
        blocks = grounder.terms(jobs, database)
        program = self.program.extended(blocks, database.variable_count, alive)
        program = replace(program, known_labels=(self.program.labels, len(self.program.blocks)))
        touched = np.concatenate([touched, np.zeros(database.variable_count - len(touched), bool)])
        for _, block in blocks:
            touched[terms_of(block).variables] = True
        return replace(self, database=database, listed=listed, grounded=program), touched.nonzero()[0]

    def afresh(self, weights: Any = None) -> Grounding:
        """With every rule grounded whole."""
        program = program_of_rules(self.forms, self.settings, self.database)
        program = program if weights is None else replace(program, weights=weights)
        return replace(self, grounded=program, fresh_blocks=len(program.blocks))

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
        for _, first, terms in self.program.each_block(np.arange(len(self.forms)) == number):
            alive[first : first + len(terms.constants)] = False
            touched[terms.variables] = True


def with_derived(forms: Sequence[Form], settings: Settings, database: Database) -> Grounding:
    """All the targets, and no terms yet."""
    listed = {key: len(database.tables[key]) for key, schema in database.schemas.items() if schema.derive}
    return Grounding(forms, settings, Grounder(settings).derived(forms, database, None, {}), listed)


def program_of_rules(
    forms: Sequence[Form], settings: Settings, database: Database, within: Sequence[Within | None] = ()
) -> Program:
    """`within` makes it a worker's share, which lacks the rules that have None there."""
    jobs = [job for number, form in enumerate(forms) for job in jobs_of(number, form, database)]
    if within:
        jobs = [share_of(job, database, own) for job in jobs if (own := within[job.number])]
    program = empty_program(forms)
    return program.extended(Grounder(settings).terms(jobs, database), database.variable_count, program.alive)


def _without_derived(database: Database, listed: Mapping[str, int], keys: Any) -> Database:
    if not keys:
        return database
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
