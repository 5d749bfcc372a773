"""Results as Java PSL writes them."""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from psl.errors import DataError
from psl.facts.table import picked
from psl.files.line_kernels import UNIT, VALUE_BYTES, spell_lines
from psl.files.text import write_bytes
from psl.ground_rules import GroundRule, distances
from psl.language.rules import Rule
from psl.language.terms import quote
from psl.native import Floats
from psl.result import Result
from psl.solving.program import blank_tally

_LINES_PER_WRITE = 50_000
_BREAKS = re.compile(r"[\t\n\r]")
#: What rounding may add to a hard rule's violation, and to the energy as a share.
_SLACK = 5e-5


def write_predicates(result: Result, folder: Path, with_observed: bool = False, suffix: str = ".txt") -> None:
    """`PREDICATE.txt` for each open predicate: arguments and value, with tabs between."""
    texts = result.grounding.database.symbols.texts
    if _BREAKS.search("".join(texts)):
        raise DataError(
            "A constant holds a tab or a line break, which no data file can.", "Leave out --output."
        )
    speller = _Speller(result, with_observed, texts)
    for key in speller.keys:
        write_bytes(folder / f"{key}{suffix}", speller.lines(key, "", "\t", "\t"))


def atom_lines(result: Result, with_observed: bool = False) -> Iterator[str]:
    speller = _Speller(result, with_observed, map(quote, result.grounding.database.symbols.texts))
    for key in speller.keys:
        yield from map(bytes.decode, speller.lines(key, f"{key}(", ", ", ") = "))


def ground_rule_lines(result: Result, with_satisfaction: bool) -> Iterator[str]:
    yield "Weight\tSquared?\tRule" + "\tSatisfaction" * with_satisfaction + "\n"
    grounding, program = result.grounding, result.grounding.program
    quoted = list(map(quote, grounding.database.symbols.texts))
    for number, first, terms in program.each_block():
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


def _rounded(result: Result) -> Floats:
    """The values, up to the first decimal that is in doubt.

    More are kept only where rounding would break a hard rule, or add to the energy.
    """
    program, values = result.grounding.grounded, result.values
    if program is None:
        return values  # Only a cluster's workers had the terms to check that on.
    for decimals in range(math.ceil(-math.log10(min(max(result.error, 1e-9), 1e-4))), 9):
        rounded, tally = values.round(decimals), blank_tally(len(values))
        program.dissatisfactions(rounded, tally)
        is_feasible = tally.violations.max(initial=0) <= result.violation + _SLACK
        if is_feasible and tally.energies.sum() <= result.energy * (1 + _SLACK):
            return rounded
    return values


class _Speller:
    """`texts` spells each constant."""

    def __init__(self, result: Result, with_observed: bool, texts: Iterable[str]) -> None:
        self._result, self._with_observed, self._values = result, with_observed, _rounded(result)
        constants = list(map(str.encode, texts))
        self._joined, self._lengths = b"".join(constants), np.fromiter(map(len, constants), np.int64)
        database = result.grounding.database
        self.keys = [
            key
            for key, schema in database.schemas.items()
            if schema.open or (with_observed and len(database.tables[key]))
        ]

    def lines(self, key: str, *marks: str) -> Iterator[bytes]:
        """Many lines at a time. The marks come before, between and after the arguments."""
        table = self._result.grounding.database.tables[key]
        table = table.where((table.variables >= 0) | self._with_observed)
        values = np.rint(table.valued(self._values) * UNIT).astype(np.int32)

        encoded = list(map(str.encode, marks))
        pieces = np.frombuffer(b"".join([self._joined, *encoded]), np.uint8)
        lengths = np.append(self._lengths, list(map(len, encoded)))
        starts = np.append(0, lengths.cumsum()).astype(np.uint32)
        before, between, after = (~(len(self._lengths) + at) for at in range(len(marks)))
        codes = [before, *[code for at in range(table.arity) for code in (at, between)][:-1], after]
        for first in range(0, len(table), _LINES_PER_WRITE):
            own = slice(first, first + _LINES_PER_WRITE)
            rows = picked(table.arguments[own], codes)
            text = np.empty(lengths[rows].sum() + VALUE_BYTES * len(rows), np.uint8)
            yield text[: spell_lines(pieces, starts, rows, values[own], text)].tobytes()
