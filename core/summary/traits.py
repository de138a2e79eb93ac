"""What the networks that judge whole sentences see of a candidate."""

import numpy as np
import pyarrow as pa
from ..text.patterns import matches

from .classes import Clustered
from .groups import Groups, Numbers, ratio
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
    habits, concepts = scored.habits, reading.words
    tokens = Groups(concepts.sentence, len(reading))
    def mean_habit(name):
        return tokens.mean(habits[name][concepts.concept])[pool]
    opening = np.append(concepts.concept, 0)[tokens.offsets[pool]]
    second = np.append(concepts.concept, [0, 0])[tokens.offsets[pool] + 1]
    in_headline = np.zeros(len(concepts), bool)
    in_headline[reading.held_word[np.isin(reading.held_by.owner, scored.headlines.title)]] = True
    def recall(by_word):
        by_word = by_word * (reading.word_count > 0)
        return ratio(reading.sum_held(by_word)[pool], concepts.stories.sum(by_word)[stories.owner])
    dispatch = reading.dispatch[pool]
    texts = pa.array(scored.text, pa.string())
    mentions = np.bincount(concepts.mention_concept)
    return {
        "newsy": 2 * mean_habit("newsy"),
        "least newsy": tokens.max(-habits["newsy"][concepts.concept]).clip(0)[pool],
        "leading": 4 * mean_habit("leading"),
        "late": 4 * mean_habit("late"),
        "titular": 2 * mean_habit("titular"),
        "favoured": 4 * mean_habit("favoured"),
        "opening leads": habits["leading"][opening],
        "opening newsy": habits["newsy"][opening],
        "opening name": np.maximum(reading.capitalised[opening], reading.capitalised[second]),
        "headline recall": recall(in_headline),
        "headline share": ratio(reading.sum_held(in_headline)[pool], words),
        "lead recall": 2 * recall(values.in_lead ** 2),
        "name recall": recall(values.in_lead ** 2 * reading.capitalised),
        "title merit": scored.headlines.merit[dispatch],
        "age": np.log1p(np.minimum(reading.age[dispatch], 24)) / 2,
        "unique": ratio(reading.sum_held(mentions == 1)[pool], words),
        "stop words": 1 - ratio(words, tokens.sizes[pool]),
        "stopped": matches(texts, "[.。][^ ]?$"),
        "colon": matches(texts, ": "),
        "sequel": flaws & Flaw.SEQUEL > 0,
        "dispatch size": np.log(np.clip(reading.stories.sum(reading.length) / reading.dispatches.sizes / 100, .1, 10))[stories.owner],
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
