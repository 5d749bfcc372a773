"""A short cut for deriving targets along chains, where a round of joins would gain only a few atoms.

All that it finds is right. It may stop early, and it skips rules with functions: the rounds go on from there.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from psl.facts.database import Database
from psl.facts.index_kernels import OBSERVED, Source, fill_index
from psl.facts.table import Table
from psl.grounding.chain_kernels import ROOM, Index, Trigger, follow
from psl.grounding.form import Form
from psl.grounding.join import start_walk
from psl.grounding.join_kernels import JOINED, REQUIRED
from psl.grounding.late import NO_ENTRIES
from psl.grounding.planner import Lookup, best_plan
from psl.grounding.term_kernels import blank_terms
from psl.native import flatten

_LEAST_ROOM = 1024


def followed(forms: Sequence[Form], database: Database, newest: Mapping[str, Table]) -> dict[str, Table]:
    """Unlisted atoms that these rules reach from the newest targets: as many again as a predicate has."""
    return _Follower(database, newest).run([form for form in forms if not form.late])


class _Follower:
    def __init__(self, database: Database, newest: Mapping[str, Table]) -> None:
        self.database = database
        self.keys = [key for key, schema in database.schemas.items() if schema.derive]
        self.indexes: dict[tuple[str, tuple[int, ...]], Index] = {}
        self.held: list[Any] = []  # Walks hold addresses in these.
        wholes = [self._index(key, tuple(range(database.tables[key].arity))) for key in self.keys]

        size = sum(map(len, newest.values())) + sum(int(index.counts[ROOM]) for index in wholes) + 1
        self.queue = np.zeros((size, max(len(index.columns) for index in wholes) + 1), np.int32)
        self.given = 0
        for key, table in newest.items():
            own = self.queue[self.given : self.given + len(table)]
            own[:, : table.arity], own[:, -1] = table.arguments, self.keys.index(key)
            self.given += len(table)
        starts = np.array([0, 1], np.uint32)
        self.seeds = Source(starts, self.queue, np.zeros(size), np.full(size, OBSERVED, np.int32))

    def run(self, forms: Sequence[Form]) -> dict[str, Table]:
        triggers = [
            self._trigger(form, lookup)
            for form in forms
            for lookup in form.pattern.lookups
            if lookup.mode == JOINED and lookup.predicate in self.keys
        ]
        if not triggers:
            return {}
        packed = (np.array(list(map(flatten, each)), np.int64) for each in (triggers, self.indexes.values()))
        call = follow.bind(*packed, self.seeds, NO_ENTRIES, self.database.variable_count)
        count = self.given
        while self.seeds.starts[0] < count:
            count = call(count)
        found, tables = self.queue[self.given : count], self.database.tables
        return {
            key: Table(own[:, : tables[key].arity])
            for number, key in enumerate(self.keys)
            if len(own := found[found[:, -1] == number])
        }

    def _index(self, key: str, columns: tuple[int, ...]) -> Index:
        if (key, columns) not in self.indexes:
            table = self.database.tables[key]
            count, room = len(table), max(len(table), _LEAST_ROOM)
            # A bucket that doubles its way to n rows has taken fewer than 4n.
            size = count + 4 * (count + room) + 1
            starts = np.zeros(2 << (count + room).bit_length() if columns else 2, np.uint32)
            rows = np.zeros((size, table.arity + 1), np.int32)
            source = Source(starts, rows, np.zeros(size), np.zeros(size, np.int32))
            own = Index(
                self.keys.index(key), source, np.array(columns, np.int32), np.array([count, room], np.int32)
            )
            fill_index(table.arguments, own.columns, source)
            order = rows[:count, -1]
            source.values[:count], source.variables[:count] = table.values[order], table.variables[order]
            self.indexes[key, columns] = own
        return self.indexes[key, columns]

    def _trigger(self, form: Form, seed: Lookup) -> Trigger:
        pattern, tables = form.seeded((form.watches.index(Lookup(*seed[:2])),)), self.database.tables
        shapes = [tables[lookup.predicate].shape_class() for lookup in form.pattern.lookups]
        plan = best_plan(pattern, (Table(tables[seed.predicate].arguments[:1]).shape_class(), *shapes))
        self.held.append(plan)
        sources = [flatten(self.seeds)]
        for at, columns in zip(plan.lookups[1:], plan.keys[1:], strict=True):
            key = pattern.lookups[at].predicate
            source = self._index(key, columns).source if key in self.keys else tables[key].source(columns)[0]
            self.held.append(source)
            sources.append(flatten(source))

        heads = np.full((pattern.width, self.queue.shape[1]), -1, np.int32)
        for lookup in form.pattern.lookups:
            if lookup.mode == REQUIRED and lookup.predicate in self.keys:
                heads[lookup.slot, : len(lookup.codes)] = lookup.codes
                heads[lookup.slot, -1] = self.keys.index(lookup.predicate)
        return Trigger(
            predicate=self.keys.index(seed.predicate),
            walk=start_walk(pattern, plan, sources, self.database.symbols),
            scales=form.scales,
            heads=heads,
            row=np.empty((1, pattern.width), np.int32),
            term=blank_terms(1, form.width, len(form.scales)),
        )
