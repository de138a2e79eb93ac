"""Kafka topics as inputs. The client is imported only when there is a topic to read."""

from .backlog import Backlog
from .spooled import read_spooled_messages
from .topics import is_kafka_url, parse_topic

__all__ = ["Backlog", "is_kafka_url", "parse_topic", "read_spooled_messages"]
