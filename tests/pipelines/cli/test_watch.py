import errno
import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta

import pyarrow.parquet as pq
import pytest

from newsbeam.pipelines import engine
from newsbeam.transforms.io import files
from newsbeam.transforms.io.store.lock import locked
from tests.feed_server import FeedServer, item, rss
from tests.transforms.io.sources.http.helpers import PARAGRAPHS, TEASER, page
from tests.watching import START, run_watch


@pytest.fixture
def server():
    with FeedServer() as server:
        yield server


def summarized(store):
    rows = pq.read_table(store / "summaries").to_pylist()
    return sorted(source["title"] for row in rows for source in row["sources"])


def test_it_keeps_summaries_current_and_picks_up_edits_to_the_list(server, store, tmp_path):
    feeds = tmp_path / "feeds.txt"
    feeds.write_text(server.serve("/a", rss("Dam opens")))

    def script(clock):
        assert (summarized(store), clock.now()) == (["Dam opens"], START + timedelta(minutes=5))
        server.serve("/a", rss("Port closes"))
        yield
        assert summarized(store) == ["Dam opens", "Port closes"]
        feeds.write_text(server.serve("/b", rss("Mine floods")))
        yield
        assert summarized(store) == ["Dam opens", "Mine floods", "Port closes"]

    assert run_watch([feeds, "--output", store, "--every", "5m"], script) == 0
    assert server.hits() == {"/a": 2, "/b": 1}


def test_a_poll_in_which_nothing_changed_starts_no_pipeline_and_rewrites_no_table(server, store, monkeypatch, capsys):
    urls = [
        server.serve("/validated", rss("Dam opens"), headers={"ETag": '"1"'}),
        server.serve("/plain", rss("Port closes")),
        server.serve("/broken", rss("Mine floods", "Bank fails")[:-60]),
        server.serve("/dead", status=500),
    ]

    def script(_):
        written, write = set(), files.write
        monkeypatch.setattr(files, "write", lambda path, data: (written.add(path), write(path, data)))
        monkeypatch.setattr(engine, "run_pipeline", lambda *_: pytest.fail("a pipeline was started"))
        yield from range(3)
        assert {path for path in written if "/_lease" not in path} == {f"{store}/_feeds.json", f"{store}/_watch.json"}

    run_watch([*urls, "--output", store, "--rebuild"], script)
    assert capsys.readouterr().err.count("2 inputs failed") == 4


def test_files_do_not_pile_up_by_the_poll(server, store):
    url = server.serve("/feed", rss("Item 0"))
    names = []

    def script(_):
        assert summarized(store) == ["Item 0"]
        for number in range(1, 60):
            server.serve("/feed", rss(f"Item {number // 15}"))
            yield
            names.append(list(files.sizes_under(str(store))))

    run_watch([url, "--output", store], script)
    assert len(names[-1]) == len(names[0])
    assert summarized(store) == [f"Item {number}" for number in range(4)]


def test_it_outlives_a_bad_config_a_lock_and_a_full_disk(server, store, tmp_path, monkeypatch, newsbeam):
    config = tmp_path / "news.toml"
    config.write_text("words = 100")
    url = server.serve("/feed", rss("Dam opens"))

    def problems(clock):
        return " ".join(json.loads(newsbeam("status", store, "--json", "--now", clock.now()).out)["problems"])

    def full(path, _):
        raise OSError(errno.ENOSPC, "No space left on device", path)

    def script(clock):
        config.write_text("wrods = 100")
        server.serve("/feed", rss("Port closes"))
        yield
        assert "wrods" in problems(clock)
        assert summarized(store) == ["Dam opens", "Port closes"]
        config.write_text("words = 100")
        server.serve("/feed", rss("Mine floods"))
        with locked(str(store)):
            yield
        assert "is being written by" in problems(clock)
        with monkeypatch.context() as patch:
            patch.setattr(files, "write", full)
            yield
        yield
        assert (problems(clock), summarized(store)) == ("", ["Dam opens", "Mine floods", "Port closes"])

    assert run_watch([url, "--output", store, "--config", config], script) == 0


def test_a_teaser_never_replaces_the_full_text(server, store, newsbeam):
    link = server.serve("/dam", page(PARAGRAPHS))
    for title, flags in (("Dam opens", ["--full-text"]), ("Dam has opened", ["--full-text"]), ("Dam is open", [])):
        url = server.serve("/feed", rss(item(title, link=link, text=TEASER)))
        assert newsbeam("run", url, "--output", store, "--now", START, *flags).status == 0
        [row] = pq.read_table(store / "dispatches").to_pylist()
        assert (row["title"], row["text"]) == (title, "\n\n".join(PARAGRAPHS))
    assert server.hits()["/dam"] == 1


def test_streaming_needs_a_runner_that_can_stream(server, store, newsbeam):
    done = newsbeam("watch", server.origin, "--output", store, "--streaming")
    assert (done.status, "cannot stream" in done.err) == (2, True)


def test_wrong_usage_ends_it_at_the_start(server, store, newsbeam):
    assert newsbeam("watch", "--output", store).status == 2
    newsbeam("run", "--output", store, "--words", "50", server.origin)
    assert newsbeam("watch", "--output", store, "--words", "60", server.origin).status == 2


@pytest.mark.parametrize(("number", "is_fetching"), [(signal.SIGTERM, True), (signal.SIGINT, False)])
def test_a_signal_stops_it_cleanly(server, store, number, is_fetching):
    asked = threading.Event()
    url = server.route("/feed", lambda _: (asked.set(), is_fetching and server.closing.wait()))
    program = "import sys; from newsbeam.pipelines.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "watch", url, "--output", store, "--deadline", "1h"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert asked.wait(60) if is_fetching else process.stderr.readline()
            process.send_signal(number)
            assert process.wait(60) == 0
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert not (store / "_watch.json").exists()


def test_an_interrupt_that_a_library_swallows_is_repeated(newsbeam, store, monkeypatch):
    def stubborn_round(*_):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        assert threading.Event().wait(30)

    monkeypatch.setattr("newsbeam.pipelines.cli.watch._PATIENCE_SECONDS", 0)
    monkeypatch.setattr("newsbeam.pipelines.rounds.run_job", stubborn_round)
    assert newsbeam("watch", "feed.xml", "--output", store) == (0, "", "")
