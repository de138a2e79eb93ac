"""Summarizing again only the stories that have changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...core.model import PastSummary, Story
from ...core.settings import Settings
from ...core.stages import Message, Stage, send
from ..io.store import Carry, digest_of


class Episode(NamedTuple):
    """One story in one window, as a carry has it."""

    told: PastSummary
    basis: str  # a digest of all that its summary is made from


def episodes_of(carry: Carry) -> list[Episode]:
    return [Episode(told, carry.bases[told.story_id]) for told in carry.told]


def told_in(value: Any, is_sent: bool) -> PastSummary | None:
    """The carry of `summarize_changed`. An episode that it was given may be out of date."""
    if isinstance(value, Episode):
        return value.told if is_sent else None
    return value if isinstance(value, PastSummary) else None


def summarize_changed(stage: Stage, settings: Settings, key: str, values: list[Any]) -> Iterator[Message]:
    """In place of `stage`, given the saved `Episode`s too. Sends on an `Episode` for every story, and the new rows."""
    saved = {(one.told.window, one.told.story_id): one for one in values if isinstance(one, Episode)}
    histories: dict[str, list[PastSummary]] = defaultdict(list)
    for told in (one for one in values if isinstance(one, PastSummary)):
        histories[told.story_id].append(told)

    episodes, changed = [], dict[str, list[Story]]()
    for story in sorted((one for one in values if isinstance(one, Story)), key=lambda story: story.window):
        old, history = saved.get((story.window, story.story_id)), histories[story.story_id]
        if old and story.story_id not in changed and old.basis == _basis(story, history, settings):
            episodes.append(old)
            history.append(old.told)
        else:
            changed.setdefault(story.story_id, []).append(story)

    for message in stage.step(key, [one for name in changed for one in (*changed[name], *histories[name])]):
        if isinstance(message.values[0], PastSummary):
            for told in message.values:
                histories[told.story_id].append(told)
        else:
            yield message
    for name, stories in changed.items():
        by_window = {told.window: told for told in histories[name]}
        episodes += [Episode(by_window[one.window], _basis(one, histories[name], settings)) for one in stories]
    yield from send("write", episodes, lambda one: one.told.window.start)


def _basis(story: Story, history: Sequence[PastSummary], settings: Settings) -> str:
    # An id and a time of arrival name one version, whose words never change.
    members = [(one.dispatch_id, one.arrived.timestamp(), one.topic, one.extra) for one in story.dispatches]
    told = [(one.sentences, one.known) for one in sorted(history) if settings.remembers(one.window, story.window)]
    return digest_of(
        story.language, story.is_update, story.event_id, story.duplicate_of, story.belonging, members, told
    )
