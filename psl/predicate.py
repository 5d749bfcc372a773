"""A declared predicate, and the facts that it has been given."""

from __future__ import annotations

import dataclasses
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from psl.errors import DataError, RuleError
from psl.facts.batch import Batch, make_batch
from psl.facts.schema import Schema
from psl.facts.symbols import Symbols
from psl.facts.table import Table
from psl.language.expressions import Atom
from psl.language.terms import Summed, as_term

if TYPE_CHECKING:
    from psl.neural.network import Network


class Predicate:
    """Call it for an atom, and give it facts with `observe`, `target` and `truth`.

    Those take rows of arguments, each with a value after them if wanted: tuples, a dict from arguments
    to value, a numpy array, a pandas or polars frame, a networkx graph or an rdflib graph. `values` is
    one value for all rows, a value for each, or the name of a frame's column or a graph's attribute.
    With `replace`, the rows take the place of all that the same method was given before.
    """

    def __init__(self, schema: Schema, symbols: Symbols, may_open: bool) -> None:
        self.schema, self.symbols, self._may_open = schema, symbols, may_open
        self.facts: list[Batch] = []
        self.truths: list[Batch] = []
        self.network: Network | None = None

    @property
    def name(self) -> str:
        return self.schema.name

    def __repr__(self) -> str:
        return f"<Predicate {self.name}/{self.schema.arity}>"

    def __call__(self, *arguments: object) -> Atom:
        if len(arguments) != self.schema.arity:
            raise RuleError(f"{self.name} takes {self.schema.arity} argument(s), not {len(arguments)}.")
        return Atom(
            self.schema.key, tuple(each if isinstance(each, Summed) else as_term(each) for each in arguments)
        )

    def observe(self, rows: Any, values: Any = None, *, replace: bool = False) -> Predicate:
        """List atoms whose values are known. With no value given, an atom has 1."""
        self.facts = self._with(
            self.facts, make_batch(self.schema, self.symbols, "observed", rows, values), replace
        )
        return self

    def target(self, rows: Any, *, replace: bool = False) -> Predicate:
        """List atoms to infer. This opens the predicate."""
        batch = make_batch(self.schema, self.symbols, "a target", rows)
        if self.network or not (self._may_open or self.schema.open):
            raise DataError(f"{self.name} is declared closed, so it takes no targets.", "Declare it open.")
        self.schema = dataclasses.replace(self.schema, open=True, columns=batch.names or self.schema.columns)
        self.facts = self._with(self.facts, batch, replace)
        return self

    def truth(self, rows: Any, values: Any = None, *, replace: bool = False) -> Predicate:
        """Give the right values of targets, for learning and evaluation. Inference never sees them."""
        self.truths = self._with(
            self.truths, make_batch(self.schema, self.symbols, "a truth", rows, values), replace
        )
        return self

    def predict(self, module: Any, features: Any, atoms: Any = None, *, rate: float = 1e-3) -> Predicate:
        """Have a torch module give the values of this closed predicate. `Model.learn` trains it.

        Args:
            features: The module's input, with a row for each entity. A later call replaces them.
            atoms: The atom of each of its outputs, row by row. By default, the row's number and, if the
                predicate has two arguments, the output's.
            rate: Adam's learning rate.
        """
        from psl.neural.network import Network

        if self.schema.open:
            remedy = "Give the network a closed predicate, and tie it to this one with a rule."
            raise DataError(f"{self.name} is open, so a network cannot give its values.", remedy)
        network = Network(self.name, module, features, rate)
        shape = len(network.features), network.width
        atoms = list(np.ndindex(shape[: self.schema.arity])) if atoms is None else atoms
        batch = make_batch(self.schema, self.symbols, "predicted", atoms)
        if len(batch.table) != shape[0] * shape[1]:
            problem = f"{self.name} has {len(batch.table):,} atoms, but its module returns the shape {shape}."
            raise DataError(problem, "It must return one value for each atom.")
        self.schema, self.network = replace(self.schema, neural=True), network
        self.facts = [batch, *(each for each in self.facts if each.role != batch.role)]
        return self

    def present_facts(self) -> list[Batch]:
        """With the values that its network gives now."""
        if self.network is None:
            return self.facts
        predicted, *others = self.facts
        return [replace(predicted, table=Table(predicted.table.arguments, self.network.values())), *others]

    def _with(self, batches: list[Batch], batch: Batch, replaces: bool) -> list[Batch]:
        if batch.names and not self.schema.columns:
            self.schema = replace(self.schema, columns=batch.names)
        if replaces:
            return [*(each for each in batches if each.role != batch.role), batch]
        batches.append(batch)
        return batches
