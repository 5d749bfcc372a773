import pytest

from caselib import read_library
from ontologies import load_ontology


@pytest.fixture(scope="session")
def ontology():
    return load_ontology()


@pytest.fixture
def read(tmp_path, ontology):
    """Save text or bytes under a name, and read it as a library."""

    def save_and_read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_library(path, ontology)

    return save_and_read
