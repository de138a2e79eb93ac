"""Fitting the whole model. Each network learns from the pipeline as far as the ones before it can run it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from ....core.arrays import Floats, Ints
from ....core.evaluation.corpus import Topic, story_of
from ....core.evaluation.telling import lead_match, ordered_pairs
from ....core.settings import Settings
from ....core.summary import Clustered, Sentences, cluster_sentences, score_sentences, select_sentences, split_sentences
from ....core.summary.fitted import Inputs, Lexicon, Model, Network
from ....core.summary.ordering.graph import class_graph, gathered_classes
from ....core.summary.ordering.order import cite
from ....core.summary.ordering.orders import place_inputs
from ....core.summary.scoring.centroid import global_centrality, tf_idf
from ....core.summary.scoring.score import read_for
from ....core.summary.scoring.values import word_inputs
from ....core.summary.selection.coverage import expected_worth, gain_inputs, pair_values
from ....core.summary.selection.pairs import find_pairs
from ....core.summary.traits import sentence_inputs
from .lexicon import sight
from .networks import Lesson, fit_places, fit_rates
from .targets import Targets, find_targets

PARTS = 6  # each part of the topics learns with the lexicon of the others, as new text will meet it
STEPS = 4000
SETTINGS = Settings()


@dataclass(frozen=True)
class Part:
    topics: Sequence[Topic]
    sentences: Sentences
    targets: Targets
    weight: Floats  # by topic
    lexicon: Lexicon


def shares_of(topics: Sequence[Topic], shares: int) -> list[int]:
    """Deals the topics out. Sets of one topic at several dates stay together."""
    dealt = {name: at % shares for at, name in enumerate(sorted({topic.name for topic in topics}))}
    return [dealt[topic.name] for topic in topics]


def fit(topics: Sequence[Topic], steps: int = STEPS, without: Collection[str] = ()) -> Model:
    """The topics must share one language. `without` names inputs to leave out, to see what they add."""
    sightings = sight(topics)
    share = np.array(shares_of(topics, PARTS))
    parts = []
    for number in np.unique(share):
        own, lexicon = (
            [topics[at] for at in np.flatnonzero(share == number).tolist()],
            sightings.lexicon(share != number),
        )
        parts.append(_part([cut for topic in own for cut in (topic, *_cuts(topic))], lexicon))
        # Without the lexicon too, which is how other languages are read.
        blind = [cut for at, topic in enumerate(own) for cut in ([topic], _cuts(topic))[at % 2]]
        parts.append(_part(blind, replace(lexicon, language="")))

    networks = {"word": fit_rates([_word_lesson(part) for part in parts], (24,), 2 * steps, 0.05, without)}
    pools = [
        cluster_sentences(score_sentences(part.sentences, SETTINGS, Model(part.lexicon, networks)), SETTINGS)
        for part in parts
    ]
    pooled = list(zip(parts, pools, strict=True))
    networks["pair"] = fit_rates([_pair_lesson(*one) for one in pooled], (24, 12), 2 * steps, 0.15, without)
    networks["lead"] = fit_rates([_lead_lesson(*one) for one in pooled], (16,), steps // 4, 0.3, without)
    networks["gain"] = fit_rates([_gain_lesson(*one, networks) for one in pooled], (), steps // 2, 5, without)
    networks["place"] = fit_places([_place_lesson(*one, networks) for one in pooled], 1500, without)
    return Model(sightings.lexicon(np.ones(len(topics), bool)), networks)


def _cuts(topic: Topic) -> Iterator[Topic]:
    """Live stories are often a few dispatches, or teasers only."""
    random = Random(topic.name)

    def some(most: int) -> list[int]:
        return sorted(random.sample(range(len(topic.dispatches)), min(random.randint(1, most), len(topic.dispatches))))

    yield topic._replace(dispatches=[topic.dispatches[at] for at in some(4)])
    teasers = [topic.dispatches[at] for at in some(10)]
    yield topic._replace(dispatches=[one._replace(text=one.text.split("\n\n")[0]) for one in teasers])


def _part(topics: Sequence[Topic], lexicon: Lexicon) -> Part:
    sentences = split_sentences([story_of(topic, str(at)) for at, topic in enumerate(topics)])
    # More references make a steadier target.
    weight = np.sqrt([len(topic.references) for topic in topics])
    return Part(topics, sentences, find_targets(topics), weight, lexicon)


def _word_lesson(part: Part) -> Lesson:
    reading = read_for(part.sentences, SETTINGS)[0]
    topic = reading.words.stories.owner
    inputs = word_inputs(reading, global_centrality(reading, tf_idf(reading)), part.lexicon)
    return inputs, part.targets.of(topic, reading.word_hash), part.weight[topic]


def _pair_lesson(part: Part, pool: Clustered) -> Lesson:
    pairs, inputs = find_pairs(pool.scored, part.lexicon)
    return inputs, part.targets.of(pairs.stories.owner, pairs.hash)[0], part.weight[pairs.stories.owner]


def _lead_lesson(part: Part, pool: Clustered) -> Lesson:
    topics = [part.topics[at] for at in pool.scored.stories.owner]
    matches = [
        lead_match(text, one.references, one.language) for text, one in zip(pool.scored.text, topics, strict=True)
    ]
    return sentence_inputs(pool), np.array(matches), part.weight[pool.scored.stories.owner]


def _gain_lesson(part: Part, pool: Clustered, networks: dict[str, Network]) -> Lesson:
    """By how much a sentence's pairs beat or miss what was expected of them one by one."""
    scored = pool.scored
    pairs, values = pair_values(scored, Model(part.lexicon, networks))
    expected = expected_worth(scored, pairs, values, scored.values.anywhere) + 1e-3
    words = part.targets.of(scored.reading.words.stories.owner, scored.reading.word_hash)[0]
    actual = expected_worth(scored, pairs, part.targets.of(pairs.stories.owner, pairs.hash)[0], words)
    return (
        gain_inputs(scored, sentence_inputs(pool), expected),
        actual / expected,
        expected * part.weight[scored.stories.owner],
    )


def _place_lesson(part: Part, pool: Clustered, networks: dict[str, Network]) -> tuple[Inputs, Ints]:
    # Longer summaries give more pairs to learn from.
    _, selected = select_sentences((), pool, replace(SETTINGS, words=200), Model(part.lexicon, networks))
    cited = cite(selected, SETTINGS)
    pairs = [
        (start + earlier, start + later)
        for topic, start, own in zip(part.topics, selected.stories.offsets, selected.stories.split(cited), strict=False)
        for earlier, later in ordered_pairs([sentence.text for sentence in own], topic.references, topic.language)
    ]
    graph = class_graph(selected, gathered_classes(selected))
    return place_inputs(selected, graph, [one.event_date for one in cited]), np.array(pairs, int).reshape(-1, 2)
