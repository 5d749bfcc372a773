"""The verbs of recipes, the actions that they stand for, and the phrases that they start."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generation.linking import STEP_END, Token
from generation.words import word_set

#: The action of verbs that only bring foods together or move them, and so may stand for each other.
PUT = "put"
#: The action of verbs that do nothing by themselves.
IDLE = "idle"
_VERBS = {
    PUT: "add pour place put combine mix stir toss fill top garnish sprinkle season drizzle arrange lay "
    "transfer spoon scatter return divide finish decorate ladle drop tip close build complete dot swirl coat "
    "layer sandwich pile stack dress splash dust scoop measure moisten dampen wet empty tuck mound",
    IDLE: "serve cover uncover set remove take turn reduce lower increase raise bring continue repeat use "
    "prepare make let allow leave keep preheat taste adjust reserve flip discard store open scrape check",
    "cut": "cut chop dice slice mince halve quarter shred grate tear cube split flake crumble",
    "whisk": "whisk beat whip cream",
    "crush": "muddle crush mash pound bruise",
    "blend": "blend puree process pulse whizz blitz liquefy",
    "cook": "cook heat fry saute sear brown stir-fry deep-fry pan-fry sweat scramble wilt soften reheat",
    "melt": "melt warm",
    "boil": "boil simmer poach steam blanch braise stew hard-boil",
    "bake": "bake roast",
    "grill": "grill broil barbecue",
    "chill": "chill refrigerate",
    "rest": "rest stand sit cool marinate steep soak macerate rise infuse",
    "spread": "spread brush smear butter",
    "shape": "shape form roll flatten stretch",
    "rinse": "rinse wash",
    "dip": "dip dredge rim",
    "grease": "grease line oil spray",
    "trim": "trim core pit seed hull",
    "wrap": "wrap",
}
_OWN_ACTIONS = (
    "shake strain drain peel toast freeze microwave knead fold squeeze float rub sift press dissolve"
)
ACTIONS = {verb: action for action, verbs in _VERBS.items() for verb in verbs.split()} | {
    verb: verb for verb in _OWN_ACTIONS.split()
}
#: The actions that cook a raw food, and all that need heat.
COOKING = word_set("cook boil bake grill microwave")
HOT = COOKING | word_set("melt toast")

STOPS = (".", ";", ":")
PREPOSITIONS = word_set("in into with over on onto to until for from through between among atop around at")
_ADVERBS = word_set(
    "gently slowly gradually lightly finely thinly coarsely roughly carefully quickly immediately generously "
    "meanwhile thoroughly finally first now evenly briefly vigorously"
)
_JOINS = word_set(", and then or") | _ADVERBS
_PLACES = {"oven": "bake", "refrigerator": "chill", "fridge": "chill", "freezer": "freeze"}
_ACTING = frozenset({*ACTIONS, *_PLACES, "boiling"})
_FLAMES = word_set("low medium high medium-low medium-high moderate gentle")


class Phrase(NamedTuple):
    """A verb, or several in a row, and the tokens up to the next: "peel and dice the potatoes"."""

    tokens: tuple[Token, ...] = ()
    verbs: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    #: The places of the foods that it names.
    foods: frozenset[int] = frozenset()

    def is_verb(self, token: Token) -> bool:
        """Whether the token would be a verb here, as "slice" is not in "a slice"."""
        return token in ACTIONS and (not self.tokens or self.tokens[-1] in _JOINS)

    def is_ended_by(self, token: Token) -> bool:
        """Whether the token would start the next phrase."""
        if not self.verbs or not self.is_verb(token):
            return False
        return any(word not in _JOINS for word in self.tokens[self.tokens.index(self.verbs[-1]) + 1 :])

    def action_of(self, token: Token) -> str | None:
        """The action that the token would bring in, by a verb or as in "to a boil" and "in the oven"."""
        if token not in _ACTING:
            return None
        before = self.tokens[-1] if self.tokens else None
        if self.is_verb(token) or token in ("boil", "simmer"):
            return ACTIONS[str(token)]
        if before in ("to", "let", "it", "them") and ACTIONS.get(str(token)) in ("rest", "chill", "cook"):
            return ACTIONS[str(token)]
        if token in _PLACES and not {"in", "into"}.isdisjoint(self.tokens[-3:]) and before != "dutch":
            return _PLACES[str(token)]
        if token == "heat" and before in _FLAMES and "preheat" not in self.verbs:
            return "cook"
        return "boil" if token == "boiling" else None

    def plus(self, token: Token) -> "Phrase":
        """The phrase one token longer."""
        tokens, verbs, actions, foods = self
        if isinstance(token, int):
            return Phrase((*tokens, token), verbs, actions, foods | {token})
        if action := self.action_of(token):
            verbs = (*verbs, token) if self.is_verb(token) else verbs
            actions = actions if action in actions else (*actions, action)
        return Phrase((*tokens, token), verbs, actions, foods)


def phrases_of(tokens: Sequence[Token]) -> Iterator[Phrase]:
    """The phrases of some steps; the last of a clause has its stop.

    >>> [phrase.actions for phrase in phrases_of(["peel", "and", "dice", 0, "and", "fry", "."])]
    [('peel', 'cut'), ('cook',)]
    """
    phrase = Phrase()
    for token in tokens:
        if token == STEP_END:
            continue
        if phrase.is_ended_by(token):
            yield phrase
            phrase = Phrase()
        phrase = phrase.plus(token)
        if token in STOPS:
            yield phrase
            phrase = Phrase()
