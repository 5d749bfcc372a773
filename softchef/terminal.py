"""An answer for a person at a terminal: in colour, at its width, and with the old lines beside the new.

Output that is piped gets `softchef.display` instead. Every mark is also a sign, for those with no colour.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cbr import Answer
from softchef.display import ingredients_heading
from softchef.marks import marks_of

if TYPE_CHECKING:
    from rich.text import Text

_WIDEST = 100
_SIGNS = {None: (" ", ""), "replace": ("+", "green"), "add": ("+", "green"), "adjust": ("~", "yellow")}

#: What stands in the margin, and the text beside it.
Row = tuple["Text", "Text"]


def for_terminal(answer: Answer) -> str:
    from rich.console import Console
    from rich.table import Table

    console = Console()
    console.width = min(console.width, _WIDEST)

    def section(heading: str, rows: Iterable[Row]) -> None:
        table = Table.grid(padding=(0, 1))
        table.add_column(justify="right", min_width=3, no_wrap=True)
        table.add_column(overflow="fold")
        for row in rows:
            table.add_row(*row)
        if table.rows:
            console.print("", _text(heading, "bold"), table, sep="\n")

    recipe, (_, marks) = answer.recipe, marks_of(answer)
    with console.capture() as capture:
        console.print(_text(recipe.title, "bold underline"))
        section(ingredients_heading(recipe), _lines(answer))
        section(
            "Steps",
            (
                (
                    _text(f"{number}.", "dim"),
                    _text("").join(_text(text, "green" * new) for text, new in pieces),
                )
                for number, pieces in enumerate(marks.steps, start=1)
            ),
        )
        section("Why", ((_text("-", "dim"), _text(reason)) for reason in answer.explanation))
        console.print()
        if answer.to_buy:
            console.print(_text(answer.shopping, "yellow"))
        if note := answer.nutrition_note:
            console.print(_text(note, "dim"))
        console.print(_text(f"From {answer.case.title}. {answer.adaptation} {answer.steps_note}", "dim"))
    return "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())


def _lines(answer: Answer) -> Iterator[Row]:
    """A line that was replaced stands above its replacement, and those that were removed come last."""
    gone = [change for change in answer.changes if change.action in ("replace", "remove")]
    rows: list[tuple[str, str, str]] = []
    for line, action in zip(answer.recipe.ingredients, marks_of(answer)[1].lines, strict=True):
        replaced = next((each for each in gone if action and each.new and each.new.food == line.food), None)
        if replaced and replaced.old:
            gone.remove(replaced)
            rows.append(("-", "red", replaced.old.text))
        rows.append((*_SIGNS[action], line.text))
    rows += [("-", "red", change.old.text) for change in gone if change.old]
    return ((_text(sign, style), _text(text, style)) for sign, style, text in rows)


def _text(words: str, style: str = "") -> "Text":
    """A library's words are neither markup nor control codes."""
    from rich.text import Text

    return Text("".join(filter(str.isprintable, words)), style)
