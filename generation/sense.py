"""A cook's objections to a text that meets the guarantees. Each gives its fault in words, or None."""

from collections.abc import Sequence

from generation.brief import Brief
from generation.flow import Flow
from generation.linking import Token


def sentence_objection(sentence: Sequence[Token], before: Flow, after: Flow, brief: Brief) -> str | None:
    return None


def ending_objection(flow: Flow, brief: Brief) -> str | None:
    return None
