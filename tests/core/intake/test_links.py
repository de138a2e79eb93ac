import pytest

from newsbeam.core.intake.links import canonical_link, publisher_of, web_url, without_credentials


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
    "url",
    [
        "https://me:s3cret@post.example/rss",
        "https://me:s3cret@x@post.example/rss",
        "https://me:s3cret/#?@post.example/rss",
        "https://s3cret@post.example/rss",
        "https://post.example/rss?a=1&api_key=s3cret",
        "https://post.example/rss?private_token=s3cret",
        "https://post.example/rss?key=s3cret0123456789ab",
    ],
)
def test_credentials_are_hidden(url):
    name = without_credentials(url)
    assert "s3cret" not in name
    assert name.startswith("https://post.example/rss")
    assert without_credentials(name) == name


def test_hiding_keeps_feeds_apart_and_public_links_whole():
    assert without_credentials("https://a.example/?token=1") != without_credentials("https://a.example/?token=2")
    for url in ("https://a.example:8080/@ann/rss?key=world", "https://a.example/?mail=ann@b.example"):
        assert without_credentials(url) == url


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
