"""The store: `Store` answers queries, and `Writer` makes changes. No other code knows its paths."""

from .carries import Carry
from .known_files import stamp_of
from .layout import window_name, window_named
from .queries import Marker, Store
from .register import SHARDS, shard_of
from .retention import prune
from .sites import known_sites, remember_site
from .tables import DISPATCHES, SUMMARIES, to_rows
from .tally import Tally
from .writer import Writer, writing

__all__ = [
    "DISPATCHES",
    "SHARDS",
    "SUMMARIES",
    "Carry",
    "Marker",
    "Store",
    "Tally",
    "Writer",
    "known_sites",
    "prune",
    "remember_site",
    "shard_of",
    "stamp_of",
    "to_rows",
    "window_name",
    "window_named",
    "writing",
]
