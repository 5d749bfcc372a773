"""What the shell offers for an option's value. Each takes what is typed so far."""

from collections.abc import Iterable
from contextlib import suppress

_MOST = 200


def foods(incomplete: str) -> list[str]:
    from ontologies import OntologyError, load_ontology

    with suppress(OntologyError):
        return _starting(load_ontology().foods, incomplete, space="_")
    return []


def diets(incomplete: str) -> list[str]:
    from ontologies import DIETS

    return _starting(DIETS, incomplete, space="-")


def kinds(incomplete: str) -> list[str]:
    from caselib import KINDS

    return _starting(KINDS, incomplete)


def users(incomplete: str) -> list[str]:
    from caselib import Store, StoreError

    with suppress(StoreError):
        return _starting(Store().users(), incomplete)
    return []


def _starting(names: Iterable[str], typed: str, space: str = " ") -> list[str]:
    """The names in the letter case that was typed. Those that a shell would have to quote are left out."""
    spelt = (name.lower().replace(" ", space) for name in names)
    plain = (name for name in spelt if name.replace("_", "").replace("-", "").isalnum())
    return [typed + name[len(typed) :] for name in plain if name.startswith(typed.lower())][:_MOST]
