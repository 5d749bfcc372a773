"""What each model writes for the trials, and how likely it finds texts under each history. Cached."""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path

import caselib
import generation
import ontologies
from caselib import Ingredient, Recipe
from generation.baselines.paper.baseline import Baseline
from generation.baselines.paper.batches import Prompt, calorie_level
from generation.baselines.paper.lexicon import food_names
from generation.baselines.paper.variants import VARIANTS
from generation.evaluation.trials import Trial, trials_hash
from generation.prompt import HISTORY_LENGTH, Sample
from generation.request import Request
from generation.training.corpus import Entry
from generation.writer import Writer
from ontologies import Ontology
from ontologies.cache import cached_json, code_hash, content_hash

Text = Sequence[str]
#: For each trial, a text's negative log-likelihood under each of its histories.
Losses = Sequence[Sequence[float]]

_CODE = Path(generation.__file__).parent


@dataclass(frozen=True)
class Row:
    """The steps for each trial and, from a model, what it knows.

    Attributes:
        own: The losses of those steps.
        real: The losses of the real steps, which have `tokens` of the model's tokens.
        fell_back: Whether the writer found no text, so that the case's steps stand.
    """

    texts: Sequence[Text]
    own: Losses = ()
    real: Losses = ()
    tokens: Sequence[int] = ()
    fell_back: Sequence[bool] = ()


def paper_row(path: Path, trials: Sequence[Trial], seed: int) -> Row:
    """The row of the paper's model in this file."""

    def losses(baseline: Baseline, texts: Sequence[Sequence[int]]) -> Losses:
        count = len(trials[0].histories)
        read = count if VARIANTS[baseline.name].prior else 1
        pairs = [
            (Prompt(trial.entry, history, trial.given), text)
            for trial, text in zip(trials, texts, strict=True)
            for history in trial.histories[:read]
        ]
        found = baseline.losses(pairs)
        return [found[at : at + read] * (count // read) for at in range(0, len(found), read)]

    def compute() -> Row:
        baseline = Baseline.load(path)
        texts = baseline.write([Prompt(one.entry, one.histories[0], one.given) for one in trials], seed)
        own = [baseline.lexicon.encode_steps(text) for text in texts]
        real = [baseline.lexicon.encode_steps(trial.entry.steps) for trial in trials]
        return Row(texts, losses(baseline, own), losses(baseline, real), [len(text) for text in real])

    # Other modules than the models' own decide these.
    lists = repr([(food_names(trial.entry), calorie_level(trial.entry)) for trial in trials])
    return _cached(
        compute, code_hash(_CODE / "baselines"), lists, path.read_bytes(), trials_hash(trials), str(seed)
    )


class WriterRows:
    """Our writer, given each trial's whole list, its case and the latest recipes of its user."""

    def __init__(
        self, weights: Path, ontology: Ontology, trials: Sequence[Trial], cases: Sequence[Entry], seed: int
    ) -> None:
        self.writer, self._trials, self._cases = Writer.load(ontology, weights), trials, cases
        self._requests = [
            request_for(trial.entry, trial.histories[0], case, seed)
            for trial, case in zip(trials, cases, strict=True)
        ]
        folders = [_CODE, *map(Path, (*caselib.__path__, *ontologies.__path__))]
        code = content_hash(*map(code_hash, folders), weights.read_bytes(), ontology.digest)
        self._key = content_hash(code, trials_hash(trials), repr(cases), str(seed))

    def checked(self) -> Row:
        """As users get it."""

        def compute() -> Row:
            answers = list(map(self.writer.write, self._requests))
            texts = [answer.steps or case.steps for answer, case in zip(answers, self._cases, strict=True)]
            real, tokens = self._losses([trial.entry.steps for trial in self._trials])
            return Row(texts, self._losses(texts)[0], real, tokens, [one.mode != "neural" for one in answers])

        return _cached(compute, self._key, "checked")

    def free(self) -> Row:
        """The model's likeliest tokens, with no check."""

        def compute() -> Row:
            prompts = (self.writer.brief(request).prompt for request in self._requests)
            found = (self.writer.model.sample(prompt, [0], random.Random(0)) for prompt in prompts)
            texts = [samples[0].steps if samples else () for samples in found]
            return Row(texts, self._losses(texts)[0])

        return _cached(compute, self._key, "free")

    def _losses(self, texts: Sequence[Text]) -> tuple[Losses, list[int]]:
        asked = zip(self._requests, texts, self._trials, strict=True)
        found = [scores(self.writer, request, text, trial.histories) for request, text, trial in asked]
        return [[one.nats for one in each] for each in found], [each[0].tokens for each in found]


def scores(
    writer: Writer, request: Request, steps: Text, histories: Sequence[Sequence[Entry]]
) -> list[Sample]:
    """How unlikely the steps are for the request, with each of the histories in place of its own."""
    prompt = writer.brief(request).prompt
    return [writer.model.score(replace(prompt, history=as_recipes(one)), steps) for one in histories]


def request_for(entry: Entry, history: Sequence[Entry], case: Entry, seed: int = 0) -> Request:
    return Request(
        entry.title, entry.ingredients, entry.calories, as_recipes(history), as_recipe(case), seed=seed
    )


def as_recipes(history: Sequence[Entry]) -> list[Recipe]:
    """The latest of a history, as the writer takes them."""
    return list(map(as_recipe, history[-HISTORY_LENGTH:]))


@lru_cache(maxsize=20_000)
def as_recipe(entry: Entry) -> Recipe:
    return Recipe(entry.title, tuple(Ingredient(line, "") for line in entry.ingredients), entry.steps)


def _cached(compute: Callable[[], Row], *key: str | bytes) -> Row:
    digest = content_hash(Path(__file__).read_bytes(), *key)
    return Row(**cached_json("measures", digest, lambda: asdict(compute())))
