from newsbeam.core.stories import Placement
from tests.core.stories.helpers import FERRY, FERRY_AGAIN, STRIKE, place, report

FRENCH = (
    "Un ferry s'échoue au large de Skarvoy",
    "Le ferry Marisol, avec 212 passagers, s'est échoué près de Skarvoy, selon les garde-côtes du Tellmark.",
)
GERMAN = (
    "Fähre Marisol vor Skarvoy auf Grund",
    "Die Küstenwache von Tellmark hat vor Skarvoy 212 Passagiere der Fähre Marisol an Land gebracht.",
)
CHINESE = ("Marisol号渡轮在Skarvoy搁浅", "Tellmark海岸警卫队表示，212名乘客已全部转移。")
FRENCH_OTHER = ("Le budget de Valbrenne adopté", "Le conseil municipal a voté jeudi une baisse des impôts locaux.")


def test_one_event_has_one_id_in_every_language_and_the_rest_their_own():
    texts = {"a": (FERRY, "en"), "b": (FERRY_AGAIN, "en"), "c": (STRIKE, "en"), "d": (FRENCH, "fr")}
    texts |= {"e": (GERMAN, "de"), "f": (FRENCH_OTHER, "fr")}
    placed = place([report(name, text, language=language, source=name) for name, (text, language) in texts.items()])
    assert [placed[name].story_id for name in "abcdef"] == list("aacdef")
    assert [placed[name].event_id for name in "abcdef"] == list("aacaaf")


def test_a_story_joins_yesterdays_event_and_keeps_it():
    dispatches = [report("z", FERRY, 20), report("b", FRENCH, 26, "fr"), report("c", FRENCH, 24 * 4, "fr")]
    placed = place(dispatches)
    assert placed["b"] == Placement("b", "b", False, None, "z", 1.0)
    assert placed["c"] == Placement("c", "b", True, None, "z", 1.0)


def test_chinese_is_not_joined_by_a_name_and_a_figure():
    assert place([report("a", FERRY), report("b", CHINESE, language="zh")])["b"].event_id == "b"


def test_topics_are_no_events():
    dispatches = [report("a", FERRY, topic="Sea"), report("b", FRENCH, language="fr", topic="Mer")]
    assert place(dispatches, group_by="topic")["b"].event_id == "b"
