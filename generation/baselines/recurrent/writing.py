"""The recurrent network as a model for `Writer`. It knows no marks, and reads a draft as a close case."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from generation.baselines.foods import foods_in_list
from generation.baselines.recurrent import examples
from generation.baselines.recurrent.batches import batch_prompts, batch_steps, own_symbols
from generation.baselines.recurrent.linking import STEP_END, Token, link_steps, relink
from generation.baselines.recurrent.model import RecipeModel, Sizes
from generation.baselines.recurrent.progress import Progress
from generation.baselines.recurrent.traits import estimate_calories, kind_of, methods_in
from generation.baselines.recurrent.vocabulary import END, FOOD, START, Vocabulary
from generation.decoding import one_thread
from generation.prompt import HISTORY_LENGTH, Prompt, Sample, without_marks
from generation.tensorfiles import write_tensors
from generation.training.devices import on_device

_FORMAT = "2"
#: The parts that each format lacks. As first made, they change no probability.
_LACKING = {"1": ("refiner.", "habits."), _FORMAT: ()}
#: Its texts are cheap and fail the checks often, so it writes this many for each one that is asked for.
_REPEATS = 3


@dataclass(frozen=True)
class RecurrentModel:
    """The network with its vocabulary."""

    network: RecipeModel
    vocabulary: Vocabulary

    @classmethod
    def restored(cls, tensors: dict[str, Tensor], metadata: Mapping[str, str]) -> "RecurrentModel":
        network, words = (
            RecipeModel(Sizes(**json.loads(metadata["sizes"]))),
            json.loads(metadata["vocabulary"]),
        )
        lacking = _LACKING[metadata["softchef_writer"]]
        fresh = {name: one for name, one in network.state_dict().items() if name.startswith(lacking)}
        network.load_state_dict(fresh | tensors)
        return cls(network.eval(), Vocabulary(words["words"], words["writable"], words["food_words"]))

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        """In half precision. `run` records how it was trained."""
        about = {"sizes": asdict(self.network.sizes), "vocabulary": asdict(self.vocabulary), "run": run}
        stored = self.network.state_dict().items()
        tensors = {name: one.half() if one.is_floating_point() else one for name, one in stored}
        metadata = {name: json.dumps(part) for name, part in about.items()}
        write_tensors(path, tensors, metadata | {"softchef_writer": _FORMAT})

    def for_writing(self) -> "RecurrentModel":
        return self

    def losses(self, pairs: Sequence[tuple[examples.Prompt, Sequence[Token]]]) -> Tensor:
        """Each text's negative log-likelihood, in one pass that can be differentiated."""
        prompts, texts = zip(*pairs, strict=True)
        tensors = batch_prompts(prompts, self.vocabulary), batch_steps(texts, prompts, self.vocabulary)
        return self.network(*on_device(tensors, self.network)).sum(1)

    @one_thread()
    def score(self, prompt: Prompt, steps: Sequence[str]) -> Sample:
        """How unlikely the model finds a text, in which a food is one token."""
        own = self._own(prompt)
        text = link_steps(steps, own.foods)
        return Sample(tuple(steps), float(self.losses([(own, text)])), len(text) + 1)

    @one_thread()
    def sample(self, prompt: Prompt, temperatures: Sequence[float], rng: random.Random) -> list[Sample]:
        """Texts at each temperature, less those that do not end. Foods are written only by pointer."""
        own, words = self._own(prompt), self.vocabulary.words[: self.vocabulary.writable]
        inputs, tokens = batch_prompts([own], self.vocabulary), [*words, *own_symbols(own, self.vocabulary)]
        encoded, foods = self.network.encode(inputs), len(words) + torch.arange(len(own.foods))
        read_as = torch.tensor([self.vocabulary.write(token) for token in tokens])
        barred = {*words[:END], words[FOOD], *self.vocabulary.food_words} - {"water", "ice"}
        is_free = torch.tensor([token not in barred for token in tokens])
        heat = torch.tensor([*temperatures] * _REPEATS)[:, None]
        generator = torch.Generator().manual_seed(rng.getrandbits(62))

        symbols, state = torch.full((1, len(heat)), START), encoded.state.repeat(1, len(heat), 1)
        first = Progress.along(symbols[:, :1], symbols[:, :1, None] == foods, encoded.case_index)
        progress = Progress(*(part.repeat(1, len(heat), 1) for part in first))
        texts: list[list[Token]] = [[] for _ in heat]
        nats, samples = torch.zeros(len(heat)), dict[int, Sample]()
        while len(samples) < len(texts) and len(texts[0]) <= examples.MOST_TOKENS:
            is_named = symbols[..., None] == foods
            fused, named, copies, copying, tilts, state = self.network.decode(
                encoded, read_as[symbols], is_named, progress, state
            )
            shares = self.network.word_scores(fused).softmax(-1)
            mixed = torch.cat([shares, named * shares[..., FOOD, None]], -1) * (1 - copying)
            mixed = F.pad(mixed, (0, len(tokens) - mixed.shape[-1]))
            mixed.scatter_add_(-1, encoded.case_index.symbols.expand_as(copies), copies * copying)
            scores = F.normalize(mixed * torch.ones_like(mixed).scatter_add_(-1, *tilts) * is_free, 1, -1)[
                0
            ].log()
            chosen = (
                scores - heat * torch.empty_like(scores).exponential_(generator=generator).log()
            ).argmax(1)
            nats -= scores.gather(1, chosen[:, None])[:, 0]
            for row, (text, symbol) in enumerate(zip(texts, chosen.tolist(), strict=True)):
                if symbol == END and row not in samples:
                    samples[row] = Sample(_steps(text, own), float(nats[row]), len(text) + 1)
                text.append(tokens[symbol])
            symbols = chosen[None]
            progress = progress.after(symbols, symbols[..., None] == foods, encoded.case_index)
        return [samples[row] for row in sorted(samples)]

    def _own(self, prompt: Prompt) -> examples.Prompt:
        foods = tuple(foods_in_list(line.text for line in prompt.lines) or foods_in_list(["food"]))
        steps = list(map(without_marks, prompt.draft))
        case = tuple(link_steps(steps, foods, keep_chat=True))
        if prompt.like and not steps:
            steps, its = list(prompt.like.steps), foods_in_list(line.text for line in prompt.like.ingredients)
            case = relink(link_steps(steps, its), its, foods)
        history = tuple(
            self.vocabulary.cooked(
                examples.title_words(recipe.title),
                link_steps(recipe.steps[:20], foods_in_list(line.text for line in recipe.ingredients[:40])),
            )
            for recipe in prompt.history[-HISTORY_LENGTH:]
        )
        title, kind = examples.title_words(prompt.title), kind_of(prompt.title, steps)
        calories, methods = prompt.calories or estimate_calories(foods), methods_in(case) if case else None
        return examples.Prompt(title, foods, kind, calories, history, methods, True, case, bool(prompt.draft))


def _steps(tokens: Sequence[Token], prompt: examples.Prompt) -> tuple[str, ...]:
    words = (" ".join(prompt.foods[token].name) if isinstance(token, int) else token for token in tokens)
    text = re.sub(r" (?=[.,;:])", "", " ".join(words)).replace("°f", "°F")
    steps = filter(None, map(str.strip, text.split(STEP_END)))
    return tuple(re.sub(r"(^|\. )\w", lambda start: start[0].upper(), step) for step in steps)
