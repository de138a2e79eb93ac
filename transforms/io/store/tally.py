"""What a pipeline did to a store. It comes back to the launcher as a file, which works on every runner."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ....core.model import Failure
from .. import files
from .queries import Store


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)  # the names of windows

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> Self:
        total = cls()
        for tally in tallies:
            total.counts.update(tally.counts)
            total.failures += tally.failures
            total.rewritten += tally.rewritten
        total.rewritten = list(dict.fromkeys(total.rewritten))  # a change may reach a window in a second round
        return total

    def save(self, store: Store) -> None:
        store.note("tally").write([self.counts, sorted(self.failures), sorted(self.rewritten)])

    @classmethod
    def collect(cls, store: Store) -> Self:
        counts, failures, rewritten = json.loads(files.read(store.note("tally").path) or "[{}, [], []]")
        store.note("tally").delete()
        return cls(Counter(counts), list(map(Failure._make, failures)), rewritten)
