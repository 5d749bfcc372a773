"""A model: predicates, their facts, and rules."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from psl import memory
from psl.compiled import Compiled
from psl.errors import DataError, Location, PslError, RuleError, suggest
from psl.facts.batch import merged
from psl.facts.database import Database, make_database
from psl.facts.rows import Columns
from psl.facts.schema import Schema, column_types
from psl.facts.symbols import Symbols
from psl.facts.table import Table
from psl.grounding.form import Form, check_atoms, make_form
from psl.grounding.grounder import Settings
from psl.grounding.sizes import Estimate, estimates_of
from psl.language.expressions import Expression, as_formula
from psl.language.parser import parse_rules
from psl.language.porting import meaning, warn_of_differences
from psl.language.rules import Filter, Rule
from psl.language.terms import Variable, check_name
from psl.predicate import Predicate
from psl.progress import Report, report_for
from psl.regrounding import Grounding, with_derived
from psl.result import Result

if TYPE_CHECKING:
    from psl.learning.evaluation import Evaluation
    from psl.learning.folds import CrossValidation
    from psl.learning.learn import Learned

_WEIGHTED = re.compile(r"\s*[-+\d.eE]+\s*:")


class Model:
    """Attributes:
    drop_unlisted: Leave out a grounding whose head is an unlisted open atom, instead of refusing it.
    memory_limit: Bytes of memory that grounding and solving may take; the rest goes to disk. By default,
        what the machine has free.
    progress: True to show long runs on stderr, or a function to hand the messages to.
    """

    def __init__(
        self,
        *,
        drop_unlisted: bool = False,
        memory_limit: float | None = None,
        progress: bool | Report = False,
    ) -> None:
        self.drop_unlisted, self.memory_limit, self.progress = drop_unlisted, memory_limit, progress
        self.predicates: dict[str, Predicate] = {}
        self.rules: list[Rule] = []
        self._symbols = Symbols()
        self._by_meaning: dict[Hashable, Rule] = {}

    def __getitem__(self, name: str) -> Predicate:
        if name.upper() not in self.predicates:
            names = [predicate.name for predicate in self.predicates.values()]
            raise DataError(f"Unknown predicate {name}.", suggest(name, names, "Declare it first."))
        return self.predicates[name.upper()]

    def __str__(self) -> str:
        """The rules, as a `.psl` file."""
        return "".join(f"{rule}\n" for rule in self.rules)

    def predicate(
        self,
        name: str,
        arity: int | None = None,
        *,
        types: Sequence[str | type] | None = None,
        open: bool | None = None,
        derive: bool = False,
        integer: bool = False,
        function: Callable[..., Any] | None = None,
    ) -> Predicate:
        """Declare a predicate. Its name ignores case.

        Args:
            types: `str`, `int`, `float` or Java PSL's name for a type, for each argument.
            open: By default, a predicate is open once it has targets.
            derive: Make a target of every atom that a logical rule's head reaches.
            integer: Each target is 0 or 1.
            function: Computes values: it takes an array for each argument, and returns one array.
        """
        key = check_name(name, "predicate").upper()
        if key in self.predicates:
            raise DataError(f"The predicate {name} is declared twice.", "Names ignore case; choose another.")
        if function is not None and (open or derive or not callable(function)):
            raise DataError(f"{name} cannot have that function.", "A function is callable, and never open.")
        if derive and open is False:
            raise DataError(f"{name} is closed, so it has no targets to derive.", "Leave out open=False.")
        schema = Schema(name, column_types(name, arity, types), bool(open or derive), derive, function)
        schema = replace(schema, integer=bool(integer))
        self.predicates[key] = Predicate(schema, self._symbols, may_open=open is None)
        return self.predicates[key]

    def add(
        self,
        rule: Rule | Expression | str,
        weight: float | None = None,
        squared: bool | None = None,
        filters: dict[Variable, Expression] | None = None,
    ) -> Rule:
        """Add one rule, and return it. With no weight, an expression is a hard rule.

        Text may carry its own weight and exponent; `weight` and `squared` replace them.
        """
        is_text = isinstance(rule, str)
        if isinstance(rule, str):
            rule = _one_rule(rule, weight)
        elif isinstance(rule, Expression):
            rule = Rule(rule)
        elif not isinstance(rule, Rule):
            raise RuleError(f"{rule!r} is not a rule.", "Give text, or an expression of atoms.")
        added = tuple(
            Filter(Variable(str(variable).removeprefix("+")), as_formula(formula))
            for variable, formula in (filters or {}).items()
        )
        if weight is not None or squared is not None or added:
            weight, squared = (
                rule.weight if weight is None else weight,
                rule.squared if squared is None else squared,
            )
            rule = replace(rule, weight=weight, squared=bool(squared), filters=rule.filters + added)
        known = rule.predicates if rule.predicates <= self.predicates.keys() else self.predicates
        check_atoms(rule, {key: self.predicates[key].schema for key in known})
        self.rules.append(rule)
        if is_text:
            self.name_differences([rule])
        return rule

    def add_rules(self, rules: str | Iterable[Rule | str], source: str = "<rules>") -> list[Rule]:
        """Add all the rules of a text, such as a `.psl` file's, or of a list; or none, if one is wrong."""
        count = len(self.rules)
        try:
            added = [
                self.add(rule) for rule in (parse_rules(rules, source) if isinstance(rules, str) else rules)
            ]
        except PslError:
            del self.rules[count:]
            raise
        if isinstance(rules, str):
            self.name_differences(added)
        return added

    def name_differences(self, added: list[Rule]) -> None:
        """Warn of those among these rules of the model that Java PSL reads in another way."""
        for rule in added:
            first = self._by_meaning.get(said := meaning(rule))
            if first is None or not any(each.expression is first.expression for each in self.rules[:-1]):
                first = self._by_meaning[said] = rule
            warn_of_differences(rule, None if first is rule else first)

    def estimate(self) -> list[Estimate]:
        """Each rule's terms and bytes, from samples, without grounding. Derived targets are not counted."""
        database, forms = self._snapshot()
        return estimates_of(forms, database)

    def compile(self, *, pinned: Iterable[Predicate | str] = ()) -> Compiled:
        """Ground the model as it is now. The observations of `pinned` predicates stay variables."""
        keys = {self[getattr(each, "name", each)].schema.key for each in pinned}  # type: ignore[arg-type]
        with memory.limited(self.memory_limit):
            return self._compiled(self._ungrounded(keys, holds_terms=True).afresh())

    def predicted(self, compiled: Compiled) -> Compiled:
        """An earlier compilation with what the networks give now. Its targets keep their variables."""
        database, observe = compiled.grounding.database, {}
        for key, each in self.predicates.items():
            if each.network:
                observe[key] = Columns(
                    database.decode(key, each.facts[0].table.arguments), each.network.values()
                )
        return compiled.change(observe=observe) if observe else compiled

    def infer(self, solver: str = "admm", **options: Any) -> Result:
        """Ground and solve, without holding a large program's terms. See `Compiled.solve` for the options."""
        has_integers = any(each.schema.integer for each in self.predicates.values())
        with memory.limited(self.memory_limit):
            grounding = self._ungrounded((), holds_terms=has_integers)
            is_here = options.get("scheduler") is None
            return self._compiled(grounding.afresh() if is_here else grounding).solve(solver, **options)

    def learn(self, method: str | None = None, **options: Any) -> Learned:
        """Fit the rules' weights to the truths, and keep them. See `psl.learning.learn.learn`.

        If it has networks, the default method is "energy"; see `psl.neural.training.train`.
        """
        from psl.learning.learn import learn

        if any(each.network for each in self.predicates.values()) and method in (None, "energy", "loss"):
            from psl.neural.training import train

            learned = train(self, method or "energy", **options)
        else:
            if isinstance(options.get("validation"), Model):
                options["validation"] = options["validation"].compile()
            learned = learn(self.compile(), method or "loss", **options)
        self.rules = list(learned.rules)
        return learned

    def cross_validate(self, metric: Evaluation, folds: int = 5, **options: Any) -> CrossValidation:
        """The model is left as it was. See `psl.learning.folds.cross_validate`."""
        from psl.learning.folds import cross_validate

        return cross_validate(self, metric, folds, **options)

    def copy(self) -> Model:
        """With facts and rules that can change apart from these. Modules and functions are shared."""
        other = copy.copy(self)
        other.rules, other._by_meaning, other._symbols = (
            list(self.rules),
            dict(self._by_meaning),
            self._symbols.fork(),
        )
        other.predicates = {key: copy.copy(each) for key, each in self.predicates.items()}
        for each in other.predicates.values():
            each.symbols, each.facts, each.truths = other._symbols, list(each.facts), list(each.truths)
        return other

    def save(self, path: str | PathLike[str], *, facts: bool = True) -> None:
        """Write a JSON config that `psl.load` and the command read, with its data in a folder beside it."""
        from psl.files.saving import save

        save(self, Path(path), facts)

    def _ungrounded(self, pinned: Iterable[str], holds_terms: bool) -> Grounding:
        database, forms = self._snapshot(pinned)
        settings = Settings(self.drop_unlisted, self.memory_limit, report_for(self.progress), holds_terms)
        return with_derived(forms, settings, database)

    def _compiled(self, grounding: Grounding) -> Compiled:
        truths: dict[str, Table] = {
            key: merged(predicate.schema, grounding.database.symbols, predicate.truths)
            for key, predicate in self.predicates.items()
            if predicate.truths
        }
        return Compiled(grounding, tuple(self.rules), truths)

    def _snapshot(self, pinned: Iterable[str] = ()) -> tuple[Database, list[Form]]:
        schemas = {key: predicate.schema for key, predicate in self.predicates.items()}
        schemas |= {key: replace(schemas[key], pinned=True) for key in pinned}
        batches = {key: predicate.present_facts() for key, predicate in self.predicates.items()}
        database = make_database(schemas, self._symbols.fork(), batches)
        return database, [make_form(rule, database) for rule in self.rules]


def _one_rule(text: str, weight: float | None) -> Rule:
    try:
        rules = parse_rules(text, "<rule>")
    except RuleError:
        if weight is None or _WEIGHTED.match(text):
            raise
        # With the weight given apart, the text need have none. One on a line before it moves no place in it.
        start = Location("<rule>", 1, 1, text.partition("\n")[0])
        try:
            rules = [replace(rule, location=start) for rule in parse_rules(f"1:\n{text}", "<rule>", 0)]
        except RuleError as error:
            location = error.location if error.location and error.location.line else start
            raise RuleError(error.problem, error.remedy, location) from None
    if len(rules) != 1:
        raise RuleError(f"This text holds {len(rules)} rules, not one.", "For several, use add_rules.")
    return rules[0]
