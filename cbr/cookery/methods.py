"""How each sort of food is prepared and cooked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from caselib.steps import Figure, Step
from ontologies.cooking import any_phrase, phrases

#: Verbs that only warm are timed as these families are.
_FAMILIES = {"toast": "grill", "melt": "cook", "microwave": "cook"}


@dataclass(frozen=True, eq=False)
class Method:
    """One entry of `methods.toml`, which says what the fields mean. A food with none has an empty name."""

    name: str = ""
    foods: Sequence[str] = ()
    minutes: Mapping[str, Sequence[float]] = field(default_factory=dict)
    done: str = ""
    core: float = 0
    signs: str = ""
    alone: str = ""
    keeps: bool = False
    whole: bool = False

    @cached_property
    def _signs(self) -> re.Pattern[str]:
        return re.compile(any_phrase(phrases(self.signs)), re.IGNORECASE)

    def signs_in(self, text: str) -> list[re.Match[str]]:
        """The words of a text that are said of this sort of food alone."""
        return list(self._signs.finditer(text))


NO_METHOD = Method()


def heat_of(step: Step) -> str:
    """The family of the last verb that applies heat; "" if there is none."""
    families = [each.family for each in step.actions if each.heats and each.verb != "preheat"]
    if not families:
        return ""
    family = _FAMILIES.get(families[-1], families[-1])
    is_in_the_oven = any(each.kind == "oven" for each in step.figures) or " oven" in step.text
    return family if family in ("boil", "bake", "grill") else "bake" if is_in_the_oven else "cook"


def duration(step: Step) -> Figure | None:
    """The longest time that a sentence gives."""
    times = (each for each in step.figures if each.kind == "duration" and not each.passing)
    return max(times, key=lambda figure: figure.value, default=None)
