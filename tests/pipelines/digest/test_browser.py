"""The site in real Chromium, from disk. No request leaves the browser."""

import json
import shutil
from datetime import date, timedelta
from itertools import pairwise
from urllib.parse import quote

import pytest

from newsbeam.core import Sentence
from newsbeam.pipelines.digest import refresh_site
from newsbeam.transforms.io.store import Store
from tests.core.test_query import ANSWERS, TEXTS, WRONG
from tests.feed_server import FeedServer, item, rss
from tests.news import START, made_up_records, record
from tests.pipelines.digest.helpers import SHOWN, hostile_rows, quake, report, row, save, source, three_days

pytestmark = pytest.mark.browser
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "these tests need Chromium or Chrome on the PATH"
    with sync_playwright() as playwright:
        # No name resolves, so even a wrong link could reach nobody.
        flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def requested():
    return []


@pytest.fixture
def visit(browser, store, tmp_path, requested):
    """Opens a site made from rows, or from the store as it is, at a time by the browser's clock.

    Any web address answers with a stand-in article.
    """
    errors = []

    def answer(route):
        requested.append(route.request.url)
        route.fulfill(content_type="text/html", body="<h1>The article</h1>")

    def failed(request):
        # Leaving a page aborts the images that it was still loading. A missing file fails in another way.
        if request.failure != "net::ERR_ABORTED":
            errors.append(request.url)

    def open_site(rows=None, clock=START + timedelta(hours=64), **options):
        refresh_site(save(store, rows) if rows else Store.open(store), str(tmp_path / "site"))
        page = browser.new_page(**{"viewport": DESKTOP, **options})
        if options.get("java_script_enabled", True):
            page.clock.set_system_time(clock)
        page.route(lambda url: url.startswith("http"), answer)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfailed", failed)
        page.goto((tmp_path / "site/index.html").as_uri())
        return page

    yield open_site
    assert errors == []
    for context in browser.contexts:
        context.close()


def busy_days():
    arabic = source("ar1", 60, title="افتتاح جسر جديد في المدينة")
    return [
        *three_days(),
        *quake(is_update=True),
        row("bridge", arabic, source("ar2", 61), says="افتتح الجسر صباح اليوم.", language="ar"),
        row("long", source("long", 60, title="Un" + "breakable" * 30, url=None), source("zh", 61), language="zh"),
        *(row("saga", source(f"saga{day}", 60 - 24 * day), is_update=day < 20) for day in range(21)),
        *(row(f"brief{n}", source(f"brief{n}", 50 + n / 10)) for n in range(40)),
    ]


def shown(page):
    return page.locator(".headline:visible").all_inner_texts()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()
    return page.inner_text("h1")


def test_a_sentence_leads_to_its_article_and_nothing_else_is_requested(visit, requested):
    page = visit(three_days())
    assert "yesterday: Tue 4 Mar" in page.inner_text("main")
    assert requested == []
    assert follow(page, "The council voted yesterday.") == "The article"
    assert requested == ["https://vote1.example/vote1"]


def results(page):
    page.wait_for_selector("#results[aria-busy=false]", state="attached")
    return page.eval_on_selector_all("#results > li", "all => all.map(one => one.dataset.story)")


def test_a_page_on_its_own_is_filtered_from_the_keyboard_and_stays_so_on_reload(visit, newsbeam, store, tmp_path):
    page = visit(busy_days())
    newsbeam("digest", store, "--output", tmp_path / "one.html")
    page.goto((tmp_path / "one.html").as_uri())
    everything = shown(page)
    assert "Title of brief0" not in everything
    page.keyboard.press("/")
    for typed, expected in [
        ("ECOLE rouvre", ["Une école rouvre"]),
        ("brief0", ["Title of brief0"]),
        ("rief0", []),
        ("seisme", ["Title of quake-en"]),
    ]:
        page.keyboard.type(typed)
        assert shown(page) == expected
        assert page.inner_text("#found") == f"Showing {len(expected)} of 48"
        page.keyboard.press("Escape")
    assert shown(page) == everything
    page.keyboard.type("ecole")
    page.reload()
    assert shown(page) == ["Une école rouvre"]


def test_the_search_finds_past_days_by_whole_words_and_outlives_back_and_reload(visit):
    old = [
        row("actor", source("actor", -24 * 20, title="Œuvre d’Élise Bardeau")),
        row("paid", source("paid", -24 * 20 + 1, title="Bardeaux paid again")),
    ]
    page = visit([*old, *(row(f"n{n}", source(f"n{n}", -24 * 20 + 2 + n / 10)) for n in range(40)), *busy_days()])
    page.keyboard.press("/")
    page.keyboard.type("bardeau oeuvre")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.url.endswith("search.html?q=bardeau+oeuvre")
    assert (results(page), page.locator("h2 mark").all_inner_texts()) == (["actor"], ["Œuvre", "Bardeau"])
    assert follow(page, "Élise Bardeau") == "Tuesday 11 February 2031"
    assert page.locator(":target").get_by_text("Sentence from actor").is_visible()
    page.go_back()
    assert results(page) == ["actor"]
    page.fill("#query", "bardeau*")
    page.wait_for_url(lambda url: url.endswith("?q=bardeau*"))
    page.reload()
    assert (page.input_value("#query"), results(page)) == ("bardeau*", ["paid", "actor"])
    page.goto(page.url.replace("bardeau*", "AI"))
    assert (results(page), page.inner_text("#found")) == ([], "Stories found: 0")


def test_a_day_that_cannot_be_searched_is_no_all_clear(browser, visit, tmp_path):
    address = visit(three_days()).url.replace("index.html", "search.html?q=fair")
    (tmp_path / "site/search/2031-03-03.js").unlink()
    page = browser.new_page()
    page.goto(address)
    assert (results(page), "Days that could not be searched: 1" in page.inner_text("#found")) == ([], True)


def test_the_sites_search_and_the_command_agree(visit, add, newsbeam, store):
    news = made_up_records(5)
    odd = [report(f"t{n}", n, f"Note {n}", text, topic=f"t{n}") for n, text in enumerate(TEXTS)]
    add([*news, *odd], "--group-by", "topic")
    place, word = news[0]["title"].split()[:2]
    queries = [*ANSWERS, *WRONG, "council", "dispute -police", f"{place} OR ministry", f"{word[:4]}* engineers"]
    page = visit()
    address, found = page.url.replace("index.html", "search.html"), 0
    for query in queries:
        page.goto(f"{address}?q={quote(query)}")
        done = newsbeam("search", store, "--format", "json", "--", query)
        expected = [] if done.status else [story["story_id"] for story in json.loads(done.out)]
        assert (query, results(page)) == (query, expected)
        assert page.inner_text("#found").startswith("Stories found") == (done.status == 0), query
        found += len(expected)
    assert found > len(queries)


def test_an_item_dated_ahead_leaves_the_days_news_on_the_front_page(visit, add):
    news = made_up_records(1, stories=6, days=1)
    now = max(one["published"] for one in news)
    add(news, now=now)
    before = shown(visit())
    ahead = START.fromisoformat(now) + timedelta(hours=23)
    add([record("ahead", published=ahead.isoformat())], now=now)
    assert len(before) > 1
    assert sorted(shown(visit())) == sorted([*before, record("")["title"]])


def test_a_page_notices_its_own_age(visit):
    page = visit(three_days())
    assert (page.inner_text("h1"), page.is_visible("#age")) == ("The last 24 hours", False)
    assert page.locator(".state.new").count() == 2
    page.clock.fast_forward(7 * 24 * 3600 * 1000)
    assert page.inner_text("h1") == "The 24 hours to Wednesday 5 March 2031"
    assert ("7 days ago" in page.inner_text("#age"), page.locator(".state.new").count()) == (True, 0)


def test_a_page_says_that_its_feeds_are_down(visit, newsbeam, store, tmp_path):
    with FeedServer() as server:
        urls = [server.serve(f"/private-{n}", rss(item(title))) for n, title in enumerate(["Dam opens", "Port shut"])]
        newsbeam("run", *urls, "--output", store, "--now", "2026-03-14T09:00Z")
        assert "failing" not in visit(java_script_enabled=False).inner_text("#feeds")
        server.routes.clear()
        newsbeam("run", *urls, "--output", store, "--now", "2026-03-21T09:00Z")
    page = visit(java_script_enabled=False)
    assert page.inner_text("#feeds") == "Feeds last read Saturday 14 March 2026, 09:00 UTC. 2 of 2 feeds are failing."
    assert page.inner_text("h1") == "The 24 hours to Saturday 14 March 2026"
    assert (page.is_visible("#age"), page.locator(".state.new").count()) == (True, 0)
    assert not [path for path in (tmp_path / "site").rglob("*.*") if "private-" in path.read_text()]


def test_the_top_stories_lead_by_the_count_shown_and_a_chip_narrows_to_a_topic(visit):
    def covered(name, outlets, topic, copies=0):
        own = [source(f"{name}{n}", 50) for n in range(outlets)]
        return row(
            name, *own, *(source(f"{name}c{n}", 51, duplicate_of=f"{name}0") for n in range(copies)), topic=topic
        )

    page = visit(
        [covered("a", 8, "World"), covered("b", 2, "World", 7), covered("c", 6, "Sport"), covered("d", 1, "Sport")]
    )
    assert page.locator(".reach").all_inner_texts() == ["8 outlets", "6 outlets", "2 outlets"]
    page.get_by_role("button", name="Sport").click()
    page.reload()
    assert shown(page) == ["Title of c0", "Title of d0"]
    page.get_by_role("button", name="Sport").click()
    assert len(shown(page)) == 4


def test_a_storys_page_has_its_main_title_its_latest_days_and_links_both_ways(visit):
    days = [
        row("trial", *(source(f"d{day}-{n}", 24 * day + 9) for n in range(6 if day == 1 else 3)), is_update=day > 0)
        for day in range(14)
    ]
    stray = row("trial", source("pundit", 24 * 14 + 9), is_update=True)
    verdict = Sentence("The verdict is due in July.", "pundit", 2, 0.5, date(2031, 7, 7))
    page = visit([*days, stray._replace(sentences=[*stray.sentences, verdict])])
    page.goto(page.url.replace("index.html", "days/2031-03-03.html"))
    assert follow(page, "Timeline") == "Title of d1-0"
    assert page.locator(".timeline h3").all_inner_texts()[-2:] == ["Sunday 16 March 2031", "Monday 17 March 2031"]
    assert follow(page, "Sunday 16 March 2031") == "Sunday 16 March 2031"
    assert "Title of d13-0" in page.inner_text(":target")
    follow(page, "All days")
    assert page.locator(".days li").first.inner_text().split("\n")[:3] == ["Mon 17 Mar", "1 story", "1 article"]
    assert "Title of pundit" in page.locator(".days li").first.inner_text()


def test_a_day_to_come_is_not_shown_as_past(visit):
    ahead = row(
        "trial", source("b", 57), says="The verdict is due in July.", event_date=date(2031, 7, 7), is_update=True
    )
    page = visit([row("trial", source("a", 9)), ahead])
    follow(page, "Timeline")
    assert page.inner_text(".ahead h3") == "Monday 7 July 2031 (announced on Wed 5 Mar)"


def test_a_renamed_storys_old_page_leads_to_its_new_one(visit):
    later = [row("b", source("b", 33)), row("b", source("c", 57), is_update=True)]
    page = visit(later)
    follow(page, "Timeline")
    old = page.url
    page = visit([row("a", source("a", 9)), *(one._replace(story_id="a", is_update=True) for one in later)])
    page.goto(old, wait_until="commit")
    page.wait_for_url(lambda url: url != old)
    assert page.locator(".timeline li").count() == 3


@pytest.mark.parametrize("days", [5, 7, 10, 21, 30])
def test_on_a_phone_no_chip_is_clipped_and_no_labels_touch(visit, days):
    saga = [row("saga", source(f"s{day}", 24 * (day + 9)), is_update=day > 0) for day in range(days)]
    topics = [row(f"t{n}", source(f"t{n}", 24 * (days + 8)), topic=f"Section number {n}") for n in range(8)]
    page = visit([*saga, *topics], viewport=PHONE)
    boxes = "all => all.filter(one => one.textContent).map(one => one.getBoundingClientRect().toJSON())"
    chips = page.eval_on_selector_all(".tools a, .tools button", boxes)
    assert len(chips) == 9
    assert all(0 <= chip["left"] < chip["right"] <= PHONE["width"] for chip in chips)
    follow(page, "Timeline")
    labels = page.eval_on_selector_all(".chart time", boxes)
    assert len(labels) > 2
    assert all(one["right"] + 8 <= other["left"] for one, other in pairwise(labels))
    assert 0 <= labels[0]["left"] < labels[-1]["right"] <= PHONE["width"]


def test_the_front_page_leads_back_to_the_day_before(visit):
    assert visit(three_days()).inner_text("[rel=prev]") == "← Tue 4 Mar"


def test_pruned_days_leave_the_list_and_the_search(visit, add, newsbeam, store):
    add([record("old"), report("new", 24 * 40, "Comet seen", "A comet passed over Vellmar.")])
    page = visit()
    newsbeam("prune", store, "--keep-dispatches", "30d", "--keep-summaries", "30d", "--now", "2031-04-20")
    follow(page, "All days")
    assert page.locator(".days a").all_inner_texts() == ["Sat 12 Apr"]
    page.goto(page.url.replace("days/index.html", "search.html?q=vellmar"))
    assert len(results(page)) == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_days_sources_and_timelines_are_a_click_away(visit, scripts):
    page = visit(three_days(), java_script_enabled=scripts)
    assert page.is_visible("#query") == scripts
    assert not page.get_by_role("link", name="reprint.example").is_visible()
    page.locator("summary", has_text="vote1.example").press("Enter")
    assert page.get_by_role("link", name="reprint.example").is_visible()
    assert follow(page, "Tue 4 Mar") == "Tuesday 4 March 2031"
    assert follow(page, "Timeline") == "Title of flood4"
    assert page.locator(".chart .count").all_inner_texts() == ["2", "1", "3"]
    assert follow(page, "All days") == "All days"
    assert follow(page, "Mon 3 Mar") == "Monday 3 March 2031"
    assert follow(page, "Tue 4 Mar") == "Tuesday 4 March 2031"
    assert follow(page, "Latest") == "The last 24 hours"


def test_another_languages_summary_unfolds_under_the_story(visit):
    page = visit([*three_days(), *quake(is_update=True)], java_script_enabled=False)
    sentence = page.locator(".lead .text:lang(fr)")
    assert (shown(page)[0], sentence.is_visible()) == ("Title of quake-en", False)
    page.locator("summary", has_text="Also in French").press("Enter")
    assert (sentence.is_visible(), sentence.inner_text().strip()) == (True, "La terre a tremblé à Orlaine.1")
    with page.expect_navigation():
        page.locator(".other[open]").get_by_role("link", name="Timeline").click()
    assert page.inner_text("h1") == "Un séisme secoue Orlaine"


def test_hostile_titles_are_text(visit, requested):
    page = visit(hostile_rows())
    assert sorted(shown(page)) == sorted(SHOWN * 2)
    assert set(page.evaluate("[...document.links].map(link => link.protocol)")) == {"file:", "https:"}
    assert page.evaluate("window.attacked") is None
    assert follow(page, "Timeline") in SHOWN
    page.goto(page.url.partition("stories/")[0] + "search.html?q=said")
    assert len(results(page)) == 15
    assert set(page.evaluate("[...document.links].map(link => link.protocol)")) <= {"file:", "https:"}
    assert page.evaluate("window.attacked") is None
    assert requested == []


def test_text_has_its_language_and_direction(visit):
    page = visit(busy_days())
    assert page.inner_text("h3:lang(fr):dir(ltr)") == "Une école rouvre"
    assert page.inner_text("h3:lang(ar):dir(rtl)") == "افتتاح جسر جديد في المدينة"


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_each_kind_of_page_is_accessible_and_fits(visit, tmp_path, viewport, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page, site = visit(busy_days(), viewport=viewport, color_scheme=scheme), tmp_path / "site"
    red = page.evaluate("getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (scheme == "dark")
    for path in [
        site / "index.html",
        site / "days/2031-03-04.html",
        site / "days/index.html",
        site / "search.html",
        *site.glob("stories/*.html"),
    ]:
        page.goto(path.as_uri() + "?q=title")
        page.wait_for_function("!document.querySelector('[aria-busy=true]')")
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        results = Axe().run(page, options={"preload": False})  # it may not fetch a style sheet from disk
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
