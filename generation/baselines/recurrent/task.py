"""Training the recurrent writer."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from generation.baselines.recurrent.curriculum import Curriculum, Histories, Pair
from generation.baselines.recurrent.examples import all_features, as_case, make_examples, without_copies
from generation.baselines.recurrent.model import RecipeModel, Sizes
from generation.baselines.recurrent.vocabulary import Vocabulary
from generation.baselines.recurrent.writing import RecurrentModel
from generation.errors import WriterError
from generation.prompt import HISTORY_LENGTH
from generation.training.batching import by_length
from generation.training.corpus import Corpus
from generation.training.neighbours import Neighbours


class RecurrentTask:
    """A new model, or `start` with its vocabulary, on the training split."""

    #: Stored checkpoints carry this name.
    name = "writer"
    batch_tokens = 6000

    def __init__(self, corpus: Corpus, start: RecurrentModel | None, seed: int) -> None:
        examples, held_out = (make_examples(corpus.splits[name]) for name in ("train", "validation"))
        if not examples:
            raise WriterError("the corpus has no recipe to train on; each needs steps and 2 to 20 foods")
        if not start:
            words = Vocabulary.learn(examples)
            start = RecurrentModel(RecipeModel(Sizes(len(words.words), words.writable)), words)
        self.recipes, self._writer, self.model = len(examples), start, start.network
        neighbours, histories = (
            Neighbours(examples, all_features),
            Histories(corpus, examples, start.vocabulary),
        )
        if not self.model.habits.is_learned:
            self.model.habits.learn([cooked.steps.tolist() for cooked in histories.cooked.values()])
        self._curriculum = Curriculum(corpus, examples, neighbours, histories, seed)
        self._validation: list[Pair] = []
        rng = random.Random(0)
        for one, others in zip(held_out, neighbours.nearest(held_out), strict=True):
            if history := histories.draw(one.entry, HISTORY_LENGTH, rng):
                case = next((as_case(other, one) for other in without_copies(one, others)), ())
                self._validation.append((replace(one.prompt, history=history, case=case), one.target))

    def batches(self) -> Iterator[list[Pair]]:
        return self._curriculum.batches(self.batch_tokens)

    def loss(self, batch: list[Pair]) -> tuple[Tensor, int]:
        return self._writer.losses(batch).sum(), sum(len(target) + 1 for _, target in batch)

    def held_out(self) -> list[list[Pair]]:
        return by_length(self._validation, lambda pair: len(pair[1]), self.batch_tokens)

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        self._writer.save(path, run)
