"""The phrases of a query in plain words: the grammar's own, diets, cuisines, dishes and foods."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from caselib.cuisines import cuisines
from caselib.kinds import dish_words
from caselib.lines.amounts import parse_number, split_amount
from caselib.lines.linewords import CLAIMS, is_any
from caselib.lines.typed import typed_food
from ontologies import Ontology
from ontologies.names import WORD, name_key

_TOKEN = re.compile(rf"w/o\b|\d+(?:[.,/]\d+)?|{WORD.pattern}|(?<=\s)-+(?=\s)|[^\s\w'’\"“”‘-]", re.IGNORECASE)
_MARKS = dict.fromkeys(",()", "comma") | dict.fromkeys(".;:!?-–—", "but") | {"/": "or", "+": "and"}
_LONGEST_PHRASE = 8
#: A title's last words name its dish too: "carbonara", "tikka masala".
_LONGEST_ENDING = 3
#: A title may hold these and stay one name: "Gin and Tonic", "Toad in the Hole".
_IN_TITLES = {"and", "filler", "opener", "unkept"}


class Phrase(NamedTuple):
    """Some words of a query.

    Attributes:
        role: One of grammar.toml's, or "meaning", "cuisine", "name", "number", "comma" or "other".
        value: A meaning in the contest's spelling, or a number.
        food: The food that the words name, whatever their role.
        is_dish: A name that, where a dish may stand, is one rather than a food.
    """

    text: str
    role: str
    value: str = ""
    food: str | None = None
    is_dish: bool = False


@cache
def grammar() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / "grammar.toml").read_text(encoding="utf-8"))


def _listed(phrases: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases.split(",")]


def is_beside_a_number(phrase: Phrase, as_what: str) -> bool:
    """Whether the phrase is in that list of `[numbers]` in grammar.toml."""
    return name_key(phrase.text) in map(name_key, _listed(grammar()["numbers"][as_what]))


class Vocabulary:
    """All that a query over one ontology and one library's titles can say."""

    def __init__(
        self,
        ontology: Ontology,
        titles: Iterable[str] = (),
        is_a_title: Callable[[str], object] = lambda _: False,
    ) -> None:
        """`is_a_title` knows the titles in their other spellings."""
        self.ontology, self._is_a_title = ontology, is_a_title
        tables = grammar()
        said = [
            (text, "cuisine", text.lower()) for name, row in cuisines().items() for text in (name, *row.names)
        ]
        said += [(text, "filler", "") for texts in tables["numbers"].values() for text in _listed(texts)]
        said += [(text, role, "") for role, texts in tables["roles"].items() for text in _listed(texts)]
        said += [
            (text, "meaning", means) for means, texts in tables["meanings"].items() for text in _listed(texts)
        ]
        for name, diet in ontology.diets.items():
            # "Milk" names a diet in an option, but a food in a sentence.
            own = (
                each
                for each in (name, *diet.names, *CLAIMS.get(name, ()))
                if name_key(each) not in ontology.names
            )
            said += [(text, "meaning", f"diet={name}") for text in own if not re.search(r"-free$|^no ", text)]
        self._words = {name_key(text): (role, value) for text, role, value in said}
        self._titles = set(map(name_key, titles))
        endings = {
            " ".join(key.split()[-count:]) for key in self._titles for count in range(1, _LONGEST_ENDING + 1)
        }
        self._dishes = self._titles | endings | dish_words()

    def phrases(self, text: str) -> Iterator[Phrase]:
        """A text as its phrases, taking the longest at each word."""
        tokens = list(_TOKEN.finditer(text))
        keys = [name_key(token[0]) or token[0] for token in tokens]
        at = 0
        while at < len(tokens):
            ends = range(min(len(tokens), at + _LONGEST_PHRASE), at, -1)
            spans = ((end, text[tokens[at].start() : tokens[end - 1].end()]) for end in ends)
            found = ((end, self._phrase(words, keys[at:end])) for end, words in spans)
            at, phrase = next(
                ((end, phrase) for end, phrase in found if phrase), (at + 1, self._word(tokens[at][0]))
            )
            yield phrase

    def _phrase(self, text: str, keys: list[str]) -> Phrase | None:
        key = " ".join(keys)
        food = typed_food(text, self.ontology) if key in self.ontology.names else None
        if key in self._words:
            return Phrase(text, *self._words[key], food=food)
        if food and (len(keys) == 1 or self._is_one_name(keys, food)):
            return Phrase(text, "name", food=food, is_dish=self._is_dish(keys, food))
        # "Chicken and rice" are two foods, though a title may be "Chicken Rice".
        is_known = key in self._dishes or (
            all(each.isalnum() and each != "and" for each in keys) and self._is_a_title(text)
        )
        if is_known and self._is_one_name(keys, None) and self._word(text).role == "other":
            return Phrase(text, "name", is_dish=True)
        return None

    def _is_one_name(self, keys: list[str], food: str | None) -> bool:
        """A title such as "Vegan Lasagna" or "No Egg Cake" must not swallow a diet or a denial."""
        words = [self._words.get(key, ("name", "")) for key in keys]
        if any(role in ("deny", "except", "free") or value.startswith("diet=") for role, value in words):
            return False
        if food:
            return True
        is_bounded = words[0][0] not in _IN_TITLES - {"unkept"} and words[-1][0] not in _IN_TITLES
        is_bounded = is_bounded or " ".join(keys) in self._titles
        is_a_wish = words[0][0] == "cuisine" and " ".join(keys) not in self._titles
        return (
            is_bounded
            and not is_a_wish
            and all(
                role in (*_IN_TITLES, "name", "cuisine") or value.startswith(("k=", "dish="))
                for role, value in words
            )
        )

    def _is_dish(self, keys: list[str], food: str) -> bool:
        key, settings = " ".join(keys), grammar()["settings"]
        if is_any(food, _listed(settings["plain_foods"]), self.ontology):
            return key in self._titles and (len(keys) > 1 or key not in name_key(food).split())
        if is_any(food, _listed(settings["staple_foods"]), self.ontology) and key not in self._titles:
            return key in dish_words() and not self.ontology.is_a(food, "Pasta and noodle")
        return key in self._dishes or keys[-1] in dish_words()

    def _word(self, word: str) -> Phrase:
        """A mark, a number, or a word that is not known."""
        if word[0] in _MARKS:
            return Phrase(word, _MARKS[word[0]])
        number = split_amount(f"{word} food").quantity if word.isalpha() else parse_number(word)
        return Phrase(word, "other") if number is None else Phrase(word, "number", str(number))
