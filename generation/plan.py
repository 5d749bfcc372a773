"""Edited steps as stages, which a text may word in its own way but must go through in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from generation.actions import IDLE, PUT, Phrase, phrases_of
from generation.figures import Time, is_temperature, times_in
from generation.linking import Token
from generation.words import word_set

#: What a stage needs: a food's place, an action, a temperature's token or a time.
Need = int | str | Time
_COLLECTIVE = word_set("ingredients ingredient everything all juices fruits fruit vegetables")


@dataclass
class Stage:
    """Foods, then what is done with them, for how long and how hot."""

    needs: list[Need] = field(default_factory=list)
    words: set[Token] = field(default_factory=set)

    @property
    def foods(self) -> list[int]:
        """The places of its foods."""
        return [need for need in self.needs if isinstance(need, int)]


def make_plan(tokens: Sequence[Token], foods: int, last: frozenset[int], *, is_drink: bool) -> list[Stage]:
    """A stage ends with each action or time and, except in a drink, with each sentence.

    Foods that the steps do not name join the main stage, or the final one if they are among `last`.
    """
    stages = [Stage()]
    for phrase in phrases_of(tokens):
        stage, needs = stages[-1], _needs(phrase)
        is_closed = any(not isinstance(need, int) and not _is_heat_setting(need) for need in needs)
        if not is_drink and phrase.tokens[-1] == "." and PUT in phrase.actions and not (needs or stage.needs):
            needs = [PUT]
        stage.needs = list(dict.fromkeys([*stage.needs, *needs]))
        stage.words.update(phrase.tokens)
        if is_closed or (not is_drink and phrase.tokens[-1] == "." and stage.needs):
            stages.append(Stage())
    main = max(stages, key=lambda stage: (not _COLLECTIVE.isdisjoint(stage.words), len(stage.foods)))
    for place in set(range(foods)).difference(tokens):
        (stages[-1] if place in last else main).needs.append(place)
    return [stage for stage in stages if stage.needs]


def _needs(phrase: Phrase) -> list[Need]:
    actions = [action for action in phrase.actions if action not in (PUT, IDLE)]
    if len(actions) > 1 and "cook" in actions and not {"boil", "bake", "grill", "melt"}.isdisjoint(actions):
        actions.remove("cook")
    given = (token for token in phrase.tokens if isinstance(token, int) or is_temperature(token))
    return [*given, *actions, *times_in(phrase.tokens)]


def _is_heat_setting(need: Need) -> bool:
    return isinstance(need, str) and is_temperature(need)
