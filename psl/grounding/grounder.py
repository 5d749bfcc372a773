"""Ground rules into blocks of terms, wholly or only where facts have changed."""

import functools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from psl import memory
from psl.errors import DataError
from psl.facts.batch import spell_atom
from psl.facts.database import Database
from psl.facts.table import Table, picked
from psl.grounding.blocks import Block, Deferred
from psl.grounding.chains import followed
from psl.grounding.form import Form
from psl.grounding.jobs import Changes, Job, is_mostly_changed, jobs_of
from psl.grounding.join import CHUNK_ROWS, Bookmark, Chunk
from psl.grounding.late import NO_ENTRIES, add_late_summands
from psl.grounding.sizes import MAX_TERMS, entries_per_term, refuse_too_large, too_large
from psl.grounding.term_kernels import Terms, blank_terms, write_terms
from psl.native import IntTable, parallel_map
from psl.progress import Report, silent

Digest = TypeVar("Digest")

#: A program with more terms than this defers its blocks, but not those whose joins look at many rows a term.
_MOST_HELD, _DEAR_WORK = 4_000_000, 50

_WORTH_THREADS = 100_000
#: Deriving is along chains if, after so many rounds, one adds less than this share of the targets.
_CHAIN_ROUNDS, _CHAIN_SHARE = 8, 1 / 16


@dataclass(frozen=True)
class Settings:
    """Attributes:
    drop_unlisted: Leave out a grounding whose head is an unlisted open atom, where that is an error.
    memory_limit: Bytes of memory that the work may take; None for what the machine has free.
    holds_terms: False if the program is to be solved only once.
    """

    drop_unlisted: bool = False
    memory_limit: float | None = None
    report: Report = silent
    holds_terms: bool = True


class Grounder:
    """One round of grounding."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._terms = self._expected = self._head_bytes = 0.0
        self._stopped = threading.Event()

    def terms(self, jobs: Sequence[Job], database: Database) -> list[tuple[int, Block]]:
        """Blocks of terms, each with its rule's number."""
        self._refuse_too_large(jobs, database)

        def block(job: Job, terms: Terms, bookmark: Bookmark) -> Block | None:
            terms = self._without_unlisted(job.form, database, terms)
            if not len(terms.constants):
                return None
            if self._is_held(job):
                return Terms(*map(memory.kept, list[Any](terms)))
            again = functools.partial(self._again, job, database, bookmark)
            return Deferred(len(terms.constants), len(terms.variables), again, job.join.tables)

        return [(job.number, each) for job, each in self._run(jobs, database, block) if each is not None]

    def derived(
        self, forms: Sequence[Form], database: Database, changes: Changes | None, earlier: Mapping[str, Table]
    ) -> Database:
        """Add the targets that rules' heads reach, round by round, each round from the last one's.

        An atom that was a target in `earlier` keeps its variable.
        """
        deriving = [(number, form) for number, form in enumerate(forms) if form.derives]
        rounds, derived = 0, {key for key, schema in database.schemas.items() if schema.derive}
        while changes is None or changes:
            rounds += 1
            jobs: list[Job] = []
            for number, form in deriving:
                seeds = None if changes is None or is_mostly_changed(form, database, changes) else changes
                jobs += jobs_of(number, form, database, seeds, only_missing=True)
            if not jobs:
                break
            self._refuse_too_large(jobs, database)
            heads: dict[str, list[Table]] = {}
            for _, found in self._run(jobs, database, functools.partial(self._heads, derived)):
                for key, table in found:
                    heads.setdefault(key, []).append(table)
            self._terms = self._head_bytes = 0.0
            # From here on only targets are new, and only a rule's body leads from them to more.
            deriving = [(number, form) for number, form in deriving if not derived.isdisjoint(form.joined)]
            changes = {key: Table.joined(own).unique() if own[1:] else own[0] for key, own in heads.items()}
            database = self._with_targets(database, changes, earlier)
            gained, listed = (
                sum(map(len, changes.values())),
                sum(len(database.tables[key]) for key in changes),
            )
            if rounds > _CHAIN_ROUNDS and gained < _CHAIN_SHARE * listed:
                further = followed([form for _, form in deriving], database, changes)
                database = self._with_targets(database, further, earlier)
                for key, table in further.items():
                    changes[key] = Table.joined([changes[key], table]) if key in changes else table
        return database

    def _with_targets(self, database: Database, new: Changes, earlier: Mapping[str, Table]) -> Database:
        for key, table in new.items():
            database = database.with_targets(key, table.arguments, earlier.get(key))
        return database

    def _heads(self, derived: set[str], job: Job, terms: Terms, _: Bookmark) -> list[tuple[str, Table]]:
        """A round's new targets are gathered in memory."""
        found = [
            (key, Table(rows).unique().arguments)
            for key, rows in _unlisted(job.form, terms)
            if key in derived
        ]
        self._head_bytes += 4 * sum(rows.nbytes for _, rows in found)
        if self._head_bytes > memory.room(self._head_bytes)[0]:
            raise too_large(job.form.rule, "derives more targets than memory can hold")
        return [(key, Table(rows)) for key, rows in found]

    def _run(
        self, jobs: Sequence[Job], database: Database, digest: Callable[[Job, Terms, Bookmark], Digest]
    ) -> Iterator[tuple[Job, Digest]]:
        """What `digest` makes of each block, before the next is grounded."""

        def ground(task: tuple[Job, int]) -> list[Digest]:
            job, part = task
            most_rows = max(1, int(CHUNK_ROWS // max(1, entries_per_term(job.form, database) / 16)))
            digests = []
            for chunk in job.join.chunks(part, job.join.parts, most_rows):
                if self._stopped.is_set():
                    break
                if len(chunk.rows) and len((terms := _terms(job.form, database, chunk)).constants):
                    self._terms += len(terms.constants)
                    # Samples can miss a rare hub, so the real size is watched too.
                    if self._terms + database.variable_count > MAX_TERMS:
                        raise too_large(job.form.rule, f"takes the program past {MAX_TERMS:,} terms")
                    digests.append(digest(job, terms, chunk.bookmark))
            return digests

        tasks = [(job, part) for job in jobs for part in range(job.join.parts)]
        # A user's function need not be safe to call from several threads.
        is_serial = any(job.form.calls_python for job in jobs)
        is_small = sum(job.join.size.work for job in jobs) < _WORTH_THREADS
        outputs = map(ground, tasks) if is_serial or is_small else parallel_map(ground, tasks)
        try:
            for done, ((job, _), digests) in enumerate(zip(tasks, outputs, strict=True), 1):
                self._settings.report(f"Grounding: {done / len(tasks):.0%}, {self._terms:,.0f} terms")
                yield from ((job, each) for each in digests)
        except BaseException:
            self._stopped.set()
            raise

    def _is_held(self, job: Job) -> bool:
        """Sums and functions are slow to ground, and a function might not give the same again."""
        if self._settings.holds_terms or max(self._expected, self._terms) <= _MOST_HELD:
            return True
        return bool(job.form.late) or job.join.size.work > _DEAR_WORK * job.join.size.rows

    def _again(self, job: Job, database: Database, bookmark: Bookmark) -> Terms:
        terms = _terms(job.form, database, next(job.join.chunks(*bookmark)))
        return self._without_unlisted(job.form, database, terms)

    def _refuse_too_large(self, jobs: Sequence[Job], database: Database) -> None:
        self._expected = sum(job.join.size.rows for job in jobs)
        refuse_too_large(jobs, database, self._is_held)

    def _without_unlisted(self, form: Form, database: Database, terms: Terms) -> Terms:
        if terms.variables[terms.variables.argmin()] >= 0:  # Far quicker than `min` for a few.
            return terms
        if not self._settings.drop_unlisted:
            key, arguments = next(_unlisted(form, terms))
            schema = database.schemas[key]
            atom = spell_atom(schema, database.symbols, arguments[0])
            problem = f"A rule concludes {atom}, which is neither observed nor a target."
            remedy = f"List it among the targets, or declare {schema.name} with derive to have them found."
            raise form.rule.error(problem, remedy, kind=DataError)
        keep = terms.variables[terms.starts[:-1]] >= 0
        lengths = np.diff(terms.starts)
        entries, starts = np.repeat(keep, lengths), np.append(0, lengths[keep].cumsum()).astype(np.uint32)
        return Terms(
            terms.bindings[keep],
            terms.constants[keep],
            starts,
            terms.variables[entries],
            terms.coefficients[entries],
        )


def _terms(form: Form, database: Database, chunk: Chunk) -> Terms:
    rows, constants, _ = chunk
    extra = add_late_summands(form, database, rows, constants) if form.late else NO_ENTRIES
    terms = blank_terms(len(rows), form.width, len(rows) * len(form.scales) + len(extra.variables))
    count = write_terms(rows, constants, form.scales, extra, form.two_sided, terms)
    entries, arrays = int(terms.starts[count]), list[Any](terms)
    for array, shape in zip(arrays, ((count, form.width), count, count + 1, entries, entries), strict=True):
        array.resize(shape, refcheck=False)
    return terms


def _unlisted(form: Form, terms: Terms) -> Iterator[tuple[str, IntTable]]:
    """The unlisted open atoms in the terms' heads, which the join marks by their slot."""
    for lookup in form.pattern.lookups:
        if lookup.slot >= 0 and len(marks := np.flatnonzero(terms.variables == -2 - lookup.slot)):
            owners = np.searchsorted(terms.starts, marks, side="right") - 1
            yield lookup.predicate, picked(terms.bindings[owners], lookup.codes)
