"""A request's ingredient lines as foods: what to call each, and what the ontology knows of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from caselib import parse_line
from generation.foods import Food, details_of, foods_in_line, in_parts
from generation.vocabulary import Vocabulary
from generation.words import split_words, word_set
from ontologies import Ontology
from ontologies.names import stem

_PROPER = word_set(
    "angostura campari aperol cointreau grand marnier dijon worcestershire tabasco irish scotch swiss "
    "italian french greek english parmesan kahlua baileys bailey's malibu drambuie galliano benedictine "
    "chartreuse lillet peychaud's pimm's pernod chambord midori sprite perrier schweppes coca-cola nutella "
    "gruyere thai cheddar monterey colby romano asiago gouda brie gorgonzola parmigiano-reggiano "
    "colby-monterey jack philadelphia cajun creole mexican spanish chinese asian american roma yukon "
    "italian-style jell-o"
)
FLESH = ("Meat", "Seafood", "Egg")
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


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
    for place, (line, part) in enumerate(in_parts(lines)):
        line = line.replace("_", " ")
        given = names[place].replace("_", " ").strip() if names else ""
        found = [(_as_in_line(given, line), None)] if split_words(given) else _names(line, ontology)
        for name, linked in found:
            words = split_words(name)
            food = linked or ontology.find(name) or parse_line(name, ontology).food or name
            seen = Food(_readable(words, food, ontology, vocabulary), details_of(split_words(line), words))
            all_words = frozenset(split_words(f"{line} {name}".replace("(", " ").replace(")", " ")))
            if earlier := listed.get(key := tuple(map(stem, words))):
                if earlier.food == food or not linked:
                    listed[key] = replace(earlier, seen=earlier.seen.again(part))
                    continue
                # Fresh tomatoes and canned ones are two foods, and need two names.
                name, key = food, (food,)
            name = in_sentence_case(name, vocabulary)
            listed.setdefault(key, Listed(name, food, seen.within(part), all_words))
    return tuple(listed.values())


def _names(line: str, ontology: Ontology) -> list[tuple[str, str | None]]:
    """The line's own words for its foods, unless they miss the one that the ontology sees; and that food."""
    names = [_respelt(food.name, line) for food in foods_in_line(line)]
    if len(names) > 1 or line.rstrip().endswith(":"):
        return [(name, None) for name in names]
    linked = parse_line(line, ontology).food
    food = ontology.find(linked)
    if food is None:
        # An unknown cut of lamb is still lamb, and has to be cooked.
        known = (name.food for name in ontology.names_in(" ".join(names)))
        flesh = next((one for one in known if any(ontology.is_a(one, kind) for kind in FLESH)), None)
        return [(name, flesh) for name in names or ([linked] if split_words(linked) else [])]
    own = ontology.find(parse_line(names[0], ontology).food) if names else None
    if own and ontology.is_a(food, own) and (own == food or not ontology.is_group(own)):
        return [(names[0], food)]
    spans = [line[name.start : name.end] for name in ontology.names_in(line) if name.food == food]
    return [(spans[0] if spans else food, food)]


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
            return match[0].title().replace("'S", "'s").replace("-Style", "-style")
        return match[0].lower() if word in vocabulary.ids or f"{word}s" in vocabulary.ids else match[0]

    return _WORD.sub(cased, " ".join(name.split()))


def _readable(words: list[str], food: str, ontology: Ontology, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The name, followed by the nearest class that the model knows if it does not know the name's noun."""
    for candidate in (words, *map(split_words, (food, *ontology.ancestors(food)))):
        if candidate and candidate[-1] in vocabulary.ids:
            return tuple(words if candidate is words else [*words[-3:], *candidate])
    return tuple(words)
