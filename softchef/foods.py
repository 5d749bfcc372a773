"""The ontology that every command works with."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from caselib import Store
from ontologies import Given, Ontology, load_ontology


def load_foods(
    paths: "Given | Iterable[Given]" = (),
    *,
    bundled: bool = True,
    weights: Mapping[Path, float] | None = None,
) -> Ontology:
    """The files and the bundled ontology, with their disputes settled and the users' own names added."""
    ontology = load_ontology(paths, bundled=bundled, weights=weights)
    if ontology.disputes.claims:
        from cbr.reconciling import reconcile

        ontology = reconcile(ontology)
    return Store().with_names(ontology)
