"""Which of a story's dispatches may speak for it."""

from ..model import Dispatch, Story

NEARLY_SURE = 0.4  # a member that belongs less is listed among the sources, but never read


def originals(story: Story, least: float) -> list[tuple[Dispatch, float]]:
    """The dispatches that are no copies and belong at least so surely, each with its degree of belonging."""
    belonging = story.belonging or [1.0] * len(story.dispatches)
    return [
        (dispatch, degree)
        for dispatch, original, degree in zip(story.dispatches, story.duplicate_of, belonging, strict=True)
        if original is None and degree >= least
    ]
