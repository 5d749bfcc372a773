"""How often planning only the first few cases of a large library finds what planning hundreds would."""

from collections.abc import Sequence
from dataclasses import replace

from caselib import Recipe
from cbr.errors import NoAnswerError
from cbr.evaluation.queries import seeded_queries
from cbr.query.query import Query
from cbr.reasoner import Reasoner
from ontologies import Ontology

#: The reference plans this many cases together.
_LONG_SHORTLIST = 256


def measure_shortlisting(
    rules: str, recipes: Sequence[Recipe], ontology: Ontology, count: int, seed: int
) -> dict[str, float]:
    """An answer is as good as the reference's if its score is no lower."""
    reasoner = Reasoner(recipes, ontology, rules)
    usual, answered, adapted, missed = reasoner.knowledge.shortlist, 0, 0, 0

    def best(query: Query, shortlist: int) -> tuple[float, bool] | None:
        reasoner.knowledge = replace(reasoner.knowledge, shortlist=shortlist)
        try:
            (answer,) = reasoner.answers(query)
        except NoAnswerError:
            return None
        return answer.score, bool(answer.changes)

    for asked in seeded_queries(recipes, ontology, count, seed):
        if ours := best(Query(**asked), usual):
            reference = best(Query(**asked), _LONG_SHORTLIST) or ours
            answered, adapted, missed = answered + 1, adapted + ours[1], missed + (ours[0] < reference[0])
    return {
        "answers with a change": adapted,
        f"answers as good as with {_LONG_SHORTLIST} cases planned, %": 100 * (1 - missed / (answered or 1)),
    }
