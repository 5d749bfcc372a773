import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data_folder():
    return Path(os.environ.get("SOFTCHEF_DATA", ROOT.parent / "shared" / "data")).absolute()


@pytest.fixture(scope="session")
def shared_data(data_folder):
    """The folder of public data sets, which the project may read but not hold."""
    if not data_folder.is_dir():
        pytest.skip("needs the public data sets: set SOFTCHEF_DATA to their folder")
    return data_folder


@pytest.fixture(scope="session", autouse=True)
def scratch_home(tmp_path_factory):
    """Keep every test away from the developer's own store and caches."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOFTCHEF_HOME", str(home))
        yield home


@pytest.fixture
def own_home(tmp_path, monkeypatch, scratch_home):
    """An empty store, but the other tests' caches, so that the ontology is not parsed again each time."""
    home = tmp_path / "home"
    home.mkdir()
    (scratch_home / "cache").mkdir(exist_ok=True)
    (home / "cache").symlink_to(scratch_home / "cache")
    monkeypatch.setenv("SOFTCHEF_HOME", str(home))
    return home
