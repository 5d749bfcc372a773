"""Typed text and Markdown as a run of headings, list items and plain lines, without their markup.

Lines are told apart here and not by a Markdown parser, since in typed text each line end means something,
and "Method" above a list is a heading though Markdown would call it a paragraph.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from caselib.draft import MAX_STEP_LENGTH
from caselib.formats.records import field_of
from ontologies.names import plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

#: The level of a heading that is only bold, or that only its words show to be one.
LOWEST = 7

_HASHES = re.compile(r"(#{1,6})(?:\s+|(?=[^\W\d]))(.*)")
_BOLD = re.compile(r"(\*\*|__)((?:(?!\1).)+)\1:?")
_RULE = re.compile(r"[-=*_~+`](?: ?[-=*_~+`]){2,}\w*")
_BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[[ xX]?\]\s+)?|[•·▢□☐◦▪●○‣✓✔☑►]\s*|[-*](?=[\d¼-¾])|-(?=[^\W\d]))")
_NUMBER = re.compile(
    r"(?:step\s*\d{1,3}\b\s*[-–.):]?|\(?\d{1,3}\s?(?:\)|[.:](?![\d.]))|\d\ufe0f?\u20e3)\s*", re.IGNORECASE
)
_MARKUP = re.compile(r"[*_`\[<\\&]")
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|\{\{[<%].{0,500}?[>%]\}\}|^\[[^\]\n]+\]: +\S+$", re.DOTALL | re.MULTILINE
)
_WIKI_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
#: An editor that wraps lines breaks them past this column.
_WRAPPED_AT = 55


@dataclass
class Block:
    """A heading, a list's item or a line, with the lines that it was wrapped onto.

    Attributes:
        line: Where it starts in the text.
        level: A heading's level from 1, or else 0.
        mark: "-" for a bullet, "1" for a number, "|" for a table's row, or else "".
        after_gap: Whether an empty line or a rule comes before it.
    """

    text: str
    line: int
    level: int = 0
    mark: str = ""
    indent: int = 0
    after_gap: bool = True


def read_blocks(text: str, first_line: int = 1) -> list[Block]:
    blocks: list[Block] = []
    above = ""
    seen = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(seen.expandtabs(4).split("\n"), start=first_line):
        line = line.lstrip(">").rstrip()
        block = _block(line, number, after_gap=not above)
        last = blocks[-1] if blocks else None
        if _RULE.fullmatch(line.strip()):
            if last and above and last.after_gap and not last.mark and line.strip()[0] in "=-":
                last.level = last.level or (1 if "=" in line else 2)
            line = ""
        elif last and line and not (block.mark or block.level) and _continues(last, above, block):
            last.text += f" {block.text}"
        elif line:
            blocks.append(block)
        above = line
    for block in blocks:
        block.text = plain(_without_markup(block.text))
    return list(_without_tables([block for block in blocks if any(map(str.isalnum, block.text))]))


def _block(line: str, number: int, *, after_gap: bool) -> Block:
    text = line.lstrip()
    block = Block(text, number, indent=len(line) - len(text), after_gap=after_gap)
    if heading := _HASHES.fullmatch(text):
        block.text, block.level = heading[2].rstrip("# "), len(heading[1])
    elif bold := _BOLD.fullmatch(text):
        block.text, block.level = bold[2], LOWEST
    elif text.startswith("|") and text.count("|") > 1:
        block.mark = "|"
    elif bullet := _BULLET.match(text):
        block.text, block.mark = text[bullet.end() :], "-"
    # "Step 2" may itself be a heading, with the step below it.
    if counted := _NUMBER.match(block.text):
        block.text = block.text[counted.end() :]
        if not (block.level and block.text):
            block.mark, block.level = "1", 0
    return block


def _continues(last: Block, above: str, block: Block) -> bool:
    """Whether a line with no mark of its own is the rest of the block above."""
    if last.level or last.mark == "|" or len(last.text) > MAX_STEP_LENGTH:
        return False
    if last.mark and not last.text:
        return True
    if not above:
        return False
    if (last.mark and block.indent > last.indent) or (
        last.mark == "1" and block.text[0].islower() and above[-1] != "."
    ):
        return True
    # A long line of ingredients, which starts with its amount, is seldom wrapped.
    is_prose = bool(last.mark) or not last.text[:1].isnumeric()
    is_open = not above.endswith((".", "!", "?", ":"))
    # Only in a paragraph, which has several sentences or lines, may the rest start like an ingredient.
    is_a_paragraph = len(last.text) > len(above) or re.search(r"[a-z]{4}\. [A-Z]", last.text) is not None
    is_the_rest = block.text[0].islower() or is_a_paragraph or above.endswith((" and", " the", " for", " to"))
    return len(above) > _WRAPPED_AT and is_prose and is_open and is_the_rest


def _without_tables(blocks: list[Block]) -> Iterator[Block]:
    """A table's rows as list items, with the cells for amounts first if its header names them."""
    first: list[int] = []
    for block in blocks:
        if block.mark == "|":
            cells = [cell.strip() for cell in block.text.strip("|").split("|")]
            fields = list(map(field_of, cells))
            if {"quantity", "ingredient", "ingredients"} & set(fields):
                first = [fields.index(field) for field in ("quantity", "unit") if field in fields]
                continue
            amount = [cell for at in first for cell in cells[at : at + 1]]
            rest = ", ".join(cell for at, cell in enumerate(cells) if cell and at not in first)
            is_in_order = not first and block.text.strip("| ")[:1].isnumeric()
            block.text, block.mark = plain(" ".join(cells if is_in_order else [*amount, rest])), "-"
        yield block


def _without_markup(text: str) -> str:
    """The words of links and emphasis, and nothing of pictures and HTML tags."""
    if len(text) > MAX_STEP_LENGTH or not _MARKUP.search(text):
        return text
    text = _WIKI_LINK.sub(lambda link: "" if link[1] else link[2], text)
    tokens = _markdown().parseInline(text)[0].children or ()
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt()
