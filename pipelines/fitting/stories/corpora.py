"""Corpora for fitting and measuring stories. A dispatch's `topic` holds its true story, and is empty if unknown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from csv import DictReader, excel_tab
from datetime import datetime
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from ....core.model import Dispatch, Window
from ....core.settings import Settings
from ....core.stories import profile
from ...corpora import read_json_lines

Corpus = Sequence[Dispatch]

FITTED_SHARE = 0.6
CROWDED = 50  # dispatches a day


def read_corpus(path: Path) -> list[Dispatch]:
    """JSON Lines of `id`, `title`, `text`, `language`, `published`, `source` and perhaps `story`; earliest first."""
    return sorted(read_json_lines(str(path), _dispatch), key=lambda one: (one.published, one.dispatch_id))


def _dispatch(record: Any) -> Dispatch:
    texts: dict[str, Any] = {name: record.get(name) or "" for name in ("title", "text", "source")}
    published = datetime.fromisoformat(record["published"])
    return Dispatch(
        record["id"], language=record["language"], topic=record.get("story") or "", published=published, **texts
    )


def labelled_runs(piles: Sequence[Corpus]) -> list[Corpus]:
    """The runs of days that `model_labelled.tsv` picks from the piles, by id, and tells the stories of."""
    with files(__package__).joinpath("model_labelled.tsv").open(encoding="utf-8") as file:
        labels = {line["id"]: line for line in DictReader(file, dialect=excel_tab)}
    runs = defaultdict(list)
    for one in chain.from_iterable(piles):
        if label := labels.get(one.dispatch_id):
            runs[label["run"]].append(one._replace(topic=label["story"]))
    return list(filter(is_labelled, runs.values()))


def on_other_days(piles: Sequence[Corpus], labelled: Sequence[Corpus]) -> list[Corpus]:
    """The piles without the labelled days, which must be as new to the model as the news to come."""
    days = {(one.language, one.published.date()) for corpus in labelled for one in corpus}
    return list(
        filter(None, ([one for one in pile if (one.language, one.published.date()) not in days] for pile in piles))
    )


def is_labelled(corpus: Corpus) -> bool:
    return any(one.topic for one in corpus)


def is_crowded(corpus: Corpus) -> bool:
    return len(corpus) >= CROWDED * len({one.published.date() for one in corpus})


def split_by_date(corpus: Corpus) -> tuple[list[Dispatch], list[Dispatch]]:
    """The earlier dates, to fit on, and the later ones, to check on."""
    cut = corpus[int(FITTED_SHARE * len(corpus))].published
    return [one for one in corpus if one.published < cut], [one for one in corpus if one.published >= cut]


def profiled_windows(corpus: Corpus, settings: Settings) -> Iterator[tuple[Window, pa.Table]]:
    rows = defaultdict(list)
    for row, one in enumerate(corpus):
        rows[settings.calendar.window_of(one.published)].append(row)
    profiles = profile(corpus, settings)
    for window in sorted(rows):
        yield window, profiles.take(rows[window])
