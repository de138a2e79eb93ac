"""Reading a corpus of topics with reference summaries."""

import json

from ..core.errors import InputError
from ..core.evaluation.corpus import CorpusTopic, topic_of
from ..core.intake.sniff import decompressed
from ..transforms.io import files


def read_corpus(path: str) -> list[CorpusTopic]:
    """JSON Lines, gzipped or not, with a topic a line."""
    if (data := files.read(path)) is None:
        raise InputError(f"{path}: there is no such file")
    topics, place = [], path
    try:
        for number, line in enumerate(decompressed(data).splitlines(), 1):
            place = f"{path}, line {number}"
            if line.strip():
                topics.append(topic_of(json.loads(line)))
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None
    if not topics:
        raise InputError(f"{path}: it holds no topic")
    return topics
