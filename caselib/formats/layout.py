"""What each block of a typed recipe is: a title, a detail, an ingredient, a step or a remark.

Headings decide where there are any. Elsewhere a block's own look and those of its neighbours do.
"""

import re
import tomllib
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

from caselib.formats.blocks import LOWEST, Block, read_blocks
from caselib.formats.cells import split_cell
from caselib.formats.records import field_of
from caselib.lines.amounts import split_amount
from ontologies.names import name_key

_TABLE = tomllib.loads((Path(__file__).parents[1] / "data" / "headings.toml").read_text(encoding="utf-8"))
WORDS = {name: frozenset(map(name_key, words.split(","))) for name, words in _TABLE.items()}
#: Unlike the headings these are not stemmed, since "mixed" and "chopped" start ingredients.
_OPENERS = frozenset(word.strip() for word in _TABLE["step_openers"].split(","))
_OBJECTS = {"the", "it", "them", "everything", "until"}
_LABELLED = re.compile(r"([^:]{1,40}):\s*(.*)")
_DETAIL = re.compile(
    r"\W*(?:(?P<name>[^\W\d][\w ]{1,24}?) ?: ?(?P<value>.*)"
    r"|(?P<word>serves|servings|feeds|makes|yields?|(?:prep|cook|total)\w*(?: time)?|ready in) "
    r"(?P<figure>(?:about |around |~)?(?:\d|(?:one|two|three|four|five|six|eight|ten|twelve)\b).*)"
    r"|(?P<count>(?:for )?\d+(?: ?(?:-|–|to) ?\d+)? (?:servings?|portions?|people|persons))\W*)",
    re.IGNORECASE,
)
_DETAILS = {"title", "servings", "minutes", "prep", "cook", "tags", "kind", "cuisine", "othernames"}
_UNREAD = re.compile(
    r".* time|source|author|by|from|url|calories|difficulty|rating|date|keywords?", re.IGNORECASE
)
_BESIDE = re.compile(
    r" ?[|•·] ?|[,;]? \W{0,4}(?=(?:prep|cook|total|serv|yield|makes)\w*(?: time)?:)", re.IGNORECASE
)
_CREDIT = re.compile(
    r"(?:originally published|adapted from|recipe (?:by|from)|by (?-i:[A-Z])|https?://|www\.)", re.IGNORECASE
)
_A_TIME = re.compile(r"(?:min(?:ute)?s?|h(?:ou)?rs?|seconds?|days?)\b", re.IGNORECASE)


class Role(Enum):
    """The first three are also the sections that a heading can open."""

    INGREDIENT = auto()
    STEP = auto()
    ASIDE = auto()
    #: A short line or a heading which may be a title, or the name of a part of the recipe.
    NAME = auto()
    DETAIL = auto()
    SECTION = auto()


def details_in(text: str) -> dict[str, str] | None:
    """The fields of a line such as "Serves 4 | Prep time: 10 min"; None if it is no such line."""
    found: dict[str, str] = {}
    for at, part in enumerate(_BESIDE.split(re.sub(r"^\W+", "", text[:300]))):
        match = _DETAIL.fullmatch(part)
        name = match and (match["name"] or match["word"] or "servings")
        field = name and field_of(name)
        if match and field in _DETAILS and (match["name"] or len(part.split()) < 7 or field == "servings"):
            # "Cook 10 minutes" is a step.
            if match["word"] and field == "cook" and not at and not match["word"].lower().endswith("time"):
                return None
            found[field] = match["value"] or match["figure"] or match["count"] or ""
        elif not at and not (match and _UNREAD.fullmatch(name or "")):
            return None
    return found


def roles(blocks: list[Block], *, has_title: bool) -> Iterator[tuple[Role, Block]]:
    """Each block with its role. A heading with words after its colon comes as two blocks."""
    blocks = [part for block in blocks for part in _split_at_label(block)]
    sections, looks = list(map(section_of, blocks)), list(map(look_of, blocks))
    # For each block, the next heading of ingredients or of steps, and the next look that tells something.
    coming = _next_of([None if section is Role.ASIDE else section for section in sections])
    telling = _next_of([None if look is Role.NAME else look for look in looks])
    state: Role | None = None
    level, is_headed, is_marked, has_lines = 0, False, False, False
    for at, (block, section, look) in enumerate(zip(blocks, sections, looks, strict=True)):
        below = blocks[at + 1] if at + 1 < len(blocks) and not sections[at + 1] else None
        next_look = looks[at + 1] if below else None
        if section:
            state, level, is_headed, is_marked = section, block.level or LOWEST, True, False
            role = Role.SECTION
        elif not (block.mark == "1" and state is Role.STEP) and details_in(block.text) is not None:
            role = Role.DETAIL
        elif block.level and not (block.level == LOWEST and state and look is not Role.NAME):
            if block.level < level or block.level == level < LOWEST:
                is_headed = False
                state = state if state is not Role.ASIDE else Role.STEP if has_lines else None
            role, is_marked = Role.NAME, False
        elif not at and not has_title and _is_a_title(block, look, below):
            role = Role.NAME
        elif look is Role.ASIDE:
            role = Role.ASIDE
        elif state is Role.INGREDIENT:
            goes_on = (is_marked and block.mark == "-" and not block.after_gap) or (
                next_look is Role.INGREDIENT and block.mark != "1" and not _opens_a_step(block.text)
            )
            if look is Role.STEP and coming[at] is not Role.STEP and not goes_on:
                state = role = Role.STEP
                is_headed = False
            else:
                role = _among_ingredients(block, look, below, is_marked=is_marked)
        elif _heads_a_list(block, look, below) and (block.after_gap or block.text.endswith(":")):
            role = Role.NAME
        elif state is None:
            is_one_of_several = next_look is Role.NAME and below and not below.after_gap
            is_listed = look is Role.NAME and (
                block.mark or telling[at] is Role.INGREDIENT or is_one_of_several
            )
            if (look is Role.INGREDIENT or is_listed) and coming[at] is not Role.INGREDIENT:
                state = role = Role.INGREDIENT
            else:
                role = Role.NAME if look is Role.NAME and not block.mark else Role.ASIDE
        # After some steps, it takes a list of amounts to show that another part or recipe starts.
        elif state is Role.STEP and look is Role.INGREDIENT and block.mark != "1" and not is_headed:
            state = role = Role.INGREDIENT if next_look in (Role.INGREDIENT, Role.NAME) else Role.STEP
            is_marked = False
        else:
            opens_a_part = Role.INGREDIENT in (coming[at], next_look) and block.after_gap and not block.mark
            role = Role.NAME if look is Role.NAME and opens_a_part else state
        if role is Role.INGREDIENT:
            has_lines, is_marked = True, is_marked or bool(block.mark)
        yield role, block


def steps_in(text: str) -> list[str]:
    """The steps of a text or Markdown that is known to be a method, less its headings, notes and credits."""
    steps, is_aside = [], False
    for block in read_blocks(text):
        section = section_of(block)
        if section or (block.level and look_of(block) is Role.NAME):
            is_aside = section is Role.ASIDE
        elif not is_aside and not _CREDIT.match(block.text):
            steps.append(block.text)
    return steps


def _next_of(values: list[Role | None]) -> list[Role | None]:
    """For each place, the first value after it that is not None."""
    following: list[Role | None] = [None]
    for value in reversed(values[1:]):
        following.append(value or following[-1])
    return following[::-1]


def section_of(block: Block) -> Role | None:
    """The section that a block opens, if it is such a heading."""
    if len(block.text) > 60 or (block.mark and not block.text.endswith(":")):
        return None
    key = name_key(re.sub(r"\(.*\)", "", block.text))
    is_marked = bool(block.level) or block.text.endswith(":") or block.text.isupper()
    for role, name in ((Role.INGREDIENT, "ingredients"), (Role.STEP, "steps")):
        for words in WORDS[name]:
            is_held = is_marked and len(key.split()) < 8 and f" {words} " in f" {key} "
            # "Mix the dry ingredients:" is a step, and "3 Ingredient Cookies" a title.
            is_at_an_end = key.startswith(f"{words} ") or key.endswith(words)
            if (
                key == words
                or re.match(f"{words} (?:for|fur|pour|para|per|voor) ", key)
                or (is_held and is_at_an_end and not _opens_a_step(block.text))
            ):
                return role
    return Role.ASIDE if key in WORDS["asides"] else None


def _split_at_label(block: Block) -> list[Block]:
    """ "Ingredients: 2 eggs, flour" as a heading and its items."""
    match = _LABELLED.fullmatch(block.text)
    key = name_key(match[1]) if match and match[2] else ""
    if not match or key not in WORDS["ingredients"] | WORDS["steps"] or details_in(block.text) is not None:
        return [block]
    is_a_list = key in WORDS["ingredients"]
    items = split_cell(match[2].rstrip("."), "ingredients", at_commas=True) if is_a_list else [match[2]]
    rest = [Block(item.strip(), block.line, after_gap=False) for item in items if item.strip()]
    return [Block(match[1], block.line, after_gap=block.after_gap), *rest]


def _opens_a_step(text: str) -> bool:
    first, *rest = re.findall(r"[^\W_]+", text[:60].lower().replace("é", "e")) or [""]
    if not rest:
        return first in _OPENERS and text.endswith((".", "!"))
    if first.endswith("ly") and rest[0].endswith(("ed", "ground")):
        return False
    # "Butter the dish" is a step, but "pinch of salt" and "half a lemon" are not.
    return (first in _OPENERS and rest[0] != "of") or (rest[0] in _OBJECTS and first not in ("for", "half"))


def look_of(block: Block) -> Role:
    """What a block would be taken for by itself. NAME stands for a few words that could be anything."""
    text, words = block.text, len(block.text.split())
    label = _LABELLED.fullmatch(text)
    if _CREDIT.match(text) or (label and label[2] and name_key(label[1]) in WORDS["asides"]):
        return Role.ASIDE
    amount = split_amount(text[:200])
    is_sentence = text.endswith((".", "!", "?"))
    is_measured = amount.quantity is not None and not _A_TIME.match(amount.rest)
    if is_measured and (
        amount.unit or words < 7 or (text[0].isnumeric() and (words < 16 or not is_sentence))
    ):
        return Role.INGREDIENT
    # "Stir Fry" is a title.
    is_an_order = _opens_a_step(text) and (
        is_sentence or not (block.level or text.istitle() or text.isupper())
    )
    return Role.STEP if is_an_order or words > (3 if is_sentence else 12) else Role.NAME


def _is_a_title(block: Block, look: Role, below: Block | None) -> bool:
    """Of the first line. "3 Bean Salad" and "Beat and Bake Cake" are titles by their place."""
    words = block.text.split()
    if block.mark or len(words) > 16 or block.text.endswith("."):
        return False
    if look is not Role.INGREDIENT or below is None:
        return True
    has_capitals = sum(word[0].isupper() for word in words) > 1
    return not split_amount(block.text).unit and (below.after_gap or has_capitals)


def _heads_a_list(block: Block, look: Role, below: Block | None) -> bool:
    """Like "For the sauce", or "Spices" above a list with bullets."""
    if block.mark or below is None or look is not Role.NAME or len(block.text.split()) > 6:
        return False
    is_worded_so = block.text.endswith(":") or block.text.lower().startswith("for the ")
    return is_worded_so or (bool(below.mark) and look_of(below) is not Role.STEP)


def _among_ingredients(block: Block, look: Role, below: Block | None, *, is_marked: bool) -> Role:
    """A line that might be an ingredient is kept, since to lose one could hide an allergen."""
    is_prose = look is Role.STEP and len(block.text.split()) > 7
    if block.mark:
        is_a_group = below and below.indent > block.indent and look_of(below) is Role.INGREDIENT
        if is_a_group and look is Role.NAME and len(block.text.split()) < 4:
            return Role.NAME
        return Role.ASIDE if is_prose and block.indent > 1 and block.text.endswith(".") else Role.INGREDIENT
    if _heads_a_list(block, look, below):
        return Role.NAME
    is_beside_a_list = is_marked or bool(below and (below.mark or below.text.endswith(":")))
    is_a_remark = is_prose or block.text.startswith(("(", "*"))
    return Role.ASIDE if is_a_remark and (is_beside_a_list or block.text.endswith(":")) else Role.INGREDIENT
