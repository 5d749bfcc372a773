"""From the engine's soft values for one case to whole changes. Here the constraints are hard."""

from collections.abc import Iterator, Mapping
from itertools import count

from caselib.lines.wording import listed, plain_name
from cbr.errors import UnfitError
from cbr.query.constraints import Constraints
from cbr.reuse.moves import Move, Options
from cbr.rules.predicates import NOTHING

#: A plan is nearly always found without going back, and never takes this many tries in real use.
_MOST_TRIES = 2000


def whole_moves(options: Options, values: Mapping[Move, float], constraints: Constraints) -> list[Move]:
    """Moves that mend everything, one for one, taking those of highest value first.

    Raises:
        UnfitError: The moves with a value have no such set.
    """
    # A swap for a food that must go anyway saves a change.
    ranked = sorted(values, key=lambda move: (move.old not in options.must_go, -values[move], move))
    needs = [[move for move in ranked if constraints.meets(move.new, wanted)] for wanted in options.lacks]
    needs += [[move for move in ranked if move.old == food] for food in options.must_go]
    tries = count()

    def plans(chosen: list[Move], rest: list[list[Move]]) -> Iterator[list[Move]]:
        if not rest:
            yield chosen
        elif any(move in chosen for move in rest[0]):
            yield from plans(chosen, rest[1:])
        else:
            for move in rest[0]:
                if next(tries) < _MOST_TRIES and _is_possible(options, [*chosen, move], constraints):
                    yield from plans([*chosen, move], rest[1:])

    plan = next(plans([], needs), None)
    if plan is None:
        raise UnfitError(shortfall(options, constraints))
    return plan


def to_buy(moves: list[Move], constraints: Constraints) -> list[str]:
    return [move.new for move in moves if move.new != NOTHING and constraints.objection(move.new)]


def shortfall(options: Options, constraints: Constraints) -> str:
    """What keeps a case from fitting, as the end of a sentence."""
    parts = {
        "lacks": options.lacks,
        "has": [food for food in options.must_go if constraints.harm(food)],
        "also needs": [food for food in options.must_go if not constraints.harm(food)],
    }
    said = [f"{verb} {listed(list(map(plain_name, foods)))}" for verb, foods in parts.items() if foods]
    return f"it {', and '.join(said)}" if said else "the rules give it no score"


def _is_possible(options: Options, moves: list[Move], constraints: Constraints) -> bool:
    *earlier, last = moves
    if any(NOTHING != last.new == move.new or NOTHING != last.old == move.old for move in earlier):
        return False
    foods = options.case.foods
    dropped = sum(move.new == NOTHING and move.old in foods for move in moves)
    is_enough_left = not dropped or len(foods) - dropped >= max(2, 2 * dropped)
    return is_enough_left and len(to_buy(moves, constraints)) <= constraints.missing
