"""A request's history as the model reads it."""

from collections.abc import Sequence
from functools import lru_cache

from caselib import Recipe
from generation.examples import HISTORY_LENGTH, Cooked, title_words
from generation.figures import in_model_units
from generation.foods import foods_in_list
from generation.linking import Token, link_steps
from generation.vocabulary import Vocabulary

#: Of each recipe, this much is read: about twice the longest in training.
_MOST_CHARACTERS = 2500
_MOST_LINES = 40


def read_history(recipes: Sequence[Recipe], vocabulary: Vocabulary) -> tuple[Cooked, ...]:
    """The latest recipes' titles and steps."""
    return tuple(
        vocabulary.cooked(
            title_words(recipe.title),
            _linked(
                "\n".join(recipe.steps)[:_MOST_CHARACTERS],
                tuple(line.text for line in recipe.ingredients[:_MOST_LINES]),
            ),
        )
        for recipe in recipes[-HISTORY_LENGTH:]
    )


# A cook's history comes again with each of their requests.
@lru_cache(maxsize=2000)
def _linked(steps: str, lines: tuple[str, ...]) -> tuple[Token, ...]:
    return tuple(link_steps(in_model_units(steps.split("\n"))[0], foods_in_list(lines)))
