"""The joins that ground a rule: all of it, what a change touches, or a worker's share."""

from collections.abc import Mapping
from typing import NamedTuple

from psl.facts.database import Database
from psl.facts.table import Table
from psl.grounding.form import Form
from psl.grounding.join import Join
from psl.grounding.planner import Lookup

#: The atoms that a change names, by predicate.
Changes = Mapping[str, Table]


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
