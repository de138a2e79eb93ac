from datetime import date, timedelta

from newsbeam.core import Sentence, Settings, Source, Summary
from newsbeam.core.timeline import key_days
from tests.news import START


def on(day):
    return START.date() + timedelta(day)


def summary(day, *sentences, articles=1, copies=0, hour=9):
    """Each sentence is a text, or a text with the day that it speaks of."""
    published = START + timedelta(days=day, hours=hour)
    sources = [
        Source(f"{day}-{n}", None, "Ferry", None, f"Outlet {n}", published, f"{day}-0" if n >= articles else None)
        for n in range(articles + copies)
    ]
    dated = [(one, None) if isinstance(one, str) else one for one in sentences]
    told = [Sentence(text, f"{day}-0", 2 * at, 1.0, event) for at, (text, event) in enumerate(dated)]
    return Summary(published, published, "0-0", "", "en", "Ferry", "", told, sources, [], 1.0, day > 0)


def told(summaries, days=None, **settings):
    return [(key.day, key.sentence.text) for key in key_days(summaries, days, Settings(**settings))]


def test_sentences_are_placed_by_their_event_date_and_cited():
    rows = [summary(3, "Divers searched the wreck.", ("The ferry sank on Monday.", on(0)))]
    assert told(rows) == [(on(0), "The ferry sank on Monday."), (on(3), "Divers searched the wreck.")]
    assert {key.source for key in key_days(rows, None, Settings())} == {rows[0].sources[0]}


def test_the_busiest_days_are_kept_in_order_and_copies_do_not_count():
    rows = [summary(0, "A.", articles=3), summary(10, "B.", copies=9), summary(20, "C.", articles=6)]
    assert told(rows, 2) == told(rows[::-1], 2) == [(on(0), "A."), (on(20), "C.")]


def test_a_day_that_later_reports_recall_is_a_key_day():
    rows = [summary(0, "A."), summary(10, "B."), summary(90, "C.", ("B again.", on(10)))]
    assert [day for day, _ in told(rows, 1)] == [on(10)]


def test_a_report_of_the_day_beats_its_announcement():
    rows = [summary(0, ("The trial will open on Friday.", on(4))), summary(4, "The trial opened.")]
    assert told(rows) == [(on(4), "The trial opened.")]


def test_no_sentence_is_told_twice():
    assert told([summary(0, "Same."), summary(1, "Same.", "New.")]) == [(on(0), "Same."), (on(1), "New.")]


def test_days_are_the_stores():
    assert told([summary(0, "A.", hour=22)], timezone="Asia/Tokyo") == [(date(2031, 3, 4), "A.")]


def test_a_long_story_gets_ten_days_unless_asked():
    rows = [summary(day, f"Day {day}.") for day in range(30)]
    assert (len(told(rows)), len(told(rows, 25)), len(told([]))) == (10, 25, 0)


def test_the_latest_days_can_be_told_however_quiet():
    rows = [summary(day, f"Day {day}.", articles=9 if day < 20 else 1) for day in range(30)]
    assert [key.day for key in key_days(rows, None, Settings(), with_latest=True)][-2:] == [on(28), on(29)]
    assert on(29) not in dict(told(rows))


def test_a_day_that_is_only_announced_says_so_and_is_not_among_the_latest():
    rows = [summary(day, f"Day {day}.", articles=5) for day in range(9)]
    rows.append(summary(9, "The trial ended.", ("The verdict is due in July.", on(120))))
    last = (key_days(rows, most, Settings(), with_latest=True)[-1] for most in (None, 11))
    assert [(key.day, key.is_announced) for key in last] == [(on(9), False), (on(120), True)]
