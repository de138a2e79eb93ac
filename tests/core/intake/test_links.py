import pytest

from newsbeam.core.intake.links import canonical_link, publisher_of, web_url


@pytest.mark.parametrize(
    "spelling",
    [
        "http://WWW.Post.example:80/a/?id=7&utm_source=rss&fbclid=x",
        "https://post.example/a?at_medium=RSS&id=7#xtor=RSS-3",
        "https://me:pw@post.example/a?id=7&ref=rss#comments",
    ],
)
def test_spellings_of_a_link_are_one(spelling):
    assert canonical_link(spelling) == canonical_link("https://post.example/a?id=7")


@pytest.mark.parametrize("other", ["/a?id=8", "/A?id=7", "/a?id=7#update-2", "/a?id=7&ref=4411"])
def test_other_articles_stay_apart(other):
    assert canonical_link(f"https://post.example{other}") != canonical_link("https://post.example/a?id=7")


@pytest.mark.parametrize(
    "link",
    [
        *("/a?id=7&sid={}", "/a?PHPSESSID={}&id=7", "/a;jsessionid={}?id=7", "/(S({}))/a", "/news/dam?sid={}"),
        *("/view.php?id=7&sid={}", "/a?session_id={}", "/a?key=hidden-{}", "/hidden-{}/a", "/a#hidden-{}"),
    ],
)
def test_a_session_or_a_hidden_part_makes_no_other_link(link):
    first, second = (f"https://post.example{link.format(part)}" for part in ("12345678", "ab120000"))
    assert canonical_link(first) == canonical_link(second)


@pytest.mark.parametrize("link", ["/article.php?sid={}", "/modules.php?name=News&file=article&sid={}"])
def test_a_sid_that_numbers_the_story_stays(link):
    assert len({canonical_link(f"https://post.example{link.format(number)}") for number in (11, 12)}) == 2


@pytest.mark.parametrize("link", ["javascript:alert(1)", "file:///etc/hosts", "data:text/html,x", "http://", "//[x"])
def test_only_web_links_are_kept(link):
    assert web_url(link, "https://post.example/") is None


@pytest.mark.parametrize(
    ("url", "publisher"),
    [
        ("https://news.post.co.uk:8443/a", "post.co.uk"),
        ("https://ann.github.io/a", "ann.github.io"),
        ("https://www.post.example/a", "post.example"),
        ("http://127.0.0.1:8000/a", "127.0.0.1"),
        ("http://feedproxy.google.com/~r/a", ""),
    ],
)
def test_the_publisher_is_the_registrable_domain(url, publisher):
    assert publisher_of(url) == publisher
