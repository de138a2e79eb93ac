"""The files in tests/cases, each shaped like something that people feed a news tool."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

CASES = Path(__file__).parents[3] / "cases"
HEADLINE = "Ferry runs aground off Port Averil with 212 aboard"
LEAD = "A ferry carrying 212 people ran aground off Port Averil on Thursday morning, the coastguard said."
LINK = "https://courier.example/2026/03/12/story-0"
OPAQUE = "https://news.aggregator.example/rss/articles/CBMi0xQzK?oc=5"


@pytest.fixture
def case(read):
    return lambda name, **options: read(name, (CASES / name).read_bytes(), **options)


@pytest.mark.parametrize(
    ("name", "count", "has_text", "url", "source"),
    [
        ("google-news-search.xml", 6, False, OPAQUE, "courier.example"),
        ("google-news-top.xml", 3, False, OPAQUE, "courier.example"),
        ("gnews-records.json", 6, False, OPAQUE, "Oster Courier"),
        ("google-alerts.xml", 6, True, LINK, "courier.example"),
        ("newsapi-removed.json", 2, True, LINK, "Oster Courier"),
        ("reader-export.json", 4, True, LINK, "Oster Courier"),
        ("guardian-api.json", 3, True, LINK, "courier.example"),
        ("ninjs-2.json", 1, True, None, "wire.example"),
        ("news-sitemap.xml", 3, False, LINK, "courier.example"),
    ],
)
def test_each_gives_the_outlets_own_dispatch(case, name, count, has_text, url, source):
    result = case(name)
    first = result.dispatches[0]
    assert (len(result.dispatches), result.failure) == (count, None)
    assert (first.title, first.url, first.source) == (HEADLINE, url, source)
    assert first.text[: len(LEAD)] == (LEAD if has_text else "")
    assert first.published == datetime(2026, 3, 12, 9, 10, tzinfo=UTC)
    assert not any(" - " in one.title or bool(one.text) != has_text for one in result.dispatches)


@pytest.mark.parametrize(("name", "rejects"), [("newsapi-removed.json", 2), ("dots-only.jsonl", 3)])
def test_placeholders_are_rejects(case, name, rejects):
    assert [reject.reason for reject in case(name).rejects] == ["empty"] * rejects


def test_a_workbook_and_excels_csv_give_the_same_rows(case):
    table, book = (
        [one._replace(feed="") for one in case(name).dispatches] for name in ("excel-csv-1252.csv", "workbook.xlsx")
    )
    assert table == book
    assert (len(book), book[0].published) == (4, datetime(2026, 3, 13, 1, 10, tzinfo=UTC))
    assert "ferry’s data recorder" in table[1].text


def test_months_in_any_language(case):
    dispatches = case("month-names.xml").dispatches
    assert [one.date_origin for one in dispatches] == ["entry"] * 12
    assert dispatches[7].published == datetime(2025, 10, 29, 11, 34, 37, tzinfo=UTC)


def test_a_posts_headline_ends_with_its_first_line(case):
    dispatches = case("telegram.xml").dispatches
    assert dispatches[0].title == HEADLINE
    assert all(f"{one.title}\n" in one.text for one in dispatches)


def test_a_forums_links_stay_their_outlets(case):
    assert case("hnrss.xml").dispatches[0][3:5] == ("courier.example", LINK)
