"""Topics on the cluster's broker."""

import json
import uuid
from contextlib import suppress

from confluent_kafka import Consumer, KafkaException, Producer, TopicCollection, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic, OffsetSpec

from tests.cluster.flink.servers import KAFKA
from tests.cluster.processes import wait_until

BROKER = {"bootstrap.servers": KAFKA}
_LARGEST_MESSAGE = 64 << 20


class Topic:
    def __init__(self, partitions=2):
        self.name, self.partitions = f"news-{uuid.uuid4().hex[:8]}", range(partitions)
        self.url = f"kafka://{KAFKA}/{self.name}"
        self.admin = AdminClient(BROKER)
        self.create()

    def create(self):
        config = {"max.message.bytes": str(_LARGEST_MESSAGE)}
        self.admin.create_topics([NewTopic(self.name, len(self.partitions), config=config)])[self.name].result()
        wait_until(self._is_served)
        self.producer = Producer(BROKER | {"message.max.bytes": _LARGEST_MESSAGE, "enable.idempotence": True})
        self._sent = 0

    def send(self, messages, flush=True, **keywords):
        """To each partition in turn. A dict goes as JSON."""
        for message in messages:
            value = json.dumps(message) if isinstance(message, dict) else message
            self.producer.produce(self.name, value, partition=self._sent % len(self.partitions), **keywords)
            self._sent += 1
        assert not flush or self.producer.flush(60) == 0

    def reader(self):
        consumer = Consumer(BROKER | {"group.id": "tests", "enable.auto.commit": False, "fetch.wait.max.ms": 50})
        consumer.assign([TopicPartition(self.name, number, 0) for number in self.partitions])
        return consumer

    def _is_served(self):
        with suppress(KafkaException):
            self.admin.describe_topics(TopicCollection([self.name]))[self.name].result()
            ends = {TopicPartition(self.name, number): OffsetSpec.latest() for number in self.partitions}
            return [answer.result() for answer in self.admin.list_offsets(ends).values()]
        return None


class Revisions:
    """The summaries that deploy/kafka_pipeline.py has sent."""

    def __init__(self):
        self.topic = Topic(partitions=1)
        self._reader, self._last = self.topic.reader(), {}

    def news(self):
        """Each new revision's key and stories."""
        found = [(one.key().decode(), json.loads(one.value())) for one in self._reader.consume(100, 0.05)]
        for key, revision in found:
            if revision["revision"] >= self._last.get(key, revision)["revision"]:
                self._last[key] = revision
        return [(key, revision["stories"]) for key, revision in found]

    def count(self):
        self.news()
        return sum(len(story["sources"]) for revision in self._last.values() for story in revision["stories"])

    def standing(self):
        self.news()
        return sorted(
            (key, story["story_id"], story["summary"], story["sources"])
            for key, revision in self._last.items()
            for story in revision["stories"]
        )


def as_revised(summaries):
    """The rows of a table, as `Revisions.standing` gives them."""
    return sorted(
        (
            f"{row['window_start'].isoformat()} {row['language']}",
            row["story_id"],
            row["summary"],
            [one["guid"] for one in row["sources"]],
        )
        for row in summaries
    )
