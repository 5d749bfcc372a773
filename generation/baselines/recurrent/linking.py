"""Turn a recipe's steps into the model's target: words, and pointers to the foods on its list.

The model is not told amounts, so the amounts in front of a food are taken out of the target too.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from generation.baselines.foods import DESCRIPTIONS, MEASURES, Food
from generation.baselines.words import WORDS, is_number, split_words
from ontologies.names import stem, stems

#: A word, or the place of a food on the list.
Token = str | int
STEP_END = "<step>"
#: In a case, a food that is not on the list.
ABSENT = "<food>"
T = TypeVar("T", bound=Token)


_NEVER_ALONE = frozenset(map(stem, WORDS["never_alone"]))
_ONLY_AT_FIRST = frozenset(map(stem, WORDS["only_at_first"]))
_FLAVOURS = frozenset(map(stem, WORDS["flavours"]))
_FLAVOURED = frozenset(map(stem, WORDS["flavoured"]))
_NUTS = stems("walnut pecan almond hazelnut cashew peanut pistachio")
_PARTS = stems("wedge slice wheel twist peel zest rind")
_AMOUNT_WORDS = MEASURES | {"of", "the", "to", "plus", "about"}


def link_steps(steps: Sequence[str], foods: Sequence[Food], *, keep_chat: bool = False) -> list[Token]:
    """The steps as one sequence, `STEP_END` between them, and without the author's chat unless it is kept.

    >>> link_steps(["Add 2 oz of gin."], [Food(("dry", "gin"))])
    ['add', 0, '.']
    """
    linker = _Linker(foods)
    tokens: list[Token] = []
    for step in steps:
        for sentence in sentences_of(split_words(step)):
            if keep_chat or WORDS["chat"].isdisjoint(sentence):
                tokens += linker.link(sentence)
        if tokens and tokens[-1] != STEP_END:
            tokens.append(STEP_END)
    unnamed = [place for place in range(len(foods)) if place not in linker.named]
    return _spell_out_ingredients(_without_amounts(tokens[:-1]), unnamed)


def relink(tokens: Sequence[Token], own: Sequence[Food], foods: Sequence[Food]) -> tuple[Token, ...]:
    """Steps that point at their `own` foods, made to point at the like ones of another list.

    >>> relink(["mix", 0, 1], [Food(("rum",)), Food(("lime", "juice"))], [Food(("lemon", "juice"))])
    ('mix', '<food>', 0)
    """
    olds, news = [food.key for food in own], [food.key for food in foods]
    likeness = [
        (old == new, old[-1] == new[-1], len(shared), -source, -place)
        for source, old in enumerate(olds)
        for place, new in enumerate(news)
        if (shared := set(old).intersection(new)) and (old[-1] == new[-1] or shared - _NEVER_ALONE)
    ]
    places: dict[int, Token] = {}
    for *_, source, place in sorted(likeness, reverse=True):
        if -place not in places.values():
            places.setdefault(-source, -place)
    return tuple(places.get(token, ABSENT) if isinstance(token, int) else token for token in tokens)


def sentences_of(tokens: Sequence[T]) -> list[list[T | str]]:
    """The sentences, each with its full stop."""
    runs = groupby(tokens, key=lambda token: token in (".", STEP_END))
    return [[*run, "."] for is_stop, run in runs if not is_stop]


class _Linker:
    """Links one recipe's sentences in order, as what was named before settles doubtful words."""

    def __init__(self, foods: Sequence[Food]) -> None:
        self.names = [food.key for food in foods]
        #: For each food that has been named, the number of its latest mention.
        self.named: dict[int, int] = {}
        self.foods_with: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            if name[-1] in _NUTS:
                self.foods_with.setdefault("nut", []).append(place)
            for word in dict.fromkeys(name):
                self.foods_with.setdefault(word, []).append(place)

    def link(self, words: list[str]) -> list[Token]:
        keys = [stem(word) for word in words]
        tokens: list[Token] = []
        at = 0
        while at < len(words):
            match = self._food_at(words, keys, at) if keys[at] in self.foods_with else None
            if match is None:
                tokens.append(words[at])
                at += 1
            else:
                place, length = match
                self.named[place] = 1 + max(self.named.values(), default=0)
                tokens.append(place)
                at += length
        return tokens

    def _food_at(self, words: list[str], keys: list[str], at: int) -> tuple[int, int] | None:
        """The food that most words from here on name, and their number."""
        if keys[at] in ("and", "of", "the", "a"):
            return None
        if keys[at] == "nut" and keys[at + 1] != "butter":
            return self.foods_with["nut"][0], 1
        places = [place for place in self.foods_with[keys[at]] if keys[at] in self.names[place]]
        if not places:
            return None
        is_looking_back = words[at + 1] == "mixture" or words[at - 1] == "remaining"
        matches = []
        for place in places:
            name = self.names[place]
            length = _run_length(keys, at, name)
            has_noun, is_new = keys[at + length - 1] == name[-1], place not in self.named
            # Of two cheeses that are in, "the cheese" is the later one.
            recency = self.named.get(place, 0)
            matches.append(
                (length, has_noun, is_new != is_looking_back, length == len(name), recency, -place)
            )
        length, has_noun, _, is_whole, _, place = max(matches)
        is_new = -place not in self.named
        word, following = keys[at], words[at + length]
        if length == 1:
            if words[at] in WORDS["verbs"] and (at == 0 or following in WORDS["after_verb"]):
                return None
            if not is_whole and word in _FLAVOURS and self.names[-place][-1] in _FLAVOURED:
                return None
            if not is_whole and (word in _NEVER_ALONE or (word in _ONLY_AT_FIRST and not is_new)):
                return None
        # A lime wedge is not the list's lime juice.
        if not has_noun and stem(following) in _PARTS and self.names[-place][-1] == "juice":
            return None
        return -place, length


def _run_length(keys: list[str], at: int, name: tuple[str, ...]) -> int:
    """How many words from `at` come from the name, in its order."""
    rest, length = iter(name), 0
    while keys[at + length] in rest:
        length += 1
    while length > 1 and keys[at + length - 1] in ("and", "of"):
        length -= 1
    return length


def _without_amounts(tokens: list[Token]) -> list[Token]:
    """ "1 cup of sugar" becomes "sugar", or "some sugar" if the remaining sugar comes later."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if isinstance(token, int) and (amount := _amount_at_end(kept)):
            is_part = kept[amount.start - 1] not in ("remaining", "the") and _remainder_follows(tokens, at)
            kept[amount] = ["some"] if is_part else []
        kept.append(token)
    return kept


def _amount_at_end(tokens: list[Token]) -> slice | None:
    """Where "about 2 cups of the" stands in "add about 2 cups of the chopped"."""
    end = len(tokens)
    while end and tokens[end - 1] in DESCRIPTIONS:
        end -= 1
    start = None
    for at in reversed(range(end)):
        word = tokens[at]
        if isinstance(word, int) or not (is_number(word) or word in _AMOUNT_WORDS):
            break
        if is_number(word) or word == "about" or (word in MEASURES and tokens[at - 1] == "remaining"):
            start = at
    return None if start is None else slice(start, end)


def _remainder_follows(tokens: list[Token], at: int) -> bool:
    later = (place for place in range(at + 1, len(tokens)) if tokens[place] == tokens[at])
    return any("remaining" in tokens[max(at, place - 4) : place] for place in later)


def _spell_out_ingredients(tokens: list[Token], unnamed: list[int]) -> list[Token]:
    """Name the foods that "all the ingredients" stands for, since the writer must name each one."""
    if not unnamed or tokens.count("ingredients") != 1:
        return tokens
    end = start = tokens.index("ingredients")
    while start and tokens[start - 1] in WORDS["whole_list_words"]:
        start -= 1
    if start == 0 or tokens[start - 1] in ("dry", "wet", "liquid") or is_number(str(tokens[start - 1])):
        return tokens
    if not {"except", "but"}.isdisjoint(tokens[end : end + 3]):
        return tokens
    listed: list[Token] = [token for place in unnamed for token in (",", place)][1:]
    if len(unnamed) > 1:
        listed[-2] = "and"
    return [*tokens[:start], "the", *listed, *tokens[end + 1 :]]
