"""The transformer's prompts and texts: edit a draft, follow a like recipe, or write from the list alone."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from caselib import Recipe
from caselib.lines.wording import restated
from generation.drafts import with_marks
from generation.listing import Listing, stems_of, steps_of
from generation.prompt import GAP, GONE, NEW, Line, Prompt, clean, sample_of, text_of
from generation.training import edits, styles
from generation.training.corpus import Corpus, Entry
from generation.training.neighbours import Neighbours, is_copy
from ontologies import Ontology

_TASKS = {"draft": 56, "like": 38, "alone": 6}
_MOST_DONORS, _STAND_INS = 15_000, 150
_METRIC = {"cup": (240, "ml"), "fl oz": (3, "cl"), "oz": (28, "g"), "lb": (450, "g")}
_BARE = re.compile(r"(^[A-Z][a-z]+|\b(in|with|over|into|to|add|until|on|together|onto)) $")


class Examples:
    """Makes examples of any recipes. All that they borrow is from the training split."""

    def __init__(self, corpus: Corpus, ontology: Ontology) -> None:
        self._corpus, self._ontology, self._library = corpus, ontology, corpus.splits["train"]
        self._neighbours = Neighbours(self._library, _features)
        givers = random.Random(0).sample(self._library, min(len(self._library), _MOST_DONORS))
        texts = (self._listing(one).read(map(clean, one.steps)) for one in givers)
        self._donors = edits.Donors(chain.from_iterable(texts), ontology)
        signatures = np.array([styles.signature(one.steps) for one in self._library], np.float32)
        self._mean, self._spread = signatures.mean(0), signatures.std(0) + 1e-3
        self._styles = (signatures - self._mean) / self._spread
        self._styles /= np.linalg.norm(self._styles, axis=1, keepdims=True) + 1e-6

    def of(self, entries: Sequence[Entry], rng: random.Random) -> Iterator[tuple[str, str]]:
        """A prompt and its text for each recipe."""
        for entry, nearest in zip(entries, self._neighbours.nearest(entries, 40), strict=True):
            # A small library has only far recipes to give.
            others = nearest[: rng.choice((3, 3, 8, 8, 40, 0))] or [rng.choice(self._library)]
            likes = (other for other in rng.sample(others, len(others)) if not is_copy(entry, other))
            prompt, text = self._example(entry, next(likes, None), rng)
            if rng.random() < 0.3:
                form = rng.choice(styles.DEGREE_FORMS)
                prompt, text = styles.with_degrees(prompt, form), styles.with_degrees(text, form)
            # A made-up word in a food's place teaches the model to copy names that it has never seen.
            if rng.random() < 0.08 and (words := re.findall(r"[a-z]{4,}$", rng.choice(entry.ingredients))):
                stranger, word = "".join(rng.sample(words[0], len(words[0]))), re.compile(rf" {words[0]}\b")
                prompt, text = word.sub(f" {stranger}", prompt), word.sub(f" {stranger}", text)
            yield prompt, text

    def _example(self, entry: Entry, like: Entry | None, rng: random.Random) -> tuple[str, str]:
        listing, (task,) = self._listing(entry), rng.choices(list(_TASKS), list(_TASKS.values()))
        cooked = self._history(entry, rng) if rng.random() < 0.7 else []
        ways = styles.draw_ways(rng) if rng.random() < (0.45 if cooked else 0.25 * (task == "draft")) else []
        has_articles, real = rng.random() < 0.3, list(filter(None, map(clean, entry.steps)))

        def worded(steps: Sequence[str], own: Entry) -> list[str]:
            return styles.restyled(_with_articles(steps, self._listing(own)) if has_articles else steps, ways)

        runs = (sample_of([Recipe("", (), one.steps)]) for one in cooked)
        history = [Recipe(one.title, (), (*worded(run, one),)) for one, run in zip(cooked, runs, strict=True)]
        calories = rng.choice((entry.calories, None))
        prompt = Prompt(entry.title, _shown(listing, rng), calories, history=history)
        if task == "draft":
            steps, changes, removed = self._spoiled(listing, real, rng)
            if history and rng.random() < 0.75:
                steps = _with_articles(steps, listing) if rng.random() < 0.45 else steps
                steps = styles.restyled(steps, ways + styles.draw_ways(rng, " ".join(sample_of(history))))
            else:
                steps = worded(steps, entry)
            marks = {food: NEW for food, (mark, _) in changes.items() if mark == "swapped"}
            wider = Listing(entry.title, [*entry.ingredients, *removed], self._ontology)
            draft = _marked(steps, wider, marks | dict.fromkeys(removed, GONE))
            pairs = zip(prompt.lines, listing.parsed, strict=True)
            lines = [Line(line.text, *changes.get(parsed.food, ())) for line, parsed in pairs]
            if rng.random() < 0.6:
                lines.sort(key=lambda line: line.mark == "added")
            prompt = replace(prompt, lines=lines, removed=[food.lower() for food in removed], draft=draft)
        elif task == "like" and like:
            prompt = replace(prompt, like=Recipe(like.title, (), like.steps))
        return str(prompt), text_of(worded(real, entry))

    def _spoiled(
        self, listing: Listing, steps: Sequence[str], rng: random.Random
    ) -> tuple[Sequence[str], dict[str, tuple[str, str]], list[str]]:
        """A draft with up to three changes undone, each food's mark and old food, and those removed."""
        changes: dict[str, tuple[str, str]] = {}
        removed: list[str] = []
        for _ in range(rng.choices((0, 1, 2, 3), (7, 45, 30, 18))[0]):
            text = listing.read(steps)
            # Foods with sentences of their own teach more than one more spice in a list.
            weighted = [(own, 1 / len(one.foods)) for one in text for own in sorted(one.foods - {*changes})]
            if not weighted:
                break
            (food,), kind = rng.choices(*zip(*weighted, strict=True)), rng.random()
            other, is_added = self._donors.alike(food, [*listing.lines, *removed], rng), kind < 0.5
            if kind >= 0.92 and other:
                steps = edits.rejoined(text, edits.with_another(text, food, other, self._donors, rng))
                removed.append(other)
                continue
            texts = edits.gapped(text, food, is_added, rng) if rng.random() < 0.4 else None
            if not texts and is_added:
                texts = edits.without(text, food)
            elif not texts and other:
                texts = edits.instead(text, food, other, self._donors, rng)
            if texts:
                steps = edits.rejoined(text, texts)
                changes[food] = ("added", "") if is_added else ("swapped", (other or "").lower())
        return steps, changes, removed

    def _history(self, entry: Entry, rng: random.Random) -> list[Entry]:
        """A reviewer's real one, or else recipes that are worded like this one."""
        users, size = self._corpus.users.get(entry.id), rng.choice((1, 3, 6, 8, 8))
        if users and rng.random() < 0.5:
            return self._corpus.history_before(rng.choice(users), entry, rng)[-size:]
        own = (np.array(styles.signature(entry.steps), np.float32) - self._mean) / self._spread
        likeness = self._styles @ own
        nearest = np.argpartition(-likeness, min(_STAND_INS, len(likeness) - 1))[:_STAND_INS]
        drawn = (self._library[at] for at in rng.sample(sorted(nearest), min(size, len(nearest))))
        return [other for other in drawn if not is_copy(entry, other)]

    def _listing(self, entry: Entry) -> Listing:
        return Listing(entry.title, entry.ingredients, self._ontology)


def _features(entry: Entry) -> list[str]:
    foods = " ".join(line.partition(",")[0] for line in entry.ingredients)
    return sorted({*(f"title {word}" for word in stems_of(entry.title)), *stems_of(foods)})


def _shown(listing: Listing, rng: random.Random) -> list[Line]:
    """The list as it is, or as others write theirs: bare names, metric amounts, or no remarks."""
    way, lines = rng.random(), []
    for line in listing.parsed:
        if way < 0.12 and line.food in listing.lines:
            line = replace(line, text=listing.name(line.food))
        elif way > 0.75 and line.quantity and line.unit in _METRIC:
            line = restated(line, round(line.quantity * _METRIC[line.unit][0]), _METRIC[line.unit][1])
        head = line.text.partition(",")[0]
        lines.append(Line(head if 0.6 < way < 0.85 and head.count(" ") > 1 else line.text))
    return lines


def _with_articles(steps: Sequence[str], listing: Listing) -> Sequence[str]:
    """With "Stir in the flour" for "Stir in flour"."""
    texts = []
    for sentence in (text := listing.read(steps)):
        texts.append(sentence.text)
        for start, _ in reversed([one.span for one in sentence.named if one.form == "noun"]):
            if _BARE.search(sentence.text[:start]):
                texts[-1] = f"{texts[-1][:start]}the {texts[-1][start:]}"
    return edits.rejoined(text, texts)


def _marked(steps: Sequence[str], listing: Listing, marks: dict[str, str]) -> list[str]:
    """With a food's mark before each of its mentions, and with gaps for holes."""
    sentences = []
    for one in listing.read(steps):
        own = {each: marks[each.listed[0]] for each in one.named if each.listed[0] in marks}
        sentences.append((with_marks(one.text, own), one.opens))
    return [re.sub(f"( ?{re.escape(edits.HOLE)})+", GAP, step) for step in steps_of(sentences)]
