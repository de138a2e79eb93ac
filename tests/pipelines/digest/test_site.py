"""The site on disk: after any change or kill, a refresh leaves what a first one would."""

import random
import re
import shutil
from datetime import timedelta
from itertools import count

import pytest

from newsbeam.core import NewsbeamError
from newsbeam.pipelines.digest import refresh_known_sites, refresh_site
from newsbeam.transforms.io import files
from newsbeam.transforms.io.store import Store
from newsbeam.transforms.io.store.summaries import delete_summaries
from tests.news import START, record, versions
from tests.pipelines.digest.helpers import hostile_rows, report, row, save, source, three_days


@pytest.fixture
def site(tmp_path):
    return tmp_path / "my [site]"


def contents(folder):
    return {name: (folder / name).read_bytes() for name in versions(folder, ".")}


def assert_as_new(store, site):
    fresh = site.with_name("fresh")
    refresh_site(store, str(fresh))
    assert contents(site) == contents(fresh)
    shutil.rmtree(fresh)


def rewritten(store, site):
    before = versions(site, ".")
    refresh_site(store, str(site))
    return {re.sub("[0-9a-f]{16}", "*", name) for name, now in versions(site, ".").items() if before.get(name) != now}


@pytest.mark.parametrize("window", ["15m", "1d", "7d", "all"])
def test_every_page_is_linked_and_every_link_leads_to_a_page(store, site, window):
    refresh_site(save(store, three_days(), window=window), str(site))
    links = {
        (page.parent / link).resolve()
        for page in site.rglob("*.html")
        for link in re.findall(r'(?:href=|src=|action=|[\[ ])"(?!https:|data:)([\w./-]+\.\w+)["#?]', page.read_text())
    }
    assert links == {site / name for name in contents(site) if not name.startswith(".")}
    assert len(list(site.glob("days/*"))) == 1 + (3 if window in ("15m", "1d") else 1)


def test_an_imported_id_is_no_file_name(store, site, tmp_path):
    refresh_site(save(store, hostile_rows()), str(site))
    assert set(tmp_path.iterdir()) == {store, site}
    assert len(list(site.glob("stories/*.html"))) == 5


def test_a_timeline_charts_each_day_even_a_silent_one(store, site):
    rows = [row("saga", source("a", 1), source("b", 2)), row("saga", source("c", 49), is_update=True)]
    refresh_site(save(store, rows), str(site))
    page = next(site.glob("stories/*.html")).read_text()
    assert re.findall(r'<li title="(.*?)"', page) == [
        "Mon 3 Mar: 2 articles",
        "Tue 4 Mar: 0 articles",
        "Wed 5 Mar: 1 article",
    ]
    assert re.findall(r"Sentence from (.)", page) == ["a", "c"]


def test_only_what_changed_is_written(store, site):
    opened = save(store, three_days())
    refresh_site(opened, str(site))
    assert rewritten(opened, site) == set()
    save(store, [three_days()[0], row("fair", source("fair", 11), source("late", 12))])
    day = {"days/2031-03-03.html", "search/2031-03-03.js", "days/index.html", "search.html", ".newsbeam-site.json"}
    assert rewritten(opened, site) == day
    save(store, [row("flood", source("flood1", 9), says="Corrected.")])
    assert rewritten(opened, site) == day | {"stories/*.html", "stories/*.svg"}


def test_old_windows_are_not_read_even_for_an_endless_story(store, site):
    opened = save(store, [row("saga", source(f"d{day}", 24 * day + 1), is_update=day > 0) for day in range(70)])
    refresh_site(opened, str(site))
    for window in opened.windows()[:40]:
        files.write(opened.summaries_path(window), b"not Parquet")
    save(store, [row("saga", source("news", 24 * 70 + 1), is_update=True)])
    assert "days/2031-05-12.html" in rewritten(opened, site)
    assert "This story began earlier" in next(site.glob("stories/*.html")).read_text()


@pytest.mark.parametrize("window", ["6h", "1d"])
def test_any_series_of_changes_leaves_the_site_as_new(store, site, window):
    rng, ids = random.Random(window), count()
    opened = save(store, [], window=window)
    for _ in range(25):
        hour = rng.choice([1, 9, 30, 50, 57, 75, 24 * 31, 24 * 33])
        stories = rng.sample("abcd", rng.randrange(4))
        rows = [row(it, source(f"n{next(ids)}", hour), is_update=rng.random() < 0.7) for it in stories]
        delete_summaries(opened, opened.settings.calendar.window_of(START + timedelta(hours=hour)))
        refresh_site(save(store, rows, window=window), str(site))
        assert_as_new(opened, site)


@pytest.mark.slow
def test_a_kill_at_any_write_is_made_good_even_if_the_store_changes_back(store, site, monkeypatch):
    changed = [row("other", source("x", 33), is_update=True)]
    real_write = files.write
    for fatal in count():
        opened, writes = save(store, three_days()), count()
        refresh_site(opened, str(site))
        assert_as_new(opened, site)
        save(store, changed)

        def write(path, data, writes=writes, fatal=fatal):
            if next(writes) == fatal:
                real_write(f"{path.rpartition('/')[0]}/.{'0' * 32}{files.STAGING_SUFFIX}", data[:9])
                raise KeyboardInterrupt
            real_write(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(files, "write", write)
            try:
                refresh_site(opened, str(site))
                break
            except KeyboardInterrupt:
                continue
    assert fatal > 3


def test_deleted_pages_come_back(store, site):
    opened = save(store, three_days())
    refresh_site(opened, str(site))
    for name in contents(site):
        (site / name).unlink()
        refresh_site(opened, str(site))
        assert (site / name).exists()
    assert_as_new(opened, site)


def test_the_users_files_stay_when_pages_go(store, site):
    opened = save(store, three_days())
    refresh_site(opened, str(site))
    own = {
        "notes.txt": b"mine",
        "days/2020-01-01.html": b"<p>mine",
        "days/kept.html": (site / "index.html").read_bytes(),
    }
    for name, data in own.items():
        (site / name).write_bytes(data)
    for window in opened.windows():
        delete_summaries(opened, window)
    refresh_site(opened, str(site))
    assert own.items() <= contents(site).items()
    assert not [*site.glob("days/2031*"), *site.glob("stories/*")]


def test_the_users_own_front_page_is_not_replaced(newsbeam, store, site):
    save(store, three_days())
    files.write(f"{site}/index.html", b"<h1>My home page</h1>")
    done = newsbeam("digest", store, "--format", "html", "--output", site)
    assert done.status == 1
    assert "index.html is not part of a newsbeam site" in done.err
    assert contents(site) == {"index.html": b"<h1>My home page</h1>"}


def test_other_options_make_other_pages(newsbeam, store, site):
    opened = save(store, three_days())
    refresh_site(opened, str(site))
    newsbeam("digest", store, "--format", "html", "--output", site, "--match", "comet")
    assert "Nothing new about comet" in (site / "days/2031-03-03.html").read_text()
    refresh_site(opened, str(site))
    assert_as_new(opened, site)


def test_run_keeps_a_site_current(add, site):
    add([record("a")], "--site", site)
    add([record("b", day=1)], "--site", site)
    assert 'rel="next" href="../days/2031-03-04.html"' in (site / "days/2031-03-03.html").read_text()


def text_of(folder):
    return b"".join(contents(folder).values()).decode()


@pytest.fixture
def two_months(add):
    secret = (
        "A pilot saw a xylograph in the harbour. " + "The crews stayed ashore that day. " * 3 + "Zanzibar was told."
    )
    add([record("old", text=secret), report("new", 24 * 40, "Comet seen", "A comet passed.")], "--words", 8)


def test_prune_takes_text_and_days_off_each_site_and_keeps_its_options(newsbeam, two_months, store, site, tmp_path):
    french, deleted = tmp_path / "french", tmp_path / "deleted"
    for folder, flags in [(site, []), (french, ["--locale", "fr", "--last", "3d"]), (deleted, [])]:
        newsbeam("digest", store, "--format", "html", "--output", folder, *flags)
    shutil.rmtree(deleted)
    assert "Zanzibar" in text_of(site)
    prune = ["prune", store, "--keep-dispatches", "30d", "--now", "2031-04-20"]
    assert newsbeam(*prune).status == 0
    assert ("Zanzibar" in text_of(site), "Harbour ferry" in text_of(site)) == (False, True)
    assert not [path for path in store.rglob("*.arrow") if b"zanzibar" in path.read_bytes()]
    assert newsbeam(*prune, "--keep-summaries", "30d").status == 0
    assert "Harbour ferry" not in text_of(site) + text_of(french)
    assert ("Les 3 derniers jours" in text_of(french), deleted.exists()) == (True, False)


def test_a_copy_of_a_store_leaves_its_sites_alone_and_a_moved_one_keeps_them(two_months, store, site, tmp_path):
    refresh_site(Store.open(store), str(site))
    copy = Store.open(shutil.copytree(store, tmp_path / "copy"))
    assert refresh_known_sites(copy) == []
    shutil.rmtree(store)
    assert refresh_known_sites(copy) == [str(site)]


def test_a_site_that_cannot_be_refreshed_is_named_after_the_others_are(two_months, store, site, tmp_path):
    opened = Store.open(store)
    for folder in (site, tmp_path / "other"):
        refresh_site(opened, str(folder))
    (site / "index.html").write_text("mine")
    (tmp_path / "other/index.html").unlink()
    with pytest.raises(NewsbeamError, match="may still show"):
        refresh_known_sites(opened)
    assert (tmp_path / "other/index.html").exists()


def test_an_edit_that_changes_no_summary_reaches_the_search_files(add, store, site):
    text = "A pilot saw a xylograph in the harbour. " + "The crews stayed ashore that day. " * 3
    add([record("a", text=text + "So 40 were told.")], "--words", 8, "--site", site, name="a.jsonl")
    add([record("a", text=text + "So 41 were told.")], "--site", site, name="a.jsonl", now="2031-05-02")
    assert ("So 40" in text_of(site), "So 41" in text_of(site)) == (False, True)


def test_a_whole_article_is_not_published(add, site):
    paragraphs = [f"The harbour counted {n} boats at berth number {n + 100}." for n in range(200)]
    add([record("a", text="\n\n".join(paragraphs))], "--site", site)
    assert 10 < sum(paragraph in text_of(site) for paragraph in paragraphs) < 40


def test_a_muted_source_is_on_no_page(newsbeam, store, site):
    save(store, three_days())
    newsbeam("digest", store, "--format", "html", "--output", site, "--mute", "flood4.example")
    assert ("flood4" in text_of(site), "flood5" in next(site.glob("stories/*.html")).read_text()) == (False, True)


@pytest.mark.parametrize(("first", "last", "headline"), [(1, 1, "early"), (2, 2, "late"), (3, 1, "early")])
def test_a_story_is_headed_by_its_widest_window_and_of_equals_the_last(newsbeam, store, first, last, headline):
    early, late = (
        [source(f"{name}{n}", hour) for n in range(count)]
        for name, hour, count in [("early", 22, first), ("late", 26, last)]
    )
    save(store, [row("fire", *early), row("fire", *late, is_update=True)])
    assert newsbeam("timeline", store, "fire").out.startswith(f"Title of {headline}0\n")


def test_a_first_day_links_to_its_story_once_a_later_day_continues_it(store, site):
    opened = save(store, [row("saga", source("a", 1)), *(row(f"d{n}", source(f"d{n}", 24 * n + 1)) for n in (1, 2, 3))])
    refresh_site(opened, str(site))
    assert "Timeline" not in (site / "days/2031-03-03.html").read_text()
    refresh_site(save(store, [row("saga", source("b", 73), is_update=True)]), str(site))
    assert "Timeline" in (site / "days/2031-03-03.html").read_text()
    assert_as_new(opened, site)
