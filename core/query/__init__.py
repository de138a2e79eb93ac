"""Queries: how one is written, which dispatches answer it, and how much a story is about it.

The site's `query.js` does the same in a browser, and a test holds the two together.
"""

from .folding import fold, searchable
from .matching import matches
from .relevance import relevance, weights
from .syntax import Query, loosened, parse_match, parse_phrases, parse_query

__all__ = [
    "Query",
    "fold",
    "loosened",
    "matches",
    "parse_match",
    "parse_phrases",
    "parse_query",
    "relevance",
    "searchable",
    "weights",
]
