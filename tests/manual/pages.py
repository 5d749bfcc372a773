"""The examples of a page of the manual. docs/architecture.md says how they are written."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_CHANGE = r"`([^`]+)` as `([^`]*)`"
_NOTE = re.compile(rf"<!-- (?:not run|tested with (?P<changes>{_CHANGE}(?:, {_CHANGE})*)): .*\w.* -->")


@dataclass(frozen=True)
class Example:
    """A fenced block, with the changes that its note asks for. A `title` is the name of a file."""

    place: str
    language: str
    text: str
    title: str = ""
    is_run: bool = True


def examples_in(markdown, name):
    examples, note = [], ""
    for token in MarkdownIt().parse(markdown):
        place = f"{name}, line {token.map[0] + 1}" if token.map else name
        assert token.type != "code_block", f"{place}: fence this block, and name its language"
        if token.type == "fence":
            examples.append(_example(token, note, place))
        else:
            assert not note, f"{place}: a note must stand right above its block"
        is_note = token.type == "html_block" and re.match(r"<!--\s+(not run|tested with)", token.content)
        note = " ".join(token.content.split()) if is_note else ""
    return examples


def _example(token, note, place):
    language, _, attributes = token.info.strip().partition(" ")
    title, text = re.search(r'title="(.+?)"', attributes), token.content
    noted = _NOTE.fullmatch(note)
    assert noted or not note, f"{place}: cannot read {note}; does it end with a colon and a reason?"
    for shown, tested in re.findall(_CHANGE, (noted and noted["changes"]) or ""):
        assert shown in text, f"{place}: the block has no {shown!r}"
        text = text.replace(shown, tested)
    return Example(place, language, text, title[1] if title else "", not note.startswith("<!-- not run"))
