"""A cook's objections to a text that meets the guarantees. Each gives its fault in words, or None."""

from generation.sense.phrases import ending_objection, phrase_objection
from generation.sense.wording import objection

__all__ = ["ending_objection", "objection", "phrase_objection"]
