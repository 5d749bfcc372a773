"""Edited steps as stages, which a text may word in its own way but must go through in order."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generation.actions import ACTIONS, HOT, IDLE, PREPOSITIONS, PUT, Phrase, phrases_of
from generation.figures import Time, is_figure, is_temperature, times_in
from generation.flow import GLASSES, VESSELS
from generation.linking import ABSENT, Token
from generation.words import word_set


class Word(NamedTuple):
    """A word that no other can stand for: a vessel, a temperature, "until"."""

    text: str


#: What a stage needs: a food's place, an action, a word or a time.
Need = int | str | Word | Time

_COLLECTIVE = word_set("ingredients ingredient everything all whole")
_KEY_WORDS = VESSELS | GLASSES | word_set("until aside without not side down slowly ice water")
_QUALIFIERS = word_set("half rest remaining chilled cold hot tall")
#: Words that change nothing of what is to be done.
PLAIN = word_set(
    ". , ; the a an and then in into with over to of together well add pour place put combine mix serve "
    "immediately about for"
)
#: What else a stage may say if it has one of these actions or words.
_SUITED = {
    "shake": word_set("cocktail shaker cover vigorously until chilled outside has frosted fill"),
    "strain": word_set("chilled"),
    "blend": word_set("blender until smooth cover"),
    "whisk": word_set("bowl small until smooth"),
    "chill": word_set("cover refrigerator"),
    "bake": word_set("oven"),
    "glass": word_set("fill top"),
    "garnish": word_set("garnish"),
    "decorate": word_set("garnish"),
    "bowl": word_set("large medium small stir"),
}


@dataclass
class Stage:
    """Foods, then what is done with them, in what, for how long and how hot.

    Attributes:
        words: How often the edited steps have each token here.
        qualifiers: For a food or a glass, the word that must come shortly before it: "half", "tall".
        spare: Foods that they leave out, and that may come here.
    """

    needs: list[Need] = field(default_factory=list)
    words: Counter[Token] = field(default_factory=Counter)

    qualifiers: dict[Token, Token] = field(default_factory=dict)
    spare: frozenset[int] = frozenset()

    @property
    def is_hot(self) -> bool:
        """Whether it uses heat."""
        return not HOT.isdisjoint(self.needs)

    def allows(self, token: Token, times: int) -> bool:
        """Whether the token may come so many times here. It keeps a text from splicing or padding steps."""
        if token in PLAIN or times <= self.words[token]:
            return True
        if times > 1:
            return False
        if token in ("chill", "refrigerate", "cut", "blend"):
            return ACTIONS[str(token)] in self.needs
        return any(
            token in words and (key in self.words or key in self.needs) for key, words in _SUITED.items()
        )


def is_garbled(tokens: Sequence[Token], foods: int, is_rare: Callable[[Token], bool]) -> bool:
    """Whether the steps are too broken to follow, as machine-translated ones can be."""
    rare = sum(map(is_rare, tokens))
    is_incomplete = _COLLECTIVE.isdisjoint(tokens) and not set(range(foods)).issubset(tokens)
    return ABSENT in tokens or is_incomplete or rare >= max(3, 0.08 * len(tokens))


def make_plan(tokens: Sequence[Token], foods: int, *, is_drink: bool) -> list[Stage]:
    """A stage ends with each action, time, glass or sentence.

    Foods that the steps do not name join the stage that speaks of all the ingredients, if there is one;
    else they may come anywhere.
    The final stage has no needs: it holds the words that may follow the rest.
    """
    stages = [Stage()]
    for phrase in phrases_of(tokens):
        stage, needs = stages[-1], _needs(phrase, is_drink)
        is_over = phrase.tokens[-1] == "."
        if is_over and not is_drink and PUT in phrase.actions and not (needs or stage.needs):
            needs = [PUT]
        stage.needs = list(dict.fromkeys([*stage.needs, *needs]))
        stage.words.update(phrase.tokens)
        stage.qualifiers |= _qualifiers(phrase.tokens)
        if any(closes(need) for need in needs) or (is_over and stage.needs):
            stages.append(Stage())

    def weight(stage: Stage) -> tuple[bool, int]:
        return not _COLLECTIVE.isdisjoint(stage.words), sum(isinstance(need, int) for need in stage.needs)

    main = max(stages, key=weight)
    unnamed = frozenset(range(foods)).difference(tokens)
    spare = frozenset() if weight(main)[0] else unnamed
    for place in sorted(unnamed - spare):
        main.needs.append(place)
        main.words[place] = 1
    if stages[-1].needs:
        stages.append(Stage())
    if is_drink and GLASSES.isdisjoint(tokens):
        stages[-1].words["glass"] = 1
    for stage in stages:
        stage.spare = spare
    return stages


def _needs(phrase: Phrase, is_drink: bool) -> list[Need]:
    actions = [action for action in phrase.actions if action not in (PUT, IDLE)]
    if "cook" in actions and not {"boil", "bake", "grill", "melt"}.isdisjoint(actions):
        actions.remove("cook")
    tokens, given = (".", *phrase.tokens, "."), list[Need]()
    for before, token, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if isinstance(token, int):
            given.append(token)
        elif (
            is_temperature(token)
            or (token in _KEY_WORDS and before not in ("or", ABSENT))
            or (is_drink and token in ("stir", "garnish"))
            or (is_drink and token == "pour" and following in PREPOSITIONS)
        ):
            given.append(Word(token))
    return [*given, *actions, *times_in(phrase.tokens)]


def _qualifiers(tokens: Sequence[Token]) -> dict[Token, Token]:
    found: dict[Token, Token] = {}
    waiting: Token | None = None
    for token in tokens:
        if waiting is not None and (isinstance(token, int) or token in GLASSES):
            found[token] = waiting
        if token not in ("of", "the"):
            waiting = token if token in _QUALIFIERS or is_figure(token) else None
    return found


def closes(need: Need) -> bool:
    """Whether the need is the last thing in its stage."""
    if isinstance(need, Word):
        return need.text in GLASSES or need.text in ("stir", "garnish")
    return not isinstance(need, int)
