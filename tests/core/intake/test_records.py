from datetime import UTC, date, datetime

import apache_beam as beam
import pytest
from apache_beam.utils.timestamp import Timestamp

from newsbeam.core.intake.languages import language_code
from newsbeam.core.intake.options import ReadOptions
from newsbeam.core.intake.records import adopt
from newsbeam.core.model import Dispatch

NOW = datetime(2026, 3, 14, 12, tzinfo=UTC)
DAY = datetime(2026, 3, 13, tzinfo=UTC)


def only(row, **options):
    (dispatch,) = adopt([row], ReadOptions(NOW, **options)).dispatches
    return dispatch


def test_a_bare_dispatch_is_filled_in():
    dispatch = only(Dispatch(title="Le marché couvert a rouvert", url="https://www.echo.example/a"))
    assert (dispatch.language, dispatch.source) == ("fr", "echo.example")
    assert (dispatch.published, dispatch.date_origin, dispatch.seen) == (NOW, "seen", NOW)


def test_a_complete_dispatch_is_kept_as_it_is():
    dispatch = Dispatch(
        *("id", "guid", "feed.xml", "Post", "https://post.example/a", "Title", "Text.", "en", "Sea", DAY, "feed"),
        *(DAY.replace(hour=3), "folder", "Sea", 60, "feed", "page"),
    )
    assert only(dispatch) == dispatch


@pytest.mark.parametrize(
    "published", [DAY, DAY.replace(tzinfo=None), date(2026, 3, 13), "13 March 2026", Timestamp.from_utc_datetime(DAY)]
)
def test_rows_and_dates_of_any_type(published):
    fields = {"headline": "Ferry", "date": published, "lang": "EN-gb"}
    assert only(fields) == only(beam.Row(**fields))
    assert only(fields)[5:11] == ("Ferry", "", "en", "", DAY, "entry")


@pytest.mark.parametrize(
    "text",
    [
        "Brenham <BHAM.L> and <P> rose; <BR> fell.\n\n  A < b > c &amp; d.\nNext\xa0line",
        "Pages load it with <script src=a.js> and then stall. <!-- is a comment.",
    ],
)
def test_plain_text_is_unaltered(text):
    assert only({"text": text}, language="en").text == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<p>One &amp; <b>two</b> <BHAM.L>.</p><p>Three.</p>", "One & two <BHAM.L>.\n\nThree."),
        ("<b>One.</b>\n\nTwo.", "One.\n\nTwo."),
        ("One\x00\ud83d.\r\n\r\n\x1b[31mTwo\x1b[0m.\x03", "One.\n\nTwo."),
        (["One.", "Two."], "One.\n\nTwo."),
    ],
)
def test_html_and_control_characters_are_removed(written, text):
    assert only({"text": written}, language="en").text == text


def test_what_is_no_dispatch_is_a_reject():
    rows = [None, "text", {"title": float("nan")}, {"title": "x" * 10_001}, {"title": "Ferry", "date": "03/04/2024"}]
    rejects = adopt(rows, ReadOptions(NOW, language="en")).rejects
    assert [reject.reason for reject in rejects] == ["malformed", "malformed", "empty", "too_large", "ambiguous_date"]
    assert max(len(reject.raw) for reject in rejects) == 4000


@pytest.mark.parametrize(
    ("name", "code"),
    [("en-US", "en"), ("English", "en"), ("zh-Hans", "zh"), ("FR", "fr"), ("deu", "de"), ("und", None), ("?", None)],
)
def test_language_codes(name, code):
    assert language_code(name) == code


def test_a_rows_own_columns_can_be_kept():
    dispatch = only({"title": "Ferry", "desk": {"name": "Sea"}, "updated_at": DAY}, keep="desk.name")
    assert (dispatch.extra, dispatch.updated) == ({"desk.name": "Sea"}, DAY)
    assert only(dispatch) == dispatch
