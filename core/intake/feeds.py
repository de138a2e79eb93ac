"""A feed document: RSS, Atom, a news sitemap or JSON Feed."""

from functools import cache, partial

from w3lib.encoding import html_to_unicode

from ..errors import InputError
from ..model import Failure, ReadResult
from .credit import Origin, credited_in_feed
from .entries import Channel, Entry, Normaliser
from .feed_text import field, text_from, title_from, without_run_on
from .json_records import parse_json
from .languages import LANGUAGE_VOTERS, language_code, sample_of, usual_language
from .limits import refuse_past_entries, refuse_past_size
from .links import publisher_of, web_url
from .markup import one_line
from .nested import kept_values
from .options import Document, ReadOptions
from .records import as_json, result_of
from .xml_feeds import Parsed, parse_xml
from .zones import places_in


def read_feed(data: bytes, document: Document, options: ReadOptions) -> ReadResult:
    refuse_past_size(len(data))
    subscription = document.subscription
    address = web_url(document.base_url or subscription.location)
    # Half a character before the end of a CDATA section would swallow its first bracket.
    text = html_to_unicode(document.content_type, data.replace(b"]]>", b" ]]>"))[1].lstrip()
    parsed = _parse_json(text) if text.startswith("{") else parse_xml(text, address)
    about, site = parsed.about, web_url(parsed.about.url, address)
    entries = _finished(parsed, publisher_of(site or address), options)
    language = language_code(about.language)
    if not subscription.language and (language or not options.language):
        samples = [sample_of(entry.title, entry.text) for entry in entries[:LANGUAGE_VOTERS] if not entry.fault]
        language = usual_language(samples, language)
    source = publisher_of(site or address) or one_line(about.title)
    channel = Channel(address or site, source, language, about.dates, places_in(site or address, about.language))
    rows = Normaliser(document, options, lambda: entries, channel).rows()
    failure = Failure(subscription.location, parsed.problem) if parsed.problem else None
    return result_of(subscription.location, "feed", rows)._replace(failure=failure)


def _finished(parsed: Parsed, site: str, options: ReadOptions) -> list[Entry]:
    @cache
    def authors() -> set[str]:
        return {name for fields in parsed.own_fields() for name in kept_values(fields, ["author"]).values()}

    entries = credited_in_feed(parsed.entries, parsed.origins, site, authors)
    entries = [entry._replace(title=without_run_on(entry.title, entry.text)) for entry in entries]
    if not options.keep:
        return entries
    extras = (kept_values(fields, options.keep) for fields in parsed.own_fields())
    return [entry._replace(extra=extra) for entry, extra in zip(entries, extras, strict=True)]


def _parse_json(text: str) -> Parsed:
    feed = parse_json(text)
    if not isinstance(feed, dict) or not isinstance(items := feed.get("items"), list):
        raise InputError('the JSON Feed has no list of "items"')
    refuse_past_entries(len(items))
    about = Entry(title=field(feed, "title"), url=field(feed, "home_page_url"), language=field(feed, "language"))
    origins = [Origin(own_pages=[field(item, "id")]) for item in items]

    def own_fields() -> list[object]:
        return [{"author": item.get("authors"), **item} if isinstance(item, dict) else {} for item in items]

    return Parsed(about, list(map(_json_entry, items)), origins, own_fields)


def _json_entry(item: object) -> Entry:
    return Entry(
        guid=field(item, "id"),
        title=title_from(field(item, "title")),
        text=text_from(field(item, "content_html")) or field(item, "content_text") or text_from(field(item, "summary")),
        dates=[field(item, "date_published"), field(item, "date_modified")],
        url=field(item, "url", "external_url"),
        language=field(item, "language"),
        raw=partial(as_json, item),
        updated=[field(item, "date_modified")],
    )
