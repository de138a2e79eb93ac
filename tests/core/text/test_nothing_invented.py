"""Texts are built from known sentences, so a false break, a wrong cut or a stray quotation shows in the summary."""

import random
from typing import NamedTuple

import pytest

from newsbeam.core.settings import METHODS, Settings
from newsbeam.core.summary import summarize_stories
from tests.core.summary.helpers import dispatch, story


class Parts(NamedTuple):
    subjects: str  # parted by |, like the next three
    predicates: str
    datelines: str
    footers: str
    quotation: str  # around two claims, which must never stand without it
    claims: tuple[str, str]


PARTS = {
    "en": Parts(
        "U.S.–China trade talks|And Then There Were None|Sgt. Ida J. Roe|NATO—Russia meetings|Oster Lines (OSL)",
        "opened at 5 p.m. Tuesday in St. Oster.|cost Mr. Tull $3.5 million.|drew 400 people to the quay.",
        "|OSTER (AP) — |OSTER, Vellmar — |Exclusive: |By Ida Roe - ",
        "|Continue reading...|The post Ferry news appeared first on Oster Courier.",
        "Roe said: “Look. {} {} That is all.”",
        ("The board has lied for years.", "Nobody on the quay will sign."),
    ),
    "fr": Parts(
        "M. J.-L. Roux|Et Dieu créa la mer|Paris–Oster Express|Mme Perrin",
        "a réuni 400 personnes sur le quai.|a coûté 3,5 millions au Dr. Tull.|arrive mardi à St. Oster.",
        "|OSTER (AFP) – |REPORTAGE - ",
        "|Lire la suite",
        "Roux a dit : « Écoutez. {} {} C'est tout. »",
        ("La direction ment depuis des années.", "Personne ne signera cet accord."),
    ),
    "de": Parts(
        "Der 1. FC Averil|Prof. Dr. Roth|Die 2. Mannschaft|Nord–Süd Express",
        "hat am 25. Spieltag der 2. Liga gewonnen.|zahlt ca. 45 Mio. Euro an die Stadt.|feiert den 75. Jahrestag.",
        "|Averil (dpa) - |Eilmeldung: ",
        "|Weiterlesen|Der Beitrag Neues vom Hafen erschien zuerst auf Osterer Bote.",
        "Roth sagte: „Hört zu. {} {} Mehr nicht.“",
        ("Der Rat lügt seit vielen Jahren.", "Niemand wird dem Vertrag zustimmen."),
    ),
    "es": Parts(
        "La Dra. Ana M. Ruiz|Y tu ferri también|El Gral. Tull|Madrid–Averil Exprés",
        "reunió a 400 personas en la Av. Oster.|costó 3,5 millones al Sr. Roca.|llegó de EE. UU. en barco.",
        "|Averil, 3 mar (EFE).- |Exclusiva: ",
        "|Leer más|La entrada Noticias del puerto se publicó primero en Diario de Oster.",
        "Ruiz dijo: “Escuchen. {} {} Nada más.”",
        ("El consejo miente desde hace años.", "Nadie firmará el nuevo acuerdo."),
    ),
}


def written(parts, rng):
    """A dispatch, and the sentences that a summary may take from it."""

    def one_of(choices):
        return rng.choice(choices.split("|"))

    gap = rng.choice([" ", "\n\n"])
    sentences = [f"{one_of(parts.subjects)} {one_of(parts.predicates)}" for _ in range(rng.randint(1, 4))]
    # One plain sentence, so that the story need not make do with a flawed one.
    sentences.append(f"{parts.subjects.split('|')[2]} {one_of(parts.predicates)}")
    quotation = parts.quotation.format(*(claim + gap.strip(" ") for claim in parts.claims))
    body = gap.join([*sentences, *[quotation] * rng.randint(0, 1)])
    return dispatch(one_of(parts.datelines) + body, one_of(parts.footers)), {*sentences, quotation}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("language", PARTS)
def test_a_summary_holds_only_whole_sentences_of_the_dispatches_that_it_cites(language, method):
    rng = random.Random(language)
    stories, allowed = [], {}
    for number in range(60):
        dispatches, sentences = zip(*(written(PARTS[language], rng) for _ in range(rng.randint(1, 3))), strict=True)
        stories.append(story(*dispatches, name=str(number), language=language))
        allowed |= {one.dispatch_id: its for one, its in zip(stories[-1].dispatches, sentences, strict=True)}
    for summary in summarize_stories(stories, Settings(method=method))[1]:
        assert summary.sentences
        for sentence in summary.sentences:
            assert sentence.text in allowed[sentence.dispatch_id]
