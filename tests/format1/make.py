"""Wrote the stores beside it, of made-up news. It needs release 0.1.0, which writes format 1.

`whole` has six days. `pruned` has lost the dispatches of the first three, and `bare` their summaries too.
`private` is pruned like `pruned`, and is of a feed with a key in its address and its links.
"""

import json
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

import apache_beam as beam

from newsbeam.pipelines.cli import main
from newsbeam.transforms import UpdateStore
from tests.news import NOW, made_up_records, record
from tests.transforms.pipelines import local_pipeline

FRENCH = {"language": "fr", "title": "Le pain renchérit à Orvanne", "text": "Les boulangers relèvent leurs prix."}
RECORDS = [
    *(record(f"day{day}", day, topic="Ferries") for day in range(6)),
    record("pain", 1, **FRENCH),
    *made_up_records(3, stories=3, days=5),
    {"id": "blank"},
]
KEY = "Zq7xW2pLk9RtB4mN"
PRIVATE_FEED = {"feed": f"https://courier.example/rss?auth_key={KEY}", "feed_kind": "feed"}
PRIVATE = [
    *(
        record(f"day{day}", day, url=f"https://courier.example/{day}?auth_key={KEY}", **PRIVATE_FEED)
        for day in range(6)
    ),
    {"id": "blank", "url": f"https://courier.example/blank?auth_key={KEY}", **PRIVATE_FEED},
]
PRUNE = ["--keep-dispatches", "3d", "--now", "2031-03-09T00:00Z"]

if __name__ == "__main__":
    for name, flags in {
        "whole": None,
        "pruned": PRUNE,
        "bare": [*PRUNE, "--keep-summaries", "3d"],
        "private": PRUNE,
    }.items():
        with tempfile.TemporaryDirectory() as store:
            # Rows rather than a file, whose path the store would keep.
            with local_pipeline() as pipeline:
                (
                    pipeline
                    | beam.Create(PRIVATE if name == "private" else RECORDS)
                    | UpdateStore(store, now=datetime.fromisoformat(NOW))
                )
            assert not flags or main(["prune", store, *flags]) == 0
            assert json.loads(Path(store, "_store.json").read_text())["format_version"] == 1
            shutil.make_archive(str(Path(__file__).with_name(name)), "zip", store)
