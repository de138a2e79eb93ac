from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core import Dispatch, Story
from newsbeam.core.summary.sentences import Flaw, split_sentences
from newsbeam.core.windows import ALL_TIME

PLAIN = "Ferry crews in Port Oster went on strike over pay."
FRENCH = "Les marins de Port-Oster ont cessé le travail."
CHINESE = "奥斯特港的渡轮船员因薪资问题举行罢工。"


def story(*dispatches, language="en", copies=None):
    return Story(ALL_TIME, "id", language, False, dispatches, copies or [None] * len(dispatches))


def split(text="", language="en", **fields):
    return split_sentences([story(Dispatch(text=text, **fields), language=language)])


def flaws(text, language="en", **fields):
    return [Flaw(int(found)) for found in split(text, language, **fields).flaws]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Sgt. Ida Roe met Mr. J. Tull at 5 p.m. Tuesday in the U.S.", "The talks failed."]),
        ("en", ["The board may 1) raise fares, or 2) Cut sailings.", "It must choose."]),
        ("en", ["Oster Corp. said it lost $3.5 million.", "Shares fell."]),
        ("en", ["“We stay. We fight,” Roe said.", "Tull left."]),
        ("en", ["“Who pays?” Roe asked.", "Nobody knew."]),
        ("fr", ["M. Roux et J.-L. Perrin ont signé.", "« Enfin ! », a dit Mme Roux.", "La grève cesse."]),
        ("de", ["Die Fähre fährt ab dem 3. März wieder.", "Dr. Roth ist froh."]),
        ("zh", ["他写了《船还开吗？》一书。", "船长说：“今天不开。”", "票价涨了3.5元！"]),
        ("hi", ["नाव आज नहीं चली।", "लोग घर लौट गए।"]),
        ("xx", ["Nav ne plovi danas.", "Ljudi idu kuci."]),
    ],
)
def test_boundaries(language, sentences):
    assert split(("" if language == "zh" else " ").join(sentences), language).text == sentences


def test_an_opening_quote_mark_stays_with_its_sentence():
    sentences = ["“We stay,” said Roe.", "“Nobody leaves the quay."]
    assert split(" ".join(sentences)).text == sentences


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n", "\n \n"])
def test_sentences_without_a_full_stop_are_told_apart(gap):
    lines = ["Ferry crews walk out over pay", "Islanders stock up on bread"]
    assert split(gap.join(lines)).text == lines


def test_hard_wrapped_lines_are_one_sentence():
    first = (
        "The harbour board of Port Oster voted to\nraise fares, according to its chair, Mr.\nTull of Vellmar\nIsland."
    )
    found = split(f"{first} Crews\nobjected.")
    assert found.text == [first, "Crews\nobjected."]
    assert list(found.length) == [19, 2]


@pytest.mark.parametrize(
    ("language", "opening", "rest"),
    [
        *(
            ("en", opening, PLAIN)
            for opening in [
                "OSTER (Reuters) - ",
                "PORT OSTER, Vellmar (AP) _ ",
                "EL OSTER, N.C. -- ",
                "OSTER, March 3 (Xinhua) -- ",
                "Oster (CNN)",
                "Port Oster — ",
                "[Oster Courier] Oster -- ",
                "By Ida Roe - ",
                "OSTER (AP) -\n\n",
                "However, ",
                "OSTER — But ",
            ]
        ),
        ("fr", "REPORTAGE - ", FRENCH),
        ("fr", "OSTER (AFP) – ", FRENCH),
        ("zh", "海港社奥斯特3月3日电（记者林舟）", CHINESE),
        ("zh", "海港晚报讯 ", CHINESE),
    ],
)
def test_datelines_bylines_and_connectives_are_cut(language, opening, rest):
    found = split(opening + rest, language)
    assert (found.text, list(found.position), list(found.flaws)) == ([rest], [0], [0])


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "POLICE: Ferry crews set the fire."),
        ("en", "FALSE - Ferry crews set the fire."),
        ("en", "ROE SAYS - Ferry crews set the fire."),
        ("en", "[Unconfirmed] Ferry crews set the fire."),
        ("en", "Ida Roe — Oster's mayor — denied the report."),
        ("en", "Oster Lines (OSL) said that fares would rise."),
        ("en", "Ida Roe (D-Vt.): Ferry crews set the fire."),
        ("en", "Oster Lines (OSL) - Vellmar's only carrier - raised fares."),
        ("en", "ROE — We will not sign."),
        ("en", "NATO-Russia talks opened in Oster."),
        ("en", "But the crews stayed ashore."),
        ("fr", "FAUX - Les marins ont mis le feu."),
        ("zh", "据海港社3月3日消息，船员举行罢工。"),
        ("zh", "海港社3月3日电话采访了船员。"),
    ],
)
def test_attributions_and_denials_are_never_cut(language, text):
    assert split(text, language).text == [text]


@pytest.mark.parametrize(
    ("title", "bare"),
    [
        ("Ferry strike ends - The Oster Courier", "Ferry strike ends"),
        ("Ferry strike ends after a week | Letters", "Ferry strike ends after a week"),
        ("VIDEO. Ferry strike ends", "Ferry strike ends"),
        ("渡轮罢工今天结束_海港新闻网", "渡轮罢工今天结束"),
        ("Ferry strike ends - minister", None),
        ("Ferry firm to be sold - Vellmar Times", None),
        ("Live | Ferry strike ends", None),
        ("Oster - Vellmar ferry resumes", None),
    ],
)
def test_titles_lose_their_outlet_but_not_their_attribution(title, bare):
    found = split("", "en" if title.isascii() else "zh", title=title, source="ostercourier.example")
    assert (found.text, list(found.position), list(found.flaws)) == ([bare or title], [-1], [0])


@pytest.mark.parametrize(
    ("language", "text", "flaw"),
    [
        ("en", "The board met to discuss the new…", Flaw.CUT_OFF),
        ("en", "The board met to discuss new fares [...]", Flaw.CUT_OFF),
        ("en", "The board met on the island to discuss the", Flaw.CUT_OFF),
        ("en", f"{PLAIN} {PLAIN} {PLAIN} The board met on the island to discuss far", Flaw.CUT_OFF),
        ("fr", "Le conseil doit encore examiner les (...)", Flaw.CUT_OFF),
        ("en", "The post Ferry strike appeared first on Oster Courier.", Flaw.NOT_NEWS),
        ("en", "Read more about the strike on our site.", Flaw.NOT_NEWS),
        ("en", "Sign up for the harbour briefing.", Flaw.NOT_NEWS),
        ("en", "ORN's Ida Roe talks to the harbour master about the strike.", Flaw.NOT_NEWS),
        ("en", "Ida Roe contributed to this report.", Flaw.NOT_NEWS),
        ("en", "Mayor Ida Roe (left) greets the crews in Oster.", Flaw.NOT_NEWS),
        ("en", "Net profit 3,100 vs 2,900", Flaw.NOT_NEWS),
        ("fr", "Suivez la grève heure par heure.", Flaw.NOT_NEWS),
        ("zh", "责任编辑：林舟", Flaw.NOT_NEWS),
        ("en", "* Fares will rise by a tenth.", Flaw.FRAGMENT),
        ("en", "Harbour news.", Flaw.FRAGMENT),
        ("en", "The board gave three reasons for the rise:", Flaw.FRAGMENT),
        ("en", f"{PLAIN}\n\nOster Courier Weekend Edition", Flaw.FRAGMENT),
        ("fr", "Trois jours de grève Les marins refusent de céder.", Flaw.FRAGMENT),
        ("fr", "La police soupçonne cet armateur de fraude.", Flaw.SEQUEL),
        ("en", "She refused to sign the deal.", Flaw.DANGLING),
        ("en", "But the crews stayed ashore.", Flaw.DANGLING),
        ("en", "This angered many of the islanders.", Flaw.DANGLING),
        ("en", "Fares must rise by spring, he said.", Flaw.DANGLING),
        ("en", "On Monday, she refused to sign.", Flaw.DANGLING),
        ("fr", "Il refuse de signer cet accord.", Flaw.DANGLING),
        ("fr", "Les prix vont monter, a-t-elle ajouté.", Flaw.DANGLING),
        ("zh", "他拒绝在协议上签字。", Flaw.DANGLING),
        ("en", "Roe also refused to sign the deal.", Flaw.SEQUEL),
        ("en", "The deal is dead and buried,” Roe said.", Flaw.HALF_QUOTE),
        ("en", "“The deal is dead. The crews will stay ashore.", Flaw.HALF_QUOTE),
        ("en", "“The deal is dead and buried for good,” Roe said.", Flaw.QUOTE),
        ("en", "Last week we took the ferry to Vellmar.", Flaw.QUOTE),
        ("en", "Will the ferry ever sail again?", Flaw.QUESTION),
    ],
)
def test_the_last_sentence_is_flagged(language, text, flaw):
    assert flaw in flaws(text, language)[-1]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Ferry crews in Port Oster have gone on strike over pay"),
        ("en", "The ferry is stuck in port. Islanders are worried about bread"),
        ("en", "This week the board raised fares by a tenth."),
        ("en", "Roe called the deal “dead to us” and left the talks in Oster."),
        ("en", "Police said they had closed the quay."),
        ("en", "Roe first appeared in court in Oster."),
        ("en", "The pilot Ri Song Un said that the ferry was sound."),
        ("en", "No deal can be reached at the summit, Roe said."),
        ("en", "Copyright lawyers for Roe sued the Courier."),
        ("en", "Roe died in Oster on Monday, March 3, 2031."),
        ("en", "Andersen shipyard workers joined the strike."),
        ("en", "Readers of the Courier raised money for the crews."),
        ("fr", "Il y a eu trois blessés sur le quai."),
        ("fr", "Ce mardi, les marins ont cessé le travail."),
        ("fr", "Les marins votent cette semaine, selon Le Phare."),
        ("fr", "Etienne Roux quitte la mairie."),
        ("zh", CHINESE),
    ],
)
def test_sound_sentences_are_not_flagged(language, text):
    assert not any(flaws(text, language))


def test_a_caption_goes_with_its_credit_but_the_story_does_not():
    found = flaws(f"A ferry lies idle at the quay. (Ida Roe/Getty Images)\n\n{PLAIN}")
    assert [Flaw.NOT_NEWS in one for one in found] == [True, True, False]


def test_an_open_quotation_ends_with_its_paragraph():
    assert flaws(f"“The deal is dead and buried.\n\n{PLAIN}")[-1] == 0


def test_sentences_lie_in_order_and_copies_are_left_out():
    first, copy = Dispatch("a", title="Strike begins", text=f"{PLAIN} Talks failed."), Dispatch("b", text=PLAIN)
    found = split_sentences([story(first, copy, copies=[None, "a"]), story(Dispatch("c", text=PLAIN))])
    assert [one.dispatch_id for one in found.dispatches] == ["a", "c"]
    assert list(zip(found.story, found.dispatch, found.position, strict=True)) == [
        (0, 0, -1),
        (0, 0, 0),
        (0, 0, 1),
        (1, 1, 0),
    ]


@pytest.mark.parametrize(("language", "heading"), [("en", "Harbour news in brief"), ("ru", "Новости порта за день")])
@pytest.mark.parametrize("count", [400, 700])
def test_paragraphs_of_a_long_text_stay_apart(language, heading, count):
    assert split("\n\n".join([heading] * count), language).text == [heading] * count


def test_a_very_long_paragraph_is_split_like_a_short_one():
    assert split(f"{PLAIN} " * 1000).text == [PLAIN] * 1000


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("unit", ["?!", " ", "word ", "A. ", "“", "A - ", "line\n", "(Photo: Roe) A b. ", "《"])
def test_any_long_text_gives_a_sentence(unit, language):
    assert split(unit * 20_000, language).text[0].strip()


PARTS = [*'\n"“”«».?…—-(),：。 \xa0', "\n\n", ". ", "But ", "OSTER", "(AP)", "Mr. ", "Roe ", "said", "he ", "船", "3"]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=25).map("".join)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS.filter(str.strip)), min_size=1, max_size=3), st.sampled_from(["en", "fr", "zh"]))
def test_sentences_are_spans_and_do_not_depend_on_the_batch(texts, language):
    stories = [story(Dispatch(title=title, text=text), language=language) for title, text in texts]
    together = split_sentences(stories)
    assert set(together.story) == set(range(len(stories)))
    for text, at, length in zip(together.text, together.dispatch, together.length, strict=True):
        assert text == text.strip() != ""
        assert text in together.dispatches[at].text or text in together.dispatches[at].title
        assert language == "zh" or length == len(text.split())
    alone = [split_sentences([one]) for one in stories]
    for field in ("text", "position", "flaws"):
        assert list(getattr(together, field)) == list(chain.from_iterable(getattr(one, field) for one in alone))
