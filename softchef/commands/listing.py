"""Rows on stdout, with tabs between their columns or as JSON."""

import json
from collections.abc import Iterable, Sequence

import typer

from softchef.commands.options import Plain


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], output: Plain) -> None:
    if output is Plain.JSON:
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        typer.echo(json.dumps(records, indent=2, ensure_ascii=False))
    else:
        typer.echo(
            "".join("\t".join("-" if cell is None else str(cell) for cell in row) + "\n" for row in rows),
            nl=False,
        )
