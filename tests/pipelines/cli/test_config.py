import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newsbeam.core import Settings, UsageError
from tests.news import NOW, record, table, write_records


def test_a_toml_file_holds_feeds_topics_and_options_and_flags_override_it(newsbeam, tmp_path):
    write_records(tmp_path / "ferry.jsonl", [record("a")])
    library = record("b", title="Library reopens", text="The roof is mended.", published="2031-03-03 09:00")
    write_records(tmp_path / "town.jsonl", [library])
    (tmp_path / "job.toml").write_text(
        f"""
        output = "news"
        now = {NOW}
        words = 40
        group-by = "topic"
        strict = true
        feeds = ["ferry.jsonl", {{ url = "town.jsonl", topic = "Town", timezone = "Asia/Tokyo" }}]
        topics.Transport = ["ferry", "-cruise"]
        beam.runner = "DirectRunner"
        """
    )
    assert newsbeam("run", "--config", tmp_path / "job.toml", "--words", "30").status == 0
    saved = json.loads((tmp_path / "news" / "_store.json").read_text())["settings"]
    assert (saved["words"], saved["group_by"]) == (30, "topic")
    found = {row["topic"]: row["published"].hour for row in table(tmp_path / "news", "dispatches")}
    assert found == {"Transport": 9, "Town": 0}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("wrods = 5", "'wrods' (did you mean 'words'?)"),
        ('feeds = [{ url = "a.xml", timezon = "UTC" }]', "'timezon'"),
        ("feeds = [3]", "feeds"),
        ('words = "many"', "words"),
        ("words = false", "words"),
        ('strict = "yes"', "strict"),
        ("beam.runer = 'x'", "runer"),
        ("words = ", "line 1"),
    ],
)
def test_a_fault_in_the_file_is_named(newsbeam, tmp_path, store, text, named):
    (tmp_path / "job.toml").write_text(text + "\n")
    done = newsbeam("run", "--config", tmp_path / "job.toml", "--output", store)
    assert done.status == 2
    assert "job.toml" in done.err
    assert named in done.err


@settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["window", "timezone", "day_starts", "follow", "weights", "topics"]),
    st.text(max_size=12) | st.text("0123456789:smhdwy=,-./e\0 ", max_size=12),
)
def test_any_text_is_a_setting_with_one_spelling_or_a_usage_error(name, text):
    try:
        accepted = Settings(**{name: text})
    except UsageError as error:
        assert name.replace("_", "-") in str(error)
    else:
        assert Settings(**{name: getattr(accepted, name)}) == accepted
