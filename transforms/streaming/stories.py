"""Finding stories in a stream, and carrying what they told."""

from collections.abc import Generator, Iterator, Sequence
from datetime import datetime
from typing import Any

import apache_beam as beam
from apache_beam.coders.coders import PickleCoder
from apache_beam.pvalue import PCollection, TaggedOutput
from apache_beam.transforms.userstate import ReadModifyWriteStateSpec

from ...core.identity import versions_of
from ...core.model import ReadResult
from ...core.settings import Settings
from ...core.streaming import StreamCarry, advance
from ...core.summary import select_sentences
from ..parts.metrics import count
from .timing import Accumulate, Timing, in_order

TOO_LATE = "too_late"
_TOLD = ReadModifyWriteStateSpec("told", PickleCoder())


class FindStoriesInStream(beam.PTransform[Any, Any]):
    """From `ReadResult`s to `stories`, as `Firing`s, and to the dispatches that came `too_late`."""

    def __init__(self, settings: Settings, timing: Timing) -> None:
        super().__init__()
        self._settings, self._timing = settings, timing

    def expand(self, results: PCollection[Any]) -> Any:
        keyed = results | beam.FlatMap(_under_one_key, self._settings).with_output_types(tuple[str, Any])
        found = keyed | beam.ParDo(_Advance(self._settings, self._timing)).with_outputs(TOO_LATE, main="stories")
        return {"stories": found.stories, TOO_LATE: found[TOO_LATE]}


def _under_one_key(result: Any, settings: Settings) -> Iterator[Any]:
    """Events join stories across languages, so one step sees them all."""
    # A document stays whole, since what is unique in it decides how its entries are recognised.
    if isinstance(result, ReadResult) and result.dispatches:
        yield "", (settings.calendar.window_of(min(one.published for one in result.dispatches)).end, result)


class _Advance(Accumulate):
    def __init__(self, settings: Settings, timing: Timing) -> None:
        super().__init__(timing)
        self._settings = settings

    def fire(
        self, key: str, carry: Any, arrivals: Sequence[Any], watermark: datetime
    ) -> Generator[Any, None, tuple[Any, datetime | None]]:
        entries = (version for result in in_order(arrivals) for version in versions_of(result))
        lateness = self._timing.lateness
        carry, firings, too_late = advance(carry or StreamCarry(), entries, watermark, self._settings, lateness)
        count("dispatches_too_late", len(too_late))
        yield from firings
        yield from (TaggedOutput(TOO_LATE, dispatch) for dispatch in too_late)
        return carry, carry.next_deadline(self._settings, lateness)


class SelectInStream(beam.DoFn):
    """Takes (language, `Firing`). One that overtakes another waits for it, since it needs what that one told."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def process(self, element: tuple[str, Any], state: Any = beam.DoFn.StateParam(_TOLD)) -> Iterator[Any]:
        turn, waiting, told = state.read() or (0, {}, [])
        waiting = {**waiting, element[1].number: element[1]}
        while firing := waiting.pop(turn, None):
            turn += 1
            replayed, remembered = {pane.window for pane in firing.panes}, set(firing.remembered)
            told = [one for one in told if one.window not in replayed]
            if firing.value is not None:
                new, selected = select_sentences(told, firing.value, self._settings)
                told += new
                yield firing._replace(value=selected)
            elif firing.panes:
                yield firing
            told = [one for one in told if one.window in remembered]
        state.write((turn, waiting, told))
