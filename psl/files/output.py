"""Results as Java PSL writes them."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from psl.files.text import write_text
from psl.ground_rules import all_ground_rules
from psl.language.terms import quote
from psl.result import Result

_DECIMALS = 9
_LINES_PER_WRITE = 50_000


def write_predicates(result: Result, folder: Path, with_observed: bool = False, suffix: str = ".txt") -> None:
    """`PREDICATE.txt` for each open predicate: arguments and value, with tabs between."""
    for key, rows in _rows(result, with_observed):
        lines = map("\t".join, rows)
        batches = iter(lambda lines=lines: "\n".join(islice(lines, _LINES_PER_WRITE)), "")  # type: ignore[misc]
        write_text(folder / f"{key}{suffix}", (batch + "\n" for batch in batches))


def atom_lines(result: Result, with_observed: bool = False) -> Iterator[str]:
    for key, rows in _rows(result, with_observed):
        for *arguments, value in rows:
            yield f"{key}({', '.join(map(quote, arguments))}) = {value}\n"


def ground_rule_lines(result: Result, with_satisfaction: bool) -> Iterator[str]:
    yield "Weight\tSquared?\tRule" + "\tSatisfaction" * with_satisfaction + "\n"
    for each in all_ground_rules(result.grounding, result.rules, result.values):
        rule = each.grounded()
        columns = ["." if rule.hard else str(rule.weight), str(rule.squared).lower(), rule.body()]
        yield "\t".join(columns + [f"{1 - each.distance:.6g}"] * with_satisfaction) + "\n"


def _rows(result: Result, with_observed: bool) -> Iterator[tuple[str, Iterator[tuple[str, ...]]]]:
    database = result.grounding.database
    for key, schema in database.schemas.items():
        table = database.tables[key]
        if schema.open or (with_observed and len(table)):
            table = table.where((table.variables >= 0) | with_observed)
            columns = [database.symbols.decode(ids, as_text=True) for ids in table.arguments.T]
            values = table.valued(result.values).round(_DECIMALS) + 0.0
            yield key, zip(*columns, map(repr, values.tolist()), strict=True)
