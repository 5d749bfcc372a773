"""Keep an adapted recipe in its source's proportions, by the arithmetic rules of the rule file.

Each line that may move has an `Amount`, and each quality a `Level`. A quality is a drink's strength,
sugar or acid; a bake's fat, sugar, liquid or lift for its flour; or the share that one job has of a dish.
For contents c_i in a size v_i, and the
source's concentration c, the level is linear in the amounts:

    Level = 0.5 + 0.25 * sum_i (c_i - c v_i) x_i / (c V),    x_i = 4 Amount_i
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from caselib import Ingredient
from caselib.lines.measures import Mix, marks_around
from caselib.lines.wording import listed, restated
from cbr.cases.case import Case, remembered
from cbr.reuse.edits import Edit, edited_lines
from cbr.rules.predicates import Stage
from cbr.rules.scoring import Scorer, solved

#: A drink is in balance while its strength, sugar and acid are this near the source's.
TOLERANCE = 0.15
#: Strength (% by volume), sugar and acid (g in 100 ml) below which nobody tastes a change.
NOTICEABLE = (1.0, 1.0, 0.05)

_DRINK_QUALITIES = ("strength", "sugar", "acid")
_LESS_OR_MORE = (("weaker", "stronger"), ("less sweet", "sweeter"), ("less sour", "more sour"))
_BAKE_QUALITIES = ("fat", "sugar", "liquid", "lift")
#: For each of a bake's qualities, the part of the flour's weight below which a change does not show.
_BAKE_TRACES = (0.15, 0.2, 0.25, 0.02)
#: A recipe is a bake if so much of what goes into the oven is flour.
_LEAST_FLOUR = 0.12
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


def drink_levels(
    case: Case, lines: Sequence[Ingredient]
) -> tuple[tuple[float, ...], tuple[float, ...]] | None:
    """A drink's strength, sugar and acid, as they were and with these lines; None for a dish."""
    if case.kind != "drink" or not case.mix.volume:
        return None
    return case.mix.levels(), Mix.of(list(map(case.scales.mix, lines))).levels()


@remembered
def upset(case: Case, edits: tuple[Edit, ...]) -> float:
    """How far these edits move a drink's or a bake's balance, up to 1."""
    if case.kind == "drink":
        gone = (
            Mix(*(-content for content in case.scales.mix(edit.old)))
            for edit in edits
            if edit.old in case.recipe.ingredients and edit.old
        )
        adapted = Mix.of([case.mix, *gone, *(case.scales.mix(line) for edit in edits for line in edit.new)])
        return round(min(1.0, drift(case.mix.levels(), adapted.levels())), 3) if case.mix.volume else 0.0
    lines = _batter(case, edits)
    return round(min(1.0, _worst(_of_bake(case, lines), [1.0] * len(lines))), 3)


def is_unbalanced(case: Case, edits: tuple[Edit, ...]) -> bool:
    return upset(case, edits) > (TOLERANCE if case.kind == "drink" else 2 * TOLERANCE)


def rebalanced(scorer: Scorer, case: Case, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """The edits with their amounts adjusted, and a further edit for each other line that moves."""
    lines = _batter(case, edits)
    qualities = _of_bake(case, lines)
    if not qualities:
        lines = list(edited_lines(case, edits))
        qualities = _of_drink(case, lines) if case.kind == "drink" else _of_dish(case, lines, edits)
    as_written = [1.0] * len(lines)
    qualities = [quality for quality in qualities if abs(quality.departure(as_written)) <= _WIDEST]
    worst = _worst(qualities, as_written)
    if worst <= (
        TOLERANCE
        if qualities and qualities[0].name in _BAKE_QUALITIES and case.kind != "drink"
        else _NEAR_ENOUGH
    ):
        return edits
    # The parts of a table's mixture keep their ratio.
    mixed = {line for edit in edits if len(edit.new) > 1 for line in edit.new}
    free = [at for at, line in enumerate(lines) if line not in mixed and _may_move(case, line, at, qualities)]
    factors = _solved_factors(scorer, qualities, free, len(lines)) if free else as_written
    amounts = _measured(lines, factors, qualities)
    achieved = _factors(lines, amounts)
    spoils = any(
        abs(each.departure(achieved)) > max(TOLERANCE, abs(each.departure(as_written))) for each in qualities
    )
    # Moving many amounts for a small gain would only spoil what the source got right.
    if spoils or _worst(qualities, achieved) > min(worst - _LEAST_GAIN, max(TOLERANCE, worst / 2)):
        return edits
    moved = {
        lines[at]: restated(lines[at], quantity, lines[at].unit)
        for at, quantity in amounts.items()
        if quantity != lines[at].quantity
    }
    brought = {line for edit in edits for line in edit.new}
    return (
        *(edit._replace(new=tuple(moved.get(line, line) for line in edit.new)) for edit in edits),
        *(Edit(line, (new,)) for line, new in moved.items() if line not in brought),
    )


@remembered
def _own_batter(case: Case) -> tuple[Ingredient, ...]:
    """The lines that are mixed before the baking, if they make a batter or a dough. An icing is no part."""
    if not case.foods_in("flour") or case.baking is None:
        return ()
    baking = case.baking
    lines = tuple(line for line in case.recipe.ingredients if min(case.naming(line), default=0) <= baking)
    flour = sum(_bake_contents(case, line)[0] for line in lines)
    return lines if flour > _LEAST_FLOUR * sum(case.scales.grams(line, case.kind) for line in lines) else ()


def _batter(case: Case, edits: tuple[Edit, ...]) -> list[Ingredient]:
    own, changed = _own_batter(case), {edit.old: edit.new for edit in edits if edit.old}
    added = [line for edit in edits if own and not edit.old for line in edit.new]
    return [*(new for line in own for new in changed.get(line, (line,))), *added]


@remembered
def _bake_contents(case: Case, line: Ingredient) -> list[float]:
    """Grams of flour, and then of each of `_BAKE_QUALITIES`."""
    grams = case.scales.grams(line, case.kind) if line.quantity else 0.0
    return [grams * part / 100 for part in case.cookery.bake_contents.get(line.food) or [0.0] * 5]


def _of_bake(case: Case, lines: Sequence[Ingredient]) -> list[_Quality]:
    if not lines:
        return []
    flour, *source = map(sum, zip(*(_bake_contents(case, line) for line in _own_batter(case)), strict=True))
    sizes, *contents = map(list, zip(*(_bake_contents(case, line) for line in lines), strict=True))
    qualities = []
    for name, own, before, trace in zip(_BAKE_QUALITIES, contents, source, _BAKE_TRACES, strict=True):
        # A trace of flour's weight is added on both sides, so that a spoonful more or less counts for little.
        padded = [content + trace * size for content, size in zip(own, sizes, strict=True)]
        qualities.append(_Quality(name, padded, sizes, before / flour + trace))
    return qualities if any(sizes) else []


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


def _of_dish(case: Case, lines: Sequence[Ingredient], edits: Sequence[Edit]) -> list[_Quality]:
    """The share of each job that is added to: walnuts that join pecans share the pecans' amount."""
    if any(line.quantity is None and not case.scales.jobs.of(line.food).optional for line in lines):
        return []
    grams = [
        case.scales.grams(line, case.kind) * (not case.cookery.is_in("weightless", line.food))
        for line in lines
    ]
    added = dict.fromkeys(case.job(edit.new[0].food) for edit in edits if not edit.old)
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
    if qualities[0].name in _BAKE_QUALITIES:
        return case.cookery.is_in("adjustable", line.food)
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
