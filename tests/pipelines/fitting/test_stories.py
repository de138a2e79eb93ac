import json
import random
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from newsbeam.core.stories.fitted import Model
from newsbeam.core.stories.terms import find_terms
from newsbeam.pipelines.fitting.stories import training, variants
from newsbeam.pipelines.fitting.stories.corpora import labelled_runs
from newsbeam.pipelines.fitting.stories.look_alikes import look_alikes, strangers
from newsbeam.pipelines.fitting.stories.tables import fit_tables
from tests.core.stories.helpers import invented, place, report


def bilingual(seed):
    """Made-up words are the same in both languages."""
    return [
        one._replace(language="en" if number % 3 else "fr", source=str(number % 5))
        for number, one in enumerate(invented(25, 9, days=2, seed=seed))
    ]


@pytest.mark.slow
def test_a_refitted_model_tells_new_stories_apart_and_joins_their_languages(monkeypatch):
    for name in ("LOCAL_FEEDS", "ROUNDUP_FEEDS", "SMALL_FEEDS"):
        monkeypatch.setattr(variants, name, 5)
    shapes = {name: shape._replace(steps=600) for name, shape in training.SHAPES.items()}
    monkeypatch.setattr(training, "SHAPES", shapes)
    model = Model.from_bytes(training.fit(training.stage(bilingual(0), {}), {}).to_bytes())

    unseen = bilingual(1)
    placed = place(unseen, model)
    stories = {(one.topic, one.language, placed[one.dispatch_id].story_id) for one in unseen}
    assert len(stories) == len({story_id for _, _, story_id in stories}) <= 55
    assert len({(one.topic, placed[one.dispatch_id].event_id) for one in unseen}) <= 35


def test_the_table_holds_each_terms_usual_rate_and_forgets_a_burst():
    titles = ["ferry" if number % 4 == 0 else "volcano" if number < 100 else "strike" for number in range(600)]
    model = Model(fit_tables([[report(str(number), (title, "")) for number, title in enumerate(titles)]]), {})
    _, entries = find_terms([report("a", ("ferry", "")), report("b", ("volcano", ""))], "en")
    ferry, volcano = model.usual_rates(entries["term"], "en")
    assert ferry == pytest.approx(1 / 4, rel=0.15)
    assert volcano < 0.01
    assert not np.any(model.usual_rates(entries["term"], "fr"))


def test_a_pile_teaches_that_a_daily_format_is_no_story():
    rates = [report(f"rate{day}", (f"What the crown buys today, day {day}", ""), 24 * day) for day in range(40)]
    pile = sorted([*rates, *invented(30, 2, days=40)], key=lambda one: one.published)
    pile = [one._replace(topic="") for one in pile]
    for run in look_alikes(pile, random.Random(0)):
        assert {one.topic for one in run} - {""} == {one.dispatch_id for one in run if "crown" in one.title} != set()
    gathered = strangers(pile, random.Random(0))
    assert len({one.topic for one in gathered}) == len(pile)
    assert len({one.published.date() for one in gathered}) <= 5


def test_the_packaged_labels_pick_their_runs_from_the_piles():
    _, *lines = files(training.__package__).joinpath("model_labelled.tsv").read_text().splitlines()
    labels = {name: (run, story) for run, name, story in (line.split("\t") for line in lines)}
    pile = [report(name, ("A title", "")) for name in ("unlisted", *labels)]
    runs = labelled_runs([pile[::2], pile[1::2]])
    assert len(labels) == len(lines) == sum(map(len, runs))
    assert [len({labels[one.dispatch_id][0] for one in run}) for run in runs] == [1] * 5
    assert all(one.topic == labels[one.dispatch_id][1] for run in runs for one in run)
    assert labelled_runs([pile[:1]]) == []


def test_the_command_says_what_its_corpora_lack(tmp_path):
    record = {"id": "a", "title": "A", "text": "", "language": "en", "published": "2031-03-03T00:00Z", "story": "s"}
    (corpus := tmp_path / "corpus.jsonl").write_text(json.dumps(record))
    command = [sys.executable, "-m", "newsbeam.pipelines.fitting.stories", corpus, "--output", tmp_path / "model.npz"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "several languages" in done.stderr) == (2, True)
