"""Rule text to rules.

Newlines are plain whitespace and a soft rule has no closing mark, so where one rule ends can depend
on text far ahead. The tokens are therefore cut into rules first, and each is parsed by itself.
"""

import itertools
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from psl.errors import Location, RuleError
from psl.language.coefficients import MAX_DEPTH
from psl.language.expressions import (
    Atom,
    Comparison,
    Expression,
    as_formula,
    as_linear,
    count,
    maximum,
    minimum,
)
from psl.language.grammar import Token, UnexpectedError, tokens_of, tree_of
from psl.language.porting import is_regrouped
from psl.language.rules import Filter, Rule
from psl.language.terms import ESCAPES, Argument, Constant, Summed, Term, Variable

MAX_RULE_TOKENS = 20_000

_BINARY: dict[str, Callable[[Any, Any], Expression]] = {
    "IMPLIES": operator.rshift,
    "IMPLIED_BY": operator.lshift,
    "OR": operator.or_,
    "AND": operator.and_,
    "PLUS": operator.add,
    "MINUS": operator.sub,
    "TIMES": operator.mul,
    "OVER": operator.truediv,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
}
_OPENERS, _CLOSERS = ("LPAR", "LSQB"), ("RPAR", "RSQB")
_COMPARISONS = {"SAME": "==", "DIFFERENT": "!=", "MINUS": "!=", "BEFORE": "%"}
_RULE_FORMS = "A soft rule is `weight: expression`, with `^2` to square it; a hard rule is `expression .`"
_BAD_SIGNS = {
    "'\"": "Close the quote on the same line.",
    "‘’“”„`´": "Put constants in straight quotes: 'anna' or \"anna\".",
    "∧∨¬→⇒←≤≥≠−–²": "Write these signs as & | ! -> <- <= >= != - and ^2.",
    "<>": "The relations are <=, >= and =. To order two constants, write A % B.",
}


def parse_rules(text: str, source: str = "<rules>", first_line: int = 1) -> list[Rule]:
    """Every rule of `text`. Errors name `source`, and count its lines from `first_line`."""
    reader = _Reader(text.removeprefix("\ufeff"), source, first_line)
    return [rule for tokens in _statements(reader.tokens()) for rule in reader.rules(tokens)]


def _statements(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    """Cut before each weight, and after each period, exponent or filter that no filter follows.

    A rule that is too long is cut short, so that it is refused before the rest is read.
    """
    rule: list[Token] = []
    for token in tokens:
        is_closed = rule and rule[-1].type in ("DOT", "EXPONENT", "RBRACE")
        if (is_closed and token.type not in ("LBRACE", "DOT")) or len(rule) > MAX_RULE_TOKENS + 3:
            yield rule
            rule = []
        rule.append(token)
        if token.type == "COLON":
            weight = rule[-3:] if _starts_with_weight(rule[-3:]) else rule[-2:]
            if len(weight) < len(rule) and _starts_with_weight(weight):
                yield rule[: -len(weight)]
                rule = weight
    if rule:
        yield rule


def _starts_with_weight(tokens: list[Token]) -> bool:
    types = [token.type for token in tokens[:3]]
    return types[:2] == ["NUMBER", "COLON"] or types == ["MINUS", "NUMBER", "COLON"]


class _Reader:
    """Reads one text. The methods named after the grammar's rules build the syntax tree."""

    def __init__(self, text: str, source: str, first_line: int) -> None:
        self._text, self._source, self._first_line = text, source, first_line
        self._lines = [line.rstrip() for line in text.split("\n")]

    def tokens(self) -> Iterator[Token]:
        for token in tokens_of(self._text):
            if token.type == "UNCLOSED":
                raise RuleError("This comment never ends.", "Close it with */.", self._at(token))
            if token.type == "STRAY":
                remedy = next((text for signs, text in _BAD_SIGNS.items() if token in signs), _RULE_FORMS)
                raise RuleError(f"Unexpected character {token!r}.", remedy, self._at(token))
            yield token

    def rules(self, tokens: list[Token]) -> list[Rule]:
        """One rule, or a soft rule with no exponent and the hard rule that follows it."""
        if len(tokens) > MAX_RULE_TOKENS:
            problem = f"This rule has more than {MAX_RULE_TOKENS:,} tokens."
            raise RuleError(problem, "Use a sum, or split it.", self._at(tokens[0]))
        depths = itertools.accumulate((each.type in _OPENERS) - (each.type in _CLOSERS) for each in tokens)
        if max(depths) > MAX_DEPTH:
            raise RuleError("This rule is nested too deeply.", "Simplify it.", self._at(tokens[0]))
        if not (_starts_with_weight(tokens) and any(token.type == "DOT" for token in tokens)):
            return [self._rule(tokens)]
        return self._soft_then_hard(tokens)

    def _soft_then_hard(self, tokens: list[Token]) -> list[Rule]:
        ends = self._possible_ends(tokens)
        line_starts = [end for end in ends if tokens[end].line != tokens[end - 1].line]
        errors = []
        for end in (line_starts or ends)[::-1][:50]:
            try:
                return [self._rule(tokens[:end]), self._rule(tokens[end:])]
            except RuleError as error:
                errors.append(error)
        if line_starts:
            raise errors[0]
        return [self._rule(tokens)]

    def _possible_ends(self, tokens: list[Token]) -> list[int]:
        """Where an operand has just closed, outside all brackets."""
        depth, ends = 0, []
        for position, token in enumerate(tokens[:-1]):
            depth += (token.type in _OPENERS) - (token.type in _CLOSERS)
            closes = token.type in ("RPAR", "RSQB", "NUMBER", "CARDINALITY", "NAME", "STRING")
            opens = tokens[position + 1].type not in ("DOT", "COLON", "AND", "OR", "IMPLIES", "RELATES")
            if depth == 0 and closes and opens:
                ends.append(position + 1)
        return ends

    def _rule(self, tokens: list[Token]) -> Rule:
        start = self._at(tokens[0])
        if _starts_with_weight(tokens) and tokens[0].type == "MINUS":
            remedy = "To discourage something, negate the head and keep the weight positive."
            raise RuleError(f"The weight -{tokens[1]} is negative.", remedy, start)
        try:
            expression, weight, squared, filters = self._build(tree_of(tokens))
            return Rule(expression, weight, squared, filters, start, is_regrouped(tokens))
        except UnexpectedError as error:
            raise self._unexpected(error.token, tokens) from None
        except RuleError as error:
            raise RuleError(error.problem, error.remedy, error.location or start) from None
        except RecursionError:
            raise RuleError("This rule is nested too deeply.", "Simplify it.", start) from None

    def _build(self, tree: Any) -> Any:
        if isinstance(tree, Token):
            return tree
        # A long chain of one operator leans left; walking it in a loop keeps recursion shallow.
        chain = []
        while tree.name == "binary":
            chain.append(tree)
            tree = tree.children[0]
        built = getattr(self, f"_{tree.name}")(*map(self._build, tree.children))
        for link in reversed(chain):
            built = self._binary(built, link.children[1], self._build(link.children[2]))
        return built

    def _unexpected(self, token: Token | None, tokens: list[Token]) -> RuleError:
        if token is None:
            last = tokens[-1]
            end = self._at(last, len(last))
            opened = sum((each.type == "LPAR") - (each.type == "RPAR") for each in tokens) > 0
            return RuleError("The rule is unfinished.", "Close the bracket." if opened else _RULE_FORMS, end)
        before = next((each.type for each, after in itertools.pairwise(tokens) if after is token), "")
        remedy = _RULE_FORMS
        if token.type == "NUMBER" and before in ("LPAR", "COMMA", "SAME", "DIFFERENT", "BEFORE"):
            remedy = f"Constants need quotes, numbers too: '{token}'."
        elif token.type == "COMMA" and before == "NUMBER":
            remedy = "Numbers have a decimal point, such as 0.5, and no commas."
        elif token.type == "COMMA" and before == "RPAR":
            remedy = "Join atoms with & or |."
        elif token.type == "SAME":
            remedy = "== compares variables; between values, write =."
        elif token.type == "DOT" and _starts_with_weight(tokens):
            remedy = "A rule has a weight or a closing period, not both."
        return RuleError(f"Unexpected {str(token)!r}.", remedy, self._at(token))

    def _at(self, place: Token, offset: int = 0) -> Location:
        line = self._first_line + place.line - 1
        return Location(self._source, line, place.column + offset, self._lines[place.line - 1])

    def _soft_rule(self, weight: Token, body: Expression, *rest: Any) -> Any:
        power, filters = (rest[0], rest[1:]) if rest and isinstance(rest[0], Token) else (None, rest)
        exponent = float(power[1:]) if power else 1
        if power and exponent not in (1, 2):
            raise RuleError(f"The exponent {power} is not 1 or 2.", "Write ^2 or nothing.", self._at(power))
        return body, float(weight), exponent == 2, filters

    def _hard_rule(self, body: Expression, *filters: Filter) -> Any:
        return body, None, False, filters

    def _filter(self, name: Token, formula: Expression) -> Filter:
        return Filter(Variable(str(name), self._at(name)), as_formula(formula))

    def _binary(self, left: Expression, sign: Token, right: Expression) -> Expression:
        try:
            return _BINARY[str(sign) if sign.type == "RELATES" else sign.type](left, right)
        except RuleError as error:
            raise RuleError(error.problem, error.remedy.split(" In Python")[0], self._at(sign)) from None

    def _juxtaposed(self, left: Expression, right: Expression) -> Expression:
        if not getattr(left, "is_coefficient", False):
            remedy = "Join them with an operator, or end the first rule with a period."
            raise RuleError(f"Nothing joins {left} and {right}.", remedy, getattr(right, "location", None))
        return left * right

    def _prefixed(self, sign: Token, operand: Expression) -> Expression:
        return ~operand if sign.type == "NOT" else -operand

    def _comparison(self, left: Term, sign: Token, right: Term) -> Comparison:
        return Comparison(_COMPARISONS[sign.type], left, right)

    def _number(self, token: Token) -> Expression:
        return as_linear(float(token))

    def _cardinality(self, token: Token) -> Expression:
        return count(Variable(token[1:-1].strip(), self._at(token)))

    def _extremum(self, name: Token, left: Expression, right: Expression) -> Expression:
        return minimum(left, right) if name.lower() == "@min" else maximum(left, right)

    def _atom(self, name: Token, *arguments: Argument) -> Atom:
        return Atom(name.upper(), arguments, self._at(name))

    def _summed(self, plus: Token, name: Token) -> Summed:
        return Summed(str(name), self._at(plus))

    def _term(self, token: Token) -> Term:
        if token.type == "NAME":
            return Variable(str(token), self._at(token))
        try:
            return Constant(re.sub(r"\\(.)", lambda match: ESCAPES[match[1]], token[1:-1]), self._at(token))
        except KeyError as error:
            problem = f"Unknown escape \\{error.args[0]}."
            raise RuleError(problem, "Write a backslash as \\\\.", self._at(token)) from None
