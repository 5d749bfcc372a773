"""The ontology that every command works with."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from caselib import Store
from ontologies import Ontology, OntologyError, load_ontology


def load_foods(
    paths: Iterable[str | os.PathLike[str]] = (),
    *,
    bundled: bool = True,
    weights: Mapping[Path, float] | None = None,
) -> Ontology:
    """The files and the bundled ontology, with their disputes settled and the users' own names added."""
    files = [Path(path) for path in paths]
    if not files and not bundled:
        raise OntologyError("without the bundled ontology there are no foods; give an ontology file")
    ontology = load_ontology(files, bundled=bundled, weights=weights)
    if ontology.disputes.claims:
        from cbr.reconciling import reconcile

        ontology = reconcile(ontology)
    return Store().with_names(ontology)
