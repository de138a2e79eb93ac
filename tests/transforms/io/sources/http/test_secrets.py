import json
from datetime import timedelta
from pathlib import Path

import pytest

from newsbeam.core.intake.secrets import feed_name
from newsbeam.transforms.io.sources.http import clean_feed_notes
from tests.feed_server import item, rss
from tests.transforms.io.sources.http.helpers import START, opml

TOKEN = "Zx8Qw3Lm0Pv7Rt2K"


def private_feed(origin):
    link = f"{origin}/dam?passkey={TOKEN}"
    return rss(item("Dam opens", link=link, text=f"It opened. Manage your feed at {origin}/{TOKEN}."), "Port closes")


def leaks(poller):
    return TOKEN.encode() in poller.stored_bytes() + repr((poller.failures, poller.dispatches)).encode()


@pytest.mark.parametrize("path", [f"/feed?passkey={TOKEN}", f"/feed?feed={TOKEN}", f"/{TOKEN}/feed"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_token_reaches_neither_spool_nor_states_nor_rows(server, poller, path, encoding):
    moved = server.serve(f"/new/{TOKEN}", private_feed(server.origin).encode(encoding), headers={"ETag": TOKEN})
    server.redirect(path.partition("?")[0], moved, 301)
    assert poller(server.origin + path, commit=False) == ["Dam opens", "Port closes"]
    assert poller.dispatches[1].url == "https://gazette.example/port-closes"
    assert not leaks(poller)
    assert TOKEN.encode("utf-16-le") not in poller.stored_bytes()
    poller.poll.commit()
    assert not leaks(poller)


def test_the_feeds_of_a_private_list_do_not_give_its_token_away(server, poller):
    server.serve("/feed", private_feed(server.origin))
    url = server.serve("/list", opml("/feed", f"/gone?channel_id={TOKEN}"))
    assert poller(f"{url}?auth_key={TOKEN}", commit=False) == ["Dam opens", "Port closes"]
    assert not leaks(poller)


def test_the_notes_of_format_1_are_cleaned(poller):
    root, name = Path(poller.store.root), f"https://post.example/rss?passkey={TOKEN}"
    state = {"kind": "feed", "listed": START.isoformat(), "moved_to": f"https://post.example/{TOKEN}", "etag": TOKEN}
    listing = {"kind": "list", "members": [[name, None, None, None]], "validated": "0"}
    times = {"last_round": START.isoformat(), "next_round": (START + timedelta(hours=1)).isoformat()}
    note = {"subscription": [name], "fetched": START.isoformat(), "content_type": None, "base_url": name}
    (root / "_spool").mkdir()
    (root / "_spool/00000000-a").write_text(private_feed("https://post.example"))
    (root / "_spool/00000000-a.json").write_text(json.dumps(note | {"state": state, "texts": {}}))
    (root / "_feeds.json").write_text(json.dumps({name: state, "https://post.example/list": listing}))
    (root / "_watch.json").write_text(json.dumps(times | {"error": f"{name}: it is listed with two logins"}))
    clean_feed_notes(poller.store)
    cleaned = poller.stored_bytes()
    assert TOKEN.encode() not in cleaned
    clean_feed_notes(poller.store)
    assert poller.stored_bytes() == cleaned
    assert poller() == ["Dam opens", "Port closes"]
    assert set(poller.states) == {feed_name(name), "https://post.example/list"}
