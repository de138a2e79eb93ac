"""What comparing the outlets shows: who was first, what is rising, and where figures differ."""

import pytest

from tests.pipelines.digest.helpers import report, row, save, shown_stories, source

TEXT = "A bus left the road near Vellmar bridge and fell into the Oster river"
ENDINGS = [", the police said.", " during heavy rain, according to rescuers.", " on its way to the harbour market."]


@pytest.fixture
def story(add, newsbeam, store):
    """The one story that some reports make. Each is an hour and a title."""

    def tell(*reports, **fields):
        add([report(f"r{n}", hour, title, TEXT + ENDINGS[n], **fields) for n, (hour, title) in enumerate(reports)])
        [found] = shown_stories(newsbeam("digest", store, "--format", "json"))
        return found

    return tell


def test_the_first_report_and_differing_tolls_are_cited_in_every_form(story, newsbeam, store):
    titles = ["Vellmar bus crash kills 12 people", "Bus crash near Vellmar kills 15"]
    found = story((9, titles[0]), (9.15, titles[1]))
    assert (found["first_report"]["source"], found["first_report"]["next"]["source"]) == ("r0.example", "r1.example")
    [differing] = found["disagreements"]
    claims = [(it["figure"], it["text"], it["url"]) for it in differing["claims"]]
    assert claims == [(12, titles[0], "https://r0.example/r0"), (15, titles[1], "https://r1.example/r1")]
    for format in ("text", "markdown", "html", "atom"):
        out = newsbeam("digest", store, "--format", format).out
        assert all(part in out for part in ["First reported by", "9 minutes before", "different figures", *titles])


def test_counts_of_one_thing_in_the_same_words_may_differ_too(story):
    found = story((9, "Vellmar bus crash closes 14 roads"), (9.1, "Bus crash in Vellmar closes 23 roads"))
    assert [one["matter"] for one in found["disagreements"]] == ["roads"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((9, "Vellmar bus crash kills 12"), (12, "Bus crash near Vellmar kills 15")),  # the toll rose
        ((9, "Vellmar bus crash kills 12"), (9.4, "Bus crash near Vellmar kills 15")),
        ((9, "Vellmar bus crash kills over 50"), (9.1, "Bus crash near Vellmar kills 63")),
        ((9, "Vellmar bus crash kills 12"), (9.1, "Bus crash near Vellmar kills twelve")),
        ((9, "Vellmar bus crash kills more than 100"), (9.1, "Bus crash near Vellmar kills 104")),
        ((9, "Vellmar bus crash kills 12"), (9.1, "Bus crash near Vellmar injures 15")),
        ((9, "Vellmar bus crash kills 12"), (9.1, "Vellmar bus crash kills 3 children among 12 victims")),
        ((9, "Vellmar bus crash kills 12 from Orlaine"), (9.1, "Vellmar bus crash kills 3 from Kestrand")),
        ((0, "Vellmar bus crash kills 12"), (0, "Bus crash near Vellmar kills 15")),  # days without a time
    ],
)
def test_a_disagreement_that_is_not_sure_is_not_shown(story, first, second):
    assert story(first, second)["disagreements"] == []


@pytest.mark.parametrize(("last", "is_shown"), [(15, True), (21, False)])
def test_a_lower_toll_after_a_higher_one_differs_until_both_are_passed(story, last, is_shown):
    titles = ["Vellmar bus crash kills 15", "Bus crash near Vellmar kills 12", f"Crash of Vellmar bus kills {last}"]
    assert bool(story(*zip([9, 9.4, 14], titles, strict=True))["disagreements"]) == is_shown


def test_one_outlet_neither_disagrees_with_itself_nor_beats_itself(story):
    found = story((9, "Vellmar bus crash kills 12"), (9.2, "Bus crash near Vellmar kills 15"), source="Courier")
    assert (found["disagreements"], found["first_report"]) == ([], None)


@pytest.mark.parametrize("hours", [(9, 9), (0, 9)])
def test_a_tie_or_a_day_without_a_time_has_no_first(story, hours):
    assert story((hours[0], "Bus crash at Vellmar"), (hours[1], "Vellmar bus crashes"))["first_report"] is None


def test_a_story_that_began_before_the_span_has_no_first(newsbeam, store):
    save(store, [row("fire", source("a", 1)), row("fire", source("b", 57), source("c", 58), is_update=True)])
    firsts = [shown_stories(newsbeam("digest", store, "--last", last, "--format", "json"))[0] for last in ("1d", "7d")]
    assert [one["first_report"] and one["first_report"]["source"] for one in firsts] == [None, "a.example"]


def test_a_story_rises_when_its_outlets_double(newsbeam, store):
    def days(name, before, after):
        earlier = [row(name, *(source(f"{name}{n}", 30) for n in range(before)))] if before else []
        return [*earlier, row(name, *(source(f"{name}x{n}", 55 + n) for n in range(after)), is_update=bool(before))]

    save(store, [*days("up", 2, 4), *days("flat", 3, 4), *days("small", 1, 2), *days("new", 0, 4)])
    stories = shown_stories(newsbeam("digest", store, "--format", "json"))
    rising = {one["story_id"]: one["rising"] for one in stories if one["rising"]}
    assert rising == {
        "up": {"hours": 6, "outlets": 4, "outlets_before": 2, "dispatch_ids": [f"upx{n}" for n in range(4)]}
    }
    assert "Rising: 4 outlets in 6 hours, after 2 in the day before" in newsbeam("digest", store).out
    assert "Rising" not in newsbeam("digest", store, "--mute", "upx0.example").out
