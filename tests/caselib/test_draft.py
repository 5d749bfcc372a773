import pytest

from caselib.draft import read_minutes, read_servings


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("PT1H30M", 90),
        ("P0Y0M1DT0H0M30.000S", 1440.5),
        ("1 hour 30 mins", 90),
        ("1h30", 90),
        ("1,5 h", 90),
        ("1 1/2 hours", 90),
        ("1½ hours", 90),
        ("1:30", 90),
        ("90", 90),
        ("1,440", 1440),
        ("90-100 min", 90),
        ("1 to 2 hours", 60),
        ("PT0M", None),
        ("-5", None),
        ("overnight", None),
        ("nan", None),
    ],
)
def test_minutes(text, minutes):
    assert read_minutes(text) == minutes


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        ("4", 4),
        ("4.0", 4),
        ("Serves 4-6", 4),
        ("8 - 10 serving(s)", 8),
        ("2|4", 2),
        ("1 loaf", None),
        ("0", None),
    ],
)
def test_servings(text, servings):
    assert read_servings(text) == servings
