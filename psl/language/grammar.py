"""Tokens and syntax trees by `grammar.lark`.

Lark builds the LALR tables once, and they are stored. They are run here, because importing Lark takes
longer than a small program takes to solve.
"""

import functools
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from psl import cache

GRAMMAR = Path(__file__).with_suffix(".lark")


class Token(str):
    type: str
    line: int
    column: int


class Tree(NamedTuple):
    name: str
    children: list[Any]


class UnexpectedError(Exception):
    """The token that cannot come next; None if the rule cannot end here."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


def tokens_of(text: str) -> Iterator[Token]:
    """A character that starts no token has the type STRAY."""
    line, line_start, ignored = 1, 0, tables()["ignored"]
    for match in re.finditer(tables()["pattern"], text):
        if match.lastgroup not in ignored:
            token = Token(match[0])
            token.type, token.line, token.column = str(match.lastgroup), line, match.start() - line_start + 1
            yield token
        if "\n" in match[0]:
            line, line_start = line + match[0].count("\n"), match.start() + match[0].rindex("\n") + 1


def tree_of(tokens: Sequence[Token]) -> Tree:
    """The tree of one rule, as Lark would shape it."""
    moves, productions, states = tables()["moves"], tables()["productions"], [tables()["start"]]
    nodes: list[list[Any]] = []
    for token in (*tokens, None):
        while states[-1] != tables()["end"]:
            move = moves[states[-1]].get("$END" if token is None else token.type)
            if move is None:
                raise UnexpectedError(token)
            if move >= 0:
                states.append(move)
                nodes.append([token])
                break
            origin, name, kept, inlines = productions[~move]
            children, *others = (nodes[at] for at, is_kept in enumerate(kept, -len(kept)) if is_kept)
            for other in others:
                children += other
            is_inlined = name.startswith("_") or (inlines and len(children) == 1)
            nodes[-len(kept) :] = [children if is_inlined else [Tree(name, children)]]
            states[-len(kept) :] = [moves[states[-len(kept) - 1]][origin]]
    return nodes[0][0]


@functools.cache
def tables() -> dict[str, Any]:
    filename = f"grammar.{cache.key_of([GRAMMAR, Path(__file__)])}.json"
    if not (text := cache.stored(filename)):
        cache.store(filename, text := json.dumps(_built()).encode())
    return json.loads(text)


def _built() -> dict[str, Any]:
    """A move is the next state, or ~n to reduce by production n."""
    import lark

    parser = lark.Lark(GRAMMAR.read_text(encoding="utf-8"), start="rule", parser="lalr", lexer="basic")
    begun = parser.parse_interactive("")
    table, terminals = begun.parser_state.parse_conf, begun.lexer_thread.lexer.terminals  # type: ignore[attr-defined]
    patterns = [f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in terminals]
    return {
        "pattern": "|".join([*patterns, "(?P<STRAY>.)"]),
        "ignored": parser.ignore_tokens,
        "start": table.start_state,
        "end": table.end_state,
        "moves": [
            {
                symbol: to if isinstance(to, int) else ~parser.rules.index(to)
                for symbol, (_, to) in table.states[state].items()
            }
            for state in range(len(table.states))
        ],
        "productions": [
            (
                rule.origin.name,
                rule.alias or rule.origin.name,
                [not getattr(symbol, "filter_out", False) for symbol in rule.expansion],
                rule.options.expand1 and not rule.alias,
            )
            for rule in parser.rules
        ],
    }
