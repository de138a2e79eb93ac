"""RSS, Atom and JSON Feed documents."""

import io
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from w3lib.encoding import html_to_unicode

from ..errors import InputError
from ..model import Failure, ReadResult
from .entries import Channel, Entry, Normaliser
from .json_records import parse_json
from .languages import language_code, sample_of, usual_language
from .limits import refuse_past_entries, refuse_past_size
from .links import publisher_of, web_url
from .markup import clean, has_markup, html_to_text, one_line, unescape
from .options import Document, ReadOptions
from .records import as_json, result_of
from .safe_xml import renamed, unclosed_elements, without_prolog

# Not needed here, and one odd value in them makes feedparser fail or crawl on the whole feed.
_UNUSED = re.compile(
    r"(?:\w+:)?(?:author|creator|contributor|publisher|managingeditor|webmaster|category|subject|tags|keywords"
    r"|license|width|height|player|where|point|line|box|polygon|pos|poslist|exterior|linearring|linestring)",
    re.IGNORECASE,
)
_MEDIA_PREFIX = re.compile(r"""xmlns:(\w+)=["']https?://search\.yahoo\.com/mrss""")
_AGGREGATOR = "https://news.google.com/"
_LANGUAGE_VOTERS = 50
# Agencies watermark their copy with these. A joiner means something only between two letters.
_INVISIBLE = re.compile("[\\u00ad\\u200b\\u2060]|(?<= )[\\u200c\\u200d]|[\\u200c\\u200d](?= )")


def read_feed(data: bytes, document: Document, options: ReadOptions) -> ReadResult:
    refuse_past_size(len(data))
    # Half a character before the end of a CDATA section would swallow its first bracket.
    text = html_to_unicode(document.content_type, data.replace(b"]]>", b" ]]>"))[1].lstrip()
    about, entries, problem = _json_feed(text) if text.startswith("{") else _xml_feed(text)
    subscription = document.subscription
    address = web_url(document.base_url or subscription.location)
    site = web_url(about.url, address)
    language = language_code(about.language)
    if not subscription.language and (language or not options.language):
        samples = [sample_of(entry.title, entry.text) for entry in entries[:_LANGUAGE_VOTERS] if not entry.fault]
        language = usual_language(samples, language)
    channel = Channel(address or site, publisher_of(site or address) or one_line(about.title), language, about.dates)
    rows = Normaliser(document, options, lambda: entries, channel).rows()
    failure = Failure(subscription.location, problem) if problem else None
    return result_of(subscription.location, "feed", rows)._replace(failure=failure)


def _xml_feed(text: str) -> tuple[Entry, list[Entry], str | None]:
    """What the feed says of itself, its entries, and why some may be missing."""
    import feedparser

    text = without_prolog(text)
    refuse_past_entries(len(re.findall(r"(?i)<(?:item|entry)[\s>/]", text)))
    unclosed = unclosed_elements(text)
    text = renamed(text, partial(_name_for_feedparser, {"media", *_MEDIA_PREFIX.findall(text)}))
    try:
        parsed = feedparser.parse(io.BytesIO(text.encode()), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its forgiving parser fails in many ways on broken markup
        raise InputError(f"its XML is too broken to read ({type(error).__name__})") from None
    entries = [_xml_entry(dict(item)) for item in parsed.entries]
    if entries and {"item", "entry"} & set(unclosed):
        entries[-1] = entries[-1]._replace(fault=("malformed", "the feed breaks off inside this entry"))
    is_cut = len(unclosed) > 1 or (unclosed and unclosed != ["rss"])
    about = _xml_entry(dict(parsed.feed))
    # A channel's pubDate is often the day on which it was founded.
    about = about._replace(language=_field(parsed.feed, "language"), dates=about.dates[::-1])
    return about, entries, "the feed breaks off before its end" if is_cut else None


def _name_for_feedparser(media_prefixes: set[str], name: str) -> str:
    prefix, _, local = name.rpartition(":")
    if prefix in media_prefixes and local in ("title", "description"):
        return f"media{local}"  # or a picture's title and caption would be taken for the entry's own
    return "unused" if _UNUSED.fullmatch(name) else name


def _xml_entry(item: dict[str, Any]) -> Entry:
    guid, title = _field(item, "id"), _field(item, "title", "mediatitle")
    link = _field(item, "feedburner_origlink", "link")
    if link == guid and not link.startswith("/"):
        link = web_url(link) or ""  # RSS takes any GUID for a link unless told otherwise
    bodies = [_field(part, "value") for part in item.get("content", ()) if isinstance(part, dict)]
    bodies.append(_field(item, "summary"))
    if "yt_videoid" in item:
        bodies.append(_field(item, "mediadescription"))  # here the video is the entry, not its illustration
    dates = [value for name in ("published", "created", "updated") if (value := _field(item, name))]
    source = publisher_of(_field(item.get("source"), "href")) if link.startswith(_AGGREGATOR) else ""
    raw = partial(as_json, {"id": guid, "title": title, "link": link, "dates": dates, "text": max(bodies, key=len)})
    return Entry(guid, _title(title), max(map(_text, bodies), key=len), dates, link, source, raw=raw)


def _json_feed(text: str) -> tuple[Entry, list[Entry], None]:
    feed = parse_json(text)
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise InputError('the JSON Feed has no list of "items"')
    refuse_past_entries(len(feed["items"]))
    about = Entry(title=_field(feed, "title"), url=_field(feed, "home_page_url"), language=_field(feed, "language"))
    return about, [_json_entry(item) for item in feed["items"]], None


def _json_entry(item: object) -> Entry:
    return Entry(
        guid=_field(item, "id"),
        title=_title(_field(item, "title")),
        text=_text(_field(item, "content_html")) or _field(item, "content_text") or _text(_field(item, "summary")),
        dates=[_field(item, "date_published"), _field(item, "date_modified")],
        url=_field(item, "url", "external_url"),
        language=_field(item, "language"),
        raw=partial(as_json, item),
    )


def _field(item: object, *names: str) -> str:
    values = (item.get(name) for name in names) if isinstance(item, Mapping) else ()
    return next((str(value).strip() for value in values if isinstance(value, str | int) and value != ""), "")


def _title(written: str) -> str:
    return re.sub(r"[ \n]+", " ", _text(written))


def _text(written: str) -> str:
    """Feeds say "HTML" of plain text and "text" of HTML, and some escape their markup twice."""
    written = _INVISIBLE.sub("", written)
    if not has_markup(written):
        written = clean(unescape(written))
        if not re.match(r"<(?:p|div|img|a|br)\b", written):
            return re.sub(r" ?\n ?", "\n", re.sub(" {2,}", " ", unescape(written)))
    return unescape(html_to_text(written))
