"""Derive targets one atom at a time, adding each to the indexes that the joins read.

An index whose `starts` has a power of two of cells uses only its even buckets, so each bucket has an
end of its own and can move. A full bucket moves to the end of the rows, with as much room again.
"""

from typing import NamedTuple

from psl.facts.index_kernels import Source, bucket_of, decoded, find_row
from psl.grounding.join_kernels import DEPTH, ENTERING, Share, Walk, advance
from psl.grounding.term_kernels import Entries, Terms, write_terms
from psl.native import Floats, Ints, IntTable, Packed, inner, kernel, unpacker

# Places in `Index.counts`.
FILLED, ROOM = range(2)
#: In place of a row's number: the bucket before it may grow into this row.
_SPARE = -1
#: These bound the time of one call, after which Ctrl-C is seen.
_ATOMS_PER_CALL, _MOST_FRUITLESS = 64, 10_000


class Index(NamedTuple):
    """Attributes:
    counts: How many of the source's rows are taken, and how many more atoms it has room for.
    """

    predicate: int
    source: Source
    columns: Ints
    counts: Ints


class Trigger(NamedTuple):
    """A rule's join that starts from one new atom of its body, and room for one term of it.

    Attributes:
        heads: For each slot of a joined row, the codes of its atom and, last, its predicate or -1.
    """

    predicate: int
    walk: Walk
    scales: Floats
    heads: IntTable
    row: IntTable
    term: Terms


index_at, trigger_at = unpacker(Index), unpacker(Trigger)
_advance, _write_terms = advance.function, write_terms.function


@inner
def _insert(index: Index, queue: IntTable, atom: int, variable: int) -> None:
    starts, rows, values, variables, _ = index.source
    bucket, last = bucket_of(queue, atom, index.columns, index.source), rows.shape[1] - 1
    start, end = int(starts[bucket]), int(starts[bucket + 1])
    if rows[end, last] != _SPARE:
        size, moved = end - start, int(index.counts[FILLED])
        for at in range(size):
            for column in range(last + 1):
                rows[moved + at, column] = rows[start + at, column]
            values[moved + at], variables[moved + at] = values[start + at], variables[start + at]
            rows[moved + size + 1 + at, last] = _SPARE
        starts[bucket], end, index.counts[FILLED] = moved, moved + size, moved + 2 * size + 1
    for column in range(last):
        rows[end, column] = queue[atom, column]
    rows[end, last], variables[end], starts[bucket + 1] = 0, variable, end + 1
    index.counts[ROOM] -= 1


@inner
def _add_heads(trigger: Trigger, indexes: Packed, queue: IntTable, count: int, first_variable: int) -> int:
    """Queue the unlisted heads of the trigger's term, as far as there is room, and return the new count."""
    last = queue.shape[1] - 1
    for entry in range(trigger.term.starts[1]):
        slot = -2 - trigger.term.variables[entry]
        if slot < 0 or trigger.heads[slot, last] < 0:
            continue
        predicate = trigger.heads[slot, last]
        whole = index_at(indexes, predicate)
        for column in range(len(whole.columns)):
            queue[count, column] = decoded(trigger.row, 0, trigger.heads[slot, column])
        if whole.counts[ROOM] and find_row(whole.source, queue, count, whole.columns) < 0:
            queue[count, last] = predicate
            for at in range(len(indexes)):
                if index_at(indexes, at).predicate == predicate:
                    _insert(index_at(indexes, at), queue, count, first_variable + count)
            count += 1
    return count


@kernel
def follow(
    triggers: Packed, indexes: Packed, seeds: Source, no_entries: Entries, first_variable: int, count: int
) -> int:
    """Join from some of the queued atoms, and return how many have been queued so far.

    The queue is `seeds.rows`, with each atom's predicate as a last column, and `seeds.starts` spans the
    next atom. Predicate p's index on all its columns is number p. A long join without a result is given up.
    """
    queue, stop = seeds.rows, seeds.starts[0] + _ATOMS_PER_CALL
    while seeds.starts[0] < min(count, stop):
        for number in range(len(triggers)):
            trigger = trigger_at(triggers, number)
            if trigger.predicate != queue[seeds.starts[0], queue.shape[1] - 1]:
                continue
            walk, constants = trigger.walk, trigger.term.constants
            walk.state[DEPTH], walk.state[ENTERING] = 0, 1
            fruitless = 0
            while fruitless < _MOST_FRUITLESS and _advance(
                walk, Share(-1, 0, 1, 0, 1), trigger.row, constants
            ):
                before = count
                if _write_terms(trigger.row, constants, trigger.scales, no_entries, False, trigger.term):
                    count = _add_heads(trigger, indexes, queue, count, first_variable)
                fruitless += count == before
        seeds.starts[0] += 1
        seeds.starts[1] += 1
    return count
