from datetime import UTC, datetime

from newsbeam.core.intake.feeds import read_feed
from newsbeam.core.intake.options import Document, ReadOptions, Subscription

NOW = datetime(2026, 3, 14, 12, tzinfo=UTC)
URL = "https://www.post.example/world/rss"


def rss(*items, channel=""):
    body = "".join(f"<item>{item}</item>" for item in items)
    media = 'xmlns:media="http://search.yahoo.com/mrss/"'
    return f'<rss version="2.0" {media}><channel><title>World</title>{channel}{body}</channel></rss>'


def atom(*entries, about="", attributes=""):
    body = "".join(entry if entry.startswith("<entry") else f"<entry>{entry}</entry>" for entry in entries)
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}>{about}{body}</feed>'


def read(data, content_type=None, options=None, **said):
    data = data.encode() if isinstance(data, str) else data
    document = Document("", Subscription(URL, **said), NOW, content_type)
    return read_feed(data, document, options or ReadOptions(NOW))


def only(*arguments, **settings):
    (dispatch,) = read(*arguments, **settings).dispatches
    return dispatch
