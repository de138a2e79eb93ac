import pytest

from tests.core.stories.helpers import FERRY, FERRY_AGAIN, place, report

TITLE, TEXT = FERRY


def original_of(later, earlier=FERRY, language="en"):
    return place([report("a", earlier, 1, language), report("b", later, 2, language)])["b"].duplicate_of


@pytest.mark.parametrize(
    "later",
    [
        FERRY,
        (TITLE.upper(), TEXT),
        ("Skarvoy ferry aground in fog", TEXT),
        (TITLE, "SKARVOY (Northwire) - " + TEXT),
        (TITLE, TEXT.replace("thick", "dense").replace("inspect", "examine")),
        (TITLE, TEXT.removesuffix(" The captain was not injured.")),
    ],
)
def test_a_lightly_edited_copy_is_folded(later):
    assert original_of(later) == "a"


@pytest.mark.parametrize(
    "later",
    [
        FERRY_AGAIN,
        (TITLE, TEXT.replace("212", "240")),
        (TITLE + ", 3 missing", TEXT),
        (TITLE, TEXT.replace("was not injured", "was injured")),
        (TITLE, TEXT.replace("will inspect", "will not inspect")),
        (TITLE, TEXT.replace("Marisol", "Corvina")),
        (TITLE, TEXT + " Two deckhands died."),
        ("Bakers strike over night pay", TEXT),
    ],
)
def test_a_report_with_other_facts_is_not_hidden(later):
    assert original_of(later) is None


def test_a_figure_changed_deep_in_a_long_text_is_not_hidden():
    long = TEXT * 20 + " Repairs will cost {} million."
    assert original_of((TITLE, long.format(4)), (TITLE, long.format(4))) == "a"
    assert original_of((TITLE, long.format(9)), (TITLE, long.format(4))) is None


@pytest.mark.parametrize("window", ["1d", "7d"])
def test_market_wraps_with_other_figures_are_no_copies(window):
    text = (
        "The Tellmark share index closed at {} points, up {} percent, as banks and shipping firms led a quiet session. "
        "Dealers said investors were waiting for the central bank's next meeting, and volume was thin."
    )
    closes = [("4,102", "0.4"), ("4,118", "0.4"), ("4,118", "0.1"), ("4,131", "0.3")]
    wraps = [
        report(str(number), ("Tellmark shares close higher", text.format(*close)), 12 * number)
        for number, close in enumerate(closes)
    ]
    assert [one.duplicate_of for one in place(wraps, window=window).values()] == [None] * len(closes)


def test_chinese_numerals_are_figures():
    title, text = "青岚港渡轮搁浅", "一艘渡轮在青岚港外因浓雾搁浅，造成{}人受伤，海事部门派出救生艇转移全部乘客。"
    assert original_of((title, text.format("三")), (title, text.format("三")), "zh") == "a"
    assert original_of((title, text.format("五")), (title, text.format("三")), "zh") is None


def test_many_copies_all_name_the_first():
    placed = place([report(f"{number:03}", FERRY, number / 100) for number in range(300)])
    assert placed.pop("000").duplicate_of is None
    assert {(one.story_id, one.duplicate_of) for one in placed.values()} == {("000", "000")}


def test_copies_are_folded_within_a_topic_only():
    dispatches = [report(name, FERRY, topic=topic) for name, topic in zip("abc", ["Sea", "Sea", "Fog"], strict=True)]
    placed = place(dispatches, group_by="topic")
    assert [placed[name].duplicate_of for name in "abc"] == [None, "a", None]
