"""`python -m generation.measure DATA`: the model card's figures, as JSON Lines."""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from caselib import Ingredient, Recipe
from generation.corpus import Corpus, Entry, load_corpus
from generation.curriculum import Pair
from generation.decoding import sample
from generation.errors import WriterError
from generation.examples import Example, make_examples
from generation.metrics import bleu, estimate, share_used, unlisted_foods
from generation.neighbours import Neighbours, without_copies
from generation.perplexity import (
    losses,
    pairs_of,
    perplexity,
    with_cases,
    with_histories,
    with_shuffled_histories,
)
from generation.rendering import render_steps
from generation.request import Request
from generation.writer import Writer
from ontologies import Ontology, load_ontology

Figures = dict[str, object]
#: As in the paper, the true user is ranked among this many others.
_RIVALS = 9
_BATCH_SIZE = 25


def measure(corpus: Corpus, split: str, size: int, writer: Writer, ontology: Ontology) -> Iterator[Figures]:
    """Likelihoods on all the split's recipes that have a user with a history; writing on a sample of them."""
    library = make_examples(corpus.splits["train"])
    neighbours, rng = Neighbours(library), random.Random(0)
    held_out = with_histories(corpus, with_cases(make_examples(corpus.splits[split]), neighbours))
    if len(held_out) <= _RIVALS:
        raise WriterError(
            f"the {split} split has {len(held_out)} recipes with users; measuring needs 10 or more"
        )
    yield _likelihoods(writer, pairs_of(held_out))

    chosen = rng.sample(held_out, min(max(size, _RIVALS + 1), len(held_out)))
    cases = _nearest(chosen, neighbours)
    by_title = _nearest(chosen, Neighbours(library, by_foods=False))
    for name, texts in (
        ("real steps", [example.entry.steps for example in chosen]),
        ("copy by title", [case.steps for case in by_title]),
        ("copy by title and foods", [case.steps for case in cases]),
    ):
        yield _scores(name, texts, chosen, ontology)
    yield from _writing(writer, chosen, cases, ontology)
    yield _matching("real steps", writer, pairs_of(chosen))


def _likelihoods(writer: Writer, pairs: Sequence[Pair]) -> Figures:
    own = losses(writer.model, writer.vocabulary, pairs)
    shuffled = losses(writer.model, writer.vocabulary, with_shuffled_histories(pairs))
    return {
        "recipes": len(pairs),
        "perplexity": round(perplexity(own, pairs), 4),
        "perplexity_shuffled_history": round(perplexity(shuffled, pairs), 4),
        "nats_gained_by_own_history": estimate(
            [other - true for true, other in zip(own, shuffled, strict=True)]
        ),
    }


def _nearest(examples: Sequence[Example], neighbours: Neighbours) -> list[Recipe]:
    found = zip(examples, neighbours.nearest(examples), strict=True)
    nearest = (next(without_copies(example, others), None) for example, others in found)
    return [_as_recipe(other.entry) if other else Recipe("", (), ()) for other in nearest]


def _as_recipe(entry: Entry) -> Recipe:
    return Recipe(entry.title, tuple(Ingredient(line, "") for line in entry.ingredients), entry.steps)


def _writing(
    writer: Writer, examples: Sequence[Example], cases: Sequence[Recipe], ontology: Ontology
) -> Iterator[Figures]:
    """The writer, and the same model sampled freely. A failed search counts as its case's steps."""
    briefs = [
        writer.brief(
            Request(
                example.entry.title,
                example.entry.ingredients,
                history=[Recipe(" ".join(title), (), ()) for title in example.prompt.history],
                case=case,
            )
        )
        for example, case in zip(examples, cases, strict=True)
    ]
    free = [
        text
        for at in range(0, len(briefs), _BATCH_SIZE)
        for text in sample(
            writer.model, writer.vocabulary, [b.prompt for b in briefs[at : at + _BATCH_SIZE]], at
        )
    ]
    texts = [render_steps(text, brief) for text, brief in zip(free, briefs, strict=True)]
    yield _scores("top-3 sampling, no constraints", texts, examples, ontology)

    found = [writer.compose(brief).tokens for brief in briefs]
    neural = [at for at, tokens in enumerate(found) if tokens]
    texts = [
        render_steps(tokens, brief) or case.steps
        for tokens, brief, case in zip(found, briefs, cases, strict=True)
    ]
    yield _scores("writer", texts, examples, ontology) | {
        "fallback": estimate([not tokens for tokens in found])
    }
    if len(neural) > _RIVALS:
        yield _scores(
            "writer, neural answers", [texts[at] for at in neural], [examples[at] for at in neural], ontology
        )
        yield _matching("writer's text", writer, [(briefs[at].prompt, found[at]) for at in neural])


def _scores(
    name: str, texts: Sequence[Sequence[str]], examples: Sequence[Example], ontology: Ontology
) -> Figures:
    pairs = [(text, example.entry) for text, example in zip(texts, examples, strict=True)]
    strays = [unlisted_foods(text, entry.title, entry.ingredients, ontology) for text, entry in pairs]
    return {
        "steps": name,
        "recipes": len(pairs),
        "bleu_4": estimate([bleu(text, entry.steps) for text, entry in pairs]),
        "listed_foods_used": estimate(
            [share_used(text, entry.ingredients, ontology) for text, entry in pairs]
        ),
        "unlisted_foods_per_recipe": estimate([len(foods) for foods in strays]),
    }


def _matching(name: str, writer: Writer, pairs: Sequence[Pair]) -> Figures:
    """Where the true history ranks among others' by the likelihood of a text; a tie counts against it."""
    rng, trials = random.Random(0), []
    for at, (prompt, text) in enumerate(pairs):
        rivals = rng.sample([*pairs[:at], *pairs[at + 1 :]], _RIVALS)
        trials += [(prompt, text), *((replace(prompt, history=rival.history), text) for rival, _ in rivals)]
    found = losses(writer.model, writer.vocabulary, trials)
    groups = (found[at : at + _RIVALS + 1] for at in range(0, len(found), _RIVALS + 1))
    ranks = [sum(loss <= group[0] for loss in group) for group in groups]
    accuracy, reciprocal = estimate([rank == 1 for rank in ranks]), estimate([1 / rank for rank in ranks])
    return {"user_matching": name, "recipes": len(ranks), "accuracy": accuracy, "mrr": reciprocal}


def main(arguments: Sequence[str] | None = None) -> None:
    """Print each line of figures as it is ready; a pair is a mean and its 95% margin."""
    parser = argparse.ArgumentParser(prog="python -m generation.measure", description="Measure the writer.")
    parser.add_argument(
        "data", type=Path, help="the folder that holds allrecipes/ and, if wanted, cocktails/"
    )
    parser.add_argument("--split", choices=("validation", "test"), default="validation")
    parser.add_argument("--weights", type=Path, help="the shipped ones, if not given")
    parser.add_argument("--recipes", type=int, default=500, help="how many held-out recipes to write")
    options = parser.parse_args(arguments)
    if options.recipes <= _RIVALS:
        parser.error(f"--recipes must be more than {_RIVALS}")

    torch.set_num_threads(1)
    try:
        corpus, ontology = load_corpus(options.data), load_ontology()
        writer = Writer.load(ontology, options.weights)
        for figures in measure(corpus, options.split, options.recipes, writer, ontology):
            print(json.dumps(figures), flush=True)
    except WriterError as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
