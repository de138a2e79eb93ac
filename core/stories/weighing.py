"""What each term of a dispatch is worth, as two fitted chances.

Its *evidence* is the chance that another dispatch with the term tells the same story. Its *spread* is the chance that
another dispatch of the story has the term. A template has neither: its origin repeats it in the same words, in texts
whose titles don't.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..networks import Inputs
from .fitted import Model
from .following import Arrival
from .members import MEMBER, NAME, NO_SOURCE, STEPS, WEIGHED, Members
from .profiles import Profiles
from .rows import find, mixed, numbered
from .spellings import field_shares
from .terms import CAPITAL, LONG_NAME, LOWER_CASE, NOWHERE, NUMBER, PHRASE, TITLE
from .vectors import unit_length

RAREST = 1e-4  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news
USUAL_WEIGHT = 300  # how many dispatches the usual rate counts as, beside the recent ones
OTHERS_WEIGHT = 50  # the same, beside those of other sources
NAME_RATE = 1 / 500
NAME_CAPITALS = 0.6  # the share of its uses that a name has capitalised
_GREATEST_TF_IDF = 24


class _Tally(NamedTuple):
    """By element of the window: the number of its key, and how often that key occurs."""

    key: Ints
    now: Floats
    before: Floats
    found: Ints  # the earlier elements that have one of the keys

    @property
    def ever(self) -> Floats:
        return self.now + self.before


def term_inputs(arrival: Arrival, everyone: Members, language: str, model: Model) -> Inputs:
    """By entry of the arrival. Counts come from it, and from those of `everyone` that came before."""
    past, own, entries = everyone[: arrival.known], everyone[arrival.known : arrival.crowd], arrival.entries
    holder, sources, origins = own.holder, own.rows["source"], own.rows["origin"]
    terms, marks = entries["term"].copy(), entries["marks"].copy()
    anyone = _tally(terms, past.entries["term"].copy())
    old_terms, old_contexts = (past.entries[name][anyone.found] for name in ("term", "context"))
    old_holder = past.holder[anyone.found]
    source = _tally(mixed(sources[holder], terms), mixed(past.rows["source"][old_holder], old_terms))
    wordings, old_wordings = mixed(terms, entries["context"]), mixed(old_terms, old_contexts)
    worded = _tally(wordings, old_wordings[:0])
    repeated = _tally(mixed(origins[holder], wordings), mixed(past.rows["origin"][old_holder], old_wordings))
    source_size = _tally(sources, past.rows["source"]).ever[holder]
    origin_size = _tally(origins, past.rows["origin"]).ever[holder]

    def over_window(by_entry: np.ndarray) -> Floats:
        return np.bincount(anyone.key, by_entry).astype(np.float32)[anyone.key]

    def over_dispatch(by_entry: np.ndarray) -> Floats:
        return np.bincount(holder, by_entry).astype(np.float32)[holder]

    now, before = len(own), len(past)
    usual = model.usual_rates(terms, language)
    past_rate = (anyone.before + USUAL_WEIGHT * usual) / (before + USUAL_WEIGHT)
    others = (anyone.ever - source.ever).clip(0)  # two hashes may collide
    others_rate = (others + OTHERS_WEIGHT * usual) / (now + before - source_size + OTHERS_WEIGHT)
    in_title, in_text = marks & TITLE > 0, entries["text_place"] != NOWHERE
    repeated_share = (repeated.ever - 1) / origin_size
    cased = over_window(marks & (CAPITAL | LOWER_CASE) > 0)
    capitals = (over_window(marks & CAPITAL > 0) + 0.25) / (cased + 0.5)
    return {
        "usual rate": _scaled(usual + RAREST),
        "recent rate": _scaled((anyone.ever + USUAL_WEIGHT * usual) / (now + before + USUAL_WEIGHT) + RAREST),
        "holders": _scaled(anyone.now),
        "past holders": _scaled(1 + anyone.before),
        "burst": _scaled((anyone.now + 1) / (now * usual + 1)),
        "past burst": _scaled((anyone.before + 1) / (before * usual + 1)),
        "rise": _scaled((anyone.now + 1) / (now * past_rate + 1)),
        "sources": _scaled(over_window(1 / source.now)),
        "no source": (sources == NO_SOURCE)[holder],
        "source's holders": _scaled(source.ever),
        "source's habit": _scaled(source.ever / ((source_size - 1) * others_rate + 1)),
        "repeats": _scaled(repeated.ever),
        "repeated share of origin": repeated_share,
        "repeated share of holders": (repeated.ever - 1) / anyone.ever,
        "same wording": (worded.now - 1) / anyone.now,
        "repeated text": over_dispatch(repeated_share * in_text) / (1 + over_dispatch(in_text)),
        "others' titles": (over_window(in_title) - in_title) / anyone.now,
        "capitals": capitals,
        "name": are_names(marks, usual, cased > 0, capitals > NAME_CAPITALS),
        "in title": in_title,
        "in text": in_text,
        "title place": _scaled(np.float32(1) + entries["title_place"] * in_title),
        "text place": _scaled(np.float32(1) + entries["text_place"] * in_text),
        "uses": _scaled(entries["uses"]),
        "capital": marks & CAPITAL > 0,
        "lower case": marks & LOWER_CASE > 0,
        "long name": marks & LONG_NAME > 0,
        "number": marks & NUMBER > 0,
        "phrase": marks & PHRASE > 0,
        "letters": entries["letters"].clip(max=12) / np.float32(12),
        "words": _scaled(1 + over_dispatch(marks & PHRASE == 0)),
        **{field: over_window(shares[holder]) / anyone.now for field, shares in own.fields.items()},
    }


def are_names(marks: Ints, usual: Floats, is_cased: Bools, is_capitalised: Bools) -> Bools:
    """By entry. Where no writer had to choose its case, a rare word counts as a name."""
    return np.where(is_cased, is_capitalised, (usual < NAME_RATE) & (marks & NUMBER == 0))


def weigh(arrival: Arrival, everyone: Members, inputs: Inputs, model: Model) -> Members:
    """The arrival's dispatches, given its `term_inputs`."""
    own = everyone[arrival.known : arrival.crowd]
    members = Members(own.rows, entries := np.frombuffer(bytearray(own.entries.data), WEIGHED))
    for name in ("evidence", "spread"):
        entries[name] = np.rint(STEPS * np.sqrt(model.network(name, arrival.crowd).chance(inputs)))
    # The mean of two logarithms of rates, from `_scaled`.
    idf = -2 * (inputs["usual rate"] + inputs["recent rate"])
    tf = 1 + np.log(arrival.entries["uses"] + np.float32(1) * inputs["in title"])
    entries["tf_idf"] = np.rint(STEPS * (tf * idf / _GREATEST_TF_IDF).clip(0, 1))
    entries["marks"] |= inputs["name"] * np.uint8(NAME)
    # Neighbours are sought half by the fitted weights, and half by plain ones, which err in other ways.
    fitted = unit_length(members.weights("evidence") * members.weights("spread"), members.holder)
    plain = unit_length(members.weights("tf_idf") * (entries["marks"] & PHRASE == 0), members.holder)
    entries["key"] = np.rint(STEPS * unit_length(np.hypot(fitted, plain), members.holder))
    return members


def unweighed(profiles: Profiles) -> Members:
    rows, entries = np.zeros(len(profiles), MEMBER), np.zeros(len(profiles.entries), WEIGHED)
    for name in ("published", "seen", "source", "origin"):
        rows[name] = profiles.numbers[name]
    rows["entries"] = np.diff(profiles.offsets)
    rows["fields"] = np.rint(STEPS * field_shares(profiles.entries["spelling"].copy(), profiles.holder, len(rows)))
    for name in ("term", "spelling", "context", "marks"):
        entries[name] = profiles.entries[name]
    return Members(rows, entries)


def _tally(keys: Ints, earlier_keys: Ints) -> _Tally:
    distinct, key = numbered(keys)
    found, slots = find(earlier_keys, distinct)
    now, before = (np.bincount(numbers, minlength=len(distinct)).astype(np.float32) for numbers in (key, slots))
    return _Tally(key, now[key], before[key], found)


def _scaled(amounts: np.ndarray) -> Floats:
    """A logarithm of about the size of the other inputs."""
    scaled: Floats = np.log(amounts, dtype=np.float32) / 4
    return scaled
