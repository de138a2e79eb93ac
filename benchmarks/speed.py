"""Time each feature through each interface, on a tenth of a corpus and on the whole, side by side.

A corpus is JSON Lines of dispatches. Without one, made-up news serves. `growth` is the ratio of the two times, with
the command's start-up taken off both; it should be about 10 or less.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial
from pathlib import Path

import apache_beam as beam
import pyarrow.parquet as pq
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from benchmarks.corpus import FIELDS, load
from benchmarks.formats import FORMATS
from benchmarks.kills import as_feed
from newsbeam.core import summarize
from newsbeam.core.settings import METHODS, ORDERS
from newsbeam.transforms import ReadFromFeeds, SummarizeNews, UpdateStore
from tests.feed_server import FeedServer
from tests.news import NOW, START, made_up_records, record, write_records

STORES = {}  # each is built once


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*arguments):
    line = [sys.executable, "-m", "newsbeam.pipelines", *map(str, arguments)]
    line += ["--now", NOW] if arguments[0] == "run" else []  # made-up news is dated in the future
    return timed(partial(subprocess.run, line, check=True, capture_output=True))


def run(records, folder, *flags):
    return command("run", write_records(folder / "news.jsonl", records), "--output", folder / "store", *flags)


def run_on(write, records, folder):
    (folder / "news").write_bytes(write(records))
    return command("run", folder / "news", "--output", folder / "store")


def run_on_files(kind, records, folder):
    (path := folder / "news").mkdir()
    for at in range(0, len(records), 1 if kind == "txt" else 50):
        text = "{title}\n\n{text}".format(**records[at]) if kind == "txt" else as_feed(records[at : at + 50])
        (path / f"{at}.{kind}").write_text(text, encoding="utf-8")
    return command("run", path, "--output", folder / "store")


def run_on_kafka(records, folder):
    from tests.cluster.flink.topics import Topic

    (topic := Topic()).send(records)
    return command("run", topic.url, "--output", folder / "store")


def migrate(released, records, folder):
    made = [released, "run", write_records(folder / "news.jsonl", records), "--output", folder / "store", "--now", NOW]
    subprocess.run(made, check=True, capture_output=True)
    return command("run", "--output", folder / "store")


def poll(unchanged, records, folder):
    """One round of `watch`, which is a `run` over live feeds."""
    with FeedServer() as server:
        urls = [server.serve(f"/{at}", as_feed(records[at : at + 50])) for at in range(0, len(records), 50)]
        seconds = command("run", *urls, "--output", folder / "store")
        return command("run", *urls, "--output", folder / "store") if unchanged else seconds


def use_store(verb, flags, records, folder):
    """The flags may name the top `story`, a `word` of it, and `one` and an `other` of its window's dispatches."""
    if (key := (id(records[0]), len(records))) not in STORES:
        STORES[key] = tempfile.TemporaryDirectory()
        run(records, Path(STORES[key].name))
    store = shutil.copytree(Path(STORES[key].name, "store"), folder / "store")
    command("run", "--output", store)  # copied files have new stamps, so the search index is made again
    rows = pq.read_table(store / "summaries").sort_by([("importance", "descending")]).to_pylist()
    story = rows[0]
    ids = [one["dispatch_id"] for row in rows if row["date"] == story["date"] for one in row["sources"]]
    names = {"story": story["story_id"], "word": story["keywords"][0], "one": ids[0], "other": ids[-1]}
    return command(verb, store, *(flag.format(folder=folder, **names) for flag in flags))


def evaluate(records, folder):
    groups = (records[at : at + 10] for at in range(0, len(records), 10))
    topics = [
        {"topic": str(number), "language": group[0]["language"], "budget_words": 100, "documents": group}
        | {"references": [" ".join(one["title"] for one in group)]}
        for number, group in enumerate(groups)
    ]
    return command("evaluate", write_records(folder / "topics.jsonl", topics))


def transform(make, records, folder):
    pipeline = beam.Pipeline(FnApiRunner())
    pipeline | beam.Create([0]) | beam.FlatMap(lambda _, rows: rows, records) | make(folder)
    return timed(pipeline.run)


def read_in_pipeline(records, folder):
    pipeline = beam.Pipeline(FnApiRunner())
    pipeline | ReadFromFeeds(write_records(folder / "news.jsonl", records))
    return timed(pipeline.run)


def one_story(method, records, _):
    return timed(partial(summarize, records, method=method))


def one_dispatch(method, records, _):
    text = "\n\n".join(one["text"] for one in records)[: 200 * len(records)]
    return timed(partial(summarize, [records[0] | {"text": text}], method=method))


CASES = {
    "run": run,
    **{f"run, {name}": partial(run_on, write) for name, write in FORMATS.items()},
    **{f"run, {kind} files": partial(run_on_files, kind) for kind in ("rss", "txt")},
    **{f"run --method {one}": lambda r, f, one=one: run(r, f, "--method", one) for one in METHODS[1:]},
    **{f"run --order {one}": lambda r, f, one=one: run(r, f, "--order", one) for one in ORDERS[1:]},
    "poll, all new": partial(poll, False),
    "poll, nothing new": partial(poll, True),
    "digest": partial(use_store, "digest", []),
    "digest, site": partial(use_store, "digest", ["--format", "html", "--output", "{folder}/site"]),
    "timeline": partial(use_store, "timeline", ["{story}"]),
    "digest, week": partial(use_store, "digest", ["--last", "7d"]),
    "search": partial(use_store, "search", ["{word}"]),
    "forget": partial(use_store, "forget", ["--id", "{one}"]),
    "correct": partial(use_store, "correct", ["--together", "{one}", "{other}"]),
    "evaluate": evaluate,
    "ReadFromFeeds": read_in_pipeline,
    "SummarizeNews": partial(transform, lambda _: SummarizeNews()),
    "UpdateStore": partial(transform, lambda folder: UpdateStore(folder / "store")),
    **{f"summarize, one story, {method}": partial(one_story, method) for method in METHODS},
    **{f"summarize, one dispatch, {method}": partial(one_dispatch, method) for method in METHODS},
}


def in_scratch(case, records):
    with tempfile.TemporaryDirectory() as folder:
        return case(records, Path(folder))


def compare_store_ages(records):
    """Adding 100 dispatches to the newest window, in stores of the same daily volume."""
    added, rest = records[:100], records[100:]
    daily = max(1, len(rest) // 365)

    def add_to(days, _, folder):
        dated = [
            one | {"published": str(START - timedelta(days=at // daily))} for at, one in enumerate(rest[: days * daily])
        ]
        run(dated, folder)
        path = write_records(folder / "added.jsonl", [one | {"published": str(START)} for one in added])
        copies = (shutil.copytree(folder / "store", folder / f"copy{number}") for number in range(3))
        return min(command("run", path, "--output", copy) for copy in copies)

    young, old = (in_scratch(partial(add_to, days), []) for days in (14, 365))
    print(f"100 more, {daily} a day: {young:.2f} s after two weeks, {old:.2f} s after a year, ratio {old / young:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path)
    parser.add_argument("--count", type=int, default=5000, help="dispatches in the larger input")
    parser.add_argument("--only", nargs="+", default=[""], help="just the cases whose names start so, or 'age'")
    parser.add_argument("--released", help="the command of a release that writes format 1, to time the migration")
    parser.add_argument("--kafka", action="store_true", help="also a topic, in the shell of `make cluster`")
    given = parser.parse_args()
    cases = CASES | ({"migration": partial(migrate, given.released)} if given.released else {})
    cases |= {"Kafka": run_on_kafka} if given.kafka else {}
    least = [{field: record(name).get(field, "") for field in FIELDS} for name in "ab"]
    corpora = {path.name: load(path, given.count) for path in given.corpora}
    made_up = [{field: one[field] for field in FIELDS} for one in made_up_records(0, given.count // 3, 14)]
    for name, records in (corpora or {"made-up news": made_up[: given.count]}).items():
        summarize(records[:10])  # loads the models, for the cases that run in this process
        print(f"{name}\n{'seconds':<36}{'two':>8}{len(records) // 10:>8}{len(records):>8}{'growth':>8}")
        for label, case in cases.items():
            if label.startswith(tuple(given.only)):
                start_up, small, large = (
                    in_scratch(case, part) for part in (least, records[: len(records) // 10], records)
                )
                # Too small a difference is noise.
                growth = f"{(large - start_up) / (small - start_up):.1f}" if small - start_up > 0.05 * start_up else "-"
                print(f"{label:<36}{start_up:>8.2f}{small:>8.2f}{large:>8.2f}{growth:>8}", flush=True)
        if "age".startswith(tuple(given.only)):
            compare_store_ages(records)


if __name__ == "__main__":
    main()
