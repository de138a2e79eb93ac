"""The browser tests put these same cases to the site's search."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core import Dispatch, UsageError
from newsbeam.core.query import parse_match, parse_query
from newsbeam.core.topics import mentions

TEXTS = [
    "Orlaine resumes nuclear talks.",
    "Nuclear waste reaches ORLAINE's port, and oil too.",
    "Le CŒUR de l’Élysée bat à Saint-Étienne.",
    "Orlainese poets talk of the Straße and a ﬁeld.",
    "国产半导体产量增长，发展AI产业。",
    "Written in C++ for Marks & Spencer™, she said.",
    "It was nuclear\n\nTalks followed the oil strike.",
]
ANSWERS = {
    "orlaine": [0, 1],
    "orlaine nuclear": [0, 1],
    "orlaine AND nuclear": [0, 1],
    "orlaine and nuclear": [0, 1],
    "and": [1, 3],
    '"nuclear talks"': [0],
    "“nuclear talks”": [0],
    "« nuclear talks »": [0],
    "nuclear talks": [0, 6],
    "orlain*": [0, 1, 3],
    '"nuclear ta*"': [0],
    '"nuclear wa"*': [1],
    "orlaine -oil": [0],
    "-oil orlaine": [0],
    "orlaine NOT oil": [0],
    "orlaine AND NOT oil": [0],
    'nuclear -"oil strike"': [0, 1],
    "poets OR waste": [1, 3],
    "poets OR orlaine talks": [0, 3],
    "(poets OR orlaine) talk*": [0, 3],
    "waste OR talks -oil": [0],
    "waste OR talks NOT oil": [0, 1],
    "nuclear -(waste OR strike)": [0],
    "nuclear talks, poets": [0, 3],
    "nuclear, -oil strike,": [0, 1],
    "poet*, waste": [1, 3],
    "coeur elysee": [2],
    "SAINT-ETIENNE": [2],
    "strasse field": [3],
    "半导体": [4],
    "芯片，半导体": [4],
    "AI": [4],
    "C++": [5],
    "marks & spencer": [5],
    "marks - spencer": [5],
    "lain": [],
}
WRONG = [
    '"open',
    "orlaine AND",
    "OR oil",
    "(oil",
    "oil)",
    "-oil",
    "NOT oil",
    "*",
    '""',
    "oil AND AND gas",
    "oil (-gas)",
]


def answers(query):
    return [at for at, found in enumerate(mentions(query, [Dispatch(text=text) for text in TEXTS])) if found]


@pytest.mark.parametrize("text", ANSWERS)
def test_a_query_finds_its_texts(text):
    assert answers(parse_query(text)) == ANSWERS[text]


@pytest.mark.parametrize("text", [*WRONG, "", "(" * 500 + "oil" + ")" * 500])
def test_a_wrong_query_is_refused_rather_than_finding_nothing(text):
    with pytest.raises(UsageError):
        parse_query(text)


def test_match_differs_only_in_taking_plain_words_as_a_phrase():
    differing = {text for text in ANSWERS if answers(parse_match(text)) != ANSWERS[text]}
    plain = {
        "orlaine nuclear",
        "orlaine and nuclear",
        "nuclear talks",
        "coeur elysee",
        "strasse field",
        "marks - spencer",
    }
    assert differing == plain
    assert answers(parse_match("nuclear talks")) == ANSWERS['"nuclear talks"']


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"a\"()-*, \\'é™\u0301半", "AND", "OR", "NOT", "oil"]), max_size=8).map("".join))
def test_any_text_is_a_query_or_is_refused(text):
    for parse in (parse_query, parse_match):
        try:
            assert set(answers(parse(text))) <= set(range(len(TEXTS)))
        except UsageError as error:
            assert str(error)
