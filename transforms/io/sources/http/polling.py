"""One poll on behalf of a store."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime, timedelta

from .....core.intake.options import Subscription
from .....core.model import Failure
from ...store import Store
from .feeds import fetch_feeds
from .options import FetchOptions
from .spool import Spool
from .states import FeedState, load_states, save_states

_FORGOTTEN_AFTER = timedelta(days=30)  # of being among no poll's inputs


class Poll:
    """Fetches the feeds and spools what changed. Archive the `documents` in their order, and then call `commit`.

    They include what an interrupted run left.
    """

    def __init__(self, store: Store, feeds: Sequence[Subscription], now: datetime, options: FetchOptions) -> None:
        self._store = store
        self._now = now
        self._spool = Spool(store)
        self._saved = load_states(store)
        self._states = {name: state._replace(spooled_since=None) for name, state in self._saved.items()}
        self.failures: list[Failure] = []
        self.feeds = 0
        self._resume()
        if feeds:
            self._fetch(feeds, options)
        self.documents = [spooled.document for spooled in self._spool.waiting()]

    def commit(self, unreadable: Iterable[Failure] = ()) -> None:
        """`unreadable` names the documents that could not be parsed. Their feeds fail until they change."""
        bodies = Counter(document.subscription.location for document in self.documents)
        for name, cause in unreadable:
            if bodies[name] == 1:
                before = self._saved.get(name, FeedState())
                self._states[name] = self._states[name].unparsed(cause, before, self._now)
            elif bodies[name] > 1:  # which of them failed is not known, so the next poll reads it afresh
                self._states[name] = self._states[name]._replace(content=None, validated=None)
        if self.documents:
            save_states(self._store, self._states)
        self._spool.clear()

    def _resume(self) -> None:
        """A body left by an interrupted run is not spooled twice, but its validators are not yet to be trusted."""
        for document, state in self._spool.waiting():
            name = document.subscription.location
            self._states[name] = self._states.get(name, state)._replace(
                content=state.content, articles=state.articles, unreadable=None, validated=None
            )

    def _fetch(self, feeds: Sequence[Subscription], options: FetchOptions) -> None:
        with closing(fetch_feeds(feeds, dict(self._states), self._now, options)) as outcomes:
            for outcome in outcomes:
                self._states[outcome.name] = outcome.state
                self.feeds += outcome.state.is_counted
                self.failures += [outcome.failure] if outcome.failure else []
                if outcome.document:
                    self._spool.add(outcome)
        self.failures.sort()
        horizon = self._now - _FORGOTTEN_AFTER
        self._states = {name: state for name, state in self._states.items() if (state.listed or horizon) >= horizon}
        self._save_all_but_spooled()

    def _save_all_but_spooled(self) -> None:
        """A Retry-After holds even if archiving then fails."""
        states = dict(self._states)
        for document, state in reversed(self._spool.waiting()):
            name = document.subscription.location
            states[name] = self._states.setdefault(name, state)._replace(
                etag=None, last_modified=None, validated=None, content=None, articles={}, spooled_since=document.fetched
            )
        save_states(self._store, states)
