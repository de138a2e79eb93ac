"""All the talk with a broker."""

import logging
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

from confluent_kafka import (
    Consumer,
    ConsumerGroupTopicPartitions,
    KafkaError,
    KafkaException,
    TopicCollection,
    TopicPartition,
)
from confluent_kafka.admin import AdminClient, OffsetSpec

from .....core.durations import format_duration
from .....core.errors import InputError
from .topics import TopicAddress, without_secrets

_PAUSE_SECONDS = 0.02
_GRACE_SECONDS = 3  # a broker counts as down when the first of its addresses has refused
_HOPELESS = (KafkaError._AUTHENTICATION, KafkaError._SSL, KafkaError._ALL_BROKERS_DOWN)
# The client's own log would repeat each fault many times, and may quote its settings.
_NO_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class Client:
    """Every fault is an `InputError` that holds no secret."""

    def __init__(self, topic: TopicAddress, settings: Mapping[str, str], deadline: timedelta) -> None:
        self._topic, self._settings, self._deadline = topic, settings, deadline
        self._faults: list[KafkaError] = []
        self._config: dict[str, Any] = {
            "client.id": "newsbeam",
            **settings,
            "bootstrap.servers": topic.brokers,
            "allow.auto.create.topics": False,
            "error_cb": self._faults.append,
            "logger": _NO_LOG,
        }
        with self._explained():
            self._admin = AdminClient(self._config)

    def describe(self) -> tuple[str, dict[int, range]]:
        """What tells the topic from an earlier one of its name, and the offsets that each partition holds."""
        name = self._topic.name
        with self._explained():
            found = self._answer(self._admin.describe_topics(TopicCollection([name]))[name])
            numbers = [partition.id for partition in found.partitions]
            starts, ends = (self._offsets(numbers, edge) for edge in (OffsetSpec.earliest(), OffsetSpec.latest()))
        return f"{name} {found.topic_id}", {number: range(starts[number], ends[number]) for number in numbers}

    def messages(self, wanted: Mapping[int, range]) -> Iterator[tuple[int, int, bytes | None]]:
        """(partition, offset, value). A partition ends with the value None, at the offset to go on from."""
        ours = {"enable.auto.commit": False, "enable.partition.eof": True, "auto.offset.reset": "error"}
        config = {"group.id": "newsbeam", "fetch.wait.max.ms": 50, **self._config, **ours}
        left = dict(wanted)
        with self._explained(), closing(Consumer(config)) as consumer:
            consumer.assign([TopicPartition(self._topic.name, number, span.start) for number, span in left.items()])
            since = time.monotonic()
            while left:
                message: Any = consumer.poll(_PAUSE_SECONDS)
                if message is None:
                    self._check_patience(since)
                    continue
                if (fault := message.error()) and fault.code() != KafkaError._PARTITION_EOF:
                    raise KafkaException(fault)
                number, offset = message.partition(), message.offset()
                if number in left:
                    if fault or offset not in left[number]:
                        consumer.pause([TopicPartition(self._topic.name, number)])
                        yield number, min(offset, left.pop(number).stop), None
                    else:
                        yield number, offset, message.value() or b""
                    since = time.monotonic()

    def tell_group(self, offsets: Mapping[int, int]) -> None:
        """So that the usual monitors show the lag. They are never read back."""
        if group := self._settings.get("group.id"):
            places = [TopicPartition(self._topic.name, number, offset) for number, offset in offsets.items()]
            with self._explained():
                asked = self._admin.alter_consumer_group_offsets([ConsumerGroupTopicPartitions(group, places)])
                for place in self._answer(asked[group]).topic_partitions:
                    if place.error:
                        raise KafkaException(place.error)

    def _offsets(self, partitions: list[int], edge: Any) -> dict[int, int]:
        asked = self._admin.list_offsets({TopicPartition(self._topic.name, number): edge for number in partitions})
        return {place.partition: self._answer(answer).offset for place, answer in asked.items()}

    def _answer(self, question: Future[Any]) -> Any:
        since = time.monotonic()
        while not question.done():
            self._admin.poll(_PAUSE_SECONDS)
            self._check_patience(since)
        return question.result()

    def _check_patience(self, since: float) -> None:
        waited = time.monotonic() - since
        if waited > _GRACE_SECONDS and any(fault.code() in _HOPELESS for fault in self._faults):
            raise KafkaException(self._faults[0])
        if waited > self._deadline.total_seconds():
            raise InputError(f"the broker gave no answer within {format_duration(self._deadline)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        self._faults.clear()
        try:
            yield
        except KafkaException as error:
            raise InputError(without_secrets(error.args[0].str(), self._settings)) from None
