"""Ground rules into blocks of terms, wholly or only where facts have changed."""

import functools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from psl import memory
from psl.errors import DataError, PslError, TooLargeError
from psl.facts.batch import spell_atom
from psl.facts.database import Database
from psl.facts.table import Table, picked
from psl.grounding.blocks import Block, Deferred
from psl.grounding.chains import followed
from psl.grounding.form import Form
from psl.grounding.join import CHUNK_ROWS, Bookmark, Chunk, Join
from psl.grounding.join_kernels import JOINED
from psl.grounding.late import NO_ENTRIES, add_late_summands
from psl.grounding.planner import Lookup
from psl.grounding.term_kernels import Terms, blank_terms, write_terms
from psl.language.rules import Rule
from psl.machine import scratch_folder, spell_bytes
from psl.native import IntTable, parallel_map
from psl.progress import Report, silent

#: The atoms that a change names, by predicate.
Changes = Mapping[str, Table]
Digest = TypeVar("Digest")

#: Rows that one join may look at: hours of work.
MAX_JOIN_WORK = 1e12
#: Terms, and the pieces of variables, are numbered in 32 bits.
MAX_TERMS = 2**31 - 1

#: The most that these take in a solve, and what a term and an entry take besides if they are held.
_BYTES_PER_TERM, _BYTES_PER_ENTRY, _BYTES_PER_TARGET = 29, 4, 250
_BYTES_HELD = 12
#: A program with more terms than this defers its blocks, but not those whose joins look at many rows a term.
_MOST_HELD, _DEAR_WORK = 4_000_000, 50

_WORTH_THREADS = 100_000
#: Sums over no more atoms than this take too little room to count.
_FEW_MEMBERS = 64
#: Deriving is along chains if, after so many rounds, one adds less than this share of the targets.
_CHAIN_ROUNDS, _CHAIN_SHARE = 8, 1 / 16
_BLOCKING = (
    "Block it: add a closed atom that lists the pairs worth comparing, such as SameCity(A, B), "
    "or join its atoms on a shared key, such as Block(A, K) & Block(B, K)."
)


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


class Estimate(NamedTuple):
    """A rule's size, from random descents of its join."""

    rule: Rule
    terms: float
    bytes: float


class Job(NamedTuple):
    """One join of the rule with this number."""

    number: int
    form: Form
    join: Join


class Within(NamedTuple):
    """The groundings of a rule whose variable with this code is one of these constants; all, with None."""

    code: int
    constants: Table | None


def watched(watch: Lookup, tables: Mapping[str, Table]) -> Table:
    table = tables[watch.predicate]
    return table if watch.columns is None else table.distinct(watch.columns)


def is_mostly_changed(form: Form, database: Database, changes: Changes) -> bool:
    """Whether grounding the whole rule again is no more work than finding what changed."""
    for key in form.joined:
        if key in changes and 2 * len(changes[key].arguments) > len(database.tables[key].arguments):
            return True
    return any(
        watch.columns is not None and watch.predicate in changes and max(watch.codes, default=-1) < 0
        for watch in form.watches
    )


def jobs_of(
    number: int, form: Form, database: Database, changes: Changes | None = None, only_missing: bool = False
) -> list[Job]:
    """Joins that give, once each, the rule's groundings that hold a changed atom; or all of them."""
    listed = database.tables
    if not form.has_variables or not all(map(listed.__getitem__, form.joined)):
        return []
    tables = [watched(lookup, listed) for lookup in form.pattern.lookups]
    joins, earlier = [], tuple[int, ...]()
    if changes is None:
        joins.append(Join(form.pattern, tables, database.symbols, only_missing))
    else:
        for at, watch in enumerate(form.watches):
            if watch.predicate in changes and watch.fits(watched(watch, changes)):
                earlier = (at, *earlier)
                seeds = [watched(form.watches[each], changes) for each in earlier]
                joins.append(Join(form.seeded(earlier), seeds + tables, database.symbols, only_missing))
    return [Job(number, form, join) for join in joins if not join.whole or join.size.rows]


def share_of(job: Job, database: Database, within: Within) -> Job:
    if within.constants is None:
        return job
    pattern = job.form.pattern._replace(lookups=(*job.form.pattern.lookups, Lookup("", (within.code,))))
    return job._replace(join=Join(pattern, [*job.join.tables, within.constants], database.symbols))


def estimates_of(forms: Sequence[Form], database: Database) -> list[Estimate]:
    estimates = [Estimate(form.rule, 0, 0) for form in forms]
    for job in (job for number, form in enumerate(forms) for job in jobs_of(number, form, database)):
        job.join.resample()
        estimates[job.number] = _estimate(job, database, is_held=False)
    return estimates


class Grounder:
    """One round of grounding. It refuses what memory and disk together cannot hold."""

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
            raise _too_large(job.form.rule, "derives more targets than memory can hold")
        return [(key, Table(rows)) for key, rows in found]

    def _run(
        self, jobs: Sequence[Job], database: Database, digest: Callable[[Job, Terms, Bookmark], Digest]
    ) -> Iterator[tuple[Job, Digest]]:
        """What `digest` makes of each block, before the next is grounded."""

        def ground(task: tuple[Job, int]) -> list[Digest]:
            job, part = task
            most_rows = max(1, int(CHUNK_ROWS // max(1, _entries_per_term(job.form, database) / 16)))
            digests = []
            for chunk in job.join.chunks(part, job.join.parts, most_rows):
                if self._stopped.is_set():
                    break
                if len(chunk.rows) and len((terms := _terms(job.form, database, chunk)).constants):
                    self._terms += len(terms.constants)
                    # Samples can miss a rare hub, so the real size is watched too.
                    if self._terms + database.variable_count > MAX_TERMS:
                        raise _too_large(job.form.rule, f"takes the program past {MAX_TERMS:,} terms")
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
        for job in jobs:
            if job.join.size.work > MAX_JOIN_WORK:
                raise _too_large(job.form.rule, f"would try about {job.join.size.work:.1e} bindings")
        self._expected = sum(job.join.size.rows for job in jobs)
        # Only sums can make much of a small join.
        doubtful = [job for job in jobs if not job.join.whole or job.form.late]
        estimates = [_estimate(job, database, self._is_held(job)) for job in doubtful]
        if not estimates:
            return
        largest = max(estimates, key=lambda each: each.bytes)
        making = f"would make about {largest.terms:,.0f} terms"
        if self._expected > MAX_TERMS:
            raise _too_large(largest.rule, f"{making}, and a program can have {MAX_TERMS:,}")
        need = sum(each.bytes for each in estimates) + _BYTES_PER_TARGET * database.variable_count
        if need > sum(room := memory.room(need)):
            free = (
                f"{spell_bytes(room[0])} of memory and {spell_bytes(room[1])} in {scratch_folder()} are free"
            )
            problem = f"This rule {making}. The program needs {spell_bytes(need)}, but only {free}."
            remedy = f"Set TMPDIR to a larger disk, or make the rule smaller. {_BLOCKING}"
            raise largest.rule.error(problem, remedy, kind=TooLargeError)

    def _without_unlisted(self, form: Form, database: Database, terms: Terms) -> Terms:
        if terms.variables.min() >= 0:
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


def _estimate(job: Job, database: Database, is_held: bool) -> Estimate:
    terms, entries = job.join.size.rows, _entries_per_term(job.form, database)
    held = _BYTES_HELD * (1 + entries) + 4 * job.form.width
    return Estimate(
        job.form.rule, terms, terms * (_BYTES_PER_TERM + _BYTES_PER_ENTRY * entries + is_held * held)
    )


def _entries_per_term(form: Form, database: Database) -> float:
    def matches(lookup: Lookup) -> float:
        table = database.tables[lookup.predicate]
        if len(table) <= _FEW_MEMBERS:
            return 1.0
        known = tuple(at for at, code in enumerate(lookup.codes) if code < form.width)
        return len(table) / max(1, len(table.distinct(known)))

    if not form.late:
        return len(form.scales)
    sums = (pattern.lookups[1:] for late in form.late for pattern in late.members)
    return len(form.scales) + sum(min(matches(each) for each in own if each.mode == JOINED) for own in sums)


def _too_large(rule: Rule, what: str) -> PslError:
    return rule.error(f"This rule {what}.", _BLOCKING, kind=TooLargeError)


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
