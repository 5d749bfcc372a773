"""Name the rules that Java PSL reads in another way, so that a ported model does not change in silence."""

import re
import warnings
from collections.abc import Hashable, Sequence

from psl.errors import PortingWarning
from psl.language.expressions import Inequality
from psl.language.grammar import Token
from psl.language.rules import Rule

#: In a rule's shape, `a` is an atom, `c` a coefficient and `g` a bracket that holds an atom.
_SHAPES = {"NAME": "n", "STRING": "n", "NUMBER": "c", "CARDINALITY": "c", "RELATES": "=", "EXTREMUM": ""}
_SHAPES |= {"LPAR": "(", "LSQB": "(", "RPAR": ")", "RSQB": ")", "EXPONENT": "."}
_PRODUCT = "-?c(?:[*/]-?c)*+"
_REGROUPED = re.compile(
    rf"(?:^|[-+=:]){_PRODUCT}[-+]{_PRODUCT}\*?a"  # 1 - 0.5 * S(A)
    rf"|[ag](?:[-+]{_PRODUCT})*?-{_PRODUCT}[-+]{_PRODUCT}(?![*ag])"  # S(A) - 1 + 0.5
    rf"|a/-?c(?:[*/]|[-+]{_PRODUCT}(?![*ag]))"  # S(A) / 2 + 1
)
_BRACKET = re.compile(r"(n?)\(([^()]*)\)")


def is_regrouped(tokens: Sequence[Token]) -> bool:
    """Whether it matters to this rule that Java PSL's coefficients reach as far right as they can."""
    shape, sums = "".join(_SHAPES.get(token.type, token[0]) for token in tokens).partition(".")[0], []

    def collapse(bracket: re.Match[str]) -> str:
        sums.append(bracket[2])
        return "a" if bracket[1] else "g" if re.search("[agn]", bracket[2]) else "c"

    while "=" in shape and _BRACKET.search(shape):
        shape = _BRACKET.sub(collapse, shape)
    return "=" in shape and any(map(_REGROUPED.search, [shape, *sums]))


def meaning(rule: Rule) -> Hashable:
    """The same for two rules of which Java PSL keeps only the first."""
    if isinstance(rule.expression, Inequality):
        return rule.body(), rule.hard, rule.squared
    return frozenset((str(atom), positive) for atom, positive in rule.clause()), rule.hard, rule.squared


def warn_of_differences(rule: Rule, twin: Rule | None) -> None:
    """`twin` is an earlier rule with the same meaning."""
    notes = []
    if rule.is_regrouped:
        problem = (
            "Java PSL joins neighbouring numbers first: to it, 1 - 0.5 * S(A) is (1 - 0.5) * S(A), and "
            f"S(A) / 2 + 1 is S(A) / (2 + 1). Here this rule means\n    {rule.body()}"
        )
        notes.append((problem, "Bracket what you mean, and both will read it alike."))
    if twin is not None and not rule.hard:
        problem = f"Java PSL skips the second of these rules, as it repeats the one at {twin.location}."
        notes.append(
            (
                f"{problem} Here both count.\n    {twin}\n    {rule}",
                "Keep one of them, with the weight that you mean.",
            )
        )
    for problem, remedy in notes:
        warnings.warn(f"{rule.location}: {problem}\n{remedy}", PortingWarning, stacklevel=4)
