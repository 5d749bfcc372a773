import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data sets, which the project may read but not hold."""
    folder = Path(os.environ.get("SOFTCHEF_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public data sets: set SOFTCHEF_DATA to their folder")
    return folder


@pytest.fixture(scope="session", autouse=True)
def scratch_home(tmp_path_factory):
    """Keep every test away from the developer's own store and caches."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOFTCHEF_HOME", str(home))
        yield home
