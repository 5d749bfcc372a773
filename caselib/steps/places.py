"""The place of a noun in its sentence, which shows whether a step brings the thing in or has it at hand."""

from enum import IntEnum
from typing import NamedTuple

from caselib.steps.actions import is_verb
from caselib.steps.lexicon import FAMILIES, JOINS, PARTICLES, PREPOSITIONS, WORDS
from caselib.steps.tokens import STOPS, Tokens

_BOUNDARIES = STOPS | JOINS | PREPOSITIONS | {",", "(", ")"}
#: No list of foods is longer, and so a step without full stops is still read in linear time.
_FURTHEST = 60


class Role(IntEnum):
    """The higher, the surer it is that the step brings the thing in."""

    #: "The size of peas", "serve as a dip", "with no gluten".
    COMPARED = 0
    #: "Until the custard thickens", "transfer the cookies", "make a roux".
    AT_HAND = 1
    #: "Crush the cookies", "spread on toast".
    WORKED = 2
    #: "Top with cream", "stir in the nuts".
    ADDED = 3
    #: "Serve with rice".
    SERVED = 4


class Place(NamedTuple):
    """How a sentence speaks of a noun.

    Attributes:
        given: The words take it to be known: "the", "remaining".
        foreign: They take it to come from elsewhere: "your favourite", "serve with a".
        family: That of the verb that governs it.
        at_table: That verb is one of serving.
    """

    role: Role
    given: bool
    foreign: bool
    family: str
    at_table: bool = False

    @property
    def is_new(self) -> bool:
        """Whether the step speaks of it as of something that was not there before."""
        return self.role >= Role.ADDED and not self.given


def place(tokens: Tokens, first: int, last: int) -> Place:
    """The place of the noun that has these tokens."""
    start = first
    while (
        tokens[start - 1] not in _BOUNDARIES and tokens[start - 1] != "of" and not _governs(tokens, start - 1)
    ):
        start -= 1
        if first - start > _FURTHEST:
            break
    lead = tokens.words[start:first]
    given = not WORDS["given"].isdisjoint(lead)
    foreign = not WORDS["foreign"].isdisjoint(lead) or "choice" in tokens.words[last + 1 : last + 4]
    verb, preposition = _governor(tokens, first)
    role = _role(verb, preposition, given) if verb else _without_a_verb(tokens, last, preposition)
    foreign = foreign or (role == Role.SERVED and lead[:1] in (["a"], ["an"]) and "little" not in lead)
    if lead[-1:] == ["no"] or (tokens[first - 1] == "without" and verb not in WORDS["serving"]):
        return Place(Role.COMPARED, False, False, "")
    if tokens[last + 1] in WORDS["predicates"] and verb and role < Role.SERVED:
        role = Role.AT_HAND
    return Place(
        role, given, foreign and role >= Role.WORKED, FAMILIES.get(verb, ""), verb in WORDS["serving"]
    )


def _governs(tokens: Tokens, at: int) -> bool:
    return tokens[at] in FAMILIES and is_verb(tokens, at, may_be_food=tokens[at] in WORDS["nouns_too"])


def _governor(tokens: Tokens, first: int) -> tuple[str, str]:
    """The verb before the noun in its sentence, and the last preposition between them."""
    preposition = ""
    for at in range(first - 1, max(-1, first - _FURTHEST), -1):
        word, before = tokens[at], tokens[at - 1]
        if word == ":" and not WORDS["extras"].isdisjoint(tokens.words[max(0, at - 3) : at]):
            return "serve", preposition or "with"
        if word in STOPS and before not in WORDS["abbreviations"]:
            break
        if _governs(tokens, at):
            return word, preposition
        if word in WORDS["as_verbs"] and tokens[at + 1] in PREPOSITIONS:
            return "serve", preposition
        if preposition and word != "similar":
            continue
        if word in WORDS["becoming"] or (word in WORDS["likeness"] and tokens[at + 1] == "of"):
            preposition = "like"
        elif (word == "as" and "such" in (before, tokens[at - 2])) or "well" in (before, tokens[at + 1]):
            continue
        elif word in PREPOSITIONS and not (word in ("to", "about") and tokens[at + 1][0].isdigit()):
            if (
                word in PARTICLES
                and word != "over"
                and FAMILIES.get(before) in ("put", "whisk", "fold", "blend")
            ):
                return "add", ""
            preposition = word
    return "", preposition


def _role(verb: str, preposition: str, given: bool) -> Role:
    family = FAMILIES[verb]
    if preposition in ("like", "than", "as"):
        return Role.COMPARED
    if preposition == "for" and verb == "use":
        return Role.SERVED
    if verb in WORDS["serving"]:
        return (
            Role.SERVED
            if preposition in WORDS["beside"]
            else Role.AT_HAND
            if given or (preposition and preposition not in WORDS["holders"])
            else Role.WORKED
        )
    if preposition in ("with", "using"):
        return Role.AT_HAND if verb in ("repeat", "continue") else Role.ADDED
    if preposition == "over" and family == "put":
        # "Scatter over the nuts" may mean either of two things.
        return Role.WORKED
    if preposition:
        if preposition == "in" and (family in ("dip", "cook") or verb in WORDS["steeping"]):
            return Role.ADDED
        return (
            Role.WORKED if preposition in WORDS["holders"] | WORDS["beside"] and not given else Role.AT_HAND
        )
    if verb in WORDS["moving"]:
        return Role.AT_HAND if given or verb in ("transfer", "return") else Role.WORKED
    if verb in WORDS["carrying"]:
        return Role.WORKED
    if family in WORDS["adding"] or verb in WORDS["using"]:
        return Role.ADDED
    return Role.AT_HAND if family in WORDS["tending"] else Role.WORKED


def _without_a_verb(tokens: Tokens, last: int, preposition: str) -> Role:
    """ "Good with naan", "raita goes well with it"."""
    if preposition in ("like", "than"):
        return Role.COMPARED
    if preposition in WORDS["beside"] - {"in", "into"}:
        return Role.SERVED
    if preposition in WORDS["holders"]:
        return Role.WORKED
    for word in tokens.words[last + 1 : last + 12]:
        if word in STOPS:
            break
        if word in WORDS["praise"]:
            return Role.SERVED
    return Role.AT_HAND
