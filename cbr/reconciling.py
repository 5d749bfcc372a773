"""Settle the contradictions between ontologies, with the rules of `rules/sources.psl`."""

from collections import defaultdict
from pathlib import Path

from ontologies import Claim, Disputes, Ontology
from ontologies.cache import cached_json, content_hash

RULES = Path(__file__).parent / "rules" / "sources.psl"

_PREDICATES = {"kind of": "KindOf", "not a kind of": "NotKindOf", "contains": "Contains", "free of": "FreeOf"}
_OPPOSITES = {"kind of": "not a kind of", "contains": "free of"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
#: Values closer than this are a draw, in which both claims stand.
_MARGIN = 0.01

#: A relation, a food and the other food.
_Statement = tuple[str, str, str]


def reconcile(ontology: Ontology) -> Ontology:
    """The ontology without the claims that lose their dispute. With no dispute, it is returned as it is."""
    if not ontology.disputes.claims:
        return ontology
    key = content_hash(ontology.digest, RULES.read_bytes(), Path(__file__).read_bytes())
    rejected = cached_json("reconciled", key, lambda: rejected_claims(ontology.disputes))
    return ontology.settled(Claim(*row) for row in rejected)


def rejected_claims(disputes: Disputes) -> list[Claim]:
    """The claims whose inferred truth is nil, or less than that of a claim that they contradict."""
    truth = _inferred(disputes)
    rivals: dict[_Statement, list[_Statement]] = defaultdict(list)
    for food, first, second in disputes.clashes:
        rivals["kind of", food, first].append(("kind of", food, second))
        rivals["kind of", food, second].append(("kind of", food, first))

    def loses(claim: Claim) -> bool:
        against = [(_OPPOSITES[claim.relation], claim.food, claim.other), *rivals[claim[2:]]]
        strongest = max(truth.get(rival, 0.0) for rival in against)
        return truth[claim[2:]] < max(_MARGIN, strongest - _MARGIN)

    return [claim for claim in disputes.claims if loses(claim)]


def _inferred(disputes: Disputes) -> dict[_Statement, float]:
    import psl

    model = psl.Model(drop_unlisted=True)
    model.predicate("Trusted", 1).observe({(claim.source,): claim.weight for claim in disputes.claims})
    model.predicate("Clash", 3).observe(disputes.clashes)
    model.predicate("Under", 2).observe(disputes.under)
    model.predicate("Allergen", 1).observe([(food,) for food in disputes.allergens])
    pairs = {}
    for relation, name in _PREDICATES.items():
        claims = [claim for claim in disputes.claims if claim.relation == relation]
        model.predicate(f"Says{name}", 3).observe([(each.source, each.food, each.other) for each in claims])
        pairs[relation] = sorted({(claim.food, claim.other) for claim in claims})
        model.predicate(name, 2, open=True).target(pairs[relation])
    model.add_rules(RULES.read_text(encoding="utf-8"), str(RULES))
    result = model.infer()
    return {
        (relation, food, other): result.value(_PREDICATES[relation], food, other)
        for relation, listed in pairs.items()
        for food, other in listed
    }
