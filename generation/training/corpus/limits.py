"""The recipes and users that Majumder et al. (2019) keep."""

import re
from collections import Counter
from collections.abc import Iterable

from generation.training.corpus.entries import Corpus, Entry

LEAST_REVIEWS = 4
_LEAST_SENTENCES, _LEAST_LINES, _MOST_LINES, _MOST_TOKENS = 3, 4, 20, 256
_TOKEN = re.compile(r"\w+|[^\w\s]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^\W\d])")


def tokens_of(steps: Iterable[str]) -> list[str]:
    """Lower-cased words and marks."""
    return _TOKEN.findall(" ".join(steps).lower())


def sentences_of(steps: Iterable[str]) -> list[str]:
    """The paper's steps: Food.com has one for each sentence."""
    return [sentence for step in steps for sentence in _SENTENCE_END.split(step.strip()) if sentence]


def is_within_limits(entry: Entry) -> bool:
    return (
        _LEAST_LINES <= len(entry.ingredients) <= _MOST_LINES
        and len(sentences_of(entry.steps)) >= _LEAST_SENTENCES
        and len(tokens_of(entry.steps)) <= _MOST_TOKENS
    )


def within_paper_limits(corpus: Corpus) -> Corpus:
    """The recipes within the limits, each in its split, and the users with enough reviews of them."""
    splits = {name: list(filter(is_within_limits, entries)) for name, entries in corpus.splits.items()}
    kept = {entry.id for entries in splits.values() for entry in entries}
    reviews = Counter(user for id_ in kept for user in corpus.users.get(id_, ()))
    # A split by date has counted its users' reviews already, and then left some of them out.
    active = {user for user, count in reviews.items() if corpus.is_dated or count >= LEAST_REVIEWS}
    users = {
        id_: own
        for id_, everyone in corpus.users.items()
        if id_ in kept and (own := [user for user in everyone if user in active])
    }
    histories = {
        user: recipes
        for user, history in corpus.histories.items()
        if user in active and (recipes := [entry for entry in history if entry.id in kept])
    }
    return Corpus(splits, users, histories, corpus.is_dated)
