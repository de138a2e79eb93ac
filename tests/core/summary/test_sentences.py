from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsbeam.core import Dispatch, Story
from newsbeam.core.summary import split_sentences
from newsbeam.core.summary.sentences import Flaw
from newsbeam.core.windows import ALL_TIME

PLAIN = "Ferry crews in Port Oster went on strike over pay."
FRENCH = "Les marins de Port-Oster ont cessé le travail."
GERMAN = "Die Seeleute in Averil streiken für mehr Lohn."
SPANISH = "Los marineros de Averil están en huelga por su sueldo."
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
        ("de", ["Der 1. FC Averil hat am 25. Spieltag der 2. Bundesliga gewonnen.", "Das Tor fiel in der 89. Minute."]),
        (
            "de",
            ["Jedes 3. Volk starb, u.a. Bienen für ca. 3 Mio. Euro.", "Averil liegt auf Platz 4.", "Der Rest folgt."],
        ),
        ("de", ["Das Spiel endete 2:1.", "Trainer Roth lobte Karl III. und Leo XIV. Worte fehlten ihm nie."]),
        ("es", ["La Dra. Ruiz vive en la Av. Oster y viaja a EE. UU.", "El ferri no sale."]),
        ("es", ["El ferri sigue en alta mar.", "¿Volverá?"]),
        (
            "ru",
            ["В г. Аверил на ул. Портовой открылась школа им. Ларина на 800 мест.", "Директором стал А. С. Торвин."],
        ),
        ("ru", ["Банк снизил ставку впервые с 2023 г.", "Об этом сообщил и. о. председателя И. Велин."]),
        ("ar", ["قال د. سامر الوادي إن ثلاثة ركاب أصيبوا صباح الخميس.", "وسيبقى الميناء مغلقا حتى يوم السبت."]),
        ("ja", ["社長は会見で「濃霧で舵が故障した。深くおわびする」と述べた。", "「港は閉鎖する。」と市は発表した。"]),
        ("zh", ["“船不开。大家回去”，船长说。", "码头（已关闭。明日重开）很安静。"]),
        ("pl", ["W 2023 r. Sejm przyjął ustawę m.in. Jana Nowaka.", "Prom nie płynie od lat.", "To koniec."]),
        ("fi", ["Hän voitti 3. Averilin kisan.", "Lautta ei kulje."]),
        ("tr", ["Takım 2. Lig maçını kazandı.", "Doç. Dr. Ali limana geldi."]),
        ("xx", ["Nav ne plovi danas.", "Ljudi idu kuci."]),
    ],
)
def test_boundaries(language, sentences):
    assert split(("" if language in ("zh", "ja") else " ").join(sentences), language).text == sentences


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
                "OSTER — ",
                "KYIV—",
                "Exclusive: ",
                "[Oster Courier] Oster -- ",
                "By Ida Roe - ",
                "OSTER (AP) -\n\n",
                "However, ",
                "OSTER — However, ",
            ]
        ),
        ("de", "Averil (dpa) - ", GERMAN),
        ("de", "Berlin – ", GERMAN),
        ("es", "Madrid, 3 mar (EFE).- ", SPANISH),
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
        ("en", "U.S.–China trade talks collapsed on Monday."),
        ("en", "U.S. – China trade talks collapsed on Monday."),
        ("en", "NATO—Russia talks opened in Oster."),
        ("en", "OSTER–VELLMAR sailings were cut on Monday."),
        ("en", "Paris – Berlin trains will run at night."),
        ("en", "Ida Roe — The crews set the fire."),
        ("en", "Oster Lines (OSL) - Offering of two million shares."),
        ("en", "The Associated Press (AP) Board met in Oster."),
        ("en", "And Then There Were None opened on Friday."),
        ("en", "But Beautiful opened on Friday."),
        ("fr", "CHRONIQUE - Les marins ont tort de faire grève."),
        ("de", "Fähre, Bus, Bahn – Alles steht in Averil still."),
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
    ("language", "first", "second", "left"),
    [
        ("en", PLAIN, "But Roe refused to meet them.", "Roe refused to meet them."),
        ("de", GERMAN, "Doch Roth lehnt Gespräche ab.", "Roth lehnt Gespräche ab."),
        ("es", SPANISH, "Sin embargo, Ruiz no negocia.", "Ruiz no negocia."),
        ("en", PLAIN, "And Then There Were None opened on Friday.", None),
        ("en", PLAIN, "But Not for Me opened on Friday.", None),
        ("en", PLAIN, "Yet Another Studio was sold on Friday.", None),
        ("en", PLAIN, "ZINC - Prices fell by a tenth.", None),
        ("en", PLAIN, "[Ida] Roe refused to meet them.", None),
        ("fr", FRENCH, "Et Dieu créa la mer sort mercredi.", None),
    ],
)
def test_later_sentences_lose_only_a_sure_connective(language, first, second, left):
    assert split(f"{first}\n\n{second}", language).text == [first, left or second]


@pytest.mark.parametrize(
    ("title", "bare"),
    [
        ("Ferry strike ends - The Oster Courier", "Ferry strike ends"),
        ("Ferry strike ends after a week | Oster Courier", "Ferry strike ends after a week"),
        ("VIDEO. Ferry strike ends", "Ferry strike ends"),
        ("渡轮罢工今天结束_海港新闻网", "渡轮罢工今天结束"),
        ("Ferry strike ends - minister", None),
        ("Ferry firm to be sold - Vellmar Times", None),
        ("Live | Ferry strike ends", "Ferry strike ends"),
        ("Oster politics live: Ferry strike ends – as it happened", "Ferry strike ends"),
        ("EN DIRECT - Fin de la greve des marins (video)", "Fin de la greve des marins"),
        ("Liveblog: Streik im Hafen beendet | Video", "Streik im Hafen beendet"),
        ("UPDATE 2-Ferry strike ends", "Ferry strike ends"),
        ("The ferry must be sold | Ida Roe", None),
        ("The ferry was sunk on purpose | Fact check", None),
        ("Where the crews live: A map of Oster", None),
        ("LIVE-ACTION ferry film opens", None),
        ("Board buys a site - Ferries.com shares soar", None),
        ("Paper of the year - Oster Courier - is sold", None),
        ("Oster - Vellmar ferry resumes", None),
    ],
)
def test_titles_lose_their_outlet_but_not_their_attribution(title, bare):
    found = split("", "zh" if "渡轮" in title else "en", title=title, source="ostercourier.example")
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
        ("en", (PLAIN + " ") * 2 + "The board met on the island of Vellmar, " + "long " * 70 + "to disc", Flaw.CUT_OFF),
        ("en", ("The board met on Vellmar island " * 7)[:200], Flaw.CUT_OFF),
        ("de", "Der Rat berät am Abend über die Preise für die", Flaw.CUT_OFF),
        ("es", "El consejo se reunió para hablar de las tarifas del", Flaw.CUT_OFF),
        ("de", "Streit um den Hafen", Flaw.FRAGMENT),
        ("en", "Crews reject a new offer When the talks ended, Roe left the quay.", Flaw.FRAGMENT),
        ("de", f"{GERMAN} Von Ida Roth und Jan Tull", Flaw.NOT_NEWS),
        ("de", "Lesen Sie hier alles über den Streik.", Flaw.NOT_NEWS),
        ("es", "Conocé los horarios del ferri para este verano.", Flaw.NOT_NEWS),
        ("fr", "Chaque soir, Ida Roux reçoit les marins du port.", Flaw.NOT_NEWS),
        ("en", "We would like to hear from stranded islanders.", Flaw.NOT_NEWS),
        ("en", "“The deal is dead and buried for good.”", Flaw.DANGLING),
        ("fr", "Une décision mal reçue sur les quais.", Flaw.DANGLING),
        ("fr", "Arrêtée à Oster, elle doit être jugée.", Flaw.DANGLING),
        ("de", "Er lehnt den Vertrag weiter ab.", Flaw.DANGLING),
        ("de", "Nun lehnt sie den Vertrag ab.", Flaw.DANGLING),
        ("de", "Das berichtet der Osterer Bote.", Flaw.DANGLING),
        ("de", "Dabei wurde niemand verletzt.", Flaw.DANGLING),
        ("es", "Además, el ferri dejará de salir.", Flaw.DANGLING),
        ("es", "Aseguró que el ferri saldrá mañana.", Flaw.DANGLING),
        ("es", "“El ferri no sale”, sostuvo.", Flaw.DANGLING),
        ("es", "Quedará amarrado en el puerto de Averil.", Flaw.DANGLING),
        ("es", "Solo habló de las tarifas del ferri.", Flaw.DANGLING),
        ("en", "Ten years on, that ferry has become a museum.", Flaw.DANGLING),
        ("en", "In Port Oster, they want the fares frozen.", Flaw.DANGLING),
        ("fr", "Embauché en 2021, il commande le ferry.", Flaw.DANGLING),
        ("fr", "Dans ce climat, les marins restent à quai.", Flaw.DANGLING),
        ("fr", "Des tarifs qui fâchent les habitants de Vellmar.", Flaw.DANGLING),
        ("fr", "De quoi fâcher les habitants de Vellmar.", Flaw.DANGLING),
        ("de", "Die können erst am Montag an Land.", Flaw.DANGLING),
        ("de", "Den neuen Vertrag lehnt er weiter ab.", Flaw.DANGLING),
        ("de", "Die Reederei spricht dagegen von Erpressung.", Flaw.DANGLING),
        ("en", "Ida Roe has the latest.", Flaw.NOT_NEWS),
        ("fr", "Ida Roux était l'invitée de Radio Oster.", Flaw.NOT_NEWS),
        ("es", "Todos los detalles sobre la huelga del ferri.", Flaw.NOT_NEWS),
        ("de", "Warum die Fähre nicht mehr fährt.", Flaw.QUESTION),
        ("es", "Cuánto costará el pasaje del ferri.", Flaw.QUESTION),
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
        ("en", "Gov. Ida Roe (R) signed the ferry bill."),
        ("en", "The crews' union met the 'ferry tsar' in the '90s."),
        ("en", "A ferry sunk in World War I was found off Oster."),
        ("en", f"{PLAIN} The board, which met on Vellmar, said that it would {'very ' * 25}soon raise fares"),
        ("fr", "Un marin qui dormait à bord du ferry a été blessé."),
        ("fr", "Une décision du conseil a bloqué le port."),
        ("de", GERMAN),
        ("de", "Roth legte eine Beschwerde gegen den Rat ein."),
        ("de", "Das neue Schiff legt am Montag in Averil an"),
        ("de", "Es gibt drei Verletzte im Hafen von Averil."),
        ("de", "Der Vertrag sei tot, sagte Roth am Montag."),
        ("de", "Wie die Polizei mitteilte, sank die Fähre."),
        ("es", SPANISH),
        ("es", "Este martes los marineros votaron la huelga."),
        ("es", "Murió Ida Roa, la capitana del ferri."),
        ("es", "Teherán rechazó el acuerdo sobre el ferri."),
        ("fr", "Pour embarquer, il faut un billet."),
        ("fr", "À ce stade, aucun ferry ne part."),
        ("de", "Roth sagte, er lehne den Vertrag ab."),
        ("es", "Además de los marineros, pararon los pilotos."),
        ("es", f"{SPANISH} El consejo, reunido en la isla, subirá {'muy ' * 40}pronto las tarifas"),
    ],
)
def test_sound_sentences_are_not_flagged(language, text):
    assert not any(flaws(text, language))


def test_a_caption_goes_with_its_credit_but_the_story_does_not():
    found = flaws(f"A ferry lies idle at the quay. (Ida Roe/Getty Images)\n\n{PLAIN}")
    assert [Flaw.NOT_NEWS in one for one in found] == [True, True, False]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Roe said: “The deal is dead. The board has lied for years. Nobody will sign"),
        ("en", "Roe said: ‘The deal is dead. The board has lied for years. Nobody will sign…"),
        ("en", "The deal is dead. The board has lied for years. Nobody will sign,” Roe said."),
        ("en", "“No deal,” Roe said, “is on the table.\n\nThe board has lied for years.\n\nNobody will sign.”"),
        ("en", "IDA ROE: The deal is dead. The board has lied for years. Nobody will sign."),
        ("en", f"{PLAIN} We will never sign this deal. Roe left the talks."),
        ("fr", "« L'accord est mort.\n\nLa direction ment depuis des années.\n\nPersonne ne signera », dit Roux."),
        ("de", "Roth sagte: „Der Vertrag ist tot.\n\nDer Rat lügt seit Jahren.\n\nNiemand wird zustimmen.“"),
        ("de", "Roth sagte: »Der Vertrag ist tot.\n\nDer Rat lügt seit Jahren.\n\nNiemand wird zustimmen.«"),
        ("de", "Roth kritisiert den Rat scharf. Der Vertrag sei ein Betrug. Die Fähre bleibt im Hafen."),
        ("de", f"{GERMAN} Ich werde niemals zustimmen. Die Fähre bleibt im Hafen."),
        ("es", "—El acuerdo está muerto. El consejo miente desde hace años. Nadie firmará."),
        ("es", f"{SPANISH} No vamos a firmar ese acuerdo. El ferri sigue en el puerto."),
        ("zh", "船长说：“协议已经作废。公司多年来一直撒谎。没有人会签字。”"),
    ],
)
def test_words_with_neither_marks_nor_speaker_are_flagged(language, text):
    found = flaws(text, language)
    assert len(found) == 3
    assert Flaw.HALF_QUOTE in found[1]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "“The deal is dead,” Roe said. The board met on Monday. “Nobody will sign,” Tull said."),
        ("de", "„Der Vertrag ist tot“, sagte Roth. Der Rat tagte am Montag. „Niemand stimmt zu“, sagte Tull."),
        ("en", f"{PLAIN} We will never sign, Roe said. The board met on Monday."),
    ],
)
def test_words_between_quotations_or_with_a_speaker_are_not_half_quotes(language, text):
    assert Flaw.HALF_QUOTE not in flaws(text, language)[1]


@pytest.mark.parametrize(
    ("language", "news", "footer"),
    [
        ("de", GERMAN, "Der Beitrag Streik im Hafen erschien zuerst auf Osterer Bote."),
        ("de", GERMAN, "Der Beitrag Der Hafen steht still! Die Fähre auch erschien zuerst auf Osterer Bote."),
        ("es", SPANISH, "La entrada Huelga en el puerto se publicó primero en Diario de Oster."),
        ("es", SPANISH, "The post Huelga en el puerto appeared first on Diario de Oster."),
    ],
)
def test_a_blog_footer_is_no_news(language, news, footer):
    first, *rest = flaws(f"{news}\n\n{footer}", language)
    assert first == 0
    assert all(Flaw.NOT_NEWS in one for one in rest)


def test_a_link_label_is_parted_from_a_sentence_without_a_stop():
    found = split(f"{SPANISH[:-1]} Leer más", "es")
    assert (found.text, found.flaws[0]) == ([SPANISH[:-1], "Leer más"], 0)


def test_a_standfirst_glued_to_its_article_is_flagged_unless_the_breaks_are_there():
    parts = ["Crews reject a second offer", "Ida Roe has left the talks.", PLAIN, "Continue reading..."]
    assert flaws(" ".join(parts))[:2] == [Flaw.FRAGMENT, 0]
    assert flaws("\n\n".join(parts))[:3] == [0, 0, 0]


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
PARTS += ["„", "‘", "’", "we ", "Continue reading...", "Leer más"]
LANGUAGES = st.sampled_from(["en", "fr", "de", "es", "zh", "ru"])
TEXTS = st.lists(st.sampled_from(PARTS), max_size=25).map("".join)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS.filter(str.strip)), min_size=1, max_size=3), LANGUAGES)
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


@pytest.mark.parametrize(
    ("sentence", "has_verb"),
    [
        ("La respuesta de la naviera y el enojo de los pasajeros.", False),
        ("Horarios, tarifas y una alternativa por tierra.", False),
        ("El papel de la alcaldesa en la larga disputa", False),
        ("La naviera ofreció un aumento a los marineros.", True),
        ("Los marineros exigen un aumento de sueldo.", True),
        ("La naviera pierde mil pasajeros cada día.", True),
        ("El puerto de Oster es el más afectado.", True),
        ("El lunes habrá una nueva reunión.", True),
    ],
)
def test_a_spanish_teasers_list_of_subjects_is_no_sentence(sentence, has_verb):
    found = flaws(f"Los marineros de Oster iniciaron una huelga el lunes. {sentence}", "es")
    assert [flaw & Flaw.FRAGMENT == 0 for flaw in found] == [True, has_verb]
