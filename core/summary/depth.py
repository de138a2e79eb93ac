"""How far `coverage` reads into each dispatch: a small story has no use for more than the openings."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..model import Story
from ..settings import Settings
from .members import NEARLY_SURE, originals

WORDS_READ = 150  # of every dispatch, for each unit of depth
UPDATE_DEPTH = 2  # an update's openings may be old news, so it looks as deep as if it had so many more dispatches


def hundreds(settings: Settings) -> float:
    """Of words in a summary, and at least 1. The constants of learned coverage are set for one hundred."""
    return max(1, settings.words / 100)


def depths(stories: Sequence[Story], settings: Settings) -> Floats:
    """By story: the dispatches that are read, for each 100 words of summary."""
    counts = [len(originals(story, NEARLY_SURE)) + UPDATE_DEPTH * story.is_update for story in stories]
    depth: Floats = np.array(counts, float) * hundreds(settings)
    return depth
