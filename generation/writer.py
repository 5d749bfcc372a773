"""From a request to steps: the best neural sample that passes every check, or else the edited steps."""

from pathlib import Path
from typing import TYPE_CHECKING

from generation.brief import make_brief
from generation.lexicon import Lexicon
from generation.request import Request, Written
from ontologies import Ontology

if TYPE_CHECKING:
    from generation.decoding import Sampler

#: Half as many again as the longest list in training.
MOST_FOODS = 30


class Writer:
    """A loaded model. It keeps nothing from one request to the next, so threads may share it."""

    def __init__(self, sampler: "Sampler", ontology: Ontology) -> None:
        self._sampler = sampler
        self._ontology = ontology
        self._lexicon = Lexicon(sampler.vocabulary, ontology)

    @classmethod
    def load(cls, ontology: Ontology, weights: Path | None = None) -> "Writer":
        """The writer with the shipped weights, or with those of `python -m generation.train`."""
        from generation.decoding import Sampler
        from generation.weights import SHIPPED_WEIGHTS, load_weights

        return cls(Sampler(*load_weights(weights or SHIPPED_WEIGHTS)), ontology)

    def write(self, request: Request) -> Written:
        """The same request always gives the same steps."""
        brief = make_brief(request, self._ontology, self._sampler.vocabulary)
        if len(brief.foods) > MOST_FOODS:
            reason = (
                f"the list has {len(brief.foods)} foods, and the neural writer takes {MOST_FOODS} at most"
            )
            return Written(tuple(request.fallback), "edited", reason)
        outcome = self._sampler.best(brief, self._lexicon.banned(brief), request.seed)
        if not outcome.steps:
            reason = f"no neural sample passed the checks; most {outcome.fault}"
            return Written(tuple(request.fallback), "edited", reason)
        return Written(outcome.steps, "neural")
