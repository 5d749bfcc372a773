"""From the engine's soft values for one case to whole moves. Here the constraints are hard."""

from collections.abc import Iterator, Mapping
from itertools import count

from caselib.lines.wording import listed, plain_name
from cbr.errors import UnfitError
from cbr.reuse.edits import Move, Options
from cbr.rules.predicates import NOTHING

#: A plan is nearly always found without going back, and never takes this many tries in real use.
_MOST_TRIES = 2000


def whole_moves(options: Options, values: Mapping[Move, float], missing: int) -> tuple[Move, ...]:
    """Moves that mend everything and buy at most `missing` foods, taking those of highest value first.

    Raises:
        UnfitError: The moves with a value have no such set.
    """
    # A swap for a food that must go anyway saves a change.
    ranked = sorted(values, key=lambda move: (move.old not in options.must_go, -values[move], move))
    needs = [[move for move in ranked if wanted in options.moves[move].meets] for wanted in options.lacks]
    needs += [[move for move in ranked if move.old == name] for name in options.must_go]
    tries = count()

    def plans(chosen: list[Move], rest: list[list[Move]]) -> Iterator[list[Move]]:
        if not rest:
            yield chosen
        elif any(move in chosen for move in rest[0]):
            yield from plans(chosen, rest[1:])
        else:
            for move in rest[0]:
                if next(tries) < _MOST_TRIES and _is_possible(options, [*chosen, move], missing):
                    yield from plans([*chosen, move], rest[1:])

    plan = next(plans([], needs), None)
    if plan is None:
        raise UnfitError(_shortfall(options))
    return tuple(plan)


def _shortfall(options: Options) -> str:
    """What keeps a case from fitting, as the end of a sentence."""
    # The foods that have a tested substitute which the steps can take are not what stands in the way.
    sound = {
        move.old
        for move, offer in options.moves.items()
        if offer.facts.get("ALTERS", 0) < 1 and "UNTRIED" not in offer.facts
    }
    hard = [slot.food for name, slot in options.must_go.items() if name not in sound]
    parts = {
        "make room for": options.lacks,
        "do without": hard or [slot.food for slot in options.must_go.values() if not options.lacks],
    }
    said = [
        f"{verb} {listed([plain_name(food) for food in dict.fromkeys(foods)])}"
        for verb, foods in parts.items()
        if foods
    ]
    return f"it has no good way to {' and to '.join(said)}" if said else "the rules give it no score"


def _is_possible(options: Options, moves: list[Move], missing: int) -> bool:
    *earlier, last = moves
    offers = options.moves
    for move in earlier:
        # One substitute from the table can serve for several foods, as vegan butter for butter and for lard.
        is_shared = NOTHING != last.new == move.new and not (
            "WORKS" in offers[last].facts and "WORKS" in offers[move].facts
        )
        if is_shared or NOTHING != last.old == move.old:
            return False
    foods = options.case.foods
    dropped = sum(move.new == NOTHING and move.old in foods for move in moves)
    is_enough_left = not dropped or len(foods) - dropped >= max(2, 2 * dropped)
    return is_enough_left and len({food for move in moves for food in offers[move].buys}) <= missing
