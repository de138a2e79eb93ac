from datetime import UTC, datetime, timedelta

import pytest

from newsbeam.core import Settings


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def test_weeks_start_on_monday():
    assert Settings(window="7d").calendar.window_of(utc("2031-03-09T23:59")) == (utc("2031-03-03"), utc("2031-03-10"))


@pytest.mark.parametrize(("instant", "hours"), [("2031-03-30T12:00", 23), ("2031-10-26T12:00", 25)])
def test_a_day_follows_the_local_clock(instant, hours):
    start, end = Settings(timezone="Europe/Paris").calendar.window_of(utc(instant))
    assert end - start == timedelta(hours=hours)


@pytest.mark.parametrize("window", ["15m", "6h", "1d", "2d"])
@pytest.mark.parametrize(
    ("zone", "day_starts", "near"),
    [
        ("Europe/Paris", "02:30", "2031-03-29"),
        ("Europe/Paris", "02:30", "2031-10-25"),
        ("America/Santiago", "00:00", "2022-09-10"),
        ("Pacific/Apia", "00:00", "2011-12-29"),
    ],
)
def test_windows_tile_time_across_clock_changes(window, zone, day_starts, near):
    calendar = Settings(window=window, timezone=zone, day_starts=day_starts).calendar
    for step in range(3 * 24 * 6):
        instant = utc(near) + timedelta(minutes=10 * step)
        found = calendar.window_of(instant)
        assert found.start <= instant < found.end
        assert calendar.window_of(found.end).start == found.end
        assert calendar.window_of(found.start) == found
