"""Whether a store is being kept up to date, for people and for monitoring."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from .....core.durations import format_duration
from ...store import Store
from .rhythm import quiet_since
from .states import FeedState, saved_instant

_SLOWEST_ROUND = timedelta(minutes=15)
_SLOWEST_ARCHIVING = timedelta(hours=1)


class Heartbeat(NamedTuple):
    """What `watch` notes after each round."""

    last_round: datetime
    next_round: datetime
    error: str | None


def write_heartbeat(store: Store, heartbeat: Heartbeat) -> None:
    store.note("watch").write(heartbeat._asdict())


def delete_heartbeat(store: Store) -> None:
    store.note("watch").delete()


def read_heartbeat(store: Store, states: Mapping[str, FeedState]) -> Heartbeat | None:
    def parse(saved: Any) -> Heartbeat | None:
        last_round, next_round = map(saved_instant, (saved["last_round"], saved["next_round"]))
        return Heartbeat(last_round, next_round, saved["error"] and str(saved["error"]))

    if not (heartbeat := store.note("watch").read(parse, None)):
        return None
    # A killed watch leaves its note behind, and that says nothing once something else has taken over the polling.
    polled = last_poll(states)
    return None if polled and polled > _overdue(heartbeat) else heartbeat


def last_poll(states: Mapping[str, FeedState]) -> datetime | None:
    return max((state.listed for state in states.values() if state.listed), default=None)


def current(states: Mapping[str, FeedState]) -> dict[str, FeedState]:
    """Those among the last poll's inputs."""
    polled = last_poll(states)
    return {name: state for name, state in states.items() if state.listed == polled}


def alarms(
    states: Mapping[str, FeedState], heartbeat: Heartbeat | None, now: datetime, max_age: timedelta, strict: bool
) -> list[str]:
    """The reasons to wake someone. A few feeds that are down for a while are not one."""
    feeds = [state for state in current(states).values() if state.is_counted]
    failing = [state.failing_since for state in feeds if state.failing_since]
    found = []
    if failing and (strict or len(failing) > len(feeds) / 2):
        found.append(f"{len(failing)} of {len(feeds)} feeds are failing")
    if dead := sum(now - since > max_age for since in failing):
        found.append(f"{dead} of {len(feeds)} feeds have been failing for more than {format_duration(max_age)}")
    if quiet := sum(quiet_since(state, max_age) is not None for state in feeds):
        found.append(f"{quiet} of {len(feeds)} feeds answer, but have had nothing new for far longer than is usual")
    if (polled := last_poll(states)) and now - polled > max_age:
        found.append(f"no feed has been polled for more than {format_duration(max_age)}")
    if any(now - state.spooled_since > _SLOWEST_ARCHIVING for state in states.values() if state.spooled_since):
        found.append("feeds were fetched, but the run has not finished archiving and summarizing them")
    if heartbeat and heartbeat.error:
        found.append(f"the last round of watch failed: {heartbeat.error}")
    if heartbeat and now > _overdue(heartbeat):
        found.append("watch has died or is stuck: its next round is overdue")
    return found


def _overdue(heartbeat: Heartbeat) -> datetime:
    return heartbeat.next_round + (heartbeat.next_round - heartbeat.last_round) + _SLOWEST_ROUND
