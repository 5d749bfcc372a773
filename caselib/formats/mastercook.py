"""MasterCook's text export, which is a typed recipe but for its banner and its header."""

import re
from collections.abc import Iterator

from caselib.draft import Draft, Problem, attempt
from caselib.files import decoded
from caselib.formats.blocks import read_blocks
from caselib.formats.text import draft_of_blocks

START = re.compile(r"\* +Exported from +MasterCook[^\n*]*\*", re.IGNORECASE)

_COLUMNS = re.compile(r"^ *Amount +Measure +Ingredient.*\n[- ]*\n", re.MULTILINE)
_FIELDS = {
    "servings": r"Serving Size *: *(\S+)",
    "minutes": r"Preparation Time *: *(\d+:\d+)",
    "tags": r"Categories *:(.*)",
}
#: Below it come the nutrients and the notes.
_END = re.compile(r"(?:- ){8}")


def read_master_cook(data: bytes, place: str) -> Iterator[Draft | Problem]:
    for number, text in enumerate(START.split(decoded(data))[1:], start=1):
        yield attempt(f"{place}, recipe {number}", _draft, text)


def _draft(text: str) -> Draft:
    header, *body = _COLUMNS.split(text, maxsplit=1)
    lines, _, method = _END.split("".join(body))[0].partition("\n\n")
    fields = {name: found[1] for name, pattern in _FIELDS.items() if (found := re.search(pattern, header))}
    fields["tags"] = re.sub(" {2,}", ",", fields.get("tags", ""))
    listed = [line.replace(" -- ", ", ") for line in lines.split("\n")]
    metadata = fields | {"title": header.strip().partition("\n")[0], "ingredients": listed}
    return draft_of_blocks(read_blocks(f"Method\n{method}"), metadata)
