"""Stories told by titles and a sentence or two, as most feeds tell them. The news here is model-written."""

import pytest

from newsbeam.core.settings import METHODS, Settings
from newsbeam.core.summary import summarize_stories
from tests.core.summary.helpers import dispatch, story, summary_of, texts

STRIKE = [
    dispatch(
        "Ferry crews in Port Oster went on strike over pay on Monday, halting crossings to Vellmar Island.",
        title="Port Oster ferry crews strike over pay",
        source="courier",
    ),
    dispatch(
        "About 400 ferry passengers spent the night in a school gym opened by the mayor, officials said.",
        title="Passengers stranded as Port Oster ferry crews strike",
        source="post",
        hour=1,
    ),
    dispatch(
        "The union is seeking a 9% pay rise after three years of frozen wages.",
        title="Ferry strike cuts off Vellmar Island",
        source="ledger",
        hour=2,
    ),
]
ROUNDUP = dispatch(
    "Port Oster ferry crews strike over pay, and a rare heron is seen on Vellmar Island.",
    title="Port Oster ferry crews strike over pay on Vellmar Island crossings",
    source="briefing",
    hour=3,
)
every_method = pytest.mark.parametrize("method", METHODS)


def row_of(*dispatches, belonging=(), **settings):
    return summarize_stories([story(*dispatches, belonging=belonging)], Settings(**settings))[1][0]


def cited(row):
    return {int(sentence.dispatch_id.rpartition("-")[2]) for sentence in row.sentences}


@every_method
def test_teasers_make_the_prose_and_no_title_does(method):
    row = summary_of(*STRIKE, method=method)
    assert texts(row)[0] == STRIKE[0].text
    assert len(row.sentences) > 1 and all(sentence.position >= 0 for sentence in row.sentences)


@every_method
def test_titles_serve_where_there_is_no_teaser(method):
    row = summary_of(*(one._replace(text="") for one in STRIKE), method=method)
    assert set(texts(row)) <= {one.title for one in STRIKE}


@every_method
@pytest.mark.parametrize("degree", [0.1, 0.45])
def test_a_doubtful_member_is_listed_but_neither_speaks_nor_counts(method, degree):
    row = row_of(*STRIKE, ROUNDUP, belonging=[1, 1, 1, degree], method=method)
    assert 3 not in cited(row) and row.headline != ROUNDUP.title
    assert (len(row.sources), row.importance) == (4, 3)


@every_method
@pytest.mark.parametrize(("degree", "speaks"), [(0.2, False), (0.45, True)])
def test_a_sure_title_beats_a_doubtful_teaser_unless_that_is_nearly_sure(method, degree, speaks):
    row = row_of(STRIKE[0]._replace(text=""), STRIKE[1], belonging=[1, degree], method=method)
    assert (1 in cited(row), row.headline) == (speaks, STRIKE[0].title)


@pytest.mark.parametrize("surest", [0, 1])
def test_of_two_tellings_the_surer_members_is_taken(surest):
    rival = dispatch(
        "Crossings to Vellmar Island were halted on Monday as Port Oster ferry crews went on strike over pay.",
        title="Ferry crews in Port Oster strike over pay",
    )
    row = row_of(STRIKE[0], rival, belonging=[(0.95, 0.6), (0.6, 0.95)][surest])
    assert (cited(row), row.headline) == ({surest}, (STRIKE[0], rival)[surest].title)


def test_the_headline_opens_where_the_only_teaser_misses_the_event_however_many_titles_there_are():
    teaser = dispatch("Hundreds of passengers slept in a school gym.", title="Passengers stranded by ferry strike")
    ends = ["", " on Monday", " again", " and hours", " freeze", " offer"]
    row = summary_of(teaser, *(dispatch(title=f"Port Oster ferry crews strike over pay{end}") for end in ends))
    assert texts(row) == [row.headline, teaser.text]


def test_a_paraphrase_is_one_fact():
    banned = "Norland has banned the film Paper Moon Rising, citing public morals."
    refuses = "Norland refuses to show Paper Moon Rising in its cinemas."
    chosen = texts(
        summary_of(
            dispatch(banned, title="Norland bans film Paper Moon Rising"),
            dispatch(refuses, title="Norland refuses to show Paper Moon Rising"),
            dispatch("The film has earned $90 million since it opened in May.", title="Paper Moon Rising banned"),
        )
    )
    assert (banned in chosen) != (refuses in chosen)


@pytest.mark.parametrize(
    ("later", "is_told"),
    [("Officials gave no date for a reopening.", False), ("Officials gave no date for the next ferry.", True)],
)
def test_a_later_sentence_needs_its_predecessor_unless_it_names_the_story(later, is_told):
    again = dispatch("Ferry crews in Port Oster went on strike on Monday.", later, title=STRIKE[0].title)
    told = texts(summary_of(STRIKE[0], STRIKE[0]._replace(source="ledger"), again))
    assert (told[0], later in told) == (STRIKE[0].text, is_told)


@pytest.mark.parametrize(("whose", "is_told"), [("your", False), ("a", True)])
def test_a_writers_word_to_the_reader_is_left_out(whose, is_told):
    tip = f"The tourist office in Averil refunds {whose} ticket, hotel bill or taxi fare until Friday."
    assert (tip in texts(summary_of(STRIKE[0], STRIKE[2], dispatch(tip, title="Ferry strike refunds")))) == is_told


def test_a_spanish_title_may_open_on_its_verb():
    title = "Cerró el puerto de Averil por la huelga de los marineros"
    teaser = "Cientos de pasajeros durmieron en un gimnasio."
    assert texts(summary_of(dispatch(teaser, title=title), language="es")) == [title, teaser]


def test_an_update_does_not_open_on_the_title_of_the_day_before():
    later = STRIKE[0]._replace(text="Union leaders accepted a rise of four percent.")
    assert texts(summarize_stories([story(STRIKE[0]), story(later, day=1)], Settings())[1][1]) == [later.text]


def test_a_later_day_with_nothing_new_still_adds_to_its_headline():
    short = dispatch("Ferry crews are on strike in Port Oster.", title="Ferry crews on strike in Port Oster")
    days = [story(*STRIKE), story(short, *STRIKE, day=1)]
    row = summarize_stories(days, Settings())[1][1]
    assert len(set(row.summary.lower().split()) - set(row.headline.lower().split())) >= 8


@pytest.mark.parametrize(
    "title",
    [
        "Why are Port Oster ferry crews on strike over pay?",
        "'We have had enough': Port Oster ferry crews on pay and the strike",
        "Port Oster ferry strike live updates: latest on crews and pay",
        "A cook recalls her first night in the school gym",
    ],
)
def test_the_headline_is_no_question_quotation_live_label_or_side_angle(title):
    row = summary_of(*STRIKE, dispatch("Ferry crews in Port Oster are on strike.", title=title, hour=3))
    assert row.headline in {one.title for one in STRIKE}


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        (
            "en",
            (
                "Norland and Sarnia to hold border talks",
                "Norland and Sarnia will hold border talks in Oster on Monday.",
            ),
            ("Norland and Sarnia agree on truce", "Norland and Sarnia agreed on a truce at border talks in Oster."),
        ),
        (
            "en",
            ("Pilots warn of fatigue", "Pilots have warned of fatigue amid an ongoing strike by airport workers."),
            ("Airport workers end strike", "Airport workers have ended their strike after a deal with the government."),
        ),
        (
            "fr",
            ("Les députés vont voter le budget", "Les députés doivent voter le budget de la Norlande ce lundi."),
            ("Les députés rejettent le budget", "Les députés ont rejeté le budget de la Norlande par 90 voix."),
        ),
    ],
)
def test_the_latest_state_wins(language, before, after):
    early = [dispatch(before[1], title=before[0], hour=hour) for hour in (0, 1)]
    row = summary_of(*early, dispatch(after[1], title=after[0], hour=9), language=language)
    assert (row.headline, texts(row)) == (after[0], [after[1]])


def test_what_is_still_to_come_is_told():
    talks = dispatch("Union leaders will meet the transport minister on Friday.", title="Ferry strike: talks planned")
    assert talks.text in texts(summary_of(talks, *(one._replace(published=STRIKE[2].published) for one in STRIKE[:2])))


@pytest.mark.parametrize(
    ("language", "earlier", "later"),
    [
        ("en", "A bus crash in Tarn Valley killed 5 people.", "An earthquake in Tarn Valley killed 40 people."),
        ("en", "A fire in Port Oster killed 5 people.", "A fire in Vellmar killed 40 people."),
        ("fr", "Un accident de car a fait 5 morts à Tarnac.", "Un séisme a fait 40 morts à Tarnac."),
    ],
)
def test_the_tolls_of_two_events_both_stand(language, earlier, later):
    row = summary_of(dispatch(earlier), dispatch(later, hour=5), language=language, group_by="topic")
    assert set(texts(row)) == {earlier, later}
