"""Replies of news APIs, readers' exports and spreadsheets."""

import io
import json
import zipfile
from datetime import UTC, date, datetime, time

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

TITLE, URL, WHEN = "Ferry sails again", "https://post.example/ferry", "2026-03-13T09:10:00Z"
TEXT = "The ferry sailed again on Friday after a month in dry dock. Crowds came to the quay to see it leave."
HTML, INSTANT = f"<p>{TEXT}</p>", datetime(2026, 3, 13, 9, 10, tzinfo=UTC)
SECONDS, LATER = int(INSTANT.timestamp()), "2026-03-13T11:00:00Z"
PLAIN = {"title": TITLE, "text": TEXT, "url": URL, "published": WHEN, "source": "Post"}
READER = {
    "title": TITLE,
    "alternate": [{"href": URL, "type": "text/html"}],
    "origin": {"title": "Post", "htmlUrl": "https://post.example/"},
}
SHEET = (
    b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    + b"<sheetData>%s</sheetData></worksheet>"
)
NINJS = {"uri": "urn:wire:1", "url": URL}

SHAPES = {
    "NewsAPI": {
        "articles": [
            {
                "source": {"id": None, "name": "Post"},
                "title": f"{TITLE} - Post",
                "description": TEXT,
                "url": URL,
                "publishedAt": WHEN,
                "content": "The ferry… [+900 chars]",
            }
        ]
    },
    "GNews": {
        "articles": [
            {
                "title": TITLE,
                "content": TEXT,
                "url": URL,
                "publishedAt": WHEN,
                "source": {"url": "https://post.example", "name": "Post"},
            }
        ]
    },
    "Guardian": {
        "response": {
            "content": {
                "webTitle": TITLE,
                "webUrl": URL,
                "webPublicationDate": WHEN,
                "fields": {"body": HTML, "publication": "Post"},
                "tags": [{"id": "sea", "webTitle": "Sea", "webUrl": "https://post.example/sea"}],
            }
        }
    },
    "NYT": {
        "response": {
            "docs": [
                {
                    "abstract": TEXT,
                    "web_url": URL,
                    "source": "Post",
                    "headline": {"kicker": "Sea", "main": TITLE},
                    "pub_date": "2026-03-13T09:10:00+0000",
                    "multimedia": [{"url": "a.jpg"}],
                }
            ]
        }
    },
    "Mediastack": {
        "pagination": {"count": 1},
        "data": [{"title": TITLE, "description": TEXT, "url": URL, "source": "Post", "published_at": WHEN}],
    },
    "NewsData": {
        "results": [
            {
                "title": TITLE,
                "link": URL,
                "description": TEXT,
                "content": "ONLY AVAILABLE IN PAID PLANS",
                "pubDate": "2026-03-13 09:10:00",
                "pubDateTZ": "UTC",
                "source_id": "post",
                "source_name": "Post",
            }
        ]
    },
    "Bing": {
        "value": [
            {
                "name": TITLE,
                "url": URL,
                "description": TEXT,
                "about": [{"name": "Sea"}],
                "provider": [{"_type": "Organization", "name": "Post"}],
                "datePublished": "2026-03-13T09:10:00.0000000Z",
            }
        ]
    },
    "Feedly": [
        {
            **READER,
            "published": SECONDS * 1000,
            "summary": {"content": "Short."},
            "content": {"content": HTML, "direction": "ltr"},
        }
    ],
    "Inoreader": {
        "id": "user/1",
        "title": "Starred",
        "description": "Mine",
        "updated": 1,
        "self": {"href": URL},
        "items": [{**READER, "published": SECONDS, "summary": {"content": HTML}}],
    },
    "Miniflux": {
        "total": 1,
        "entries": [
            {
                "title": TITLE,
                "url": URL,
                "content": HTML,
                "published_at": WHEN,
                "created_at": LATER,
                "feed": {"title": "Post", "category": {"title": "All"}},
            }
        ],
    },
    "ninjs 1": {
        **NINJS,
        "headline": TITLE,
        "body_html": HTML,
        "firstcreated": WHEN,
        "versioncreated": LATER,
        "infosource": [{"name": "Post", "rel": "originator"}],
        "associations": {"photo": {"uri": "urn:2", "headline": "Quay", "description_text": "A quay."}},
    },
    "ninjs 3": {
        **NINJS,
        "headlines": [{"role": "sub", "value": "At last"}, {"role": "main", "value": TITLE}],
        "bodies": [
            {"contentType": "application/nitf+xml", "value": "<x/>"},
            {"contentType": "text/html", "value": HTML},
        ],
        "versionCreated": WHEN,
        "infoSources": [{"name": "Post"}],
    },
    "WordPress": [
        {
            "date": "2026-03-13T10:10:00",
            "date_gmt": "2026-03-13T09:10:00",
            "link": URL,
            "title": {"rendered": TITLE},
            "content": {"rendered": HTML},
            "source": "Post",
        }
    ],
    "Elasticsearch": {"hits": {"hits": [{"_id": "1", "_source": PLAIN}]}},
    "ninjs 2 with a slug": {**PLAIN, "title": "EU--Ferry", "headlines": [{"value": TITLE}], "versioncreated": LATER},
    "Tiny Tiny RSS": {
        "seq": 0,
        "content": [{"title": TITLE, "content": HTML, "link": URL, "updated": SECONDS, "feed_title": "Post"}],
    },
    "schema.org": {
        "@graph": [
            {
                "headline": TITLE,
                "articleBody": TEXT,
                "datePublished": WHEN,
                "mainEntityOfPage": {"@id": URL},
                "publisher": {"name": "Post"},
            }
        ]
    },
    "prefixes": [
        {
            "post_title": TITLE,
            "post_content": HTML,
            "resolved_url": URL,
            "time_published": "20260313T091000Z",
            "news_site": "Post",
        }
    ],
    "wrapped values": [
        {
            "headlines": {"basic": TITLE},
            "detail": {"paragraphs": [{"text": TEXT}]},
            "canonicalUrl": {"url": URL},
            "meta": {"published": WHEN},
            "provider": {"displayName": "Post"},
        }
    ],
    "XML as JSON": {
        "rss": {"channel": [{"title": ["All"], "item": [{name: [value] for name, value in PLAIN.items()}]}]}
    },
    "frame by columns": {name: {"0": value} for name, value in PLAIN.items()},
    "frame by rows": {"columns": list(PLAIN), "index": [0], "data": [list(PLAIN.values())]},
    "by id": {"list": {"17": PLAIN, "18": {}}},
    "unknown list": {"meta": {"title": "Export"}, "payload": {"rows": [PLAIN]}},
    "related": {**PLAIN, "items": [{"title": "Other", "url": "https://post.example/other"}]},
    "paragraphs": {**PLAIN, "text": [{"type": "p", "text": TEXT}]},
}


def rows(result):
    assert result.failure is None
    return [(one.title, one.text, one.url, one.source, one.published) for one in result.dispatches]


@pytest.mark.parametrize("shape", SHAPES)
def test_records_and_their_fields_are_found(read, shape):
    result = read("a.json", json.dumps(SHAPES[shape], indent=1), timezone="Asia/Tokyo")
    assert rows(result) == [(TITLE, TEXT, URL, "Post", INSTANT)]


def test_headlines_alone_and_replies_saved_line_by_line(read):
    pages = [{"articles": [{"url": f"{URL}{n}", "title": TITLE, "seendate": "20260313T091000Z"}]} for n in (1, 2)]
    lines = "\n".join(map(json.dumps, [*pages, {"articles": []}]))
    assert rows(read("a.jsonl", lines)) == [(TITLE, "", f"{URL}{n}", "post.example", INSTANT) for n in (1, 2)]


@pytest.mark.parametrize("path", ["parts.0.words", "parts[0].words", "parts.words"])
def test_a_column_may_be_a_dotted_path(read, path):
    data = json.dumps({"found": [{"title": TITLE, "summary": "Short.", "parts": [{"words": TEXT}]}]})
    assert read("a.json", data, columns={"text": path}).dispatches[0].text == TEXT
    assert "no column 'parts.word'" in read("a.json", data, columns={"text": "parts.word"}).failure.cause


def test_an_aggregators_entry_in_a_readers_export_is_its_outlets(read):
    text = f'<a href="{URL}">{TITLE}</a>&nbsp;&nbsp;<font color="gray">Post</font>'
    record = {**READER, "title": f"{TITLE} - Post", "origin": {"title": "Search"}, "summary": text, "published": WHEN}
    assert rows(read("a.json", json.dumps([record]))) == [(TITLE, "", URL, "Post", INSTANT)]


@pytest.mark.parametrize(
    "arrange",
    [
        lambda one, other: {"0": one, "1": other},
        lambda one, other: {"ferry": one, "flood": other},
        lambda one, other: {"2026-03-13": [one], "2026-03-14": [other]},
        lambda one, other: {"status": "ok", "world": [one], "sport": [other], "feeds": [{"title": "All"}]},
        lambda one, other: {"sections": {"world": {"items": [one]}, "sport": {"items": [other]}}},
    ],
)
def test_no_section_of_a_reply_is_left_out(read, arrange):
    result = read("a.json", json.dumps(arrange(PLAIN, {**PLAIN, "title": "Other"})))
    assert ([one.title for one in result.dispatches], result.rejects) == ([TITLE, "Other"], [])


def test_columns_of_values_are_a_record_a_row(read):
    result = read("a.json", json.dumps({"title": ["A", "B"], "text": ["One.", "Two."]}))
    assert [row[:2] for row in rows(result)] == [("A", "One."), ("B", "Two.")]


@pytest.mark.parametrize("reply", [{"title": "Unauthorized", "status": 401}, {"status": "error", "message": TEXT}])
def test_an_error_message_is_no_news(read, reply):
    result = read("a.json", json.dumps(reply))
    assert (result.dispatches, "it is an error message" in result.failure.cause) == ([], True)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (lambda: '{"a":' * 100_000, "nested too deeply"),
        (lambda: "[" + "{}," * 2_000_000 + "{}]", "more objects and lists"),
        (lambda: '{"articles": [' + "{}," * 500_000 + "{}]}", "more records"),
        (lambda: '{"title": [' + '"A",' * 500_000 + '"A"]}', "more records"),
    ],
)
def test_json_past_the_limits_is_refused(read, document, cause):
    assert cause in read("a.json", document()).failure.cause


def test_a_record_with_too_many_fields_is_a_reject(read):
    record = {"title": TITLE, **{f"k{n}": 0 for n in range(5000)}, "text": TEXT}
    result = read("a.json", json.dumps([record, PLAIN]))
    assert (len(rows(result)), [reject.reason for reject in result.rejects]) == (1, ["too_large"])


def test_an_index_of_sitemaps_is_named(read):
    assert "index of sitemaps" in read("a.xml", '<?xml version="1.0"?><sitemapindex></sitemapindex>').failure.cause


def test_a_cancelled_item_is_a_reject(read):
    result = read("a.json", json.dumps([PLAIN, {**PLAIN, "pubStatus": "canceled"}]))
    assert [reject.reason for reject in result.rejects] == ["withdrawn"]


def parquet(table, **options):
    pq.write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for table in sheets:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def in_each_format(records):
    table = [list(records[0]), *(list(record.values()) for record in records)]
    return {
        "a.jsonl": "\n".join(map(json.dumps, records)),
        "a.csv": "\n".join(";".join(map(str, row)) for row in table),
        "a.parquet": parquet(pa.Table.from_pylist(records)),
        "a.xlsx": workbook(table),
    }.items()


def test_kept_columns_and_the_date_of_change(read):
    records = [{**PLAIN, "Desk": "Sea", "rank": 0, "modified": when} for when in (LATER, "2099-01-01")]
    records[1]["title"] = "Other"
    for name, data in in_each_format(records):
        first, second = read(name, data, keep=["desk", "rank", "absent"]).dispatches
        assert first.extra == {"desk": "Sea", "rank": "0"}
        assert (first.updated, second.updated) == (INSTANT.replace(hour=11, minute=0), None)
    nested = [{**PLAIN, "by": {"name": "Ann"}, "tags": [{"id": "sea"}, {"id": "port"}]}]
    for name, data in (("a.json", json.dumps(nested)), ("a.parquet", parquet(pa.Table.from_pylist(nested)))):
        assert read(name, data, keep=["by.name", "tags.id"]).dispatches[0].extra == {
            "by.name": "Ann",
            "tags.id": "sea, port",
        }


@pytest.mark.parametrize(
    ("record", "cause", "remedy"),
    [
        ({"title": TITLE, "date": "09-Mar"}, "'09-Mar' is not a date", None),
        ({"title": TITLE, "date": 46090.34}, "'46090.34' is not a date", None),
        ({"title": TITLE, "date": "2 hours ago"}, "'2 hours ago' is not a date", None),
        ({"title": TITLE, "story": TEXT}, "--column text=story", "story"),
        ({"title": TITLE, "when": WHEN}, "--column published=when", "when"),
        ({"title": TITLE, "Year": 2026, "Month": 3, "Day": 13}, "three columns", "year"),
        ({"title": TITLE, "First words": TEXT}, '--column text="First words"', "First words"),
        ({"title": TITLE, "when": SECONDS}, "--column published=when", "when"),
        ({"title": TITLE, "date": "", "when": WHEN}, "--column published=when", "when"),
        ({"title": TITLE, "date": "yesterday"}, "'yesterday' is not a date", None),
    ],
)
def test_a_file_that_would_be_misread_is_refused_whole(read, record, cause, remedy):
    for name, data in in_each_format([record]):
        result = read(name, data)
        assert (cause in result.failure.cause, result.dispatches) == (True, [])
        assert not remedy or read(name, data, keep=[remedy]).failure is None


def test_neither_an_id_nor_a_blank_is_taken_for_a_date(read):
    for name, data in in_each_format([{"title": TITLE, "user_id": SECONDS, "date": "0000-00-00 00:00:00"}]):
        assert [one.date_origin for one in read(name, data).dispatches] == ["seen"]


def test_one_date_that_a_spreadsheet_spoilt_is_a_reject(read):
    result = read("a.csv", "title,date\nA,2026-03-13\nB,09-Mar\nC,2026-03-12\nD,\n")
    assert ([one.title for one in result.dispatches], result.rejects[0].reason) == (["A", "C", "D"], "ambiguous_date")


def test_sparks_timestamps_are_in_utc(read):
    table = pa.table({"title": [TITLE], "date": pa.array([INSTANT], pa.timestamp("us", "UTC"))})
    data = parquet(table, use_deprecated_int96_timestamps=True, store_schema=False)
    assert read("a.parquet", data, timezone="Asia/Tokyo").dispatches[0].published == INSTANT


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "L’été à Sélune"),
        ("cp1252", "Fares rise to £5"),
        ("cp1250", "Prom utknął na mieliźnie"),
        ("cp1251", "Паром снова ходит между островами"),
        ("gbk", "渡轮今天恢复通航，港口迎来首批旅客"),
    ],
)
def test_an_encoding_is_found_however_late_it_shows(read, encoding, title):
    table = "title,text\n" + "".join(f"Ferry {n},{TEXT}\n" for n in range(2000)) + f"{title},{title}\n"
    assert read("a.csv", table.encode(encoding)).dispatches[-1].title == title
    mixed = read("a.csv", table.encode() + f"{title},x\n".encode(encoding))
    assert (mixed.dispatches, "one encoding" in mixed.failure.cause) == ([], True)


@pytest.mark.parametrize(
    "header", ["Überschrift Inhalt Link Quelle Datum Uhrzeit", "Título Texto Enlace Fuente Fecha Hora"]
)
def test_a_header_in_another_language(read, header):
    record = dict(zip(header.split(), [TITLE, TEXT, URL, "Post", "13.03.2026", "09:10"], strict=True))
    for name, data in in_each_format([record]):
        assert rows(read(name, data)) == [(TITLE, TEXT, URL, "Post", INSTANT)]


def test_english_with_a_name_and_a_price_is_western(read):
    text = f"{TEXT} Captain Hernán asked £5. {TEXT}"
    assert read("a.csv", f"title,text\nFares,{text}\n".encode("cp1252")).dispatches[0].text == text


def test_a_formula_that_failed_is_an_empty_cell(read):
    assert rows(read("a.xlsx", workbook([["title", "text"], [TITLE, "#REF!"]])))[0][:2] == (TITLE, "")


def test_a_workbook_as_people_lay_it_out(read):
    names = ["Headline", "Text", "Link", "Source", "Date", "Time"]
    row = [TITLE, TEXT, URL, "Post", date(2026, 3, 13), time(9, 10)]
    data = workbook(
        [["Summary"], ["Clippings of March"]], [["March"], [], names, [], row], [names, ["Other", *row[1:]]]
    )
    assert rows(read("a.xlsx", data)) == [(title, TEXT, URL, "Post", INSTANT) for title in (TITLE, "Other")]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (lambda: b"<a>" * 600, "nested deeper"),
        (lambda: b" " * (129 << 20), "unpacks to more"),
        (lambda: b"<a>" + b"<c/>" * 3_000_001, "more elements"),
        (lambda: b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        (lambda: SHEET % b'<row r="4000000000"/>', "limits of 2,097,152 rows"),
        (lambda: SHEET % b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(1, 7000)), "cells"),
        (lambda: b"<worksheet", "not a readable"),
    ],
)
def test_a_workbook_past_the_limits_is_refused(read, sheet, cause):
    original, file = zipfile.ZipFile(io.BytesIO(workbook([["title"], ["A"]]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name in original.namelist():
            packed.writestr(name, sheet() if name.endswith("sheet1.xml") else original.read(name))
    assert cause in read("a.xlsx", file.getvalue()).failure.cause
