"""What a sentence needs to have been read before it: its predecessor, or the full name behind a surname."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Bools, Ints
from ..groups import totals
from ..scoring.candidates import Grade
from ..scoring.reading import Reading
from ..scoring.score import Scored
from ..sentences import Flaw

# What comes after one of these is a place or a body, which needs no first name.
_ARTICLES = ["the", "The", "le", "Le", "la", "La", "l", "L", "les", "Les", "du", "au", "des"]
_PLACE_MARKS = ["in", "In", "near", "en", "En"]
_BITS = 63
COMMON = 0.1  # the share of a story's dispatches that makes a word one of its own
TIES = 2  # so many of those tie a sentence to the story


@dataclass(frozen=True)
class Antecedents:
    """By candidate. Each of a story's surnames is a bit."""

    needs: Ints
    gives: Ints
    follows: Bools  # may stand only right after the candidate before it


def no_antecedents(count: int) -> Antecedents:
    return Antecedents(np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, bool))


def find_antecedents(scored: Scored) -> Antecedents:
    reading, words = scored.reading, scored.reading.words
    full, bare = _surnames(reading, scored.candidate >= 0)
    wanted = np.zeros(len(words), bool)
    wanted[words.concept[bare]] = True
    bit = wanted.astype(np.int64) << words.stories.before(wanted) % _BITS

    def bits(tokens: Ints) -> Ints:
        by_sentence = np.zeros(len(reading), np.int64)
        np.bitwise_or.at(by_sentence, words.sentence[tokens], bit[words.concept[tokens]])
        return by_sentence[scored.pool]

    gives = bits(full)
    leans = (reading.flaws & Flaw.DANGLING > 0) | _is_untied(scored)
    follows = leans[scored.pool] & (scored.grade <= Grade.TITLE)[scored.stories.owner]
    return Antecedents(bits(bare) & ~gives, gives, follows)


def _is_untied(scored: Scored) -> Bools:
    """By sentence: a teaser's later one that only its predecessor ties to the story.

    It has no word of the headline, and hardly any that the other dispatches have.
    """
    reading = scored.reading
    is_common = reading.mentions > np.maximum(COMMON * reading.dispatches.sizes, 1)[reading.words.stories.owner]
    is_tied = (reading.sum_content(scored.headlines.holds) > 0) | (reading.sum_content(is_common) >= TIES)
    untied: Bools = ~is_tied & (reading.position > 0) & reading.is_teased[reading.stories.owner]
    return untied


def _surnames(reading: Reading, candidates: Bools) -> tuple[Ints, Ints]:
    """The tokens that end a full name ("Ada Marsh", "Mayor Marsh"), and those that hark back to one ("Marsh")."""
    lexis, words, form = reading.sentences.words, reading.words, reading.form
    joined = np.diff(words.sentence, prepend=-1) == 0

    def after(marked: Bools) -> Bools:
        following: Bools = np.roll(marked, 1) & joined
        return following

    def among(spellings: list[str]) -> Bools:
        found: Bools = pc.is_in(lexis.forms, pa.array(spellings)).to_numpy(zero_copy_only=False)[form]
        return found

    # Titles are left out: many capitalise every word, and a bare surname is their custom.
    in_body = (reading.position >= 0)[words.sentence]
    capital = lexis.is_capitalised[form] & in_body
    name = capital & ~lexis.is_stop[form]
    last = name & ~np.roll(after(name) & name, -1)
    full = last & (after(name) | after(capital & after(name)))  # past an initial, too

    body = np.flatnonzero(in_body)
    opening = np.full(len(words.mention_concept), len(form))
    np.minimum.at(opening, words.mention[body], body)
    opens_in_full = np.append(full, False)[opening]
    is_surname = (
        (
            2 * totals(words.mention_concept, opens_in_full, len(words))
            >= totals(words.mention_concept, words.in_body > 0, len(words))
        )
        & (reading.capitalised == 1)
        & (totals(words.concept, after(among(_PLACE_MARKS)) & last, len(words)) == 0)
    )
    introduced = last & opens_in_full[words.mention] & is_surname[words.concept] & candidates[words.sentence]
    doubtful = np.flatnonzero(introduced & full & (opening[words.mention] < np.arange(len(form))))
    full[doubtful] = _is_one_name(reading, doubtful)
    return np.flatnonzero(full), np.flatnonzero(introduced & ~full & ~after(among(_ARTICLES)))


def _is_one_name(reading: Reading, tokens: Ints) -> list[bool]:
    """Tokens know nothing of punctuation, and "On Monday, Marsh" is no full name."""
    forms, text = reading.sentences.words.forms, reading.sentences.text
    firsts, lasts = (forms.take(reading.form[tokens - back]).to_pylist() for back in (1, 0))
    sentences = reading.index[reading.words.sentence[tokens]].tolist()
    return [
        f"{first} {last}" in text[at] or f"{first}. {last}" in text[at] or f"{first}-{last}" in text[at]
        for first, last, at in zip(firsts, lasts, sentences, strict=True)
    ]
