"""A corpus of dispatches, as JSON Lines."""

import gzip
import json
from itertools import islice

FIELDS = ["id", "title", "text", "published", "url", "source", "language"]


def load(path, count):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [{field: row.get(field) or "" for field in FIELDS} for row in map(json.loads, islice(lines, count))]
