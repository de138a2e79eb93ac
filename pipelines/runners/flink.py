"""Stopping a job on Flink. Asked to cancel one, Beam's job server only stops waiting for it."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..terminal import say

_OWN_CLUSTERS = ("[auto]", "[local]")
_ENDED = ("FINISHED", "CANCELED", "FAILED")


@contextmanager
def cancelling_on_flink(beam_options: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """Gives the options with a name for the job, by which it is found if this ends in a fault or an interrupt."""
    master = beam_options.get("flink_master", _OWN_CLUSTERS[0])
    if master in _OWN_CLUSTERS:
        yield beam_options
        return
    name = f"{beam_options.get('job_name', 'newsbeam')}-{uuid.uuid4().hex[:8]}"
    try:
        yield {**beam_options, "job_name": name}
    except BaseException:
        _cancel(master if "://" in master else f"http://{master}", name)
        raise


def _cancel(url: str, name: str) -> None:
    import httpx

    try:
        with httpx.Client(base_url=url, timeout=3, trust_env=False) as flink:
            for job in flink.get("jobs/overview").raise_for_status().json()["jobs"]:
                if job["name"] == name and job["state"] not in _ENDED:
                    flink.patch(f"jobs/{job['jid']}", params={"mode": "cancel"}).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError) as error:
        say(f"newsbeam: Flink did not take the cancelling of {name}: {error}")
