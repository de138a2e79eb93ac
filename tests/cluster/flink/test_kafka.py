"""A topic as an INPUT, on the local engine."""

import json
import subprocess
import sys

import pytest
from confluent_kafka import ConsumerGroupTopicPartitions, Producer, TopicPartition

from newsbeam.core.intake.limits import MAX_FEED_BYTES
from newsbeam.transforms.io.sources.kafka import backlog
from tests.cluster.flink.servers import KAFKA, KAFKA_PASSWORD, KAFKA_USER, SECURE_KAFKA, folder
from tests.cluster.flink.topics import BROKER, Topic
from tests.cluster.processes import BIN, free_port, wait_until
from tests.news import NOW, files_holding, made_up_records, record, table
from tests.watching import run_watch

pytestmark = pytest.mark.cluster


@pytest.fixture
def topic():
    return Topic()


@pytest.fixture
def run(newsbeam, topic, store):
    return lambda *flags, url=topic.url: newsbeam("run", url, "--output", store, "--now", NOW, *flags)


@pytest.fixture
def config(tmp_path):
    def write(settings):
        path = tmp_path / "kafka.properties"
        path.write_text("# ours\n" + "".join(f"{name} = {value}\n" for name, value in settings.items()))
        return "--kafka-config", path

    return write


def guids(store):
    return sorted(row["guid"] for row in table(store, "dispatches"))


def committed(topic):
    asked = topic.admin.list_consumer_group_offsets([ConsumerGroupTopicPartitions(topic.name)])
    return sum(place.offset for place in asked[topic.name].result().topic_partitions)


def test_a_topic_gives_the_rows_of_a_file_and_is_read_once(run, topic, add, store, tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "_SLICE_MESSAGES", 10)
    records = [one | {"desk": "sea"} for one in made_up_records(0, stories=12)]
    topic.send(records[:25])
    assert run("--keep", "desk").out.startswith("25 read (25 new)")
    assert run().out.startswith("0 read")
    topic.send(json.dumps(one, indent=2) for one in records[25:])
    assert run("--keep", "desk").out.startswith(f"{len(records) - 25} read")
    add(records, "--keep", "desk", output=tmp_path / "file")
    assert table(store, "summaries") == table(tmp_path / "file", "summaries")
    assert {row["feed"] for row in table(store, "dispatches")} == {topic.url}
    assert not list(store.glob("_spool/*"))
    assert run("--rebuild", "--keep", "desk").out.startswith(f"{len(records)} read (0 new)")


def test_a_bad_message_is_a_reject_and_stops_nothing(run, topic, store):
    bad = {
        "malformed": [b'{"title": "cut', b"[1]", b"[" * 100_000],
        "encoding": [b"\xff\xfe"],
        "empty": [None, {"id": "blank"}],
        "ambiguous_date": [record("c", published="03/04/2031")],
        "too_large": [record("d", title="a" * 20_000), b" " * (MAX_FEED_BYTES + 1)],
    }
    topic.send([record("a"), *(one for kind in bad.values() for one in kind), record("b")])
    assert (run().status, guids(store)) == (0, ["a", "b"])
    rejects = table(store, "rejects")
    assert sorted(row["reason"] for row in rejects) == sorted(reason for reason in bad for _ in bad[reason])
    assert all(row["feed"] == topic.url and row["detail"].startswith("partition ") for row in rejects)


def test_offsets_advance_only_once_the_records_are_archived(run, topic, config, store):
    flags = config({"group.id": topic.name, "enable.auto.commit": "true", "auto.commit.interval.ms": 1})
    topic.send([record("a")])
    assert (run(*flags).status, committed(topic)) == (0, 1)
    topic.send([record("b", 1), record("c", 2)])
    killed = (
        "import os, sys; from newsbeam.pipelines.cli import main;"
        "sys.addaudithook(lambda what, on: what == 'os.rename' and '/dispatches/' in str(on[1]) and os._exit(9));"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", killed, "run", topic.url, "--output", store, "--now", NOW, *flags])
    assert (done.returncode, guids(store), committed(topic)) == (9, ["a"], 1)
    assert run(*flags).out.startswith("2 read (2 new)")
    assert (guids(store), committed(topic)) == (["a", "b", "c"], 3)


def test_a_second_store_gets_every_message_too(run, topic, newsbeam, config, tmp_path):
    topic.send([record("a")])
    run(*(flags := config({"group.id": topic.name})))
    assert newsbeam("run", topic.url, "--output", tmp_path / "second", *flags).out.startswith("1 read")


def test_a_topic_that_was_made_again_is_read_from_its_start(run, topic, store):
    topic.send([record("a"), record("b")])
    run()
    topic.admin.delete_topics([topic.name])[topic.name].result()
    topic.create()
    topic.send(map(record, "cdef"))
    assert (run().status, guids(store)) == (0, list("abcdef"))


def test_messages_that_expired_unread_are_reported_once(run, topic, store):
    topic.send([record("a"), record("b")])
    run()
    topic.send(map(record, "cde"))
    (deleted,) = topic.admin.delete_records([TopicPartition(topic.name, 0, 2)]).values()
    deleted.result()
    done = run()
    assert (done.status, "deleted up to 1 messages" in done.err, guids(store)) == (3, True, list("abde"))
    assert run().status == 0


def test_only_committed_transactions_are_read(run, topic, store):
    producer = Producer(BROKER | {"transactional.id": topic.name})
    producer.init_transactions(60)
    for name in "abc":
        producer.begin_transaction()
        producer.produce(topic.name, json.dumps(record(name)), partition=0)
        producer.flush()
        if name != "c":
            (producer.commit_transaction if name == "a" else producer.abort_transaction)(60)
    assert (run().status, guids(store)) == (0, ["a"])
    producer.commit_transaction(60)
    wait_until(lambda: run().status == 0 and guids(store) == ["a", "c"])


@pytest.mark.parametrize("password", [KAFKA_PASSWORD, "wrong-tide-9"])
def test_a_login_over_tls_works_and_is_told_to_no_one(topic, config, store, capfd, password):
    topic.send([record("a", published=None), b"{"])
    login = {"sasl.mechanism": "PLAIN", "sasl.username": KAFKA_USER, "sasl.password": password}
    flags = config(
        {"security.protocol": "SASL_SSL", "ssl.ca.location": folder() / "kafka.pem", "debug": "all", **login}
    )
    url, told = topic.url.replace(KAFKA, SECURE_KAFKA), []

    def script(_):
        told.append(capfd.readouterr().err)
        told.append(
            subprocess.run([BIN / "newsbeam", "status", store, "--json"], capture_output=True, text=True).stdout
        )
        assert files_holding(store, password) == []
        yield from ()

    assert run_watch([url, "--output", store, *flags], script) == 0
    assert password not in "".join(told)
    if password == KAFKA_PASSWORD:
        assert guids(store) == ["a"]
    else:
        assert all("Authentication failed" in text for text in told)


def test_watch_takes_what_comes_between_its_rounds(topic, store):
    def script(_):
        for count, name in enumerate("ab", 1):
            topic.send([record(name, published=None)])
            yield
            assert len(guids(store)) == count

    assert run_watch([topic.url, "--output", store], script) == 0
    assert guids(store) == ["a", "b"]


def test_a_missing_topic_or_broker_is_one_line_and_the_rest_goes_on(run, topic, store):
    topic.send([record("a")])
    nobody = f"127.0.0.1:{free_port()}"
    done = run(f"{topic.url}-gone", f"kafka://{nobody}/wire", url=f"kafka://{nobody},{KAFKA}/{topic.name}")
    assert (done.status, guids(store)) == (3, ["a"])
    missing, dead = done.err.splitlines()
    assert "Unknown topic" in missing
    assert "Connection refused" in dead
