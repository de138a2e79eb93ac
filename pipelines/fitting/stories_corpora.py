"""Corpora for fitting and measuring stories. A dispatch's `topic` holds its true story, and is empty if unknown."""

import gzip
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

import pyarrow as pa

from ...core.model import Dispatch, Window
from ...core.settings import Settings
from ...core.stories import profile

FITTED_SHARE = 0.6
TEASER_WORDS = (0, 15, 25, 35, 50, 100, 100, 400)
_DAY = timedelta(days=1)


def read_corpus(path: Path) -> list[Dispatch]:
    """JSON Lines of `id`, `title`, `text`, `language`, `published` and perhaps `story`; earliest first."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        dispatches = [
            Dispatch(
                dispatch_id=record["id"],
                title=record["title"],
                text=record["text"],
                language=record["language"],
                topic=record.get("story", ""),
                published=datetime.fromisoformat(record["published"]),
            )
            for record in map(json.loads, lines)
        ]
    return sorted(dispatches, key=lambda one: (one.published, one.dispatch_id))


def split_by_date(corpus: Sequence[Dispatch]) -> tuple[list[Dispatch], list[Dispatch]]:
    """The earlier dates, to fit on, and the later ones, to check on."""
    cut = corpus[int(FITTED_SHARE * len(corpus))].published
    return [one for one in corpus if one.published < cut], [one for one in corpus if one.published >= cut]


def as_teasers(corpus: Sequence[Dispatch]) -> list[Dispatch]:
    """With the texts cut short, as feeds show them."""
    draw = random.Random(0)
    return [one._replace(text=" ".join(one.text.split()[: draw.choice(TEASER_WORDS)])) for one in corpus]


def crowded(corpus: Sequence[Dispatch], pile: Sequence[Dispatch], per_day: int) -> list[Dispatch]:
    """The corpus, with the next `per_day` dispatches of the pile moved to each of its days. The pile may go round."""
    days = sorted({one.published.date() for one in corpus})
    mixed = list(corpus)
    for number in range(len(days) * per_day):
        one, day = pile[number % len(pile)], days[number // per_day]
        published = datetime.combine(day, one.published.timetz())
        mixed.append(one._replace(dispatch_id=f"pile-{number}", topic="", published=published))
    return mixed


def folded(corpus: Sequence[Dispatch], days: int) -> list[Dispatch]:
    """Each story moved to begin within the same few days: a crowd of look-alikes, all of them labelled."""
    shifts: dict[str, timedelta] = {}
    for one in corpus:
        shifts.setdefault(one.topic, (one.published - corpus[0].published).days // days * days * _DAY)
    return [one._replace(published=one.published - shifts[one.topic]) for one in corpus]


def profiled_windows(corpus: Sequence[Dispatch], settings: Settings) -> Iterator[tuple[Window, pa.Table]]:
    rows = defaultdict(list)
    for row, one in enumerate(corpus):
        rows[settings.calendar.window_of(one.published)].append(row)
    profiles = profile(corpus, settings)
    for window in sorted(rows):
        yield window, profiles.take(rows[window])
