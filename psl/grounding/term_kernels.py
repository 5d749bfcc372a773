"""Ground terms: how they are stored, written from joined rows, and found again by their bindings."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from psl.facts.index_kernels import OBSERVED, Source, find_row
from psl.grounding.join_kernels import NEGLIGIBLE
from psl.native import Flags, Floats, Indices, Ints, IntTable, Packed, inner, kernel, unpacker


class Terms(NamedTuple):
    """Some terms of one rule. A term's distance is its constant plus its entries' sum.

    Attributes:
        bindings: The constants of the rule's variables, for each term.
        starts: Where each term's entries begin. Every term has one or more, by ascending variable.
    """

    bindings: IntTable
    constants: Floats
    starts: Indices
    variables: Ints
    coefficients: Floats


class Entries(NamedTuple):
    """Further entries for each joined row, from sums. With no sums, `starts` is empty."""

    starts: Indices
    variables: Ints
    coefficients: Floats


terms_at = unpacker(Terms)


def blank_terms(count: int, width: int, entries: int) -> Terms:
    """Room for `write_terms`, which writes one entry ahead."""
    return Terms(
        np.empty((count, width), np.int32),
        np.empty(count),
        np.empty(count + 1, np.uint32),
        np.empty(entries + 1, np.int32),
        np.empty(entries + 1),
    )


@inner
def merge_entries(variables: NDArray[Any], coefficients: NDArray[Any], start: int, end: int) -> int:
    """Sort a term's entries by variable, add up those of one variable, and return the new end."""
    gap = 1
    while 9 * gap < end - start:
        gap = 3 * gap + 1
    while gap:
        for at in range(start + gap, end):
            variable, coefficient, hole = variables[at], coefficients[at], at
            while hole - gap >= start and variables[hole - gap] > variable:
                variables[hole], coefficients[hole] = variables[hole - gap], coefficients[hole - gap]
                hole -= gap
            variables[hole], coefficients[hole] = variable, coefficient
        gap //= 3
    last = start
    for at in range(start + 1, end):
        if variables[at] == variables[last]:
            coefficients[last] += coefficients[at]
        else:
            last += 1
            variables[last], coefficients[last] = variables[at], coefficients[at]
    return min(last + 1, end)


@kernel
def write_terms(
    rows: IntTable, constants: Floats, scales: Floats, extra: Entries, two_sided: bool, terms: Terms
) -> int:
    """Write the rows that have a target and can be unsatisfied, and return their number."""
    width = terms.bindings.shape[1]
    count = start = 0
    terms.starts[0] = 0
    for row in range(len(rows)):
        end = start
        for column in range(len(scales)):
            terms.variables[end], terms.coefficients[end] = rows[row, width + column], scales[column]
            end += rows[row, width + column] != OBSERVED
        if len(extra.starts):
            for at in range(extra.starts[row], extra.starts[row + 1]):
                terms.variables[end], terms.coefficients[end] = extra.variables[at], extra.coefficients[at]
                end += 1
        if end - start > 1:
            end = merge_entries(terms.variables, terms.coefficients, start, end)
        ceiling = constants[row]
        for at in range(start, end):
            ceiling += max(terms.coefficients[at], 0.0)
        if end > start and (two_sided or ceiling > NEGLIGIBLE):
            for column in range(width):
                terms.bindings[count, column] = rows[row, column]
            terms.constants[count] = constants[row]
            count += 1
            terms.starts[count] = start = end
    return count


@kernel
def drop_terms(
    blocks: Packed, firsts: Ints, changed: Source, codes: Ints, alive: Flags, touched: Flags
) -> int:
    """End the terms in which the atom `codes` is one of `changed`, and flag their variables."""
    dropped = 0
    for block in range(len(blocks)):
        terms = terms_at(blocks, block)
        for term in range(len(terms.constants)):
            if find_row(changed, terms.bindings, term, codes) >= 0 and alive[firsts[block] + term]:
                alive[firsts[block] + term] = False
                dropped += 1
                for at in range(terms.starts[term], terms.starts[term + 1]):
                    touched[terms.variables[at]] = True
    return dropped
