from datetime import timedelta

import pytest

from tests.core.stories.helpers import FERRY, FERRY_AGAIN, START, STRIKE, invented, place, report, stories

FRENCH = (
    ("Un incendie ravage la scierie de Valbrenne", "La scierie de Valbrenne a brûlé dans la nuit, selon les pompiers."),
    ("Valbrenne : la scierie détruite par un incendie", "Les pompiers ont lutté toute la nuit contre les flammes."),
    ("Les boulangers d'Orvanne en grève", "Ils réclament une prime pour le travail du dimanche."),
)
CHINESE = (
    ("青岚港渡轮浓雾中搁浅", "一艘渡轮在青岚港外因浓雾搁浅，海事部门派出救生艇转移全部乘客。"),
    ("搁浅渡轮乘客全部转移", "青岚港海事部门表示，救生艇已将搁浅渡轮上的乘客送上岸，事发时海面有浓雾。"),
    ("面包师因夜班工资罢工", "工会表示，多家面包店当天停止营业，劳资双方将继续谈判。"),
)
GERMAN = (
    ("Fähre vor Skarvoy auf Grund gelaufen", "Die Fähre Marisol lief im Nebel vor Skarvoy auf Grund."),
    ("Passagiere von Fähre Marisol gerettet", "Vor Skarvoy ist die Fähre im Nebel auf Grund gelaufen."),
    ("Bäcker streiken in Orvanne", "Die Gewerkschaft fordert höhere Löhne für Nachtarbeit."),
)


@pytest.mark.parametrize(
    ("language", "texts"), [("en", (FERRY, FERRY_AGAIN, STRIKE)), ("fr", FRENCH), ("zh", CHINESE), ("de", GERMAN)]
)
def test_two_reports_of_one_event_make_one_story(language, texts):
    dispatches = [report(name, text, language=language) for name, text in zip("abc", texts, strict=True)]
    assert stories(dispatches) == [["a", "b"], ["c"]]


def test_events_told_from_one_template_stay_apart():
    firms = ["Korvex", "Halbrund", "Tessaly", "Moravane", "Quillon", "Dravik"]
    text = "{0} Corp said net profit for the third quarter rose to {1} mln dlrs, on sales of {2} mln dlrs."
    dispatches = [
        report(firm, (f"{firm} Corp third quarter profit rises", text.format(firm, 11 + number, 140 + number)))
        for number, firm in enumerate(firms)
    ]
    assert stories(dispatches) == [[firm] for firm in sorted(firms)]


def test_two_shootings_stay_apart():
    text = (
        "Police in {0} said a {1}-year-old man was shot on {2} Street late on Tuesday. Officers found {3} with several "
        "gunshot wounds. No arrests have been made, and detectives asked witnesses to come forward."
    )
    cases = [("Orvanne", 24, "Elm", "Marek Dossel"), ("Tellmark", 31, "Quay", "Ansel Wirrick")]
    dispatches = [report(case[0], (f"Man shot in {case[0]}", text.format(*case))) for case in cases]
    assert stories(dispatches) == [["Orvanne"], ["Tellmark"]]


def test_a_roundup_does_not_join_its_two_subjects():
    roundup = (f"{FERRY_AGAIN[0]}. And, {STRIKE[0]}", f"{FERRY_AGAIN[1]} {STRIKE[1]}")
    again = ("No bread in Orvanne as bakers strike", "Ilse Brandvik's union of bakers is on strike over night pay.")
    texts = {"ferry1": FERRY, "ferry2": FERRY_AGAIN, "strike1": STRIKE, "strike2": again, "roundup": roundup}
    found = stories([report(name, text) for name, text in texts.items()])
    assert sorted([name for name in story if name != "roundup"] for story in found) == [
        ["ferry1", "ferry2"],
        ["strike1", "strike2"],
    ]


@pytest.mark.parametrize(("count", "size"), [(400, 5), (40, 60), (3, 700)])
def test_a_crowded_window_neither_chains_nor_shatters(count, size):
    expected = sorted(sorted(f"{story}-{member}" for member in range(size)) for story in range(count))
    assert stories(invented(count, size)) == expected


def test_a_big_story_that_arrives_hour_by_hour_is_one():
    dispatches = [
        one._replace(seen=one.published.replace(minute=0, second=0, microsecond=0)) for one in invented(3, 700)
    ]
    assert list(map(len, stories(dispatches))) == [700] * 3


@pytest.mark.parametrize("polled", [False, True])
def test_thousands_of_versions_with_other_figures_are_one_story(polled):
    versions = [
        report(
            str(number),
            (f"{FERRY[0]}: {number} rescued", FERRY[1].replace("212", str(9000 - number))),
            number / 100,
            seen=START + timedelta(hours=number // 100 * polled),
        )
        for number in range(2000)
    ]
    assert sorted(map(len, stories([*versions, report("strike", STRIKE)]))) == [1, 2000]


@pytest.mark.parametrize("group_by", ["story", "topic"])
def test_dispatches_without_a_term_are_placed(group_by):
    texts = [("", ""), ("The", "of it"), ("?!", "…")]
    dispatches = [
        report(f"{day}{number}", text, 24 * day, topic=f"{day}{number}")
        for day in range(2)
        for number, text in enumerate(texts)
    ]
    assert len(stories([*dispatches, report("ferry", FERRY, 48)], group_by=group_by)) == 7


@pytest.mark.parametrize("hours", [1, 25])
@pytest.mark.parametrize("town", ["Orvanne", "Port Orvanne"])
def test_one_shared_name_and_a_stray_word_make_no_story(town, hours):
    football = (f"{town} reach their first cup final", f"Two goals gave {town} victory before a full stadium.")
    strike = (f"Bakers strike in {town}", f"Shops across {town} had no bread, and the union wants full pay.")
    assert stories([report("football", football), report("strike", strike, hours)]) == [["football"], ["strike"]]


def test_a_chinese_name_cut_into_characters_is_one_name():
    library = ("岫澧图书馆延长借阅期限", "岫澧图书馆宣布，读者借书可保留两个月。")
    race = ("岫澧马拉松鸣枪起跑", "上万名选手沿岫澧河岸奔跑。")
    assert stories([report("a", library, language="zh"), report("b", race, language="zh")]) == [["a"], ["b"]]


def test_a_member_that_tells_two_stories_belongs_less():
    roundup = (f"{FERRY_AGAIN[0]}. And, {STRIKE[0]}", f"{FERRY_AGAIN[1]} {STRIKE[1]}")
    third = ("Skarvoy ferry aground in fog", "The Marisol is stuck off Skarvoy, and its 212 passengers are ashore.")
    texts = {"a": FERRY, "b": FERRY_AGAIN, "c": third, "roundup": roundup}
    placed = place([report(name, text, source=name) for name, text in texts.items()])
    assert len({placement.story_id for placement in placed.values()}) == 1
    assert placed.pop("roundup").belonging < min(placement.belonging for placement in placed.values())
