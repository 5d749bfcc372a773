"""How many typed names and plain queries are understood: `python -m benchmarks.plainwords`.

The files in `data/` are test sets: change nothing to suit them.
"""

from pathlib import Path

from caselib.lines.typed import typed_food
from cbr import Query, QueryError, parse_query
from cbr.query.constraints import constrain
from ontologies import Ontology, UnknownFoodError
from ontologies.names import name_key
from softchef import Chef

DATA = Path(__file__).parent / "data"


def labelled(path: Path) -> list[list[str]]:
    return [
        row.split(" => ") for row in path.read_text(encoding="utf-8").splitlines() if not row.startswith("#")
    ]


def meaning(query: Query, ontology: Ontology) -> dict[str, object]:
    """A query less what makes no difference to a cook.

    "Avoid egg" is "egg-free", and the dish "chocolate cake" is a cake with chocolate wanted.
    """
    asked = constrain(query, ontology)
    allergies = [diet for diet in asked.diets if diet.endswith("-free") or diet == "no alcohol"]
    ruled_out = {*asked.avoid, *(ontology.diets[diet].rules_out[0] for diet in allergies)}
    wished = [*asked.want, *query.dishes, *query.cuisines, asked.kind or ""]
    words = (word for name in wished for word in name_key(name).split())
    return {
        "wished": {name_key(ontology.find(word) or word) for word in words} - {"and"},
        "ruled out": ruled_out | set(asked.diets).difference(allergies),
        "rest": (
            asked.have and set(asked.have),
            set(query.prefer),
            query.servings,
            query.units,
            query.missing,
        ),
    }


def report_names(path: Path, ontology: Ontology) -> None:
    right = wrong = 0
    for name, label in (rows := labelled(path)):
        food = typed_food(name, ontology)
        if food and food in map(ontology.find, label.split("|")):
            right += 1
        else:
            wrong += food is not None
            print(f"  {name!r} gave {food}, not {label}")
    print(f"{path.name}: {right} of {len(rows)} found, {wrong} taken for another food")


def report_sentences(path: Path, chef: Chef) -> None:
    right = wrong = 0
    for text, label in (rows := labelled(path)):
        try:
            query = chef.understand(text)
        except QueryError as error:
            right += label == "!"
            print(f"  refused {text!r}: {error}" * (label != "!"), end="\n" * (label != "!"))
            continue
        try:
            is_right = label != "!" and meaning(query, chef.ontology) == meaning(
                parse_query(label), chef.ontology
            )
        except UnknownFoodError:
            is_right = False
        right, wrong = right + is_right, wrong + (not is_right)
        if not is_right:
            print(f"  wrong {text!r}: {query.parts()}, not {label}")
    print(f"{path.name}: {right} of {len(rows)} right, {wrong} read otherwise in silence")


def main() -> None:
    chef = Chef()
    for path in sorted(DATA.glob("everyday_names*.txt")):
        report_names(path, chef.ontology)
    for path in sorted(DATA.glob("plain_sentences*.txt")):
        report_sentences(path, chef)


if __name__ == "__main__":
    main()
