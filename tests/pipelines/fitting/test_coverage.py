from newsbeam.core.evaluation.corpus import summarize_topics
from newsbeam.core.settings import Settings
from newsbeam.core.summary.fitted import Model, packaged_model
from newsbeam.pipelines.corpora import read_corpus
from newsbeam.pipelines.fitting.coverage.__main__ import main
from tests.pipelines.corpus import write_corpus


def test_a_refit_is_reproducible_and_has_the_packaged_models_inputs(tmp_path):
    corpus = str(write_corpus(tmp_path / "corpus.jsonl", 12))
    for name in "ab":
        assert main([corpus, "--output", str(tmp_path / name), "--steps", "40", "--no-validation"]) == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

    model = Model.from_bytes((tmp_path / "a").read_bytes())
    assert {name: network.names for name, network in model.networks.items()} == {
        name: network.names for name, network in packaged_model().networks.items()
    }
    assert all(row.sentences for row in summarize_topics(read_corpus(corpus), Settings(), model=model))


def test_too_small_a_corpus_is_refused(tmp_path, capsys):
    assert main([str(write_corpus(tmp_path / "corpus.jsonl")), "--output", str(tmp_path / "model")]) == 1
    assert "at least 12 topics" in capsys.readouterr().err
    assert not (tmp_path / "model").exists()
