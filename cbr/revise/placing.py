"""Where in the steps a food goes that they do not name yet: at the stage where like recipes put it."""

import re
from collections.abc import Sequence

from caselib import Ingredient
from caselib.lines.measures import is_garnish
from caselib.steps import Reference, Span, Step
from cbr.cases.case import Case
from cbr.cookery.methods import duration, heat_of
from cbr.reuse.cutting import are_joined, patched, phrase_of
from cbr.reuse.edits import Edit
from cbr.reuse.refitting import method_of
from cbr.revise.names import name_of, the

_EVERYTHING = re.compile(
    r"\b(?:(?:all(?: of)?(?: the)?|the|remaining|other) ingredients|everything)(?: together)?\b"
    r"(?=[,.;]|$| (?:in|into|to|with|and|until|well|over|just)\b)",
    re.IGNORECASE,
)
#: Steps that count the lines, or set some apart, may not mean this one by "the ingredients".
_SOME_ONLY = re.compile(
    r"\b(?:first|next|last) \w+ ingredients|\b(?:dry|wet|dressing) ingredients", re.IGNORECASE
)
#: The verbs that bring foods together.
_MIXING = ("put", "whisk", "fold", "shake", "blend", "sift")


class Placer:
    """Changes a case's edited sentences in place. `steps` holds a list of them for each step."""

    def __init__(self, case: Case, steps: list[list[str]]) -> None:
        self._case, self._cookery, self._steps = case, case.cookery, steps

    def name_all(self, lines: Sequence[Ingredient], wanted: Sequence[Ingredient]) -> None:
        """For foods that took the place of ones which no step named. Only the wanted ones must be named."""
        if lines and not self._included(lines):
            for line in wanted:
                self.add(Edit(None, (line,)))

    def add(self, edit: Edit) -> None:
        case, (line,) = self._case, edit.new
        method, precedent = method_of(case, line), edit.precedent
        is_heated = case.is_raw(line) or bool(precedent and precedent.case.reading.cooks(precedent.food))
        is_heap = case.kind in ("drink", "salad", "sandwich")
        if case.kind == "drink":
            if not (self._beside_a_peer(line) or (self._mixes_in(line) and self._included([line]))):
                self._at_the_end(self._in_a_drink(line))
        elif self._beside_a_peer(line) or (is_heated and not is_heap and self._on_the_heat(line)):
            return
        elif case.is_raw(line):
            self._steps.insert(0, [method.alone.format(the(case, [line]))])
            self._at_the_end(self._course_step(line))
        elif not (is_heap and self._included([line])):
            self._at_the_end(self._course_step(line))

    def _sentences(self) -> list[tuple[int, int, Step]]:
        read = self._case.reading.read
        return [
            (at, place, read(text)) for at, step in enumerate(self._steps) for place, text in enumerate(step)
        ]

    def _is_peer(self, line: Ingredient, food: str) -> bool:
        """Whether the recipe treats this food as the new one must be treated."""
        case, cookery = self._case, self._cookery
        if case.kind == "drink":
            is_base = cookery.jobs.of(food).form == "poured" and not cookery.is_in("poured-apart", food)
            return is_base and self._mixes_in(line) and not cookery.is_in("poured-apart", line.food)
        if case.is_raw(line):
            return (
                cookery.method(food) is cookery.method(line.food) and food in case.foods and case.cooks(food)
            )
        shared = cookery.groups(food) & cookery.groups(line.food)
        peers = ("mix-in", "dresses", "tossed") if case.kind == "salad" else ("mix-in",)
        return not shared.isdisjoint(peers) or (bool(case.job(food)) and case.job(food) in shared)

    def _beside_a_peer(self, line: Ingredient) -> bool:
        """Name the food where one that is treated alike goes in."""
        for at, place, read in self._sentences():
            for action in (each for each in read.actions if each.heats or each.family in _MIXING):
                foods = (read.foods[index] for index in (*action.objects, *action.others))
                peer = next(
                    (
                        each
                        for each in foods
                        if each.form == "noun" and self._is_peer(line, (*each.listed, each.mention.food)[0])
                    ),
                    None,
                )
                if peer and action.clause.start <= peer.span.start:
                    self._steps[at][place] = _joined(read, peer, name_of(self._case, line))
                    return True
        return False

    def _on_the_heat(self, line: Ingredient) -> bool:
        """Into the batter, into the pot for as long as it needs, or into the pan."""
        case, sentences = self._case, self._sentences()
        method, name = method_of(case, line), the(case, [line])
        heats = {
            family: [each for each in sentences if heat_of(each[2]) == family]
            for family in ("bake", "boil", "cook")
        }
        if heats["bake"] and not case.is_raw(line):
            mixing = [
                each for each in sentences[: sentences.index(heats["bake"][-1])] if self._is_mixing(each[2])
            ]
            if mixing:
                job = case.scales.jobs.of(line.food)
                verb = "Fold" if job.cut or job.plural else "Mix"
                self._steps[mixing[-1][0]].insert(
                    mixing[-1][1] + 1,
                    f"{verb} in {name}.",
                )
                return True
        is_blended = case.kind == "soup" and any(
            action.family == "blend" for _, _, read in sentences for action in read.actions
        )
        if is_blended and not self._cookery.groups(line.food).isdisjoint(("staple", "centrepiece")):
            return False
        done = f", until {method.done}" if method.done and case.is_raw(line) else ""
        pots = [each for each in heats["boil"] if not self._is_drained(sentences, each)]
        if pots and ("boil" in method.minutes or not case.is_raw(line)):
            at, place, read = max(pots, key=lambda each: each[2].minutes)
            least, figure = method.minutes.get("boil", (0,))[0], duration(read)
            if figure and least and figure.value > 2 * least:
                self._steps[at].insert(place + 1, f"Add {name} for the last {least:g} minutes.")
            elif least > (figure.value if figure else 0):
                self._steps[at].insert(place + 1, f"Add {name} and simmer for {least:g} minutes more{done}.")
            else:
                self._steps[at].insert(
                    place + any(each.objects for each in read.actions[:1]) * (not least and not figure),
                    f"Add {name}.",
                )
            return True
        if heats["cook"] and ("cook" in method.minutes or not case.is_raw(line)):
            at, place, _ = next(
                (
                    each
                    for each in heats["cook"]
                    if any(
                        action.objects and action.verb not in ("heat", "melt") for action in each[2].actions
                    )
                ),
                heats["cook"][0],
            )
            least = method.minutes.get("cook", (1,))[0]
            self._steps[at].insert(
                place + 1, f"Add {name} and cook for {least:g} minute{'s' * (least > 1)}{done}."
            )
            return True
        return False

    def _is_mixing(self, read: Step) -> bool:
        mixing = self._cookery.table("methods")["mixing"].split()
        return bool(read.foods) and any(each.verb in mixing for each in read.actions)

    def _is_drained(self, sentences: list[tuple[int, int, Step]], pot: tuple[int, int, Step]) -> bool:
        """A pot of pasta water is no place for a new food."""
        at = sentences.index(pot)
        return any(
            action.family == "drain" for _, _, read in sentences[at : at + 3] for action in read.actions
        )

    def _mixes_in(self, line: Ingredient) -> bool:
        return self._in_a_drink(line) == self._course_step(line)

    def _included(self, lines: Sequence[Ingredient]) -> bool:
        """Name the foods where a step says "all the ingredients"."""
        texts = [(at, place, text) for at, step in enumerate(self._steps) for place, text in enumerate(step)]
        for at, place, text in [] if any(_SOME_ONLY.search(text) for *_, text in texts) else texts:
            if found := _EVERYTHING.search(text):
                comma = "," * text.startswith(" ", found.end())
                self._steps[at][place] = patched(
                    text, [(Span(found.end(), found.end()), f", including {the(self._case, lines)}{comma}")]
                )
                return True
        return False

    def _at_the_end(self, sentence: str) -> None:
        """Before the steps that only serve, chill or close what is made. A garnish comes after a stir."""
        steps, words = self._steps, self._cookery.words
        end = len(steps)
        while end > 1 and words("methods", "serving").match(" ".join(steps[end - 1])):
            end -= 1
        if self._case.kind == "sandwich":
            closing = [
                (at, place)
                for at, step in enumerate(steps)
                for place, text in enumerate(step)
                if words("methods", "closing").search(text)
            ]
            if closing and closing[-1][1]:
                steps[closing[-1][0]].insert(closing[-1][1], sentence)
                return
            end = min(end, closing[-1][0] or end) if closing else end
        steps.insert(end, [sentence])

    def _course_step(self, line: Ingredient) -> str:
        cookery, name = self._cookery, the(self._case, [line])
        is_side = cookery.is_in("side", line.food) and self._case.kind not in ("salad", "sandwich")
        return f"Serve with {name}." if is_side else cookery.course(self._case.kind).add.format(name)

    def _in_a_drink(self, line: Ingredient) -> str:
        cookery, name = self._cookery, the(self._case, [line])
        if cookery.is_in("weightless", line.food):
            return f"Add {name}."
        is_solid = cookery.jobs.of(line.food).form == "counted" or (
            line.unit in ("", "leaf") and line.quantity is not None
        )
        if is_solid or (is_garnish(line, "drink") and line.unit not in ("dash", "drop", "pinch")):
            return f"Garnish with {name}."
        return f"Top with {name}." if cookery.is_in("bubbly", line.food) else self._course_step(line)


def _joined(read: Step, peer: Reference, name: str) -> str:
    """The sentence with one more name in the list that has this food."""
    text, phrase = read.text, phrase_of(read.text, peer.span)
    others = [phrase_of(text, each.span) for each in read.foods if each is not peer]
    if any(are_joined(text, phrase, other) for other in others):
        return patched(text, [(Span(phrase.end, phrase.end), f", {name}")])
    if previous := next((other for other in others if are_joined(text, other, phrase)), None):
        return patched(text, [(Span(previous.end, previous.end), f", {name}")])
    return patched(text, [(Span(phrase.end, phrase.end), f" and {name}")])
