"""Training the default writer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from generation.batches import batch_prompts, batch_steps
from generation.corpus import Corpus
from generation.curriculum import Curriculum, Histories, Pair
from generation.devices import on_device
from generation.errors import WriterError
from generation.examples import make_examples
from generation.model import RecipeModel, Sizes
from generation.neighbours import Neighbours
from generation.perplexity import losses, pairs_of, perplexity, with_cases, with_histories
from generation.vocabulary import Vocabulary, spoken_forms
from generation.weights import load_weights, save_weights


class WriterTask:
    """A new model, or the one in `start` with its vocabulary, on the training split."""

    name = "writer"
    batch_tokens = 6000

    def __init__(self, corpus: Corpus, start: Path | None, seed: int) -> None:
        loaded = load_weights(start) if start else None
        examples = make_examples(corpus.splits["train"])
        if not examples:
            raise WriterError("the corpus has no recipe to train on; each needs steps and 2 to 20 foods")
        self.recipes = len(examples)
        vocabulary = loaded[1] if loaded else Vocabulary.learn(examples)
        self._vocabulary = vocabulary = replace(
            vocabulary, spoken=vocabulary.spoken or spoken_forms(examples)
        )
        self.model = loaded[0] if loaded else RecipeModel(Sizes(len(vocabulary.words), vocabulary.writable))
        neighbours, histories = Neighbours(examples), Histories(corpus, examples, vocabulary)
        if not self.model.habits.is_learned:
            self.model.habits.learn([cooked.steps.tolist() for cooked in histories.cooked.values()])
        held_out = with_cases(make_examples(corpus.splits["validation"]), neighbours)
        self._validation = pairs_of(with_histories(histories, held_out))
        self._curriculum = Curriculum(corpus, examples, neighbours, histories, seed)

    def batches(self) -> Iterator[list[Pair]]:
        return self._curriculum.batches(self.batch_tokens)

    def loss(self, batch: list[Pair]) -> tuple[Tensor, int]:
        prompts, targets = zip(*batch, strict=True)
        tensors = batch_prompts(prompts, self._vocabulary), batch_steps(targets, prompts, self._vocabulary)
        return self.model(*on_device(tensors, self.model)).sum(), sum(len(target) + 1 for target in targets)

    def validate(self) -> float:
        return perplexity(losses(self.model, self._vocabulary, self._validation), self._validation)

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        save_weights(path, self.model, self._vocabulary, run)
