from pathlib import Path

import pytest

from newsbeam.core.intake.options import Subscription
from newsbeam.transforms.io.sources.inputs import resolve_inputs

FEED = "<rss><channel></channel></rss>"
STORE = dict.fromkeys(
    ["_store.json", "_spool/a.xml", "summaries/a.parquet", "rejects/a.parquet", "dispatches/date=1/a.parquet"], "{}"
)


@pytest.fixture
def resolve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(contents, *inputs):
        for name, text in contents.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        found = resolve_inputs([Subscription(location) for location in inputs])
        return [str(Path(document.path).relative_to(tmp_path)) for document in found.documents], found

    return call


def test_a_folder_gives_its_inputs_and_nothing_else(resolve):
    wanted = {"in/a.CSV.gz": "", "in/deep/b.jsonl": "", "in/feed.php": FEED}
    others = dict.fromkeys(["in/.a.xml", "in/_tmp/a.xml", "in/~$a.csv", "in/README.md", "in/a.png"], "x")
    paths, found = resolve(
        wanted | others | {f"in/store/{name}": text for name, text in STORE.items()}, "in", "in/feed.php"
    )
    assert (paths, found.failures) == (list(wanted), [])


@pytest.mark.parametrize("named", ["old", "old/dispatches", "old/**/*.parquet", "o*", "old/*", "**"])
def test_a_store_gives_only_its_dispatches(resolve, named):
    paths, _ = resolve({f"old/{name}": text for name, text in STORE.items()}, named)
    assert paths == ["old/dispatches/date=1/a.parquet"]


def test_globs_and_names_that_look_like_them(resolve):
    contents = dict.fromkeys(["_in/a[1].xml", "_in/b.xml", "_in/_c.xml"], FEED)
    assert resolve(contents, "_in/*.xml")[0] == ["_in/a[1].xml", "_in/b.xml"]
    assert resolve({}, "_in/a[1].xml", "_in/_c.xml")[0] == ["_in/a[1].xml", "_in/_c.xml"]


def test_lists_lead_to_files_beside_them_and_to_each_feed_once(resolve):
    opml = """<opml><outline xmlUrl="https://a.example/rss"/><outline text="Sea"><outline xmlUrl="feeds/a.xml"/>
        <outline xmlUrl="https://me:pw@a.example/rss"/><outline xmlUrl="more.txt"/></outline></opml>"""
    contents = {"in/list.xml": opml, "in/feeds/a.xml": FEED, "in/more.txt": "https://b.example/\nlist.xml\n"}
    paths, found = resolve(contents, "in/list.xml")
    assert (paths, found.documents[0].subscription.folder, found.failures) == (["in/feeds/a.xml"], "Sea", [])
    assert found.feeds == [
        Subscription("https://me:pw@a.example/rss", "Sea"),
        Subscription("https://b.example/", "Sea"),
    ]


def test_a_file_url_is_a_path_also_with_a_drive_letter(resolve, tmp_path):
    urls = f"file://{tmp_path}/a%20b.xml", f"file://localhost{tmp_path}/a%20b.xml"
    assert resolve({"a b.xml": FEED}, *urls)[0] == ["a b.xml"]
    # Here "C:" is just a folder.
    assert resolve({"C:/in/a.xml": FEED}, "file:///C:/in/a.xml", "file://C:\\in/a.xml")[1].failures == []


def test_what_cannot_be_found_fails_by_name_and_the_rest_goes_on(resolve):
    chain = {f"{number}.txt": f"{number + 1}.txt" for number in range(7)}
    inputs = {
        "gone.xml": "no such file",
        "*.csv": "no file matches",
        "pictures": "holds no feed",
        "empty.opml": "names no feed",
        "0.txt": "deeper than the limit",
        "": "is empty",
        "ftp://me:s3cret@a.example/rss": "ftp://a.example/rss",
        "https://you:s3cret@a.example/": "two logins",
    }
    contents = {"a.xml": FEED, "pictures/a.png": "x", "empty.opml": "<opml></opml>", **chain}
    paths, found = resolve(contents, "https://me:s3cret@a.example/", *inputs, "a.xml")
    assert paths == ["a.xml"]
    for failure, cause in zip(found.failures, inputs.values(), strict=True):
        assert cause in failure.cause
    assert "s3cret" not in repr(found.failures)
