"""Mend a text that had no edited steps to follow, and put the case's times and temperatures into it.

Forbidding the model's own figures as it writes would derail its sentences, so they are replaced afterwards.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from generation.actions import STOPS, phrases_of
from generation.brief import Brief
from generation.figures import (
    UNITS,
    Time,
    is_figure,
    is_oven_temperature,
    is_temperature,
    time_at_end,
    time_start,
    times_in,
)
from generation.flow import COLD, follow
from generation.lexicon import COATINGS
from generation.linking import STEP_END, Token
from generation.words import word_set

#: A time of the case stands in for one of the model's that is at most this many times longer or shorter.
_MOST_RATIO = 3.0
#: The figures of another dish serve only where they are nearly the model's own guess.
_MOST_RATIO_UNLIKE = 1.4
_MOST_DEGREES_UNLIKE = 25
#: Time that is made up may go past the case's by this share, and two minutes.
_MOST_OVERCOOKING = 0.2
#: Words that look back to one of these, and can be struck out if there is none.
READIED = {
    "preheated": word_set("preheat"),
    "prepared": word_set("grease line spray prepare coat brush butter oil"),
}
_MODERATE_OVEN = "350°f"
_UNKNOWN_READING = "<reading>"
_BEFORE_TIME = word_set(
    "for about at least approximately another an additional up to around just within or and , every from"
)
_SIGNS = word_set("through pink flakes flaked opaque")
_AFTER_TIME = word_set("more longer total per on each side")


def revised(tokens: Sequence[Token], brief: Brief) -> list[Token]:
    """The text with no figure but the case's, and with a test of doneness where those cannot vouch for it."""
    text: list[Token] = []
    for token in tokens:
        if token not in COATINGS or brief.allows(COATINGS[str(token)]):
            text.append(token)
            continue
        while text and text[-1] in ("lightly", "well", "generously", "and", ","):
            text.pop()
    text = _with_oven_set(text, brief)
    for word, earlier in READIED.items():
        text = [token for at, token in enumerate(text) if token != word or not earlier.isdisjoint(text[:at])]
    if brief.precedent.tokens:
        text = _with_case_times(_with_case_temperatures(text, brief), brief)
    for food in sorted(brief.must_cook):
        text = _cooked_through(text, food, brief)
    return text


def _with_oven_set(tokens: list[Token], brief: Brief) -> list[Token]:
    """The oven is heated if anything is baked, and only then."""
    actions = {action for _, phrase in follow(tokens) for action in phrase.actions}
    if "bake" in actions and not any(map(is_oven_temperature, tokens)) and "preheat" not in tokens:
        temperature = max(brief.oven_temperatures, default=_MODERATE_OVEN)
        return ["preheat", "the", "oven", "to", temperature, ".", STEP_END, *tokens]
    if "preheat" in tokens:
        heated = tokens[tokens.index("preheat") :][:4]
        is_idle_oven = "oven" in heated and actions.isdisjoint(("bake", "grill", "toast"))
        if is_idle_oven or ("grill" in heated and tokens.count("grill") == 1):
            return _without_sentences_with(tokens, "preheat")
    return tokens


def _with_case_temperatures(tokens: list[Token], brief: Brief) -> list[Token]:
    """The nearest of the case's; if it has none of that sort, words, or no sentence on a thermometer."""
    text: list[Token] = []
    for token in tokens:
        if not is_temperature(token):
            text.append(token)
            continue
        is_oven = is_oven_temperature(token)
        # A reading that makes one class of meat safe may leave another raw.
        known = [] if brief.untimed and not is_oven else brief.precedent.spellings
        degrees = int(str(token)[:3])
        gaps = {
            other: abs(int(other[:3]) - degrees) for other in known if is_oven_temperature(other) == is_oven
        }
        if gaps and (brief.is_oven_bound or min(gaps.values()) <= _MOST_DEGREES_UNLIKE):
            text.append(min(gaps, key=gaps.__getitem__))
        elif is_oven:
            text += ["a", "low" if degrees < 325 else "moderate" if degrees < 400 else "high", "temperature"]
        else:
            text.append(_UNKNOWN_READING)
    return _without_sentences_with(text, _UNKNOWN_READING)


def _without_sentences_with(tokens: list[Token], word: str) -> list[Token]:
    while word in tokens:
        at = tokens.index(word)
        start = max((place + 1 for place in range(at) if tokens[place] in (".", STEP_END)), default=0)
        del tokens[start : tokens.index(".", at) + 1]
    return tokens


def _with_case_times(tokens: list[Token], brief: Brief) -> list[Token]:
    """Each of the case's times serves once, in its own setting; the longest of the text choose first."""
    slots, at = [], 0
    for flow, phrase in follow(tokens):
        places = list(
            islice(
                (place for place in range(at, len(tokens)) if tokens[place] != STEP_END), len(phrase.tokens)
            )
        )
        is_timed = any(brief.must_cook.get(food) for food in flow.worked_by(phrase))
        for size, place in enumerate(places, 1):
            if tokens[place] in UNITS and (time := time_at_end(phrase.tokens[:size])):
                slots.append((time.minutes, place, flow.setting(phrase), is_timed, "until" in phrase.tokens))
        at = places[-1] + 1 if places else at

    unused, chosen = Counter(brief.precedent.times), {}
    for minutes, place, setting, is_timed, has_sign in sorted(slots, reverse=True):
        ratio = _MOST_RATIO if brief.prompt.case or is_timed else _MOST_RATIO_UNLIKE
        offers = [
            time
            for (own, time), count in unused.items()
            if own == setting and count and _can_stand_for(time, minutes, ratio)
        ]
        if is_timed:
            offers = [time for time in offers if (setting, time) in brief.precedent.flesh_times] or offers
        best = min(offers, key=lambda time: _distance(time, minutes), default=None)
        if best:
            unused[setting, best] -= 1
        chosen[place] = best, setting != COLD and not has_sign
    for place, (best, needs_sign) in sorted(chosen.items(), reverse=True):
        _replace_time(tokens, place, best, needs_sign)
    return tokens


def _can_stand_for(time: Time, minutes: float, ratio: float) -> bool:
    has_amount = time.minutes > 0 and (len(time.tokens) > 1 or time.tokens == ("overnight",))
    return has_amount and _distance(time, minutes) <= math.log(ratio)


def _distance(time: Time, minutes: float) -> float:
    return abs(math.log(time.minutes / max(minutes, 0.01)))


def _replace_time(tokens: list[Token], unit: int, time: Time | None, needs_sign: bool) -> None:
    start, end = time_start(tokens[: unit + 1]), unit + 1
    if time:
        is_vague = not is_figure(time.tokens[0]) and tokens[start - 1] == "about"
        tokens[start - is_vague : end] = (
            ("for", *time.tokens) if is_vague and tokens[start - 2] != "for" else time.tokens
        )
        return
    while start and tokens[start - 1] in _BEFORE_TIME:
        start -= 1
    while tokens[end] in _AFTER_TIME and not (tokens[end] == "on" and tokens[end + 1] != "each"):
        end += 1
    if "until" in tokens[end : end + 3] and tokens[end] in (",", "or"):
        end = tokens.index("until", end)
    tokens[start:end] = ["until", "done"] if needs_sign and tokens[end] != "until" else []
    if tokens[start] == "," and (start == 0 or tokens[start - 1] in (*STOPS, STEP_END)):
        del tokens[start]
    stop = tokens.index(".", start)
    for at in reversed(range(start, stop)):
        if tokens[at : at + 2] == ["or", "until"] and "until" not in tokens[start:at]:
            del tokens[at - (tokens[at - 1] == ",") : at + 1]
            break


def _cooked_through(tokens: list[Token], food: int, brief: Brief) -> list[Token]:
    """Add a time of the case if the text falls a little short, or a test of doneness if the case has none."""
    course = follow(tokens)
    cooked, least = course[-1][0].cooked.get(food), brief.must_cook[food]
    if cooked is None or (cooked >= least and food not in brief.untimed):
        return tokens
    sentence, last_hot, setting, has_sign = 0, 0, COLD, False
    for flow, phrase in course[:-1]:
        is_timed = "until" in phrase.tokens or times_in(phrase.tokens) or setting == COLD
        if flow.is_cooking(phrase) and food in flow.worked_by(phrase) and is_timed:
            last_hot, setting = sentence, flow.setting(phrase)
            has_sign |= food in phrase.tokens and not _SIGNS.isdisjoint(phrase.tokens)
        sentence += "." in phrase.tokens
    start, end = [-1, *(at for at, token in enumerate(tokens) if token == ".")][last_hot : last_hot + 2]
    if cooked >= least:
        test: list[Token] = [".", "make", "sure", "that", "the", food, "is", "cooked", "through"]
        return tokens if has_sign else [*tokens[:end], *test, *tokens[end:]]

    *_, last_phrase = phrases_of(tokens[start + 1 : end + 1])
    is_open = "until" in last_phrase.tokens and not times_in(tokens[start + 1 : end])
    spare = _MOST_OVERCOOKING * least + 2
    enough = [
        time
        for own, time in brief.precedent.flesh_times
        if 0 <= cooked + time.minutes - least <= spare
        and ((is_open and own == setting) or time.minutes <= cooked / 2)
    ]
    if not enough:
        return tokens
    time = min(enough, key=lambda time: time.minutes)
    if is_open:
        return [*tokens[:end], ",", "about", *time.tokens, *tokens[end:]]
    return [
        *tokens[:end],
        ".",
        "bake" if setting == "bake" else "cook",
        "for",
        *time.tokens,
        "more",
        *tokens[end:],
    ]
