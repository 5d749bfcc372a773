"""A slow, plain reading of PSL's meaning, which shares only the parser with the engine.

Facts are `{predicate: {arguments: value}}`, with None as a target's value.
"""

import itertools
import operator
from collections import defaultdict
from typing import NamedTuple

import cvxpy
import numpy as np

from psl.language.coefficients import Cardinality, Operation
from psl.language.expressions import And, Atom, Comparison, Inequality, Not, leaves
from psl.language.terms import Constant, Variable

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "@Min": min,
    "@Max": max,
}
COMPARISONS = {"==": operator.eq, "!=": operator.ne, "%": operator.lt}


class Term(NamedTuple):
    rule: object
    bindings: dict
    coefficients: dict
    constant: float
    two_sided: bool

    def distance(self, values):
        signed = self.constant + sum(scale * values[atom] for atom, scale in self.coefficients.items())
        return abs(signed) if self.two_sided else max(signed, 0.0)


def arguments_of(leaf, bindings):
    return tuple(each.text if isinstance(each, Constant) else bindings[each.name] for each in leaf.arguments)


def holds(formula, bindings, facts):
    if isinstance(formula, Comparison):
        return COMPARISONS[formula.operator](*arguments_of(formula, bindings))
    if isinstance(formula, Atom):
        return facts[formula.predicate].get(arguments_of(formula, bindings), 0) > 0
    if isinstance(formula, Not):
        return not holds(formula.operand, bindings, facts)
    return (all if isinstance(formula, And) else any)(holds(part, bindings, facts) for part in formula.parts)


def number(coefficient, counts):
    if isinstance(coefficient, Cardinality):
        return counts[coefficient.name]
    if isinstance(coefficient, Operation):
        return OPERATIONS[coefficient.operator](
            number(coefficient.left, counts), number(coefficient.right, counts)
        )
    return coefficient


def clause_term(rule, bindings, facts, open_predicates):
    coefficients, constant = defaultdict(float), 1.0
    for leaf, positive in rule.clause():
        if isinstance(leaf, Comparison):
            if holds(leaf, bindings, facts) == positive:
                return None
            continue
        key, table = arguments_of(leaf, bindings), facts[leaf.predicate]
        if key not in table and not positive:
            return None
        value = table.get(key, None if leaf.predicate in open_predicates else 0.0)
        if value is None:
            coefficients[leaf.predicate, key] += -1 if positive else 1
            constant -= not positive
        else:
            constant -= value if positive else 1 - value
    return Term(rule, bindings, dict(coefficients), constant, False)


def arithmetic_term(rule, bindings, facts, constants):
    expression = rule.expression
    sign = -1 if expression.operator == ">=" else 1
    summands = [(sign, *each) for each in expression.left.summands]
    summands += [(-sign, *each) for each in expression.right.summands]
    members, counts = [], {}
    for _, _, leaf in summands:
        if isinstance(leaf, Comparison) and not holds(leaf, bindings, facts):
            return None
        if not isinstance(leaf, Atom):
            members.append(None)
            continue
        names = [each.name for each in leaf.summed]
        choices = (
            bindings | dict(zip(names, values, strict=True))
            for values in itertools.product(constants, repeat=len(names))
        )
        listed = [each for each in choices if arguments_of(leaf, each) in facts[leaf.predicate]]
        if not listed:
            return None
        filters = [formula for variable, formula in rule.filters if variable.name in names]
        kept = [each for each in listed if all(holds(formula, each, facts) for formula in filters)]
        members.append([arguments_of(leaf, each) for each in kept])
        counts |= dict.fromkeys(names, len(kept))

    coefficients, constant = defaultdict(float), 0.0
    for (side, coefficient, leaf), keys in zip(summands, members, strict=True):
        if keys is None:
            constant += side * number(coefficient, counts)
        for key in keys or ():
            if (value := facts[leaf.predicate][key]) is None:
                coefficients[leaf.predicate, key] += side * number(coefficient, counts)
            else:
                constant += side * number(coefficient, counts) * value
    return Term(rule, bindings, dict(coefficients), constant, expression.operator == "=")


def ground(rules, facts, open_predicates):
    """Every term that has a target and can be unsatisfied. An unlisted open head counts as a target."""
    constants = {constant for table in facts.values() for key in table for constant in key}
    everything = [each for rule in rules for leaf in leaves(rule.expression) for each in leaf.arguments]
    constants = sorted(constants | {each.text for each in everything if isinstance(each, Constant)})
    terms = []
    for rule in rules:
        own = (each for leaf in leaves(rule.expression) for each in leaf.arguments)
        names = sorted({each.name for each in own if isinstance(each, Variable)})
        for values in itertools.product(constants, repeat=len(names)):
            bindings = dict(zip(names, values, strict=True))
            if isinstance(rule.expression, Inequality):
                term = arithmetic_term(rule, bindings, facts, constants)
            else:
                term = clause_term(rule, bindings, facts, open_predicates)
            if term is not None and term.coefficients:
                most = term.constant + sum(max(scale, 0) for scale in term.coefficients.values())
                terms += [term] if term.two_sided or most > 1e-12 else []
    return terms


def with_derived_targets(rules, facts, open_predicates):
    facts = {name: dict(table) for name, table in facts.items()}
    while True:
        atoms = {atom for term in ground(rules, facts, open_predicates) for atom in term.coefficients}
        missing = [(name, key) for name, key in atoms if key not in facts[name]]
        if not missing:
            return facts
        for name, key in missing:
            facts[name][key] = None


def energy(terms, values):
    soft = (term for term in terms if not term.rule.hard)
    return sum(term.rule.weight * term.distance(values) ** (1 + term.rule.squared) for term in soft)


def violation(terms, values):
    return max((term.distance(values) for term in terms if term.rule.hard), default=0.0)


def least_energy(terms):
    """By cvxpy, or None if the hard terms cannot all hold."""
    atoms = {atom: at for at, atom in enumerate({atom: 0 for term in terms for atom in term.coefficients})}
    if not atoms:
        return 0.0
    rows = np.zeros((len(terms), len(atoms)))
    for row, term in zip(rows, terms, strict=True):
        row[[atoms[atom] for atom in term.coefficients]] = list(term.coefficients.values())
    values, distances = cvxpy.Variable(len(atoms)), cvxpy.Variable(len(terms), nonneg=True)
    signed = rows @ values + np.array([term.constant for term in terms])
    two_sided, hard, linear, squared = np.array(
        [
            (
                t.two_sided,
                t.rule.hard,
                (t.rule.weight or 0) * (not t.rule.squared),
                (t.rule.weight or 0) * t.rule.squared,
            )
            for t in terms
        ],
        float,
    ).T
    problem = cvxpy.Problem(
        cvxpy.Minimize(linear @ distances + squared @ cvxpy.square(distances)),
        [
            values >= 0,
            values <= 1,
            distances >= signed,
            distances >= cvxpy.multiply(-two_sided, signed),
            hard @ distances <= 0,
        ],
    )
    problem.solve(solver="CLARABEL")
    return None if values.value is None else problem.value
