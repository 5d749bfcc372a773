"""A hash index over some columns of a table, and lookups in it.

A *code* says where a constant comes from: 0 or more is a column of a row of bindings, and a
negative code is the constant with id `~code`.
"""

from typing import NamedTuple

from psl.native import Floats, Indices, Ints, IntTable, inner, kernel, unpacker

OBSERVED = -1
#: A source's `stride` counts in these units. The one that scatters keys evenly is the golden ratio of 2⁶⁴.
STRIDE_BITS, SCATTERING = 29, -7046029254386353131


class Source(NamedTuple):
    """Attributes:
    starts: Where each bucket begins in `rows`. There are a power of two of them.
    rows: The table's rows by bucket and then in order, each with its row number as a last column.
    variables: For each of `rows`, a target's variable, or `OBSERVED`. Like `values`, it has
        only one element if that is the same for all.
    stride: How far apart the buckets of keys lie that differ by 1 in a column before their last.
    """

    starts: Indices
    rows: IntTable
    values: Floats
    variables: Ints
    stride: int = SCATTERING


source_at = unpacker(Source)


@inner
def mixed(so_far: int, symbol: int, stride: int) -> int:
    """A one-column key hashes to itself, which has no collisions and keeps neighbours close."""
    return ((so_far * stride) >> STRIDE_BITS) + symbol


@inner
def decoded(table: IntTable, row: int, code: int) -> int:
    return table[row, code] if code >= 0 else ~code


@inner
def bucket_of(table: IntTable, row: int, codes: Ints, source: Source) -> int:
    key = 0
    for at in range(len(codes)):
        key = mixed(key, decoded(table, row, codes[at]), source.stride)
    return key & (len(source.starts) - 2)


@inner
def find_row(source: Source, table: IntTable, row: int, codes: Ints) -> int:
    """The first row of `source`, indexed on all its columns, that is `codes` applied to a row; or -1."""
    bucket = bucket_of(table, row, codes, source)
    for position in range(source.starts[bucket], source.starts[bucket + 1]):
        at = 0
        while at < len(codes) and source.rows[position, at] == decoded(table, row, codes[at]):
            at += 1
        if at == len(codes):
            return source.rows[position, at]
    return -1


@kernel
def fill_index(table: IntTable, columns: Ints, source: Source) -> float:
    """A counting sort by bucket, into `starts`, which comes as zeros, and `rows`.

    Returns how many rows a row's bucket has, on average.
    """
    starts, rows = source.starts, source.rows
    crowding = 0
    for row in range(len(table)):
        bucket = bucket_of(table, row, columns, source)
        crowding += 2 * starts[bucket] + 1
        starts[bucket] += 1
    for bucket in range(1, len(starts)):
        starts[bucket] += starts[bucket - 1]
    for row in range(len(table) - 1, -1, -1):
        bucket = bucket_of(table, row, columns, source)
        starts[bucket] -= 1
        for column in range(table.shape[1]):
            rows[starts[bucket], column] = table[row, column]
        rows[starts[bucket], table.shape[1]] = row
    return crowding / max(len(table), 1)


@kernel
def find_rows(source: Source, table: IntTable, codes: Ints, found: Ints) -> None:
    for row in range(len(table)):
        found[row] = find_row(source, table, row, codes)


@kernel
def number_targets(rows: IntTable, variables: Ints, count: int) -> int:
    """Give new variables from `count` on, in the order of an index's rows, to those that have none."""
    for position in range(len(rows)):
        row = rows[position, rows.shape[1] - 1]
        if variables[row] == OBSERVED:
            variables[row] = count
            count += 1
    return count
