"""What `forget` erases leaves the search index, the readers' places and every known site too."""

import pytest

from newsbeam.transforms.io import files
from tests.news import files_holding, record

NAME = "Zanzibar"
GONE = record("gone", 1, url="https://zanzibar.example/a", title=f"{NAME} ferry strike halts crossings to Vellmar")


@pytest.fixture
def sites(add, newsbeam, store, tmp_path):
    """Two sites that show the dispatch in each kind of file. A reader has been told of it."""
    sites = tmp_path / "sites"
    add([record("before"), GONE, record("kept", 1.1)], "--site", sites / "whole")
    newsbeam("digest", store, "--format", "html", "--output", sites / "own", "--match", "ferry", "--last", "3d")
    assert NAME in newsbeam("digest", store, "--new-for", "ann").out
    kinds = {"/".join(path.split("/")[:2]) for path in files_holding(sites, NAME)}
    assert kinds >= {
        f"{site}/{kind}" for site in ("whole", "own") for kind in ("index.html", "feed.atom", "days", "search")
    }
    assert any(path.startswith("_cache/search/") for path in files_holding(store, NAME))
    return sites


def assert_no_trace(newsbeam, store, sites):
    assert files_holding(store, NAME) == files_holding(sites, NAME) == []
    assert {"whole/index.html", "own/feed.atom"} <= set(files_holding(sites, "Harbour ferry"))
    assert newsbeam("search", store, NAME).out == "No story matches.\n"
    assert "No stories" in newsbeam("digest", store, "--new-for", "ann").out


@pytest.mark.parametrize("is_pruned", [False, True])
def test_no_file_holds_what_was_forgotten(newsbeam, store, sites, is_pruned):
    if is_pruned:
        newsbeam("prune", store, "--keep-dispatches", "1d", "--now", "2031-03-07T12:00")
    assert newsbeam("forget", store, "--url", GONE["url"]).status == 0
    assert_no_trace(newsbeam, store, sites)


@pytest.mark.parametrize("place", ["/summaries/", "/_cache/search/", "/whole/search/", "/own/index.html", "feed.atom"])
@pytest.mark.slow
def test_nor_once_a_run_has_finished_a_forget_that_was_killed(newsbeam, store, sites, monkeypatch, place):
    write = files.write

    def killed_there(path, data):
        if place in path:
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(files, "write", killed_there)
        assert newsbeam("forget", store, "--url", GONE["url"]).status == 130
    assert files_holding(sites, NAME)
    assert newsbeam("status", store).status == 3
    assert newsbeam("run", "--output", store).status == newsbeam("status", store).status == 0
    assert_no_trace(newsbeam, store, sites)
