from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from newsbeam.core.evaluation.rouge import rouge, stems

LIBRARY = RougeScorer(["rouge1", "rouge2"], tokenizer=SimpleNamespace(tokenize=lambda text: stems(text, "en")))
texts = st.lists(st.sampled_from(["the", "Ferry", "ferries", "sailed", "sails,", "12", "…"])).map(" ".join)


@given(texts, texts)
def test_rouge_1_and_2_are_those_of_the_rouge_score_library(summary, reference):
    ours, theirs = rouge(summary, [reference], "en"), LIBRARY.score(reference, summary)
    for n in (1, 2):
        expected = theirs[f"rouge{n}"]
        assert ours[f"ROUGE-{n}"] == pytest.approx((expected.recall, expected.precision, expected.fmeasure))
