"""Fitting the whole model. Each network learns from the pipeline as far as the ones before it can run it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ....core.arrays import Floats
from ....core.evaluation.corpus import CorpusTopic, story_of
from ....core.evaluation.telling import lead_match, ordered_pairs
from ....core.networks import Inputs, Network
from ....core.settings import Settings
from ....core.summary import (
    Clustered,
    Scored,
    cluster_sentences,
    score_sentences,
    select_sentences,
    split_sentences,
    summarize_stories,
)
from ....core.summary.fitted import Model
from ....core.summary.methods import method_of
from ....core.summary.ordering.graph import class_graph, gathered_classes
from ....core.summary.ordering.order import cite
from ....core.summary.ordering.orders import place_inputs
from ....core.summary.scoring.centroid import global_centrality, tf_idf
from ....core.summary.scoring.headlines import rival_titles, title_inputs
from ....core.summary.scoring.reading import Reading
from ....core.summary.scoring.states import find_states
from ....core.summary.scoring.values import word_inputs, word_values
from ....core.summary.selection.pairs import WordPairs, find_pairs
from ....core.summary.selection.updates import Memory, update_inputs
from ....core.summary.selection.worth import expected_worth, gain_inputs, pair_values
from ....core.summary.traits import sentence_inputs
from .lexicon import Habits
from .networks import RankedSet, TrainingSet, fit_ranks, fit_rates
from .parts import Part, deal
from .targets import Targets, find_targets, good_titles

STEPS = 4000
SETTINGS = Settings()

Networks = Mapping[str, Network]


def fit(
    topics: Sequence[CorpusTopic], background: Mapping[str, Habits], steps: int = STEPS, without: Collection[str] = ()
) -> Model:
    """`background` is by language. `without` names inputs to leave out, to see what they add."""
    parts, lexicons = deal(topics, background)
    networks: dict[str, Network] = {}

    def learn(name: str, sets: Sequence[TrainingSet], hidden: Sequence[int], length: float, penalty: float) -> None:
        networks[name] = fit_rates(sets, hidden, int(length * steps), penalty, without)

    learn("word", [_word_examples(part) for part in parts], (24,), 2, 0.1)
    networks["headline"] = fit_ranks([_headline_examples(part, networks) for part in parts], 25, without)
    pools = [
        (part, cluster_sentences(score_sentences(part.sentences, SETTINGS, part.model(networks)), SETTINGS))
        for part in parts
    ]
    learn("pair", [_pair_examples(*one) for one in pools], (24, 12), 2, 0.3)
    learn("lead", [_lead_examples(*one) for one in pools], (24,), 0.5, 0.5)
    learn("gain", [_gain_examples(*one, networks) for one in pools], (), 0.5, 5)
    # Its examples need the summaries of the days before, which are made as if nothing had been told.
    networks["update"] = Network(["told of teasers"], [np.zeros((1, 2), np.float32)])
    networks["place"] = fit_ranks([_place_examples(*one, networks) for one in pools], 1500, without)
    if updates := [one for part in parts for one in _update_examples(part, networks)]:
        learn("update", updates, (), 2, 50)
    return Model(lexicons, networks)


def _read(part: Part) -> tuple[Reading, Floats, Inputs]:
    """The reading, its sentences' centrality and its words' habits."""
    reading = method_of(SETTINGS).read(part.sentences)[0]
    return reading, global_centrality(reading, tf_idf(reading)), part.lexicon.habits(reading.word_hash)


def _word_examples(part: Part) -> TrainingSet:
    reading, centrality, habits = _read(part)
    topic = reading.words.stories.owner
    return word_inputs(reading, centrality, habits), part.targets.of(topic, reading.word_hash), part.weight[topic]


def _headline_examples(part: Part, networks: Networks) -> RankedSet:
    reading, centrality, habits = _read(part)
    values = word_values(reading, centrality, habits, part.model(networks))
    dispatch = reading.dispatch[rival_titles(reading)]
    is_good, topic = good_titles(part.topics, part.sentences)[dispatch], reading.dispatches.owner[dispatch]
    pairs = np.argwhere((topic[:, None] == topic) & (is_good[:, None] > is_good))
    # A large topic has many pairs, but few more witnesses.
    weight = np.bincount(topic[pairs[:, 0]])[topic[pairs[:, 0]]] ** -0.75
    return title_inputs(reading, values, centrality, habits, find_states(reading)), pairs, weight


def _pair_examples(part: Part, pool: Clustered) -> TrainingSet:
    pairs, inputs = find_pairs(pool.scored, part.lexicon)
    return inputs, part.targets.of(pairs.stories.owner, pairs.hash)[0], part.weight[pairs.stories.owner]


def _lead_examples(part: Part, pool: Clustered) -> TrainingSet:
    topics = [part.topics[at] for at in pool.scored.stories.owner]
    matches = [
        lead_match(text, one.references, one.language) for text, one in zip(pool.scored.text, topics, strict=True)
    ]
    return sentence_inputs(pool), np.array(matches), np.sqrt(part.weight[pool.scored.stories.owner])


def _gain_examples(part: Part, pool: Clustered, networks: Networks) -> TrainingSet:
    """By how much a sentence's pairs beat or miss what was expected of them one by one."""
    scored = pool.scored
    expected, actual = _worth(scored, *pair_values(scored, part.model(networks)), part.targets)
    inputs = gain_inputs(scored, sentence_inputs(pool), expected)
    return inputs, actual / expected, expected * np.sqrt(part.weight[scored.stories.owner])


def _update_examples(part: Part, networks: Networks) -> list[TrainingSet]:
    """The same, by what a reader of its subject's earlier topics knows. None where no subject comes twice."""
    model, stories, later = part.model(networks), [], []
    for at, topic in enumerate(part.whole):
        day = sum(earlier.subject == topic.subject for earlier in part.whole[:at])
        stories.append(story_of(topic, topic.subject, day))
        later += [at] * (day > 0)
    if not later:
        return []
    told, _ = summarize_stories(stories, SETTINGS, model=model)
    sets: list[TrainingSet] = []
    for window in sorted({stories[at].window for at in later}):
        today = [at for at in later if stories[at].window == window]
        scored = score_sentences(split_sentences([stories[at] for at in today], SETTINGS), SETTINGS, model)
        memory, candidates = Memory(told, scored, SETTINGS), np.arange(len(scored.pool))
        pairs, values = pair_values(scored, model)
        expected, actual = _worth(scored, pairs, values, find_targets([part.whole[at] for at in today]))
        # Only the ranking within a story counts.
        expected *= (scored.stories.sum(actual + 1e-3) / scored.stories.sum(expected))[scored.stories.owner]
        oldness = update_inputs(memory.recognise(pairs, values), candidates, memory.retells(candidates))
        centred = {
            name: share - (scored.stories.sum(share * expected) / scored.stories.sum(expected))[scored.stories.owner]
            for name, share in oldness.items()
        }
        sets.append((centred, actual / expected, expected))
    return sets


def _worth(scored: Scored, pairs: WordPairs, values: Floats, targets: Targets) -> tuple[Floats, Floats]:
    """By candidate: as the networks expect it, and as the references bear out."""
    words = targets.of(scored.reading.words.stories.owner, scored.reading.word_hash)[0]
    actual = expected_worth(scored, pairs, targets.of(pairs.stories.owner, pairs.hash)[0], words)
    return expected_worth(scored, pairs, values, scored.values.anywhere) + 1e-3, actual


def _place_examples(part: Part, pool: Clustered, networks: Networks) -> RankedSet:
    # Longer summaries give more pairs to learn from.
    _, selected = select_sentences((), pool, replace(SETTINGS, words=200), part.model(networks))
    cited = cite(selected, SETTINGS)
    pairs = [
        (start + earlier, start + later)
        for topic, start, own in zip(part.topics, selected.stories.offsets, selected.stories.split(cited), strict=False)
        for earlier, later in ordered_pairs([sentence.text for sentence in own], topic.references, topic.language)
    ]
    graph = class_graph(selected, gathered_classes(selected))
    return (
        place_inputs(selected, graph, [one.event_date for one in cited]),
        np.array(pairs, int).reshape(-1, 2),
        np.ones(len(pairs)),
    )
