"""The ways in which a query can go unanswered."""

from typing import NamedTuple


class QueryError(Exception):
    """A query, or a file it needs, cannot be used; the message says where and what to do."""


class Advice(NamedTuple):
    """One change to a query that has been tried, and gives an answer.

    Attributes:
        field: The field of `Query` to change.
        value: For "missing", its new number. For any other field, the names to leave out, parted by "|";
            "" for all of it.
        title: That of the recipe which the changed query gives.
        to_buy: The lines that must be bought for it, with their amounts.
    """

    field: str
    value: str
    title: str
    to_buy: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.field == "missing":
            return f"with --missing {self.value} there is {self.title!r}"
        return f"without {self.value.replace('|', ' and ') or 'the pantry'} there is {self.title!r}"


class NoAnswerError(Exception):
    """The query is well formed, but no recipe can meet it. `cause` says why, and `advice` what would do."""

    def __init__(self, cause: str, advice: tuple[Advice, ...] = ()) -> None:
        super().__init__(cause, advice)
        self.cause, self.advice = cause, advice

    def __str__(self) -> str:
        tried = "; ".join(map(str, self.advice))
        return (
            f"{self.cause}{'.' * (not self.cause.endswith('?'))} {tried[:1].upper()}{tried[1:]}"
            if tried
            else self.cause
        )


class UnfitError(Exception):
    """One case cannot be made to meet the query, so the next is tried. It never reaches a caller."""
