"""Run a join: estimate its size, share it out, and hand over its rows in chunks."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from psl.facts.symbols import Symbols
from psl.facts.table import Table
from psl.grounding.join_kernels import DEPTH, Share, Walk, advance
from psl.grounding.planner import Pattern, Plan, best_plan, orders
from psl.native import Floats, IntTable

CHUNK_ROWS = 1 << 16

_WORK_PER_PART = 400_000
_MOST_PARTS = 4096
_SMALL_WORK = 20_000
_WORTH_COMPARING = 100_000
_FIRST_CHANGING = Walk._fields.index("row")
_NO_RANKS = np.empty((2, 0), np.int32)


class Size(NamedTuple):
    """Rows that a join gives, and rows that it looks at."""

    rows: float
    work: float


class Chunk(NamedTuple):
    """Good only until the next chunk is asked for."""

    rows: IntTable
    constants: Floats
    bookmark: "Bookmark"


class Bookmark(NamedTuple):
    """Where a chunk begins: its part, and the walk's changing arrays, if it is not the part's first."""

    part: int
    parts: int
    most_rows: int
    arrays: tuple[Any, ...] = ()


class Join:
    """`tables` holds a table for each of the pattern's lookups."""

    def __init__(
        self, pattern: Pattern, tables: Sequence[Table], symbols: Symbols, only_missing: bool = False
    ) -> None:
        self.pattern, self.tables, self._only_missing = pattern, tables, only_missing
        self._symbols = symbols
        shapes = tuple(table.shape_class() for table in tables)
        self._plan = best_plan(pattern, shapes)
        self.size = Size(self._plan.order.rows[-1], self._plan.order.work)
        if math.prod(len(tables[at]) for at in self._plan.enumerated) <= _WORTH_COMPARING:
            return
        if self.size.work > _SMALL_WORK or not pattern.seeded:
            self.size = self._sampled(self._plan, 256)
        if self.size.work > _WORTH_COMPARING or self._plan.order.work > _WORK_PER_PART:
            self._compare([Plan(pattern, order) for order in orders(pattern, shapes)])

    @property
    def parts(self) -> int:
        return min(int(self.size.work // _WORK_PER_PART) + 1, _MOST_PARTS)

    def chunks(
        self, part: int = 0, parts: int = 1, most_rows: int = CHUNK_ROWS, arrays: tuple[Any, ...] = ()
    ) -> Iterator[Chunk]:
        """The rows of one part, or from a bookmark on.

        A chunk can be empty, so that a caller regains control often.
        """
        walk, _sources = self._walk(self._plan)
        for own, marked in zip(walk[_FIRST_CHANGING:], arrays, strict=False):
            own[...] = marked
        depth = self._plan.split_depth(parts) if parts > 1 else -1
        share = Share(depth, part, parts, 0, self._only_missing)
        rows, constants = np.empty((most_rows, self.pattern.width), np.int32), np.empty(most_rows)
        while True:
            count = advance(walk, share, rows, constants)
            yield Chunk(rows[:count], constants[:count], Bookmark(part, parts, most_rows, arrays))
            if walk.state[DEPTH] < 0:
                return
            arrays = tuple(each.copy() for each in walk[_FIRST_CHANGING:])

    def resample(self) -> None:
        """Make `size` fit to show to a user."""
        self.size = self._sampled(self._plan, 16_384)

    def _compare(self, plans: list[Plan]) -> None:
        """Shapes cannot show skew or correlation, so a large join tries its rivals on samples."""
        samples = int(min(max(self.size.work / 500, 512), 16_384))
        self.size = self._sampled(self._plan, samples)
        for plan in plans[1:]:
            self._try(plan, samples)
        if forked := self._plan.forked(self.pattern):
            self._try(forked, samples)

    def _try(self, plan: Plan, samples: int) -> None:
        size = self._sampled(plan, samples)
        if size.work < 0.6 * self.size.work:
            self._plan, self.size = plan, size

    def _sampled(self, plan: Plan, samples: int) -> Size:
        sums = np.zeros(2)
        share = Share(-1, 0, 1, samples, self._only_missing)
        walk, _sources = self._walk(plan)
        advance(walk, share, np.empty((1, self.pattern.width), np.int32), sums)
        return Size(*(sums / samples).tolist())

    def _walk(self, plan: Plan) -> tuple[Walk, Any]:
        """With the indexes, which must be held for as long as it is used."""
        tables = map(self.tables.__getitem__, plan.lookups)
        sources = [table.source(key) for table, key in zip(tables, plan.keys, strict=True)]
        return start_walk(self.pattern, plan, [row for _, row in sources], self._symbols), sources


def start_walk(pattern: Pattern, plan: Plan, sources: list[tuple[int, ...]], symbols: Symbols) -> Walk:
    """`sources` has a flattened index for each of the plan's steps."""
    depths = len(plan.order.lookups) + 1
    totals = np.empty((depths, 3))
    totals[0] = pattern.constant, pattern.ceiling, 1.0
    return Walk(
        plan.packed,
        np.array(sources, np.int64),
        plan.scales,
        symbols.ranks() if plan.is_ordered else _NO_RANKS,
        np.empty((1, pattern.width), np.int32),
        np.zeros((depths, 5), np.int32),
        totals,
        np.array([0, 1], np.int32),
    )
