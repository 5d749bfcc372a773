"""Keep an adapted recipe in its source's proportions, by the arithmetic rules of the rule file.

Each line that may move has an `Amount`, and each quality a `Level`. A quality is a drink's strength,
sugar or acid, or the share that one job has of a dish. For contents c_i in a size v_i, and the
source's concentration c, the level is linear in the amounts:

    Level = 0.5 + 0.25 * sum_i (c_i - c v_i) x_i / (c V),    x_i = 4 Amount_i
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from caselib import Ingredient
from caselib.lines.measures import Mix, marks_around
from caselib.lines.wording import listed, restated
from cbr.answer import Change
from cbr.cases.base import Case
from cbr.rules.predicates import Stage
from cbr.rules.scoring import Scorer, solved

#: A drink is in balance while its strength, sugar and acid are this near the source's.
TOLERANCE = 0.15
#: Strength (% by volume), sugar and acid (g in 100 ml) below which nobody tastes a change.
NOTICEABLE = (1.0, 1.0, 0.05)

_DRINK_QUALITIES = ("strength", "sugar", "acid")
_LESS_OR_MORE = (("weaker", "stronger"), ("less sweet", "sweeter"), ("less sour", "more sour"))
_AS_WRITTEN = 0.25
#: A `Level` can show a departure of up to twice the source's own value.
_WIDEST = 1.9
_NEAR_ENOUGH = 0.1
_LEAST_GAIN = 0.02
_LEAST_MOVE = 0.075
_MOST_LINES_ROUNDED_BOTH_WAYS = 6


class _Quality(NamedTuple):
    """Its departure from the source is `(sum(contents) / sum(sizes) - source) / source`."""

    name: str
    contents: list[float]
    sizes: list[float]
    source: float

    def departure(self, factors: Sequence[float]) -> float:
        content, size = (
            sum(map(float.__mul__, map(float, part), factors)) for part in (self.contents, self.sizes)
        )
        return content / size / self.source - 1 if size else 0.0


def drift(source: Sequence[float], adapted: Sequence[float]) -> float:
    """The largest relative change in strength, sugar or acid."""
    return max(map(abs, _shifts(source, adapted)))


def imbalance(source: Sequence[float], adapted: Sequence[float]) -> str:
    """How a drink that is out of balance differs, in words; "" if it is in balance.

    >>> imbalance((0, 9, 1), (5, 7, 1))
    'It comes out stronger and less sweet than its source.'
    """
    shifts = zip(_shifts(source, adapted), _LESS_OR_MORE, strict=True)
    ways = [words[shift > 0] for shift, words in shifts if abs(shift) > TOLERANCE]
    return f"It comes out {listed(ways)} than its source." if ways else ""


def _shifts(source: Sequence[float], adapted: Sequence[float]) -> list[float]:
    triples = zip(source, adapted, NOTICEABLE, strict=True)
    return [(after - before) / max(before, floor) for before, after, floor in triples]


def upset(case: Case, old: str, new: Sequence[Ingredient]) -> float:
    """How far one change moves a drink's balance before any amount is adjusted, up to 1."""
    if case.kind != "drink" or not case.mix.volume:
        return 0.0
    gone = (Mix(*(-content for content in case.scales.mix(line))) for line in case.lines(old))
    adapted = Mix.of([case.mix, *gone, *map(case.scales.mix, new)])
    return round(min(1.0, drift(case.mix.levels(), adapted.levels())), 3)


def rebalanced(scorer: Scorer, case: Case, changes: Sequence[Change]) -> list[Change]:
    """The changes with their amounts adjusted, and a further change for each other line that moves."""
    kept = [Change(line, line) for line in case.recipe.ingredients if all(c.old is not line for c in changes)]
    entries = [change for change in (*changes, *kept) if change.new]
    lines = [change.new for change in entries if change.new]
    qualities = _of_drink(case, lines) if case.kind == "drink" else _of_dish(case, lines, changes)
    as_written = [1.0] * len(lines)
    qualities = [quality for quality in qualities if abs(quality.departure(as_written)) <= _WIDEST]
    worst = _worst(qualities, as_written)
    if worst <= _NEAR_ENOUGH:
        return list(changes)
    free = [at for at, line in enumerate(lines) if _may_move(case, line, at, qualities)]
    factors = _solved_factors(scorer, qualities, free, len(lines)) if free else as_written
    amounts = _measured(lines, factors, qualities)
    achieved = _factors(lines, amounts)
    spoils = any(
        abs(each.departure(achieved)) > max(TOLERANCE, abs(each.departure(as_written))) for each in qualities
    )
    # Moving many amounts for a small gain would only spoil what the source got right.
    if spoils or _worst(qualities, achieved) > min(worst - _LEAST_GAIN, max(TOLERANCE, worst / 2)):
        return list(changes)
    moved = {
        id(entries[at]): entries[at]._replace(new=restated(lines[at], quantity, lines[at].unit))
        for at, quantity in amounts.items()
        if quantity != lines[at].quantity
    }
    return [
        *(moved.get(id(each), each) for each in changes),
        *(moved[id(each)] for each in kept if id(each) in moved),
    ]


def _of_drink(case: Case, lines: Sequence[Ingredient]) -> list[_Quality]:
    mixes = [case.scales.mix(line) for line in lines]
    volumes = [mix.volume for mix in mixes]
    levels = zip(_DRINK_QUALITIES, case.mix.levels(), NOTICEABLE, strict=True)
    qualities = (
        _Quality(name, [getattr(mix, name) for mix in mixes], volumes, level / 100)
        for name, level, floor in levels
        if level >= floor
    )
    return [quality for quality in qualities if any(quality.contents)]


def _of_dish(case: Case, lines: Sequence[Ingredient], changes: Sequence[Change]) -> list[_Quality]:
    """The share of each job that the changes touch: walnuts that join pecans share the pecans' amount."""
    if any(line.quantity is None and not case.scales.jobs.of(line.food).optional for line in lines):
        return []
    grams = [case.scales.grams(line, case.kind) * (case.job(line.food) != "ice") for line in lines]
    added = dict.fromkeys(case.job(change.new.food) for change in changes if change.new and not change.old)
    shares = {
        job: sum(share for food, share in case.shares.items() if case.job(food) == job) for job in added
    }
    return [
        _Quality(
            job,
            [weight * (case.job(line.food) == job) for weight, line in zip(grams, lines, strict=True)],
            grams,
            share,
        )
        for job, share in shares.items()
        if job and share
    ]


def _may_move(case: Case, line: Ingredient, at: int, qualities: Sequence[_Quality]) -> bool:
    if not line.quantity or line.unit in ("dash", "drop", "pinch", "splash", "can", "bottle"):
        return False
    if case.kind == "drink":
        job = case.scales.jobs.of(line.food)
        return qualities[0].sizes[at] > 0 and not job.optional and not job.raw
    return any(quality.contents[at] for quality in qualities)


def _solved_factors(
    scorer: Scorer, qualities: Sequence[_Quality], free: Sequence[int], count: int
) -> list[float]:
    """What the rules multiply each line by."""
    sizes = qualities[0].sizes
    total = sum(sizes)
    slopes = {
        name: [(content / source - size) / total for content, size in zip(contents, sizes, strict=True)]
        for name, contents, _, source in qualities
    }
    model = scorer.model(scorer.part(Stage.AMOUNTS), facts={})
    amount = model["AMOUNT"].target([(str(at),) for at in free])
    level = model["LEVEL"].target([(name,) for name in slopes])
    definitions = [(level(name), slope, 0.0) for name, slope in slopes.items()]
    if "SIZE" in model.predicates:
        definitions.append((model["SIZE"].target([("all",)])("all"), [size / total for size in sizes], -1.0))
    for atom, slope, offset in definitions:
        fixed = offset + sum(part for at, part in enumerate(slope) if at not in free)
        moving = (slope[at] / _AS_WRITTEN / 4 * amount(str(at)) for at in free)
        model.add(atom == sum(moving, start=0.5 + fixed / 4))
    values = solved(model.infer())["AMOUNT"]
    return [values.get((str(at),), _AS_WRITTEN) / _AS_WRITTEN for at in range(count)]


def _measured(
    lines: Sequence[Ingredient], factors: Sequence[float], qualities: Sequence[_Quality]
) -> dict[int, float]:
    """Amounts that people measure for the lines that move: up or down, whichever keeps the balance."""
    exact = {
        at: (line.quantity or 0) * factor
        for at, (line, factor) in enumerate(zip(lines, factors, strict=True))
        if abs(factor - 1) > _LEAST_MOVE
    }
    marks = [
        sorted(set(marks_around(quantity, lines[at].unit)), key=lambda mark: abs(mark - quantity))
        for at, quantity in exact.items()
    ]
    marks[_MOST_LINES_ROUNDED_BOTH_WAYS:] = [near[:1] for near in marks[_MOST_LINES_ROUNDED_BOTH_WAYS:]]
    choices = (dict(zip(exact, choice, strict=True)) for choice in product(*marks))
    return min(choices, key=lambda choice: max(_NEAR_ENOUGH, _worst(qualities, _factors(lines, choice))))


def _factors(lines: Sequence[Ingredient], amounts: dict[int, float]) -> list[float]:
    return [amounts[at] / (line.quantity or 1) if at in amounts else 1.0 for at, line in enumerate(lines)]


def _worst(qualities: Sequence[_Quality], factors: Sequence[float]) -> float:
    return max((abs(quality.departure(factors)) for quality in qualities), default=0.0)
