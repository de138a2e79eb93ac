"""One round of work on a store: fetch, archive, summarize what is stale."""

from collections import Counter
from datetime import datetime

from ..core.errors import NewsbeamError
from ..transforms.io import files
from ..transforms.io.sources.http import poll
from ..transforms.io.sources.inputs import resolve_inputs
from ..transforms.io.store import Store, Tally, Writer, refresh_search_index, writing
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
        with writing(job.output, job.settings, rebuild=job.rebuild, wait=job.wait_for_lock) as writer:
            report = _update(writer, job, now)
            refresh_search_index(writer.store)
            faults = []
            if job.site or job.digests:
                from .digest.delivery.schedule import publish

                show_progress("Writing the digest")
                faults = publish(writer.store, job.digests, job.site, now)
    finally:
        show_progress("")
    if job.report:
        files.write(job.report, report.to_json())
    if faults:
        raise NewsbeamError("; ".join(faults))
    return report


def _update(writer: Writer, job: Job, now: datetime) -> Report:
    store = writer.store
    reading = job.reading(now, store.settings.timezone)
    inputs = resolve_inputs(job.inputs)
    show_progress(f"Fetching {len(inputs.feeds)} feeds" if inputs.feeds else "")
    polled = poll(store, inputs.feeds, now, job.fetch)
    known = writer.known_files(inputs.documents, reading)
    if job.rebuild:
        known.forget()
    changed = known.changed()
    tallies = [Tally(Counter(unchanged_files=len(inputs.documents) - len(changed)))]

    documents = [*polled.documents, *changed]
    # A poll that finds nothing new does not wait for the models to load, unless the store has never named one.
    if documents or not job.inputs or not store.model or store.stale_windows():
        writer = writer.with_todays_models()
    while (stale := store.stale_windows()) or documents:
        show_progress(f"Reading {len(documents):,} documents" if documents else f"{len(stale):,} windows to go")
        from .engine import update

        tallies.append(update(writer, job, documents, reading))
        documents = []
    writer.close_ended_windows(now)

    tally = Tally.total(tallies)
    fetched = {document.subscription.location for document in polled.documents}
    bad_feeds = [failure for failure in tally.failures if failure.feed in fetched]
    bad_files = [failure for failure in tally.failures if failure.feed not in fetched]
    known.save({failure.feed for failure in bad_files})
    polled.commit(bad_feeds)
    return Report(
        store.root, tally, [*inputs.failures, *bad_files], [*polled.failures, *bad_feeds], polled.feeds, job.strict
    )
