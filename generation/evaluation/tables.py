"""Tables of figures with their intervals, as Markdown."""

from generation.evaluation.intervals import Estimate

#: For each row, the figures that it has, by their column.
Table = dict[str, dict[str, Estimate]]


def as_markdown(title: str, table: Table) -> str:
    columns = list(
        dict.fromkeys(name for row in sorted(table.values(), key=len, reverse=True) for name in row)
    )
    lines = [["", *columns], *([name] for name in table)]
    for column in columns:
        decimals = _decimals(max(row[column].margin for row in table.values() if column in row))
        for line, row in zip(lines[1:], table.values(), strict=True):
            line.append(" ± ".join(f"{part:.{decimals}f}" for part in row.get(column, ())) or "–")
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    text = "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
    return f"### {title}\n\n{text}"


def _decimals(widest_margin: float) -> int:
    return 1 if widest_margin >= 0.5 else 2 if widest_margin >= 0.05 else 3
