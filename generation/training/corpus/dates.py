"""Put a column of dates in order, however they are written."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial

_DAYS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%d %b %Y", "%b %d %Y", "%d %b %y")
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def times_of(dates: Iterable[str]) -> dict[str, float]:
    """A number for each date, larger for a later one. Raises ValueError unless one reading fits them all."""
    distinct = list(dict.fromkeys(dates))
    readers: list[Callable[[str], float]] = [_number, _iso, *(partial(_spelled, day) for day in _DAYS)]
    readings: list[dict[str, float]] = []
    for read in readers:
        readings.append({})
        try:
            for date in distinct:
                readings[-1][date] = read(date)
        except ValueError:
            continue
        if read in (_number, _iso):
            return readings[-1]
    best = max(readings, key=len)
    if len(best) < len(distinct):
        raise ValueError(f"cannot read the date {distinct[len(best)]!r:.40}; write them all as 2019-11-03")
    for other in readings:
        if len(other) == len(best) and other != best:
            date = next(date for date in best if best[date] != other[date])
            raise ValueError(f"the date {date!r} may have its day or its month first; write it as 2019-11-03")
    return best


def _number(date: str) -> float:
    """Seconds since 1970, a spreadsheet's days and 20191103 are all in order as they are."""
    if not math.isfinite(number := float(date)):
        raise ValueError(date)
    return number


def _iso(date: str) -> float:
    return _seconds(datetime.fromisoformat(date))


def _spelled(day: str, date: str) -> float:
    # Parts between single spaces, and a month by its first three letters.
    parts = re.findall(r"\d+(?::\d+)*|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", date))
    text = " ".join(part[:3] if part.isalpha() else part for part in parts)
    clock = text.count(":") + 2 * text.lower().endswith(("am", "pm"))
    return _seconds(datetime.strptime(text, day + _TIMES[min(clock, len(_TIMES) - 1)]))


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
