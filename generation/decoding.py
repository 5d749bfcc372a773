"""Sample texts from the transformer, and score them.

Much of a text repeats its draft or its like recipe. Where a text has been following those, their next tokens
are put to the network as a guess. That changes only the speed: each token is still drawn from the model.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import torch
from tokenizers import Tokenizer

from caselib import Recipe
from generation.listing import WORDING
from generation.model import Transformer
from generation.prompt import (
    END,
    LONGEST_PROMPT,
    LONGEST_TEXT,
    MARKS,
    START,
    STEP,
    Prompt,
    Sample,
    clean,
    text_of,
)
from generation.tree import ContrastingTree, Tree

_LONGEST_GUESS = 32
#: Each token attends to the whole tree, so a larger one would be slow.
_MOST_NODES = 3000
_DETOURS = 5
_GUIDANCE = 3
_USUAL = [Recipe(title, (), (text,)) for title, text in WORDING["usual"].items()]
#: Once this share of the texts has ended, the rest are likely to be rambling, and get few more tokens.
_ENOUGH, _GRACE = 0.7, 1.2


@contextmanager
def one_thread() -> Iterator[None]:
    """The products are too small to share out, and one thread adds up alike on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)


@dataclass
class _Text:
    """A text in the making, whose last token the network has yet to read after `node`."""

    temperature: float
    rng: random.Random
    tokens: list[int] = field(default_factory=list)
    node: int = 0
    nats: float = 0.0

    def advance(self, tree: Tree, node: int | None, marks: Set[int]) -> None:
        """Draw tokens for as long as the tree has them."""
        while node is not None:
            choices = tree.choices[node]
            scores = {
                token: score - self.temperature * math.log(self.rng.expovariate(1) + 1e-30)
                for token, score in choices.items()
                if token not in marks
            }
            token = max(scores, key=scores.__getitem__, default=END)
            self.tokens.append(token)
            self.nats -= choices.get(token, 0)
            self.node, node = node, tree.child(node, token)


def _detours(tree: Tree, text: _Text, marks: Set[int]) -> list[_Text]:
    """The likeliest ways to leave a text. An added food may fit several places, and be the best at none."""
    ways, node, nats = [], 0, 0.0
    for at, taken in enumerate(text.tokens):
        choices = tree.choices[node]
        for token in choices.keys() - marks - {taken}:
            ways.append((-choices[token], at, token, node, nats - choices[token]))
        node, nats = tree.child(node, taken) or 0, nats - choices.get(taken, 0)
    return [
        _Text(0, text.rng, [*text.tokens[:at], token], node, nats)
        for _, at, token, node, nats in sorted(ways)[:_DETOURS]
    ]


class _Guesser:
    """Guesses a text's next tokens from the place in a source that its last ones match best."""

    def __init__(self, source: Sequence[int], boldness: float) -> None:
        self._source = [START, *source[:LONGEST_TEXT]]
        self._boldness, self._places = boldness, defaultdict(list)
        for at, token in enumerate(self._source):
            self._places[token].append(at)

    def __call__(self, tokens: list[int]) -> list[int]:
        def matched(at: int) -> int:
            pairs = zip(self._source[at::-1], reversed(tokens[-_LONGEST_GUESS:]), strict=False)
            return next((size for size, (one, other) in enumerate(pairs) if one != other), _LONGEST_GUESS)

        size, at = max(((matched(at), at) for at in self._places[tokens[-1]]), default=(0, 0))
        return self._source[at + 1 : at + 1 + min(int(self._boldness * (size - 1)), _LONGEST_GUESS)]


@dataclass(frozen=True)
class TransformerModel:
    """The network with its tokenizer."""

    network: Transformer
    tokenizer: Tokenizer

    def for_writing(self) -> "TransformerModel":
        return TransformerModel(self.network.for_writing(), self.tokenizer)

    @one_thread()
    def sample(self, prompt: Prompt, temperatures: Sequence[float], rng: random.Random) -> list[Sample]:
        """A text for each temperature, less those that do not end. 0 takes the likeliest tokens."""
        sizes = [len(self._tokens(text)) for text in (str(prompt), text_of(prompt.draft))]
        if prompt.draft and (sizes[0] > LONGEST_PROMPT or sizes[1] > LONGEST_TEXT):
            return []
        if prompt.draft and prompt.history:
            # Left to itself, the model would mostly copy the draft.
            plain = self._encoded(replace(prompt, history=_USUAL))
            tree: Tree = ContrastingTree(self.network, self._encoded(prompt), plain, _GUIDANCE)
        else:
            tree = Tree(self.network, self._encoded(prompt))
        source = prompt.draft or list(map(clean, prompt.like.steps if prompt.like else ()))
        marks = set(self._tokens("".join(MARKS).replace(STEP, ""))) - {END}
        known = [token for token in self._tokens(text_of(source)) if token not in marks]
        guess = _Guesser(known, 3 if prompt.draft else 0.34)
        texts = [_Text(temperature, random.Random(rng.random())) for temperature in temperatures]
        for text in texts:
            text.advance(tree, 0, marks)
        self._finish(tree, texts, guess, marks)
        added = " ".join(line.text for line in prompt.lines if line.mark == "added")
        if added and len(texts) == 1:
            texts += _detours(tree, texts[0], marks)
            self._finish(tree, texts, guess, marks, set(self._tokens(f" {clean(added)}")) - set(known))
        return [
            Sample(self._steps(text.tokens[:-1]), text.nats, len(text.tokens))
            for text in texts
            if text.tokens[-1] == END
        ]

    @one_thread()
    def score(self, prompt: Prompt, steps: Sequence[str]) -> Sample:
        """How unlikely the model finds a text, in one pass over it."""
        text = torch.tensor([START, *self._tokens(text_of(list(map(clean, steps))))[:LONGEST_TEXT], END])
        logits = self.network.decode(text[None, :-1], torch.arange(len(text) - 1), self._encoded(prompt))[0]
        nats = torch.nn.functional.cross_entropy(logits, text[1:], reduction="sum")
        return Sample(tuple(steps), float(nats), len(text) - 1)

    def _finish(
        self, tree: Tree, texts: list[_Text], guess: _Guesser, marks: Set[int], wanted: Set[int] = frozenset()
    ) -> None:
        """A text is given up once it is less likely than a finished one that has a `wanted` token."""
        while len(tree.choices) < _MOST_NODES:
            ended = [text for text in texts if text.tokens[-1] == END]
            bound = min((text.nats for text in ended if not wanted.isdisjoint(text.tokens)), default=math.inf)
            longest = LONGEST_TEXT
            if len(ended) >= _ENOUGH * len(texts):
                longest = min(longest, int(_GRACE * max(len(text.tokens) for text in ended)))
            going = [
                one
                for one in texts
                if one.tokens[-1] != END and len(one.tokens) <= longest and one.nats < bound
            ]
            if not going:
                return
            tree.grow((text.node, [text.tokens[-1], *guess(text.tokens)]) for text in going)
            for text in going:
                text.advance(tree, tree.child(text.node, text.tokens[-1]), marks)

    def _encoded(self, prompt: Prompt) -> list[tuple[torch.Tensor, torch.Tensor]]:
        return self.network.encode(torch.tensor([self._tokens(str(prompt))[:LONGEST_PROMPT]]))

    def _tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text).ids

    def _steps(self, tokens: list[int]) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.tokenizer.decode(tokens, False).split(STEP))))
