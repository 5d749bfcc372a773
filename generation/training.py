"""Train the model for a set time."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from generation.batches import batch_prompts, batch_targets
from generation.corpus import Corpus
from generation.curriculum import Curriculum
from generation.errors import WriterError
from generation.examples import make_examples
from generation.model import RecipeModel, Sizes
from generation.perplexity import perplexity, with_histories
from generation.vocabulary import Vocabulary
from generation.weights import save_weights


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train."""

    minutes: float = 70.0
    checkpoint_minutes: float = 4.0
    batch_tokens: int = 2000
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
    validation = with_histories(corpus, make_examples(corpus.splits["validation"]))
    vocabulary = Vocabulary.learn(examples)
    torch.manual_seed(schedule.seed)
    model = RecipeModel(Sizes(len(vocabulary.words), vocabulary.writable))
    matrices = [weights for weights in model.parameters() if weights.dim() == 2]
    others = [weights for weights in model.parameters() if weights.dim() != 2]
    groups = [{"params": matrices, "weight_decay": 0.05}, {"params": others, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    started = time.monotonic()
    minutes = saved_at = 0.0
    tokens = 0
    batches = Curriculum(corpus, examples, schedule.seed).batches(schedule.batch_tokens)
    for step, batch in enumerate(batches, 1):
        for group in optimizer.param_groups:
            group["lr"] = schedule.rate(minutes / schedule.minutes)
        prompts, targets = zip(*batch, strict=True)
        loss, count = model(batch_prompts(prompts, vocabulary), batch_targets(targets, vocabulary))
        optimizer.zero_grad()
        (loss / schedule.batch_tokens).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()

        tokens += count
        minutes = (time.monotonic() - started) / 60
        if minutes >= min(schedule.minutes, saved_at + schedule.checkpoint_minutes):
            run = {"recipes": len(examples), "minutes": round(minutes, 1), "steps": step, "tokens": tokens}
            run["validation_perplexity"] = round(perplexity(model.eval(), vocabulary, validation), 3)
            save_weights(out, model.train(), vocabulary, run)
            report(run)
            saved_at = minutes
        if minutes >= schedule.minutes:
            return
