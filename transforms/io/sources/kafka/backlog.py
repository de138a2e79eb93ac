"""Reading topics on behalf of a store.

The store holds its own offsets. With a consumer group's, a second store, or one restored from a backup, would miss
the messages that the group has had.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from .....core.errors import InputError, UsageError
from .....core.intake.markup import one_line
from .....core.intake.options import Document, Subscription
from .....core.model import Failure
from ...store import Store
from .spooled import spool_messages
from .topics import parse_topic, read_settings

# A longer backlog goes through in slices.
_SLICE_BYTES = 16 << 20
_SLICE_MESSAGES = 50_000

Offsets = dict[str, dict[int, int]]  # by topic and partition: that of the first message which is not archived


class Backlog:
    """What the topics hold now, and the store has not."""

    def __init__(self, store: Store, topics: Sequence[Subscription], config: str | None, deadline: timedelta) -> None:
        self._store, self._topics, self._config, self._deadline = store, topics, config, deadline
        self._note = store.note("kafka")
        self.failures: list[Failure] = []

    def forget(self) -> None:
        """The topics are then read from their start."""
        if self._topics:
            self._note.delete()

    def slices(self) -> Iterator[Document]:
        """Asking for the next says that the last is archived: only then do its offsets advance."""
        for subscription in self._topics:
            url = parse_topic(subscription.location).url
            try:
                yield from self._slices(subscription._replace(location=url))
            except InputError as error:
                self.failures.append(Failure(url, one_line(str(error))))

    def _slices(self, subscription: Subscription) -> Iterator[Document]:
        try:
            from .client import Client
        except ModuleNotFoundError as error:
            raise UsageError(f"a Kafka topic needs {error.name}: install newsbeam with its `kafka` extra") from None
        client = Client(parse_topic(subscription.location), read_settings(self._config), self._deadline)
        topic, held = client.describe()
        saved: Offsets = self._note.read(_offsets, {})
        offsets = saved.setdefault(topic, {})
        gone = sum(max(0, held[number].start - offset) for number, offset in offsets.items() if number in held)
        if gone:
            cause = f"Kafka deleted up to {gone:,} messages before they were read: poll more often than it retains"
            self.failures.append(Failure(subscription.location, cause))
        for number, span in held.items():
            if not span.start <= offsets.get(number, -1) <= span.stop:
                offsets[number] = span.start
        unread = {number: span[offsets[number] - span.start :] for number, span in held.items()}
        while unread := {number: span for number, span in unread.items() if span}:
            if messages := _take(client, unread, offsets):
                document = Document(f"{self._store.spool_folder}/kafka", subscription)
                spool_messages(document.path, messages)
                yield document
            self._note.write(saved)
        if gone:
            self._note.write(saved)
        client.tell_group(offsets)


def _take(client: Any, unread: dict[int, range], offsets: dict[int, int]) -> list[tuple[str, bytes]]:
    """One slice, each message with its place. `unread` and `offsets` move past it."""
    messages, size = [], 0
    for number, offset, value in client.messages(unread):
        if value is None:
            offsets[number], unread[number] = offset, range(0)
            continue
        messages.append((f"partition {number}, offset {offset}", value))
        offsets[number], unread[number] = offset + 1, range(offset + 1, unread[number].stop)
        size += len(value)
        if size >= _SLICE_BYTES or len(messages) >= _SLICE_MESSAGES:
            break
    return messages


def _offsets(saved: Any) -> Offsets:
    return {topic: {int(number): int(offset) for number, offset in own.items()} for topic, own in saved.items()}
