"""The parser of `grammar.lark`. Its tables take longer to build than a small program takes to solve."""

import functools
import json
from pathlib import Path
from typing import Any

import lark

from psl import cache

_GRAMMAR = Path(__file__).with_suffix(".lark")


@functools.cache
def lark_parser() -> lark.Lark:
    """Lark's own cache is a pickle, so the same tables are kept as JSON."""
    filename = f"grammar.{cache.key_of([_GRAMMAR, Path(__file__)], lark.__version__)}.json"
    if tables := cache.stored(filename):
        return lark.Lark.load(json.loads(tables, object_hook=_with_numbered_keys))
    parser = lark.Lark(_GRAMMAR.read_text(encoding="utf-8"), start="rule", parser="lalr", lexer="basic")
    data, memo = parser.memo_serialize([lark.lexer.TerminalDef, lark.grammar.Rule])
    cache.store(filename, json.dumps({"data": data, "memo": memo}).encode())
    return parser


def _with_numbered_keys(mapping: dict[str, Any]) -> dict[Any, Any]:
    return {int(key) if key.isdecimal() else key: value for key, value in mapping.items()}
