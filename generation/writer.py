"""From a request to steps: the best neural sample that passes every check, or else the edited steps."""

from pathlib import Path
from typing import TYPE_CHECKING

from generation.brief import Brief, make_brief
from generation.checks import has_loop
from generation.lexicon import Lexicon
from generation.rendering import render_steps
from generation.request import Request, Written
from generation.restyling import restyled
from generation.vocabulary import Vocabulary
from ontologies import Ontology

if TYPE_CHECKING:
    from generation.model import RecipeModel
    from generation.search import Outcome

#: Half as many again as the longest list in training, and twice its longest steps.
MOST_FOODS = 30
MOST_CASE_TOKENS = 512


class Writer:
    """A loaded model. It keeps nothing from one request to the next, so threads may share it."""

    def __init__(self, model: "RecipeModel", vocabulary: Vocabulary, ontology: Ontology) -> None:
        self.model, self.vocabulary = model, vocabulary
        self._ontology = ontology
        self._lexicon = Lexicon(vocabulary, ontology)

    @classmethod
    def load(cls, ontology: Ontology, weights: Path | None = None) -> "Writer":
        """The writer with the shipped weights, or with those of `python -m generation.train`."""
        from generation.weights import SHIPPED_WEIGHTS, load_weights

        return cls(*load_weights(weights or SHIPPED_WEIGHTS), ontology)

    def write(self, request: Request) -> Written:
        """The same request always gives the same steps."""
        brief = self.brief(request)
        tokens, fault = self.compose(brief, request.seed)
        if not tokens:
            return Written(tuple(request.fallback), "edited", fault)
        return Written(render_steps(tokens, brief), "neural")

    def brief(self, request: Request) -> Brief:
        """The request as the model and the checks see it."""
        return make_brief(request, self._ontology, self.vocabulary)

    def compose(self, brief: Brief, seed: int = 0) -> "Outcome":
        """The text as tokens, or why there is none."""
        from generation.search import Outcome, search

        if reason := _beyond_limits(brief):
            return Outcome((), reason)
        tokens, fault = search(self.model, self.vocabulary, brief, self._lexicon.bans(brief), seed)
        if not tokens:
            return Outcome((), f"no neural sample passed the checks; most {fault}")
        styled = restyled(tokens, brief.prompt.history, self.vocabulary)
        return Outcome(tokens if has_loop(styled) else styled)


def _beyond_limits(brief: Brief) -> str | None:
    if len(brief.foods) > MOST_FOODS:
        return f"the list has {len(brief.foods)} foods, and the neural writer takes {MOST_FOODS} at most"
    if (size := len(brief.prompt.case)) > MOST_CASE_TOKENS:
        return f"the case has {size} words and marks, and the neural writer takes {MOST_CASE_TOKENS} at most"
    return None
