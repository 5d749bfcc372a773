"""The words that the model knows."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from generation.baselines.recurrent.examples import Cooked, Example, Title
from generation.baselines.recurrent.linking import ABSENT, STEP_END, Token

PAD, UNKNOWN, START, END, FOOD, STEP = range(6)
END_WORD = "<end>"
_SPECIAL = ("<pad>", "<unknown>", "<start>", END_WORD, ABSENT, STEP_END)
TRIGRAM_BUCKETS = 4096
_LEAST_COUNT = 4


@dataclass(frozen=True)
class Vocabulary:
    """Whole words, by id.

    Attributes:
        words: Every word that the model can read.
        writable: How many of them, from the first on, it can also write.
        food_words: The writable words that the training lists use as a food's whole name.
    """

    words: Sequence[str]
    writable: int
    food_words: Sequence[str]

    @classmethod
    def learn(cls, examples: Sequence[Example], writable: int = 2000) -> "Vocabulary":
        """The commonest words of the steps, then those of titles and ingredient lines."""
        written = Counter(token for example in examples for token in example.target if isinstance(token, str))
        common = [*_SPECIAL, *(word for word, _ in written.most_common())]
        words = list(dict.fromkeys(common))[:writable]

        foods = [food for example in examples for food in example.prompt.foods]
        read = Counter(word for example in examples for word in example.prompt.title)
        read.update(word for food in foods for word in food.name + food.details)
        readable = [word for word, count in read.most_common() if count >= _LEAST_COUNT]
        names = Counter(food.name for food in foods)
        food_words = [word for word in words if names[(word,)] >= _LEAST_COUNT]
        return cls(list(dict.fromkeys(words + readable)), len(words), food_words)

    @cached_property
    def ids(self) -> dict[str, int]:
        """Each word's id."""
        return {word: place for place, word in enumerate(self.words)}

    def read(self, words: Sequence[str]) -> list[int]:
        """The ids of words in the input."""
        return [self.ids.get(word, UNKNOWN) for word in words]

    def write(self, token: str | int) -> int:
        """The id of a target token."""
        if isinstance(token, int):
            return FOOD
        place = self.ids.get(token, UNKNOWN)
        return place if place < self.writable else UNKNOWN

    def cooked(self, title: Title, steps: Sequence[Token]) -> Cooked:
        """A recipe as a history holds it."""
        return Cooked(title, np.array([START, *map(self.write, steps), END], np.int16))


@lru_cache(maxsize=50_000)
def trigrams(name: tuple[str, ...]) -> tuple[int, ...]:
    """Hashed three-letter pieces of a name, by which an unseen or misspelt food resembles known ones."""
    text = f" {' '.join(name)[-24:]} "
    pieces = (text[at : at + 3].encode() for at in range(len(text) - 2))
    return tuple(1 + zlib.crc32(piece) % (TRIGRAM_BUCKETS - 1) for piece in pieces)
