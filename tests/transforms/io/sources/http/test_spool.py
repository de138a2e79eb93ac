import subprocess
import sys
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest

from newsbeam.core.errors import NewsbeamError
from newsbeam.transforms.io import files
from tests.feed_server import rss
from tests.transforms.io.sources.http.helpers import START


def test_validators_are_used_only_once_the_entries_are_archived(server, poller):
    url = server.serve("/feed", rss("Dam opens"), headers={"ETag": '"1"'})
    assert [poller(url, commit=False), poller(url, commit=False), poller(url)] == [["Dam opens"]] * 3
    assert poller(url) == []
    assert [request.headers["If-None-Match"] for request in server.requests] == [None, None, None, '"1"']


def test_what_an_interrupted_run_fetched_is_kept_with_its_time_and_comes_first(server, poller):
    poller(server.serve("/feed", rss("Port closes")), commit=False)
    poller(server.serve("/feed", rss("Dam opens")), commit=False)
    poller()
    found = [(dispatch.title, dispatch.seen) for dispatch in poller.dispatches]
    assert found == [("Port closes", START), ("Dam opens", START + timedelta(minutes=10))]
    assert poller() == []


def test_an_edit_that_is_taken_back_after_an_interrupted_run_is_not_missed(server, poller):
    poller(server.serve("/feed", rss("Dam opens"), headers={"ETag": '"1"'}))
    poller(server.serve("/feed", rss("Dam shuts"), headers={"ETag": '"2"'}), commit=False)
    poller(server.serve("/feed", rss("Dam opens"), headers={"ETag": '"1"'}))
    assert [dispatch.title for dispatch in poller.dispatches] == ["Dam shuts", "Dam opens"]


def test_a_crash_at_any_write_loses_nothing_and_leaves_nothing(server, poller, monkeypatch):
    def crashing(operation, steps):
        def step(*arguments):
            if next(steps) == crash_at:
                raise OSError("No space left on device")
            operation(*arguments)

        return step

    for crash_at in count():
        titles = [f"Dam {crash_at}", f"Port {crash_at}"]
        urls = [server.serve(f"/{n}", rss(title), headers={"ETag": title}) for n, title in enumerate(titles)]
        poller.dispatches, steps = [], count()
        try:
            with monkeypatch.context() as patch:
                patch.setattr(files, "write", crashing(files.write, steps))
                patch.setattr(files, "delete", crashing(files.delete, steps))
                poller(*urls)
            break
        except OSError:
            archived = {dispatch.title for dispatch in poller.dispatches}
        assert archived.union(poller(*urls)) == set(titles)
        assert poller(*urls) == []
        assert list(files.sizes_under(poller.store.root)) == [poller.store.path("_feeds.json")]
    assert crash_at > 8


@pytest.mark.parametrize("headers", [{}, {"ETag": '"1"'}])
def test_a_body_that_cannot_be_parsed_fails_until_it_changes_without_being_read_again(server, poller, headers):
    url = server.serve("/feed", "<?xml version='1.0'?><rss version='2.0'><channel><item><title>Da", headers=headers)
    poller(url)
    assert poller.states[url].last_success is None
    failures = poller.failures
    poller(url)
    assert (list(failures), poller.failures, poller.poll.documents) == ([url], failures, [])
    assert poller(server.serve("/feed", rss("Dam opens"))) == ["Dam opens"]
    assert not poller.failures


def test_feeds_that_left_the_inputs_are_forgotten_in_time(server, poller):
    first, second = server.serve("/a", rss("Dam opens")), server.serve("/b", rss("Port closes"))
    poller(first)
    poller(second)
    assert list(poller.states) == [first, second]
    poller(second, after=timedelta(days=31))
    assert list(poller.states) == [second]


def test_damaged_state_is_named(poller):
    Path(poller.store.path("_feeds.json")).write_text("[1")
    with pytest.raises(NewsbeamError, match=r"_feeds\.json is damaged"):
        poller()


def test_with_nothing_to_fetch_no_slow_library_is_imported(tmp_path):
    script = f"""
import sys
from newsbeam.transforms.io.sources.http import FetchOptions, Poll
from newsbeam.transforms.io.store import Store
Poll(Store({str(tmp_path)!r}, None), [], None, FetchOptions()).commit()
print([name for name in ("httpx", "apache_beam", "trafilatura") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
