"""The contest's mixology challenge: one limited list of foods, which holds for every query."""

from dataclasses import replace

from cbr import Query, Reasoner


def limited(query: Query, foods: tuple[str, ...] | None, reasoner: Reasoner, missing: int = 0) -> Query:
    """The query, using only these foods and `missing` others. Its own `a=` can only narrow that."""
    if foods is None:
        return query
    if query.have is not None:
        # Each list may name a food more generally than the other does: rum, and white rum.
        listed, own = (reasoner.constraints(Query(have=names)) for names in (foods, query.have))
        both = (*(own.have or ()), *(listed.have or ()))
        foods = tuple(food for food in both if not listed.objection(food) and not own.objection(food))
    # The answer goes on showing the query as the jury put it.
    return replace(query, have=foods, missing=missing, text=str(query) or " ")
