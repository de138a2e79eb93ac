"""Running a chain of stages with a crew, as a relay.

Linking is a fold, which only one process can do. So the windows go through the chain in a few legs, each a stage behind
the one before, and the crew summarizes one leg while the next is linked.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, product
from threading import Event
from typing import Any

from ...core.stages import Message, Stage
from .crew import Crew
from .parcels import pack, unpack


def run_relay(stages: Sequence[Stage], messages: Iterable[Message], crew: Crew) -> list[Any]:
    """The messages hold parcels. The last stage is called for all legs at once, and this gives what it sends on."""
    mail: dict[tuple[str, int], dict[str, list[bytes]]] = defaultdict(dict)  # by stage and leg, then by key
    for one in messages:
        mail[one.stage, 0].setdefault(one.key, []).extend(one.values)
    end, is_broken_off = (stages[-1].name, crew.legs - 1), Event()

    def run(stage: Stage, leg: int, after: Sequence[Future[None]]) -> None:
        for earlier in after:
            earlier.result()
        received = mail.pop((stage.name, leg), {})
        calls = {} if is_broken_off.is_set() else received if leg else stage.calls(received)
        work = partial(_call, stage if leg < crew.legs - 1 else stage._replace(carry_of=None), crew.scratch)
        for name, key, sent, its_leg in chain.from_iterable(crew.map(work, calls.items())):
            if its_leg is None:
                its_leg = end[1] if name == end[0] else leg + (name == stage.name)
            mail[name, its_leg].setdefault(key, []).extend(sent)

    runs: dict[tuple[int, int], Future[None]] = {}
    with ThreadPoolExecutor(len(stages) * crew.legs) as threads:
        try:
            for at, leg in product(range(len(stages)), range(crew.legs)):
                after = [runs[one] for one in ((at - 1, leg), (at, leg - 1)) if one in runs]
                runs[at, leg] = threads.submit(run, stages[at], leg, after)
            runs[len(stages) - 1, end[1]].result()
        finally:
            is_broken_off.set()
    return unpack(chain.from_iterable(mail["done", end[1]].values()))


def _call(stage: Stage, scratch: str | None, received: tuple[str, list[bytes]]) -> list[Message]:
    key, parcels = received
    return [one._replace(values=[pack(one.values, scratch)]) for one in _handing_on(stage, key, unpack(parcels))]


def _handing_on(stage: Stage, key: str, values: list[Any]) -> Iterator[Message]:
    """The stage's messages, and its carry in one to itself, which goes to the next leg."""
    if stage.carry_of is None:
        yield from stage.step(key, values)
        return
    carry = [stage.carry_of(value, False) for value in values]
    for message in stage.step(key, values):
        carry += [stage.carry_of(value, True) for value in message.values]
        yield message
    yield Message(stage.name, key, [one for one in carry if one is not None])
