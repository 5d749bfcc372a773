"""All the facts of a model at one moment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl import memory
from psl.errors import DataError, suggest
from psl.facts.batch import Batch, make_batch, merged, plain_table
from psl.facts.index_kernels import OBSERVED, number_targets
from psl.facts.schema import Schema
from psl.facts.symbols import Symbols
from psl.facts.table import Table, uniform
from psl.native import Flags, Ints, IntTable


@dataclass(frozen=True)
class Database:
    """Predicates are keyed by upper-case name.

    Attributes:
        as_text: For each argument, whether its constants are handed back, and ordered, as strings.
        variable_count: One more than the highest variable ever given to a target.
    """

    schemas: Mapping[str, Schema]
    symbols: Symbols
    tables: Mapping[str, Table]
    as_text: Mapping[str, tuple[bool, ...]]
    variable_count: int

    def schema(self, predicate: Any) -> Schema:
        """From a predicate or its name."""
        name = str(getattr(predicate, "name", predicate))
        if name.upper() not in self.schemas:
            names = [schema.name for schema in self.schemas.values()]
            raise DataError(f"Unknown predicate {name}.", suggest(name, names, "Declare it first."))
        return self.schemas[name.upper()]

    def integers(self) -> Flags | None:
        """Which variables must be 0 or 1; None if no predicate is an integer one."""
        keys = [key for key, schema in self.schemas.items() if schema.integer and schema.open]
        if not keys:
            return None
        flags = np.zeros(self.variable_count + 1, bool)  # The last is for the observations.
        for key in keys:
            flags[self.tables[key].variables] = True
        return flags[:-1]

    def decode(self, key: str, arguments: IntTable) -> list[list[Any]]:
        """Each column's constants, as they were given."""
        return list(map(self.symbols.decode, arguments.T, self.as_text[key]))

    def row_of(self, key: str, constants: Sequence[Any]) -> int:
        """Where an atom is in its table, or -1."""
        types = self.schemas[key].types
        ids = list(map(self.symbols.find, constants, types))
        if len(constants) != len(types) or -1 in ids:
            return -1
        return int(self.tables[key].find(np.array([ids], np.int32))[0])

    def with_targets(self, key: str, arguments: IntTable, earlier: Table | None = None) -> Database:
        """Add unlisted atoms as targets. Those that were targets in `earlier` get the same variables."""
        variables, count = _numbered(Table(arguments), self.variable_count, earlier)
        table = Table.joined([self.tables[key], Table(arguments, np.zeros(len(arguments)), variables)])
        return replace(self, tables={**self.tables, key: table}, variable_count=count)

    def changed(
        self, observe: Mapping[Any, Any], target: Mapping[Any, Any], remove: Mapping[Any, Any]
    ) -> tuple[Database, dict[str, Table]]:
        """The facts after a change, and for each predicate the atoms that it names."""
        symbols = self.symbols.fork()
        tables, as_text, count, named = dict(self.tables), dict(self.as_text), self.variable_count, {}
        batches: dict[str, list[Batch]] = {}
        keys = [self.schema(predicate).key for predicate in (*observe, *target, *remove)]
        given = (("observed", observe), ("a target", target), ("removed", remove))
        listed = ((role, rows) for role, facts in given for rows in facts.values())
        for key, (role, rows) in zip(keys, listed, strict=True):
            schema = self.schemas[key]
            # A predicate's first atoms, given in one place, have nothing to be merged with.
            is_first = keys.count(key) == 1 and not len(tables[key])
            is_plain = is_first and (role == "observed" or (role == "a target" and schema.open))
            if is_plain and (table := plain_table(schema, symbols, rows)):
                named[key], as_text[key] = table, (True,) * schema.arity
                tables[key], count = (table, count) if role == "observed" else _as_targets(table, count, None)
            elif len((batch := make_batch(schema, symbols, role, rows)).table):
                batches.setdefault(key, []).append(batch)

        for key, own in batches.items():
            schema, old = self.schemas[key], self.tables[key]
            roles = np.array([(batch.role == "a target", batch.role != "removed") for batch in own])
            is_target, stays = roles.repeat([len(batch.table) for batch in own], axis=0).T
            if is_target.any() and not schema.open:
                raise DataError(
                    f"{schema.name} is closed, so it takes no targets.", "Declare it with open=True."
                )
            if not len(old):
                as_text[key] = text_columns(schema, own)
            named[key] = merged(schema, symbols, own)
            new, count = _with_variables(named[key], is_target, count, old)
            tables[key] = _updated(old, new, stays)
        return Database(self.schemas, symbols, tables, as_text, count), named


def make_database(
    schemas: Mapping[str, Schema], symbols: Symbols, batches: Mapping[str, Sequence[Batch]]
) -> Database:
    tables, count = {}, 0
    for key, schema in schemas.items():
        table = merged(schema, symbols, batches[key])
        is_target = np.repeat(
            np.array([schema.pinned or batch.role == "a target" for batch in batches[key]], bool),
            [len(batch.table) for batch in batches[key]],
        )
        tables[key], count = _with_variables(table, is_target, count, None)
    as_text = {key: text_columns(schema, batches[key]) for key, schema in schemas.items()}
    return Database(schemas, symbols, tables, as_text, count)


def text_columns(schema: Schema, batches: Sequence[Batch]) -> tuple[bool, ...]:
    filled = [batch for batch in batches if len(batch.table)]
    return tuple(
        declared is str if declared else bool(filled) and all(batch.all_text[at] for batch in filled)
        for at, declared in enumerate(schema.types)
    )


def _with_variables(table: Table, is_target: Any, count: int, earlier: Table | None) -> tuple[Table, int]:
    if not is_target.any():
        return table, count
    if is_target.all():
        return _as_targets(table, count, earlier)
    variables = memory.full(len(table), OBSERVED, np.int32, memory.SELDOM)
    variables[is_target], count = _numbered(table.where(is_target), count, earlier)
    return table.with_values(memory.kept(np.where(is_target, 0.0, table.values)), variables), count


def _as_targets(table: Table, count: int, earlier: Table | None) -> tuple[Table, int]:
    variables, count = _numbered(table, count, earlier)
    return table.with_values(uniform(len(table), np.zeros(1)), variables), count


def _numbered(targets: Table, count: int, earlier: Table | None) -> tuple[Ints, int]:
    variables = memory.full(len(targets), OBSERVED, np.int32, memory.SELDOM)
    if earlier:
        rows = earlier.find(targets.arguments)
        variables[rows >= 0] = earlier.variables[rows[rows >= 0]]
    # By their first argument, so that related targets become neighbours.
    return variables, number_targets(targets.source(())[0].rows, variables, count)


def _updated(old: Table, new: Table, stays: Any) -> Table:
    """`old` with the rows of `new` that stay put in, and its other rows taken out."""
    if not len(old):
        return new.where(stays)
    rows = old.find(new.arguments)
    listed = rows >= 0
    values, variables = old.values.copy(), old.variables.copy()
    values[rows[listed]], variables[rows[listed]] = new.values[listed], new.variables[listed]
    kept = np.ones(len(old), bool)
    kept[rows[listed & ~stays]] = False
    return Table.joined([old.with_values(values, variables).where(kept), new.where(~listed & stays)])
