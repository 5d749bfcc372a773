"""What the model reads and what it should write, for one recipe."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generation.corpus import Entry
from generation.foods import Food, foods_in_list
from generation.linking import Token, link_steps
from generation.traits import estimate_calories, kind_of
from generation.words import split_words

if TYPE_CHECKING:
    from numpy import int16
    from numpy.typing import NDArray

#: The paper's k: how many of a user's latest recipes the model attends to.
HISTORY_LENGTH = 20
_TITLE_LENGTH = 10
# The paper's limits on a recipe.
_MOST_FOODS = 20
MOST_TOKENS = 256

Title = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cooked:
    """A recipe of a user's history, with its steps as the vocabulary's ids from START to END."""

    title: Title
    steps: "NDArray[int16]"


@dataclass(frozen=True)
class Prompt:
    """The model's input.

    Attributes:
        history: The user's recipes, newest last.
        methods: The ways of cooking that the steps use, or None to leave them to the model.
        names_all: Whether the steps name every food. Many in the corpus do not; the writer asks that they do.
        case: The steps of a like recipe, pointing at these foods; () if there is none.
        is_case_close: Whether the case is known to be made in nearly the same way, as edited steps are.
    """

    title: Title
    foods: tuple[Food, ...]
    kind: str
    calories: str
    history: tuple[Cooked, ...] = ()
    methods: frozenset[str] | None = None
    names_all: bool = True
    case: tuple[Token, ...] = ()
    is_case_close: bool = False


@dataclass(frozen=True)
class Example:
    """A corpus recipe as a prompt, still without a history, and its target."""

    entry: Entry
    prompt: Prompt
    target: tuple[Token, ...]


def title_words(title: str) -> Title:
    """The words of a title that the model reads."""
    return tuple(word for word in split_words(title) if word[0].isalpha())[:_TITLE_LENGTH]


def make_examples(entries: Iterable[Entry]) -> list[Example]:
    """Examples of the entries that are within the limits of size."""
    examples = []
    for entry in entries:
        foods = tuple(foods_in_list(entry.ingredients))
        if not 2 <= len(foods) <= _MOST_FOODS:
            continue
        target = tuple(link_steps(entry.steps, foods))
        if not 6 <= len(target) <= MOST_TOKENS:
            continue
        prompt = Prompt(
            title_words(entry.title),
            foods,
            "drink" if entry.is_drink else kind_of(entry.title, entry.steps),
            entry.calories or estimate_calories(foods),
            names_all=set(range(len(foods))) <= set(target),
        )
        examples.append(Example(entry, prompt, target))
    return examples
