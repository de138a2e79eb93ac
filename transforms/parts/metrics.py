"""Counters, under the Beam metrics namespace `newsbeam`."""

from apache_beam.metrics.metric import Metrics


def count(name: str, amount: int = 1) -> None:
    Metrics.counter("newsbeam", name).inc(amount)
