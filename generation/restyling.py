"""Put a finished text into the cook's turns of phrase, with no change of meaning.

A case's wording outweighs the history's in the model, and left free to reword edited steps it loses
details. These few rewritings cannot.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generation.examples import Cooked
from generation.linking import Token, sentences_of
from generation.vocabulary import FOOD, Vocabulary

#: A turn is the cook's if their history has it this often, and this many times as often as the other.
_LEAST_USES = 2
_LEAST_RATIO = 3

_FOOD = r"#\d+"
_FOODS = rf"(?: (?:{_FOOD}|the|and|with|together|,))*(?: {_FOOD})(?: together)?"
_MIXING = "(?:mix|whisk|combine|beat|stir|toss|melt|heat|blend|shake)"
_VESSELS = "(?:bowl|skillet|saucepan|pan|pot|blender|shaker)"
_VESSEL = rf"in(?: an?)?(?: (?!the\b)[a-z]+){{0,2}} {_VESSELS}(?: over \S+ heat)?"
_TIME = r"\d+(?: to \d+)? (?:minutes?|hours?|seconds)"
_SIGN = r"until(?: (?!or\b|and\b|then\b)[a-z#][\w-]*)+"


class _Form(NamedTuple):
    """A way to say something, in tokens with spaces between. Both forms of a turn name the same parts."""

    pattern: str
    template: str


def _synonyms(one: str, other: str, rest: str) -> tuple[_Form, _Form]:
    first, second = (_Form(rf"(?<!\S){word}(?={rest})", word) for word in (one, other))
    return first, second


_TURNS = (
    (
        _Form(rf"^(?P<work>{_MIXING}{_FOODS}) (?P<vessel>{_VESSEL})(?= [.;]| until)", r"\g<work> \g<vessel>"),
        _Form(
            rf"^(?P<vessel>{_VESSEL}) , (?P<work>{_MIXING}{_FOODS})(?= [.;]| until)", r"\g<vessel> , \g<work>"
        ),
    ),
    (
        _Form(rf"for (?P<time>{_TIME}) (?:, )?(?P<sign>{_SIGN})(?= [.;])", r"for \g<time> , \g<sign>"),
        _Form(rf"(?P<sign>{_SIGN}) , about (?P<time>{_TIME})(?= [.;])", r"\g<sign> , about \g<time>"),
    ),
    (
        _Form(rf"(?P<list>{_FOOD} , {_FOOD}) and(?= {_FOOD})", r"\g<list> and"),
        _Form(rf"(?P<list>{_FOOD} , {_FOOD}) , and(?= {_FOOD})", r"\g<list> , and"),
    ),
    _synonyms("in a", "in", " (?:large|medium|small) "),
    _synonyms("put", "place", f" the| {_FOOD}"),
    _synonyms("mix", "combine", f" the| {_FOOD}"),
    _synonyms("chill", "refrigerate", " for| until| overnight"),
    _synonyms("frying pan", "skillet", " "),
)
_ARTICLE = re.compile(rf"(?<!\S)(?<!half )(?<!of )the (?={_FOOD}|oven\b)")
_NO_ARTICLE = re.compile(rf"(?<!\S)(?:{_MIXING}|add|place|pour|in|into|over|preheat) (?={_FOOD}|oven\b)")


def restyled(tokens: Sequence[Token], history: Iterable[Cooked], vocabulary: Vocabulary) -> tuple[Token, ...]:
    """The text with each turn of phrase that the history clearly prefers."""
    own = [
        0 if word == FOOD else vocabulary.words[word]
        for cooked in history
        for word in cooked.steps[1:-1].tolist()
    ]
    sentences = "\n".join(map(_spelt, sentences_of(own)))

    def prefers(wanted: str, other: str) -> bool:
        uses, others = (len(re.findall(pattern, sentences, re.MULTILINE)) for pattern in (wanted, other))
        return uses >= max(_LEAST_USES, _LEAST_RATIO * others)

    text = _spelt(tokens).replace(" . ", " .\n").replace("<step> ", "<step>\n")
    for turn in _TURNS:
        for wanted, other in (turn, turn[::-1]):
            if prefers(wanted.pattern, other.pattern):
                text = re.sub(other.pattern, wanted.template, text, flags=re.MULTILINE)
    if prefers(_NO_ARTICLE.pattern, _ARTICLE.pattern):
        text = _ARTICLE.sub("", text)
    return tuple(int(word[1:]) if word[0] == "#" else word.replace("_", " ") for word in text.split())


def _spelt(tokens: Iterable[Token]) -> str:
    return " ".join(f"#{token}" if isinstance(token, int) else token.replace(" ", "_") for token in tokens)
