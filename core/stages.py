"""Work as a chain of stages that send each other values by key. A pipeline shuffles them; here they run in place."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

Value = TypeVar("Value")


class Message(NamedTuple):
    stage: str
    key: str
    values: Sequence[Any]
    leg: int | None = None  # of a relay, if not the sender's own


class Stage(NamedTuple):
    """Its step is called once for each key, with all the values for it in any order, when all their senders are done.

    The first stage of a chain takes the chain's input instead, in any number of calls.
    """

    name: str
    step: Callable[[str, list[Any]], Iterable[Message]]
    shortcut: str = ""  # a later stage to which it sends so much that a pipeline takes it straight there
    keys: Sequence[str] = ()  # it is called for these even if nothing was sent
    # Of a value that it gets (False) or sends (True), what it needs again for later windows, or None.
    carry_of: Callable[[Any, bool], Any] | None = None

    def calls(self, received: dict[str, list[Any]]) -> dict[str, list[Any]]:
        return {key: list[Any]() for key in self.keys} | received


def send(stage: str, values: Iterable[Value], key_of: Callable[[Value], object]) -> Iterator[Message]:
    groups = defaultdict(list)
    for value in values:
        groups[key_of(value)].append(value)
    return (Message(stage, str(key), group) for key, group in groups.items())


def run_stages(stages: Sequence[Stage], inputs: Iterable[Any]) -> dict[str, list[Any]]:
    """Returns what was sent to stages that are not in the chain, by their names."""
    sent: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    sent[stages[0].name][""] += inputs
    for stage in stages:
        for key, values in stage.calls(sent.pop(stage.name, {})).items():
            for message in stage.step(key, values):
                sent[message.stage][message.key] += message.values
    return defaultdict(list, {name: [one for group in keyed.values() for one in group] for name, keyed in sent.items()})
