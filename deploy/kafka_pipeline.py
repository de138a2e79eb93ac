"""A pipeline of your own on Flink: a topic of JSON records into a store, and its summaries into another topic.

docs/python.md has its command line.
"""

import argparse
import json

import apache_beam as beam
from apache_beam.io.kafka import ReadFromKafka, WriteToKafka
from apache_beam.options.pipeline_options import PipelineOptions

from newsbeam.transforms import SummarizeNews, UpdateStore


def as_message(revision):
    """Of the messages with one key, the one with the highest `revision` stands."""
    stories = [
        {"story_id": row.story_id, "summary": row.summary, "sources": [one.guid for one in row.sources]}
        for row in revision.summaries
    ]
    key = f"{revision.window.start.isoformat()} {revision.language}"
    return key.encode(), json.dumps({"revision": revision.revision, "stories": stories}).encode()


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in ("brokers", "topic", "summaries", "expansion_service"):
        parser.add_argument(f"--{name}", required=True)
    parser.add_argument("--store")
    for name, default in {"window": "1d", "follow": "7d", "early": "5s", "allowed_lateness": "1d"}.items():
        parser.add_argument(f"--{name}", default=default)
    given, flags = parser.parse_known_args()
    settings = {name: getattr(given, name) for name in ("window", "follow", "early", "allowed_lateness")}
    brokers = {"bootstrap.servers": given.brokers}

    # Otherwise, what a step gives during a checkpoint is held until its next input.
    options = PipelineOptions(flags, streaming=True, finish_bundle_before_checkpointing=True)
    with beam.Pipeline(options=options) as pipeline:
        # The offsets are in Flink's checkpoints. A job that has none reads the topic again, which doubles nothing.
        messages = pipeline | ReadFromKafka(
            brokers | {"auto.offset.reset": "earliest"},
            [given.topic],
            timestamp_policy=ReadFromKafka.create_time_policy,
            expansion_service=given.expansion_service,
        )
        records = messages | beam.Values()
        if given.store:
            records | UpdateStore(given.store, **settings)
        (
            (records | SummarizeNews(**settings).with_outputs())["revisions"]
            | beam.WindowInto(beam.window.GlobalWindows())  # Java does not know newsbeam's windows
            | beam.Map(as_message).with_output_types(tuple[bytes, bytes])
            | WriteToKafka(
                brokers | {"max.request.size": str(64 << 20), "buffer.memory": str(64 << 20)},
                given.summaries,
                expansion_service=given.expansion_service,
            )
        )


if __name__ == "__main__":
    main()
