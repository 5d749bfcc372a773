"""Find the listed foods in known steps by what they are, and not only by how they are spelt."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from generation.actions import ACTIONS, HOT
from generation.figures import UNITS
from generation.flow import MADE
from generation.foods import Food
from generation.linking import ABSENT, STEP_END, Token, link_steps
from generation.listing import Listed
from generation.words import split_words, word_set
from ontologies import Ontology
from ontologies.names import stem

#: Put before a word, it hides the word from `link_steps`.
_MASK = "ǃ"
_PARTS = word_set("juice zest peel rind yolk yolks white whites")
_AS_THEY_ARE = ("Water", "Ice")


class Name(NamedTuple):
    """What the steps call a food: by its own name, or by its class."""

    text: str
    is_general: bool


def point_at_foods(
    steps: Sequence[str], foods: Sequence[Listed], ontology: Ontology
) -> tuple[list[Token], dict[int, Name]]:
    """The steps as tokens, with `ABSENT` for an unlisted food; and each food's name in the steps."""
    mentions = [ontology.mentions(step) for step in steps]
    named = {mention.food for found in mentions for mention in found}
    spellings: dict[int, Name] = {}

    def rewritten(food: str, text: str, before: str) -> str:
        words = split_words(text)
        same = [at for at, listed in enumerate(foods) if listed.food == food]
        if same:
            if len(same) > 1:
                return text
            spellings.setdefault(same[0], Name(text, is_general=False))
            return foods[same[0]].name
        kinds = [listed for listed in foods if ontology.is_a(listed.food, food)]
        unnamed = [listed.name for listed in kinds if listed.food not in named]
        if len(kinds) == 1 and not ontology.is_group(food):
            spellings.setdefault(foods.index(kinds[0]), Name(text, is_general=True))
        if unnamed and (len(unnamed) == 1 or ontology.is_group(food) or text.endswith("s")):
            return " and ".join(filter(None, (", ".join(unnamed[:-1]), unnamed[-1])))
        if MADE.issuperset(words) or (not kinds and any(ontology.is_a(food, free) for free in _AS_THEY_ARE)):
            return _masked(words)
        if kinds:
            return text
        for listed in foods:
            if ontology.is_a(food, listed.food):
                return listed.name
            if words[-1] in _PARTS and len(words) > 1 and ontology.find(" ".join(words[:-1])) == listed.food:
                return f"{listed.name} {_masked(words[-1:])}"
            if _PARTS.issuperset(words) and ontology.contains(food, listed.food):
                return _masked(words)
        for listed in foods:
            is_sibling = ontology.ancestors(food)[:1] == ontology.ancestors(listed.food)[:1]
            shares_word = not listed.words.isdisjoint(words) or ontology.is_a(food, "Bread")
            if listed.food not in named and (
                (is_sibling and shares_word) or set(split_words(listed.name)) <= set(words)
            ):
                return listed.name
        stems = set(map(stem, words))
        is_shortened = any(stems <= set(map(stem, listed.words)) for listed in foods)
        return text if is_shortened and not before.endswith("salt and ") else _MASK

    texts = []
    for step, found in zip(steps, mentions, strict=True):
        for food, start, end in reversed(found):
            step = f"{step[:start]}{rewritten(food, step[start:end], step[:start])}{step[end:]}"
        texts.append(step)
    # "Cane sugar syrup" may be found as two names of one food.
    tokens = [token for token, _ in groupby(link_steps(texts, as_named(foods), keep_chat=True))]
    return [
        token if isinstance(token, int) else token.replace(_MASK, "") or ABSENT for token in tokens
    ], spellings


def without_absent(tokens: Sequence[Token]) -> list[Token]:
    """The steps less each unlisted food that is one of several, and each sentence about no other food."""
    kept: list[Token] = []
    sentence: list[Token] = []
    for at, token in enumerate(tokens):
        following = tokens[at + 1 : at + 2]
        if (
            token == ABSENT
            and sentence[-1:] in (["and"], ["or"], [","])
            and following in (["."], [","], ["and"])
        ):
            sentence.pop()
        elif token == STEP_END:
            kept += [token] if kept[-1:] == ["."] else []
        elif token != ".":
            sentence.append("," if token == ":" else token)
        else:
            is_foreign = ABSENT in sentence and not any(isinstance(word, int) for word in sentence)
            is_aside = is_foreign and not any(
                word in UNITS or ACTIONS.get(str(word)) in HOT for word in sentence
            )
            kept += [] if is_aside else [*sentence[: -1 if sentence[-1:] == [","] else None], token]
            sentence = []
    return kept[:-1] if kept[-1:] == [STEP_END] else kept


def as_named(foods: Sequence[Listed]) -> list[Food]:
    """The foods by the names that the steps will use."""
    return [Food(tuple(split_words(food.name))) for food in foods]


def _masked(words: Sequence[str]) -> str:
    return " ".join(_MASK + word for word in words)
