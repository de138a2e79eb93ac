from xml.etree import ElementTree

import pytest

from tests.news import record, table

FERRY = [
    "Ferry crews in Port Oster went on strike on Sunday over pay.",
    "A mediator arrived in Port Oster to end the ferry dispute.",
    "Union leaders accepted a rise of four percent for the crews.",
]


@pytest.fixture
def stories(add, store):
    """The ids of a strike told over three days, and of a flood in the same town."""
    strike = [record(f"f{day}", day, text=text, topic="strike") for day, text in enumerate(FERRY)]
    flood = [
        record(f"r{day}", day, title="River floods the café quarter", text=text, topic="flood")
        for day, text in enumerate(["Water rose a metre in Port Oster.", "Pumps ran all week in Port Oster."])
    ]
    add(strike + flood, "--group-by", "topic")
    return {row["topic"]: row["story_id"] for row in table(store, "summaries")}


def test_a_story_is_found_by_id_old_id_prefix_or_words(newsbeam, store, stories):
    by_id = newsbeam("timeline", store, stories["strike"])
    assert by_id.status == 0
    places = [by_id.out.index(text) for text in FERRY]
    assert places == sorted(places)
    assert "2031-03-02" in by_id.out  # the Sunday before the first report
    later = next(row["dispatch_id"] for row in table(store, "dispatches") if row["guid"] == "f2")
    for wanted in ([later], [stories["strike"][:6]], ["VELLMAR", "ferry"], ["mediator oster"]):
        assert newsbeam("timeline", store, *wanted) == by_id
    assert "Pumps" in newsbeam("timeline", store, "cafe").out


def test_words_that_fit_two_stories_list_both(newsbeam, store, stories):
    done = newsbeam("timeline", store, "Oster")
    assert (done.status, done.out) == (2, "")
    assert all(story_id in done.err for story_id in stories.values())
    assert "River floods the café quarter" in done.err


def test_words_that_one_story_all_but_owns_choose_it(add, newsbeam, store):
    aside = record("aside", title="Bakers fear the ferry strike", text="Flour is running low.", topic="bread")
    add(
        [*(record(f"f{day}", day, text=text, topic="strike") for day, text in enumerate(FERRY)), aside],
        "--group-by",
        "topic",
    )
    done = newsbeam("timeline", store, "ferry")
    assert FERRY[0] in done.out
    assert "Flour" not in done.out


def test_days_and_format(newsbeam, store, stories):
    done = newsbeam("timeline", store, stories["strike"], "--days", 2, "--format", "atom")
    assert len(ElementTree.fromstring(done.out).findall("{http://www.w3.org/2005/Atom}entry")) == 2


def test_mistakes_are_named(newsbeam, store, stories, tmp_path):
    for arguments, status, message in [
        ([store, "volcano"], 1, "'volcano'"),
        ([store, "?!"], 2, "STORY must be"),
        ([store, "ferry", "--days", 0], 2, "--days"),
        ([tmp_path / "nowhere", "ferry"], 1, "is not a store"),
    ]:
        done = newsbeam("timeline", *arguments)
        assert (done.status, message in done.err) == (status, True)
