"""What a user's verdicts on earlier answers mean for a query. Of two that disagree, the later counts."""

from typing import NamedTuple

from caselib import User

#: A case's id and title, which together tell it from the others in any library.
CaseName = tuple[str, str]


class Evidence(NamedTuple):
    """Swaps are (new, old)."""

    kept: tuple[CaseName, ...] = ()
    rejected: tuple[CaseName, ...] = ()
    good_swaps: tuple[tuple[str, str], ...] = ()
    bad_swaps: tuple[tuple[str, str], ...] = ()


def evidence_of(user: User | None) -> Evidence:
    cases: dict[CaseName, bool] = {}
    swaps: dict[tuple[str, str], bool] = {}
    for verdict in user.verdicts if user else ():
        case = (verdict.case_id, verdict.case_title)
        swaps |= {(new, old): is_good for old, new, is_good in verdict.swaps}
        if verdict.action == "reject" and not verdict.swaps:
            cases[case] = False
        elif verdict.action != "reject":
            # A correction takes the place of the version that it corrects.
            if verdict.action == "correct" and cases.get(case):
                del cases[case]
            cases[(str(verdict.kept), verdict.kept_title) if verdict.kept else case] = True
    return Evidence(
        tuple(case for case, is_good in cases.items() if is_good),
        tuple(case for case, is_good in cases.items() if not is_good),
        tuple(swap for swap, is_good in swaps.items() if is_good),
        tuple(swap for swap, is_good in swaps.items() if not is_good),
    )
