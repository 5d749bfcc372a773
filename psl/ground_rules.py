"""Lead a term back to its rule and bindings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl.grounding.term_kernels import Terms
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
    one = terms._replace(constants=terms.constants[at : at + 1], starts=terms.starts[at : at + 2])
    return GroundRule(rules[rule], bindings, float(distances(one, form.two_sided, values)[0]))


def distances(terms: Terms, two_sided: bool, values: Floats) -> Floats:
    entries = slice(terms.starts[0], terms.starts[-1])
    products = terms.coefficients[entries] * values[terms.variables[entries]]
    signed = terms.constants + np.add.reduceat(products, terms.starts[:-1] - terms.starts[0])
    return np.abs(signed) if two_sided else np.maximum(signed, 0.0)
