"""Whether our writer finds real steps likelier under their own histories, on many pairs."""

import random
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from generation.baselines.recurrent.examples import make_examples
from generation.evaluation.rows import request_for, scores
from generation.evaluation.trials import in_no_order
from generation.prompt import HISTORY_LENGTH
from generation.training.corpus import Corpus, Entry
from generation.writer import Writer

_MOST_USERS = 4


class Owned(NamedTuple):
    """A recipe, and the history of each of some users of it."""

    entry: Entry
    histories: Sequence[Sequence[Entry]]


def with_users(corpus: Corpus, split: str, size: int) -> list[Owned]:
    """Up to `size` of the split's recipes within the writer's limits that have a user with a history."""
    found = []
    entries = sorted((entry for entry in corpus.splits[split] if entry.id in corpus.users), key=in_no_order)
    for entry in (example.entry for example in make_examples(entries)):
        rng = random.Random(entry.id)
        if users := [user for user in corpus.users[entry.id] if corpus.histories.get(user)]:
            chosen = rng.sample(users, min(_MOST_USERS, len(users)))
            found.append(
                Owned(entry, [corpus.history_before(one, entry, rng)[-HISTORY_LENGTH:] for one in chosen])
            )
    return found[:size]


def history_gains(writer: Writer, recipes: Sequence[Owned], cases: Sequence[Entry]) -> list[float]:
    """For each recipe, the mean nats by which its own histories beat as many dealt at random from them all.

    One figure for each recipe, so that an interval over them allows for its users' sharing a text.
    """
    everyone = [history for _, histories in recipes for history in histories]
    dealt, gains = iter(random.Random(0).sample(everyone, len(everyone))), []
    for (entry, own), case in zip(recipes, cases, strict=True):
        histories = (*own, *islice(dealt, len(own)))
        nats = [one.nats for one in scores(writer, request_for(entry, (), case), entry.steps, histories)]
        gains.append(fmean(nats[len(own) :]) - fmean(nats[: len(own)]))
    return gains
