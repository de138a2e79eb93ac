import pickle
import random
from datetime import timedelta

import pyarrow as pa
import pytest

from newsbeam.core.model import Correction
from newsbeam.core.settings import Settings
from newsbeam.core.stories import Placement, Trace, link, profile
from newsbeam.pipelines.fitting.stories.corpora import profiled_windows
from tests.core.stories.helpers import FERRY, FERRY_AGAIN, START, STRIKE, invented, place, report, stories


@pytest.mark.parametrize("window", ["15m", "6h", "1d", "7d", "all"])
def test_no_window_cuts_a_story(window):
    dispatches = [report("a", FERRY, 23.9), report("b", FERRY_AGAIN, 24.1), report("c", STRIKE, 24.1)]
    assert stories(dispatches, window=window) == [["a", "b"], ["c"]]


def test_a_story_outlasts_a_silence_shorter_than_follow():
    dispatches = [report("a", FERRY), report("b", FERRY, 24 * 4)]
    assert place(dispatches)["b"] == Placement("b", "a", True, None, "a", 1.0)
    assert place(dispatches, follow="3d")["b"] == Placement("b", "b", False, None, "b", 1.0)


def test_a_story_is_named_after_the_first_seen():
    late = report("a", FERRY, 1, seen=START + timedelta(hours=9))
    assert place([late, report("b", FERRY_AGAIN, 2, seen=START + timedelta(hours=3))])["a"].story_id == "b"


def test_later_arrivals_keep_a_story_attached():
    dispatches = [one._replace(seen=one.published) for one in invented(12, 8, days=2)]
    first = place([one for one in dispatches if one.seen < START + timedelta(hours=30)])
    whole = place(dispatches)
    assert any(placement.is_update for placement in first.values())
    assert all(whole[name].story_id == placement.story_id for name, placement in first.items())


@pytest.mark.parametrize("polls_a_day", [24, 200])
def test_no_id_is_renamed_as_a_day_arrives(polls_a_day):
    step = timedelta(days=1) / polls_a_day
    dispatches = [one._replace(seen=START + (one.published - START) // step * step) for one in invented(30, 4)]
    published = set()
    for hours in (6, 12, 18, 24):
        now = place([one for one in dispatches if one.seen < START + timedelta(hours=hours)])
        assert published <= (published := {placement.story_id for placement in now.values()})
    assert len(published) == 30


@pytest.mark.parametrize("hours", [25, 1])
def test_a_late_article_with_an_earlier_date_renames_nothing(hours):
    told = [
        report("b", FERRY, 26, seen=START + timedelta(hours=27)),
        report("d", FERRY_AGAIN, 50, seen=START + timedelta(hours=51)),
    ]
    placed = place([*told, report("a", FERRY_AGAIN, hours, seen=START + timedelta(hours=60))])
    assert placed["b"].story_id == placed["d"].story_id == "b"
    assert placed["a"].story_id == ("b" if hours == 25 else "a")


def test_a_day_that_is_backfilled_passes_its_large_stories_on():
    dispatches = [
        one._replace(seen=START + timedelta(days=9 - (one.published - START).days)) for one in invented(5, 24, days=2)
    ]
    assert list(map(len, stories(dispatches))) == [24] * 5


def test_a_huge_story_keeps_its_id_for_longer_than_follow():
    dispatches = [
        *invented(1, 240, days=12),
        *(one._replace(dispatch_id=f"x{one.dispatch_id}") for one in invented(150, 2, days=12, seed=1)),
    ]
    placed = place(dispatches)
    huge = {placed[f"0-{member}"].story_id for member in range(240)}
    assert sum(placement.story_id in huge for placement in placed.values()) == 240
    assert len(huge) == 1


def test_topics_are_followed_as_stories():
    days = {"a": (FERRY, 0, "Sea"), "b": (STRIKE, 0, "Sea"), "c": (FERRY, 1, "Fog"), "d": (STRIKE, 2, "Sea")}
    days["e"] = (STRIKE, 12, "Sea")
    dispatches = [report(name, text, 24 * day, topic=topic) for name, (text, day, topic) in days.items()]
    assert stories(dispatches, group_by="topic") == [["a", "b", "d"], ["c"], ["e"]]


def test_a_profile_depends_on_its_dispatch_alone():
    dispatches = [report("a", FERRY), report("b", ("", "")), report("c", ("Never", "say not")), *invented(2, 2)]
    singly = pa.concat_tables([profile([one], Settings()) for one in dispatches])
    assert singly.equals(profile(dispatches, Settings()))
    assert profile([], Settings()).schema == singly.schema


@pytest.mark.parametrize("group_by", ["story", "topic"])
def test_row_order_and_saved_traces_change_nothing(group_by):
    settings, saved = Settings(group_by=group_by, follow="2d"), []
    windows = list(profiled_windows(invented(20, 6, days=5), settings))
    for (window, profiles), at_once in zip(windows, link([], windows, settings), strict=True):
        shuffled = profiles.take(random.Random(1).sample(range(len(profiles)), len(profiles)))
        pieces = pa.concat_tables([shuffled.slice(0, 3), shuffled.slice(3)])
        ((trace, placements),) = link(saved, [(window, pieces)], settings)
        saved.append(Trace.from_bytes(window, trace.to_bytes()))
        assert (pickle.loads(pickle.dumps(saved[-1])), placements) == at_once
    assert len(saved) == 5


@pytest.mark.parametrize("seed", range(4))
def test_windows_come_out_the_same_whichever_are_linked_together(seed):
    """With two languages, polls, a late trickle, a correction, and a past that is forgotten on the way."""
    chance, settings = random.Random(seed), Settings(window=("1d", "3h")[seed % 2], follow="1d")
    dispatches = [
        one._replace(
            language=chance.choices(["en", "fr"], [9, 1])[0],
            seen=one.published + timedelta(hours=chance.choices([0, 50], [99, 1])[0]),
        )
        for one in invented(60, 6, days=5)
    ]
    corrections = [Correction(*(one.dispatch_id for one in chance.sample(dispatches, 2)), together=True)]
    windows, alone = list(profiled_windows(dispatches, settings)), []
    for window in windows:
        alone += link([trace for trace, _ in alone], [window], settings, corrections=corrections)

    assert list(link([], windows, settings, corrections=corrections)) == alone
    due = sorted(chance.sample(range(len(windows)), len(windows) * 3 // 4))
    saved = [trace for at, (trace, _) in enumerate(alone) if at not in due]
    again = link(saved, [windows[at] for at in due], settings, corrections=corrections)
    assert list(again) == [alone[at] for at in due]


def test_a_change_fades_from_the_traces():
    def traces(dispatches):
        settings = Settings(follow="1d")
        return [trace.to_bytes() for trace, _ in link([], profiled_windows(dispatches, settings), settings)]

    dispatches = invented(20, 6, days=4)
    before, after = traces(dispatches), traces([*dispatches, report("late", FERRY)])
    assert before[0] != after[0]
    assert before[2:] == after[2:]
