"""Fitting the whole model. Each network learns from the pipeline as far as the ones before it can run it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from random import Random

import numpy as np

from ....core.arrays import Floats, Ints
from ....core.evaluation.corpus import Topic, story_of
from ....core.evaluation.telling import lead_match, ordered_pairs
from ....core.settings import Settings
from ....core.summary import Clustered, Sentences, cluster_sentences, score_sentences, select_sentences, split_sentences
from ....core.summary.fitted import NO_LEXICON, Inputs, Lexicon, Model, Network
from ....core.summary.ordering.graph import class_graph, gathered_classes
from ....core.summary.ordering.order import cite
from ....core.summary.ordering.orders import place_inputs
from ....core.summary.scoring.centroid import global_centrality, tf_idf
from ....core.summary.scoring.score import read_for
from ....core.summary.scoring.values import word_inputs, word_values
from ....core.summary.scoring.reading import Reading
from ....core.summary.scoring.states import find_states
from ....core.summary.scoring.headlines import rival_titles, title_inputs
from ....core.summary.selection.coverage import expected_worth, gain_inputs, pair_values
from ....core.summary.selection.pairs import find_pairs
from ....core.summary.traits import sentence_inputs
from .lexicon import make_lexicon, sight
from .networks import Lesson, fit_places, fit_rates
from .targets import Targets, find_targets, good_titles

PARTS = 6  # each part of the topics learns with the lexicon of the others, as new text will meet it
STEPS = 4000
BW=4
H=dict(word=((24,),1,.2),pair=((24,12),1,.5),lead=((24,),.5,.5),gain=((),.5,5),headline=((16,),.25,10))
CUTS=1
BLIND=3
def _fit(name,lessons,steps,without):
    h,s,p=H[name]; return fit_rates(lessons,h,int(s*steps),p,without)
SETTINGS = Settings()


@dataclass(frozen=True)
class Part:
    topics: Sequence[Topic]
    sentences: Sentences
    targets: Targets
    weight: Floats  # by topic
    lexicon: Lexicon

    def model(self, networks: dict[str, Network]) -> Model:
        return Model({self.sentences.language: self.lexicon}, networks)


def subjects_of(topics: Sequence[Topic]) -> Ints:
    """Each topic's subject, as a number."""
    return np.unique([topic.subject for topic in topics], return_inverse=True)[1]


def make_parts(topics, background):
    subject, language = subjects_of(topics), np.array([topic.language for topic in topics])
    languages = sorted(set(language.tolist()))
    def among(marked):
        return list(compress(topics, marked))
    share = np.arange(subject.max() + 1) % PARTS
    parts, lexicons = [], {}
    for one in languages:
        sightings = sight(among(language == one), subject[language == one])
        known = [background[one]] if one in background else []
        lexicons[one] = make_lexicon(sightings.habits(share >= 0), *known)
        for number in np.unique(share):
            if own := among((share[subject] == number) & (language == one)):
                lexicon = make_lexicon(sightings.habits(share != number), *known)
                parts.append(_part([cut for topic in own for cut in (topic, _cut(topic))[:1+CUTS]], lexicon))
                # Without the lexicon too, which is how other languages are read.
                parts.append(_part(own[::BLIND], NO_LEXICON))
    return parts, lexicons


def fit(topics: Sequence[Topic], background, steps: int = STEPS, without: Collection[str] = ()) -> Model:
    """`without` names inputs to leave out, to see what they add."""
    parts, lexicon = make_parts(topics, background)
    networks = {"word": _fit("word", [_word_lesson(part) for part in parts], steps, without)}
    networks["headline"] = _fit("headline", [_headline_lesson(part, networks) for part in parts], steps, without)
    pools = [
        cluster_sentences(score_sentences(part.sentences, SETTINGS, part.model(networks)), SETTINGS)
        for part in parts
    ]
    pooled = list(zip(parts, pools, strict=True))
    networks["pair"] = _fit("pair", [_pair_lesson(*one) for one in pooled], steps, without)
    networks["lead"] = _fit("lead", [_lead_lesson(*one) for one in pooled], steps, without)
    networks["gain"] = _fit("gain", [_gain_lesson(*one, networks) for one in pooled], steps, without)
    networks["place"] = fit_places([_place_lesson(*one, networks) for one in pooled], 1500, without)
    return Model(lexicon, networks)


def _cut(topic: Topic) -> Topic:
    """Live stories are often a few dispatches."""
    random, count = Random(topic.name), len(topic.dispatches)
    kept = random.sample(range(count), random.randint(1, min(4, (count + 1) // 2)))
    return topic._replace(dispatches=[topic.dispatches[at] for at in sorted(kept)], headlines=())


def _part(topics: Sequence[Topic], lexicon: Lexicon) -> Part:
    sentences = split_sentences([story_of(topic, str(at)) for at, topic in enumerate(topics)])
    # More references make a steadier target.
    weight = np.sqrt([len(topic.references) for topic in topics])
    weight *= np.where([t.words<100 for t in topics], BW, 1)
    return Part(topics, sentences, find_targets(topics), weight, lexicon)


def _read(part: Part) -> tuple[Reading, Floats, Inputs]:
    """The reading, its sentences' centrality and its words' habits."""
    reading = read_for(part.sentences, SETTINGS)[0]
    return reading, global_centrality(reading, tf_idf(reading)), part.lexicon.habits(reading.word_hash)


def _word_lesson(part: Part) -> Lesson:
    reading, centrality, habits = _read(part)
    topic = reading.words.stories.owner
    return word_inputs(reading, centrality, habits), part.targets.of(topic, reading.word_hash), part.weight[topic]


def _headline_lesson(part: Part, networks: dict[str, Network]) -> Lesson:
    reading, centrality, habits = _read(part)
    values = word_values(reading, centrality, habits, part.model(networks))
    dispatch = reading.dispatch[rival_titles(reading)]
    weight = np.array([bool(topic.headlines) for topic in part.topics]) / np.sqrt(reading.dispatches.sizes)
    return (
        title_inputs(reading, values, centrality, habits, find_states(reading)),
        good_titles(part.topics, part.sentences)[dispatch].astype(float),
        weight[reading.dispatches.owner[dispatch]],
    )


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
    pairs, values = pair_values(scored, part.model(networks))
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
    _, selected = select_sentences((), pool, replace(SETTINGS, words=200), part.model(networks))
    cited = cite(selected, SETTINGS)
    pairs = [
        (start + earlier, start + later)
        for topic, start, own in zip(part.topics, selected.stories.offsets, selected.stories.split(cited), strict=False)
        for earlier, later in ordered_pairs([sentence.text for sentence in own], topic.references, topic.language)
    ]
    graph = class_graph(selected, gathered_classes(selected))
    return place_inputs(selected, graph, [one.event_date for one in cited]), np.array(pairs, int).reshape(-1, 2)
