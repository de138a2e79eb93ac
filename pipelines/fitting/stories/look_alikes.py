"""What an unlabelled pile can teach: dispatches that look alike, and whose dates show that they tell no one story."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import TypeVar

from ....core.model import Dispatch
from ....core.text.words import UNSPACED
from .corpora import Corpus

RUNS, RUN_DAYS, CROWD = 2, 5, 1000  # the crowd is of unlabelled dispatches, around the look-alikes
FORMAT_WORDS, FORMAT_DAYS, FORMAT_SPAN = 5, 6, timedelta(days=14)
SUBJECTS, SUBJECT_DAYS, SUBJECT_SIZE = 12, 15, 60
STRANGERS_DAYS, STRANGERS_A_DAY = 30, 16

Item = TypeVar("Item")


def look_alikes(pile: Corpus, draw: random.Random) -> Iterator[Corpus]:
    """Runs of days in which each look-alike is a story of its own, and all else is unclear."""
    formats, subjects = _formats(pile), _subjects(pile)
    for _ in range(RUNS if formats else 0):
        first = draw.choice(pile).published.date()
        run = [one for one in pile if 0 <= (one.published.date() - first).days < RUN_DAYS]
        crowd = [one for one in run if _opening(one) not in formats and draw.random() < CROWD / len(run)]
        own = [one for one in run if _opening(one) in formats]
        moved = [one for subject in _some(subjects, SUBJECTS, draw) for one in _some(subject, SUBJECT_SIZE, draw)]
        yield [*crowd, *map(_alone, own), *_gathered(moved, first, draw)]


def strangers(pile: Corpus, draw: random.Random) -> Corpus:
    """A few dispatches from each of many days, gathered into one run: they share little but their feeds' manner."""
    days = defaultdict(list)
    for one in pile:
        days[one.published.date()].append(one)
    if len(days) < STRANGERS_DAYS:
        return []
    found = [one for members in days.values() for one in _some(members, STRANGERS_A_DAY, draw)]
    return _gathered(_some(found, CROWD, draw), min(days), draw)


def _some(items: Sequence[Item], most: int, draw: random.Random) -> list[Item]:
    return draw.sample(items, min(len(items), most))


def _gathered(dispatches: Corpus, first: date, draw: random.Random) -> list[Dispatch]:
    def moved(one: Dispatch) -> Dispatch:
        published = datetime.combine(first + timedelta(draw.randrange(RUN_DAYS)), one.published.timetz())
        return _alone(one._replace(dispatch_id=f"moved {one.dispatch_id}", published=published))

    return list(map(moved, dict.fromkeys(dispatches)))


def _alone(one: Dispatch) -> Dispatch:
    return one._replace(topic=one.dispatch_id)


def _opening(one: Dispatch) -> tuple[str, ...]:
    word = r"[^\W\d]{2}" if one.language in UNSPACED else r"[^\W\d]+"
    return one.source, *re.findall(word, one.title.lower())[:FORMAT_WORDS]


def _formats(pile: Corpus) -> set[tuple[str, ...]]:
    """The openings of titles that a source keeps using for weeks, as for its exchange rates or its quiz."""
    days_of = defaultdict(set)
    for one in pile:
        days_of[_opening(one)].add(one.published.date())
    return {key for key, days in days_of.items() if len(days) >= FORMAT_DAYS and max(days) - min(days) > FORMAT_SPAN}


def _subjects(pile: Corpus) -> list[list[Dispatch]]:
    """For each name that titles hold at a steady rate, such as a league's: one of its dispatches from every other day."""
    holders: dict[str, dict[date, list[Dispatch]]] = defaultdict(lambda: defaultdict(list))
    lower_case = {word for one in pile[::20] for word in re.findall(r"\w{4,}", one.text) if word.islower()}
    for one in pile:
        for word in dict.fromkeys(re.findall(r"\w{4,}", one.title)):
            if word[0].isupper() and word.lower() not in lower_case:
                holders[word][one.published.date()].append(one)
    subjects = []
    for by_day in holders.values():
        counts = list(map(len, by_day.values()))
        apart = [dispatches[0] for day, dispatches in by_day.items() if day.toordinal() % 2]
        if len(apart) >= SUBJECT_DAYS and max(counts) * 10 < sum(counts):
            subjects.append(apart)
    return subjects
