"""Take a food out of a sentence, where that leaves a sentence that still makes sense."""

import re
from collections.abc import Sequence

Span = tuple[int, int]

_PIECE = (
    r"(?:slice|wedge|wheel|twist|sprig|lea(?:f|ve)|zest|peel|piece|chunk|cube|strip|stick|ring|shaving|"
    r"dash|drop|pinch|splash|dollop|handful|bit|touch|spoon(?:ful)?|teaspoon|tablespoon|cup|cl|ml|g)(?:e?s)?"
)
_MODIFIER = (
    r"(?:the|an?|some|few|little|of|half|rest|remaining|more|one|two|three|[\d/.]+|fresh(?:ly)?|ground|thin|"
    rf"small|large|hot|cold|warm|whole|green|red|black|white|finely|thinly|[a-z-]{{3,}}ed|{_PIECE})"
)
_PHRASE_START = re.compile(rf"(?:\b{_MODIFIER} )*$", re.IGNORECASE)
_PHRASE_END = re.compile(
    rf"(?: {_PIECE}\b)?(?:,? (?:to taste|if (?:desired|you like)|for garnish)\b)?", re.IGNORECASE
)
_JOINT = re.compile(r",? (?:and|or|&) |, ", re.IGNORECASE)

#: Verbs whose clause is only about its food, so that the clause can go with it.
_VERB = (
    r"(?:garnish|decorate|sprinkle|dust|top|finish|season|add|scatter|drizzle|dot|float|tuck|stir in|fold in|"
    r"toss in|chop|slice|dice|mince|grate|peel|wash|cut|press|squeeze|place|put|rub|dip|moisten|dampen)"
)
_OPENER = r"(?:(?:then|finally|optionally|possibly|if desired|if you like|to finish),? )?"
_CLAUSE_JOINT = re.compile(
    rf"(?:,? (?:and then|and|then)|[;,]) (?={_OPENER}(?:{_VERB}|serve|stir|shake|pour|strain|leave|mix|"
    r"simmer|blend|toss|enjoy|chill|close)\b)",
    re.IGNORECASE,
)
_DISPENSABLE = re.compile(rf"{_OPENER}{_VERB}\b", re.IGNORECASE)
_SERVED_WITH = re.compile(r"\b(?:serve|strain|pour)\b.*?(,? (?:\w+ed )?with )$", re.IGNORECASE)
_REFERS_BACK = re.compile(r"\b(?:it|them|these)\b", re.IGNORECASE)


def cut(sentence: str, food: Span, others: Sequence[Span]) -> str | None:
    """The sentence without the food: "" if it was about nothing else, None if it cannot spare it.

    `others` are the places of the sentence's other foods.

    >>> cut("Add the gin, mint and ice.", (13, 17), [(8, 11), (22, 25)])
    'Add the gin and ice.'
    """
    phrase = _phrase(sentence, food)
    neighbours = [_phrase(sentence, other) for other in others]
    for attempt in (_from_list, _whole_clause, _served_with):
        shorter = attempt(sentence, phrase, neighbours)
        if shorter is not None:
            return shorter
    return None


def _phrase(sentence: str, food: Span) -> Span:
    """The food's name with the words that belong to it: "a thin slice of lemon"."""
    before, after = _PHRASE_START.search(sentence[: food[0]]), _PHRASE_END.match(sentence, food[1])
    return before.start() if before else food[0], after.end() if after else food[1]


def _from_list(sentence: str, phrase: Span, others: Sequence[Span]) -> str | None:
    def joined(left: Span, right: Span) -> bool:
        return _JOINT.fullmatch(sentence[left[1] : right[0]]) is not None

    previous = next((other for other in others if joined(other, phrase)), None)
    following = next((other for other in others if joined(phrase, other)), None)
    if previous and following and sentence[previous[1] : phrase[0]] == ", ":
        is_pair = not any(joined(other, previous) for other in others)
        rest = sentence[phrase[1] :]
        return sentence[: previous[1]] + (rest[1:] if is_pair and rest.startswith(", and ") else rest)
    if following:
        rest = sentence[following[0] :]
        keeps_article = re.match("the ", sentence[phrase[0] :], re.IGNORECASE) and not rest.startswith("the ")
        return sentence[: phrase[0] + (4 if keeps_article else 0)] + rest
    if previous is None:
        return None
    # The last of a list hands its "and" to the one before.
    start = sentence[: previous[1]]
    if any(sentence[other[1] : previous[0]] == ", " for other in others):
        joint = sentence[previous[1] : phrase[0]]
        start = sentence[: previous[0] - 2] + joint + sentence[slice(*previous)]
    return start + sentence[phrase[1] :]


def _whole_clause(sentence: str, phrase: Span, others: Sequence[Span]) -> str | None:
    joints = [joint.span() for joint in _CLAUSE_JOINT.finditer(sentence)]
    stop = len(sentence.rstrip(".! "))
    before = max((joint for joint in joints if joint[1] <= phrase[0]), default=(0, 0))
    after = min((joint for joint in joints if joint[0] >= phrase[1]), default=(stop, stop))
    start, end = before[1], after[0]
    is_its_own = _DISPENSABLE.match(sentence, start) or (start, end) == phrase
    if not is_its_own or any(start <= other[0] < end for other in others):
        return None
    # What is left of salting a rim is pointless.
    if not others and re.search(r"\brim\b", sentence, re.IGNORECASE):
        return ""
    if _REFERS_BACK.search(sentence, end):
        return None
    if start:
        return sentence[: before[0]] + sentence[end:]
    rest = sentence[after[1] :] if end < stop else ""
    return rest[:1].upper() + rest[1:]


def _served_with(sentence: str, phrase: Span, _: Sequence[Span]) -> str | None:
    served = _SERVED_WITH.search(sentence[: phrase[0]])
    if served is None or sentence[phrase[1] :].strip(".! ") not in ("", "on top"):
        return None
    return sentence[: served.start(1)] + sentence[len(sentence.rstrip(".!")) :]
