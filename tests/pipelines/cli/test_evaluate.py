import gzip
import json

import pytest

from newsbeam.core.evaluation.rouge import rouge_w
from newsbeam.core.evaluation.telling import ordered_pairs
from newsbeam.pipelines.corpora import read_corpus
from tests.pipelines.corpus import write_corpus

OLD, NEW = "Ferry crews went on strike today.", "The harbour authority offered them a bonus."


def write_topic(path, text, reference, **fields):
    topic = {
        "topic": "ferry",
        "language": "en",
        "budget_words": 7,
        "documents": [{"text": text}],
        "references": [reference],
    }
    path.write_bytes(gzip.compress(json.dumps(topic | fields).encode()))
    return path


def figures(line):
    return [float(figure) for figure in line.split()[-11:]]


def test_it_prints_recall_precision_and_f(newsbeam, tmp_path):
    done = newsbeam("evaluate", write_topic(tmp_path / "a.gz", OLD, "Ferry crew went home."))
    # Three of four words and two of three pairs are found, in one run, by a summary of six words.
    assert figures(done.out.splitlines()[1])[:9] == [75, 50, 60, 66.67, 40, 50, 75, 50, 60]


def test_a_corpus_keeps_its_dates(tmp_path):
    documents = [{"text": NEW, "published": "1998-10-18"}, {"text": OLD, "published": "1998-10-17"}]
    (topic,) = read_corpus(str(write_topic(tmp_path / "a.gz", OLD, OLD, documents=documents)))
    assert [(one.published.day, one.text) for one in topic.dispatches] == [(17, OLD), (18, NEW)]


def test_rouge_w_prefers_a_run_to_scattered_words():
    assert rouge_w("abcdxyz", "abcdefg").recall == pytest.approx(4 / 7)
    assert rouge_w("axbyczd", "abcdefg").recall == pytest.approx(4 ** (1 / 1.2) / 7)


def test_order_follows_the_reference():
    assert ordered_pairs([NEW, "Tomatoes ripen slowly.", OLD], [f"{OLD} {NEW}"], "en") == [(2, 0)]


def test_an_update_is_scored_beside_the_same_set_alone(newsbeam, tmp_path):
    new = "The harbour authority offered crews a bonus."
    days = write_topic(tmp_path / "a.gz", OLD, OLD), write_topic(tmp_path / "b.gz", f"{OLD} {new}", new)
    _, _, alone, update = newsbeam("evaluate", *days, "--updates", "--method", "features").out.splitlines()
    assert (figures(alone)[3], figures(update)[3]) == (0, 100)


def test_the_weights_are_ranked(newsbeam, tmp_path):
    rows = newsbeam("evaluate", write_corpus(tmp_path / "c.jsonl", 2), "--search-weights").out.splitlines()[1:]
    ranked = [float(row.split()[6]) for row in rows]
    assert len({row.split()[0] for row in rows}) == 65
    assert ranked == sorted(ranked, reverse=True) and ranked[0] > ranked[-1]


@pytest.mark.parametrize(
    "fault", [{"references": []}, {"references": [3]}, {"budget_words": -1}, {"documents": [{}]}, {"documents": [7]}]
)
def test_a_bad_corpus_is_named_and_the_rest_is_scored(newsbeam, tmp_path, fault):
    done = newsbeam(
        "evaluate", write_topic(tmp_path / "bad.gz", OLD, OLD, **fault), write_topic(tmp_path / "good.gz", OLD, OLD)
    )
    assert done.status == 3
    assert "bad.gz, line 1" in done.err and "good.gz" in done.out


def test_a_missing_corpus_fails(newsbeam, tmp_path):
    done = newsbeam("evaluate", tmp_path / "none.jsonl")
    assert (done.status, done.out) == (1, "")
    assert "none.jsonl" in done.err
