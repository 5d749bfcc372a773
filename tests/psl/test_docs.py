import re
from pathlib import Path

from psl.files.options import HONOURED

PAGE = Path(__file__).parents[2] / "docs" / "psl" / "from-java.md"


def test_the_honoured_options_are_those_listed():
    assert set(re.findall(r"`(.+?)`", PAGE.read_text().split("## Options")[1])) == HONOURED
