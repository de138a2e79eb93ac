from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core.errors import UsageError
from newsbeam.core.intake.dates import AmbiguousDateError, DateReader, order_of, parse_instant

TOKYO = ZoneInfo("Asia/Tokyo")


def instant(text, language="", **settings):
    written = DateReader(**{"zone": UTC, **settings}).read(text, language)
    return written and f"{written.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2020/1/10 14:33:00", "2020-01-10 14:33:00"),
        ("2024年3月5日 08:30", "2024-03-05 08:30:00"),
        ("2024年03月05日 星期二 下午3点05分", "2024-03-05 15:05:00"),
        ("２０２４年３月５日8时30分15秒", "2024-03-05 08:30:15"),
        ("2024년 3월 5일 오후 1:20", "2024-03-05 13:20:00"),
        ("周二, 05 3月 2024 10:00:00 +0800", "2024-03-05 02:00:00"),
        ("星期二, 05 三月 2024 10:00:00 +0800", "2024-03-05 02:00:00"),
        ("mar., 05 mars 2024 10:00:00 +0100", "2024-03-05 09:00:00"),
        ("mar., 02 avril 2024 10:00:00 +0200", "2024-04-02 08:00:00"),
        ("mar, 02 abr 2024 10:00:00 +0200", "2024-04-02 08:00:00"),
        ("Sex, 02 Fev 2024 10:00:00 -0300", "2024-02-02 13:00:00"),
        ("Ter, 01 Out 2024 10:00:00 -0300", "2024-10-01 13:00:00"),
        ("Mi, 25 Dez 2024 10:00:00 +0100", "2024-12-25 09:00:00"),
        ("le 1er août 2024 à 9h05", "2024-08-01 09:05:00"),
        ("5 de marzo de 2024", "2024-03-05 00:00:00"),
        ("5. März 2024 um 14.30 Uhr", "2024-03-05 14:30:00"),
        ("5 марта 2024 г., 14:30 MSK", "2024-03-05 11:30:00"),
        ("อ., 05 มี.ค. 2024 10:00:00 +0700", "2024-03-05 03:00:00"),
        ("Tue, 05 Mar 2024 13:08:54+0900", "2024-03-05 04:08:54"),
        ("2024-03-05 13:08:54+0900", "2024-03-05 04:08:54"),
        ("Tue, 05 Mar 2024 13:08:54 GMT+8", "2024-03-05 05:08:54"),
        ("2024-03-05 13:08:54 GMT+8", "2024-03-05 05:08:54"),
        ("2024-03-05 13:00 UTC-03:30", "2024-03-05 16:30:00"),
        ("Tue, 05 Mar 2024 13:00:00 +530", "2024-03-05 07:30:00"),
        ("Tue, 05 Mar 2024 13:00:00 CET", "2024-03-05 12:00:00"),
        ("Fri, 05 Jul 2024 13:00:00 CEST", "2024-07-05 11:00:00"),
        ("Fri, 05 Jul 2024 13:00:00 BST", "2024-07-05 12:00:00"),
        ("2024-07-05T13:00:00 BST", "2024-07-05 12:00:00"),
        ("July 5th, 2024 at 1:00 p.m. ET", "2024-07-05 17:00:00"),
        ("Sept. 5, 2024, 12:10 AM", "2024-09-05 00:10:00"),
        ("March 5, 2024 3pm", "2024-03-05 15:00:00"),
        ("Tuesday, March 5, 2024 - 10:00", "2024-03-05 10:00:00"),
        ("Tue, 03/19/2024 - 10:00", "2024-03-19 10:00:00"),
        ("Tue Mar 05 13:00:00 +0100 2024", "2024-03-05 12:00:00"),
        ("Tue Mar  5 13:00:00 EST 2024", "2024-03-05 18:00:00"),
        ("Tue Mar 05 2024 13:00:00 GMT+0100 (Central European Standard Time)", "2024-03-05 12:00:00"),
        ("2024-03-05 13:00:00 +0000 UTC", "2024-03-05 13:00:00"),
        ("2024-03-05T13:00:00+01:00[Europe/Paris]", "2024-03-05 12:00:00"),
        ("2024-03-05 13:00 Europe/Paris", "2024-03-05 12:00:00"),
        ("2024-03-05 13:00:00 America/New_York", "2024-03-05 18:00:00"),
        ("2024-03-05+01:00", "2024-03-04 23:00:00"),
        ("Tue, 05 Mar 2024 EST", "2024-03-05 05:00:00"),
        ("10:15 GMT, 5 March 2024", "2024-03-05 10:15:00"),
        ("10:15 MAR 5 2024", "2024-03-05 10:15:00"),
        ("Tue, 05 Mar 24 13:00 GMT", "2024-03-05 13:00:00"),
        ("26-FEB-1987 15:01:01.79", "1987-02-26 15:01:01"),
        ("2024-Mar-05", "2024-03-05 00:00:00"),
        ("2024-03-05T24:00:00Z", "2024-03-06 00:00:00"),
        ("2016-12-31T23:59:60Z", "2017-01-01 00:00:00"),
        ("03.04.2024 08:00", "2024-04-03 08:00:00"),
        ("3/25/24 2:00 PM", "2024-03-25 14:00:00"),
        ("04/04/2024", "2024-04-04 00:00:00"),
        ("20240305", "2024-03-05 00:00:00"),
        (20240305083000, "2024-03-05 08:30:00"),
        ("20240305T083000Z", "2024-03-05 08:30:00"),
        (1709627400, "2024-03-05 08:30:00"),
        (1709627400000.0, "2024-03-05 08:30:00"),
        ("1709627400.25", "2024-03-05 08:30:00"),
    ],
)
def test_gives_the_true_instant(text, expected):
    assert instant(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "2024", 2024, "2024-03", "March 2024", "2024年3月", "5 March", "Mar 5 10:00", "10:00", "2024-W10"),
        *("yesterday", "3 hours ago", "2024-02-30", "31/31/2024", "2024-03-05 25:00", "0000-00-00 00:00:00"),
        *("05 Mar 2024 10:00 XYZT", "2024-03-05 10:00 +9900", "2024-03-05 10:00 Not/There", "0001-01-01T00:00+01:00"),
        *("Q1 2024", "week 12 2024", "1e999", "9" * 5000, True, None, float("nan"), [], "March 10 or 11"),
    ],
)
def test_never_completes_a_date(text):
    assert instant(text) is None


def test_a_date_without_a_zone_takes_the_given_one():
    assert instant("Tue, 05 Mar 2024 09:00:00", zone=TOKYO) == "2024-03-05 00:00:00"
    assert instant("2024-03-05T09:00:00Z", zone=TOKYO) == "2024-03-05 09:00:00"


def test_an_abbreviation_means_what_it_does_where_the_feed_is():
    text = "Tue, 05 Mar 2024 10:00:00 CST"
    assert instant(text) == "2024-03-05 16:00:00"
    assert instant(text, "zh") == instant(text, home=ZoneInfo("Asia/Shanghai")) == "2024-03-05 02:00:00"


def test_a_month_means_what_it_does_in_the_language():
    assert instant("5 listopada 2024", "pl") == "2024-11-05 00:00:00"
    assert instant("5 listopada 2024", "hr") == "2024-10-05 00:00:00"
    assert instant("5 listopada 2024") is None


def test_the_order_of_day_and_month_is_never_guessed():
    with pytest.raises(AmbiguousDateError):
        instant("03/04/2024")
    assert instant("03/04/2024", order=lambda: "mdy") == "2024-03-04 00:00:00"
    assert order_of(["03/04/2024", None, "2024-12-25", "25/04/2024 10:00"]) == "dmy"
    assert order_of(["04/25/2024", "25/04/2024"]) is None


def test_an_option_is_an_instant_or_a_usage_error():
    assert parse_instant("2026-03-14", "Asia/Tokyo") == datetime(2026, 3, 13, 15, tzinfo=UTC)
    for text in ("2026", "03/04/2026", "soon"):
        with pytest.raises(UsageError, match=text):
            parse_instant(text)


FORMS = ["%a, %d %b %Y %H:%M:%S %z", "%Y/%m/%d %H:%M:%S%z", "%B %d, %Y %I:%M:%S %p GMT%z", "%a %b %d %H:%M:%S %z %Y"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(10**8, 4 * 10**9), st.integers(-48, 56), st.sampled_from(FORMS))
def test_reads_back_what_was_written(seconds, quarters, form):
    written = datetime.fromtimestamp(seconds, timezone(timedelta(minutes=15 * quarters)))
    assert DateReader(TOKYO).read(written.strftime(form)) == written


PIECES = [*"0123456789:/-.,+ TZh年月日()", "2024", "12", "31", "Mar", "mars", "GMT", "pm", "CET", "Europe/", "²", "٣"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_is_an_instant_or_nothing(text):
    written = DateReader(UTC, order=lambda: "dmy").read(text)
    assert written is None or written.astimezone(UTC) == written
