import pytest

from ontologies import load_ontology
from tests.ontologies.files import turtle_file


@pytest.fixture(scope="session")
def bundled():
    return load_ontology()


@pytest.fixture(scope="session")
def wiki_path(shared_data):
    return shared_data / "wikitaaable" / "food.rdf"


@pytest.fixture(scope="session")
def wiki(wiki_path):
    return load_ontology([wiki_path], bundled=False)


@pytest.fixture(scope="session")
def joined(wiki_path):
    return load_ontology([wiki_path])


@pytest.fixture(params=["bundled", "joined"])
def ontology(request):
    """The bundled ontology, alone and with wikiTaaable."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def turtle(tmp_path):
    return lambda text, name="foods": turtle_file(tmp_path / f"{name}.ttl", text)
