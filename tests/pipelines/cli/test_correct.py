import pytest

from tests.news import record, table

LIBRARY = {"title": "Library reopens in Orvanne", "text": "The roof of the reading room has been mended."}


@pytest.fixture
def ids(add, store):
    add([record("a"), record("b", 0.1), record("next", 1), record("library", 0.2, **LIBRARY), record("far", 20)])
    return {row["guid"]: row["dispatch_id"] for row in table(store, "dispatches")}


def story_of(store):
    return {source["guid"]: row["story_id"] for row in table(store, "summaries") for source in row["sources"]}


@pytest.mark.parametrize(("flag", "other"), [("--apart", "b"), ("--apart", "next"), ("--together", "library")])
@pytest.mark.slow
def test_every_later_computation_obeys_until_it_is_undone(newsbeam, add, store, ids, flag, other):
    def obeys():
        return (story_of(store)["a"] == story_of(store)[other]) == (flag == "--together")

    before = table(store, "summaries")
    assert not obeys()
    done = newsbeam("correct", store, flag, ids["a"], ids[other][:8])
    assert (done.status, "correction 1" in done.out, obeys()) == (0, True, True)
    assert newsbeam("correct", store, "--list").out.split()[:3] == ["1", flag[2:], ids["a"]]
    assert (newsbeam("run", "--output", store, "--rebuild").status, obeys()) == (0, True)
    assert newsbeam("correct", store, "--undo", 1).status == 0
    assert table(store, "summaries") == before

    newsbeam("correct", store, flag, ids["a"], ids[other])
    add([record("more", 0.3)])
    assert obeys()


def test_what_cannot_be_obeyed_is_refused(newsbeam, store, ids):
    for flags, cause in [
        ([], "give one of"),
        (["--together", ids["a"], ids["far"]], "--follow"),
        (["--apart", ids["a"], ids["a"]], "both ids"),
        (["--apart", ids["a"], "nonesuch"], "no dispatch 'nonesuch'"),
        (["--undo", 3], "no correction 3"),
    ]:
        done = newsbeam("correct", store, *flags)
        assert (done.status in (1, 2), cause in done.err) == (True, True), done.err
    assert newsbeam("correct", store, "--list").out == ""
