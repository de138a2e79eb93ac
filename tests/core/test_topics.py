import pytest

from newsbeam.core.errors import UsageError
from newsbeam.core.model import Dispatch
from newsbeam.core.query import parse_match
from newsbeam.core.topics import assign_topics, mentions, parse_topic


def test_a_rule_has_a_name_phrases_and_exclusions():
    name, query = parse_topic(" Rates = bank rate, Fed ,-river bank,")
    texts = ["the bank rate", "the Fed", "the Fed on a river bank", "a rate at the bank"]
    assert (name, mentions(query, [Dispatch(text=text) for text in texts])) == ("Rates", [True, True, False, False])


@pytest.mark.parametrize("rule", ["", "Rates", "=bank", "Rates=", "Rates=-river", "Rates=bank,-", "Rates=*"])
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(UsageError):
        parse_topic(rule)


@pytest.mark.parametrize(
    ("phrases", "text", "expected"),
    [
        ("oil", "OIL prices", True),
        ("oil", "turmoil and oilseed", False),
        ("etats unis", "Aux États-Unis.", True),
        ("Élysée", "a l'ELYSEE", True),
        ("coeur", "au cœur", True),
        ("caf", "un café", False),
        ("cote d'ivoire", "Côte d’Ivoire", True),
        ("central bank", "the central\u00a0bank's rate", True),
        ("central bank", "it was central\n\nBank shares fell", False),
        ("C++", "written in C++.", True),
        ("C++", "plan C", False),
        ("a.b", "a-b axb", False),
        ("bank,-river bank", "a bank by the river bank", False),
        ("芯片，半导体", "国产半导体产量增长", True),
        ("AI", "发展AI产业", True),
        ("AI", "发展RAID产业", False),
    ],
)
def test_phrases_match_as_whole_words(phrases, text, expected):
    assert mentions(parse_match(phrases), [Dispatch(text=text), Dispatch(title=text), Dispatch()]) == [
        expected,
        expected,
        False,
    ]


def test_topics_come_from_the_record_then_a_rule_then_the_folder():
    dispatches = [
        Dispatch(title="Oil and gas", topic="Own"),
        Dispatch(title="Gas and oil", folder="World"),
        Dispatch(title="Wind", folder="World"),
        Dispatch(title="Wind"),
    ]
    rules = ["Oil=oil", "Gas=gas"]
    assigned = assign_topics(dispatches, rules)
    assert [(one.topic, one.topic_origin) for one in assigned] == [
        ("Own", "record"),
        ("Oil", "named"),
        ("World", "folder"),
        ("Other", "none"),
    ]
    assert assign_topics(assigned, rules) == assigned
    assert [one.topic for one in assign_topics(assigned, [])] == ["Own", "World", "World", "Other"]
