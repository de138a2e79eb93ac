"""What each term of a dispatch is worth, as two fitted chances.

Its *evidence* is the chance that another dispatch with the term tells the same story. Its *spread* is the chance that
another dispatch of the story has the term. A template has neither: its origin repeats it in the same words, in texts
whose titles don't.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..networks import Inputs
from .fitted import Model
from .members import MEMBER, NAME, NO_SOURCE, STEPS, WEIGHED, Members
from .profiles import Profiles
from .rows import find, mixed, numbered
from .spellings import FIELDS, field_shares
from .terms import CAPITAL, LONG_NAME, LOWER_CASE, NOWHERE, NUMBER, PHRASE, TITLE
from .vectors import unit_length

RAREST = 1e-4  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news
USUAL_WEIGHT = 300  # how many dispatches the usual rate counts as, beside the recent ones
OTHERS_WEIGHT = 50  # the same, beside those of other sources
NAME_RATE = 1 / 500  # where capitals say nothing, a word that is rarer than this counts as a name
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


def term_inputs(profiles: Profiles, past: Members, model: Model) -> Inputs:
    """By entry. Counts come from these arrivals, and from the `past` that they remember."""
    entries, holder = profiles.entries, profiles.holder
    terms, marks = entries["term"].copy(), entries["marks"].copy()
    anyone = _tally(terms, past.entries["term"].copy())
    old_terms, old_contexts = (past.entries[name][anyone.found] for name in ("term", "context"))
    old_holder = past.holder[anyone.found]
    source = _tally(mixed(profiles.source[holder], terms), mixed(past.rows["source"][old_holder], old_terms))
    wordings, old_wordings = mixed(terms, entries["context"]), mixed(old_terms, old_contexts)
    worded = _tally(wordings, old_wordings[:0])
    repeated = _tally(mixed(profiles.origin[holder], wordings), mixed(past.rows["origin"][old_holder], old_wordings))
    source_size = _tally(profiles.source, past.rows["source"]).ever[holder]
    origin_size = _tally(profiles.origin, past.rows["origin"]).ever[holder]

    def over_window(by_entry: np.ndarray) -> Floats:
        return np.bincount(anyone.key, by_entry).astype(np.float32)[anyone.key]

    def over_dispatch(by_entry: np.ndarray) -> Floats:
        return np.bincount(holder, by_entry).astype(np.float32)[holder]

    now, before = len(profiles.ids), len(past)
    usual = model.usual_rates(terms, profiles.language)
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
        "no source": (profiles.source == NO_SOURCE)[holder],
        "source's holders": _scaled(source.ever),
        "source's habit": _scaled(source.ever / ((source_size - 1) * others_rate + 1)),
        "repeats": _scaled(repeated.ever),
        "repeated share of origin": repeated_share,
        "repeated share of holders": (repeated.ever - 1) / anyone.ever,
        "same wording": (worded.now - 1) / anyone.now,
        "repeated text": over_dispatch(repeated_share * in_text) / (1 + over_dispatch(in_text)),
        "others' titles": (over_window(in_title) - in_title) / anyone.now,
        "capitals": capitals,
        "name": np.where(cased > 0, capitals > NAME_CAPITALS, (usual < NAME_RATE) & (marks & NUMBER == 0)),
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
        **{
            name: over_window(shares[holder]) / anyone.now
            for name, shares in zip(FIELDS, field_shares(entries["spelling"].copy(), holder, now).T, strict=True)
        },
    }


def weigh(profiles: Profiles, inputs: Inputs, crowd: int, model: Model) -> Members:
    members = unweighed(profiles)
    entries = members.entries
    for name in ("evidence", "spread"):
        entries[name] = np.rint(STEPS * np.sqrt(model.network(name, crowd).chance(inputs)))
    # The mean of two logarithms of rates, from `_scaled`.
    idf = -2 * (inputs["usual rate"] + inputs["recent rate"])
    tf = 1 + np.log(profiles.entries["uses"] + np.float32(1) * inputs["in title"])
    entries["tf_idf"] = np.rint(STEPS * (tf * idf / _GREATEST_TF_IDF).clip(0, 1))
    entries["marks"] |= inputs["name"] * np.uint8(NAME)
    # Neighbours are sought half by the fitted weights, and half by plain ones, which err in other ways.
    fitted = unit_length(members.weights("evidence") * members.weights("spread"), members.holder)
    plain = unit_length(members.weights("tf_idf") * (entries["marks"] & PHRASE == 0), members.holder)
    entries["key"] = np.rint(STEPS * unit_length(np.hypot(fitted, plain), members.holder))
    return members


def unweighed(profiles: Profiles) -> Members:
    rows, entries = np.zeros(len(profiles.ids), MEMBER), np.zeros(len(profiles.entries), WEIGHED)
    rows["published"], rows["seen"] = profiles.published, profiles.seen
    rows["source"], rows["origin"], rows["entries"] = profiles.source, profiles.origin, np.diff(profiles.offsets)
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
