"""Damaged files are read or refused with a message, and whatever is read can be written and read again."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from caselib import RecipeError, write_recipes
from caselib.draft import make_draft
from caselib.folders import RecipeFile
from caselib.formats import SUFFIXES, read_drafts
from tests.caselib.test_exports import FILES
from tests.caselib.test_text import LAYOUTS, STEPS

SOUP = make_draft(
    "Crème soup", ["1.5 l water", "2 leeks, sliced"], ["Boil the leeks."], servings="4", time="30"
)
SHEET = 'recipe,amount (g),ingredient,step,time\nSoup,1500,"leeks, sliced",Boil.,30\n,2,eggs,Stir.,\n'
MARKS = [
    *(bytes([mark]) for mark in b'",;\n{}[]()@#~%\\<>&|: 0\0\xff'),
    b"--",
    b"null",
    b"1e999",
    b"1/0",
    b"[]",
]


def read(data, suffix):
    return read_drafts([RecipeFile(Path(f"a{suffix}"), data)])


@pytest.mark.parametrize("format", [*SUFFIXES, "csv"])
def test_a_damaged_file(ontology, format):
    sound = (SHEET if format == "csv" else "".join(write_recipes([SOUP], format, ontology))).encode()
    chance, survivors = random.Random(0), []
    for _ in range(300):
        data, at = bytearray(sound), chance.randrange(len(sound))
        data[at : at + chance.choice([0, 0, 1, 9, 999])] = chance.choice(MARKS)
        with suppress(RecipeError):
            survivors += read(bytes(data), SUFFIXES.get(format, ".csv"))[0]
    assert len(survivors) > 20
    for other, suffix in SUFFIXES.items():
        drafts, problems = read("".join(write_recipes(survivors[:20], other, ontology)).encode(), suffix)
        assert ([draft.title for draft in drafts], problems) == (
            [draft.title for draft in survivors[:20]],
            [],
        )


@pytest.mark.parametrize("name", [*FILES, *LAYOUTS])
def test_another_program_s_file_or_a_text_is_read_or_refused_when_damaged(name):
    sound = FILES.get(name) or LAYOUTS[name].format(*STEPS)
    chance, sound, outcomes = random.Random(0), sound.encode() if isinstance(sound, str) else sound, []
    for _ in range(30):
        data, at = bytearray(sound), chance.randrange(len(sound))
        data[at : at + chance.choice([0, 1, 9])] = chance.choice(MARKS)
        try:
            outcomes += [draft.lines for draft in read(bytes(data), Path(name).suffix)[0]]
        except RecipeError as error:
            outcomes.append(";" in str(error))
    assert all(outcomes)
