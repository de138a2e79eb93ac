"""The rest of a summary's row: headline, joined text, keywords, topic and importance."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat

import numpy as np
import pyarrow.compute as pc

from ..model import OTHER_TOPIC, SURE, Sentence, Source, Story, Summary
from ..text.joining import join_sentences
from ..text.words import UNSPACED
from ..windows import ALL_TIME
from .groups import totals
from .members import originals
from .scoring.score import Scored
from .selection.selected import Selected

KEYWORDS = 5


def make_rows(selected: Selected, sentences: Sequence[Sequence[Sentence]]) -> list[Summary]:
    scored = selected.clustered.scored
    stories = scored.reading.sentences.stories
    return list(map(_row, stories, sentences, _headlines(selected), _keywords(scored)))


def importance(story: Story) -> float:
    """The sources of its sure members, plus less than 1 for their further dispatches. Unnamed ones count as one."""
    sources = [dispatch.source for dispatch, _ in originals(story, SURE)]
    independent = len(set(sources))
    return round(independent + 1 - independent / len(sources), 6)


def _row(story: Story, sentences: Sequence[Sentence], headline: str, keywords: Sequence[str]) -> Summary:
    members = story.dispatches
    start, end = (members[0].published, members[-1].published) if story.window == ALL_TIME else story.window
    topics = [one.topic or OTHER_TOPIC for one in members]
    return Summary(
        window_start=start,
        window_end=end,
        story_id=story.story_id,
        topic=topics[0] if len(topics) == 1 else _commonest(topics),
        language=story.language,
        headline=headline or sentences[0].text,
        summary=join_sentences([sentence.text for sentence in sentences], story.language),
        sentences=sentences,
        sources=[
            Source(
                one.dispatch_id, one.guid, one.title, one.url, one.source, one.published, original, degree, one.extra
            )
            for one, original, degree in zip(members, story.duplicate_of, story.belonging or repeat(1.0), strict=False)
        ],
        keywords=keywords,
        importance=importance(story),
        is_update=story.is_update,
        event_id=story.event_id or story.story_id,
    )


def _commonest(topics: Sequence[str]) -> str:
    counts = Counter(topics)
    return min(counts, key=lambda topic: (-counts[topic], topic == OTHER_TOPIC, topic))


def _headlines(selected: Selected) -> list[str]:
    """Empty for a story without titles."""
    reading = selected.clustered.scored.reading
    return [reading.sentences.text[reading.index[at]] if at >= 0 else "" for at in selected.headline.tolist()]


def _keywords(scored: Scored) -> list[list[str]]:
    """The most telling words, best first, as the body first spells them."""
    reading, words, lexis = scored.reading, scored.reading.words, scored.reading.sentences.words
    in_body = reading.position[words.sentence[reading.content_token]] >= 0
    token = np.full(len(words), 2 * len(reading.form))
    np.minimum.at(token, reading.content_word, reading.content_token + len(reading.form) * ~in_body)
    form = reading.form[token % max(len(reading.form), 1)]

    shortest = 2 if reading.sentences.language in UNSPACED else 3
    is_telling = ~lexis.is_number & (pc.utf8_length(lexis.forms).to_numpy() >= shortest)
    eligible = np.flatnonzero((reading.word_count > 0) & is_telling[form])
    in_titles = (
        totals(words.mention_concept, words.in_title, len(words)) / reading.dispatches.sizes[words.stories.owner]
    )
    weight = (scored.values.anywhere * (1 + in_titles) * (1 + reading.capitalised))[eligible]
    best = np.flatnonzero(words.stories.subset(eligible).top(weight, KEYWORDS))
    best = eligible[best[np.lexsort((-weight[best].astype(np.float32), words.stories.owner[eligible[best]]))]]
    return words.stories.subset(best).split(lexis.forms.take(form[best]).to_pylist())
