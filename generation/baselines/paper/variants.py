"""The paper's models, which differ only in what they are given."""

from typing import Literal, NamedTuple


class Variant(NamedTuple):
    """A model's name in the tables, what it reads of a history, and whether it is given every food."""

    label: str
    prior: Literal["techniques", "recipes", "names"] | None = None
    is_list_whole: bool = False


VARIANTS = {
    "enc-dec": Variant("Enc-Dec"),
    "prior-tech": Variant("Prior Tech", "techniques"),
    "prior-recipe": Variant("Prior Recipe", "recipes"),
    "prior-name": Variant("Prior Name", "names"),
    "enc-dec-whole": Variant("Enc-Dec, whole list", is_list_whole=True),
}
