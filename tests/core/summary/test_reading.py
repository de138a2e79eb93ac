"""What a reader may expect of any summary. The news here is model-written."""

import pickle
import random
from datetime import date, datetime

import pytest

from newsbeam.core.model import Dispatch
from newsbeam.core.settings import METHODS, ORDERS, Settings
from newsbeam.core.summary import (
    cluster_sentences,
    order_sentences,
    score_sentences,
    select_sentences,
    split_sentences,
    summarize_stories,
)
from newsbeam.core.text.tolls import read_tolls
from newsbeam.core.windows import ALL_TIME
from tests.core.summary.helpers import dispatch, story, summary_of, texts
from tests.news import made_up_records

STRIKE = "Ferry crews in Port Oster went on strike over pay on Monday, halting crossings to Vellmar Island."
MAYOR = "Mayor Ada Marsh opened a shelter in the school gym for stranded passengers."
SURNAME = "Marsh urged the ferry crews in Port Oster to end the strike and resume crossings."
PRONOUN = "She promised hot meals to passengers until the ferry strike ends."
every_method = pytest.mark.parametrize("method", METHODS)


def made_up_stories(seed):
    days = {}
    for record in sorted(made_up_records(seed, stories=12), key=lambda record: record["published"]):
        published = datetime.fromisoformat(record["published"])
        one = Dispatch(title=record["title"], text=record["text"], published=published)
        days.setdefault((record["topic"], published.day - 3), []).append(one)
    return [story(*members, name=name, day=day) for (name, day), members in days.items()]


@every_method
@pytest.mark.parametrize("order", ORDERS)
def test_no_result_depends_on_the_batch(method, order):
    stories, settings = made_up_stories(len(order)), Settings(method=method, order=order, words=50)
    together = dict(zip(map(id, stories), zip(*summarize_stories(stories, settings), strict=True), strict=True))
    carry = [told for told, _ in together.values()]
    random.Random(0).shuffle(stories)
    for batch in (stories[:1], stories[1:5], stories[5:]):
        assert list(zip(*summarize_stories(batch, settings, carry), strict=True)) == [
            together[id(one)] for one in batch
        ]
    for one in stories:
        summary = together[id(one)][1]
        cited = {member.dispatch_id: f"{member.title}\n{member.text}" for member in one.dispatches}
        assert 0 < len(summary.summary.split()) <= 50
        assert all(sentence.text in cited[sentence.dispatch_id] for sentence in summary.sentences)


def test_every_stages_value_survives_pickling():
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    stories, settings = made_up_stories(0), Settings()
    scored = score_sentences(sent(split_sentences(stories)), settings)
    told, selected = select_sentences((), sent(cluster_sentences(sent(scored), settings)), settings)
    assert (told, order_sentences(sent(selected), settings)) == summarize_stories(stories, settings)


@every_method
@pytest.mark.parametrize(
    ("language", "title", "text"),
    [
        ("en", "Ferry strike halts crossings", ""),
        ("en", "", "The crews of the harbour ferry said that they would…"),
        ("en", "", "He did."),
        ("en", "", "!!!"),
        ("en", "", " "),
        ("en", "", "2031"),
        ("zh", "渡轮停航", "港口的渡轮船员周一开始罢工。前往岛上的航班全部取消。"),
        ("th", "", "ลูกเรือข้ามฟากหยุดงานประท้วงเมื่อวันจันทร์"),
        ("ar", "", "أضرب طاقم العبارة يوم الاثنين."),
        ("und", "🚢", ""),
    ],
)
def test_no_summary_is_empty(method, language, title, text):
    summary = summary_of(dispatch(text, title=title), language=language, method=method)
    assert summary.summary.strip() and summary.headline


@every_method
def test_where_no_sentence_fits_the_title_serves_or_else_one_stands_alone(method):
    assert texts(summary_of(dispatch(STRIKE, MAYOR, title="Ferry crews strike"), words=5, method=method)) == [
        "Ferry crews strike"
    ]
    assert len(summary_of(dispatch(STRIKE, MAYOR), words=5, method=method).sentences) == 1


@every_method
def test_cut_off_sentences_and_pleas_are_never_chosen(method):
    item = dispatch(
        STRIKE, "Sign up for our morning newsletter.", "The ferry crews in Port Oster said the strike would…"
    )
    assert texts(summary_of(item, method=method)) == [STRIKE]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("words", [15, 33, 45, 100])
def test_nothing_comes_before_what_it_leans_on(order, words):
    chosen = texts(summary_of(dispatch(STRIKE, MAYOR, PRONOUN, SURNAME), order=order, words=words))
    if PRONOUN in chosen:
        assert chosen.index(PRONOUN) == chosen.index(MAYOR) + 1
    if SURNAME in chosen:
        assert chosen.index(SURNAME) > chosen.index(MAYOR)
    assert words < 100 or PRONOUN in chosen


@pytest.mark.parametrize(
    "sentence",
    ["She said that the ferry crews in Port Oster would…", "We cannot let the ferry crews close Port Oster."],
)
def test_a_cut_off_follower_and_a_voice_without_a_speaker_stay_out(sentence):
    assert texts(summary_of(dispatch(STRIKE, MAYOR, sentence))) == [STRIKE, MAYOR]


def test_of_two_tolls_with_one_date_the_higher_wins():
    low, high = (f"A landslide in Tarn Valley killed {count} people." for count in (12, 31))
    assert (
        texts(summary_of(dispatch(low), dispatch(high))) == texts(summary_of(dispatch(high), dispatch(low))) == [high]
    )


def test_a_long_budget_is_used():
    line = "Crew{0} a{0} b{0} c{0} d{0} e{0} f{0} g{0} h{0} i{0}."
    summary = summary_of(*(dispatch(*(line.format(24 * at + n) for n in range(24))) for at in range(2)), words=400)
    assert 380 <= len(summary.summary.split()) <= 400


def test_a_large_story_gets_more_than_its_opening():
    outlets = [dispatch(STRIKE.replace("pay", f"pay{number}"), MAYOR, hour=number / 10) for number in range(100)]
    assert MAYOR in texts(summary_of(*outlets))


@pytest.mark.parametrize(
    ("dispatches", "words", "read_of_each"),
    [(1, 100, 150), (8, 100, 1200), (40, 100, 300), (40, 200, 600), (200, 100, 150)],
)
def test_what_is_read_of_a_story_is_bounded_but_every_opening_is_read(dispatches, words, read_of_each):
    article = dispatch(*(f"Ferry crews at pier {pier} went on strike over pay." for pier in range(200)))
    settings = Settings(words=words)
    sentences = split_sentences([story(*[article] * dispatches)], settings)
    assert score_sentences(sentences, settings).reading.length.sum() == dispatches * read_of_each
    assert sentences.length.sum() < 2 * dispatches * read_of_each


def test_a_surname_after_a_comma_is_still_bare():
    bare = "On Monday, Marsh urged ferry crews to end the strike."
    assert bare not in texts(summary_of(dispatch(MAYOR, bare, title="Marsh urges ferry crews to end strike"), words=13))


def test_a_title_that_its_teaser_restates_is_left_out():
    assert texts(summary_of(dispatch(STRIKE, title="Port Oster ferry crews strike over pay"))) == [STRIKE]


def test_a_title_that_alone_states_the_event_comes_first_and_gets_a_full_stop():
    summary = summary_of(dispatch("Hundreds of passengers slept in a school gym.", title="Ferry crews strike"))
    assert summary.summary == "Ferry crews strike. Hundreds of passengers slept in a school gym."
    assert [sentence.position for sentence in summary.sentences] == [-1, 0]


def test_chinese_is_joined_without_spaces():
    summary = summary_of(dispatch("数百名乘客在学校体育馆过夜。", title="港口渡轮船员宣布罢工"), language="zh")
    assert summary.summary == "港口渡轮船员宣布罢工。数百名乘客在学校体育馆过夜。"


def test_two_outlets_openings_are_one_fact():
    rival = "A strike by ferry crews has cut off Vellmar Island, the harbour authority announced."
    chosen = texts(summary_of(dispatch(STRIKE), dispatch(rival, MAYOR)))
    assert (STRIKE in chosen) != (rival in chosen)


@pytest.mark.parametrize(
    ("language", "earlier", "later"),
    [
        (
            "en",
            "A landslide in Tarn Valley killed 12 people.",
            "The death toll from the Tarn Valley disaster rose to 31 overnight.",
        ),
        (
            "en",
            "Floods forced 4,100 residents from their homes in Oster.",
            "Some 4,600 residents of Oster have left their homes.",
        ),
        ("en", "Oster lead Vellmar 1-0 in the cup final.", "Oster beat Vellmar 2-1 to win the cup final."),
        (
            "fr",
            "Un glissement de terrain a fait trois morts à Tarnac.",
            "Le glissement de terrain de Tarnac a tué 11 habitants du hameau.",
        ),
        ("zh", "塔山发生山体滑坡，造成3人死亡。", "塔山山体滑坡的遇难人数已升至15人。"),
    ],
)
def test_the_latest_figure_wins(language, earlier, later):
    dispatches = [dispatch(earlier, title=earlier[:-1]), dispatch(later, title=later[:-1], hour=5)]
    summary = summary_of(*dispatches, language=language)
    assert (texts(summary), summary.headline) == ([later], later[:-1])


@pytest.mark.parametrize(
    ("text", "dead", "injured"),
    [
        ("At least 1,200 people were killed and 40 others injured.", 1200, 40),
        ("The blast killed two and wounded nine.", 2, 9),
        ("A 23-year-old man was killed.", 0, 0),
        ("The poet was killed 30 years ago.", 0, 0),
        ("The 1998 storm killed 40 people.", 40, 0),
    ],
)
def test_tolls_are_read_and_ages_and_years_are_not(text, dead, injured):
    assert read_tolls([text], "en")[:, 0].tolist() == [dead, injured]


def test_it_stops_short_rather_than_add_an_aside():
    aside = "Tomatoes ripen best against a warm brick wall."
    others = [dispatch(f"Ferry crews met the {who} in Port Oster.") for who in ("owners", "minister")]
    assert aside not in texts(summary_of(dispatch(STRIKE, aside), *others))


def test_the_row_describes_its_story():
    members = [
        dispatch(STRIKE, title="Ferry crews strike in Port Oster", source="a", topic="Travel"),
        dispatch(STRIKE, title="Ferry crews strike in Port Oster", source="b", topic="Work", hour=1),
        dispatch(MAYOR, STRIKE, title="What you need to know this morning", source="c", topic="Work", hour=2),
    ]
    told = story(*members, copies=[None, "story-0-0", None])._replace(window=ALL_TIME)
    (row,) = summarize_stories([told], Settings())[1]
    assert (row.window_start, row.window_end) == (members[0].published, members[2].published)
    assert (row.headline, row.topic, row.importance) == ("Ferry crews strike in Port Oster", "Work", 2)
    assert [source.duplicate_of for source in row.sources] == [None, "story-0-0", None]
    assert (row.sentences[0].text, row.sentences[0].event_date) == (STRIKE, date(2031, 3, 3))
    assert "Oster" in row.keywords and "in" not in row.keywords


@pytest.mark.parametrize("source", ["", "one wire"])
def test_more_dispatches_of_one_source_count_but_for_less_than_another_source(source):
    one, five = (summary_of(*[dispatch(STRIKE, source=source)] * count).importance for count in (1, 5))
    assert one < five < summary_of(dispatch(STRIKE, source="a"), dispatch(MAYOR, source="b")).importance
