"""Results as Java PSL writes them."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from psl.facts.table import picked
from psl.files.text import write_text
from psl.ground_rules import GroundRule, distances
from psl.language.rules import Rule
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
    grounding, program = result.grounding, result.grounding.program
    quoted = list(map(quote, grounding.database.symbols.texts))
    for (number, first, _), terms in zip(program.places.tolist(), program.blocks, strict=True):
        form, alive = grounding.forms[number], program.alive[first : first + len(terms.constants)]
        template = _template(result.rules[number], list(form.names)) + "\t{0:.6g}" * with_satisfaction + "\n"
        symbols = picked(terms.bindings[alive], list(form.names.values())).tolist()
        satisfactions = (1 - distances(terms, form.two_sided, result.values)[alive]).tolist()
        for row, satisfaction in zip(symbols, satisfactions, strict=True):
            yield template.format(satisfaction, *map(quoted.__getitem__, row))


def _template(rule: Rule, names: list[str]) -> str:
    """The rule's line, with a field from 1 up for each variable. Printing each anew is far slower."""
    marked = GroundRule(rule, {name: f"\0{at}\0" for at, name in enumerate(names, 1)}).grounded().body()
    body = re.sub(r"'\0(\d+)\0'", r"{\1}", marked.replace("{", "{{").replace("}", "}}"))
    return "\t".join(["." if rule.hard else str(rule.weight), str(rule.squared).lower(), body])


def _rows(result: Result, with_observed: bool) -> Iterator[tuple[str, Iterator[tuple[str, ...]]]]:
    database = result.grounding.database
    for key, schema in database.schemas.items():
        table = database.tables[key]
        if schema.open or (with_observed and len(table)):
            table = table.where((table.variables >= 0) | with_observed)
            columns = [database.symbols.decode(ids, as_text=True) for ids in table.arguments.T]
            values = table.valued(result.values).round(_DECIMALS) + 0.0
            yield key, zip(*columns, map(repr, values.tolist()), strict=True)
