"""What a list of substitutions that cooks made says of one name, directly and by likeness."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from cbr.cases.tables import Fact
from ontologies.jobs import Jobs
from ontologies.names import name_key


class KnownPairs:
    """`food_of` links a name to its food. A pair that is repeated counts for more."""

    def __init__(
        self, pairs: Iterable[tuple[str, str]], food_of: Callable[[str], str | None], jobs: Jobs
    ) -> None:
        self._food_of, self._jobs = food_of, jobs
        self._chosen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        counts = Counter(pairs)
        self.names = {name for pair in counts for name in pair}
        #: For each name, how many different names it has replaced.
        self.replaces = Counter(new for _, new in counts)
        for (old, new), count in counts.items():
            for likeness in self._likenesses(old):
                self._chosen[likeness][new] += count
            self._chosen["back", new][old] += count
            if (ours := food_of(new)) and (theirs := food_of(old)):
                self._chosen["foods", theirs][ours] += count
                self._chosen["foods", ours][theirs] += 1

    def rows(self, old: str) -> Iterator[Fact]:
        """`Known(New, Old, How)`: New was chosen for this "name", its "food", "job" or "word", or "back"."""
        for how, group in (*self._likenesses(old), ("back", old)):
            yield from (
                (new, old, how, graded(count)) for new, count in self._chosen.get((how, group), {}).items()
            )

    def food_rows(self, food: str) -> Iterator[Fact]:
        """`KnownFoods(F, G)`: some name of one was chosen for some name of the other."""
        return ((new, food, graded(count)) for new, count in self._chosen.get(("foods", food), {}).items())

    def _likenesses(self, name: str) -> list[tuple[str, str]]:
        food = self._food_of(name) or ""
        groups = {
            "name": name,
            "food": food,
            "job": self._jobs.of(food).name,
            "word": name_key(name).rpartition(" ")[2],
        }
        return [(how, group) for how, group in groups.items() if group]


def graded(count: int) -> float:
    """A count as a truth value: 0.1 for once, and about 0.1 more for each doubling."""
    return min(1.0, math.log2(1 + count) / 10)
