"""One round of work on a store: fetch, archive, summarize what is stale."""

from collections import Counter
from datetime import datetime

from ..transforms.io import files
from ..transforms.io.sources.http import poll
from ..transforms.io.sources.inputs import resolve_inputs
from ..transforms.io.store.known_files import KnownFiles
from ..transforms.io.store.layout import Store
from ..transforms.io.store.lock import Lease, locked
from ..transforms.io.store.markers import close_ended_windows
from ..transforms.io.store.settle import open_for_writing
from ..transforms.io.store.stale import stale_windows
from ..transforms.io.store.tally import Tally
from .job import Job
from .report import Report
from .terminal import show_progress


def run_job(job: Job, now: datetime) -> Report:
    if job.rebuild and not job.inputs:
        Store.open(job.output)  # or a mistyped name would pass for a finished rebuild
    if job.rebuild and job.beam_options:
        from .runners.launch import new_pipeline

        new_pipeline(job.beam_options)  # a wrong runner must fail before the old summaries go
    try:
        with locked(job.output, job.wait_for_lock) as lease:
            store = open_for_writing(job.output, job.settings, job.rebuild)
            report = _update(store, lease, job, now)
            if job.site:
                from .digest import refresh_site

                show_progress("Writing the site")
                refresh_site(store, job.site)
    finally:
        show_progress("")
    if job.report:
        files.write(job.report, report.to_json())
    return report


def _update(store: Store, lease: Lease, job: Job, now: datetime) -> Report:
    reading = job.reading(now, store.settings.timezone)
    inputs = resolve_inputs(job.inputs)
    show_progress(f"Fetching {len(inputs.feeds)} feeds" if inputs.feeds else "")
    polled = poll(store, inputs.feeds, now, job.fetch)
    known = KnownFiles(store, inputs.documents, reading)
    if job.rebuild:
        known.forget()
    changed = known.changed()
    tallies = [Tally(Counter(unchanged_files=len(inputs.documents) - len(changed)))]

    # A poll that finds nothing new does not wait for the models to load, unless the store has never named one.
    if polled.documents or changed or not job.inputs or not store.model or stale_windows(store):
        from ..transforms.io.store.succession import adopt_model

        store = adopt_model(store)
    if polled.documents or changed or stale_windows(store):
        show_progress("Starting")
        from .engine import Engine

        engine = Engine(store, lease, job, now)
        if polled.documents or changed:
            tallies.append(engine.archive([*polled.documents, *changed], reading))
        while stale := stale_windows(store):
            tallies.append(engine.refresh(stale))
    lease.renew()
    close_ended_windows(store, now)

    tally = Tally.total(tallies)
    fetched = {document.subscription.location for document in polled.documents}
    bad_feeds = [failure for failure in tally.failures if failure.feed in fetched]
    bad_files = [failure for failure in tally.failures if failure.feed not in fetched]
    known.save({failure.feed for failure in bad_files})
    polled.commit(bad_feeds)
    return Report(
        store.root, tally, [*inputs.failures, *bad_files], [*polled.failures, *bad_feeds], polled.feeds, job.strict
    )
