"""Summarizing a stream's stories, with what they have told in Beam's state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec

from ...core.model import PastSummary, Window
from ...core.settings import Settings
from ...core.streaming import Firing
from ...core.summary import select_sentences, summarize_stories
from ..parts.metrics import count

Told = Mapping[tuple[Window, str], tuple[int, PastSummary]]  # by window and story, with the number of its firing
_TOLD = ReadModifyWriteStateSpec("told", PickleCoder())


def by_language(firing_of: Callable[[Any], Firing]) -> Any:
    def keyed(element: Any) -> Any:
        firing = firing_of(element)
        return f"{firing.language} {firing.partition}", element

    return "ByLanguage" >> beam.Map(keyed).with_output_types(tuple[str, Any])


def firing_of(clustered: Any) -> Any:
    return clustered.scored.reading.sentences.stories[0].firing


class SummarizeInStream(beam.DoFn):
    """From `Firing`s of stories to those of summaries. One that overtakes another waits for what that one tells."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def process(self, element: tuple[str, Any], state: Any = beam.DoFn.StateParam(_TOLD)) -> Iterator[Any]:
        turn, waiting, told = state.read() or (0, {}, {})
        waiting = {**waiting, element[1].number: element[1]}
        while firing := waiting.pop(turn, None):
            turn += 1
            told, summaries = _tell(told, firing, partial(summarize_stories, firing.value or (), self._settings))
            count("summaries", len(summaries))
            yield firing._replace(value=summaries)
        state.write((turn, waiting, told))


class SelectInStream(beam.DoFn):
    """From `Clustered` to `Selected`. It cannot wait for an earlier firing, which a filter may have dropped."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def process(self, element: tuple[str, Any], state: Any = beam.DoFn.StateParam(_TOLD)) -> Iterator[Any]:
        step = partial(select_sentences, clustered=element[1], settings=self._settings)
        told, selected = _tell(state.read() or {}, firing_of(element[1]), step)
        state.write(told)
        yield selected


def _tell(
    told: Told, firing: Firing, step: Callable[[Sequence[PastSummary]], tuple[list[PastSummary], Any]]
) -> tuple[Told, Any]:
    replayed, remembered = {pane.window for pane in firing.panes}, set(firing.remembered)
    new, result = step([one for _, (_, one) in sorted(told.items()) if one.window not in replayed])
    after = {(one.window, one.story_id): (firing.number, one) for one in new if one.window in remembered}
    standing = remembered - replayed
    return after | {key: one for key, one in told.items() if one[0] >= firing.number or key[0] in standing}, result
