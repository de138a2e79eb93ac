"""Telling Beam's options from ours, and both from mistakes."""

import argparse
from collections.abc import Mapping, Sequence
from typing import Any

from .flink_options import add_flink_options

_LOCAL_NAMES = {"", "direct", "directrunner", "fnapirunner"}


def is_local(beam_options: Mapping[str, Any]) -> bool:
    return runner_name(beam_options) in _LOCAL_NAMES


def runner_name(beam_options: Mapping[str, Any]) -> str:
    return str(beam_options.get("runner") or "").lower()


def split_beam_options(flags: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
    """The options that Beam knows, by name, and the remaining flags."""
    if not any(flag.startswith("-") for flag in flags):
        return {}, list(flags)  # without the wait for Beam to load
    from apache_beam.options.pipeline_options import PipelineOptions

    if any(flag.startswith("--dask_") for flag in flags):
        from .launch import load_dask_runner

        load_dask_runner()
    # Beam hands out its full parser only this way.
    parsers: list[argparse.ArgumentParser] = []
    defaults = PipelineOptions([]).get_all_options(add_extra_args_fn=parsers.append)
    add_flink_options(parsers[0])
    known, rest = parsers[0].parse_known_args(flags)
    return {name: value for name, value in vars(known).items() if value != defaults.get(name)}, rest
