"""Live feeds. httpx is imported only when there is something to fetch, and Beam never."""

from .cleaning import clean_feed_notes
from .feeds import fetch_feeds
from .options import FetchOptions
from .outcomes import Outcome
from .polling import Poll
from .reading import read_fetched, read_spooled
from .states import FeedState, load_states

__all__ = [
    "FeedState",
    "FetchOptions",
    "Outcome",
    "Poll",
    "clean_feed_notes",
    "fetch_feeds",
    "load_states",
    "read_fetched",
    "read_spooled",
]
