"""Find in ingredient lines the foods as steps would name them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from generation.baselines.words import WORDS, is_number, split_words
from ontologies.names import stem

MEASURES = WORDS["liquid_measures"] | WORDS["measures"]
DESCRIPTIONS = WORDS["descriptions"]
_PIECES = frozenset(map(stem, ["wedge", "twist", "wheel", "zest", "juice", "leaves", "peel"]))
_MARKS = frozenset(".:,;")
_HEADING = re.compile(
    r":\s*$|^\s*(special )?equipment\b|^[^\d(,]*\b(available|is|are|can be)\b", re.IGNORECASE
)
#: A name goes on past a comma while it has only these: "bone-in, skin-on chicken thighs".
_QUALITY = re.compile(
    r".*([^e]ed|less|-(in|on|free|fat|sodium|style|cut|dry))|red|green|yellow|white|black|frozen|whole|dry|"
    r"hot|firm|sweet|tart|crisp|soft|plain|light|dark|nonfat|lowfat|organic|ground|long|and"
)
_LONGEST_NAME = 7


@dataclass(frozen=True)
class Food:
    """A food on the list.

    Attributes:
        name: The words that name it.
        details: The line's other words, such as "cup" and "chopped".
    """

    name: tuple[str, ...]
    details: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for two lines of the same food."""
        return tuple(map(stem, self.name))

    def within(self, part: tuple[str, ...]) -> "Food":
        """The food as listed under a heading."""
        return Food(self.name, self.details + part)

    def again(self, part: tuple[str, ...]) -> "Food":
        """The food once a second line has it, so that it goes in at two points."""
        return Food(self.name, tuple(dict.fromkeys((*self.details, "divided", *part))))


def foods_in_line(line: str) -> list[Food]:
    """The line's foods: none for a heading, two for "salt and pepper".

    >>> [food.name for food in foods_in_line("2 (8 oz) cans black beans, drained")]
    [('black', 'beans')]
    """
    if _HEADING.search(line):
        return []
    words = split_words(line)
    name = _name_in(words)
    details = details_of(words, name)
    parts = [name]
    if "and" in name and "salt" in name:
        parts = [name[: name.index("and")], name[name.index("and") + 1 :]]
    return [Food(tuple(part[-_LONGEST_NAME:]), details) for part in parts if part]


def details_of(words: Sequence[str], name: Sequence[str]) -> tuple[str, ...]:
    """The words of a line that are neither the food's name nor figures."""
    others = (word for word in words if word not in name and word not in _MARKS and not word[0].isdigit())
    return tuple("ounces" if word in WORDS["liquid_measures"] else word for word in others)[:8]


def foods_in_list(lines: Iterable[str]) -> list[Food]:
    """The foods of an ingredient list, each once."""
    foods: dict[tuple[str, ...], Food] = {}
    for line, part in in_parts(lines):
        for food in foods_in_line(line):
            foods[food.key] = foods[food.key].again(part) if food.key in foods else food.within(part)
    return list(foods.values())


def in_parts(lines: Iterable[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each line with the noun of the heading above it, if there is one.

    >>> list(in_parts(["flour", "For the frosting:", "butter"]))[::2]
    [('flour', ()), ('butter', ('frosting',))]
    """
    part: tuple[str, ...] = ()
    for line in lines:
        if line.rstrip().endswith(":"):
            part = tuple(word for word in split_words(line) if word.isalpha())[-1:]
        yield line, part


def _name_in(words: list[str]) -> list[str]:
    name: list[str] = []
    for word in words:
        if word == "," and all(map(_QUALITY.fullmatch, name)):
            continue
        if name and (word in WORDS["name_ends"] or is_number(word)):
            break
        if name and word == "or":
            # "Chicken or beef stock" shares its noun; "olive oil or butter" does not.
            rest = _name_in(words[words.index("or") + 1 :])
            return name + rest[-1:] if len(name) == 1 and len(rest) > 1 else name
        is_amount = (
            word[0].isdigit() or word in MEASURES or word in WORDS["counted"] or word in WORDS["name_ends"]
        )
        if word in DESCRIPTIONS or word in _MARKS or (is_amount and not name):
            continue
        name.append(word)
    while name and name[-1] in ("and", "of"):
        name.pop()
    if len(name) > 1 and stem(name[0]) in _PIECES:
        return [*(word for word in name[1:] if word != "of"), name[0]]
    if "half and half" in " ".join(words):
        return ["half-and-half"]
    # In "4 cloves" the word that looked like a measure is the food.
    return name or [word for word in words if word in ("clove", "cloves")][:1]
