"""Merge duplicates, and split: by a hash of each recipe's id or, with dates, as the paper does."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from generation.training.corpus.entries import SPLITS, Corpus, Entry, Review
from generation.training.corpus.limits import LEAST_REVIEWS, is_within_limits

#: Upper ends of the test and validation shares. Only recipes with users can measure personalisation.
_HELD_OUT_WITH_USERS = (0.12, 0.16)
_HELD_OUT_OTHERS = (0.02, 0.04)


def split_corpus(entries: Sequence[Entry], interactions: Sequence[tuple[str, str]]) -> Corpus:
    """Keep one of each set of duplicates, with the users of them all, and place it by a hash of its id."""
    kept = _originals(entries, by_lines=True)
    users: dict[str, list[str]] = defaultdict(list)
    for user, recipe in sorted({(user, kept[id_].id) for user, id_ in interactions if id_ in kept}):
        users[recipe].append(user)

    splits: dict[str, list[Entry]] = {name: [] for name in SPLITS}
    histories: dict[str, list[Entry]] = defaultdict(list)
    for entry in _each_once(kept.values()):
        test, validation = _HELD_OUT_WITH_USERS if entry.id in users else _HELD_OUT_OTHERS
        draw = int.from_bytes(hashlib.sha256(entry.id.encode()).digest()[:4]) / 2**32
        split = "test" if draw < test else "validation" if draw < validation else "train"
        splits[split].append(entry)
        if split == "train":
            for user in users.get(entry.id, ()):
                histories[user].append(entry)
    return Corpus(splits, dict(users), dict(histories))


def split_by_date(entries: Sequence[Entry], reviews: Iterable[Review]) -> Corpus:
    """Each user's last recipe is for the test and the one before for validation, unless it is in a history.

    Only reviews within the paper's limits count. A recipe that has none of those is for training.
    """
    # Food.com's lines have no amounts, so different recipes share them.
    kept = _originals(entries, by_lines=False)
    recipes = _each_once(kept.values())
    eligible = {entry.id for entry in recipes if is_within_limits(entry)}
    reviewed: dict[str, dict[str, None]] = defaultdict(dict)
    for user, id_, _ in sorted(reviews, key=lambda review: (review.user, review.time, review.recipe)):
        if id_ in kept and kept[id_].id in eligible:
            reviewed[user][kept[id_].id] = None
    in_order = {user: list(ids) for user, ids in reviewed.items() if len(ids) >= LEAST_REVIEWS}

    split_of: dict[str, str] = {}
    users: dict[str, list[str]] = defaultdict(list)
    for split, part in (("train", slice(-2)), ("test", slice(-1, None)), ("validation", slice(-2, -1))):
        for user, ids in in_order.items():
            for id_ in ids[part]:
                if split_of.setdefault(id_, split) == split:
                    users[id_].append(user)
    splits = {name: [one for one in recipes if split_of.get(one.id, "train") == name] for name in SPLITS}
    histories = {user: [kept[id_] for id_ in ids[:-2]] for user, ids in in_order.items()}
    return Corpus(splits, dict(users), histories, is_dated=True)


def _originals(entries: Sequence[Entry], *, by_lines: bool) -> dict[str, Entry]:
    """For each id, the first entry that shares its id, steps or ingredient lines, even through others."""
    earlier = list(range(len(entries)))

    def first(place: int) -> int:
        while earlier[place] != place:
            place = earlier[place]
        return place

    seen: dict[tuple[str, str], int] = {}
    for place, entry in enumerate(entries):
        keys = [("id", entry.id), ("steps", _letters(" ".join(entry.steps)))]
        if by_lines:
            keys.append(("lines", "|".join(sorted(map(_letters, entry.ingredients)))))
        for key in keys:
            one, other = sorted((first(seen.setdefault(key, place)), first(place)))
            earlier[other] = one
    return {entry.id: entries[first(place)] for place, entry in enumerate(entries)}


def _each_once(entries: Iterable[Entry]) -> list[Entry]:
    return sorted({entry.id: entry for entry in entries}.values(), key=lambda entry: entry.id)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
