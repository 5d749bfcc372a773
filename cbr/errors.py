"""The ways in which a query can go unanswered."""


class QueryError(Exception):
    """A query, or a file it needs, cannot be used; the message says where and what to do."""


class NoAnswerError(Exception):
    """The query is well formed, but no recipe can meet it; the message says why."""


class UnfitError(Exception):
    """One case cannot be made to meet the query, so the next is tried. It never reaches a caller."""
