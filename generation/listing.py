"""A request's ingredient lines as foods: what to call each, and what the ontology knows of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from caselib import parse_line
from generation.foods import Food, details_of, foods_in_line
from generation.vocabulary import Vocabulary
from generation.words import split_words, stem, word_set
from ontologies import Ontology

_PROPER = word_set(
    "angostura campari aperol cointreau grand marnier dijon worcestershire tabasco irish scotch swiss "
    "italian french greek english parmesan kahlua baileys bailey's malibu drambuie galliano benedictine "
    "chartreuse lillet peychaud's pimm's pernod chambord midori sprite perrier schweppes coca-cola nutella "
    "gruyere thai"
)
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_LONGEST_OWN_NAME = 3


@dataclass(frozen=True)
class Listed:
    """A food on the list.

    Attributes:
        name: What the steps call it.
        food: The ontology's name for it, or `name` if it has none.
        seen: The food as the model reads it.
        words: All the words of its line and name.
    """

    name: str
    food: str
    seen: Food
    words: frozenset[str]


def listed_foods(
    lines: Sequence[str], names: Sequence[str] | None, ontology: Ontology, vocabulary: Vocabulary
) -> tuple[Listed, ...]:
    """The foods of the lines, each once, under the name given for each line or else their own."""
    listed: dict[tuple[str, ...], Listed] = {}
    for place, line in enumerate(lines):
        line = line.replace("_", " ")
        given = names[place].replace("_", " ").strip() if names else ""
        for name in [_as_in_line(given, line)] if split_words(given) else _names(line, ontology):
            words = split_words(name)
            food = ontology.find(name) or parse_line(name, ontology).food or name
            seen = Food(_readable(words, food, ontology, vocabulary), details_of(split_words(line), words))
            all_words = frozenset(split_words(f"{line} {name}".replace("(", " ").replace(")", " ")))
            listed.setdefault(
                tuple(map(stem, words)), Listed(in_sentence_case(name, vocabulary), food, seen, all_words)
            )
    return tuple(listed.values())


def spoken_names(
    food: Listed, foods: Sequence[Listed], avoid: Sequence[str], ontology: Ontology
) -> tuple[str, str]:
    """The food's name at its first mention and at later ones: as short as leaves no doubt which it is."""
    others = {stem(word) for other in foods if other is not food for word in split_words(other.name)}
    words = food.name.split()
    first = later = food.name
    for size in reversed(range(1, len(words))):
        for part in (" ".join(words[at : at + size]) for at in range(len(words) - size + 1)):
            found = ontology.mentions(f"the {part}")
            if not found or found[0].end - found[0].start < len(part) or ontology.is_group(found[0].food):
                continue
            general, is_shared = found[0].food, others.issuperset(map(stem, split_words(part)))
            if (
                is_shared
                or not ontology.is_a(food.food, general)
                or any(ontology.is_a(general, name) for name in avoid)
            ):
                continue
            has_noun = food.name.endswith(part)
            if general == "Ice" or (general == food.food and has_noun):
                first = later = part
            elif has_noun or general != food.food:
                later = part
    return first, later


def _names(line: str, ontology: Ontology) -> list[str]:
    """The line's own words for its foods, unless they miss the food that the ontology sees in it."""
    names = [_respelt(food.name, line) for food in foods_in_line(line)]
    if len(names) > 1 or line.rstrip().endswith(":"):
        return names
    linked = parse_line(line, ontology).food
    food = ontology.find(linked)
    if food is None:
        return names or ([linked] if split_words(linked) else [])
    is_short = bool(names) and (len(names[0].split()) <= _LONGEST_OWN_NAME or " and " in names[0])
    if is_short and parse_line(names[0], ontology).food == food:
        return names
    spans = [line[name.start : name.end] for name in ontology.names_in(line) if name.food == food]
    return [spans[0] if spans else food]


def _respelt(words: tuple[str, ...], line: str) -> str:
    """The words with the accents and capitals that the line gave them."""
    spellings = {"".join(split_words(word)): word for word in _WORD.findall(line)}
    return " ".join(spellings.get(word, word) for word in words)


def _as_in_line(name: str, line: str) -> str:
    """The name in the line's number and case, if the line has it: "ice cubes" for "Ice cube"."""
    wanted, words = [stem(word) for word in split_words(name)], list(_WORD.finditer(line))
    stems = [stem("".join(split_words(word[0]))) for word in words]
    for at in range(len(words)):
        if stems[at : at + len(wanted)] == wanted:
            return line[words[at].start() : words[at + len(wanted) - 1].end()]
    return name


def in_sentence_case(name: str, vocabulary: Vocabulary) -> str:
    """Common words lose their capitals; a word that the model never saw may be a brand, and keeps them."""

    def cased(match: re.Match[str]) -> str:
        word = "".join(split_words(match[0]))
        if word in _PROPER:
            return match[0].title().replace("'S", "'s")
        return match[0].lower() if word in vocabulary.ids or f"{word}s" in vocabulary.ids else match[0]

    return _WORD.sub(cased, " ".join(name.split()))


def _readable(words: list[str], food: str, ontology: Ontology, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The name, followed by the nearest class that the model knows if it does not know the name's noun."""
    for candidate in (words, *map(split_words, (food, *ontology.ancestors(food)))):
        if candidate and candidate[-1] in vocabulary.ids:
            return tuple(words if candidate is words else [*words[-3:], *candidate])
    return tuple(words)
