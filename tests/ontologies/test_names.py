import pytest

from ontologies.names import name_key, plural, singular

PAIRS = (
    "bay leaf/bay leaves, pecan half/pecan halves, cherry/cherries, cookie/cookies, apple pie/apple pies, "
    "tomato/tomatoes, sloe/sloes, peach/peaches, brioche/brioches, radish/radishes, olive/olives, "
    "avocado/avocados, kiwi/kiwis, red chilli/red chillies, cake mix/cake mixes, cheese/cheeses, "
    "banana/bananas"
)


@pytest.mark.parametrize("pair", PAIRS.split(", "))
def test_singular_and_plural(pair):
    one, many = pair.split("/")
    assert (singular(many), singular(one), plural(one)) == (one, one, many)
    assert name_key(one) == name_key(many)


@pytest.mark.parametrize(
    "name", ["orange bitters", "molasses", "creme de cassis", "Calvados", "asparagus", "Pimm's", "watercress"]
)
def test_names_in_s_that_have_one_form(name):
    assert singular(name) == plural(name) == name
