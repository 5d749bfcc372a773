"""The summands that are worked out on whole arrays after a join: sums, filters and functions."""

from typing import Any

import numpy as np

from psl.facts.batch import as_values
from psl.facts.database import Database
from psl.facts.rows import plain
from psl.facts.table import Table, picked
from psl.grounding.form import Form, Late
from psl.grounding.join import Join
from psl.grounding.join_kernels import BEFORE, EQUAL
from psl.grounding.term_kernels import Entries
from psl.language.coefficients import MAX_NUMBER, evaluate
from psl.language.expressions import And, Atom, Comparison, Formula, Not
from psl.native import Flags, Floats, IntTable

NO_ENTRIES = Entries(np.empty(0, np.uint32), np.empty(0, np.int32), np.empty(0))


def add_late_summands(form: Form, database: Database, rows: IntTable, constants: Floats) -> Entries:
    """Add what is observed to `constants`, and return the entries of the targets."""
    count = len(rows)
    members = {at: _members(form, late, database, rows) for at, late in enumerate(form.late) if late.members}
    cardinalities = {}
    for at, (found, _) in members.items():
        atom = form.late[at].atom
        for summed in atom.summed if atom is not None else ():
            cardinalities[summed.name] = np.bincount(found[:, form.width], minlength=count)

    owners, variables, coefficients = [], [], []
    for at, late in enumerate(form.late):
        scale = np.broadcast_to(np.asarray(evaluate(late.coefficient, cardinalities), np.float64), count)
        if at in members:
            found, values = members[at]
            owner, is_target = found[:, form.width], found[:, -1] >= 0
            # An empty sum is 0 even when divided by its own cardinality.
            added: Any = np.bincount(owner, _finite(form, scale[owner]) * values, count)
            owners.append(owner[is_target])
            variables.append(found[is_target, -1])
            coefficients.append(scale[owners[-1]])
        else:
            added = _finite(form, scale) * (
                _values(form, database, late.atom, rows) if late.atom is not None else 1.0
            )
        constants += added
    if not owners:
        return NO_ENTRIES
    owner = np.concatenate(owners)
    order = np.argsort(owner, kind="stable")
    starts = np.searchsorted(owner[order], np.arange(count + 1)).astype(np.uint32)
    return Entries(starts, np.concatenate(variables)[order], np.concatenate(coefficients)[order])


def _members(form: Form, late: Late, database: Database, rows: IntTable) -> tuple[IntTable, Floats]:
    """The atoms that each grounding sums, and their observed values."""
    groundings = Table(np.column_stack([rows[:, : form.width], np.arange(len(rows), dtype=np.int32)]))
    kept_rows, kept_values = [], []
    for pattern in late.members:
        tables = [groundings, *(database.tables[lookup.predicate] for lookup in pattern.lookups[1:])]
        for found, values, _ in Join(pattern, tables, database.symbols).chunks():
            keep = np.ones(len(found), bool)
            for formula in late.filters:
                keep &= _holds(form, database, formula, found)
            kept_rows.append(found.compress(keep, axis=0))
            kept_values.append(values[keep])
    return np.concatenate(kept_rows), np.concatenate(kept_values)


def _holds(form: Form, database: Database, formula: Formula, rows: IntTable) -> Flags:
    if isinstance(formula, Atom):
        return _values(form, database, formula, rows) > 0
    if isinstance(formula, Not):
        return ~_holds(form, database, formula.operand, rows)
    if isinstance(formula, Comparison):
        operator, *codes = form.conditions[formula]
        left, right = picked(rows, codes).T
        if operator < BEFORE:
            return (left == right) == (operator == EQUAL)
        ranks = database.symbols.ranks()[operator - BEFORE]
        return ranks[left] < ranks[right]
    parts = [_holds(form, database, part, rows) for part in formula.parts]
    return np.all(parts, axis=0) if isinstance(formula, And) else np.any(parts, axis=0)


def _values(form: Form, database: Database, atom: Atom, rows: IntTable) -> Floats:
    """The values of a closed atom or a function, for each row of bindings."""
    schema, codes = database.schemas[atom.predicate], form.codes[atom]
    values = np.zeros(len(rows))
    if schema.function is None:
        table = database.tables[atom.predicate]
        found = table.find(rows, codes)
        values[found >= 0] = table.values[found[found >= 0]]
    elif len(rows):
        distinct = Table(picked(rows, codes)).unique()
        returned = schema.function(*map(_array, database.decode(atom.predicate, distinct.arguments)))
        values = _checked(form, atom, returned, len(distinct))[distinct.find(rows, codes)]
    return values


def _array(constants: list[Any]) -> Any:
    is_numeric = set(map(type, constants)) <= {int, float}
    return np.array(constants) if is_numeric else np.fromiter(constants, object, len(constants))


def _checked(form: Form, atom: Atom, returned: Any, count: int) -> Floats:
    remedy = "It gets an array for each argument, and returns as many numbers from 0 to 1."
    try:
        values = as_values(np.asarray(plain(returned), np.float64))
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.shape != (count,):
        problem = f"The function of {atom.predicate} did not return {count} numbers."
        raise form.rule.error(problem, remedy, atom.location)
    if not (inside := (values >= 0) & (values <= 1)).all():
        problem = f"The function of {atom.predicate} returned {values[inside.argmin()]}."
        raise form.rule.error(problem, remedy, atom.location)
    return values


def _finite(form: Form, coefficients: Floats) -> Floats:
    if not np.isfinite(coefficients).all():
        remedy = "A filter can leave a sum empty: divide by @Max[1, |V|]."
        raise form.rule.error("A coefficient divides by zero for some grounding.", remedy)
    if np.abs(coefficients).max(initial=0.0) > MAX_NUMBER:
        problem = f"A coefficient is larger than {MAX_NUMBER:.0e} for some grounding."
        raise form.rule.error(problem, "Divide both sides of the rule.")
    return coefficients
