"""A test of doneness for meat and fish whose cooking time the case cannot vouch for."""

from collections.abc import Sequence

from generation.brief import Brief
from generation.flow import COLD, follow
from generation.linking import Token


def with_doneness(tokens: Sequence[Token], brief: Brief) -> list[Token]:
    """The text, with a fixed sentence after the last one that cooks each such food."""
    text = list(tokens)
    for food in sorted(brief.untimed):
        sentences = last_hot = 0
        for flow, phrase in follow(text):
            if flow.setting(phrase) != COLD and food in flow.worked_by(phrase) and phrase.tokens:
                last_hot = sentences
            sentences += "." in phrase.tokens
        after = [at for at, token in enumerate(text, 1) if token == "."][last_hot]
        text[after:after] = ["keep", "cooking", "until", "the", food, "has", "cooked", "through", "."]
    return text
