"""What the networks that judge whole sentences see of a candidate."""

import numpy as np

from ..text.patterns import matches
from .classes import Clustered
from .groups import Numbers, ratio
from .scoring.score import Scored
from .scoring.values import dispatch_size, lead_match, recall, staleness, story_size
from .sentences import Flaw


def sentence_inputs(clustered: Clustered) -> dict[str, Numbers]:
    scored, stories = clustered.scored, clustered.scored.stories
    features = {name: column[scored.pool] for name, column in scored.features.items()}
    return {
        **features,
        "T": np.minimum(features["T"], 2),
        "L": np.minimum(10 * features["L"], 2),
        "local centrality": clustered.local_centrality,
        "likest": np.where(np.arange(stories.width) == stories.slot[:, None], 0, clustered.similarity).max(axis=1),
        "class share": np.bincount(clustered.lexical_class)[clustered.lexical_class] / stories.sizes[stories.owner],
        **_setting(scored),
        **_content(scored),
        **_style(scored),
    }


def _setting(scored: Scored) -> dict[str, Numbers]:
    """Where it stands in its dispatch, and its dispatch in the story."""
    reading, pool, story = scored.reading, scored.pool, scored.stories.owner
    position, dispatch = reading.position[pool], reading.dispatch[pool]
    return {
        "title": position < 0,
        "titled": (scored.headlines.title >= 0)[story],
        "first": position == 0,
        "depth": np.log(np.minimum(position, 50) + 2),
        "date": reading.recency[dispatch],
        "age": staleness(reading)[dispatch],
        "pending": scored.states.is_pending[pool],
        "overtaken": scored.states.overtaken[pool],
        "title merit": scored.headlines.merit[dispatch],
        "story size": story_size(reading)[story],
        "dispatch size": dispatch_size(reading)[story],
    }


def _content(scored: Scored) -> dict[str, Numbers]:
    reading, values, pool, stories = scored.reading, scored.values, scored.pool, scored.stories
    worth, match = reading.sum_content(values.anywhere)[pool], lead_match(reading, values)[pool]
    density = worth / (reading.length[pool] + 1)

    def share(by_word: Numbers) -> Numbers:
        return reading.mean_content(by_word)[pool]

    return {
        "density": 5 * density,
        "relative density": stories.scaled(density),
        "lead match": 3 * match,
        "relative lead match": stories.scaled(match),
        "lead share": 2 * ratio(reading.sum_content(values.in_lead)[pool], worth),
        "earliness": 4 * ratio(reading.sum_content(values.early)[pool], worth),
        # Squared, so that the few words of the main event outweigh the many others.
        "event recall": 2 * recall(reading, values.in_lead**2)[pool],
        "name recall": recall(reading, values.in_lead**2 * reading.capitalised)[pool],
        "headline recall": recall(reading, scored.headlines.holds)[pool],
        "headline share": share(scored.headlines.holds),
        "unique": share(reading.mentions == 1),
        "names": share(reading.capitalised),
        "numbers": share(reading.sentences.words.is_number[reading.word_form]),
    }


def _style(scored: Scored) -> dict[str, Numbers]:
    reading, habits, pool = scored.reading, scored.habits, scored.pool
    flaws = reading.flaws[pool]
    by_sentence = {
        **{name: 3 * reading.mean_used(habits[name]) for name in ("newsy", "leading", "late", "titular", "favoured")},
        "opening leads": reading.of_token(habits["leading"], 0),
        "opening newsy": reading.of_token(habits["newsy"], 0),
        "opening name": np.maximum(*(reading.of_token(reading.capitalised, place) for place in (0, 1))),
        "stop words": 1 - ratio(reading.content.sizes, reading.tokens.sizes),
        "length": np.log(np.minimum(reading.length + 1, 100)),
    }
    return {
        **{name: column[pool] for name, column in by_sentence.items()},
        "colon": matches(reading.texts(pool), ": "),
        "quotation marks": scored.has_quotation,
        "quote": flaws & (Flaw.QUOTE | Flaw.HALF_QUOTE) > 0,
        "dangling": flaws & Flaw.DANGLING > 0,
        "sequel": flaws & Flaw.SEQUEL > 0,
    }
