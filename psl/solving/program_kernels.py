"""Passes over the terms of a ground program."""

from typing import NamedTuple

from psl.grounding.term_kernels import terms_at
from psl.native import Bytes, Flags, Floats, Ints, IntTable, Packed, inner, kernel

# Bits of a rule's kind. With none, its terms are linear hinges.
SQUARED, TWO_SIDED, HARD = 1, 2, 4
# Columns of `Layout.places`.
RULE, FIRST_TERM, FIRST_DUAL = range(3)


class Layout(NamedTuple):
    """Attributes:
    places: For each block: its rule, and the numbers of its first term and its first stored dual.
    weights: For each rule; infinite for a hard one.
    chosen: For each term, whether a pass looks at it.
    """

    blocks: Packed
    places: IntTable
    weights: Floats
    kinds: Bytes
    chosen: Flags


class Tally(NamedTuple):
    """A term's energy and violation are put down to its first variable, so that part can be redone."""

    energies: Floats
    violations: Floats
    used: Flags


@inner
def root_of(parents: Ints, node: int) -> int:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@inner
def unite(parents: Ints, one: int, other: int) -> None:
    """The lowest node of a set is its root."""
    one, other = root_of(parents, one), root_of(parents, other)
    parents[max(one, other)] = min(one, other)


@inner
def dissatisfaction(distance: float, kind: int) -> float:
    amount = abs(distance) if kind & TWO_SIDED else max(distance, 0.0)
    return amount * amount if kind & SQUARED else amount


@kernel
def link_variables(layout: Layout, labels: Ints) -> None:
    """Unite the variables that share a term."""
    for block in range(len(layout.blocks)):
        terms = terms_at(layout.blocks, block)
        for term in range(len(terms.constants)):
            for at in range(terms.starts[term] + 1, terms.starts[term + 1]):
                unite(labels, terms.variables[at - 1], terms.variables[at])


@kernel
def flatten_sets(parents: Ints) -> None:
    for node in range(len(parents)):
        parents[node] = parents[parents[node]]


@kernel
def choose_terms(layout: Layout, wanted: Flags) -> None:
    """Keep chosen only the terms whose first variable is wanted."""
    for block in range(len(layout.blocks)):
        terms, chosen = terms_at(layout.blocks, block), layout.chosen[layout.places[block, FIRST_TERM] :]
        for term in range(len(terms.constants)):
            chosen[term] &= wanted[terms.variables[terms.starts[term]]]


@kernel
def measure(layout: Layout, values: Floats, tally: Tally, by_rule: Floats) -> None:
    """Add the chosen terms to the tally, and their unweighted dissatisfaction to their rules'."""
    for block in range(len(layout.blocks)):
        terms, rule = terms_at(layout.blocks, block), layout.places[block, RULE]
        chosen, kind, weight = (
            layout.chosen[layout.places[block, FIRST_TERM] :],
            layout.kinds[rule],
            layout.weights[rule],
        )
        total = 0.0
        for term in range(len(terms.constants)):
            if chosen[term]:
                distance = terms.constants[term]
                for at in range(terms.starts[term], terms.starts[term + 1]):
                    distance += terms.coefficients[at] * values[terms.variables[at]]
                    tally.used[terms.variables[at]] = True
                amount, owner = dissatisfaction(distance, kind), terms.variables[terms.starts[term]]
                total += amount
                if kind & HARD:
                    tally.violations[owner] = max(tally.violations[owner], amount)
                else:
                    tally.energies[owner] += weight * amount
        by_rule[rule] += total
