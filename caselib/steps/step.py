"""One step as it was read."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from caselib.steps.actions import Action, actions
from caselib.steps.figures import Figure, figures, minutes
from caselib.steps.lexicon import Form
from caselib.steps.tokens import Span, Tokens, sentences
from ontologies import Mention


class Reference(NamedTuple):
    """A food named in prose.

    Attributes:
        mention: Its food is the words as written where the ontology does not know them.
        listed: The listed foods that it stands for: none if the prose adds it.
        form: A "verb" is as in "butter a tin", a "participle" as in "buttered toast", and a "part" as in
            "whisk the whites". Only a "noun" can be replaced by another food's name.
        claims: The diets that the step says an added food fits: "serve with gluten-free bread".
    """

    mention: Mention
    listed: tuple[str, ...]
    form: Form = "noun"
    claims: tuple[str, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.mention.start, self.mention.end)


class Product(NamedTuple):
    """Something that the recipe itself makes, such as "the white sauce"; `name` is in lower case."""

    name: str
    span: Span


@dataclass(frozen=True)
class Step:
    """A step's text with what it says, each part in the order of the text. The rest is read on first use."""

    text: str
    foods: tuple[Reference, ...]
    products: tuple[Product, ...]

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        return sentences(self.text)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        nouns = [each.span if each.form in ("noun", "part") else None for each in self.foods]
        return actions(Tokens(self.text), nouns, [product.span for product in self.products])

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return figures(self.text)

    @property
    def minutes(self) -> float:
        """How long its durations come to, at least."""
        return minutes(self.text)
