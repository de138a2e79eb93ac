import gzip
import io
import json
import random
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from newsbeam.core.model import Dispatch
from newsbeam.transforms.io.sources.documents import PART_ROWS
from newsbeam.transforms.io.store.tables import DISPATCHES, REJECTS, SUMMARIES, to_parquet, to_table

NOW = datetime(2026, 3, 14, 12, tzinfo=UTC)
RECORDS = [
    {"id": "1", "title": "Ferry at Sélune", "text": 'It sailed, "at last".\n\nCrowds came.', "published": "2026-03-13"},
    {"id": "2", "title": "Bridge vote", "text": "It was put off.", "published": "2026-03-04 09:30"},
]
EXPECTED = [
    ("1", "Ferry at Sélune", RECORDS[0]["text"], datetime(2026, 3, 13, tzinfo=UTC)),
    ("2", "Bridge vote", "It was put off.", datetime(2026, 3, 4, 9, 30, tzinfo=UTC)),
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
CSV = """id,title,text,published
1,Ferry at Sélune,"It sailed, ""at last"".

Crowds came.",2026-03-13
2,Bridge vote,It was put off.,2026-03-04 09:30
"""
RSS = """<rss><channel><item><title>Ferry</title><pubDate>13 Mar 2026</pubDate>
<link>http://a.example/</link><description><![CDATA[<p>It sailed.</p>]]></description></item></channel></rss>"""
PARQUET = to_parquet(pa.Table.from_pylist(RECORDS))


def separated(separator):
    return CSV.replace(",", separator).replace(f"sailed{separator}", "sailed,")


SAVED = {
    "clean.jsonl": LINES,
    "no-suffix": gzip.compress(LINES.encode()),
    "lines.json": "\ufeff" + LINES.replace("}\n", "}\r\n\r\n"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "upper.jsonl": LINES.replace('"title"', '"Headline"').replace('"text"', '"BODY"').replace('"1"', "1"),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    "api.json": json.dumps({"status": "ok", "articles": RECORDS}),
    "clean.csv": CSV,
    "windows.csv": CSV.encode("cp1252"),
    "windows.jsonl": LINES.encode("cp1252"),
    "excel.csv": "\ufeffsep=;\r\n" + separated(";").replace("\n", "\r\n") + ";;;\r\n",
    "unicode.txt": separated("\t").encode("utf-16"),
    "mac.csv.gz": gzip.compress(CSV.replace("\n", "\r").encode()),
    "titled.CSV": "Headline\nExported, by date\n\n"
    + CSV.replace("id,title,text,published", "ID, Title ,Content,Date (UTC)"),
    "joined.csv": CSV.replace("\n2,", "\nid,title,text,published\n2,"),
    "day-first.csv": CSV.replace("2026-03-13", "13/03/2026").replace("2026-03-04", "04/03/2026"),
    "month-first.csv": CSV.replace("2026-03-13", "3/13/26").replace("2026-03-04 09:30", "3/4/26 9:30 AM"),
    "time.csv": CSV.replace("published", "date,time").replace("-13", "-13,").replace(" 09:30", ",09:30"),
    "clean.parquet": PARQUET,
    "parquet.gz": gzip.compress(PARQUET),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_as_a_clean_one(read, name):
    result = read(name, SAVED[name])
    assert [(d.guid, d.title, d.text, d.published) for d in result.dispatches] == EXPECTED
    assert (result.kind, result.rejects, result.failure) == ("records", [], None)


REFUSED = {
    "mixed.csv": (CSV.encode() + "3,Café,Closed.,2026-03-04\n".encode("cp1252"), "only some of its lines are UTF-8"),
    "quote.csv": ('title,text\nA,"open\nB,b\n', "line 2: a quotation mark is not closed"),
    "names.csv": ("a,b\n1,2\n", "--column text=NAME"),
    "names.jsonl": ('{"a": 1}\n{"a": 2}\n', "--column text=NAME"),
    "serial.csv": ("title,date\nA,46094.5\nB,46095\n", "'46094.5' is not a date"),
    "ambiguous.csv": ("title,date\nA,03/04/2024\n", "line 2: the date '03/04/2024' could have the day or the month"),
    "sheet.csv": (b"PK\x03\x04abc", "save a spreadsheet as CSV"),
    "error.xml": ("<!doctype html><h1>Not found</h1>", "web page"),
    "words.rss": ("Service unavailable", "not an RSS"),
    "empty.xml": ("", "empty"),
    "cut.jsonl.gz": (gzip.compress(LINES.encode())[:-12], "gzip data is damaged"),
    "cut.parquet": (PARQUET[:-20], "not a readable Parquet file"),
    "rejects.parquet": (to_parquet(REJECTS.empty_table()), "summaries or rejects"),
    "summaries.parquet": (to_parquet(SUMMARIES.empty_table()), "a store's summaries"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unreadable_file_fails_with_its_cause(read, name):
    data, cause = REFUSED[name]
    result = read(name, data)
    assert cause in result.failure.cause
    assert result.failure.feed == result.feed


@pytest.mark.parametrize(
    ("start", "filler"),
    [(b"<rss>", b" "), (b'{"text": "', b"a"), (b'{"title": "A"}\n' * 2, b" " * 2**16 + b"\n")],
    ids=["feed", "one line", "many lines"],
)
def test_a_gzip_bomb_is_refused(read, start, filler):
    megabyte = gzip.compress(filler * (2**20 // len(filler)))
    assert "the limit of" in read("bomb.gz", gzip.compress(start) + megabyte * 2000).failure.cause


def test_a_row_far_below_or_an_option_settles_the_order_of_dates(read):
    rows = "title,date\n" + "".join(f"A{number},03/04/2024\n" for number in range(PART_ROWS + 5))
    assert {d.published.month for d in read("a.csv", rows + "B,25/04/2024\n").dispatches} == {4}
    assert {d.published.month for d in read("a.csv", rows, date_order="mdy").dispatches} == {3}


def test_columns_can_be_named(read):
    table = "title,story,when\nMs,It sailed.,2026-03-13\n"
    (dispatch,) = read("a.csv", table, columns={"text": "Story", "published": "when", "topic": "title"}).dispatches
    assert (dispatch.title, dispatch.text, dispatch.topic, dispatch.published.day) == ("", "It sailed.", "Ms", 13)
    assert "no column 'wen'" in read("a.csv", table, columns={"published": "wen"}).failure.cause
    line = '{"story": "It sailed.", "source": {"id": null, "name": "Post"}}'
    assert read("a.jsonl", line, columns={"text": "story"}).dispatches[0].source == "Post"
    assert "no column 'storey'" in read("a.jsonl", line, columns={"text": "storey"}).failure.cause


def test_each_bad_line_is_a_reject_and_the_rest_is_read(read):
    bad = [
        b'{"title": "cut',
        b"[1]",
        b'{"id": 3}',
        b'{"title": "\xff"}',
        b'{"a":' * 5000,
        LINES.split("\n")[1].encode(),
    ]
    result = read("a.jsonl", LINES.encode() + b"\n".join(bad))
    reasons = ["malformed", "malformed", "empty", "encoding", "malformed", "repeat"]
    assert [reject.reason for reject in result.rejects] == reasons
    assert result.rejects[0].raw == '{"title": "cut'
    assert result.rejects[0].detail.startswith("line 3: ")
    assert (len(result.dispatches), result.failure) == (2, None)


def test_a_row_with_an_unquoted_separator_is_not_misread(read):
    result = read("a.csv", "title,text\nYes, it sailed,At last.\nVote,Put off.\n")
    assert ([d.title for d in result.dispatches], [r.reason for r in result.rejects]) == (["Vote"], ["malformed"])


def test_tab_separated_cells_need_no_quoting(read):
    result = read("a.tsv", 'id\ttitle\ttext\n1\t"At last" says pilot\tIt sailed.\n2\t\tPut off.\n')
    assert [d[5:7] for d in result.dispatches] == [('"At last" says pilot', "It sailed."), ("", "Put off.")]


def test_records_with_different_ids_are_different(read):
    lines = "".join(json.dumps({"id": n, "title": "A", "url": "https://a.example/"}) + "\n" for n in (0, 1))
    assert [dispatch.guid for dispatch in read("a.jsonl", lines).dispatches] == ["0", "1"]


def test_the_span_is_half_open(read):
    result = read("a.jsonl", LINES, since=EXPECTED[1][3], until=EXPECTED[0][3])
    assert ([dispatch.guid for dispatch in result.dispatches], result.rejects) == (["2"], [])


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Ferry sails\n\nIt left at noon.", "Ferry sails"),
        ("It left at noon.\n\nCrowds came.", ""),
        ("The ferry left the quay at noon and\nreached the island an hour later.", ""),
    ],
)
def test_a_text_file_is_one_article(read, text, title):
    (dispatch,) = read("a.txt", text).dispatches
    assert (dispatch.title, dispatch.text) == (title, text.removeprefix(title).strip())


def test_parquet_timestamps_keep_their_instant(read):
    columns = {"title": ["A"], "date": pa.array([1773392400_000000123], pa.timestamp("ns", "Asia/Tokyo"))}
    pq.write_table(pa.table(columns), saved := io.BytesIO())
    (dispatch,) = read("a.parquet", saved.getvalue()).dispatches
    assert (dispatch.published, dispatch.utc_offset) == (datetime(2026, 3, 13, 9, tzinfo=UTC), 540)


def test_another_stores_dispatches_keep_every_column(read):
    row = Dispatch(
        "id", "7", "feed", "Post", None, "A", "<b>x</b>", "fr", "Sea", NOW, "feed", NOW, "named", "F", 60, "feed"
    )
    result = read("dispatches.parquet", to_parquet(to_table([row], DISPATCHES)))
    assert (result.kind, result.dispatches) == ("archive", [row])


def test_a_fetched_body_can_only_be_a_feed(read):
    assert read("body", gzip.compress(RSS.encode()), fetched=NOW).kind == "feed"
    assert "not an RSS" in read("body", LINES, fetched=NOW).failure.cause


@pytest.mark.parametrize("name", ["clean.jsonl", "api.json", "clean.csv", "unicode.txt", "clean.parquet", "feed.xml"])
def test_damaged_files_never_raise_or_yield_unstorable_rows(read, name):
    original = SAVED.get(name, RSS)
    original = original.encode() if isinstance(original, str) else original
    chance = random.Random(name)
    for _ in range(100):
        data = bytearray(original)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 3)] = chance.choices(
                b'\0\xff\xed<>&#"\\,\n\r{[/!;', k=chance.randint(0, 3)
            )
        result = read(name, bytes(data))
        assert result.dispatches or result.rejects or result.failure or name == "feed.xml"
        to_table(result.dispatches, DISPATCHES)
        rows = [*result.dispatches, *result.rejects, result.failure or ()]
        assert not any({"\0", "\r"} & set(value) for row in rows for value in row if isinstance(value, str))
