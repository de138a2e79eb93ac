from datetime import UTC, date, datetime

import pytest

from newsbeam.core import Dispatch
from newsbeam.core.text.event_dates import event_date, relative_day_words

WEDNESDAY = datetime(2031, 3, 12, 10, tzinfo=UTC)


def day(sentence, language="en", timezone="UTC", **fields):
    found = event_date(sentence, Dispatch(language=language, **{"published": WEDNESDAY, **fields}), timezone)
    return found and found.isoformat()


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("de", "Die Fähre sank gestern.", "2031-03-11"),
        ("de", "Die Fähre ist am Montagabend gesunken.", "2031-03-10"),
        ("de", "Die Fähre soll am Freitag wieder fahren.", "2031-03-14"),
        ("de", "Der Rat hat am 3. März getagt.", "2031-03-03"),
        ("de", "Die Fähre sank am 3.8.1998.", "1998-08-03"),
        ("es", "El ferri encalló el lunes.", "2031-03-10"),
        ("es", "El ferri saldrá mañana.", "2031-03-13"),
        ("es", "El ferri encalló esta mañana.", "2031-03-12"),
        ("es", "La votación se postergó para el viernes.", "2031-03-14"),
        ("es", "El ferri se hundió el 3 de agosto de 1998.", "1998-08-03"),
        ("en", "The ferry sank on Monday.", "2031-03-10"),
        ("en", "The ferry will sail on Monday.", "2031-03-17"),
        ("en", "On Friday, the crews will vote.", "2031-03-14"),
        ("en", "Roe said Tuesday that the ferry will sail.", "2031-03-11"),
        ("en", "Roe said the board would meet Friday.", "2031-03-14"),
        ("en", "The hearing is scheduled for Friday.", "2031-03-14"),
        ("en", "The ferry will be repaired on Friday.", "2031-03-14"),
        ("en", "The board voted Wednesday.", "2031-03-12"),
        ("en", "The board voted last Wednesday.", "2031-03-05"),
        ("en", "The board voted on Tuesday last week.", "2031-03-04"),
        ("en", "The board meets next Monday.", "2031-03-17"),
        ("en", "Yesterday the ferry sank.", "2031-03-11"),
        ("en", "The ferry sank last night.", "2031-03-11"),
        ("en", "The ferry sank the day before yesterday.", "2031-03-10"),
        ("en", "The board meets today.", "2031-03-12"),
        ("en", "The board meets this afternoon.", "2031-03-12"),
        ("en", "The board meets tomorrow.", "2031-03-13"),
        ("en", "The ferry sank on March 3.", "2031-03-03"),
        ("en", "The ferry sank on Monday, March 3.", "2031-03-03"),
        ("en", "The ferry sank on Dec. 30.", "2030-12-30"),
        ("en", "The ferry will sail on the 3rd of June.", "2031-06-03"),
        ("en", "The ferry sank on 3 March last year.", "2030-03-03"),
        ("en", "The ferry sank on March 3, 1998.", "1998-03-03"),
        ("en", "Crews on strike since Monday voted Tuesday.", "2031-03-11"),
        ("en", "“Today we won,” Roe told USA Today on Monday.", "2031-03-10"),
        ("fr", "Le navire a coulé lundi.", "2031-03-10"),
        ("fr", "Le navire repartira lundi.", "2031-03-17"),
        ("fr", "Le conseil doit voter vendredi.", "2031-03-14"),
        ("fr", "Le conseil se réunit ce mercredi.", "2031-03-12"),
        ("fr", "Le conseil se réunit vendredi prochain.", "2031-03-14"),
        ("fr", "Le navire a coulé hier soir.", "2031-03-11"),
        ("fr", "Le navire a coulé avant-hier.", "2031-03-10"),
        ("fr", "Le conseil vote aujourd’hui.", "2031-03-12"),
        ("fr", "Le conseil vote après-demain.", "2031-03-14"),
        ("fr", "Le navire a coulé le samedi 1er mars.", "2031-03-01"),
        ("fr", "Le procès est fixé au 3 juin.", "2031-06-03"),
        ("fr", "Le navire a coulé le 3 août 1998.", "1998-08-03"),
        ("zh", "渡轮昨天沉没。", "2031-03-11"),
        ("zh", "渡轮明天复航。", "2031-03-13"),
        ("zh", "渡轮周一沉没。", "2031-03-10"),
        ("zh", "渡轮将于周五复航。", "2031-03-14"),
        ("zh", "渡轮上周二沉没。", "2031-03-04"),
        ("zh", "渡轮下星期一复航。", "2031-03-17"),
        ("zh", "港务局10日宣布停航。", "2031-03-10"),
        ("zh", "渡轮3月3日沉没。", "2031-03-03"),
        ("zh", "渡轮去年3月3日沉没。", "2030-03-03"),
        ("zh", "渡轮1998年3月3日沉没。", "1998-03-03"),
    ],
)
def test_the_day_is_resolved(language, sentence, expected):
    assert day(sentence, language) == expected


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "The ferry sailed every Tuesday."),
        ("en", "The ferry sailed on Tuesdays."),
        ("en", "The ferry sailed Monday to Friday."),
        ("en", "Roe told USA Today about the plan."),
        ("en", "The Sunday Times reported the plan."),
        ("en", "Shops were full on Black Friday."),
        ("en", "The wreck is still today a danger."),
        ("en", "The ferry sank in March."),
        ("en", "The ferry sank in March 2030."),
        ("en", "In May 15,000 people crossed."),
        ("en", "The ferry sank on February 30."),
        ("en", "The ferry sank on Friday, March 3."),
        ("en", "In 1998, on June 3, the ferry sank."),
        ("en", "Roe recalled the September 9 disaster."),
        ("en", "Saturday ferry vote in doubt"),
        ("en", "The board meets next Thursday."),
        ("en", "Roe will meet survivors of Sunday's wreck."),
        ("fr", "Le marché a lieu le mardi."),
        ("fr", "Le navire a navigué chaque lundi."),
        ("fr", "Roux a parlé au Journal du dimanche."),
        ("fr", "Voici les navires de demain."),
        ("fr", "Le fichier a disparu en mars."),
        ("zh", "渡轮每周二开航。"),
        ("zh", "目前天气良好。"),
        ("zh", "渡轮连续10日停航。"),
        ("zh", "据今日头条报道，渡轮停航。"),
        ("de", "Die Fähre legt am Morgen ab."),
        ("de", "Die Fähre fährt jeden Montag."),
        ("de", "Fähren sind heute schneller."),
        ("de", "Der Preis ging an Ida Freitag."),
        ("es", "El ferri sale por la mañana."),
        ("es", "El ferri no sale los lunes."),
        ("es", "El ferri llegó a Santo Domingo."),
        ("it", "Il traghetto è affondato ieri."),
    ],
)
def test_nothing_is_guessed(language, sentence):
    assert day(sentence, language) is None


@pytest.mark.parametrize(
    "fields", [{"date_origin": "feed"}, {"date_origin": "seen"}, {"published": Dispatch().published}]
)
def test_an_undated_dispatch_gives_only_whole_dates(fields):
    sentences = ["It sank yesterday.", "It sank on Monday.", "It sank on March 3.", "It sank on March 3, 2031."]
    assert [day(sentence, **fields) for sentence in sentences] == [None, None, None, "2031-03-03"]


def test_days_count_from_the_publishers_own():
    early = datetime(2031, 3, 12, 2, tzinfo=UTC)
    assert day("It sank today.", published=early) == "2031-03-12"
    assert day("It sank today.", published=early, timezone="America/New_York") == "2031-03-11"
    assert day("It sank today.", published=early, timezone="Asia/Tokyo", utc_offset=-300) == "2031-03-11"


def test_a_bare_day_is_not_moved_by_the_time_zone():
    midnight = datetime(2031, 3, 12, tzinfo=UTC)
    assert day("It sank today.", published=midnight, timezone="America/New_York") == "2031-03-12"


def test_a_weekday_that_may_be_the_writers_today_is_left_open():
    late = datetime(2031, 3, 12, 22, tzinfo=UTC)
    assert day("It sank on Thursday.", published=late) is None
    assert day("It sank on Thursday.", published=late, utc_offset=-300) == "2031-03-06"
    assert day("It sank on Thursday.") == "2031-03-06"


def test_the_end_of_the_calendar_is_no_error():
    assert day("It sails tomorrow.", published=datetime.combine(date.max, WEDNESDAY.timetz())) is None


def test_relative_words_are_given_as_written():
    assert relative_day_words("Yesterday the ferry sank.", "en") == "Yesterday"
    assert relative_day_words("Le navire a coulé mardi.", "fr") == "mardi"
    assert relative_day_words("Le navire a coulé mardi.", "fr", weekdays=False) is None
    assert relative_day_words("渡轮昨天沉没。", "zh", weekdays=False) == "昨天"
    assert relative_day_words("It sank on Monday, March 3.", "en") is None
