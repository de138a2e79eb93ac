"""What each term of a dispatch is worth, as two fitted chances.

Its *evidence* is the chance that another dispatch with the term tells the same story. Its *spread* is the chance that
another dispatch of the story has the term. A template has neither: its origin repeats it in the same words, in texts
whose titles don't.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, joined, owners_of
from ..networks import Inputs
from .arrivals import Arrival, latest_of, past_spans
from .fitted import Model
from .members import MEMBER, NAME, NO_SOURCE, STEPS, WEIGHED, Members
from .profiles import Profiles
from .rows import mixed
from .spans import Spans, look_up
from .spellings import field_shares
from .terms import CAPITAL, LONG_NAME, LOWER_CASE, NOWHERE, NUMBER, PHRASE, TERM, TITLE
from .vectors import unit_length

RAREST = 1e-4  # all terms rarer than this weigh about the same, so weights don't grow with the volume of news
USUAL_WEIGHT = 300  # how many dispatches the usual rate counts as, beside the recent ones
OTHERS_WEIGHT = 50  # the same, beside those of other sources
NAME_RATE = 1 / 500
NAME_CAPITALS = 0.6  # the share of its uses that a name has capitalised
_GREATEST_TF_IDF = 24


class _Tally(NamedTuple):
    """By element of the arrivals: the number of its key in its arrival, and how often that key occurs."""

    key: Ints
    now: Floats
    before: Floats

    @property
    def ever(self) -> Floats:
        return self.now + self.before


def weighed(profiles: Profiles, arrived: Sequence[Arrival], past: Members, model: Model) -> Members:
    """The profiles' dispatches, which are those of the arrivals."""
    everyone = Members.stack([past, unweighed(profiles)])
    return weigh(arrived, everyone, term_inputs(arrived, everyone, profiles.language, model), model)


def term_inputs(arrived: Sequence[Arrival], everyone: Members, language: str, model: Model) -> Inputs:
    """By entry of consecutive arrivals. Counts come from its arrival, and from that one's past among `everyone`."""
    spans = past_spans(arrived)
    past, own = everyone[: spans.end[-1]], latest_of(spans, everyone)
    entries = joined([one.entries for one in arrived], TERM)
    holder, marks = own.holder, entries["marks"].copy()
    keys, old_keys = _keys_of(own), _keys_of(past)
    anyone, source, repeated = (
        _tally(keys[name], holder, old_keys[name], past.holder, spans) for name in ("term", "by source", "by origin")
    )
    worded = _tally(keys["wording"], holder, keys["wording"][:0], holder[:0], spans)
    source_size, origin_size = (
        _tally(own.rows[name], np.arange(len(own)), past.rows[name], np.arange(len(past)), spans).ever[holder]
        for name in ("source", "origin")
    )

    def over_window(by_entry: np.ndarray) -> Floats:
        return np.bincount(anyone.key, by_entry).astype(np.float32)[anyone.key]

    def over_dispatch(by_entry: np.ndarray) -> Floats:
        return np.bincount(holder, by_entry).astype(np.float32)[holder]

    arrival = owners_of(spans.offsets)[holder]
    now, before = (sizes.astype(np.float32)[arrival] for sizes in (np.diff(spans.offsets), spans.end - spans.first))
    usual = model.usual_rates(keys["term"], language)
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
        "no source": (own.rows["source"] == NO_SOURCE)[holder],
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


def weigh(arrived: Sequence[Arrival], everyone: Members, inputs: Inputs, model: Model) -> Members:
    """The arrivals' dispatches, given their `term_inputs`."""
    own, uses = latest_of(past_spans(arrived), everyone), np.concatenate([one.entries["uses"] for one in arrived])
    crowds = np.repeat([one.crowd for one in arrived], [len(one.entries) for one in arrived])
    members = Members(own.rows, entries := np.frombuffer(bytearray(own.entries.data), WEIGHED))
    for name in ("evidence", "spread"):
        entries[name] = np.rint(STEPS * np.sqrt(model.chance(name, crowds, inputs)))
    # The mean of two logarithms of rates, from `_scaled`.
    idf = -2 * (inputs["usual rate"] + inputs["recent rate"])
    tf = 1 + np.log(uses + np.float32(1) * inputs["in title"])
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


def _keys_of(members: Members) -> dict[str, Ints]:
    """By entry: the hashes that are counted."""
    terms, sources, origins = members.entries["term"].copy(), members.rows["source"], members.rows["origin"]
    wordings = mixed(terms, members.entries["context"])
    return {
        "term": terms,
        "by source": mixed(sources[members.holder], terms),
        "wording": wordings,
        "by origin": mixed(origins[members.holder], wordings),
    }


def _tally(keys: Ints, rows: Ints, earlier_keys: Ints, earlier_rows: Ints, spans: Spans) -> _Tally:
    key, _, _, before, _ = look_up(keys, rows, earlier_keys, earlier_rows, spans)
    return _Tally(key, np.bincount(key).astype(np.float32)[key], before.astype(np.float32)[key])


def _scaled(amounts: np.ndarray) -> Floats:
    """A logarithm of about the size of the other inputs."""
    scaled: Floats = np.log(amounts, dtype=np.float32) / 4
    return scaled
