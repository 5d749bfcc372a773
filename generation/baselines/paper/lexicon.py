"""What the paper's models have embeddings for: BPE pieces, foods and prior recipes."""

import json
from collections import Counter
from collections.abc import Sequence

from tokenizers import Tokenizer

from generation.baselines.foods import foods_in_list
from generation.training.corpus import Corpus, Entry
from generation.training.pieces import learn_pieces

PAD, START, END, NEXT_STEP = range(4)
_MARKS = ("<pad>", "<start>", "<end>", "<step>")
_LEAST_USES = 3


class Lexicon:
    """Numbers for pieces of lower-cased text, and from 1 for foods and recipes; 0 is any other of those."""

    def __init__(self, tokenizer: Tokenizer, foods: Sequence[str], recipes: Sequence[str]) -> None:
        self._tokenizer = tokenizer
        # A recipe that spells out "<end>" means those characters.
        tokenizer.encode_special_tokens = True
        self.pieces: int = tokenizer.get_vocab_size()
        self.foods = {name: number for number, name in enumerate(foods, 1)}
        self.recipes = {id_: number for number, id_ in enumerate(recipes, 1)}

    @classmethod
    def learn(cls, corpus: Corpus, pieces: int) -> "Lexicon":
        """From the training split. The pieces are of bytes, so no text is unknown."""
        entries = corpus.splits["train"]
        texts = (_plain(" ".join((entry.title, *entry.steps))) for entry in entries)
        tokenizer = learn_pieces(texts, pieces, _MARKS, adds_space=True)
        uses = Counter(name for entry in entries for name in food_names(entry))
        foods = sorted(name for name, count in uses.items() if count >= _LEAST_USES)
        recipes = sorted({entry.id for history in corpus.histories.values() for entry in history})
        return cls(tokenizer, foods, recipes)

    @classmethod
    def from_json(cls, text: str) -> "Lexicon":
        tokenizer, foods, recipes = json.loads(text)
        return cls(Tokenizer.from_str(tokenizer), foods, recipes)

    def to_json(self) -> str:
        return json.dumps([self._tokenizer.to_str(), list(self.foods), list(self.recipes)])

    def encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(_plain(text)).ids

    def encode_steps(self, steps: Sequence[str]) -> list[int]:
        """What the model should write for these steps, with END."""
        return [*[piece for step in steps for piece in (NEXT_STEP, *self.encode(step))][1:], END]

    def decode_steps(self, pieces: Sequence[int]) -> tuple[str, ...]:
        steps: list[list[int]] = [[]]
        for piece in pieces:
            if piece == NEXT_STEP:
                steps.append([])
            else:
                steps[-1].append(piece)
        return tuple(filter(None, (self._tokenizer.decode(step).strip() for step in steps)))


def food_names(entry: Entry) -> list[str]:
    """The bare names of the list, as Food.com gives them."""
    return [" ".join(food.name) for food in foods_in_list(entry.ingredients)]


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
