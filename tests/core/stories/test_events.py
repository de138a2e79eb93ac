import pytest

from newsbeam.core.settings import Settings
from newsbeam.core.stories import Placement, profile
from newsbeam.core.stories.profiles import by_language
from newsbeam.core.stories.spellings import spellings_of
from newsbeam.core.stories.weighing import unweighed
from newsbeam.core.text.words import analyse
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


def test_one_shared_name_does_not_join_a_story_to_an_event():
    train = ("Night train to Skarvoy returns", "Sleeper cars will run to Skarvoy three times a week from June.")
    texts = {"a": (FERRY, "en"), "b": (train, "en"), "c": (FRENCH, "fr"), "d": (STRIKE, "en")}
    placed = place([report(name, text, language=language, source=name) for name, (text, language) in texts.items()])
    assert [placed[name].event_id for name in "abc"] == list("aba")


@pytest.mark.parametrize(
    ("language", "word", "english"),
    [
        ("de", "Selenskyj", "Zelensky"),
        ("fr", "pompiers", "firefighter"),
        ("es", "aranceles", "tariffs"),
        ("de", "Drohnenabwehr", "drone"),
        ("de", "Riesenlawine", "avalanche"),
    ],
)
def test_a_word_is_known_by_its_sound_its_translation_or_its_part(language, word, english):
    own, other = spellings_of(analyse([english, "bakery"], "en"), "en")
    assert other != spellings_of(analyse([word], language), language).item() == own


def test_a_field_is_known_in_every_language():
    texts = {"en": "The referee stopped the match", "fr": "L'arbitre arrête le match", "de": "Das Budget der Stadt"}
    dispatches = [report(language, (text, ""), language=language) for language, text in texts.items()]
    fields = {one.language: unweighed(one).fields for one in by_language(profile(dispatches, Settings()))}
    assert min(fields["en"]["sport"], fields["fr"]["sport"]) > 0.5
    assert fields["de"]["sport"] == fields["en"]["war"] == 0
