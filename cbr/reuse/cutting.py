"""Take a food out of a sentence, where that leaves a sentence that still makes sense."""

import re
from collections.abc import Callable, Sequence

from caselib.lines.amounts import ANY_UNIT
from caselib.lines.wording import capitalised
from caselib.steps import Action, Reference, Span, Step
from cbr.cases.case import Case, remembered

_PORTION = "zest|peel|chunk|ring|shaving|dollop|bit|touch|spoonful|sprinkling|squeeze|mixture"
_PIECE = rf"(?:{ANY_UNIT}|(?:{_PORTION})s?)\b"
_MODIFIER = (
    r"(?:the|an?|some|few|little|of|half|rest|remaining|more|extra|additional|your|favou?rite|one|two|three|[\d/.¼-¾]+|fresh|ground|"
    rf"thin|small|large|hot|cold|warm|whole|green|red|black|white|crusty|plenty|about|\w+ly|[a-z-]{{3,}}ed|{_PIECE})"
)
_PHRASE_START = re.compile(rf"(?:(?<![\w-]){_MODIFIER} )*$", re.IGNORECASE)
_PHRASE_END = re.compile(
    rf"(?: {_PIECE})?(?: \([^()]*\))?(?:,? (?:to taste|if (?:desired|using|you like)|for garnish)\b)?",
    re.IGNORECASE,
)
_JOINT = re.compile(r",? (?:and|or|&|and/or) |, ", re.IGNORECASE)
_CLAUSE_JOINT = re.compile(r"[,;]? ?(?:and then |and |then )?", re.IGNORECASE)
_COMPANION = re.compile(r",? (?:along |\w+ed )?(?:with|over|on|alongside)(?: top of)? $", re.IGNORECASE)
PRONOUN = re.compile(r" (it|them)\b")


@remembered
def can_spare(case: Case, food: str) -> bool:
    """Whether every sentence that names the food still makes sense without it."""

    def is_it(each: Reference) -> bool:
        return (each.listed or (each.mention.food,)) == (food,)

    return all(without(case, read, is_it) for _, read in case.sentences if any(map(is_it, read.foods)))


def without(case: Case, step: Step, must_go: Callable[[Reference], bool]) -> Step | None:
    """The sentence without these foods: empty if it was about nothing else, None if it needs one."""
    while (
        at := next(
            (at for at, each in enumerate(step.foods) if each.form in ("noun", "part") and must_go(each)),
            None,
        )
    ) is not None:
        shorter = cut(case, step, at)
        if shorter is None:
            return None
        longer, step = step, case.reading.read(shorter)
        unknown = longer.foods[at]
        if not (unknown.listed or case.cookery.ontology.find(unknown.mention.food)):
            # The word may be no food at all, so it must not take the handling of another with it.
            lost = _handled(case, longer, must_go) - {food for each in step.foods for food in each.listed}
            if lost:
                return None
    return step


def _handled(case: Case, step: Step, must_go: Callable[[Reference], bool]) -> set[str]:
    """The listed foods with which the sentence does more than to cover them with something."""
    covering = case.cookery.table("methods")["covering"].split()
    covered = {at for action in step.actions if action.verb in covering for at in action.objects}
    kept = (each for at, each in enumerate(step.foods) if at not in covered and not must_go(each))
    return {food for each in kept for food in each.listed}


def cut(case: Case, step: Step, index: int) -> str | None:
    """The sentence without one of its foods."""
    food, text = step.foods[index], step.text
    phrase = phrase_of(text, food.span)
    nouns = [each.span for each in step.foods if each is not food] + [each.span for each in step.products]
    nouns += [Span(*found.span()) for found in re.finditer(r"\b(?:this|these|them)(?=, )", text)]
    if (shorter := _from_list(text, phrase, [phrase_of(text, span) for span in nouns])) is not None:
        return shorter
    action = next(
        (
            each
            for each in step.actions
            if index in (*each.objects, *each.others)
            and each.clause.start <= food.span.start < each.clause.end
        ),
        None,
    )
    verbs = case.cookery.table("methods")
    if action and index in action.objects and len(action.objects) == 1:
        fats = [
            step.foods[at]
            for at in action.others
            if case.cookery.is_in("grease", step.foods[at].mention.food)
        ]
        if fats and action.heats and _is_pan_needed(case, food, fats[0]):
            return patched(
                text, [(Span(action.span.start, action.clause.end), f"heat the {text[slice(*fats[0].span)]}")]
            )
        liquids = [
            phrase_of(text, each.span)
            for each in (step.foods[at] for at in action.others)
            if each.listed
            and each.span > food.span
            and not case.cookery.is_in("commonplace", each.mention.food)
        ]
        if liquids and action.heats and text[phrase.end : liquids[0].start] in (" in ", " into "):
            # Without its lemongrass, "simmer the lemongrass in the stock" still simmers the stock.
            return patched(text, [(Span(phrase.start, liquids[0].start), "")])
        if not any(
            each.listed
            for at in action.others
            for each in [step.foods[at]]
            if text[: phrase_of(text, each.span).start].endswith("with ")
        ):
            return (
                ""
                if re.search(r"\brim\b", text) and not nouns
                else without_clause(step, action, refers_back=False)
            )
    if action and (companion := _COMPANION.search(text, 0, phrase.start)):
        if action.verb in verbs["covering"].split():
            return without_clause(step, action)
        shorter = patched(text, [(Span(companion.start(), phrase.end), "")])
        return "" if action.verb == "serve" and len(shorter.split()) == 1 else shorter
    # A suggestion or a remark can go whole.
    is_advice = not any(each.kind != "amount" and not each.passing for each in step.figures) and not any(
        each.heats
        or each.family not in ("idle", "put")
        or (each.objects and each.verb != "serve" and index not in each.objects)
        for each in step.actions
    )
    return (
        ""
        if is_advice and not any(each.listed for each in step.foods if each is not food and step.actions)
        else None
    )


def _is_pan_needed(case: Case, fried: Reference, fat: Reference) -> bool:
    """Whether the fat must still be heated: something else is cooked later, or nothing else uses it."""
    fryings, uses = (
        [at for food in each.listed for line in case.lines(food) for at in case.naming(line)]
        for each in (fried, fat)
    )
    later = case.sentences[min(fryings, default=-1) + 1 :]
    return len(set(uses)) < 2 or any(action.heats for _, read in later for action in read.actions)


def without_clause(step: Step, action: Action, refers_back: bool = True) -> str | None:
    """The sentence without one verb's clause. A later "them" takes the name that the clause had.

    If that food is going too, `refers_back` is false, and the clauses that lean on it go as well.
    """
    text, (start, end) = step.text, action.clause
    later = [each for each in step.actions if each.clause.start >= end]
    heirs = [each for each in later if action.objects and each.objects == action.objects]
    patches = []
    if heirs and refers_back:
        first, last = step.foods[action.objects[0]].span, step.foods[action.objects[-1]].span
        name = text[phrase_of(text, first).start : last.end]
        at = max(each.span.end for each in heirs if each.clause == heirs[0].clause)
        pronoun = PRONOUN.match(text, at)
        patches.append((Span(at, pronoun.end() if pronoun else at), f" {name}"))
    for heir in () if refers_back else heirs:
        if heir.verb == "serve" or (
            heir.family in ("cook", "boil", "bake")
            and action.family == "put"
            and not PRONOUN.match(text, heir.span.end)
        ):
            break
        end = heir.clause.end
    earlier = [each.clause.end for each in step.actions if each.clause.end <= start]
    if earlier:
        start = len(re.sub(r" (?:to|before|after|while)$", "", text[: max(earlier)]))
    elif any(each.clause.start >= end for each in later):
        joint = _CLAUSE_JOINT.match(text, end)
        # "In a large bowl," belongs to the whole sentence.
        start, end = (
            action.span.start if text[: action.span.start].endswith(", ") else start,
            joint.end() if joint else end,
        )
    else:
        return ""
    return patched(text, [(Span(start, end), ""), *patches])


def patched(text: str, patches: Sequence[tuple[Span, str]]) -> str:
    """The text with each span replaced, and its articles and capital mended. Overlaps are skipped."""
    parts, at = [], 0
    for (start, end), new in sorted(patches, key=lambda patch: patch[0]):
        if start < at:
            continue
        before, following = text[at:start], (new or text[end:]).lstrip()
        if (article := re.search(r"\b([Aa])n? $", before)) and following[:1].isalpha():
            before = f"{before[: article.start()]}{article[1]}{'n' * (following[0].lower() in 'aeiou')} "
        parts += [before, new]
        at = end
    result = re.sub(r" +(?=[ ,.;])|,(?=[,.;])", "", "".join([*parts, text[at:]])).strip()
    return capitalised(result) if text[:1].isupper() else result


def phrase_of(sentence: str, food: Span) -> Span:
    """The food's name with the words that belong to it: "a thin slice of lemon"."""
    before, after = _PHRASE_START.search(sentence[: food.start]), _PHRASE_END.match(sentence, food.end)
    return Span(before.start() if before else food.start, after.end() if after else food.end)


def are_joined(sentence: str, left: Span, right: Span) -> bool:
    """Whether two phrases follow each other in a list."""
    return _JOINT.fullmatch(sentence[left.end : right.start]) is not None


def _from_list(sentence: str, phrase: Span, others: Sequence[Span]) -> str | None:
    previous = next((other for other in others if are_joined(sentence, other, phrase)), None)
    following = next((other for other in others if are_joined(sentence, phrase, other)), None)
    if previous and following and sentence[previous.end : phrase.start] == " or ":
        return sentence[: previous.end] + sentence[phrase.end :]
    if previous and following and sentence[previous.end : phrase.start] == ", ":
        is_pair = not any(are_joined(sentence, other, previous) for other in others)
        rest = sentence[phrase.end :]
        return sentence[: previous.end] + (rest[1:] if is_pair and rest.startswith(", and ") else rest)
    if following:
        rest = sentence[following.start :]
        keeps_article = re.match("the ", sentence[phrase.start :], re.IGNORECASE) and re.match(
            r"(?!the |an? |half |some |most |\d)", rest
        )
        return capitalised(sentence[: phrase.start + (4 if keeps_article else 0)] + rest)
    if previous is None:
        return None
    # The last of a list hands its "and" to the one before.
    start, joint = sentence[: previous.end], sentence[previous.end : phrase.start]
    if before := next((other for other in others if sentence[other.end : previous.start] == ", "), None):
        is_pair = not any(are_joined(sentence, other, before) for other in others)
        start = (
            sentence[: before.end]
            + (joint.lstrip(",") if is_pair and joint != ", " else joint)
            + sentence[slice(*previous)]
        )
    return start + sentence[phrase.end :]
