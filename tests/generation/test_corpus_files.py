import csv
import gzip
import json
import random

import pytest

from generation import WriterError
from generation.training.corpus import Entry, Review, load_corpus, split_by_date, split_corpus
from generation.training.corpus.dates import times_of
from generation.training.corpus.limits import is_within_limits, within_paper_limits

LINES = ("leek", "potato", "cream", "salt")


def soup(id_, lines=LINES, steps=("chop", "boil", "serve")):
    return Entry(id_, "soup", lines, (*steps[:-1], f"{steps[-1]} {id_}"), "")


def ids(entries):
    return "".join(entry.id for entry in entries)


def reviews_of(**orders):
    reviews = [Review(user, id_, day) for user, order in orders.items() for day, id_ in enumerate(order)]
    return random.Random(0).sample(reviews, len(reviews))


def test_leave_one_out_by_date():
    entries = [*map(soup, "abcdefgh"), soup("s", steps=("serve",))]
    corpus = split_by_date(entries, reviews_of(ann="bacds", bob="abed", cy="abfga", di="ebac", few="hgf"))
    # Cy's second review of a is no new recipe; s is too short; e is in Di's history; c is her last.
    assert {name: ids(split) for name, split in corpus.splits.items()} == {
        "train": "abehs",
        "validation": "f",
        "test": "cdg",
    }
    histories = {user: ids(history) for user, history in corpus.histories.items()}
    assert histories == {"ann": "ba", "bob": "ab", "cy": "ab", "di": "eb"}
    assert [corpus.users[id_] for id_ in "cde"] == [["di"], ["ann", "bob"], ["di"]]
    assert [ids(corpus.history_before("ann", soup(id_), random)) for id_ in "bad"] == ["", "b", "ba"]


def test_without_dates_a_history_is_the_user_s_other_training_recipes(cooks):
    user, history = next(iter(cooks.histories.items()))
    assert set(cooks.history_before(user, history[0], random)) == set(history[1:])


def test_the_paper_s_limits():
    assert is_within_limits(soup("a", steps=("Chop. Boil for 1.5 hours. Serve",)))
    assert not is_within_limits(soup("a", steps=("Add 1 tsp. 2 times. Serve",)))
    assert [is_within_limits(soup("a", ("leek",) * n)) for n in (3, 4, 20, 21)] == [False, True, True, False]
    assert [is_within_limits(soup("a", steps=("stir " * n, "boil", "serve"))) for n in (253, 254)] == [
        True,
        False,
    ]


def test_users_need_four_reviews_within_the_limits():
    entries = [soup(id_, (*LINES, id_)) for id_ in "abcd"] + [soup("s", ("salt",))]
    reviews = [("ann", id_) for id_ in "abcds"] + [("bob", id_) for id_ in "abcs"]
    corpus = within_paper_limits(split_corpus(entries, reviews))
    assert corpus.users == {id_: ["ann"] for id_ in "abcd"}
    assert list(corpus.histories) == ["ann"]


@pytest.fixture
def foodcom(tmp_path):
    with (tmp_path / "RAW_recipes.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["name", "id", "contributor_id", "nutrition", "steps", "description", "ingredients"])
        for id_, calories in enumerate((51.5, 300, 900, "NaN")):
            steps = ["chop", "don't boil , simmer", f"serve {id_}"]
            rows.writerow([f"soup {id_}", id_, 77, [calories, 1.0], steps, 'so\n"good"', list(LINES)])
    reviews = "".join(f"9,{id_},2002-0{9 - id_}-21,5,fine\n" for id_ in range(4))
    (tmp_path / "RAW_interactions.csv").write_text("user_id,recipe_id,date,rating,review\n" + reviews)
    return tmp_path


def test_food_com_s_files(foodcom):
    corpus = load_corpus(foodcom)
    steps = ("chop", "don't boil , simmer", "serve 0")
    assert corpus.splits["test"] == [Entry("0", "soup 0", LINES, steps, "", calories="low", author="77")]
    assert corpus.splits["validation"][0].calories == "medium"
    assert [(entry.id, entry.calories) for entry in corpus.histories["9"]] == [("3", None), ("2", "high")]


def test_json_lines_and_a_spreadsheet_s_copy_give_the_same_corpus(foodcom, tmp_path_factory):
    corpus, other = load_corpus(foodcom), tmp_path_factory.mktemp("other")
    recipes = (json.dumps(vars(entry)) for split in corpus.splits.values() for entry in split)
    (other / "recipes.jsonl.gz").write_bytes(gzip.compress("\n\n".join(recipes).encode()))
    rows = "".join(f"21/{9 - id_}/2002; {id_}.0;9\r\n;;\r\n" for id_ in range(4))
    (other / "Interactions.csv").write_text("\ufeffMy reviews\r\nDate;Recipe ID;USER_ID\r\n" + rows)
    assert load_corpus(other) == corpus


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("RAW_recipes.csv", "'serve 1']", "'serve 1'", r"line 5: steps is .*whole list"),
        ("RAW_recipes.csv", "[300", "[-300", "calories are '-300'"),
        ("RAW_recipes.csv", "steps", "how", "line 1: no header.*steps"),
        ("RAW_interactions.csv", "9,1,", ",1,", "line 3: user_id is empty"),
        ("RAW_interactions.csv", "08-21,5,fine", '08-21,5,"fine', "after line 2.*quotes"),
        ("RAW_interactions.csv", "9,1,", "9,9,1,", "line 3: 6 cells under 5 headings"),
        ("RAW_interactions.csv", "2002-08-21", "soon", "cannot read the date 'soon'"),
        ("RAW_interactions.csv", "2002-08-21", "", "cannot read the date ''"),
        ("RAW_interactions.csv", "\n9,", "\n9,x", "no recipe_id, such as 'x0'"),
    ],
)
def test_a_fault_is_named(name, old, new, message, foodcom):
    (foodcom / name).write_text((foodcom / name).read_text().replace(old, new))
    with pytest.raises(WriterError, match=f"{name}.*{message}"):
        load_corpus(foodcom)


@pytest.mark.parametrize(
    "dates",
    [
        ("2019-11-03T23:00:00+05:00", "2019-11-03 19:00"),
        ("12/31/2019", "1/2/2020"),
        ("31.12.19", "01.01.20"),
        ("1/13/2020 11:00 AM", "1/13/2020 1:00 PM"),
        ("3rd November 2019", "1 Feb 2020"),
        ("Sept. 3, 2019", "April 1, 2020"),
        ("9999", "43000.5"),
    ],
)
def test_dates_are_put_in_order(dates):
    earlier, later = times_of(dates).values()
    assert earlier < later


def test_day_or_month_first_is_not_guessed():
    with pytest.raises(ValueError, match="'01/02/2020' may have its day or its month first"):
        times_of(["01/02/2020", "02/01/2020"])


def test_the_real_food_com_sample(shared_data):
    corpus = load_corpus(shared_data / "foodcom")
    assert [len(split) for split in corpus.splits.values()] == [5738, 8, 7]
    in_histories = {entry for history in corpus.histories.values() for entry in history}
    assert len(corpus.histories) == 256
    assert in_histories <= set(corpus.splits["train"])
