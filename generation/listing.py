"""A list of ingredients, and what each sentence of a text says of it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from caselib import Ingredient, Recipe, parse_line
from caselib.lines.wording import capitalised, listed, plain_name
from caselib.steps import Reading, Reference, Step, is_ready
from caselib.steps.lexicon import FOOD_PARTICIPLES
from caselib.steps.tokens import Tokens, sentences
from ontologies import Ontology
from ontologies.jobs import Jobs
from ontologies.names import plural, singular, stem

WORDING = tomllib.loads((Path(__file__).parent / "data" / "wording.toml").read_text(encoding="utf-8"))
_jobs = lru_cache(maxsize=4)(Jobs)
_EVERYTHING = re.compile(
    r"\b(?:all (?:of )?)?(?:(?:the )?(?:remaining |other )|the |(?<=all ))ingredients\b"
    r"(?!,? \(?(?:except|but|for))"
)
#: "Salted water" and "a floured board" make sense without their food.
_PARTICIPLE = re.compile(rf"(?:(?<= a)n)?(?: and)?(?: \w+ly)? ({'|'.join(FOOD_PARTICIPLES)})\b")
_HEADING = re.compile(r":\s*$|^\s*(special )?equipment\b", re.IGNORECASE)


class Sentence(NamedTuple):
    """One sentence of a text.

    Attributes:
        named: The references to listed foods, and `strays` those to foods that the cook would have to buy.
        opens: Whether it is the first of its step.
    """

    step: Step
    named: tuple[Reference, ...]
    strays: tuple[Reference, ...]
    opens: bool = False

    @property
    def text(self) -> str:
        return self.step.text

    @property
    def foods(self) -> frozenset[str]:
        return frozenset(food for reference in self.named for food in reference.listed)

    def words(self, reference: Reference) -> str:
        return self.text[slice(*reference.span)]


class Text(list[Sentence]):
    """The sentences of some steps."""

    reading: Reading


class Listing:
    """Reads texts against one list. `lines` has each food's first line; "salt and pepper" is two foods."""

    def __init__(
        self,
        title: str,
        texts: Sequence[str],
        ontology: Ontology,
        avoid: Sequence[str] = (),
        names: Sequence[str] | None = None,
    ) -> None:
        self.title, self.ontology, self.avoid = title, ontology, avoid
        self.jobs = _jobs(ontology)
        self.parsed = [
            Ingredient(text, "") if _HEADING.search(text) else parse_line(text.replace("_", " "), ontology)
            for text in texts
        ]
        given = zip(self.parsed, names or (), strict=False)
        self._names = {line.food: name for line, name in given if stems_of(name)}
        self.lines: dict[str, Ingredient] = {}
        for line in self.parsed:
            partners = line.also if re.search(r"^\D*(\band\b|&)\D*$|\beach\b.* and ", line.text) else ()
            for food in filter(stems_of, (line.food, *partners)):
                if food not in line.alternatives:
                    self.lines.setdefault(food, replace(line, food=food))
        self._stems = {own: stems_of(f"{own} {self.lines[own].text} {self.name(own)}") for own in self.lines}
        self._words = stems_of(" ".join(texts))
        self._read_once = cache(self._read)

    def must_be_cooked(self, line: Ingredient) -> bool:
        """Raw meat, fish, egg and starch must be. Vegetables may be eaten raw."""
        if not self.ontology.find(line.food):
            # An unknown cut of lamb is still lamb.
            meats = (food for food, *_ in self.ontology.names_in(line.food) if self.is_flesh(food))
            line = replace(line, food=next(meats, line.food))
        return not is_ready(line, self.ontology) and self.jobs.of(line.food).cooks_as != "vegetable"

    def is_flesh(self, food: str) -> bool:
        return any(self.ontology.is_a(food, kind) for kind in WORDING["classes"])

    def read(self, steps: Iterable[str]) -> Text:
        return self._read_once(tuple(steps))

    def unnamed(self, text: Sequence[Sentence]) -> list[str]:
        """The foods that the text names neither outright nor, as "pasta" does penne, by their class alone."""
        by_class = {one.listed[0] for sentence in text for one in sentence.named if self._is_clear(one)}
        return [food for food in self._not_outright(text) if food not in by_class]

    def spelled_out(self, text: Sequence[Sentence]) -> tuple[str, ...]:
        """The steps, with each food's own name at least once, and wherever a short one is avoided."""
        left, unnamed, written = set(self._not_outright(text)), self.unnamed(text), []
        is_clear = sum(len(_EVERYTHING.findall(sentence.text)) for sentence in text) == 1
        for sentence in text:
            words, patches = sentence.text, {}
            for one in filter(self._is_clear, sentence.named):
                if one.listed[0] in left or self.is_avoided(one):
                    left.discard(one.listed[0])
                    name, after = self.name(one.listed[0]), Tokens(words[one.span.end :])[0]
                    patches[one.span] = singular(name) if after in ("pieces", "slices", "mixture") else name
            for (start, end), name in reversed(patches.items()):
                words = words[:start] + (name if start else capitalised(name)) + words[end:]
            words = _PARTICIPLE.sub(lambda found: found[0] * self._has(FOOD_PARTICIPLES[found[1]]), words)
            if unnamed and is_clear:
                words = _EVERYTHING.sub(lambda _: f"the {listed(list(map(self.name, unnamed)))}", words)
            written.append((words, sentence.opens))
        return steps_of(written)

    def name(self, food: str) -> str:
        """As it was given, or else as the food's line has it."""
        if food in self._names:
            return self._names[food].replace("_", " ")
        line = self.lines[food]
        own = (
            line.text[one.start : one.end] for one in self.ontology.names_in(line.text) if one.food == food
        )
        name = next(own, plain_name(food) if self.ontology.find(food) else food)
        return plural(singular(name)) if (line.quantity or 0) > 1 and not line.unit else name

    def is_avoided(self, reference: Reference) -> bool:
        """Whether it is something to avoid, or may be read so, as "milk" may for almond milk."""
        food = reference.mention.food
        if food in self.lines or (reference.listed and reference.form != "noun"):
            return False
        return any(self.ontology.contains(food, name) for name in self.avoid)

    def _has(self, kind: str) -> bool:
        return any(self.ontology.is_a(food, kind) for food in self.lines)

    def _is_clear(self, reference: Reference) -> bool:
        """Whether it stands for one listed food, and for the whole of it."""
        food, (own, *others) = reference.mention.food, reference.listed
        return reference.form == "noun" and not others and not self._is_part(food, own)

    def _not_outright(self, text: Sequence[Sentence]) -> list[str]:
        """The foods that are named neither by a name of their own nor by the noun of their line."""
        left = {food: stem(Tokens(self.name(food)).words[-1].split("-")[-1]) for food in self.lines}
        said = Counter(word for one in text for token in Tokens(one.text).words for word in stems_of(token))
        found = [(one.listed, sentence.words(one)) for sentence in text for one in sentence.named]
        exact = {self.ontology.find(words) for _, words in found}
        # The "olive" of olive oil names no olives, nor the "sugar" of brown sugar the white.
        return [
            food
            for food, noun in left.items()
            if food not in exact
            and said[noun] <= sum(food not in own and noun in stems_of(words) for own, words in found)
        ]

    def _read(self, steps: tuple[str, ...]) -> Text:
        parts = [(step[start:end], not start) for step in steps for start, end in sentences(step)]
        recipe = Recipe(self.title, tuple(self.lines.values()), tuple(text for text, _ in parts))
        text = Text()
        text.reading = Reading(recipe, self.ontology)
        for step, (_, opens) in zip(text.reading.steps, parts, strict=True):
            named, strays = [], []
            for one in step.foods:
                food, words = one.mention.food, stems_of(step.text[slice(*one.span)])
                if meant := tuple(own for own in one.listed if self._may_mean(food, words, own)):
                    named.append(one._replace(listed=meant))
                elif self.is_avoided(one) or not (words <= self._words or self._is_water(food)):
                    strays.append(one)
            text.append(Sentence(step, tuple(named), tuple(strays), opens))
        return text

    def _may_mean(self, food: str, words: frozenset[str], own: str) -> bool:
        """The listed food, its class or its part. The reading alone would also take cheddar for cheese."""
        is_class = food == own or self.ontology.is_a(own, food)
        return is_class or words <= self._stems[own] or self._is_part(food, own)

    def _is_part(self, food: str, own: str) -> bool:
        return self.ontology.contains(food, own) and not self.ontology.is_a(food, own)

    def _is_water(self, food: str) -> bool:
        is_a = self.ontology.is_a
        return is_a(food, "Ice") or (is_a(food, "Water") and not is_a(food, "Sparkling water"))


def steps_of(text: Iterable[tuple[str, bool]]) -> tuple[str, ...]:
    """Sentences as steps, given whether each opens one."""
    steps: list[str] = []
    for sentence, opens in text:
        if opens or not steps:
            steps.append(sentence)
        else:
            steps[-1] += sentence if sentence.startswith("<gap>") else f" {sentence}"
    return tuple(steps)


@lru_cache(maxsize=1 << 14)
def stems_of(text: str) -> frozenset[str]:
    words = Tokens(text.replace("-", " ")).words
    return frozenset(stem(word) for word in words if word[0].isalpha())
