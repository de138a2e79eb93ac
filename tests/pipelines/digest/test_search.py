import shutil

import pytest

from tests.news import versions
from tests.pipelines.digest.helpers import guids, headlines, report, shown_stories

NEWS = [
    report("t1", 1, "Orlaine resumes nuclear talks", "Envoys met in Vellmar.", topic="talks"),
    report("t2", 26, "Nuclear talks stall in Orlaine", "No deal was reached.", topic="talks"),
    *(report(f"o{n}", 27, f"Poet Ada Brenn dies, part {n}", f"She wrote {n} odes.", topic="poet") for n in range(9)),
    report("o9", 28, "Ada Brenn is mourned", "She once toured Orlaine.", topic="poet"),
    report("fr", 29, "Orlaine rouvre une école", language="fr", topic="school"),
]


@pytest.fixture
def search(add, newsbeam, store):
    add(NEWS, "--group-by", "topic", name="news.jsonl")

    def run(*arguments):
        return [
            story["topics"][0] for story in shown_stories(newsbeam("search", store, *arguments, "--format", "json"))
        ]

    return run


def test_a_story_about_the_query_comes_before_a_bigger_one_that_mentions_it(search, newsbeam, store):
    assert search("orlaine") == ["talks", "school", "poet"]
    stories = shown_stories(newsbeam("digest", store, "--last", "7d", "--match", "orlaine", "--format", "json"))
    assert [story["topics"][0] for story in stories] == ["talks", "school", "poet"]


def test_a_result_has_its_summary_and_all_its_sources(search, newsbeam, store):
    [story] = shown_stories(newsbeam("search", store, "stall", "--format", "json"))
    assert (story["headline"], guids([story]), len(story["matches"])) == (NEWS[1]["title"], ["t1", "t2"], 1)
    assert story["summary"]
    out = newsbeam("search", store, "stall").out
    assert f"2031-03-03 to 2031-03-04 · 2 outlets · Matching articles: 1 of 2 · {story['story_id']}" in out


def test_filters(search):
    assert search("orlaine", "--until", "2031-03-04") == ["talks"]
    assert search("orlaine", "--since", "2031-03-04T03:00") == ["school", "poet"]
    assert search("orlaine", "--language", "fr") == ["school"]
    assert search("orlaine", "--source", "O9.example") == ["poet"]
    assert search("orlaine", "--since", "2040-01-01") == search("volcano") == []


def test_what_is_left_out_or_not_found_is_said(search, newsbeam, store):
    assert "The best 1 of 3 stories" in newsbeam("search", store, "orlaine", "--top", 1).err
    assert len(search("orlaine", "--top", 0)) == 3
    assert newsbeam("search", store, "volcano") == (0, "No story matches.\n", "")
    assert "has the source 'typo'" in newsbeam("search", store, "orlaine", "--source", "typo").err
    assert newsbeam("search", store, "orlaine AND").status == 2


def test_match_gives_no_false_all_clear(search, newsbeam, store):
    assert headlines(newsbeam("digest", store, "--match", "orlaine AND nuclear").out) == [NEWS[1]["title"]]
    assert "But 1 article has the words apart" in newsbeam("digest", store, "--match", "orlaine nuclear").out
    assert newsbeam("digest", store, "--match", "volcano ash").out.endswith("Nothing new about volcano ash.\n")


def test_an_index_that_is_missing_damaged_or_stale_changes_no_answer(search, add, store, tmp_path):
    old = shutil.copytree(store / "_cache", tmp_path / "old")
    assert len(list(old.rglob("*.arrow"))) == 2
    add([{**NEWS[0], "text": "Envoys met in Zellmar."}, *NEWS[1:]], name="news.jsonl", now="2031-05-02")
    assert not [path for path in store.rglob("*.arrow") if b"vellmar" in path.read_bytes()]
    for spoil in (
        lambda: None,
        lambda: [path.write_bytes(b"not Arrow") for path in store.rglob("*.arrow")],
        lambda: shutil.rmtree(store / "_cache"),
        lambda: shutil.copytree(old, store / "_cache"),
    ):
        spoil()
        before = versions(store, "")
        assert (search("zellmar"), search("vellmar")) == (["talks"], [])
        assert versions(store, "") == before


def test_with_its_index_a_search_reads_no_archive(search, monkeypatch):
    monkeypatch.setattr("newsbeam.transforms.io.store.Store.dispatch_table", lambda *_: pytest.fail("it was read"))
    assert search("toured") == ["poet"]


def test_a_pruned_dispatch_is_found_by_its_title(search, newsbeam, store):
    newsbeam("prune", store, "--keep-dispatches", "1d", "--now", "2031-03-05T12:00")
    assert search("resumes") == ["talks"]
