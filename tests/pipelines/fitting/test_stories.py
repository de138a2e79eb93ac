import numpy as np

from newsbeam.core.settings import Settings
from newsbeam.core.stories import decision, profile
from newsbeam.core.stories.frequencies import TABLE_SLOTS, TABLE_STEPS
from newsbeam.pipelines.fitting.stories import fit_decision, fit_frequencies, training_pairs
from newsbeam.pipelines.fitting.stories_pairs import labelled_pairs
from tests.core.stories.helpers import invented, report


def test_a_refitted_decision_tells_new_stories_apart(monkeypatch):
    model = fit_decision(training_pairs([invented(15, 4, days=3)]))
    monkeypatch.setattr(decision, "load", lambda name: model)
    pairs = labelled_pairs(invented(15, 4, days=3, seed=1))
    assert 0.1 < pairs.same_story.mean() < 0.9
    assert np.mean((decision.chances(pairs.features) > decision.JOIN) == pairs.same_story) > 0.97


def test_the_table_holds_each_terms_share():
    pile = [report(str(number), ("ferry" if number % 4 == 0 else "strike", "")) for number in range(40)]
    (term,) = profile(pile[:1], Settings())["terms"][0].as_py()
    assert fit_frequencies([pile])["en"][term % TABLE_SLOTS] == round(TABLE_STEPS * np.log(4))
