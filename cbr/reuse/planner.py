"""A ranking to plans: the engine chooses among the most promising cases and their moves, in one solve."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cbr.cases.tables import Fact
from cbr.errors import UnfitError
from cbr.knowledge import Knowledge
from cbr.retrieve.ranking import Ranking
from cbr.reuse.balance import is_unbalanced, rebalanced
from cbr.reuse.edits import Move, Options, Plan, Refusal
from cbr.reuse.moves import Mover
from cbr.reuse.orders import Orders
from cbr.reuse.rounding import whole_moves
from cbr.rules.facts import singles
from cbr.rules.predicates import NOTHING, Stage
from cbr.rules.scoring import DECIMALS, Facts, rounded

if TYPE_CHECKING:
    import psl

#: Each shortlist is twice as long as the last, up to this.
_LONGEST_SHORTLIST = 64
#: When the rules have turned down this many cases that could be mended, no later one will please them.
_MOST_PLANNED = 120
#: So many cases are read at most, or a query that has no answer would read all of a large library.
_MOST_TRIED = 1500
#: More cases are planned while the next one's `Prospect` is this far above the best plan's score.
_WORTH_A_LOOK = 0.03
#: The best plan's score is guessed to be this far below the first case's. A wrong guess costs only time.
_USUAL_COST = 0.06
_LAST_DIGIT = 10.0 ** (1 - DECIMALS)
#: A move with a lower value than this part of its case's is the solver's noise, and so is such a score.
_LEAST_PART = 0.02
#: Arithmetic rules apply only where their atoms are listed, so these are given even where they are 0.
_EVEN_IF_ZERO = ("BELONGS", "CUSTOMARY", "WORKS")


class _Scored(NamedTuple):
    """The engine's soft values for one case. `is_unbalanced` says that it has been told so."""

    options: Options
    values: Mapping[Move, float]
    score: float
    result: "psl.Result"
    is_unbalanced: bool = False


def plan(knowledge: Knowledge, ranking: Ranking, orders: Orders | None = None) -> Iterator[Plan | Refusal]:
    """The cases that can be made to fit, best first, and between them those that were tried in vain.

    The best plan of a shortlist comes first. Its cases are read only while one could beat the best so far.
    """
    mover, cases = Mover(knowledge, ranking, orders or {}), ranking.cases
    last = 1 if ranking.is_hopeless else min(len(cases), _MOST_TRIED)
    waiting: list[_Scored] = []
    size, tried, planned = knowledge.shortlist if knowledge.plans_changes else 1, 0, 0
    room, has_moves = 0, False

    def can_beat(score: float) -> bool:
        if not room or tried == last:
            return False
        return not knowledge.changes_only_cost or cases.score(cases[tried]) > score - _LAST_DIGIT

    while True:
        best = waiting[0].score if waiting else 0.0
        can_go_on = not room and tried < last and planned < max(_MOST_PLANNED, knowledge.shortlist)
        if can_go_on and (not waiting or _is_promising(ranking, tried, waiting[0], planned)):
            room, has_moves = size, False
            size = max(size, min(2 * size, _LONGEST_SHORTLIST)) if knowledge.plans_changes else 1
        if can_beat(best):
            batch: list[Options] = []
            while can_beat(best):
                try:
                    batch.append(options := mover.options(cases[tried]))
                except UnfitError as error:
                    yield Refusal(cases[tried], str(error))
                else:
                    # No change lifts a later case above one that fits as it is, so the shortlist ends there.
                    room, has_moves = (room - 1, True) if options.moves else (0, has_moves)
                    planned += bool(options.moves) * knowledge.plans_changes
                    best = best or cases.score(options.case) - _USUAL_COST
                tried += 1
            waiting += _scored(knowledge, ranking, batch, has_rivals=has_moves)
        elif not waiting:
            return
        else:
            scored = waiting.pop(0)
            try:
                found = _whole(knowledge, ranking, scored)
            except UnfitError as error:
                yield Refusal(scored.options.case, str(error))
                continue
            if scored.is_unbalanced or not _is_news(knowledge, found):
                yield found
            else:
                waiting += _scored(knowledge, ranking, [scored.options], is_unbalanced=True)
        waiting.sort(key=lambda each: -each.score)


def replanned(knowledge: Knowledge, ranking: Ranking, first: Plan) -> Iterator[Plan]:
    """Other ways to mend one case. Each does without the earlier ones' moves, wherever it has a choice."""
    options, used = first.options, set(first.moves)
    while True:
        rivals = {move.old for move in options.moves if move not in used}
        moves = {
            move: offer for move, offer in options.moves.items() if move not in used or move.old not in rivals
        }
        (scored,) = _scored(knowledge, ranking, [options._replace(moves=moves)])
        try:
            found = _whole(knowledge, ranking, scored)
        except UnfitError:
            # What is left for some food does not please the rules, so it keeps its first substitute.
            poor = {move for move in moves if move.old in rivals}
            worst = min(poor, key=lambda move: (moves[move].facts.get("WORKS", 0), move), default=None)
            if worst is None:
                return
            options = options._replace(
                moves={move: each for move, each in options.moves.items() if move != worst}
            )
            continue
        if used.issuperset(found.moves):
            return
        used.update(found.moves)
        yield found


def _is_promising(ranking: Ranking, position: int, best: _Scored, planned: int) -> bool:
    cases = ranking.cases
    is_costly = cases.score(best.options.case) > best.score + _WORTH_A_LOOK or best.score <= _LEAST_PART
    is_early = planned < _LONGEST_SHORTLIST or best.score <= _LEAST_PART
    return is_costly and is_early and cases.score(cases[position]) > best.score + _WORTH_A_LOOK


def _is_news(knowledge: Knowledge, found: Plan) -> bool:
    """Whether the rules have yet to hear that amounts cannot restore this plan's balance."""
    is_asked = "UNBALANCED" in knowledge.scorer.rulebook.arities
    return is_asked and bool(found.moves) and is_unbalanced(found.case, found.edits)


def _whole(knowledge: Knowledge, ranking: Ranking, scored: _Scored) -> Plan:
    options = scored.options
    moves = whole_moves(options, scored.values, ranking.constraints.missing)
    chosen = (
        edit._replace(score=scored.values[move]) for move in moves for edit in options.moves[move].edits
    )
    edits = (*chosen, *options.forced)
    if edits and knowledge.adjusts_amounts:
        edits = rebalanced(knowledge.scorer, options.case, edits)
    return Plan(options, moves, edits, scored.score, scored.result)


def _scored(
    knowledge: Knowledge,
    ranking: Ranking,
    shortlist: Sequence[Options],
    is_unbalanced: bool = False,
    has_rivals: bool = False,
) -> list[_Scored]:
    """With `has_rivals`, a case that needs no change is scored by the same rules as those that do."""
    cases, swaps = ranking.cases, ranking.candidates.swaps
    if not knowledge.plans_changes or not any(options.moves or has_rivals for options in shortlist):
        # Buying a food, or cutting a garnish from a step, needs no support from a swap.
        return [
            _Scored(options, values, cases.score(options.case), cases.result(options.case))
            for options in shortlist
            for values in [{move: swaps.get(move.old, {}).get(move.new, 1.0) for move in options.moves}]
        ]
    changes = [(options.case.key, *move) for options in shortlist for move in options.moves]
    facts = {
        **_plan_facts(knowledge, ranking, shortlist),
        "UNBALANCED": [(shortlist[0].case.key,)] * is_unbalanced,
    }
    positions = [options.case.position for options in shortlist] if knowledge.narrows else None
    result = knowledge.scorer.solve(
        Stage.PLAN, facts, {"CHANGE": changes}, solver=ranking.solver, cases=positions
    )
    scores, chosen, found = result["RECOMMENDTARGET"], result["CHANGE"], []
    for options in shortlist:
        key = options.case.key
        score = round(scores.get((key,), 0.0), DECIMALS - 1)
        parts = (
            (move, chosen.get((key, *move), 0.0) / score) for move in options.moves if score > _LEAST_PART
        )
        values = {move: round(min(part, 1.0), 2) for move, part in parts if part >= _LEAST_PART}
        found.append(_Scored(options, values, score, result, is_unbalanced))
    return found


def _plan_facts(knowledge: Knowledge, ranking: Ranking, shortlist: Sequence[Options]) -> Facts:
    scorer, cases, swaps = knowledge.scorer, ranking.cases, ranking.candidates.swaps
    facts: dict[str, list[Fact]] = defaultdict(list)
    for name in {*scorer.part(Stage.QUERY).inferred} & {*scorer.part(Stage.PLAN).inputs} - {"PROSPECT"}:
        results = dict.fromkeys(cases.result(options.case) for options in shortlist)
        facts[name] = [(*atom, value) for each in results for atom, value in rounded(each[name]).items()]
    for case, lacks, must_go, moves, _ in shortlist:
        facts["SHORTLISTED"].append((case.key,))
        facts["PROSPECT"].append((case.key, cases.score(case)))
        facts["LACKS"] += [(case.key, wanted) for wanted in lacks]
        facts["MUSTGO"] += [(case.key, name) for name in must_go]
        for (new, old), offer in moves.items():
            for name, value in offer.facts.items():
                if value or name in _EVEN_IF_ZERO:
                    facts[name].append((case.key, new, old, value))
            facts["MEETS"] += [(new, wanted) for wanted in offer.meets]
            facts["TOBUY"] += [(new,)] * (bool(offer.buys) and new != NOTHING)
            if "WORKS" not in offer.facts and (score := swaps.get(old, {}).get(new)):
                facts["SWAP"].append((new, old, score))
    facts["SPARE"] = singles(map(str, range(ranking.constraints.missing)))
    return {**ranking.facts, **{name: list(dict.fromkeys(rows)) for name, rows in facts.items()}}
