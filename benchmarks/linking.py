"""How many ingredient lines link, how many links are right, and how fast: `python -m benchmarks.linking`.

`data/line_labels.csv` is a test set: change nothing to suit it. It is model-labelled, from 200 random lines
of Allrecipes and 100 of Open Drinks, each given by the positions of its recipe and line, from 0. A label
is empty for no food; "+" joins the foods of one line, and "|" names that are each right.
"""

import csv
import gzip
import json
import time
from collections import Counter
from pathlib import Path

from benchmarks import DATA
from caselib.lines.parsing import MAX_LINE_LENGTH, parse_line, split_line
from ontologies import Ontology, load_ontology
from ontologies.names import name_key

LABELS = Path(__file__).parent / "data" / "line_labels.csv"


def recipes(path: Path) -> list[list[str]]:
    """Each recipe's lines. Open Drinks gives a line in three fields."""

    def text(line: str | dict[str, str]) -> str:
        fields = ("quantity", "measure", "ingredient")
        return line if isinstance(line, str) else " ".join(str(line.get(field) or "") for field in fields)

    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [[text(line) for line in json.loads(row)["ingredients"]] for row in file]


def foods_of(text: str, ontology: Ontology) -> list[str | None]:
    """The food of each ingredient in a line, or None where it does not link."""
    if len(text) > MAX_LINE_LENGTH:
        return [None]
    foods = (parse_line(part, ontology).food for part in split_line(text, ontology))
    return [food if ontology.find(food) == food else None for food in foods]


def is_right(food: str, label: str, text: str, ontology: Ontology) -> bool:
    """The label's food, or a kind of it whose every word is in the line. A wider class is wrong."""
    is_spelt_out = set(name_key(food).split()) <= set(name_key(text).split())
    return any(
        ontology.is_a(food, name) and (is_spelt_out or ontology.is_a(name, food)) for name in label.split("|")
    )


def report_coverage(name: str, lines: Counter[str], ontology: Ontology) -> None:
    start = time.process_time()
    foods = {text: foods_of(text, ontology) for text in lines}
    seconds = time.process_time() - start
    linked = sum(count for text, count in lines.items() if foods[text] and all(foods[text]))
    skipped = sum(count for text, count in lines.items() if not foods[text])
    print(
        f"{name}: {linked / lines.total():.1%} of {lines.total():,} lines link, "
        f"{skipped / lines.total():.1%} are headings or equipment; "
        f"{len(lines):,} distinct lines in {seconds:.1f} CPU-s"
    )


def report_precision(corpora: dict[str, list[list[str]]], ontology: Ontology) -> None:
    linked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        text = corpora[row["source"]][int(row["recipe"])][int(row["line"])]
        foods, labels = foods_of(text, ontology), row["foods"].split("+")
        if not any(foods):
            continue
        linked[row["source"]] += 1
        if len(foods) == len(labels) and all(
            food and is_right(food, label, text, ontology) for food, label in zip(foods, labels, strict=True)
        ):
            right[row["source"]] += 1
        else:
            print(f"  wrong: {text.strip()!r} gave {foods}, not {row['foods']!r}")
    share = right.total() / linked.total()
    each = ", ".join(f"{source} {right[source]}/{count}" for source, count in linked.items())
    print(f"{linked.total()} of {len(rows)} labelled lines link; {share:.1%} right ({each})")


def main() -> None:
    ontology = load_ontology([DATA / "wikitaaable" / "food.rdf"])
    corpora = {
        "allrecipes": recipes(DATA / "allrecipes" / "recipes.jsonl.gz"),
        "opendrinks": recipes(DATA / "cocktails" / "opendrinks.jsonl.gz"),
    }
    for name, corpus in corpora.items():
        report_coverage(name, Counter(line for recipe in corpus for line in recipe), ontology)
    report_precision(corpora, ontology)


if __name__ == "__main__":
    main()
