"""The syntax of Cooklang (cooklang.org/docs/spec), apart from what it means for a recipe."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from caselib.formats.frontmatter import pairs, split_front_matter
from caselib.recipe import RecipeError

_ESCAPED = r"\\[^\w\s]"
_COMMENT = re.compile(
    rf"{_ESCAPED}|(?P<whole>^[ \t]*--(?!-).*\n?)|(?P<rest>(?<!-)--(?!-).*)|(?P<block>\[-(?s:.*?)(?:-\]|\Z))",
    re.MULTILINE,
)
_MARK = re.compile(
    rf"{_ESCAPED}|(?P<sigil>[@#~])(?P<modifiers>[&?+@-]{{0,4}})(?:\([=~]{{0,2}}\d+\))?(?!\s)"
    rf"(?:(?P<name>(?:{_ESCAPED}|[^@#~{{}}])*+)\{{(?P<amount>(?:{_ESCAPED}|[^{{}}])*+)(?P<close>\}})?)?"
)
_NOTE = re.compile(rf"\(((?:{_ESCAPED}|[^()])*+)\)")
_WORD = re.compile(r"[^\s~]{1,100}")
_AMOUNT = re.compile(rf"((?:{_ESCAPED}|[^%])*)%?(.*)")


class Mark(NamedTuple):
    """An ingredient (@), a piece of cookware (#) or a timer (~), with its parts as written."""

    sigil: str
    name: str
    quantity: str = ""
    unit: str = ""
    note: str = ""
    modifiers: str = ""


class Step(NamedTuple):
    section: str
    items: list[str | Mark]


def parse_cooklang(text: str) -> tuple[dict[str, Any], list[Step]]:
    """A recipe's metadata and its steps. Comments and notes are dropped."""
    metadata, text = split_front_matter(text)
    if not metadata and re.match(r"\s*---[ \t]*\n", text):
        raise RecipeError("the front matter is not closed; end it with a line of ---")
    steps: list[Step] = []
    section, in_note = "", False
    paragraph: list[str] = []
    for line in (*_COMMENT.sub(_without_comment, text).split("\n"), ""):
        start = line.lstrip()
        if start.startswith(">>"):
            metadata |= pairs(start[2:])
        elif start and not start.startswith(("=", ">")) and not in_note:
            paragraph.append(line.removesuffix("\\") if not line.endswith("\\\\") else line)
            continue
        if paragraph:
            steps.append(Step(section, list(_items(" ".join(paragraph)))))
        paragraph = []
        in_note = bool(start) and not start.startswith((">>", "=")) and (in_note or start.startswith(">"))
        if start.startswith("="):
            section = start.strip("= \t")
    return metadata, steps


def escape(text: str, more: str = "") -> str:
    """Text that stays text in a step; `more` are the characters that would end the part it goes in."""
    return re.sub(rf"[\\@#~{{}}{more}]|(?<=[-\[])-|^[>=-]", r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return re.sub(r"\\([^\w\s])", r"\1", text)


def _without_comment(match: re.Match[str]) -> str:
    if match["block"] and not match["block"].endswith("-]"):
        raise RecipeError(f"the comment {match['block']!r:.40} is not closed; end it with -]")
    return "" if match.lastgroup else match[0]


def _items(text: str) -> Iterator[str | Mark]:
    done = at = 0
    while match := _MARK.search(text, at):
        mark, at = _mark(match)
        if mark:
            if match.start() > done:
                yield _unescape(text[done : match.start()])
            yield mark
            done = at
    if done < len(text):
        yield _unescape(text[done:])


def _mark(match: re.Match[str]) -> tuple[Mark | None, int]:
    """The mark that starts here, if it is one, and where reading goes on."""
    text, end, sigil = match.string, match.end(), match["sigil"]
    if not sigil:
        return None, end
    if match["amount"] is not None:
        if not match["close"]:
            raise RecipeError(f"the brace in {match[0]!r:.40} is not closed; end the amount with }}")
        amount = _AMOUNT.fullmatch(match["amount"])
        parts = (match["name"], *(amount.groups() if amount else ()))
        mark = Mark(sigil, *(_unescape(part).strip() for part in parts))
    else:
        word = _WORD.match(text, end)
        name = "".join(takewhile(lambda char: unicodedata.category(char)[0] != "P", word[0] if word else ""))
        is_in_an_address = re.fullmatch("[A-Za-z0-9]", text[match.start() - 1 : match.start()])
        mark, end = Mark(sigil, "" if is_in_an_address else name), end + len(name)
    if not mark.name and not (sigil == "~" and mark.quantity):
        return None, match.start() + 1
    if sigil == "@" and (note := _NOTE.match(text, end)):
        mark, end = mark._replace(note=_unescape(note[1])), note.end()
    return mark._replace(modifiers=match["modifiers"]), end
