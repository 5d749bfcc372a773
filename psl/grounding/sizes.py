"""Estimate a grounding's size, and refuse one that memory and disk together cannot hold."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from psl import memory
from psl.errors import PslError, TooLargeError
from psl.facts.database import Database
from psl.grounding.form import Form
from psl.grounding.jobs import Job, jobs_of
from psl.grounding.join_kernels import JOINED
from psl.grounding.planner import Lookup
from psl.language.rules import Rule
from psl.machine import scratch_folder, spell_bytes

#: Rows that one join may look at: hours of work.
MAX_JOIN_WORK = 1e12
#: Terms, and the pieces of variables, are numbered in 32 bits.
MAX_TERMS = 2**31 - 1

#: The most that these take in a solve, and what a term and an entry take besides if they are held.
_BYTES_PER_TERM, _BYTES_PER_ENTRY, _BYTES_PER_TARGET = 29, 4, 250
_BYTES_HELD = 12
#: Sums over no more atoms than this take too little room to count.
_FEW_MEMBERS = 64
_BLOCKING = (
    "Block it: add a closed atom that lists the pairs worth comparing, such as SameCity(A, B), "
    "or join its atoms on a shared key, such as Block(A, K) & Block(B, K)."
)


class Estimate(NamedTuple):
    """A rule's size, from random descents of its join."""

    rule: Rule
    terms: float
    bytes: float


def estimates_of(forms: Sequence[Form], database: Database) -> list[Estimate]:
    estimates = [Estimate(form.rule, 0, 0) for form in forms]
    for job in (job for number, form in enumerate(forms) for job in jobs_of(number, form, database)):
        job.join.resample()
        estimates[job.number] = _estimate(job, database, is_held=False)
    return estimates


def _estimate(job: Job, database: Database, is_held: bool) -> Estimate:
    terms, entries = job.join.size.rows, entries_per_term(job.form, database)
    held = _BYTES_HELD * (1 + entries) + 4 * job.form.width
    return Estimate(
        job.form.rule, terms, terms * (_BYTES_PER_TERM + _BYTES_PER_ENTRY * entries + is_held * held)
    )


def entries_per_term(form: Form, database: Database) -> float:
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


def too_large(rule: Rule, what: str) -> PslError:
    return rule.error(f"This rule {what}.", _BLOCKING, kind=TooLargeError)


def refuse_too_large(jobs: Sequence[Job], database: Database, is_held: Callable[[Job], bool]) -> None:
    for job in jobs:
        if job.join.size.work > MAX_JOIN_WORK:
            raise too_large(job.form.rule, f"would try about {job.join.size.work:.1e} bindings")
    # Only sums can make much of a small join.
    doubtful = [job for job in jobs if not job.join.whole or job.form.late]
    estimates = [_estimate(job, database, is_held(job)) for job in doubtful]
    if not estimates:
        return
    largest = max(estimates, key=lambda each: each.bytes)
    making = f"would make about {largest.terms:,.0f} terms"
    if sum(job.join.size.rows for job in jobs) > MAX_TERMS:
        raise too_large(largest.rule, f"{making}, and a program can have {MAX_TERMS:,}")
    need = sum(each.bytes for each in estimates) + _BYTES_PER_TARGET * database.variable_count
    if need > sum(room := memory.room(need)):
        free = f"{spell_bytes(room[0])} of memory and {spell_bytes(room[1])} in {scratch_folder()} are free"
        problem = f"This rule {making}. The program needs {spell_bytes(need)}, but only {free}."
        remedy = f"Set TMPDIR to a larger disk, or make the rule smaller. {_BLOCKING}"
        raise largest.rule.error(problem, remedy, kind=TooLargeError)
