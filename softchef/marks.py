"""Which lines and words an adaptation changed, for the page and the terminal to mark."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cbr import Answer

_TOKEN = re.compile(r"\w+|\W")
#: Comparing takes time in the square of this, and longer steps are shown unmarked.
_MOST_TOKENS = 2000

Pieces = list[list[tuple[str, bool]]]


class Marks(NamedTuple):
    """For each line the action of its change, if any; and each step in pieces, true for a changed one."""

    lines: list[str | None]
    steps: Pieces


def marks_of(answer: Answer) -> tuple[Marks, Marks]:
    """The case's marks and the adapted recipe's. Neural steps are new throughout, and so get none."""
    # Scaling makes new lines, so those of a change are known by their food.
    left = {change.old.food: change.action for change in answer.changes if change.old}
    untouched = {line for line in answer.case.ingredients if line.food not in left}
    entered = {change.new.food: change.action for change in answer.changes if change.new}
    actions: list[str | None] = [
        None if line in untouched else entered.get(line.food) for line in answer.recipe.ingredients
    ]
    before, after = marked_steps(answer.case.steps, answer.recipe.steps, compare=answer.mode == "edited")
    return Marks([left.get(line.food) for line in answer.case.ingredients], before), Marks(actions, after)


def marked_steps(old: Sequence[str], new: Sequence[str], compare: bool = True) -> tuple[Pieces, Pieces]:
    """Both lists of steps in pieces, each with whether the other list lacks it.

    >>> marked_steps(["Add the rum."], ["Add the dry gin."])[1]
    [[('Add the ', False), ('dry gin', True), ('.', False)]]
    """
    split = [[_TOKEN.findall(step) for step in steps] for steps in (old, new)]
    words = [[token for step in steps for token in step if token != " "] for steps in split]
    compare = compare and max(map(len, words)) <= _MOST_TOKENS
    blocks = (
        SequenceMatcher(None, words[0], words[1], autojunk=False).get_matching_blocks() if compare else []
    )
    sides = []
    for side, steps in enumerate(split):
        shared = {block[side] + at for block in blocks for at in range(block.size)}
        changed = iter(compare and at not in shared for at in range(len(words[side])))
        sides.append([_pieces(step, [token != " " and next(changed) for token in step]) for step in steps])
    return sides[0], sides[1]


def _pieces(tokens: Sequence[str], changed: Sequence[bool]) -> list[tuple[str, bool]]:
    pieces: list[tuple[str, bool]] = []
    for at, token in enumerate(tokens):
        # A space between two changed words joins them.
        mark = changed[at] or (
            token == " " and 0 < at < len(tokens) - 1 and changed[at - 1] and changed[at + 1]
        )
        if pieces and pieces[-1][1] == mark:
            token = pieces.pop()[0] + token
        pieces.append((token, mark))
    return pieces
