"""Whether the rules of a plan only charge for it, so that no plan scores above its case's `Prospect`."""

from cbr.rules.rulebook import Part
from psl.language.expressions import Atom, Inequality
from psl.language.rules import Rule


def only_charges(part: Part) -> bool:
    return not any(_may_reward(rule, part.inferred) for rule in part.rules)


def _may_reward(rule: Rule, inferred: tuple[str, ...]) -> bool:
    if not isinstance(rule.expression, Inequality):
        atoms = [(atom, positive) for atom, positive in rule.clause() if isinstance(atom, Atom)]
        body = {str(atom) for atom, positive in atoms if not positive}
        raised = {str(atom) for atom, positive in atoms if positive and atom.predicate in inferred}
        return bool(raised) and body.isdisjoint(
            each.replace("RECOMMENDTARGET", "PROSPECT", 1) for each in raised
        )
    left, operator, right = rule.expression.left, rule.expression.operator, rule.expression.right
    larger = left if operator == ">=" else right
    # For each inferred atom, whether the rule would have it larger.
    pulls = {
        (side is larger) != (isinstance(scale, float) and scale < 0)
        for side in (left, right)
        for scale, atom in side.summands
        if isinstance(atom, Atom) and atom.predicate in inferred
    }
    # A hard rule between a case and its changes only says what the case needs.
    return (operator == "=" or True in pulls) and not (rule.hard and len(pulls) > 1)
