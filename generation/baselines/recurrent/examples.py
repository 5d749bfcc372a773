"""What the model reads and what it should write, for one recipe."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from generation.baselines.foods import Food, foods_in_list
from generation.baselines.recurrent.linking import Token, link_steps, relink
from generation.baselines.recurrent.traits import estimate_calories, kind_of
from generation.baselines.words import split_words
from generation.training.corpus import Entry
from generation.training.neighbours import is_copy
from ontologies.names import stem

if TYPE_CHECKING:
    from numpy import int16
    from numpy.typing import NDArray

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


def title_features(example: Example) -> list[Hashable]:
    """What makes recipes alike to the paper's nearest neighbour."""
    return [("kind", example.prompt.kind), *(("title", stem(word)) for word in example.prompt.title)]


def all_features(example: Example) -> list[Hashable]:
    foods = ((("food", food.key), ("noun", food.key[-1])) for food in example.prompt.foods)
    return [*title_features(example), *(feature for pair in foods for feature in pair)]


def without_copies(example: Example, others: Iterable[Example]) -> Iterator[Example]:
    return (other for other in others if not is_copy(example.entry, other.entry))


def as_case(other: Example, example: Example) -> tuple[Token, ...]:
    """The other recipe's steps, pointing at the example's foods."""
    return relink(other.target, other.prompt.foods, example.prompt.foods)
