import subprocess
import sys
from datetime import date

import pytest

from newsbeam.core import Dispatch, InputError, summarize
from tests.news import made_up_records, record, table


def test_it_gives_the_summary_that_a_run_gives(add, store):
    records = made_up_records(3, stories=1)
    add(records, "--window", "all", "--group-by", "topic", "--words", "40")
    assert [summarize(records, words=40).summary] == [row["summary"] for row in table(store, "summaries")]


def test_dates_are_kept_and_counted_from():
    summary = summarize([record("a", text="The ferry to Vellmar Island sailed again yesterday after a long strike.")])
    assert (summary.window_start.date(), summary.sentences[0].event_date) == (date(2031, 3, 3), date(2031, 3, 2))


def test_a_text_is_enough():
    summary = summarize([Dispatch(text="The ferry to Vellmar Island sailed again on Monday after a week of strikes.")])
    [sentence] = summary.sentences
    assert (summary.language, sentence.position, sentence.event_date) == ("en", 0, None)


def test_dispatches_of_several_topics_and_languages_are_all_listed():
    summary = summarize([record("a", topic="Ships"), record("b", topic="Pay"), {"title": "渡轮今天恢复运行"}])
    assert len(summary.sources) == 3


@pytest.mark.parametrize("dispatches", [[], [Dispatch()]])
def test_nothing_to_summarize_is_an_error(dispatches):
    with pytest.raises(InputError):
        summarize(dispatches)


def test_it_does_not_import_beam():
    program = (
        "import sys, newsbeam.core as c; c.summarize([{'title': 'Ferry sails'}]); print('apache_beam' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
