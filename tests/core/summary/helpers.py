"""Stories written in a line, and the stages run as far as a test needs."""

from datetime import timedelta

from newsbeam.core.model import Dispatch, Story, Window
from newsbeam.core.settings import Settings
from newsbeam.core.summary import summarize_stories
from tests.news import START


def dispatch(*sentences, title="", hour=0, **fields):
    return Dispatch(title=title, text="\n\n".join(sentences), published=START + timedelta(hours=hour), **fields)


def story(*dispatches, day=0, name="story", language="en", copies=None, belonging=()):
    members = [one._replace(dispatch_id=f"{name}-{day}-{at}", language=language) for at, one in enumerate(dispatches)]
    window = Window(START + timedelta(day), START + timedelta(day + 1))
    return Story(window, name, language, day > 0, members, copies or [None] * len(members), belonging)


def summary_of(*dispatches, language="en", **settings):
    return summarize_stories([story(*dispatches, language=language)], Settings(**settings))[1][0]


def texts(summary):
    return [sentence.text for sentence in summary.sentences]
