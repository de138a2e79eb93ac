"""How far `coverage` reads into each dispatch: a small story needs only the openings, and a large one has enough."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..model import Story
from ..settings import Settings

WORDS_READ = 150  # of every dispatch, for each unit of depth
MOST_READ = 12_000  # words of a story, for each 100 words of summary
UPDATE_DEPTH = 2  # an update's openings may be old news, so it looks as deep as if it had so many more dispatches


def hundreds(settings: Settings) -> float:
    """Of words in a summary, and at least 1. The constants of learned coverage are set for one hundred."""
    return max(1, settings.words / 100)


def depths(stories: Sequence[Story], story_of_dispatch: Ints, settings: Settings) -> Floats:
    """By story: the dispatches that are read, for each 100 words of summary."""
    is_update = np.array([story.is_update for story in stories])
    depth: Floats = (np.bincount(story_of_dispatch) + UPDATE_DEPTH * is_update) * float(hundreds(settings))
    return depth


def words_read(stories: Sequence[Story], story_of_dispatch: Ints, settings: Settings) -> Floats:
    """By story: of each of its dispatches. However many they are, each has its opening read."""
    share = np.maximum(MOST_READ * hundreds(settings) / np.bincount(story_of_dispatch), WORDS_READ)
    words: Floats = np.minimum(WORDS_READ * depths(stories, story_of_dispatch, settings), share)
    return words
