"""A corpus as a file of each format."""

import csv
import gzip
import io
import json
from datetime import datetime
from email.utils import format_datetime
from xml.sax.saxutils import escape

import openpyxl
import pyarrow as pa
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from newsbeam.transforms.io.store.tables import to_parquet


def json_lines(records, **changes):
    return "".join(json.dumps(record | changes, ensure_ascii=False) + "\n" for record in records).encode()


def table(records):
    out = io.StringIO()
    writer = csv.DictWriter(out, records[0])
    writer.writeheader()
    writer.writerows(records)
    return out.getvalue().encode()


def workbook(records):
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in (records[0], *(record.values() for record in records)):
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("", cell).lstrip("=") for cell in row])
    book.save(out)
    return out.getvalue()


def paragraphs(record):
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in record["text"].split("\n\n"))


def api_reply(records):
    articles = [
        {"source": {"name": one["source"]}, "publishedAt": one["published"], "description": one["text"]}
        | {name: one[name] for name in ("id", "title", "url", "language")}
        for one in records
    ]
    return json.dumps({"status": "ok", "articles": articles}).encode()


def ninjs(records):
    return json_lines(
        {
            "uri": f"urn:wire:{one['id']}",
            "language": one["language"],
            "versionCreated": one["published"],
            "headlines": [{"role": "main", "value": one["title"]}],
            "bodies": [{"contentType": "text/html", "value": paragraphs(one)}],
        }
        for one in records
    )


def rss(records):
    items = (
        f"<item><guid>{record['id']}</guid><title>{escape(record['title'])}</title>"
        f"<pubDate>{format_datetime(datetime.fromisoformat(record['published']))}</pubDate>"
        f"<description>{escape(paragraphs(record))}</description></item>"
        for record in records
    )
    return f"<rss><channel>{''.join(items)}</channel></rss>".encode()


def json_feed(records):
    items = [
        {"id": one["id"], "title": one["title"], "date_published": one["published"], "content_html": paragraphs(one)}
        for one in records
    ]
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}).encode()


def sitemap(records):
    pages = (
        f"<url><loc>https://news.example/{number}</loc><news:news><news:publication>"
        f"<news:language>{one['language']}</news:language></news:publication>"
        f"<news:publication_date>{one['published']}</news:publication_date>"
        f"<news:title>{escape(one['title'])}</news:title></news:news></url>"
        for number, one in enumerate(records)
    )
    return f"<urlset>{''.join(pages)}</urlset>".encode()


FORMATS = {
    "JSON Lines": json_lines,
    "JSON Lines, gzipped": lambda records: gzip.compress(json_lines(records)),
    "JSON Lines, language detected": lambda records: json_lines(records, language=None),
    "CSV": table,
    "Parquet": lambda records: to_parquet(pa.Table.from_pylist(records)),
    "Workbook": workbook,
    "API reply": api_reply,
    "ninjs": ninjs,
    "JSON Feed": json_feed,
    "RSS": rss,
    "News sitemap": sitemap,
}
