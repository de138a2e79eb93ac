import random

import pytest

from newsbeam.core.model import Correction
from tests.core.stories.helpers import FERRY, FERRY_AGAIN, STRIKE, invented, place, report, stories
from tests.core.stories.test_events import FRENCH, FRENCH_OTHER, GERMAN

STRIKE_AGAIN = ("No bread in Orvanne as bakers strike", "Ilse Brandvik's union of bakers is on strike over night pay.")
COMET = ("Comet Haldane visible at dawn", "Astronomers expect its tail to brighten until Sunday.")


def together(first, second):
    return Correction(first, second, together=True)


def apart(first, second):
    return Correction(first, second, together=False)


def day(hours=0, mark=""):
    texts = {"a": FERRY, "b": FERRY_AGAIN, "c": STRIKE, "d": STRIKE_AGAIN, "e": COMET}
    return [report(name + mark, text, hours, source=name) for name, text in texts.items()]


def test_together_joins_two_whole_stories_and_leaves_the_rest():
    before, after = place(day()), place(day(), corrections=[together("d", "b")])
    assert [before[name].story_id for name in "abcde"] == list("aacce")
    assert [after[name].story_id for name in "abcde"] == [after[name].event_id for name in "abcde"] == list("aaaae")
    assert [after[name].belonging for name in "abcde"] == [before[name].belonging for name in "abcde"]


def test_apart_lets_the_others_go_with_the_one_they_resemble():
    longer = (FERRY_AGAIN[0], f"{FERRY_AGAIN[1]} All 40 cars stayed aboard.")
    dispatches = [*day(), report("f", longer, source="f")]
    assert stories(dispatches) == [["a", "b", "f"], ["c", "d"], ["e"]]
    placed = place(dispatches, corrections=[apart("a", "b")])
    assert (
        [placed[name].story_id for name in "abcdef"] == [placed[name].event_id for name in "abcdef"] == list("abcceb")
    )


def test_one_dispatch_is_moved_by_parting_it_and_joining_it():
    assert stories(day(), corrections=[apart("a", "b"), together("b", "c")]) == [["a"], ["b", "c", "d"], ["e"]]


def test_a_parted_copy_is_no_copy():
    dispatches = [report(name, FERRY, hours) for hours, name in enumerate("abc")]
    assert place(dispatches)["b"].duplicate_of == "a"
    placed = place(dispatches, corrections=[apart("a", "b")])
    assert [(placed[name].story_id, placed[name].duplicate_of) for name in "abc"] == [
        ("a", None),
        ("b", None),
        ("a", "a"),
    ]


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        ([together("a", "e"), apart("e", "a")], ["ab", "cd", "e"]),
        ([apart("a", "b"), together("b", "a")], ["ab", "cd", "e"]),
        ([together("a", "e"), together("e", "c"), apart("a", "c")], ["ab", "cde"]),
        ([apart("a", "c"), together("a", "e"), together("e", "c")], ["abcde"]),
        ([apart("a", "a"), together("e", "e"), together("a", "unknown")], ["ab", "cd", "e"]),
    ],
)
def test_the_later_correction_holds(corrections, expected):
    assert list(map("".join, stories(day(), corrections=corrections))) == expected


def test_a_later_dispatch_follows_the_earlier_ones_story_or_leaves_it():
    dispatches = [*day()[:4], report("f", COMET, 50), report("g", STRIKE, 50)]
    before, after = place(dispatches), place(dispatches, corrections=[together("f", "b"), apart("d", "g")])
    assert [(before[name].story_id, before[name].is_update) for name in "fg"] == [("f", False), ("c", True)]
    assert [(after[name].story_id, after[name].is_update) for name in "fg"] == [("a", True), ("g", False)]
    assert [after[name] for name in "abcd"] == [before[name] for name in "abcd"]


@pytest.mark.parametrize("hours", [0, 24, 24 * 5])
def test_two_languages_are_joined_as_events(hours):
    dispatches = [*day(), report("f", FRENCH_OTHER, hours, "fr"), report("g", FRENCH_OTHER, hours + 24, "fr")]
    placed = place(dispatches, corrections=[together("f", "d")])
    assert [(placed[name].story_id, placed[name].event_id) for name in "dfg"] == [("c", "c"), ("f", "c"), ("f", "c")]


@pytest.mark.parametrize("hours", [0, 24])
def test_two_languages_are_parted_as_events_and_stay_so(hours):
    dispatches = [*day(), report("f", FRENCH, hours, "fr"), report("g", GERMAN, hours, "de")]
    dispatches += [report("h", FERRY, 48), report("i", FRENCH, 48, "fr")]
    assert [place(dispatches)[name].event_id for name in "afghi"] == list("aaaaa")
    placed = place(dispatches, corrections=[apart("b", "f")])
    assert [placed[name].event_id for name in "afhi"] == list("afaf")


@pytest.mark.parametrize("seed", range(8))
def test_any_corrections_that_agree_all_hold(seed):
    draw = random.Random(seed)
    dispatches = invented(9, 10, days=3)
    named = draw.sample(dispatches[:50], 16)
    side = {one: draw.randrange(4) for one in named}
    pairs = [draw.sample(named, 2) for _ in range(14)]
    corrections = [Correction(one.dispatch_id, other.dispatch_id, side[one] == side[other]) for one, other in pairs]
    before, after = place(dispatches), place(dispatches, corrections=corrections)
    for one, other in pairs:
        first, second = after[one.dispatch_id], after[other.dispatch_id]
        assert (first.story_id == second.story_id) == (first.event_id == second.event_id) == (side[one] == side[other])
    assert all(after[one.dispatch_id].story_id == before[one.dispatch_id].story_id for one in dispatches[50:])
