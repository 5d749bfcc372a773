import gzip
import json
import random

import pytest

from generation import Writer
from generation.training.corpus import load_corpus
from ontologies import load_ontology

SPIRITS = ["gin", "vodka", "rum", "tequila", "brandy", "whiskey"]
JUICES = ["lime juice", "lemon juice", "orange juice", "apple juice", "pineapple juice"]
SWEETS = ["honey", "grenadine", "simple syrup", "maple syrup"]
#: Half of the toy corpus's users shake their drinks, and half blend them.
STYLES = {
    "Fizz": ["Shake the {}, {} and {} with ice.", "Strain into glass {}."],
    "Slush": ["Put {}, {} and {} in a blender.", "Blend until smooth and pour into glass {}."],
}


@pytest.fixture(scope="session")
def ontology():
    return load_ontology()


@pytest.fixture(scope="session")
def writer(ontology):
    import torch

    torch.set_num_threads(1)
    return Writer.load(ontology)


@pytest.fixture(scope="session")
def toy_folder(tmp_path_factory):
    """A small corpus of drinks in two styles, each with its own users."""
    rng, folder = random.Random(0), tmp_path_factory.mktemp("corpus")
    recipes, interactions = [], ["user_id,recipe_id"]
    for number in range(400):
        style, foods = rng.choice(sorted(STYLES)), [rng.choice(names) for names in (SPIRITS, JUICES, SWEETS)]
        first, second = STYLES[style]
        recipes.append(
            {
                "id": number,
                "title": f"{foods[0]} {style}",
                "ingredients": [f"{number + 1} ml {food}" for food in foods],
                "steps": [first.format(*foods), second.format(f"({number})")],
            }
        )
        interactions.append(f"{style}{rng.randrange(5)},{number}")
    (folder / "allrecipes").mkdir()
    for name, lines in (("recipes.jsonl", map(json.dumps, recipes)), ("interactions.csv", interactions)):
        (folder / f"allrecipes/{name}.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    return folder


@pytest.fixture(scope="session")
def toy_corpus(toy_folder):
    return load_corpus(toy_folder)


@pytest.fixture(scope="session")
def cooks_folder(tmp_path_factory):
    from tests.generation.cooks import write_cooks

    return write_cooks(tmp_path_factory.mktemp("cooks"))


@pytest.fixture(scope="session")
def cooks(cooks_folder):
    return load_corpus(cooks_folder)


@pytest.fixture(scope="session")
def paper_models(cooks, tmp_path_factory):
    from tests.generation.cooks import train_paper_models

    return train_paper_models(cooks, tmp_path_factory.mktemp("models"))
