"""Which stories a digest holds, and which of their rows."""

import os
import shutil
import subprocess
import sys

import pytest

from newsbeam.transforms.io.store.stale import record_stale
from tests.news import SAMPLE, START, record
from tests.pipelines.digest.helpers import headlines, row, save, source, three_days


def test_the_widest_story_comes_first_and_single_sources_last(newsbeam, store):
    save(store, three_days())
    out = newsbeam("digest", store).out
    assert headlines(out) == ["Title of flood4", "Title of vote1", "Une école rouvre", "Title of comet"]
    assert "4 stories from 9 articles in 9 outlets" in out
    assert "News · Continuing" in out
    assert "Politics · New" in out
    assert out.index("IN BRIEF") < out.index("Title of comet")


def test_a_sentence_has_its_date_and_its_link_with_copies_folded(newsbeam, store):
    save(store, three_days())
    out = newsbeam("digest", store).out
    assert "The council voted yesterday. (yesterday: Tue 4 Mar) [1]\n" in out
    assert "[1] vote1.example: https://vote1.example/vote1 (also in reprint.example)\n" in out


def test_copies_do_not_lift_a_story(newsbeam, store):
    copies = [source(f"copy{number}", 2, duplicate_of="wire") for number in range(5)]
    save(store, [row("wire", source("wire", 1), *copies), row("own", source("own1", 1), source("own2", 1))])
    assert headlines(newsbeam("digest", store).out) == ["Title of own1", "Title of wire"]


@pytest.mark.parametrize("window", ["15m", "6h", "1d", "7d", "all"])
def test_the_day_up_to_the_newest_dispatch_crosses_windows(newsbeam, store, window):
    hours = {"too old": 7, "evening": 22, "just in": 7.01, "dawn": 31}
    save(store, [row(name, source(name, hour)) for name, hour in hours.items()], window=window)
    assert headlines(newsbeam("digest", store).out) == ["Title of dawn", "Title of evening", "Title of just in"]
    assert headlines(newsbeam("digest", store, "--last", "1h").out) == ["Title of dawn"]
    assert len(headlines(newsbeam("digest", store, "--last", "200y").out)) == 4


@pytest.mark.parametrize("window", ["7d", "all"])
def test_a_long_window_tells_only_its_part_of_the_span(newsbeam, store, window):
    save(store, [row("saga", source("monday", 1), source("friday", 100))], window=window)
    out = newsbeam("digest", store).out
    assert (headlines(out), "Continuing" in out, "monday" in out) == (["Title of friday"], True, False)


def test_a_date_is_a_day_of_the_stores_calendar(newsbeam, store):
    rows = [row(f"h{hour}", source(f"h{hour}", hour)) for hour in (20, 21, 44, 45)]
    save(store, rows, timezone="Asia/Tokyo", day_starts="06:00")
    out = newsbeam("digest", store, "--date", "2031-03-04").out
    assert out.startswith("Tuesday 4 March 2031\n")
    assert headlines(out) == ["Title of h44", "Title of h21"]
    assert "5 Mar, 05:00" in out
    assert "No stories." in newsbeam("digest", store, "--date", "2020-01-01").out


def test_top_says_how_much_it_left_out(newsbeam, store):
    save(store, three_days())
    out = newsbeam("digest", store, "--top", 1).out
    assert headlines(out) == ["Title of flood4"]
    assert "The top 1 of 4 stories" in out


def test_a_busy_day_has_a_dozen_summaries_and_every_headline(newsbeam, store):
    wide = [row(f"w{n}", source(f"w{n}", 1), source(f"x{n}", 2)) for n in range(20)]
    save(store, wide + [row(f"s{n}", source(f"s{n}", 1)) for n in range(200)])
    out = newsbeam("digest", store).out
    assert len(set(headlines(out))) == 220
    assert out.count("Sentence from") == 12


def test_only_the_span_and_the_day_before_it_are_read(newsbeam, store):
    save(store, [row("flood", source("flood0", -1)), *three_days()])
    expected = newsbeam("digest", store)
    next(store.glob("summaries/date=2031-03-02/*")).write_bytes(b"not Parquet")
    assert newsbeam("digest", store) == expected


def test_match_reads_the_dispatches_and_outlives_them(newsbeam, add, store):
    text = "The Vellmar orchard lost its pear crop to hail.\n\nGrowers blamed the Météo office for a late warning."
    add([record("a"), record("b", title="Hail ruins orchard", text=text)], "--words", 10)

    def found(phrases):
        return headlines(newsbeam("digest", store, "--match", phrases).out)

    assert "Météo" not in newsbeam("digest", store).out
    assert found("METEO office") == ["Hail ruins orchard"]
    assert found("vellmar,-ferry") == ["Hail ruins orchard"]
    assert "Nothing new about orch." in newsbeam("digest", store, "--match", "orch").out
    shutil.rmtree(store / "dispatches")
    assert found("hail") == ["Hail ruins orchard"]


def test_match_names_the_article_that_the_summary_does_not_cite(newsbeam, store):
    save(store, [row("vote", source("cited", 1), source("other", 2, title="Mayor Brennock abstains"))])
    assert "Mentioned in: Mayor Brennock abstains" in newsbeam("digest", store, "--match", "Brennock").out


def test_match_ignores_mentions_before_the_span(newsbeam, store):
    save(store, [row("saga", source("old", 1, title="Comet seen"), source("new", 100))], window="7d")
    assert "Nothing new about comet." in newsbeam("digest", store, "--match", "comet").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--last", "soon"], "'soon' is not a span"),
        (["--last", "0h"], "--last"),
        (["--date", "03/04/2031"], "is not a day"),
        (["--date", "9999-12-31"], "is not a day"),
        (["--date", "2031-03-04", "--last", "1h"], "not allowed with"),
        (["--since", "2031-03-04", "--last", "1h"], "not allowed with"),
        (["--since", "2031-03-04", "--until", "2031-03-04"], "is not before"),
        (["--since", "whenever"], "is not a date"),
        (["--match", '"open'], "open quotation mark"),
        (["--match", "flood AND"], "operator with nothing"),
        (["--site-url", "javascript:x"], "is not an address"),
        (["--new-for", " "], "needs a reader"),
        (["--new-for", "ann", "--format", "html", "--output", "site"], "not allowed with a site"),
        (["--top", "0"], "--top"),
        (["--language", "42"], "not a language code"),
        (["--match", ""], "no phrase"),
    ],
)
def test_wrong_usage_names_its_cause(newsbeam, store, flags, cause):
    save(store, three_days())
    done = newsbeam("digest", store, *flags)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_an_unfinished_run_is_pointed_out(newsbeam, store):
    opened = save(store, three_days())
    finished = newsbeam("digest", store)
    record_stale(opened, "part", [opened.settings.calendar.window_of(START)])
    unfinished = newsbeam("digest", store)
    assert (finished.err, unfinished.out) == ("", finished.out)
    assert f"newsbeam run --output {store}" in unfinished.err


def test_a_folder_that_is_no_store_is_named(newsbeam, tmp_path):
    done = newsbeam("digest", tmp_path)
    assert done.status == 1
    assert f"{tmp_path} is not a store" in done.err


def test_the_digest_needs_neither_beam_nor_a_unicode_locale(store):
    save(store, three_days())
    script = "import sys; sys.modules['apache_beam'] = None; from newsbeam.pipelines.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "digest", store, "--match", "ecole"]
    bare = {"PYTHONIOENCODING": "ascii", "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    done = subprocess.run(command, capture_output=True, env=bare, check=True)
    assert "Une école rouvre" in done.stdout.decode()


def test_the_demo_leads_with_the_flood_and_folds_its_reprint(newsbeam, store):
    assert newsbeam("run", SAMPLE, "--output", store).status == 0
    lead = newsbeam("digest", store).out.split("\n\n")[1]
    assert "Averlin" in headlines(lead)[0]
    assert "National · Continuing · 3 outlets" in lead
    assert "(also in harbourpost.example)" in lead
