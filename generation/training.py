"""Train the model for a set time."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from generation.batches import batch_prompts, batch_steps
from generation.corpus import Corpus
from generation.curriculum import Curriculum
from generation.errors import WriterError
from generation.examples import make_examples
from generation.model import RecipeModel, Sizes
from generation.neighbours import Neighbours
from generation.optimiser import Optimiser
from generation.perplexity import losses, pairs_of, perplexity, with_cases, with_histories
from generation.vocabulary import Vocabulary
from generation.weights import save_weights


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train."""

    minutes: float = 72.0
    checkpoint_minutes: float = 5.0
    batch_tokens: int = 3000
    peak_rate: float = 3e-3
    seed: int = 0

    def rate(self, progress: float) -> float:
        """The learning rate at a share of the time: a short warm-up, a plateau, then a line down to 0."""
        return self.peak_rate * max(0.0, min(0.02 + progress / 0.01, 1.0, (1 - progress) / 0.7))


def train(corpus: Corpus, out: Path, schedule: Schedule, report: Callable[[dict[str, float]], None]) -> None:
    """Train on the training split, saving to `out` and reporting at each checkpoint and at the end."""
    examples = make_examples(corpus.splits["train"])
    if not examples:
        raise WriterError("the corpus has no recipe to train on; each needs steps and 2 to 20 foods")
    neighbours = Neighbours(examples)
    held_out = with_cases(make_examples(corpus.splits["validation"]), neighbours)
    validation = pairs_of(with_histories(corpus, held_out))
    vocabulary = Vocabulary.learn(examples)
    torch.manual_seed(schedule.seed)
    model = RecipeModel(Sizes(len(vocabulary.words), vocabulary.writable))
    optimiser = Optimiser(model)
    batches = Curriculum(corpus, examples, neighbours, schedule.seed).batches(schedule.batch_tokens)

    started = time.monotonic()
    minutes = saved_at = 0.0
    tokens = 0
    for step, batch in enumerate(batches, 1):
        prompts, targets = zip(*batch, strict=True)
        loss = model(batch_prompts(prompts, vocabulary), batch_steps(targets, prompts, vocabulary)).sum()
        model.zero_grad()
        (loss / schedule.batch_tokens).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step(schedule.rate(minutes / schedule.minutes))

        tokens += sum(len(target) + 1 for target in targets)
        minutes = (time.monotonic() - started) / 60
        if minutes >= min(schedule.minutes, saved_at + schedule.checkpoint_minutes):
            run = {"recipes": len(examples), "minutes": round(minutes, 1), "steps": step, "tokens": tokens}
            found = losses(model.eval(), vocabulary, validation)
            run["validation_perplexity"] = round(perplexity(found, validation), 3)
            run["cpu_minutes"] = round(time.process_time() / 60, 1)
            save_weights(out, model.train(), vocabulary, run)
            report(run)
            saved_at = minutes
        if minutes >= schedule.minutes:
            return
