"""The held-out recipes that every row of the tables writes, each with its user, rivals and neighbours."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import generation
from generation.baselines.paper.batches import FEWEST_GIVEN, MOST_GIVEN
from generation.baselines.recurrent.examples import (
    Example,
    all_features,
    make_examples,
    title_features,
    without_copies,
)
from generation.errors import WriterError
from generation.training.corpus import Corpus, Entry
from generation.training.corpus.limits import is_within_limits, within_paper_limits
from generation.training.neighbours import Neighbours
from ontologies.cache import cached_json, code_hash, content_hash

#: As in the paper, the true user is ranked among this many others.
RIVALS = 9
NN, BY_TITLE, BY_TITLE_AND_FOODS = "NN", "Copy by title", "Copy by title and foods"


@dataclass(frozen=True)
class Trial:
    """A recipe to write.

    Attributes:
        given: How many of its foods the paper's models are shown.
        histories: Its user's recipes, newest last, then those of each rival.
    """

    entry: Entry
    given: int
    histories: tuple[Sequence[Entry], ...]


def draw_trials(corpus: Corpus, split: str, size: int) -> list[Trial]:
    """Up to `size` of the split's recipes that are within the paper's limits and have a user with a history.

    A recipe's user and rivals do not depend on `size`. The rivals are the users of the split's other recipes:
    a recipe's user tends to have a long history, and rivals drawn from all users would not.
    """
    corpus = within_paper_limits(corpus)
    user_of = {
        entry.id: random.Random(entry.id).choice(users)
        for entry in corpus.splits[split]
        if (users := [user for user in corpus.users.get(entry.id, ()) if user in corpus.histories])
    }
    entries = sorted((one for one in corpus.splits[split] if one.id in user_of), key=in_no_order)
    entries = [example.entry for example in make_examples(entries)][:size]
    if len(entries) < 2 or len(corpus.histories) <= RIVALS:
        raise WriterError(
            f"the {split} split has {len(entries)} recipes within the paper's limits that have a user, and "
            f"the corpus {len(corpus.histories)} users with 4 reviews; measuring needs 2 and {RIVALS + 1}"
        )
    trials = []
    for entry in entries:
        rng, user = random.Random(f"rivals of {entry.id}"), user_of[entry.id]
        users = [user, *_rivals(corpus, entry, user, list(user_of.values()), rng)]
        histories = tuple(corpus.history_before(one, entry, rng) for one in users)
        trials.append(Trial(entry, rng.randint(FEWEST_GIVEN, MOST_GIVEN), histories))
    return trials


def in_no_order(entry: Entry) -> str:
    """A key to sort by, so that the first recipes are a fixed random sample."""
    return content_hash("trial", entry.id)


def _rivals(corpus: Corpus, entry: Entry, user: str, likely: list[str], rng: random.Random) -> list[str]:
    """Users who did not review the recipe; in a small corpus, any others."""
    rivals: dict[str, None] = {}
    for pool, barred in ((likely, set(corpus.users[entry.id])), (list(corpus.histories), {user})):
        for rival in rng.sample(pool, len(pool)):
            if rival not in barred:
                rivals[rival] = None
            if len(rivals) == RIVALS:
                return list(rivals)
    return list(rivals)


def trials_hash(trials: Sequence[Trial]) -> str:
    """Of all that a row reads."""
    priors = {entry.id: entry for trial in trials for history in trial.histories for entry in history}
    asked = ((one.entry, one.given, [[each.id for each in h] for h in one.histories]) for one in trials)
    return content_hash(*map(repr, priors.values()), *map(repr, asked))


def nearest_recipes(library: Sequence[Entry], entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """For each baseline that copies, the library's recipe for each entry; an empty one if none is like it."""
    code = [code_hash(Path(generation.__file__).with_name(part)) for part in ("baselines", "training")]
    key = content_hash(*code, Path(__file__).read_bytes(), *map(repr, library), *map(repr, entries))
    found = cached_json("measures", key, lambda: _nearest_ids(make_examples(library), make_examples(entries)))
    by_id, nothing = {entry.id: entry for entry in library}, Entry("", "", (), (), "")
    return {name: [by_id.get(id_, nothing) for id_ in ids] for name, ids in found.items()}


def _nearest_ids(library: list[Example], asked: list[Example]) -> dict[str, list[str]]:
    searches = {
        NN: Neighbours([example for example in library if is_within_limits(example.entry)], title_features),
        BY_TITLE: Neighbours(library, title_features),
        BY_TITLE_AND_FOODS: Neighbours(library, all_features),
    }
    return {
        name: [
            next((other.entry.id for other in without_copies(example, others)), "")
            for example, others in zip(asked, neighbours.nearest(asked), strict=True)
        ]
        for name, neighbours in searches.items()
    }
