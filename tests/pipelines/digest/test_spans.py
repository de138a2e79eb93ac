"""A span is summarized from its own dispatches, as the reader narrowed them."""

import pytest

from newsbeam.core import summarize
from tests.news import START, made_up_records, record
from tests.pipelines.digest.helpers import guids, headlines, report, shown_stories

DAYS = [
    "Ferry crews in Port Oster went on strike over pay, halting all crossings to Vellmar Island.",
    "A mediator arrived in Port Oster to end the ferry strike.",
    "Shops on Vellmar Island ran out of bread as the ferry strike went on.",
    "The navy carried medicine to Vellmar Island because of the ferry strike.",
    "Union leaders accepted a rise of four percent and ended the Port Oster ferry strike.",
]
WEEK = [
    report(f"d{day}", 24 * day + 9, f"Ferry strike, day {day}", text, topic="Ferry") for day, text in enumerate(DAYS)
]


@pytest.fixture
def digest(newsbeam, store):
    return lambda *flags: shown_stories(newsbeam("digest", store, "--format", "json", *flags))


@pytest.mark.parametrize("window", ["6h", "1d", "7d", "all"])
@pytest.mark.parametrize(
    ("flags", "days"),
    [
        (["--last", "4d"], slice(1, 5)),
        (["--since", "2031-03-04", "--until", "2031-03-07"], slice(1, 4)),
        (["--since", "2031-03-06"], slice(3, 5)),
        (["--last", "2d", "--now", "2031-03-05T12:00"], slice(1, 3)),
    ],
)
@pytest.mark.slow
def test_a_span_gets_the_summary_of_just_its_dispatches(add, digest, window, flags, days):
    add(WEEK, "--group-by", "topic", "--window", window)
    [story], expected = digest(*flags), summarize(WEEK[days])
    assert (story["headline"], story["summary"]) == (expected.headline, expected.summary)
    assert guids([story]) == [one["id"] for one in WEEK[days]]


def test_a_review_has_cited_key_days_that_its_summary_does_not_repeat(add, digest, newsbeam, store):
    add(WEEK, "--group-by", "topic", "--words", 20)
    [story] = digest("--last", "7d")
    cited = {source["dispatch_id"]: source["guid"] for source in story["sources"]}
    assert len(story["key_days"]) >= 3
    for key in story["key_days"]:
        day = int(cited[key["dispatch_id"]][1])
        assert (key["day"], key["text"] in story["summary"]) == (f"2031-03-0{3 + day}", False)
        assert key["text"] in (WEEK[day]["text"], WEEK[day]["title"])
        for format in ("text", "markdown", "html", "atom"):
            assert key["text"] in newsbeam("digest", store, "--last", "7d", "--format", format).out
    assert digest()[0]["key_days"] == []


def test_pruned_days_are_told_from_their_stored_summaries(add, digest, newsbeam, store):
    add(WEEK, "--group-by", "topic")
    [before] = digest("--last", "7d")
    assert newsbeam("prune", store, "--keep-dispatches", "1d", "--now", "2031-03-07T12:00").status == 0
    [after] = digest("--last", "7d")
    assert after["sources"] == before["sources"]
    assert any(text in after["summary"] for text in DAYS[:3])


def test_a_fixed_span_is_named_by_its_days(add, newsbeam, store):
    add(WEEK)
    out = newsbeam("digest", store, "--since", "2031-03-04", "--until", "2031-03-07").out
    assert out.startswith("Tuesday 4 March 2031 to Thursday 6 March 2031\n")


def test_an_item_dated_ahead_is_shown_and_moves_nothing(add, digest):
    news = made_up_records(1, stories=6, days=1)
    now = max(one["published"] for one in news)
    add(news, now=now)
    before = guids(digest())
    add([report("ahead", (START.fromisoformat(now) - START).total_seconds() / 3600 + 23, "Comet due")], now=now)
    assert len(before) > 5
    assert guids(digest()) == sorted([*before, "ahead"])


def test_a_feed_whose_clock_is_always_ahead_still_moves_on(add, digest):
    add([report("honest", 1, "Bakery opens")], now="2031-03-03T02:00")
    for day in (4, 6):
        add([report(f"fast{day}", 24 * (day - 3) + 12, f"Comet number {day}")], now=f"2031-03-0{day}T10:00")
    assert guids(digest()) == ["fast6"]


def test_old_news_is_not_called_the_latest(add, newsbeam, store):
    add([record("a")])
    fresh, old = (newsbeam("digest", store, "--now", now).out for now in ("2031-03-04", "2031-03-11"))
    assert (fresh.startswith("The last 24 hours\n"), "New ·" in fresh) == (True, True)
    assert (old.startswith("The 24 hours to Monday 3 March 2031\n"), "New ·" in old) == (True, False)


def test_a_muted_source_is_neither_quoted_nor_counted(add, digest, newsbeam, store):
    add(WEEK, "--group-by", "topic", "--window", "7d", "--words", 20)
    [whole] = digest("--last", "7d")
    quoted = next(it for it in whole["sources"] if it["dispatch_id"] == whole["sentences"][0]["dispatch_id"])
    flags = ["--last", "7d", "--mute", "WWW." + quoted["source"].upper()]
    assert (whole["outlets"], digest(*flags)[0]["outlets"]) == (5, 4)
    for format in ("text", "markdown", "html", "atom", "json", "csv"):
        out = newsbeam("digest", store, *flags, "--format", format).out
        assert not [part for part in (quoted["source"], quoted["title"], whole["sentences"][0]["text"]) if part in out]


def test_a_copy_stands_in_for_its_muted_original(add, digest):
    add([record(name, text=" ".join(DAYS), source=name) for name in ("wire", "one", "two")])
    [whole] = digest()
    [original] = [source["source"] for source in whole["sources"] if not source["duplicate_of"]]
    [story] = digest("--mute", original)
    assert (story["outlets"], len(story["sources"]), DAYS[0] in story["summary"]) == (1, 2, True)


def test_filters_by_source_language_and_topic(add, digest, newsbeam, store):
    add(
        [
            report("both", 1, "Oil and gas prices fall"),
            report("oil", 2, "Olive oil harvest begins"),
            report("fr", 3, "Une école rouvre ses portes", language="fr"),
            report("w1", 4, "Comet passes Vellmar observatory", "A bright comet passed the Vellmar observatory."),
            report("w2", 5, "Vellmar observatory sees comet", "Astronomers at Vellmar observatory saw a bright comet."),
        ],
        *("--topic", "Oil=oil", "--topic", "Gas=gas"),
    )
    assert guids(digest("--topic", "oil")) == ["both", "oil"]
    assert guids(digest("--topic", "Gas")) == ["both"]
    assert guids(digest("--language", "fr")) == ["fr"]
    assert guids(digest("--source", "w2.example", "--source", "fr.example")) == ["fr", "w2"]
    assert guids(digest("--topic", "Oil", "--mute", "oil.example")) == ["both"]
    out = newsbeam("digest", store).out
    under = {block.split("\n")[0]: headlines(block) for block in out.split("\n\n")}
    assert under["IN BRIEF: Gas"] == ["Oil and gas prices fall"]
    assert under["IN BRIEF: Oil"] == ["Olive oil harvest begins", "Oil and gas prices fall"]
    assert len(digest()) == 4
    assert "'Oli'" in newsbeam("digest", store, "--topic", "Oli").err
