"""A ground program: blocks of terms that are shared, unchanged, by the programs made from it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from psl.grounding.form import Form
from psl.grounding.term_kernels import Terms
from psl.language.rules import Rule
from psl.native import Bytes, Flags, Floats, Ints, IntTable, Packed, flatten, parallel_map
from psl.solving.program_kernels import (
    FIRST_DUAL,
    FIRST_TERM,
    HARD,
    RULE,
    SQUARED,
    TWO_SIDED,
    Layout,
    Tally,
    choose_terms,
    link_variables,
    measure,
)

_TERM_FIELDS = 11
_WITH_ADDRESSES = ("packed", "blocks_by_rule")
_TERMS_PER_TASK = 500_000


class Matrix(NamedTuple):
    """Terms as rows: their distances are `coefficients @ values + constants`."""

    coefficients: Any
    constants: Floats
    rules: Ints
    numbers: Any


class Reduced(NamedTuple):
    """Terms as rows over the variables that are free to move, with each term's weight and kind."""

    rows: Any
    constants: Floats
    weights: Floats
    kinds: Bytes
    variables: Any
    numbers: Any

    def where(self, kept: Any) -> Reduced:
        rows, constants, weights, kinds = (each[kept] for each in self[:4])
        return Reduced(rows, constants, weights, kinds, self.variables, self.numbers[kept])

    def distances(self, values: Floats) -> Floats:
        return self.rows @ values + self.constants

    def amounts(self, values: Floats) -> Floats:
        return dissatisfactions_of(self.distances(values), self.kinds)

    def energies(self, values: Floats) -> Floats:
        return np.where(self.kinds & HARD, 0.0, self.weights) * self.amounts(values)


@dataclass(frozen=True, eq=False)
class Program:
    """Terms are numbered through the blocks in order.

    Attributes:
        alive: False for each term that a change has ended.
        dual_count: Terms that are not squared, whose duals do not follow from the values.
    """

    weights: Floats
    kinds: Bytes
    blocks: tuple[Terms, ...] = ()
    packed: Packed = field(default_factory=lambda: np.empty((0, _TERM_FIELDS), np.int64))
    places: IntTable = field(default_factory=lambda: np.empty((0, 3), np.int32))
    alive: Flags = field(default_factory=lambda: np.empty(0, bool))
    variable_count: int = 0
    dual_count: int = 0
    entry_count: int = 0
    #: Labels for the components of the first blocks, and how many blocks that is.
    known_labels: tuple[Ints, int] = field(default_factory=lambda: (np.empty(0, np.int32), 0))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _WITH_ADDRESSES}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, packed=_packed(state["blocks"]))

    @property
    def term_count(self) -> int:
        return int(np.count_nonzero(self.alive))

    def layout(self, chosen: Flags | None = None) -> Layout:
        return Layout(
            self.packed, self.places, self.weights, self.kinds, self.alive if chosen is None else chosen
        )

    def extended(self, blocks: Sequence[tuple[int, Terms]], variable_count: int, alive: Flags) -> Program:
        """With more blocks, each with its rule's number, and a new `alive` for the terms so far."""
        places, terms, duals = [], len(alive), self.dual_count
        for rule, block in blocks:
            places.append((rule, terms, duals))
            terms += len(block.constants)
            duals += 0 if self.kinds[rule] & SQUARED else len(block.constants)
        added = tuple(block for _, block in blocks)
        return replace(
            self,
            blocks=self.blocks + added,
            packed=np.concatenate([self.packed, _packed(added)]),
            places=np.concatenate([self.places, np.array(places, np.int32).reshape(-1, 3)]),
            alive=np.concatenate([alive, np.ones(terms - len(alive), bool)]),
            variable_count=variable_count,
            dual_count=duals,
            entry_count=self.entry_count + sum(len(block.variables) for block in added),
        )

    def with_pulls(self, variables: Any, centre: float, weight: float) -> Program:
        """With one more rule, a squared one that pulls each of these variables towards a value."""
        count = len(variables)
        pulls = block_of(np.arange(count + 1), variables, np.ones(count), np.full(count, -centre))
        kinds = np.append(self.kinds, np.uint8(SQUARED | TWO_SIDED))
        wider = replace(self, weights=np.append(self.weights, weight), kinds=kinds)
        return wider.extended([(len(self.weights), pulls)] if count else [], self.variable_count, self.alive)

    @cached_property
    def labels(self) -> Ints:
        """Variables that terms link have one label. A link that a change ended may still count."""
        known, blocks = self.known_labels
        labels = np.concatenate([known, np.arange(len(known), self.variable_count, dtype=np.int32)])
        link_variables(self.layout(), blocks, labels)
        return labels

    def components_of(self, variables: Any) -> tuple[Flags, Flags]:
        """All the variables linked to some, and their terms."""
        is_wanted = np.zeros(self.variable_count, bool)
        is_wanted[self.labels[variables]] = True
        wanted, chosen = is_wanted[self.labels], self.alive.copy()
        list(parallel_map(lambda span: choose_terms(self.layout(chosen), *span, wanted), self.spans()))
        return wanted, chosen

    def variables_of(self, rules: Flags) -> Any:
        """Those in some term of these rules."""
        found = np.zeros(self.variable_count, bool)
        for block in np.flatnonzero(rules[self.places[:, RULE]]).tolist():
            found[self.blocks[block].variables] = True
        return np.flatnonzero(found)

    def terms_with(self, variables: Flags) -> Flags:
        """The terms that hold any of the flagged variables."""
        found = [
            np.logical_or.reduceat(variables[block.variables], block.starts[:-1]) for block in self.blocks
        ]
        return np.concatenate([np.empty(0, bool), *found]) & self.alive

    @cached_property
    def blocks_by_rule(self) -> dict[int, list[tuple[Packed, Ints]]]:
        """Each rule's blocks and their first terms, in portions that are each enough for a thread."""
        portions: dict[tuple[int, int], list[int]] = {}
        for block, (rule, first, _) in enumerate(self.places.tolist()):
            portions.setdefault((rule, first // _TERMS_PER_TASK), []).append(block)
        by_rule: dict[int, list[tuple[Packed, Ints]]] = {}
        for (rule, _), blocks in portions.items():
            by_rule.setdefault(rule, []).append((self.packed[blocks], self.places[blocks, FIRST_TERM]))
        return by_rule

    def spans(self) -> list[tuple[int, int]]:
        """Runs of blocks, each enough work for a thread."""
        cuts = np.flatnonzero(np.diff(self.places[:, FIRST_TERM] // _TERMS_PER_TASK)) + 1
        bounds = [0, *cuts.tolist(), len(self.blocks)]
        return list(itertools.pairwise(bounds))

    def blank_tally(self) -> Tally:
        count = self.variable_count
        return Tally(np.zeros(count), np.zeros(count), np.zeros(count, bool))

    def dissatisfactions(
        self, values: Floats, tally: Tally | None = None, chosen: Flags | None = None
    ) -> Floats:
        """Each rule's total, unweighted."""
        by_rule = np.zeros(len(self.weights))
        measure(self.layout(chosen), values, tally or self.blank_tally(), by_rule)
        return by_rule

    def term_counts(self) -> Any:
        """For each rule."""
        counts = np.zeros(len(self.weights), np.int64)
        for (rule, first, _), block in zip(self.places.tolist(), self.blocks, strict=True):
            counts[rule] += np.count_nonzero(self.alive[first : first + len(block.constants)])
        return counts

    def locate(self, number: int) -> tuple[int, Terms, int]:
        """A term's rule, its block, and its place there."""
        block = int(np.searchsorted(self.places[:, FIRST_TERM], number, side="right")) - 1
        return int(self.places[block, RULE]), self.blocks[block], number - int(self.places[block, FIRST_TERM])

    def dual_places(self, numbers: Any) -> Any:
        """Where the duals of these terms, none of them squared, are stored."""
        places = self.places[np.searchsorted(self.places[:, FIRST_TERM], numbers, side="right") - 1]
        return places[:, FIRST_DUAL] + numbers - places[:, FIRST_TERM]

    def term_rules(self) -> Ints:
        return np.repeat(self.places[:, RULE], [len(block.constants) for block in self.blocks])

    def matrix(self, chosen: Flags | None = None) -> Matrix:
        from scipy.sparse import csr_array

        chosen = self.alive if chosen is None else chosen
        lengths, variables, coefficients, constants = (
            [np.zeros(1, np.int64)],
            [np.empty(0, np.int32)],
            [np.empty(0)],
            [np.empty(0)],
        )
        for first, block in zip(self.places[:, FIRST_TERM].tolist(), self.blocks, strict=True):
            if (keep := chosen[first : first + len(block.constants)]).any():
                sizes = np.diff(block.starts)
                entries = np.repeat(keep, sizes)
                lengths.append(sizes[keep])
                variables.append(block.variables[entries])
                coefficients.append(block.coefficients[entries])
                constants.append(block.constants[keep])
        starts = np.concatenate(lengths).cumsum()
        shape = len(starts) - 1, self.variable_count
        rows = csr_array((np.concatenate(coefficients), np.concatenate(variables), starts), shape=shape)
        return Matrix(rows, np.concatenate(constants), self.term_rules()[chosen], np.flatnonzero(chosen))

    def reduced(self, chosen: Flags | None = None, pins: Floats | None = None) -> Reduced:
        """Without terms of weight 0. `pins` fixes each variable for which it is not NaN."""
        terms = self.matrix(chosen)
        kept = self.weights[terms.rules] > 0
        rows, constants, rules = terms.coefficients[kept], terms.constants[kept], terms.rules[kept]
        rows.eliminate_zeros()
        free = np.unique(rows.indices)
        if pins is not None:
            free, constants = free[np.isnan(pins[free])], constants + rows @ np.nan_to_num(pins)
        rows = rows[:, free]
        whole = Reduced(rows, constants, self.weights[rules], self.kinds[rules], free, terms.numbers[kept])
        return whole.where(np.diff(rows.indptr) > 0)


def weights_of(rules: Iterable[Rule]) -> Floats:
    """A hard rule's is infinite."""
    return np.array([np.inf if rule.hard else rule.weight for rule in rules], np.float64)


def empty_program(forms: Sequence[Form]) -> Program:
    kinds = [
        SQUARED * form.rule.squared + TWO_SIDED * form.two_sided + HARD * form.rule.hard for form in forms
    ]
    return Program(weights_of(form.rule for form in forms), np.array(kinds, np.uint8))


def block_of(starts: Any, variables: Any, coefficients: Floats, constants: Floats) -> Terms:
    """Terms that stand for no ground rule, and so have no bindings."""
    bindings = np.empty((len(constants), 0), np.int32)
    return Terms(bindings, constants, starts.astype(np.uint32), variables.astype(np.int32), coefficients)


def program_of(terms: Reduced) -> Program:
    """With one rule for each kind, whose terms have their weights in their coefficients."""
    kinds, blocks = np.unique(terms.kinds), []
    for rule, kind in enumerate(kinds.tolist()):
        own = terms.where(terms.kinds == kind)
        scales = np.ones(len(own.kinds)) if kind & HARD else own.weights ** (0.5 if kind & SQUARED else 1)
        starts, coefficients = own.rows.indptr, own.rows.data * np.repeat(scales, np.diff(own.rows.indptr))
        blocks.append((rule, block_of(starts, own.rows.indices, coefficients, scales * own.constants)))
    program = Program(np.where(kinds & HARD, np.inf, 1.0), kinds)
    return program.extended(blocks, len(terms.variables), program.alive)


def dissatisfactions_of(distances: Floats, kinds: Bytes) -> Floats:
    amounts = np.where(kinds & TWO_SIDED, np.abs(distances), np.maximum(distances, 0))
    return np.where(kinds & SQUARED, amounts**2, amounts)


def _packed(blocks: Iterable[Terms]) -> Packed:
    return np.array([flatten(block) for block in blocks], np.int64).reshape(-1, _TERM_FIELDS)
