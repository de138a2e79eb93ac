"""Made-up news for tests, and readers of a store that know nothing of newsbeam."""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet as pq

START = datetime(2031, 3, 3, tzinfo=UTC)  # a Monday
NOW = "2031-05-01T00:00:00Z"
SAMPLE = Path(__file__).parents[1] / "sample" / "feeds.opml"
_SHAPES = [
    "The {a} council in {place} approved the {b} {c} plan after a long {d} hearing.",
    "Engineers from {place} inspected the {b} {d} and reported {e} damage near the {a}.",
    "{person} of the {c} union said the {e} {a} would reopen in {place} within {n} weeks.",
    "Police in {place} closed the {d} {b} while crews cleared {n} tonnes of {e}.",
    "A report on the {c} {e} found that {place} had spent {n} million on the {d}.",
    "Residents of {place} asked {person} to explain why the {a} {b} had no {f} permit.",
    "The {f} ministry promised {place} a new {g} for the {c} by the end of the year.",
    "Traders near the {g} {f} in {place} lost about {n} percent of their {b} orders.",
]


def _word(rng):
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3)) + "n"


def made_up_records(seed, stories=8, days=5):
    """Stories with vocabularies of their own, told over several days by several outlets. `topic` names the story."""
    rng = random.Random(seed)
    records = []
    for story in range(stories):
        words = {key: _word(rng) for key in "abcdefg"}
        words |= {"place": _word(rng).title(), "person": f"{_word(rng).title()} {_word(rng).title()}"}
        begins = START + timedelta(hours=rng.randrange(24 * max(1, days - 2)))
        for number in range(rng.randint(1, 7)):
            shapes = rng.sample(_SHAPES, rng.randint(2, 5))
            records.append(
                {
                    "id": f"s{story}-{number}",
                    "title": "{place} {a} {b} dispute reaches {0} stage".format(_word(rng), **words),
                    "text": "\n\n".join(shape.format(n=rng.randint(2, 90), **words) for shape in shapes),
                    "published": (begins + timedelta(minutes=rng.randrange(60 * 48))).isoformat(),
                    "url": f"https://outlet{number}.example/{seed}/{story}",
                    "source": f"Outlet {number}",
                    "language": "en",
                    "topic": f"story {story}",
                }
            )
    return records


def record(id, day=0, **fields):
    """One plain record of a story about a ferry, so many days after START."""
    return {
        "id": id,
        "title": "Harbour ferry strike halts crossings to Vellmar Island",
        "text": f"Ferry crews in Port Oster went on strike over pay, halting crossings to Vellmar Island. "
        f"The harbour authority counted {len(id) + 40 + int(day * 7)} cancelled sailings in its bulletin {id}.",
        "published": (START + timedelta(days=day, hours=9)).isoformat(),
        "language": "en",
        **fields,
    }


def write_records(path, records):
    path.write_text("".join(json.dumps(one) + "\n" for one in records), encoding="utf-8")
    return path


def files_holding(folder, text):
    """The files below a folder that hold the text, as bytes or in the rows of a table."""

    def content(path):
        data = path.read_bytes()
        if data[:4] == b"\xff" * 4:  # a carry, which is compressed
            return repr(pa.ipc.open_stream(data).read_all().to_pylist()).encode() if b"story_id" in data else data
        return repr(pq.read_table(path, partitioning=None).to_pylist()).encode() if data[:4] == b"PAR1" else data

    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(str(path.relative_to(folder)) for path in paths if text.lower().encode() in content(path).lower())


def rss(*items):
    """Each item maps RSS's element names to their text."""
    entries = ("".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in item.items()) for item in items)
    channel = "<title>Oster Courier</title><language>en</language>" + "".join(f"<item>{one}</item>" for one in entries)
    return f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel>{channel}</channel></rss>'


def table(store, name):
    """A table's rows as any Parquet reader sees them, in a fixed order."""
    folder = Path(store, name)
    rows = pq.read_table(folder).to_pylist() if any(folder.rglob("*.parquet")) else []
    return sorted(rows, key=repr)


def tables(store):
    return {name: table(store, name) for name in ("summaries", "dispatches", "versions", "rejects")}


def versions(store, *folders):
    """What tells whether a file has been written again."""
    paths = (path for folder in folders for path in Path(store, folder).rglob("*") if path.is_file())
    return {path.relative_to(store).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}
