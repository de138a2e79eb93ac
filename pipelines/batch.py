"""One round of work on a store: fetch, archive, summarize what is stale."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from itertools import islice

from ..core.errors import NewsbeamError
from ..core.intake.options import Document, ReadOptions
from ..transforms.io import files
from ..transforms.io.sources.http import Poll
from ..transforms.io.sources.inputs import resolve_inputs
from ..transforms.io.sources.kafka import Backlog, is_kafka_url
from ..transforms.io.sources.reading import size_of
from ..transforms.io.store import Store, Tally, Writer, refresh_search_index, writing
from .job import Job
from .report import Report
from .runners.beam_options import is_local
from .runners.local import crew_for
from .terminal import show_progress


def run_job(job: Job, now: datetime) -> Report:
    if job.rebuild and not job.inputs:
        Store.open(job.output)  # or a mistyped name would pass for a finished rebuild
    if job.rebuild and job.beam_options:
        from .runners.launch import new_pipeline

        new_pipeline(job.beam_options)  # a wrong runner must fail before the old summaries go
    with writing(job.output, job.settings, rebuild=job.rebuild, wait=job.wait_for_lock) as writer:
        if not job.inputs:
            writer.look_for_work()
        report, faults = run_round(writer, job, now), []
        if job.site or job.digests:
            from .digest.delivery.schedule import publish

            show_progress("Writing the digest")
            faults = publish(writer.store, job.digests, job.site, now)
            show_progress("")
    if job.report:
        files.write(job.report, report.to_json())
    if faults:
        raise NewsbeamError("; ".join(faults))
    return report


def run_round(writer: Writer, job: Job, now: datetime) -> Report:
    try:
        report = _update(writer, job, now)
        if writer.is_forgetting():
            from .digest import refresh_known_sites

            refresh_known_sites(writer.store)
            writer.end_forgetting()
    finally:
        show_progress("")
    return report


def _update(writer: Writer, job: Job, now: datetime) -> Report:
    store = writer.store
    reading = job.reading(now, store.settings.timezone)
    inputs = resolve_inputs([one for one in job.inputs if not is_kafka_url(one.location)])
    show_progress(f"Fetching {len(inputs.feeds)} feeds" if inputs.feeds else "")
    polled = Poll(store, inputs.feeds, now, job.fetch)
    known = writer.known_files(inputs.documents, reading)
    topics = [one for one in job.inputs if is_kafka_url(one.location)]
    backlog = Backlog(store, topics, job.kafka_config, job.fetch.deadline)
    if job.rebuild:
        known.forget()
        backlog.forget()
    changed = known.changed()
    tallies = [Tally(Counter(unchanged_files=len(inputs.documents) - len(changed)))]

    slices = backlog.slices()
    documents = [*polled.documents, *changed, *islice(slices, 1)]
    tallies += _work_off(writer, job, reading, documents, slices)
    writer.close_ended_windows(now)

    tally = Tally.total(tallies)
    fetched = {document.subscription.location for document in polled.documents}
    bad_feeds = [failure for failure in tally.failures if failure.feed in fetched]
    bad_files = [failure for failure in dict.fromkeys(tally.failures) if failure.feed not in fetched]
    known.save({failure.feed for failure in bad_files})
    polled.commit(bad_feeds)
    unread = [*inputs.failures, *bad_files, *backlog.failures]
    return Report(store.root, tally, unread, [*polled.failures, *bad_feeds], polled.feeds, job.strict)


def _work_off(
    writer: Writer, job: Job, reading: ReadOptions, documents: list[Document], slices: Iterator[Document]
) -> Iterator[Tally]:
    """Runs pipelines until the documents and the further slices are archived, and nothing is stale."""
    # A poll that finds nothing new does not wait for the models to load, unless the store has never named one.
    if documents or writer.has_work() or not job.inputs or not writer.store.model:
        writer = writer.with_todays_models()
    store = writer.store
    is_here = is_local(job.beam_options) or job.beam_options.get("streaming")  # a stream's round is on its worker
    size = sum(map(size_of, documents)) + store.stale_bytes()
    with crew_for(size, job.workers, store) if is_here and (documents or writer.has_work()) else nullcontext() as crew:
        while documents or writer.has_work():
            from .engine import update

            left = f"{len(store.stale_windows()):,} windows to go"
            show_progress(f"Reading {len(documents):,} documents" if documents else left)
            yield (tally := update(writer, job, documents, reading, crew))
            if not documents and not tally.counts["planned"]:
                break  # what is still stale is damaged
            documents = list(islice(slices, 1))
        refresh_search_index(writer.store, crew.map if crew else map)
