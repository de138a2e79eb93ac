"""Fitting the whole model. Each network learns from the pipeline as far as the ones before it can run it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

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


def share_of(topic: Topic, shares: int, salt: str) -> int:
    """Sets of one topic at several dates stay together."""
    return crc32(f"{salt} {topic.name}".encode()) // 7 % shares


def fit(topics: Sequence[Topic], steps: int = STEPS) -> Model:
    """The topics must share one language."""
    sightings = sight(topics)
    share = np.array([share_of(topic, PARTS, "part") for topic in topics])
    parts = []
    for number in np.unique(share):
        own, lexicon = [topics[at] for at in np.flatnonzero(share == number)], sightings.lexicon(share != number)
        parts.append(_part([cut for topic in own for cut in (topic, *_cuts(topic))], lexicon))
        # Without the lexicon too, which is how other languages are read.
        blind = [cut for at, topic in enumerate(own) for cut in ([topic], _cuts(topic))[at % 2]]
        parts.append(_part(blind, replace(lexicon, language="")))

    networks = {"word": fit_rates([_word_lesson(part) for part in parts], (24, 12), steps, 0.01)}
    pools = [
        cluster_sentences(score_sentences(part.sentences, SETTINGS, Model(part.lexicon, networks)), SETTINGS)
        for part in parts
    ]
    networks["pair"] = fit_rates(list(map(_pair_lesson, parts, pools)), (24, 12), steps, 0.01)
    lessons = list(zip(parts, pools, strict=True))
    networks |= fit_sentence_networks(lessons, networks, steps)
    return Model(sightings.lexicon(np.ones(len(topics), bool)), networks)


def fit_sentence_networks(
    lessons: Sequence[tuple[Part, Clustered]], concepts: dict[str, Network], steps: int, without: Collection[str] = ()
) -> dict[str, Network]:
    networks = dict(concepts)
    networks["lead"] = fit_rates([_lead_lesson(*lesson) for lesson in lessons], (16,), steps // 4, 0.1, without)
    networks["gain"] = fit_rates([_gain_lesson(*lesson, networks) for lesson in lessons], (16,), steps // 4, 1, without)
    networks["place"] = fit_places([_place_lesson(*lesson, networks) for lesson in lessons], 100, without)
    return networks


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
    return word_inputs(reading, part.lexicon), part.targets.of(topic, reading.word_hash), part.weight[topic]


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
