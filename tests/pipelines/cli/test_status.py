import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from newsbeam.core import Settings
from newsbeam.transforms.io.sources.http import FeedState
from newsbeam.transforms.io.sources.http.health import Heartbeat, write_heartbeat
from newsbeam.transforms.io.sources.http.states import save_states
from newsbeam.transforms.io.store import Store
from tests.feed_server import FeedServer, item, rss
from tests.transforms.io.sources.http.helpers import Poller
from tests.watching import START

HOUR = timedelta(hours=1)
GOOD = FeedState("feed", listed=START, last_attempt=START).succeeded(START)
DOWN = GOOD.failed("HTTP 500", START)


def store_of(path, *states):
    store = Store(str(path), Settings())
    store.save()
    save_states(store, {f"https://gazette.example/{n}": state for n, state in enumerate(states)})
    return store


def test_it_shows_each_feed_and_the_counts(newsbeam, store):
    with FeedServer() as server:
        good = server.serve("/good", rss("Dam opens", "Dam opens", "Port closes"))
        busy = server.serve("/busy", status=503, headers={"Retry-After": "3600"})
        newsbeam("run", good, busy, "--output", store, "--now", START, "--group-by", "topic")
    status = json.loads(newsbeam("status", store, "--json", "--now", START).out)
    assert status["counts"] == {
        "dispatches": 2,
        "versions": 0,
        "summaries": 1,
        "rejects": 1,
        "windows": 1,
        "stale_windows": 0,
    }
    assert [(feed["feed"], feed["last_success"], feed["error"], feed["next_poll"]) for feed in status["feeds"]] == [
        (busy, None, "HTTP 503 Service Unavailable", "2026-03-14T10:00:00+00:00"),
        (good, "2026-03-14T09:00:00+00:00", None, None),
    ]
    assert newsbeam("status", store, "--now", START).out.splitlines()[1:4] == [
        f"ok        2026-03-14 09:00Z  next run           {good}",
        f"failing   never              2026-03-14 10:00Z  {busy}",
        "          since 2026-03-14 09:00Z: HTTP 503 Service Unavailable",
    ]


@pytest.mark.parametrize(
    ("states", "flags", "problem"),
    [
        ([], [], None),
        ([GOOD, GOOD, DOWN], [], None),
        ([GOOD, GOOD, DOWN], ["--strict"], "1 of 3 feeds are failing"),
        ([GOOD, DOWN, DOWN, GOOD._replace(kind="list")], [], "2 of 3 feeds are failing"),
        ([GOOD, GOOD, DOWN._replace(failing_since=START - 50 * HOUR)], [], "failing for more than 2d"),
        ([GOOD, DOWN._replace(listed=START - HOUR)], ["--strict"], None),
        ([GOOD], ["--max-age", "30m"], "no feed has been polled for more than 30m"),
    ],
)
def test_it_fails_when_someone_should_look(newsbeam, store, states, flags, problem):
    store_of(store, *states)
    done = newsbeam("status", store, "--now", START + HOUR, *flags)
    assert done.status == (3 if problem else 0)
    assert (problem or "Healthy") in done.out


def test_runs_that_fetch_but_never_finish_are_noticed(newsbeam, store):
    poller = Poller(store_of(store))
    with FeedServer() as server:
        for _ in range(3):
            poller(server.serve("/feed", rss("Dam opens")), after=HOUR, commit=False)
    assert "has not finished archiving" in newsbeam("status", store, "--now", poller.now).out
    poller()
    assert newsbeam("status", store, "--now", poller.now).status == 0


@pytest.mark.parametrize(("apart", "is_quiet"), [(HOUR, True), (7 * 24 * HOUR, False)])
def test_a_feed_that_has_gone_quiet_is_judged_by_its_own_rhythm(newsbeam, store, apart, is_quiet):
    poller = Poller(store_of(store))
    entries = [item(f"Dam {n}", published=START - n * apart) for n in range(1, 6)]
    with FeedServer() as server:
        poller(server.serve("/feed", rss(*entries)))
        assert newsbeam("status", store, "--now", poller.now).status == 0
        poller(server.serve("/feed", rss(*entries) + "<!-- built today -->"), after=10 * 24 * HOUR)
        done = newsbeam("status", store, "--now", poller.now)
        assert (done.status, "nothing new since 2026-03-14 08:00Z" in done.out) == (3 * is_quiet, is_quiet)
        poller(server.serve("/feed", rss("Port closes", *entries)))
    assert newsbeam("status", store, "--now", poller.now).status == 0


@pytest.mark.parametrize("name", ["_watch.json", "_feeds.json"])
@pytest.mark.parametrize("text", ["{", "[]", '{"a": {"failures": "x"}}', '{"a": {"listed": "2026-03-14"}}', "\xff"])
def test_a_damaged_note_is_named(newsbeam, store, name, text):
    store_of(store, GOOD)
    Path(store, name).write_text(text, "latin-1")
    done = newsbeam("status", store)
    assert (done.status, f"{name} is damaged" in done.err) == (1, True)


def test_a_dead_watch_is_noticed_until_something_else_polls(newsbeam, store):
    write_heartbeat(store_of(store, GOOD), Heartbeat(START, START + HOUR, None))
    assert "2026-03-14 10:00Z" in newsbeam("status", store, "--now", START).out
    assert [newsbeam("status", store, "--now", START + hours * HOUR).status for hours in (2, 3)] == [0, 3]
    store_of(store, GOOD._replace(listed=START + 3 * HOUR))
    assert newsbeam("status", store, "--now", START + 3 * HOUR).status == 0


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_servers_text_stays_inert(newsbeam, store, flags):
    store_of(store, GOOD.failed("\x1b[2J\x9b\u202e\r\nHealthy", START))
    out = newsbeam("status", store, "--now", START, *flags).out
    assert all(line.isprintable() and line != "Healthy" for line in out.split("\n"))


def test_a_folder_that_is_no_store_is_named(newsbeam, tmp_path):
    done = newsbeam("status", tmp_path)
    assert (done.status, "is not a store" in done.err) == (1, True)


def test_it_does_not_import_beam(store):
    store_of(store, GOOD)
    program = "import sys; from newsbeam.pipelines.cli import main; main(); print('apache_beam' in sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", program, "status", store], text=True)
    assert out.endswith("\nFalse\n")
