"""What the networks that judge whole sentences see of a candidate."""

import numpy as np

from .classes import Clustered
from .groups import Numbers, ratio
from .scoring.values import story_size
from .sentences import Flaw

TYPICAL_LEAD = 14  # words, stop words left out


def sentence_inputs(clustered: Clustered) -> dict[str, Numbers]:
    scored = clustered.scored
    reading, values, pool, stories = scored.reading, scored.values, scored.pool, scored.stories
    position, length, flaws = reading.position[pool], reading.length[pool] + 1, reading.flaws[pool]
    words = reading.held_by.sizes[pool]
    worth, lead_worth, early, names, numbers = (
        reading.sum_held(by_word)[pool]
        for by_word in (
            values.anywhere,
            values.in_lead,
            values.early,
            reading.capitalised,
            reading.sentences.words.is_number[reading.word_form],
        )
    )
    lead_match = 2 * lead_worth / (words + TYPICAL_LEAD)
    features = {name: column[pool] for name, column in scored.features.items()}
    return {
        **features,
        "T": np.minimum(features["T"], 2),
        "L": np.minimum(10 * features["L"], 2),
        "local centrality": clustered.local_centrality,
        "class share": np.bincount(clustered.lexical_class)[clustered.lexical_class] / stories.sizes[stories.owner],
        "title": position < 0,
        "titled": (reading.stories.sum(reading.position < 0) > 0)[stories.owner],
        "first": position == 0,
        "depth": np.log(np.minimum(position, 50) + 2),
        "length": np.log(np.minimum(length, 100)),
        "date": reading.recency[reading.dispatch[pool]],
        "first dispatch": reading.dispatches.slot[reading.dispatch[pool]] == 0,
        "story size": story_size(reading)[stories.owner],
        "density": 5 * worth / length,
        "relative density": stories.scaled(worth / length),
        "lead match": 3 * lead_match,
        "relative lead match": stories.scaled(lead_match),
        "lead share": 2 * ratio(lead_worth, worth),
        "earliness": 4 * ratio(early, worth),
        "names": ratio(names, words),
        "numbers": ratio(numbers, words),
        "quote": flaws & (Flaw.QUOTE | Flaw.HALF_QUOTE) > 0,
        "dangling": flaws & Flaw.DANGLING > 0,
    }
