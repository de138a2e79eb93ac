"""Counters, under the Beam metrics namespace `newsbeam`."""

from apache_beam.metrics.metric import Metrics

from ..io.store import Tally


def count(name: str, amount: int = 1) -> None:
    Metrics.counter("newsbeam", name).inc(amount)


def counted(tally: Tally) -> Tally:
    for name in ("read", "rejected", "new", "edited", "too_late"):
        count(f"entries_{name}", tally.counts[name])
    count("windows_rewritten", len(tally.rewritten))
    return tally
