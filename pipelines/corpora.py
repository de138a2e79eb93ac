"""Reading corpora, for evaluating and fitting."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from ..core.errors import InputError
from ..core.evaluation.corpus import CorpusTopic, topic_of
from ..transforms.io.sources.streams import read_lines

Row = TypeVar("Row")


def read_corpus(path: str) -> list[CorpusTopic]:
    return read_json_lines(path, topic_of)


def read_json_lines(path: str, parse: Callable[[Any], Row]) -> list[Row]:
    """The file may be gzipped."""
    rows, place = [], path
    try:
        for number, line in enumerate(read_lines(path), 1):
            place = f"{path}, line {number}"
            rows += [parse(json.loads(line))] if line.strip() else []
    except (InputError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None
    if not rows:
        raise InputError(f"{path}: it is empty")
    return rows
