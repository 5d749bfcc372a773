"""A ground program: blocks of terms that are shared, unchanged, by the programs made from it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from psl import machine, memory
from psl.grounding.blocks import Block, Deferred, size_of, terms_of
from psl.grounding.form import Form
from psl.grounding.term_kernels import Terms
from psl.language.rules import Rule
from psl.native import Bytes, Flags, Floats, Ints, IntTable, Packed, flatten, map_ahead, parallel_map
from psl.solving.matrices import Matrix, Reduced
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
    flatten_sets,
    link_variables,
    measure,
)

_TERM_FIELDS = 11
_WITH_ADDRESSES = ("packed", "blocks_by_rule")
_TERMS_PER_TASK = 500_000


class Point(NamedTuple):
    """The values of a program's variables, and its stored duals."""

    values: Floats
    duals: Floats


@dataclass(frozen=True, eq=False)
class Program:
    """Terms are numbered through the blocks in order.

    Attributes:
        alive: False for each term that a change has ended.
        dual_count: Terms that are not squared, whose duals do not follow from the values.
        is_held: False if some blocks are deferred.
    """

    weights: Floats
    kinds: Bytes
    blocks: tuple[Block, ...] = ()
    packed: Packed = field(default_factory=lambda: np.empty((0, _TERM_FIELDS), np.int64))
    places: IntTable = field(default_factory=lambda: np.empty((0, 3), np.int32))
    alive: Flags = field(default_factory=lambda: np.empty(0, bool))
    variable_count: int = 0
    dual_count: int = 0
    entry_count: int = 0
    is_held: bool = True
    #: Labels for the components of the first blocks, and how many blocks that is.
    known_labels: tuple[Ints, int] = field(default_factory=lambda: (np.empty(0, np.int32), 0))

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name not in _WITH_ADDRESSES}
        return {**state, "blocks": tuple(map(terms_of, self.blocks)), "is_held": True}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, packed=_packed(state["blocks"]))

    @property
    def term_count(self) -> int:
        return int(np.count_nonzero(self.alive))

    @property
    def largest_layout(self) -> tuple[int, int]:
        """No layout has more terms, or more entries."""
        if len(self.alive) <= _TERMS_PER_TASK:
            return len(self.alive), self.entry_count
        firsts = [0, *itertools.accumulate(size_of(block)[0] for block in self.blocks)]
        entries = [0, *itertools.accumulate(size_of(block)[1] for block in self.blocks)]
        spans = self._spans()
        terms, most = (max(ends[last] - ends[first] for first, last in spans) for ends in (firsts, entries))
        return terms, most

    def each_block(self, rules: Flags | None = None) -> Iterator[tuple[int, int, Terms]]:
        """The rule, the first term's number and the terms of all blocks, or of those of some rules."""
        numbers = self._numbers(rules)
        found = (map if self.is_held else map_ahead)(terms_of, [self.blocks[at] for at in numbers])
        for (rule, first, _), terms in zip(self.places[numbers].tolist(), found, strict=True):
            yield rule, first, terms

    def layouts(self, chosen: Flags | None = None, rules: Flags | None = None) -> Iterator[Layout]:
        """The blocks for a kernel, some at a time; at least those of `rules`. Each is good until the next."""
        shared = self.weights, self.kinds, self.alive if chosen is None else chosen
        if self.is_held:
            for first, last in self._spans():
                yield Layout(self.packed[first:last], self.places[first:last], *shared)
        else:
            for at, (_, _, terms) in zip(self._numbers(rules), self.each_block(rules), strict=True):
                yield Layout(_packed([terms]), self.places[at : at + 1], *shared)

    def forget_indexes(self) -> None:
        """Those that deferred blocks use. They are built again when the blocks are next read."""
        if not self.is_held:
            for table in {
                each for block in self.blocks if isinstance(block, Deferred) for each in block.tables
            }:
                table.forget_indexes()
            machine.hand_back_memory()

    def extended(self, blocks: Sequence[tuple[int, Block]], variable_count: int, alive: Flags) -> Program:
        """With more blocks, each with its rule's number, and a new `alive` for the terms so far."""
        places, terms, duals, entries = [], len(alive), self.dual_count, self.entry_count
        for rule, block in blocks:
            places.append((rule, terms, duals))
            count, own_entries = size_of(block)
            terms, entries = terms + count, entries + own_entries
            duals += 0 if self.kinds[rule] & SQUARED else count
        added, flags = tuple(block for _, block in blocks), memory.full(terms, True, bool, memory.SELDOM)
        flags[: len(alive)] = alive
        return replace(
            self,
            blocks=self.blocks + added,
            packed=np.concatenate([self.packed, _packed(added)]),
            places=np.concatenate([self.places, np.array(places, np.int32).reshape(-1, 3)]),
            alive=flags,
            variable_count=variable_count,
            dual_count=duals,
            entry_count=entries,
            is_held=self.is_held and not any(isinstance(block, Deferred) for block in added),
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
        new = replace(
            self, blocks=self.blocks[blocks:], packed=self.packed[blocks:], places=self.places[blocks:]
        )
        for layout in new.layouts():
            link_variables(layout, labels)
        flatten_sets(labels)
        return labels

    def components_of(self, variables: Any) -> tuple[Flags, Flags]:
        """All the variables linked to some, and their terms."""
        is_wanted = np.zeros(self.variable_count, bool)
        is_wanted[self.labels[variables]] = True
        wanted, chosen = is_wanted[self.labels], self.alive.copy()
        choose, layouts = (lambda layout: choose_terms(layout, wanted)), self.layouts(chosen)
        list(parallel_map(choose, list(layouts)) if self.is_held else map(choose, layouts))
        return wanted, chosen

    def variables_of(self, rules: Flags) -> Any:
        """Those in some term of these rules."""
        found = np.zeros(self.variable_count, bool)
        for _, _, terms in self.each_block(rules):
            found[terms.variables] = True
        return np.flatnonzero(found)

    def terms_with(self, variables: Flags) -> Flags:
        """The terms that hold any of the flagged variables."""
        found = [
            np.logical_or.reduceat(variables[block.variables], block.starts[:-1])
            for _, _, block in self.each_block()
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

    def dissatisfactions(
        self, values: Floats, tally: Tally | None = None, chosen: Flags | None = None
    ) -> Floats:
        """Each rule's total, unweighted."""
        by_rule, tally = np.zeros(len(self.weights)), tally or blank_tally(len(values))
        for layout in self.layouts(chosen):
            measure(layout, values, tally, by_rule)
        return by_rule

    def term_counts(self) -> Any:
        """For each rule."""
        counts = np.zeros(len(self.weights), np.int64)
        for (rule, first, _), block in zip(self.places.tolist(), self.blocks, strict=True):
            counts[rule] += np.count_nonzero(self.alive[first : first + size_of(block)[0]])
        return counts

    def locate(self, number: int) -> tuple[int, Terms, int]:
        """A term's rule, its block, and its place there."""
        block = int(np.searchsorted(self.places[:, FIRST_TERM], number, side="right")) - 1
        rule, first, _ = self.places[block].tolist()
        return rule, terms_of(self.blocks[block]), number - first

    def dual_places(self, numbers: Any) -> Any:
        """Where the duals of these terms, none of them squared, are stored."""
        places = self._places_of(numbers)
        return places[:, FIRST_DUAL] + numbers - places[:, FIRST_TERM]

    def terms_of_rules(self, rules: Flags) -> Flags:
        sizes = np.diff(self.places[:, FIRST_TERM], append=len(self.alive))
        return np.repeat(rules[self.places[:, RULE]], sizes) & self.alive

    def matrix(self, chosen: Flags | None = None) -> Matrix:
        from scipy.sparse import csr_array

        chosen = self.alive if chosen is None else chosen
        lengths, variables, coefficients, constants = (
            [np.zeros(1, np.int64)],
            [np.empty(0, np.int32)],
            [np.empty(0)],
            [np.empty(0)],
        )
        for _, first, block in self.each_block():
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
        numbers = np.flatnonzero(chosen)
        return Matrix(rows, np.concatenate(constants), self._places_of(numbers)[:, RULE], numbers)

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

    def _places_of(self, numbers: Any) -> IntTable:
        return self.places[np.searchsorted(self.places[:, FIRST_TERM], numbers, side="right") - 1]

    def _numbers(self, rules: Flags | None) -> list[int]:
        """Those of the blocks of some rules."""
        return [at for at, rule in enumerate(self.places[:, RULE].tolist()) if rules is None or rules[rule]]

    def _spans(self) -> list[tuple[int, int]]:
        """Runs of blocks, each enough work for a thread."""
        if len(self.alive) <= _TERMS_PER_TASK:
            return [(0, len(self.blocks))]
        cuts = np.flatnonzero(np.diff(self.places[:, FIRST_TERM] // _TERMS_PER_TASK)) + 1
        return list(itertools.pairwise([0, *cuts.tolist(), len(self.blocks)]))


def blank_tally(variable_count: int) -> Tally:
    return Tally(*(memory.zeros(variable_count, kind, memory.AT_RANDOM) for kind in (float, float, bool)))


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


def _packed(blocks: Iterable[Block]) -> Packed:
    rows = [(0,) * _TERM_FIELDS if isinstance(block, Deferred) else flatten(block) for block in blocks]
    return np.array(rows, np.int64).reshape(-1, _TERM_FIELDS)
