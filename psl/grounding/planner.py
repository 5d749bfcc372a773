"""Choose the order in which a join visits its atoms.

A plan depends only on the tables' rounded shapes, so it is shared by all tables of like shape, and
is the same whichever of them came first.
"""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from psl.facts.table import Table
from psl.grounding.join_kernels import BEFORE, BIND, EXCLUDED, JOINED, KEY, REPEAT, Step
from psl.native import Floats, Packed, flatten

Shapes = tuple[tuple[int, ...], ...]

_MOST_STARTS = 12
_MOST_PLANS_KEPT = 4096


class Lookup(NamedTuple):
    """An atom of a join.

    Attributes:
        columns: The columns of the predicate's table that `codes` stand for; None for all.
        slot: Where the atom's variable goes in the output row, or -1.
    """

    predicate: str
    codes: tuple[int, ...]
    mode: int = JOINED
    scale: float = 0.0
    slot: int = -1
    columns: tuple[int, ...] | None = None

    def fits(self, table: Table) -> bool:
        """False if one of the atom's constants is nowhere in its column."""
        return all(~code in table.arguments[:, at] for at, code in enumerate(self.codes) if code < 0)


class Condition(NamedTuple):
    operator: int
    left: int
    right: int

    @property
    def is_ordered(self) -> bool:
        return self.operator >= BEFORE


class Pattern(NamedTuple):
    """What a join looks for.

    Attributes:
        width: The length of an output row.
        ceiling: The most that the distance can be before any atom is known; infinite to keep all rows.
        seeded: The first lookup must come first.
    """

    lookups: tuple[Lookup, ...]
    conditions: tuple[Condition, ...]
    width: int
    constant: float = 0.0
    ceiling: float = np.inf
    needs_target: bool = False
    seeded: bool = False


class Order(NamedTuple):
    """Attributes:
    rows: A rough count of the bindings after each step.
    """

    work: float
    lookups: tuple[int, ...]
    rows: tuple[float, ...]


class Plan:
    """Attributes:
    lookups: The lookup of each step. With `other`, the steps of that order follow as a second row.
    keys: The columns that each step looks up.
    """

    def __init__(self, pattern: Pattern, order: Order, other: tuple[int, ...] = ()) -> None:
        self.order, self.lookups = order, order.lookups + other
        self.is_ordered = any(condition.is_ordered for condition in pattern.conditions)
        self.steps = [*_steps(pattern, order.lookups, other or order.lookups), *_steps(pattern, other, other)]
        self.keys = [
            tuple(at for at, (_, role) in enumerate(step.columns.tolist()) if role == KEY)
            for step in self.steps
        ]
        self.enumerated = [at for at, step in zip(order.lookups, self.steps, strict=False) if step.enumerates]
        self.packed: Packed = np.array([flatten(step) for step in self.steps], np.int64)
        self.scales: Floats = np.array([pattern.lookups[at].scale for at in self.lookups], np.float64)

    def forked(self, pattern: Pattern) -> "Plan | None":
        """Where two atoms can list the same variables, a plan that takes the shorter list for each binding.

        That keeps a join of triangles from going through all of a hub's links for each one of them.
        """
        other, lookups = list(self.order.lookups), pattern.lookups
        for depth, step in enumerate(self.steps[1:], 1):
            new = {code for code, role in step.columns.tolist() if role == BIND}
            for later in range(depth + 1, len(other) if new else 0):
                if self.steps[later].enumerates:
                    break
                if lookups[other[later]].mode == JOINED and new < set(lookups[other[later]].codes):
                    other[depth], other[later] = other[later], other[depth]
                    break
        return Plan(pattern, self.order, tuple(other)) if tuple(other) != self.order.lookups else None

    def split_depth(self, parts: int) -> int:
        """The first step with enough rows to share among `parts`."""
        depths = [depth for depth in range(len(self.order.lookups)) if self.steps[depth].enumerates]
        return next((depth for depth in depths if self.order.rows[depth] >= 8 * parts), depths[-1])


def _steps(pattern: Pattern, order: tuple[int, ...], other: tuple[int, ...]) -> Iterator[Step]:
    lookups = [pattern.lookups[at] for at in order]
    last_open = max((depth for depth, lookup in enumerate(lookups) if lookup.slot >= 0), default=-1)
    bound: set[int] = set()
    waiting, back = list(pattern.conditions), -1
    for depth, lookup in enumerate(lookups):
        roles = [
            KEY if code < 0 or code in bound else REPEAT if code in lookup.codes[:at] else BIND
            for at, code in enumerate(lookup.codes)
        ]
        bound.update(lookup.codes)
        ready = [each for each in waiting if all(code < 0 or code in bound for code in each[1:])]
        waiting = [each for each in waiting if each not in ready]
        yield Step(
            columns=np.array(list(zip(lookup.codes, roles, strict=True)), np.int32).reshape(-1, 2),
            conditions=np.array(ready, np.int32).reshape(-1, 3),
            mode=lookup.mode,
            enumerates=BIND in roles,
            back=back,
            slot=lookup.slot,
            needs_target=pattern.needs_target and depth == last_open,
            forks=BIND in roles and order[depth] != other[depth],
        )
        back = depth if BIND in roles else back


@functools.lru_cache(_MOST_PLANS_KEPT)
def best_plan(pattern: Pattern, shapes: Shapes) -> Plan:
    return Plan(pattern, orders(pattern, shapes)[0])


def orders(pattern: Pattern, shapes: Shapes) -> list[Order]:
    """The greedy order from each atom that could come first, the most promising first."""
    # Names, constants and coefficients do not affect the order, so rules that differ in those share it.
    bare = tuple(
        Lookup("", tuple(max(code, -1) for code in each.codes), each.mode, 0.0, min(each.slot, 0))
        for each in pattern.lookups
    )
    return _orders(Pattern(bare, (), 0, seeded=pattern.seeded), shapes)


@functools.lru_cache(_MOST_PLANS_KEPT)
def _orders(pattern: Pattern, shapes: Shapes) -> list[Order]:
    joined = [at for at, lookup in enumerate(pattern.lookups) if lookup.mode == JOINED]
    starts = [0] if pattern.seeded else sorted(joined, key=lambda at: shapes[at][0])[:_MOST_STARTS] or [0]
    largest = max(shapes[at][0] for at in starts)

    def cost(order: Order) -> tuple[float, Order]:
        # Going through the largest table in order keeps lookups in cache, and related terms together.
        return order.work * (1 if shapes[order.lookups[0]][0] == largest else 1.5), order

    return sorted((_greedy(pattern, shapes, start) for start in starts), key=cost)


def _greedy(pattern: Pattern, shapes: Shapes, start: int) -> Order:
    lookups = pattern.lookups
    unbound = {at: {code for code in lookup.codes if code >= 0} for at, lookup in enumerate(lookups)}

    def fanout(at: int) -> float:
        """Rows for each binding so far, if columns were independent."""
        rows, *sharing = shapes[at]
        known = [
            share for code, share in zip(lookups[at].codes, sharing, strict=True) if code not in unbound[at]
        ]
        expected = 2.0 ** (rows + sum(share - rows for share in known))
        if unbound[at]:
            return max(expected, 0.5)
        return min(max(expected, 0.1), 1.0) if lookups[at].mode == JOINED else 1.0

    def rank(at: int) -> tuple[bool, bool, float, bool]:
        # Checks come before anything that enumerates; among equals, open atoms prune the most.
        return bool(unbound[at]), lookups[at].mode != EXCLUDED, fanout(at), lookups[at].slot < 0

    chosen: list[int] = []
    counts, rows, work = [], 1.0, 0.0
    while unbound:
        ready = (at for at, codes in unbound.items() if lookups[at].mode == JOINED or not codes)
        at = min(ready, key=rank) if chosen else start
        factor = fanout(at)
        work += rows * (1 + factor)
        rows = min(rows * factor, 1e100)
        chosen.append(at)
        counts.append(rows)
        newly_bound = unbound.pop(at)
        for codes in unbound.values():
            codes -= newly_bound
    return Order(work, tuple(chosen), tuple(counts))
