"""Measure every row on the same trials, and lay the figures out as tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from generation.baselines.paper.baseline import Baseline
from generation.baselines.paper.variants import VARIANTS
from generation.errors import WriterError
from generation.evaluation import metrics
from generation.evaluation.encoder import Encoder
from generation.evaluation.intervals import Estimate, distinct_share, estimate, perplexity, ratio
from generation.evaluation.matching import gain_over_shuffled, matching
from generation.evaluation.rows import Row, WriterRows, paper_row
from generation.evaluation.scoring import Scorers
from generation.evaluation.trials import BY_TITLE_AND_FOODS, Trial, draw_trials, nearest_recipes
from generation.training.corpus import Corpus
from ontologies import Ontology

#: For each row, the figures that it has, by their column.
Table = dict[str, dict[str, Estimate]]

_REAL, _WRITER, _FREE = "Real steps", "Our writer", "Our writer, no constraints"
_WITH_BPE = {variant.label for variant in VARIANTS.values()}


@dataclass(frozen=True)
class Plan:
    """What to measure.

    Attributes:
        weights: Our writer's, or None to leave it out.
        models: A folder of the paper's models, or None.
        encoder: The learned scorers', or None to leave them out.
    """

    split: str
    recipes: int
    weights: Path | None
    models: Path | None
    encoder: str | None
    seed: int = 0


def measure(
    corpus: Corpus, plan: Plan, ontology: Ontology, say: Callable[[str], None]
) -> Iterator[tuple[str, Table]]:
    """Each table with its title, as it is ready. `say` is told the progress, and why a table is left out."""
    models = _models_in(plan.models) if plan.models else {}
    trials = draw_trials(corpus, plan.split, plan.recipes)
    say(f"measuring on {len(trials)} {plan.split} recipes")
    nearest = nearest_recipes(corpus.splits["train"], [one.entry for one in trials])
    rows = {_REAL: Row([trial.entry.steps for trial in trials])}
    rows |= {name: Row([entry.steps for entry in entries]) for name, entries in nearest.items()}
    writer = plan.weights and WriterRows(
        plan.weights, ontology, trials, nearest[BY_TITLE_AND_FOODS], plan.seed
    )
    for name, path in models.items():
        say(f"measuring {name}")
        rows[name] = paper_row(path, trials, plan.seed)
    if writer:
        say("measuring our writer")
        rows |= {_FREE: writer.free(), _WRITER: writer.checked()}

    real = rows[_REAL].texts
    tables = {
        f"Table 2: {len(trials)} {plan.split} recipes": {
            name: _paper_figures(row, real, name in _WITH_BPE) for name, row in rows.items()
        },
        "Foods and repetition": {name: _food_figures(row, trials, ontology) for name, row in rows.items()},
        "The real steps under each history": {
            name: _history_figures(row) for name, row in rows.items() if row.real
        },
        "Our writer's BLEU-4 over others'": _bleu_ratios(rows) if writer else {},
    }
    yield from ((title, table) for title, table in tables.items() if table)
    if plan.encoder:
        yield from _learned_tables(corpus, rows, plan.encoder, say)


def _models_in(folder: Path) -> dict[str, Path]:
    """The files that `softchef train` names by default, by their labels."""
    paths = {name: path for name in VARIANTS if (path := folder / f"{name}.safetensors").exists()}
    if not paths:
        raise WriterError(
            f"{folder}: none of the paper's models; name each file MODEL.safetensors, "
            f"for MODEL among {', '.join(VARIANTS)}"
        )
    for name, path in paths.items():
        if (held := Baseline.load(path).name) != name:
            raise WriterError(f"{path}: it holds {held}; name it {held}.safetensors")
    return {VARIANTS[name].label: path for name, path in paths.items()}


def _paper_figures(row: Row, real: Sequence[Sequence[str]], has_bpe: bool) -> dict[str, Estimate]:
    pairs = list(zip(row.texts, real, strict=True))
    figures = {"BPE PPL": perplexity([each[0] for each in row.real], row.tokens)} if has_bpe else {}
    figures |= {f"BLEU-{n}": estimate([metrics.bleu(*pair, n) for pair in pairs]) for n in (1, 4)}
    figures["ROUGE-L"] = estimate([metrics.rouge_l(*pair) for pair in pairs])
    for n in (1, 2):
        figures[f"D-{n} (%)"] = distinct_share([metrics.runs_of(text, n) for text in row.texts]).times(100)
    if row.own:
        figures["UMA"], figures["MRR"] = matching(row.own)
    return figures


def _food_figures(row: Row, trials: Sequence[Trial], ontology: Ontology) -> dict[str, Estimate]:
    pairs = [(text, trial.entry) for text, trial in zip(row.texts, trials, strict=True)]
    columns: dict[str, Sequence[float]] = {
        "Listed foods used (%)": [100 * metrics.share_used(t, e.ingredients, ontology) for t, e in pairs],
        "Unlisted foods": [
            len(metrics.unlisted_foods(t, e.title, e.ingredients, ontology)) for t, e in pairs
        ],
        "Doubled foods": [metrics.doubled_foods(text, ontology) for text in row.texts],
        "Repeated 4-grams (%)": [100 * metrics.repetition(text) for text in row.texts],
        "Fallback (%)": [100 * fell_back for fell_back in row.fell_back],
    }
    return {name: estimate(values) for name, values in columns.items() if values}


def _history_figures(row: Row) -> dict[str, Estimate]:
    accuracy, reciprocal_rank = matching(row.real)
    return {
        "PPL, own": perplexity([each[0] for each in row.real], row.tokens),
        "PPL, shuffled": perplexity([fmean(each[1:]) for each in row.real], row.tokens),
        "Nats gained a recipe": gain_over_shuffled(row.real),
        "UMA": accuracy,
        "MRR": reciprocal_rank,
    }


def _bleu_ratios(rows: Mapping[str, Row]) -> Table:
    """Over copying, the best of the paper's own models, and Enc-Dec with the whole list."""
    scores = {name: list(map(metrics.bleu, row.texts, rows[_REAL].texts)) for name, row in rows.items()}
    trained = [variant for variant in VARIANTS.values() if variant.label in rows]
    published = [variant.label for variant in trained if not variant.is_list_whole]
    best = sorted(published, key=lambda name: fmean(scores[name]))[-1:]
    others = [BY_TITLE_AND_FOODS, *best, *(variant.label for variant in trained if variant.is_list_whole)]
    return {
        name: {ours: ratio(scores[ours], scores[name]) for ours in (_WRITER, _FREE)}
        for name in others
        if any(scores[name])
    }


def _learned_tables(
    corpus: Corpus, rows: Mapping[str, Row], encoder_name: str, say: Callable[[str], None]
) -> Iterator[tuple[str, Table]]:
    say("training and testing the learned scorers")
    try:
        encoder = Encoder(encoder_name)
        scorers = Scorers(corpus.splits["train"], encoder, encoder.digest)
        wins = {
            name: {f"Over {how} (%)": share.times(100) for how, share in shares.items()}
            for name, shares in scorers.wins.items()
        }
        yield "How often each scorer prefers real steps", wins
        for name in wins.keys() - scorers.trusted:
            say(f"{name} is left out of Table 4: it cannot tell real steps from spoiled ones")
        if scorers.trusted:
            yield (
                "Table 4",
                {name: scorers.scores(row.texts, rows[_REAL].texts) for name, row in rows.items()},
            )
    except WriterError as error:
        say(f"Table 4 is left out: {error}")
