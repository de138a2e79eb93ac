"""The store: `Store` answers queries, and `Writer` makes changes. No other code knows its paths."""

from .as_input import archive_folders, is_derived_table, stores_among
from .carries import Carry
from .corrections import find_dispatches
from .health import problems
from .known_files import stamp_of
from .layout import digest_of, window_name, window_named
from .queries import Marker, Store
from .readers import Passed, Place, key_of, last_sent, read_place, save_place, save_sent
from .register import SHARDS, shard_of
from .retention import prune
from .search_index import refresh_search_index, search_tables
from .sites import known_sites, remember_site
from .stamps import archive_stamps, window_stamps
from .tables import DISPATCHES, SUMMARIES, to_rows
from .takedown import Takedown, find_versions, unmatched
from .tally import Tally
from .writer import Writer, writing

__all__ = [
    "DISPATCHES",
    "SHARDS",
    "SUMMARIES",
    "Carry",
    "Marker",
    "Passed",
    "Place",
    "Store",
    "Takedown",
    "Tally",
    "Writer",
    "archive_folders",
    "archive_stamps",
    "digest_of",
    "find_dispatches",
    "find_versions",
    "is_derived_table",
    "key_of",
    "known_sites",
    "last_sent",
    "problems",
    "prune",
    "read_place",
    "refresh_search_index",
    "remember_site",
    "save_place",
    "save_sent",
    "search_tables",
    "shard_of",
    "stamp_of",
    "stores_among",
    "to_rows",
    "unmatched",
    "window_name",
    "window_named",
    "window_stamps",
    "writing",
]
