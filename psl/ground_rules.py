"""Lead a term back to its rule and bindings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl.language.expressions import And, Atom, Comparison, Implication, Inequality, Linear, Not, Or, Summand
from psl.language.rules import Filter, Rule
from psl.language.terms import Constant, Variable, constant_text
from psl.native import Floats
from psl.regrounding import Grounding


@dataclass(frozen=True)
class GroundRule:
    """A rule with a constant for each variable. It prints as a rule; a sum keeps its `+V`.

    Attributes:
        distance: How far it is from being satisfied, in a result.
        force: How hard it pushes the atom being explained: above 0 is upwards.
    """

    rule: Rule
    bindings: Mapping[str, Any]
    distance: float = 0.0
    force: float = 0.0

    def grounded(self) -> Rule:
        filters = tuple(Filter(variable, self._bound(formula)) for variable, formula in self.rule.filters)
        return replace(self.rule, expression=self._bound(self.rule.expression), filters=filters)

    def __str__(self) -> str:
        return str(self.grounded())

    def _bound(self, part: Any) -> Any:
        match part:
            case Variable(name) if name in self.bindings:
                return Constant(constant_text(self.bindings[name]))
            case Atom(predicate, arguments):
                return Atom(predicate, tuple(map(self._bound, arguments)))
            case Comparison(operator, left, right):
                return Comparison(operator, self._bound(left), self._bound(right))
            case Not(operand):
                return Not(self._bound(operand))
            case And(parts) | Or(parts):
                return type(part)(tuple(map(self._bound, parts)))
            case Implication(body, head):
                return Implication(self._bound(body), self._bound(head))
            case Inequality(left, operator, right):
                return Inequality(self._bound(left), operator, self._bound(right))
            case Linear(summands):
                return Linear(tuple(Summand(scale, self._bound(atom)) for scale, atom in summands))
        return part


def ground_rule(
    grounding: Grounding, rules: Sequence[Rule], number: int, values: Floats | None = None
) -> GroundRule:
    """The term with this number; with its distance, if there are values."""
    rule, terms, at = grounding.program.locate(number)
    form, symbols = grounding.forms[rule], grounding.database.symbols
    bindings = {}
    for name, code in form.names.items():
        symbol = terms.bindings[at, code] if code >= 0 else ~code
        bindings[name] = symbols.decode(np.array([symbol]), name in form.text_names)[0]
    if values is None:
        return GroundRule(rules[rule], bindings)
    entries = slice(*terms.starts[at : at + 2])
    distance = float(terms.constants[at] + terms.coefficients[entries] @ values[terms.variables[entries]])
    return GroundRule(rules[rule], bindings, abs(distance) if form.two_sided else max(distance, 0.0))


def all_ground_rules(
    grounding: Grounding, rules: Sequence[Rule], values: Floats | None = None
) -> Iterator[GroundRule]:
    for number in np.flatnonzero(grounding.program.alive):
        yield ground_rule(grounding, rules, int(number), values)
