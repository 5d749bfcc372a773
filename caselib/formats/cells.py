"""The items of a spreadsheet's cell that holds several."""

import ast
import re

from caselib.lines.amounts import split_amount
from caselib.recipe import RecipeError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_LIST_START = re.compile(r"""(?:\[|c\()\s*['"\]]""")
#: A list as Python, JSON or R writes one.
_LIST = re.compile(rf"(?:\[|c\()\s*(?:(?:{_QUOTED})\s*(?:,\s*)?)*[\])]", re.DOTALL)
_STATE = (
    r"(?:\w{1,20}ly )?(?:\w{2,20}[^\We]ed|\w{2,20}less|beaten|torn|optional|ground|fresh|frozen|ripe|raw"
    r"|cold|warm|large|medium|small|room temperature)(?: and \w+)?"
)
#: What follows a mark that parts a food from a remark on it, or stands in brackets.
_NO_NEW_FOOD = rf"(?![^()]{{0,200}}\))(?! ?(?:{_STATE} ?(?:[,;]|$)|(?:to|for|or|cut|at|as|plus|if) ))"
_SEMICOLON = re.compile(f";{_NO_NEW_FOOD}", re.IGNORECASE)
_COMMA = re.compile(rf"(?:(?<!\d),|,(?!\d)){_NO_NEW_FOOD}", re.IGNORECASE)
_ONLY_A_STATE = re.compile(_STATE, re.IGNORECASE)


def split_cell(cell: str, column: str, *, at_commas: bool) -> list[str]:
    """The items of a written-out list, or those parted by the first of line breaks, |, ; and commas."""
    if _LIST_START.match(cell):
        if not _LIST.fullmatch(cell):
            raise RecipeError(
                f"the list of {column} that ends {cell[-40:]!r} is damaged or cut short; mend it"
            )
        return [_unquoted(item) for item in re.findall(_QUOTED, cell, re.DOTALL)]
    for separator in "\n|":
        if separator in cell:
            return cell.split(separator)
    # In steps, semicolons and commas are the sentence's own.
    if column == "steps" or not cell:
        return [cell] if cell else []
    if column == "tags":
        return re.split("[,;]", cell)
    items = _SEMICOLON.split(cell)
    return _between_commas(cell) if at_commas and len(items) == 1 else items


def is_a_list(cell: str, *, at_commas: bool) -> bool:
    """Whether a cell surely has several ingredients. One comma may be a line's own."""
    if _LIST_START.match(cell) or "\n" in cell or "|" in cell or _SEMICOLON.search(cell):
        return True
    return at_commas and len(_between_commas(cell)) > 2


def _between_commas(cell: str) -> list[str]:
    items: list[str] = []
    is_unfinished = False
    for part in _COMMA.split(cell):
        items.append(f"{items.pop()},{part}" if is_unfinished else part)
        # "2 boneless, skinless thighs"
        is_unfinished = (
            not is_unfinished and _ONLY_A_STATE.fullmatch(split_amount(part.strip()[:99]).rest) is not None
        )
    return items


def _unquoted(item: str) -> str:
    try:
        return ast.literal_eval(item.replace("\\/", "/").replace("\n", " ")) if "\\" in item else item[1:-1]
    except (SyntaxError, ValueError) as error:
        raise RecipeError(f"{item!r:.60} has a stray backslash; double it or remove it") from error
