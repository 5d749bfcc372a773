"""Case-based reasoning about recipes: queries, retrieval and adaptation, all scored by PSL rules."""

from cbr.answer import Answer, Change
from cbr.errors import Advice, NoAnswerError, QueryError
from cbr.fitting import Fit, fit_steps, plain_steps
from cbr.formats import from_json, to_json, to_xml
from cbr.query.files import read_queries
from cbr.query.foodlists import read_foods
from cbr.query.query import Query, parse_query
from cbr.reasoner import Reasoner
from cbr.retrieve.substitutes import Substitutes

__all__ = [
    "Advice",
    "Answer",
    "Change",
    "Fit",
    "NoAnswerError",
    "Query",
    "QueryError",
    "Reasoner",
    "Substitutes",
    "fit_steps",
    "from_json",
    "parse_query",
    "plain_steps",
    "read_foods",
    "read_queries",
    "to_json",
    "to_xml",
]
