"""Wrote the three stores beside it, of made-up news. It needs release 0.1.0, which writes format 1.

`whole` has six days. `pruned` has lost the dispatches of the first three, and `bare` their summaries too.
"""

import shutil
import tempfile
from datetime import datetime
from pathlib import Path

import apache_beam as beam

from newsbeam.pipelines.cli import main
from newsbeam.transforms import UpdateStore
from newsbeam.transforms.io.store.layout import FORMAT_VERSION
from tests.news import NOW, made_up_records, record
from tests.transforms.pipelines import local_pipeline

FRENCH = {"language": "fr", "title": "Le pain renchérit à Orvanne", "text": "Les boulangers relèvent leurs prix."}
RECORDS = [
    *(record(f"day{day}", day, topic="Ferries") for day in range(6)),
    record("pain", 1, **FRENCH),
    *made_up_records(3, stories=3, days=5),
    {"id": "blank"},
]
PRUNE = ["--keep-dispatches", "3d", "--now", "2031-03-09T00:00Z"]

if __name__ == "__main__":
    assert FORMAT_VERSION == 1
    for name, flags in {"whole": None, "pruned": PRUNE, "bare": [*PRUNE, "--keep-summaries", "3d"]}.items():
        with tempfile.TemporaryDirectory() as store:
            # Rows rather than a file, whose path the store would keep.
            with local_pipeline() as pipeline:
                pipeline | beam.Create(RECORDS) | UpdateStore(store, now=datetime.fromisoformat(NOW))
            assert not flags or main(["prune", store, *flags]) == 0
            shutil.make_archive(str(Path(__file__).with_name(name)), "zip", store)
