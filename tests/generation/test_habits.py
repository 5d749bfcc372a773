"""What the model learns of a cook from their history."""

import math
import random
from collections import Counter

import pytest
import torch

from generation.baselines.recurrent.curriculum import Curriculum, Histories
from generation.baselines.recurrent.examples import all_features, make_examples
from generation.baselines.recurrent.habits import Habits
from generation.baselines.recurrent.vocabulary import END, PAD, START, Vocabulary
from generation.training.neighbours import Neighbours


def texts(rng, count):
    return [[START, *rng.choices(range(6, 14), k=rng.randint(1, 30)), END] for _ in range(count)]


def after(context, some):
    """The words that follow the context, by brute force."""
    padded = [[PAD, *text] for text in some]
    size = len(context)
    return Counter(
        text[at] for text in padded for at in range(2, len(text)) if tuple(text[at - size : at]) == context
    )


def test_each_word_s_odds_change_by_the_counts_in_the_history():
    rng, habits = random.Random(0), Habits(4, 4)
    corpus, history = texts(rng, 200), texts(rng, 5)
    habits.learn(corpus)
    habits.trust.bias.data[:] = 100
    lifts = habits.lifts(torch.tensor([[word for text in history for word in text] + [PAD] * 3]))
    for trail in [(PAD, START), (START, 7), (6, 6), (9, 13)]:
        words, gains = habits.tilts(lifts, torch.tensor([[trail]]), torch.zeros(1, 1, 4), 14)
        factors = torch.ones(14).scatter_add(0, words[0, 0], gains[0, 0]).tolist()
        expected = [1.0] * 14
        for context in (trail, trail[1:]):
            usual, own = after(context, corpus), after(context, history)
            for word, count in usual.items():
                expected[word] *= (own[word] + 1.5) / (own.total() * count / usual.total() + 1.5)
        assert factors == pytest.approx(expected, rel=1e-4)
        assert not math.isclose(max(factors), 1)


def test_no_history_changes_nothing():
    habits = Habits(4, 4)
    habits.learn(texts(random.Random(0), 50))
    assert not habits.lifts(torch.full((1, 2), PAD)).any()


def test_a_history_holds_only_its_user_s_other_training_recipes(toy_corpus):
    examples = make_examples(toy_corpus.splits["train"])
    histories = Histories(toy_corpus, examples, Vocabulary.learn(examples))
    ids = {id(cooked): id_ for id_, cooked in histories.cooked.items()}
    for entry in (*toy_corpus.splits["train"][:20], *toy_corpus.splits["test"][:20]):
        drawn = {ids[id(cooked)] for cooked in histories.draw(entry, 1000, random.Random(0))}
        (user,) = toy_corpus.users[entry.id]
        assert drawn == {other.id for other in toy_corpus.histories[user]} - {entry.id}


def test_batches_are_seeded(toy_corpus):
    examples = make_examples(toy_corpus.splits["train"])
    histories, neighbours = (
        Histories(toy_corpus, examples, Vocabulary.learn(examples)),
        Neighbours(examples, all_features),
    )
    first, again, other = (
        next(Curriculum(toy_corpus, examples, neighbours, histories, seed).batches(300)) for seed in (1, 1, 2)
    )
    assert first == again != other
