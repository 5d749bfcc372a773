"""Between the reasoner and the neural writer: what the writer is told, and when its steps are taken."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from typing import Protocol

from caselib import Ingredient, Recipe, parse_line, recipe_from_json, recipe_to_json
from caselib.lines.wording import spoken_name
from cbr import Answer, Fit, Reasoner, fit_steps, plain_steps
from generation import Request, Writer, WriterError, Written
from generation.checks import Checks
from generation.listing import Listing
from ontologies import Ontology
from softchef.workers import process_pool

#: Requests that wait for each process, so that one slow recipe does not leave the others idle.
_AHEAD = 16
_on_worker: dict[str, Ontology] = {}


class StepWriter(Protocol):
    """What `Chef` needs of `generation.Writer`."""

    def write(self, request: Request) -> Written: ...


class _WithoutTorch:
    def write(self, request: Request) -> Written:
        return Written(tuple(request.fallback), "edited", "the neural writer needs PyTorch; install torch")


def shipped_writer(ontology: Ontology) -> StepWriter:
    return Writer.load(ontology) if find_spec("torch") else _WithoutTorch()


def with_neural_steps(
    writer: StepWriter, reasoner: Reasoner, answer: Answer, history: Sequence[Recipe], seed: int
) -> Answer:
    """The answer with the writer's steps, or with the reason why it keeps its own."""
    recipe, constraints = answer.recipe, reasoner.constraints(answer.query).buying(answer.to_buy)
    try:
        request = Request(
            title=recipe.title.removeprefix("Adaptation of "),
            ingredients=[line.text for line in recipe.ingredients],
            foods=[spoken_name(line, reasoner.base.jobs.of(line.food)) for line in recipe.ingredients],
            calories=nutrition.level if (nutrition := answer.nutrition[1]) else None,
            history=history,
            case=answer.case,
            avoid=constraints.avoid,
            seed=seed,
            fallback=recipe.steps,
            changes=[(_text(change.old), _text(change.new)) for change in answer.changes],
        )
        written = writer.write(request)
    except WriterError as error:
        return replace(answer, reason=f"the neural writer cannot take this recipe: {error}")
    if written.mode != "neural" or not written.steps:
        return replace(answer, reason=written.reason or "the neural writer gave no steps")
    neural = replace(recipe, steps=tuple(written.steps))
    # The writer knows nothing of diets and pantries.
    if fault := next(constraints.faults(neural), None):
        return replace(answer, reason=f"the neural sample broke the query: {fault}")
    return replace(answer, recipe=neural, mode="neural")


def steps_for(writer: StepWriter, reasoner: Reasoner, request: Request) -> Written:
    """Steps for a settled list of ingredients: neural ones, or else a case's own, edited."""
    return _written(writer, *_with_case(reasoner, request))


def steps_on_processes(reasoner: Reasoner, requests: Iterable[Request], count: int) -> Iterator[Written]:
    """The same for many, in order. Cases are found here, and each process has the shipped writer."""
    pool = process_pool(count, partial(_keep_ontology, reasoner.base.linked_with))
    waiting: deque[Future[Written]] = deque()
    try:
        for request in requests:
            waiting.append(pool.submit(_written_by_worker, *_with_case(reasoner, request)))
            while waiting and (waiting[0].done() or len(waiting) > _AHEAD * count):
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenExecutor as error:
        raise WriterError("a worker process was ended, perhaps for lack of memory; try fewer jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _keep_ontology(ontology: Ontology) -> None:
    _on_worker["ontology"] = ontology


@cache
def _worker_writer() -> StepWriter:
    return shipped_writer(_on_worker["ontology"])


def _written_by_worker(request: Request, last_resort: tuple[str, ...]) -> Written:
    return _written(_worker_writer(), request, last_resort)


def _written(writer: StepWriter, request: Request, last_resort: tuple[str, ...]) -> Written:
    written = writer.write(request)
    return replace(written, steps=written.steps or last_resort)


def _with_case(reasoner: Reasoner, request: Request) -> tuple[Request, tuple[str, ...]]:
    """The request with a case, and the steps to give if the writer has none."""
    lines = [parse_line(text, reasoner.base.linked_with) for text in request.ingredients if text.strip()]
    fit = _fit(reasoner, request, lines)
    request = replace(request, case=request.case or fit.case)
    # The writer holds its text to a fallback, so only the steps of much the same recipe may be one.
    if fit.is_close and fit.case and not request.fallback:
        listing = Listing(request.title, request.ingredients, reasoner.base.linked_with)
        steps = listing.spelled_out(listing.read(fit.steps))
        if not Checks(listing).food_faults(listing.read(steps)):
            request = replace(request, fallback=steps, changes=_swaps(fit.case, listing))
    return request, fit.steps or plain_steps(reasoner.base, lines)


def _swaps(case: Recipe, listing: Listing) -> list[tuple[str, str]]:
    """Each new line after the line that it most likely replaces."""
    own, ancestors = {line.food for line in case.ingredients}, listing.ontology.ancestors
    gone = [line for line in case.ingredients if line.food not in listing.lines]
    return [
        (
            _text(max(gone, key=lambda old: len({*ancestors(old.food)} & {*ancestors(food)}), default=None)),
            new.text,
        )
        for food, new in listing.lines.items()
        if food not in own
    ]


def _text(line: Ingredient | None) -> str:
    return line.text if line else ""


def _fit(reasoner: Reasoner, request: Request, lines: Sequence[Ingredient]) -> Fit:
    if not (request.case and request.case.steps):
        return fit_steps(reasoner, lines, request.avoid, request.title)
    ontology = reasoner.base.linked_with
    # A request is read without an ontology, so its case's lines are linked only now.
    case = recipe_from_json(recipe_to_json(request.case) | {"kind": request.case.kind}, ontology)
    known = ontology.with_foods(line.food for line in lines)
    fit = fit_steps(Reasoner([case], known, reasoner.rulebook, keep=False), lines, request.avoid)
    return (
        fit
        if fit.steps
        else fit_steps(reasoner, lines, request.avoid, request.title)._replace(is_close=False)
    )
