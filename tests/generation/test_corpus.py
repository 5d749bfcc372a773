import pytest

from generation import WriterError
from generation.baselines.foods import Food, foods_in_line
from generation.baselines.recurrent.examples import all_features, make_examples, without_copies
from generation.baselines.recurrent.linking import link_steps
from generation.training.corpus import Entry, load_corpus, split_corpus
from generation.training.neighbours import Neighbours


def entry(id_, lines, steps, title="Soup"):
    return Entry(id_, title, tuple(lines), tuple(steps), "")


def ids(entries):
    return {entry.id for entry in entries}


def test_the_real_split_is_fixed_and_leaks_nothing(shared_data):
    corpus = load_corpus(shared_data)
    train, validation, test = (corpus.splits[name] for name in ("train", "validation", "test"))
    assert [len(train), len(validation), len(test)] == [67642, 1673, 2634]
    assert len(ids(test) & corpus.users.keys()) == 1360
    assert ids(train).isdisjoint(ids(test) | ids(validation))
    assert {entry.steps for entry in train}.isdisjoint(entry.steps for entry in test)
    assert ids(entry for history in corpus.histories.values() for entry in history) <= ids(train)


def test_duplicates_become_one_recipe_with_the_users_of_all():
    entries = [
        entry("1", ["1 leek", "water"], ["Boil it."]),
        entry("2", ["2 leeks", "salt"], ["boil it"]),
        entry("3", ["Salt", "2 leeks"], ["Steam it."]),
        entry("4", ["1 onion"], ["Fry it."]),
    ]
    corpus = split_corpus(entries, [("ann", "3"), ("bob", "1"), ("cy", "99")])
    assert ids(entry for split in corpus.splits.values() for entry in split) == {"1", "4"}
    assert corpus.users == {"1": ["ann", "bob"]}


def test_a_recipe_keeps_its_split_when_the_corpus_shrinks(toy_corpus):
    entries = [entry for split in toy_corpus.splits.values() for entry in split][::-2]
    smaller = split_corpus(entries, [("ann", entry.id) for entry in entries])
    for name, split in smaller.splits.items():
        assert split and ids(split) == ids(toy_corpus.splits[name]) & ids(entries)


def test_a_case_is_the_nearest_recipe_that_is_no_copy():
    steps = "Chop the leeks and the potatoes, cover them with cold water, boil until soft and blend well."
    examples = make_examples(
        [
            entry("own", ["leeks", "potatoes"], [steps], "Leek soup"),
            entry("copy", ["leeks", "potatoes"], [f"{steps} Serve."], "Leek soup"),
            entry("near", ["leeks", "cream"], ["Sweat the leeks, then add the cream."], "Leek soup"),
            entry("far", ["flour", "eggs"], ["Beat the flour and eggs and fry."], "Pancakes"),
        ]
    )
    others = next(Neighbours(examples, all_features).nearest(examples[:1]))
    assert [other.entry.id for other in without_copies(examples[0], others)] == ["near", "far"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2 (8 oz) cans black beans, drained", ["black beans"]),
        ("salt and pepper to taste", ["salt", "pepper"]),
        ("1 cup chicken or beef stock", ["chicken stock"]),
        ("For the sauce:", []),
    ],
)
def test_foods_in_a_line(line, names):
    assert [" ".join(food.name) for food in foods_in_line(line)] == names


def test_steps_point_at_foods_and_lose_their_amounts():
    foods = [Food(("unsalted", "butter")), Food(("walnuts",))]
    assert link_steps(["Butter the tin. Melt 2 tbsp of the butter with the nuts."], foods) == [
        *["butter", "the", "tin", "."],
        *["melt", 0, "with", "the", 1, "."],
    ]


def test_nut_butter_is_not_the_listed_nut():
    assert link_steps(["Add nut butter."], [Food(("walnuts",))]) == ["add", "nut", "butter", "."]


def test_a_missing_corpus_says_what_to_give(tmp_path):
    with pytest.raises(WriterError, match="give the folder that holds allrecipes"):
        load_corpus(tmp_path)
