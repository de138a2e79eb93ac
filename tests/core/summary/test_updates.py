import pytest

from newsbeam.core.settings import METHODS, Settings
from newsbeam.core.summary import summarize_stories
from tests.core.summary.helpers import dispatch, story, texts

OLD = "Ferry crews in Port Oster went on strike over pay, halting crossings to Vellmar Island."
REWORDED = "Crews of the Port Oster ferry are on strike over pay, halting all Vellmar Island crossings."
NEW = "The harbour authority offered a bonus to end the dispute."
pytestmark = pytest.mark.parametrize("method", METHODS)


def second_summary(method, first, second, day=1, name="story"):
    days = [story(dispatch(*first)), story(dispatch(*second), day=day, name=name)]
    return texts(summarize_stories(days, Settings(method=method))[1][1])


@pytest.mark.parametrize("again", [OLD, REWORDED])
def test_an_update_leaves_out_what_was_told(method, again):
    assert second_summary(method, [OLD], [again, NEW]) == [NEW]


def test_with_nothing_new_it_says_one_thing_again(method):
    assert len(second_summary(method, [OLD, NEW], [OLD, NEW])) == 1


def test_a_story_forgets_after_follow_and_knows_nothing_of_others(method):
    assert OLD in second_summary(method, [OLD], [OLD, NEW], day=9)
    assert OLD in second_summary(method, [OLD], [OLD, NEW], name="another")


def test_a_new_figure_is_news(method):
    earlier, later = (f"The ferry strike has stranded {count} passengers in Port Oster." for count in (200, 900))
    assert later in second_summary(method, [earlier], [later, NEW])


def test_later_windows_in_the_carry_are_not_remembered(method):
    settings = Settings(method=method)
    carry, _ = summarize_stories([story(dispatch(OLD), day=2)], settings)
    assert OLD in texts(summarize_stories([story(dispatch(OLD, NEW), day=1)], settings, carry)[1][0])
