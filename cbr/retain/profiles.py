"""What a user's substitutions, ratings and verdicts on earlier answers mean for a query."""

from functools import cached_property

from caselib import User
from cbr.retain.tastes import Tastes
from cbr.retrieve.profile import ANYONE, Profile
from cbr.rules.scoring import Scorer
from ontologies.names import plain

#: A case's id and title, which together tell it from the others in any library.
CaseName = tuple[str, str]


class Profiles:
    def __init__(self, scorer: Scorer) -> None:
        self._base, self.tastes = scorer.base, Tastes(scorer)

    def of(self, user: User | None) -> Profile:
        if user is None:
            return ANYONE
        find, (cases, swaps) = self._base.ontology.find, judgements(user)
        own = [(new, old) for old, new, _ in user.substitutions]
        own += [(old, new) for old, new, both_ways in user.substitutions if both_ways]
        own += [swap for swap, is_good in swaps.items() if is_good]
        found = ((find(new) or "", find(old) or "") for new, old in own)
        return Profile(
            user,
            kept=tuple(at for name, is_good in cases.items() if is_good for at in self.positions_of(name)),
            rejected=tuple(
                at for name, is_good in cases.items() if not is_good for at in self.positions_of(name)
            ),
            listed=tuple(dict.fromkeys(pair for pair in found if all(pair))),
            refused=frozenset(
                (find(new) or new, find(old) or old) for (new, old), is_good in swaps.items() if not is_good
            ),
            weights=self.tastes.weights(user),
        )

    def positions_of(self, name: CaseName) -> list[int]:
        id, title = name
        return [at for at in self._by_id.get(id, ()) if plain(self._base.library[at].title) == title]

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, id in enumerate(self._base.library.ids):
            positions.setdefault(id, []).append(position)
        return positions


def judgements(user: User) -> tuple[dict[CaseName, bool], dict[tuple[str, str], bool]]:
    """Whether the user liked each case, and each swap as (new, old). Of two verdicts, the later counts."""
    cases: dict[CaseName, bool] = {}
    swaps: dict[tuple[str, str], bool] = {}
    for verdict in user.verdicts:
        case = (verdict.case_id, verdict.case_title)
        swaps |= {(new, old): is_good for old, new, is_good in verdict.swaps}
        if verdict.action == "reject" and not verdict.swaps:
            cases[case] = False
        elif verdict.action != "reject":
            # A correction takes the place of the version that it corrects.
            if verdict.action == "correct" and cases.get(case):
                del cases[case]
            cases[(str(verdict.kept), verdict.kept_title) if verdict.kept else case] = True
    return cases, swaps
