import json

import pytest

from newsbeam.core.evaluation.corpus import summarize_topics
from newsbeam.core.settings import Settings
from newsbeam.core.summary.fitted import Model, packaged_model
from newsbeam.pipelines.corpora import read_corpus
from newsbeam.pipelines.fitting.coverage.__main__ import main
from tests.news import made_up_records
from tests.pipelines.corpus import write_corpus

QUICKLY = ["--steps", "40", "--no-validation"]


def write_pile(path, year):
    records = [
        {**one, "published": f"{year}{one['published'][4:]}", "language": "en"}
        for one in made_up_records(5, stories=40)
    ]
    path.write_text("\n".join(map(json.dumps, records)))
    return str(path)


def test_a_refit_is_reproducible_and_has_the_packaged_models_inputs(tmp_path):
    corpus, later = (str(write_corpus(tmp_path / f"{seed}.jsonl", 12, seed)) for seed in (0, 1))
    pile = write_pile(tmp_path / "pile.jsonl", 2029)
    for name in "ab":
        assert main([corpus, later, "--piles", pile, "--output", str(tmp_path / name), *QUICKLY]) == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

    model = Model.from_bytes((tmp_path / "a").read_bytes())
    assert {name: network.names for name, network in model.networks.items()} == {
        name: network.names for name, network in packaged_model().networks.items()
    }
    assert all(row.sentences for row in summarize_topics(read_corpus(corpus), Settings(), model=model))


def test_neither_a_held_out_corpus_nor_a_pile_of_its_days_changes_the_model(tmp_path, capsys):
    corpus, other = (str(write_corpus(tmp_path / f"{seed}.jsonl", 12, seed)) for seed in (0, 1))
    same_days, other_days = (write_pile(tmp_path / f"{year}.jsonl", year) for year in (2031, 2029))

    def model(*arguments):
        assert main([corpus, *arguments, "--output", str(tmp_path / "model"), *QUICKLY]) == 0
        return (tmp_path / "model").read_bytes()

    assert model() == model(other, "--hold-out", other, "--piles", same_days) != model("--piles", other_days)
    assert capsys.readouterr().out.count("held out") == 1


@pytest.mark.parametrize("content", [None, b"", b"{not json", b"\xff\xfe", b"[1, 2]"])
def test_a_pile_that_cannot_be_read_is_named(tmp_path, capsys, content):
    if content is not None:
        (tmp_path / "pile").write_bytes(content)
    corpus = str(write_corpus(tmp_path / "corpus.jsonl", 12))
    assert main([corpus, "--piles", str(tmp_path / "pile"), "--output", str(tmp_path / "model")]) == 1
    assert str(tmp_path / "pile") in capsys.readouterr().err


@pytest.mark.slow
def test_cross_validation_reports_each_method_and_the_updates(tmp_path, capsys):
    corpora = [str(write_corpus(tmp_path / f"{seed}.jsonl", 12, seed)) for seed in (0, 1)]
    assert main([*corpora, "--output", str(tmp_path / "model"), "--steps", "40"]) == 0
    printed = capsys.readouterr().out
    assert all(line in printed for line in ("cbseas, du", "headline", "12 later topics, en", "without the lexicons"))


def test_too_small_a_corpus_is_refused(tmp_path, capsys):
    assert main([str(write_corpus(tmp_path / "corpus.jsonl")), "--output", str(tmp_path / "model")]) == 1
    assert "at least 12 topics" in capsys.readouterr().err
    assert not (tmp_path / "model").exists()
