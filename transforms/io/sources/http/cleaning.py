"""Store format 1 hid only the secrets that it knew by name. This takes the others out of its notes on feeds."""

import re
from collections.abc import Iterable

from .....core.errors import NewsbeamError
from .....core.intake.secrets import feed_name, scrub
from .....core.model import UNDATED
from ...store import Store
from .credentials import Credentials
from .health import delete_heartbeat, read_heartbeat, write_heartbeat
from .spool import Spool, body_of, texts_beside, write_spooled
from .states import FeedState, load_states, save_states


def clean_feed_notes(store: Store) -> None:
    """Repeatable, also after a kill: the old names, which tell what to hide, go last."""
    states = load_states(store)
    try:
        if (heartbeat := read_heartbeat(store, {})) and heartbeat.error:
            write_heartbeat(store, heartbeat._replace(error=_clean_message(heartbeat.error, states)))
    except NewsbeamError:  # it is damaged, and watch writes it anew
        delete_heartbeat(store)
    for document, state in Spool(store).waiting():
        name = document.subscription.location
        credentials = Credentials(name, name)
        texts = {scrub(link, name): scrub(text, name) for link, text in texts_beside(document.path).items()}
        body = credentials.scrub_body(body_of(document.path), document.content_type)
        cleaned = document._replace(
            subscription=document.subscription._replace(location=feed_name(name)),
            base_url=document.base_url and credentials.base_url(document.base_url),
        )
        write_spooled(cleaned, _clean_state(state, name), body, texts)
    if states:
        # Where two names become one, the later poll's state stays.
        in_order = sorted(states, key=lambda name: states[name].listed or UNDATED)
        save_states(store, {feed_name(name): _clean_state(states[name], name) for name in in_order})


def _clean_state(state: FeedState, name: str) -> FeedState:
    def may_be_stored(url: str) -> bool:
        return url == feed_name(url) == scrub(url, name)

    cleaned = state._replace(
        error=state.error and _clean_message(state.error, [name]),
        unreadable=state.unreadable and _clean_message(state.unreadable, [name]),
        moved_to=state.moved_to if state.moved_to and may_be_stored(state.moved_to) else None,
        members=tuple(member for member in state.members if may_be_stored(member.location)),
    )
    if cleaned == state and feed_name(name) == name:
        return state
    return cleaned._replace(etag=None, last_modified=None, validated=None)


def _clean_message(message: str, names: Iterable[str]) -> str:
    for name in names:
        message = scrub(message, name)
    return re.sub(r"\w+://\S+?(?=:?(?:\s|$))", lambda address: feed_name(address[0]), message)
