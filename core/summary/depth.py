"""How far `coverage` reads into each dispatch: a small story has no use for more than the openings."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..model import Story
from ..settings import Settings

WORDS_READ = 150  # of every dispatch, for each unit of depth
UPDATE_DEPTH = 2  # an update's openings may be old news, so it looks as deep as if it had so many more dispatches


def hundreds(settings: Settings) -> float:
    """Of words in a summary, and at least 1. The constants of learned coverage are set for one hundred."""
    return max(1, settings.words / 100)


def depths(stories: Sequence[Story], story_of_dispatch: Ints, settings: Settings) -> Floats:
    """By story: the dispatches that are read, for each 100 words of summary."""
    is_update = np.array([story.is_update for story in stories])
    depth: Floats = (np.bincount(story_of_dispatch) + UPDATE_DEPTH * is_update) * float(hundreds(settings))
    return depth
