"""Lead the workers through one solve.

They take ADMM's phases in step. After each pass over its terms, a worker sends the pulls on its border
variables, and gets back their totals. All then move those variables alike, so the steps are the same as in
one process.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from psl.cluster.shares import MOST_SHARES, Partition
from psl.cluster.worker import Delivery, Order, Worker
from psl.errors import DataError, WorkersLostError
from psl.grounding.sizes import estimates_of
from psl.machine import spell_bytes
from psl.native import Floats
from psl.progress import Report, silent
from psl.regrounding import Grounding
from psl.solving.admm import Exchange, combined
from psl.solving.presolve import Clash
from psl.solving.program import blank_tally
from psl.solving.solve import ITERATION_LIMIT, OPTIMAL, Options, Solution
from psl.solving.spread import is_wide, narrowed
from psl.workers import Crew, CrewBrokenError, connected

#: With fewer, a worker would mostly wait for messages.
_LEAST_TERMS = 100_000
_MOST_ATTEMPTS = 5


def solve_on_cluster(scheduler: Any, grounding: Grounding, weights: Floats, options: Options) -> Solution:
    """If a worker is lost, the rest begin again. Raises `Clash`."""
    forms, database = grounding.forms, grounding.database
    estimates = estimates_of(forms, database)
    terms = [each.terms for each in estimates]
    order = Order(
        replace(grounding.settings, report=silent, holds_terms=False),
        (weights, narrowed(grounding.program).weights if is_wide(weights) else weights),
        options.limits(int(sum(terms)), int(2 * sum(terms))),
    )
    with connected(scheduler) as client:
        for _ in range(_MOST_ATTEMPTS):
            try:
                with Crew(
                    client, Worker, min(math.ceil((sum(terms) + 1) / _LEAST_TERMS), MOST_SHARES)
                ) as crew:
                    partition = Partition(forms, database, terms, len(crew.addresses))
                    return _solution(grounding, partition, _lead(crew, partition, order, options.report))
            except CrewBrokenError:
                options.report("Solving: a worker was lost, so the others begin again")
            except DataError:
                grounding.afresh()  # Workers cannot spell the atom at fault, but this process can.
                raise
    problem = f"A worker was lost in each of {_MOST_ATTEMPTS} attempts."
    raise WorkersLostError(problem, "Give the workers more memory, or start more of them.")


def _lead(crew: Crew, partition: Partition, order: Order, report: Report) -> list[Delivery]:
    import cloudpickle

    def heard(method: str, arguments: Iterable[tuple[Any, ...] | None]) -> list[Any]:
        answers: list[Any] = []
        try:
            answers.extend(crew.call(method, arguments))
        except Clash as clash:
            raise Clash(int(partition.variables(len(answers))[clash.variable])) from None
        return answers

    report(f"Grounding: {partition.count} shares, with {partition.border_count:,} variables on their borders")
    answers = heard(
        "begin", ((cloudpickle.dumps((partition.share(at), order)),) for at in range(partition.count))
    )
    places, traffic = list(map(partition.border_places, range(partition.count))), 0
    # A share with no border has nothing to exchange.
    talking = [at for at, own in enumerate(places) if len(own)]
    while any(exchanges := [answers[at] for at in talking]):
        if not all(each and each[2:] == exchanges[0][2:] for each in exchanges):
            raise CrewBrokenError  # Unlike processors can round a close decision in different ways.
        pulls, sums = _totals(exchanges, [places[at] for at in talking], partition.border_count)
        replies = [(pulls[own] if len(pulls) else pulls, sums) for own in places]
        traffic += 2 * sum(each.pulls.nbytes + each.sums.nbytes for each in exchanges)
        report(f"Solving: iteration {exchanges[0].steps:,}, {spell_bytes(traffic)} exchanged")
        answers = heard("advance", (reply if at in talking else None for at, reply in enumerate(replies)))
    return heard("finish", [()] * partition.count)


def _totals(exchanges: list[Exchange], places: list[Any], count: int) -> tuple[Floats, Floats]:
    first = exchanges[0]
    pulls = np.zeros(count if len(first.pulls) else 0)
    for exchange, own in zip(exchanges, places, strict=True) if len(pulls) else ():
        pulls[own] = (np.maximum if first.are_peaks else np.add)(pulls[own], exchange.pulls)
    return pulls, combined(np.array([each.sums for each in exchanges]))


def _solution(grounding: Grounding, partition: Partition, deliveries: list[Delivery]) -> Solution:
    count = grounding.database.variable_count
    values, tally = np.zeros(count), blank_tally(count)
    for number, delivery in enumerate(deliveries):
        own = partition.variables(number)
        values[own] = delivery.values + 0.0  # A zero has no sign.
        for whole, part, join in zip(tally, delivery.tally, (np.add, np.maximum, np.logical_or), strict=True):
            whole[own] = join(whole[own], part)
    steps, unsolved, errors = zip(*(delivery.outcome for delivery in deliveries), strict=True)
    status, error = (ITERATION_LIMIT, np.inf) if any(map(len, unsolved)) else (OPTIMAL, max(errors))
    counts = np.sum([delivery.term_counts for delivery in deliveries], axis=0)
    return Solution(values, np.empty(0), tally, status, max(steps), error, term_counts=counts)
