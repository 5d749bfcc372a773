"""A rule, checked against the predicates and rewritten as joins and one linear distance.

A clause's distance is 1 less its literals. An arithmetic rule's is its larger side less its smaller.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from psl.errors import suggest
from psl.facts.database import Database
from psl.facts.schema import ColumnType, Schema
from psl.facts.symbols import BadConstantError
from psl.grounding.join_kernels import (
    BEFORE,
    EQUAL,
    EXCLUDED,
    JOINED,
    NOT_BEFORE,
    OPTIONAL,
    REQUIRED,
    UNEQUAL,
)
from psl.grounding.planner import Condition, Lookup, Pattern
from psl.language.coefficients import Coefficient, combine
from psl.language.expressions import And, Atom, Comparison, Formula, Inequality, Or, Summand, leaves
from psl.language.rules import Rule
from psl.language.terms import Argument, Constant, Summed, Variable
from psl.native import Floats

MAX_JOINED_ATOMS = 200
_MOST_BRANCHES = 32

Leaf = Atom | Comparison


class Late(NamedTuple):
    """A summand that is worked out after the join: a sum, a function, or one scaled by a cardinality.

    Attributes:
        members: Joins from each grounding, with its number as a last column, that between them give the
            atoms it may sum, once each.
    """

    coefficient: Coefficient
    atom: Atom | None
    members: tuple[Pattern, ...] = ()
    filters: tuple[Formula, ...] = ()


@dataclass(frozen=True, eq=False)
class Form:
    """Attributes:
    names: The code of each of the rule's ordinary variables.
    text_names: The variables whose constants are handed back as strings.
    codes: The codes of each atom's and comparison's arguments.
    conditions: What each comparison of a filter means.
    width: The columns of bindings.
    scales: The coefficient of each open atom of the join.
    watches: Atoms, without their summed columns, whose change calls for a grounding to be redone.
    joined: The predicates that must list an atom for there to be a grounding.
    """

    rule: Rule
    pattern: Pattern
    names: Mapping[str, int]
    text_names: frozenset[str]
    codes: Mapping[Leaf, tuple[int, ...]]
    conditions: Mapping[Comparison, Condition]
    width: int
    scales: Floats
    late: tuple[Late, ...]
    watches: tuple[Lookup, ...]
    joined: tuple[str, ...]
    two_sided: bool
    has_variables: bool
    calls_python: bool
    derives: bool

    def seeded(self, watches: tuple[int, ...]) -> Pattern:
        """The groundings in which the first of `watches` has changed, and none of the others has."""
        seed, *others = (self.watches[at] for at in watches)
        lookups = (seed, *(other._replace(mode=EXCLUDED) for other in others), *self.pattern.lookups)
        return self.pattern._replace(lookups=lookups, seeded=True)


def check_atoms(rule: Rule, schemas: Mapping[str, Schema]) -> None:
    """Every predicate of the rule is declared, with that many arguments."""
    for atom in rule.atoms:
        if atom.predicate not in schemas:
            names = [schema.name for schema in schemas.values()]
            remedy = suggest(atom.predicate, names, "Declare it before the rules that use it.")
            raise rule.error(f"Unknown predicate {atom.predicate}.", remedy, atom.location)
        schema = schemas[atom.predicate]
        if len(atom.arguments) != schema.arity:
            problem = f"{schema.name} takes {schema.arity} argument(s), not {len(atom.arguments)}."
            raise rule.error(problem, "Correct the atom or the declaration.", atom.location)


def make_form(rule: Rule, database: Database) -> Form:
    """The rule's constants are added to the database's symbols."""
    return _Builder(rule, database).form()


class _Builder:
    def __init__(self, rule: Rule, database: Database) -> None:
        self.rule, self.database, self.schemas = rule, database, database.schemas
        self.constant = 0.0
        self.summands: list[tuple[Coefficient, Atom | None, int]] = []
        self.comparisons: list[tuple[Comparison, bool]] = []
        if isinstance(rule.expression, Inequality):
            self._read_inequality(rule.expression)
        else:
            self._read_clause()

        self.columns: dict[str, tuple[ColumnType, bool]] = {}
        for atom in reversed(rule.atoms):
            kinds = zip(self.schemas[atom.predicate].types, database.as_text[atom.predicate], strict=True)
            for argument, kind in zip(atom.arguments, kinds, strict=True):
                if not isinstance(argument, Constant) and (any(kind) or argument.name not in self.columns):
                    self.columns[argument.name] = kind
        self.names = self._number_variables()
        self.width = max([-1, *self.names.values()]) + 1
        self.codes: dict[Leaf, tuple[int, ...]] = {}

    def _read_clause(self) -> None:
        self.constant = 1.0
        for leaf, positive in self.rule.clause():
            if isinstance(leaf, Comparison):
                self.comparisons.append((leaf, not positive))
            elif positive:
                self.summands.append(
                    (-1.0, leaf, REQUIRED if self.schemas[leaf.predicate].open else OPTIONAL)
                )
            else:
                self.constant -= 1.0
                self.summands.append((1.0, leaf, JOINED))

    def _read_inequality(self, inequality: Inequality) -> None:
        larger, smaller = inequality.left, inequality.right
        if inequality.operator == ">=":
            larger, smaller = smaller, larger
        negated = (Summand(combine("*", -1.0, scale), leaf) for scale, leaf in smaller.summands)
        for coefficient, leaf in (*larger.summands, *negated):
            if isinstance(leaf, Comparison):
                self.comparisons.append((leaf, True))
            if isinstance(leaf, Atom):
                self.summands.append((coefficient, leaf, JOINED))
            elif isinstance(coefficient, float):
                self.constant += coefficient
            else:
                self.summands.append((coefficient, None, JOINED))

    def _number_variables(self) -> dict[str, int]:
        """Variables that must be equal share a code, so that the join looks them up."""
        variables = [
            argument
            for leaf in leaves(self.rule.expression)
            for argument in leaf.arguments
            if isinstance(argument, Variable)
        ]
        names = {name: at for at, name in enumerate(dict.fromkeys(variable.name for variable in variables))}
        for comparison, holds in self.comparisons:
            if comparison.operator == ("==" if holds else "!="):
                kept, lost = sorted(self._comparison_codes(comparison, names))
                if lost >= 0:
                    names = {name: kept if code == lost else code for name, code in names.items()}

        bound = {
            names[argument.name]
            for _, atom, mode in self.summands
            if atom is not None and mode == JOINED and self.schemas[atom.predicate].function is None
            for argument in atom.arguments
            if isinstance(argument, Variable)
        }
        for variable in variables:
            if names[variable.name] >= 0 and names[variable.name] not in bound:
                problem = f"The variable {variable} is unsafe: no atom lists the values that it can take."
                remedy = f"Use {variable} in a listed predicate's atom, not negated, in the rule's body."
                if len(self.summands) == 1 and self.summands[0][2] == REQUIRED:
                    remedy = f"For a prior towards true, write {self.summands[0][1]} = 1."
                raise self.rule.error(problem, remedy, variable.location)
        slots = sorted(code for code in bound if code >= 0)
        return {name: slots.index(code) if code >= 0 else code for name, code in names.items()}

    def _code(self, argument: Argument, column_type: ColumnType, names: Mapping[str, int]) -> int:
        if not isinstance(argument, Constant):
            return names[argument.name]
        try:
            return ~self.database.symbols.add(argument.text, column_type)
        except BadConstantError as bad:
            remedy = "Correct it, or change the argument's type."
            raise self.rule.error(f"{argument} is not {bad.expected}.", remedy, argument.location) from None

    def _compared_kinds(self, comparison: Comparison) -> list[tuple[ColumnType, bool]]:
        sides = (side for side in comparison.arguments if isinstance(side, Variable))
        return [self.columns[side.name] for side in sides if side.name in self.columns]

    def _comparison_codes(self, comparison: Comparison, names: Mapping[str, int]) -> tuple[int, ...]:
        kinds = self._compared_kinds(comparison)
        column_type = next((declared for declared, _ in kinds if declared), None)
        if column_type is None and comparison.operator == "%" and not any(as_text for _, as_text in kinds):
            # Beside a column of Python numbers, '10' is a number too.
            for side in comparison.arguments:
                if isinstance(side, Constant) and side.text.lstrip("-").replace(".", "", 1).isdecimal():
                    self.database.symbols.add(float(side.text), None)
        return tuple(self._code(side, column_type, names) for side in comparison.arguments)

    def _condition(self, comparison: Comparison, holds: bool, names: Mapping[str, int]) -> Condition:
        if comparison.operator == "%":
            by_number = not any(as_text for _, as_text in self._compared_kinds(comparison))
            operator = (BEFORE if holds else NOT_BEFORE) + by_number
        else:
            operator = EQUAL if holds == (comparison.operator == "==") else UNEQUAL
        return Condition(operator, *self._comparison_codes(comparison, names))

    def _atom_codes(self, atom: Atom, names: Mapping[str, int]) -> tuple[int, ...]:
        types = self.schemas[atom.predicate].types
        self.codes[atom] = tuple(map(self._code, atom.arguments, types, [names] * len(types)))
        return self.codes[atom]

    def form(self) -> Form:
        lookups: list[Lookup] = []
        late: list[Late] = []
        watches: list[Lookup] = []
        scales: list[float] = []
        conditions: dict[Comparison, Condition] = {}
        for coefficient, atom, mode in self.summands:
            if atom is None:
                late.append(Late(coefficient, None))
                continue
            schema = self.schemas[atom.predicate]
            names = {**self.names, **{each.name: self.width + 1 + at for at, each in enumerate(atom.summed)}}
            codes = self._atom_codes(atom, names)
            if schema.function is not None:
                if atom.summed:
                    remedy = "Sum over a listed predicate, and use the function in its filter."
                    raise self.rule.error(f"{schema.name} is a function.", remedy, atom.location)
                late.append(Late(coefficient, atom))
                continue
            watches.append(self._outside_sum(atom))
            if atom.summed or not isinstance(coefficient, float):
                filters = self._filters(atom.summed, names, conditions, watches)
                late.append(Late(coefficient, atom, self._members(atom, filters), filters))
                lookups.append(self._outside_sum(atom))
            elif schema.has_variables:
                lookups.append(Lookup(atom.predicate, codes, mode, coefficient, self.width + len(scales)))
                scales.append(coefficient)
            else:
                lookups.append(Lookup(atom.predicate, codes, mode, coefficient))
        if len(lookups) > MAX_JOINED_ATOMS:
            raise self.rule.error(f"This rule joins more than {MAX_JOINED_ATOMS} atoms.", "Use a sum.")

        two_sided = isinstance(self.rule.expression, Inequality) and self.rule.expression.operator == "="
        has_sums = any(each.members or not isinstance(each.coefficient, float) for each in late)
        ceiling = np.inf
        if not (two_sided or has_sums):
            rises = (scale for scale, _, _ in self.summands if isinstance(scale, float) and scale > 0)
            ceiling = self.constant + sum(rises)
        checks = tuple(self._condition(each, holds, self.names) for each, holds in self.comparisons)
        width = self.width + len(scales)
        schemas = [self.schemas[name] for name in self.rule.predicates]
        return Form(
            rule=self.rule,
            pattern=Pattern(tuple(lookups), checks, width, self.constant, ceiling, needs_target=not has_sums),
            names=self.names,
            text_names=frozenset(name for name, (_, as_text) in self.columns.items() if as_text),
            codes=self.codes,
            conditions=conditions,
            width=self.width,
            scales=np.array(scales, np.float64),
            late=tuple(late),
            watches=tuple(dict.fromkeys(watches)),
            joined=tuple(dict.fromkeys(each.predicate for each in lookups if each.mode == JOINED)),
            two_sided=two_sided,
            has_variables=any(schema.has_variables for schema in schemas),
            calls_python=any(schema.function for schema in schemas),
            derives=any(each.mode == REQUIRED and self.schemas[each.predicate].derive for each in lookups),
        )

    def _outside_sum(self, atom: Atom) -> Lookup:
        codes = self.codes[atom]
        columns = tuple(at for at, code in enumerate(codes) if code < self.width)
        if len(columns) == len(codes):
            return Lookup(atom.predicate, codes)
        return Lookup(atom.predicate, tuple(codes[at] for at in columns), columns=columns)

    def _members(self, atom: Atom, filters: tuple[Formula, ...]) -> tuple[Pattern, ...]:
        """Joined to a filter's atoms, a sum over someone's friends need not look at everyone."""
        slot = self.width + 1 + len(atom.summed)
        groundings = Lookup("", tuple(range(self.width + 1)))
        both = groundings, Lookup(atom.predicate, self.codes[atom], JOINED, 1.0, slot)
        needed = self._needed(And(filters))
        branches = [
            (*both, own, *(each._replace(mode=EXCLUDED) for each in needed[:at]))
            for at, own in enumerate(needed)
        ]
        return tuple(Pattern(lookups, (), slot + 1, seeded=True) for lookups in branches or [both])

    def _needed(self, formula: Formula) -> list[Lookup]:
        """Atoms of which one must be listed for a filter to hold; none if there are no such."""
        if isinstance(formula, Atom) and self.schemas[formula.predicate].function is None:
            return [Lookup(formula.predicate, self.codes[formula])]
        parts = list(map(self._needed, formula.parts)) if isinstance(formula, And | Or) else []
        if isinstance(formula, Or):
            needed = [lookup for part in parts for lookup in part]
            return needed if all(parts) and len(needed) <= _MOST_BRANCHES else []

        def narrowness(lookup: Lookup) -> tuple[bool, int]:
            return max(lookup.codes) > self.width, sum(0 <= code < self.width for code in lookup.codes)

        return max(filter(None, parts), key=lambda part: min(map(narrowness, part)), default=[])

    def _filters(
        self,
        summed: Iterable[Summed],
        names: Mapping[str, int],
        conditions: dict[Comparison, Condition],
        watches: list[Lookup],
    ) -> tuple[Formula, ...]:
        own = {each.name for each in summed}
        formulas = tuple(formula for variable, formula in self.rule.filters if variable.name in own)
        for leaf in (leaf for formula in formulas for leaf in leaves(formula)):
            if isinstance(leaf, Comparison):
                conditions[leaf] = self._condition(leaf, True, names)
                continue
            schema = self.schemas[leaf.predicate]
            if schema.has_variables:
                problem = f"A filter cannot use {schema.name}, whose values are not fixed."
                raise self.rule.error(problem, "Filter on closed predicates only.", leaf.location)
            self._atom_codes(leaf, names)
            if schema.function is None:
                watches.append(self._outside_sum(leaf))
        return formulas
