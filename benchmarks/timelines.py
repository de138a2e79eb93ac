"""Score the choice of key days against journalists' timelines, by date F1.

ARTICLES holds a record a line, each with its saga as `story`. TIMELINES holds a timeline a line, as
{"story": ..., "entries": [{"date": ...}, ...]}. Each saga is summarized day by day as one topic; each timeline is then
matched with as many key days as it has entries, so precision, recall and F1 are the same number unless days run out.
"""

import argparse
import gzip
import json
import tempfile
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from statistics import fmean

from newsbeam.core import Summary
from newsbeam.core.timeline import key_days
from newsbeam.pipelines.cli import main as newsbeam
from newsbeam.transforms.io.store import Store


def read_lines(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def summarize_sagas(articles: Path, folder: Path) -> tuple[Store, dict[str, list[Summary]]]:
    records = folder / "sagas.jsonl"
    lines = (json.dumps({**record, "topic": record["story"], "language": "en"}) for record in read_lines(articles))
    records.write_text("\n".join(lines), encoding="utf-8")
    if status := newsbeam(["run", str(records), "--output", str(folder / "store"), "--group-by", "topic"]):
        raise SystemExit(status)
    store, sagas = Store.open(folder / "store"), defaultdict(list)
    for window in store.windows():
        for row in store.summaries(window):
            sagas[row.topic].append(row)
    return store, sagas


def busiest_days(rows: list[Summary], count: int) -> set[date]:
    """The baseline: the days with the most articles."""
    articles = Counter(source.published.date() for row in rows for source in row.sources)
    return {day for day, _ in articles.most_common(count)}


def f1(found: set[date], wanted: set[date]) -> float:
    return 200 * len(found & wanted) / (len(found) + len(wanted))


def report(store: Store, sagas: dict[str, list[Summary]], timelines: Path) -> None:
    scores = defaultdict(list)
    for timeline in read_lines(timelines):
        rows, wanted = sagas[timeline["story"]], {date.fromisoformat(entry["date"]) for entry in timeline["entries"]}
        ours = {key.day for key in key_days(rows, len(wanted), store.settings)}
        scores[timeline["story"]].append((f1(ours, wanted), f1(busiest_days(rows, len(wanted)), wanted)))
    for saga, pairs in sorted(scores.items()):
        ours, baseline = (round(fmean(column), 1) for column in zip(*pairs, strict=True))
        print(json.dumps({"saga": saga, "timelines": len(pairs), "date_f1": ours, "busiest_days": baseline}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", metavar="ARTICLES", type=Path)
    parser.add_argument("timelines", metavar="TIMELINES", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(*summarize_sagas(given.articles, Path(scratch)), given.timelines)
