"""The stages after splitting, each a pure function of a batch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..model import OTHER_TOPIC, Sentence, Source, Story, Summary, Told
from ..settings import Settings
from ..text.event_dates import event_date
from ..windows import ALL_TIME
from .sentences import Sentences, split_sentences

MODEL_VERSION = "0"


@dataclass(frozen=True)
class Scored:
    sentences: Sentences
    score: Floats


@dataclass(frozen=True)
class Clustered:
    scored: Scored


@dataclass(frozen=True)
class Selected:
    scored: Scored
    chosen: list[list[int]]


def score_sentences(sentences: Sentences, settings: Settings) -> Scored:
    return Scored(sentences, 1 / (1 + np.abs(sentences.position) + sentences.flaws))


def cluster_sentences(scored: Scored, settings: Settings) -> Clustered:
    return Clustered(scored)


def select_sentences(carry: Sequence[Told], clustered: Clustered, settings: Settings) -> tuple[list[Told], Selected]:
    sentences = clustered.scored.sentences
    chosen: list[list[int]] = [[] for _ in sentences.stories]
    left = [settings.words] * len(chosen)
    for at in np.argsort(-clustered.scored.score, kind="stable").tolist():
        story = sentences.story[at]
        if not chosen[story] or sentences.length[at] <= left[story]:
            chosen[story].append(at)
            left[story] -= sentences.length[at]
    told = [
        Told(story.window, story.story_id, [sentences.text[at] for at in own], b"")
        for story, own in zip(sentences.stories, chosen, strict=True)
    ]
    return told, Selected(clustered.scored, chosen)


def order_sentences(selected: Selected, settings: Settings) -> list[Summary]:
    sentences, rows = selected.scored.sentences, []
    for story, own in zip(sentences.stories, selected.chosen, strict=True):
        cited = [(sentences.text[at], sentences.dispatches[sentences.dispatch[at]], at) for at in own]
        told = [
            Sentence(
                text,
                dispatch.dispatch_id,
                int(sentences.position[at]),
                float(selected.scored.score[at]),
                event_date(text, dispatch, settings.timezone),
            )
            for text, dispatch, at in cited
        ]
        members = story.dispatches
        start, end = (members[0].published, members[-1].published) if story.window == ALL_TIME else story.window
        sources = [
            Source(one.dispatch_id, one.guid, one.title, one.url, one.source, one.published, original)
            for one, original in zip(members, story.duplicate_of, strict=True)
        ]
        topic = Counter(one.topic for one in members).most_common(1)[0][0] or OTHER_TOPIC
        headline, text = members[0].title or told[0].text, " ".join(one.text for one in told)
        importance = float(len({one.source for one in members}))
        rows.append(
            Summary(
                start,
                end,
                story.story_id,
                topic,
                story.language,
                headline,
                text,
                told,
                sources,
                [],
                importance,
                story.is_update,
            )
        )
    return rows


def summarize_stories(
    stories: Sequence[Story], settings: Settings, carry: Sequence[Told] = ()
) -> tuple[list[Told], list[Summary]]:
    clustered = cluster_sentences(score_sentences(split_sentences(stories), settings), settings)
    told, selected = select_sentences(carry, clustered, settings)
    return told, order_sentences(selected, settings)
