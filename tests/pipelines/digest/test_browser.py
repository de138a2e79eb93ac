"""The site in real Chromium, from disk. No request leaves the browser."""

import shutil

import pytest

from newsbeam.pipelines.digest import refresh_site
from tests.pipelines.digest.helpers import SHOWN, hostile_rows, quake, row, save, source, three_days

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
    """Opens the front page of a site made from rows. Any web address answers with a stand-in article."""
    errors = []

    def answer(route):
        requested.append(route.request.url)
        route.fulfill(content_type="text/html", body="<h1>The article</h1>")

    def failed(request):
        # Leaving a page aborts the images that it was still loading. A missing file fails in another way.
        if request.failure != "net::ERR_ABORTED":
            errors.append(request.url)

    def open_site(rows, **options):
        refresh_site(save(store, rows), str(tmp_path / "site"))
        page = browser.new_page(**{"viewport": DESKTOP, **options})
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


def test_the_filter_works_from_the_keyboard_and_looks_in_folded_lists(visit):
    page = visit(busy_days())
    everything = shown(page)
    assert "Title of brief0" not in everything
    page.keyboard.press("/")
    for typed, expected in [
        ("ECOLE rouvre", ["Une école rouvre"]),
        ("brief0", ["Title of brief0"]),
        ("zzz", []),
        ("seisme", ["Title of quake-en"]),
    ]:
        page.keyboard.type(typed)
        assert shown(page) == expected
        assert page.inner_text("#found") == f"Showing {len(expected)} of 48"
        page.keyboard.press("Escape")
    assert shown(page) == everything


@pytest.mark.parametrize("scripts", [True, False])
def test_days_sources_and_timelines_are_a_click_away(visit, scripts):
    page = visit(three_days(), java_script_enabled=scripts)
    assert page.is_visible("#filter") == scripts
    assert not page.get_by_role("link", name="reprint.example").is_visible()
    page.locator("summary", has_text="vote1.example").press("Enter")
    assert page.get_by_role("link", name="reprint.example").is_visible()
    assert follow(page, "Wed 5 Mar") == "Wednesday 5 March 2031"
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
        *site.glob("stories/*.html"),
    ]:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        results = Axe().run(page, options={"preload": False})  # it may not fetch a style sheet from disk
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
