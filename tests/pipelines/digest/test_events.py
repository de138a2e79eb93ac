"""Events told in several languages, and members that may not belong."""

from xml.etree import ElementTree

import pytest

from newsbeam.core.model import Sentence
from tests.pipelines.digest.helpers import headlines, quake, row, save, source, three_days

ATOM = "{http://www.w3.org/2005/Atom}"


def entries(feed):
    found = ElementTree.fromstring(feed).iter(f"{ATOM}entry")
    return [{name: entry.findtext(ATOM + name) for name in ("id", "title", "content")} for entry in found]


def doubtful(id, hour, **fields):
    return source(id, hour, **{"belonging": 0.49, **fields})


def test_an_event_is_shown_once_and_ranked_by_all_its_outlets(newsbeam, store):
    save(store, [*three_days(), *quake()])
    out = newsbeam("digest", store).out
    assert headlines(out) == [
        "Title of quake-en",
        "Title of flood4",
        "Title of vote1",
        "Une école rouvre",
        "Title of comet",
    ]
    assert "5 stories from 15 articles in 14 outlets" in out
    assert "New · 5 outlets" in out
    assert (
        "   Also in French: Un séisme secoue Orlaine (quake-fr0.example: https://quake-fr0.example/quake-fr0)\n"
        "   Also in German: Beben in Orlaine (world.example: https://world.example/quake-de)\n"
    ) in out
    assert "La terre a tremblé" not in out
    markdown = newsbeam("digest", store, "--format", "markdown").out
    assert "\n\nAlso in German: [Beben in Orlaine](https://world.example/quake-de) (world.example)\n" in markdown


@pytest.mark.parametrize(
    ("asked", "headline"),
    [("de", "Beben in Orlaine"), ("EN-us", "Title of quake-en"), ("es", "Un séisme secoue Orlaine")],
)
def test_the_readers_language_leads_or_else_the_widest_and_nothing_is_left_out(newsbeam, store, asked, headline):
    save(store, [*three_days(), *quake()])
    first, *rest = headlines(newsbeam("digest", store, "--locale", asked).out)
    assert (first, rest) == (headline, headlines(newsbeam("digest", store).out)[1:])
    assert entries(newsbeam("digest", store, "--locale", asked, "--format", "atom").out)[0]["title"] == headline


def test_by_default_the_spans_commonest_language_leads(newsbeam, store):
    german = [row(f"de{n}", source(f"de{n}", 57), language="de") for n in range(2)]
    save(store, [*quake(), *german, *(row(f"old{n}", source(f"old{n}", 1)) for n in range(9))])
    assert headlines(newsbeam("digest", store).out)[0] == "Beben in Orlaine"


def test_an_event_among_the_headlines_keeps_its_other_languages(newsbeam, store):
    wide = [row(f"w{n}", *(source(f"w{n}-{outlet}", 57) for outlet in range(6))) for n in range(12)]
    save(store, [*wide, *quake()])
    for format, line in [("text", "\n  Also in German: "), ("markdown", "\n  - Also in German: "), ("html", "tremblé")]:
        assert line in newsbeam("digest", store, "--format", format).out.partition("Title of quake-en")[2]


@pytest.mark.parametrize(("before", "after", "shown"), [("fr", "en", 1), ("en", "fr", 2)])
def test_a_storys_latest_event_counts(newsbeam, store, before, after, shown):
    french = [
        row("fr", source("fr1", 20), language="fr", event_id=before),
        row("fr", source("fr2", 26), language="fr", event_id=after, is_update=True),
    ]
    save(store, [row("en", source("en", 21)), *french])
    assert len(headlines(newsbeam("digest", store).out)) == shown


def test_a_quiet_story_follows_its_event_into_another(newsbeam, store):
    first = [row("en", source("en1", 20)), row("fr", source("fr", 20), language="fr", event_id="en")]
    then = [row("en", source("en2", 26), event_id="de", is_update=True), row("de", source("de", 25), language="de")]
    save(store, first + then)
    assert headlines(newsbeam("digest", store).out) in (["Title of en1"], ["Title of en2"])


def test_an_event_continues_if_any_of_its_stories_does(newsbeam, store):
    english, french, _ = quake()
    save(store, [english, french._replace(is_update=True)])
    assert "Continuing · 4 outlets" in newsbeam("digest", store, "--locale", "en").out


def test_match_finds_an_event_by_any_language(newsbeam, store):
    save(store, [*three_days(), *quake()])
    out = newsbeam("digest", store, "--match", "beben").out
    assert headlines(out) == ["Title of quake-en"]
    assert "Mentioned in: Beben in Orlaine" in out
    assert 'Mentioned in <bdi lang="de">' in newsbeam("digest", store, "--match", "beben", "--format", "html").out


def test_a_language_that_joins_makes_no_second_feed_entry(newsbeam, store):
    save(store, quake()[1:2])
    (before,) = entries(newsbeam("digest", store, "--format", "atom", "--locale", "en").out)
    save(store, quake())
    (after,) = entries(newsbeam("digest", store, "--format", "atom", "--locale", "en").out)
    assert (after["id"], after["title"]) == (before["id"], "Title of quake-en")
    assert "La terre a tremblé à Orlaine." in after["content"]


def test_doubtful_members_are_listed_last_and_count_for_nothing(newsbeam, store):
    padded = row("padded", source("a", 1), source("b", 2, belonging=0.5), doubtful("c", 4), doubtful("d", 5))
    save(store, [padded, row("plain", source("x", 1), source("y", 2), source("z", 3))])
    out = newsbeam("digest", store).out
    assert headlines(out) == ["Title of x", "Title of a"]
    assert "New · 2 outlets · 3 Mar, 02:00" in out
    assert "[2] b.example: https://b.example/b\n   [3] d.example: https://d.example/d (perhaps related)\n" in out


def test_a_doubtful_member_is_not_quoted_and_gives_no_key_day(newsbeam, store):
    later = row("fire", doubtful("roundup", 25, belonging=0.2), source("aside", 26), is_update=True)
    later = later._replace(
        headline="Title of aside", sentences=[*later.sentences, Sentence("The fire is out.", "aside", 0, 0.5, None)]
    )
    save(store, [row("fire", source("broke", 22), source("second", 23)), later])
    digest, timeline = newsbeam("digest", store).out, newsbeam("timeline", store, "fire").out
    assert ("3 outlets" in digest, "The fire is out." in timeline) == (True, True)
    assert "Sentence from roundup" not in digest + timeline


def test_a_doubtful_member_that_is_alone_in_the_span_is_told_under_its_own_title(newsbeam, store):
    save(store, [row("saga", source("monday", 1), doubtful("roundup", 100))], window="7d")
    assert headlines(newsbeam("digest", store).out) == ["Title of roundup"]
