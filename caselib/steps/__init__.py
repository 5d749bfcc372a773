"""A recipe's steps: their actions, foods, products and figures."""

from caselib.steps.actions import Action
from caselib.steps.figures import Figure
from caselib.steps.heat import is_ready
from caselib.steps.reading import Reading
from caselib.steps.step import Product, Reference, Step
from caselib.steps.tokens import Span

__all__ = ["Action", "Figure", "Product", "Reading", "Reference", "Span", "Step", "is_ready"]
