"""Stores with known rows, so that these tests don't depend on which sentences a method chooses."""

import json
import re
from datetime import timedelta

from newsbeam.core.model import Sentence, Source, Summary
from newsbeam.core.settings import Settings
from newsbeam.transforms.io.store import Store
from newsbeam.transforms.io.store.summaries import write_summaries
from tests.news import START

HOSTILE = [
    "<script>window.attacked = 1</script> & <b>bold</b>",
    '"><img src=x onerror="window.attacked = 1">',
    "[click](javascript:alert(1)) ![pixel](https://tracker.example/p.png) **loud** `code` ~~gone~~ _soft_ &amp;",
    "1. # ]]></title></entry> {{ 7 * 7 }} <https://bait.example> \\",
    "- red \x1b[31m\x1b]0;owned\x07 \u202eevil\x00\ufffe\n# second line!",
]
SHOWN = [*HOSTILE[:-1], "- red [31m]0;owned evil # second line!"]


def headlines(text):
    return re.findall(r"^(?:\d+\.|-) (.*)", text, re.MULTILINE)


def source(id, hour, outlet=None, **fields):
    """An article published so many hours after START."""
    outlet = outlet or f"{id}.example"
    made = Source(id, id, f"Title of {id}", f"https://{outlet}/{id}", outlet, START + timedelta(hours=hour), None)
    return made._replace(**fields)


def report(id, hour, title, text="", **fields):
    """A record for `add`, published so many hours after START by an outlet of its own."""
    published = (START + timedelta(hours=hour)).isoformat()
    made = {"id": id, "title": title, "text": text, "published": published, "language": "en"}
    return made | {"source": f"{id}.example", "url": f"https://{id}.example/{id}", **fields}


def shown_stories(done):
    """What a command printed as JSON."""
    assert done.status == 0, done.err
    return json.loads(done.out)


def guids(stories):
    return sorted(source["guid"] for story in stories for source in story["sources"])


def row(story_id, *sources, says=None, event_date=None, **fields):
    """A summary with one sentence, from the first source. `save` gives it its window."""
    text = says or f"Sentence from {sources[0].dispatch_id}."
    sentence = Sentence(text, sources[0].dispatch_id, 0, 1.0, event_date)
    importance = float(sum(it.is_sure and it.duplicate_of is None for it in sources))
    made = Summary(
        START, START, story_id, "News", "en", sources[0].title, text, [sentence], sources, [], importance, False
    )
    return made._replace(**{"event_id": story_id, **fields})


def save(root, rows, **settings):
    """Replaces the windows that the rows fall in."""
    store = Store(str(root), Settings(**settings), "test")
    store.save()
    windows = {}
    for one in rows:
        window = store.settings.calendar.window_of(one.sources[0].published)
        windows.setdefault(window, []).append(one._replace(window_start=window.start, window_end=window.end))
    for window, members in windows.items():
        write_summaries(store, window, members, START)
    return store


def three_days():
    """A flood on each of three days; on the last, a vote with a copy, a French story and a brief."""
    return [
        row("flood", source("flood1", 9), source("flood2", 10)),
        row("fair", source("fair", 11)),
        row("flood", source("flood3", 33), is_update=True),
        row("flood", source("flood4", 57), source("flood5", 58), source("flood6", 59), is_update=True),
        row(
            "vote",
            source("vote1", 60),
            source("vote2", 61),
            source("reprint", 62, duplicate_of="vote1"),
            says="The council voted yesterday.",
            event_date=(START + timedelta(days=1)).date(),
            topic="Politics",
        ),
        row("école", source("ecole1", 55, title="Une école rouvre"), source("ecole2", 56), language="fr"),
        row("comet", source("comet", 63), topic="Science"),
    ]


def quake(hour=57, **fields):
    """One event in three languages, with five outlets in all: `world` writes in two."""
    en = [source("quake-en", hour, "world.example")]
    fr = [source(f"quake-fr{n}", hour - 1 + n, title="Un séisme secoue Orlaine") for n in range(3)]
    de = [source("quake-de", hour, "world.example", title="Beben in Orlaine"), source("quake-de2", hour + 1)]
    return [
        row("quake-en", *en, event_id="quake-fr", **fields),
        row("quake-fr", *fr, language="fr", says="La terre a tremblé à Orlaine.", **fields),
        row("quake-de", *de, language="de", event_id="quake-fr", **fields),
    ]


def hostile_rows():
    """Each hostile text in every field that a publisher or an imported store controls; in full, and as a brief."""
    rows = []
    for number, text in enumerate(HOSTILE):
        url = ["javascript:alert(1)", " JaVaScRiPt:alert(1)", "data:text/html,x", "//bait.example", None][number]
        first = source(f"a{number}", 1, title=text, source=text, url=url)
        second = source(f"b{number}", 2, title=text, url='https://b.example/a b")<x>\x1b')
        copy = source(f"c{number}", 3, source=text + "!", url=url, duplicate_of=second.dispatch_id)
        common = {"says": f"{text} said so", "topic": text}
        rows.append(row(f"../../{text}", first, second, copy, is_update=True, **common))
        translated = first._replace(dispatch_id=f"e{number}")
        rows.append(row(f"fr{number}", translated, language="fr", event_id=f"../../{text}", **common))
        rows.append(row(f"brief{number}", first._replace(dispatch_id=f"d{number}"), **common))
    return rows
