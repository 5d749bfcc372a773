"""Recipes in plain text or Markdown, as people type and paste them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from caselib.draft import Draft, Problem, attempt
from caselib.files import FILES, decoded
from caselib.formats.blocks import Block, read_blocks
from caselib.formats.frontmatter import split_front_matter, stated
from caselib.formats.layout import WORDS, Role, details_in, roles
from caselib.formats.records import draft_from_record, field_of
from caselib.recipe import RecipeError
from ontologies.names import name_key

MAX_TEXT_BYTES = 2**24

_Laid = list[tuple[Role, Block]]


def read_text(data: bytes, place: str, name: str) -> Iterator[Draft | Problem]:
    """`name` is the title of a recipe that gives none."""
    FILES.check_size(len(data), place, MAX_TEXT_BYTES)
    text = decoded(data)
    try:
        metadata, body = split_front_matter(text)
    except RecipeError as error:
        raise RecipeError(f"{place}: {error}") from error
    laid = list(
        roles(
            read_blocks(body, 1 + text.count("\n") - body.count("\n")),
            has_title="title" in map(field_of, metadata),
        )
    )
    if "ingredients" not in map(field_of, metadata) and all(role is not Role.INGREDIENT for role, _ in laid):
        raise RecipeError(
            f"{place}, line 1: {text.strip().partition(chr(10))[0]!r:.60} starts no known format of recipes, "
            'and no ingredients follow; list them one to a line, under the heading "Ingredients"'
        )
    for recipe in _recipes(laid):
        yield attempt(f"{place}, line {recipe[0][1].line if recipe else 1}", _draft, recipe, metadata, name)
        metadata = {}


def draft_of_blocks(blocks: list[Block], metadata: dict[str, Any]) -> Draft:
    """For blocks that are known to be one recipe."""
    return _draft(list(roles(blocks, has_title=True)), metadata, "")


def _recipes(laid: _Laid) -> Iterator[_Laid]:
    """A recipe ends where, after its steps, a title comes that is followed by more ingredients."""
    start, title, has_steps, has_lines = 0, None, False, False
    for at, (role, block) in enumerate(laid):
        if role is Role.NAME and has_steps and title is None and not _names_a_part(block):
            title = at
        elif role is Role.STEP and (block.mark or title is None or not _introduces(laid, at)):
            title, has_steps = None, has_lines
        elif role is Role.INGREDIENT:
            if title is not None:
                # A heading above the level of the titles is the whole collection's.
                level = laid[title][1].level
                yield [pair for pair in laid[start:title] if not 0 < pair[1].level < level]
                start, title = title, None
            has_steps, has_lines = False, True
    yield laid[start:]


def _introduces(laid: _Laid, at: int) -> bool:
    """Whether a paragraph stands between a title and its ingredients, where it is no step."""
    following = (
        role
        for role, block in laid[at + 1 : at + 12]
        if role is not Role.DETAIL and (role is not Role.STEP or block.mark)
    )
    return next(following, None) in (Role.SECTION, Role.INGREDIENT) and laid[at - 1][0] is not Role.SECTION


def _names_a_part(block: Block) -> bool:
    words = name_key(block.text).removeprefix("the ").split() or [""]
    is_worded_so = block.text.endswith(":") or words[0] in ("for", "to", "part")
    return block.level != 1 and (
        is_worded_so or words[-1] in WORDS["parts"] or " ".join(words) in WORDS["lone_parts"]
    )


def _bounded(value: object) -> object:
    """YAML's aliases let a short text stand for a list without end."""
    pieces = json.JSONEncoder(check_circular=False, default=str).iterencode(value)
    with suppress(RecursionError):
        if all(size <= MAX_TEXT_BYTES // 16 for size in accumulate(map(len, pieces))):
            return value
    raise RecipeError("the front matter repeats too much through its aliases; write its lists out")


def _draft(laid: _Laid, metadata: dict[str, Any], name: str) -> Draft:
    record: dict[str, Any] = {}
    for key, value in metadata.items():
        if field := field_of(key):
            is_a_list = field in ("ingredients", "steps")
            record.setdefault(field, _bounded(value) if is_a_list else stated(metadata, key))
    lines: list[str] = []
    steps: list[str] = []
    names: list[Block] = []
    heading, has_section, has_system, is_repeated = "", False, False, False
    for role, block in laid:
        if role is Role.DETAIL:
            record = (details_in(block.text) or {}) | record
        elif role is Role.SECTION:
            # "Ingredients (serves 4)"
            record = (details_in("".join(re.findall(r"\((.*)\)", block.text))) or {}) | record
            has_section = True
        elif role is Role.NAME:
            is_a_system = name_key(block.text) in WORDS["systems"]
            is_repeated, has_system = is_a_system and has_system, is_a_system or has_system
            heading = block.text if (lines or names or has_section) and not is_a_system else ""
            names += [] if lines or has_section else [block]
        elif role is Role.STEP and (lines or has_section):
            steps.append(block.text)
            heading, is_repeated = "", False
        elif role is Role.INGREDIENT and not is_repeated:
            is_a_heading = (
                heading and not any(map(str.isdigit, heading)) and (lines or _names_a_part(Block(heading, 0)))
            )
            lines += [f"{heading.rstrip(':')}:", block.text] if is_a_heading else [block.text]
            heading = ""
    # A greeting may stand above the title.
    names.sort(key=lambda block: (block.level != 1, not block.level and block.text.endswith(("!", ":"))))
    titles = [block.text for block in names]
    title = titles[0] if titles and not titles[0].endswith(":") else ""
    record = {"title": title or name} | record
    return draft_from_record({"ingredients": lines, "steps": steps} | record)
