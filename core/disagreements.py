"""Where two outlets give different figures for one thing at one time. In any doubt, there is no disagreement."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from .attention import is_timed
from .languages import lists_of
from .model import Dispatch, Sentence, Story
from .query import fold
from .text.tolls import read_tolls

if TYPE_CHECKING:
    from .summary import Sentences

TOLLS = ("dead", "injured")
SAME_TIME = timedelta(minutes=30)  # further apart, the figure may simply have changed
SAME_TIME_FOR_A_RISE = timedelta(minutes=10)  # tolls climb by the quarter of an hour
# The share of their words (Dice) that two sentences on one matter have in common. A toll says itself what it counts.
SAME_WORDING_OF_TOLLS, SAME_WORDING = 0.5, 0.7
_ROUNDING = 0.15  # how far from a figure a round one may be, and still be the same
_LEAST_ROUND = 50
_OPENING = 1000  # characters that hold a dispatch's first sentence
_WHOLE_NUMBER = r"\d{1,3}(?:[,.\xa0\u202f ]\d{3})+|\d+"
_COUNT = re.compile(rf"(?:^| )(?!(?:19|20)\d\d )({_WHOLE_NUMBER}) ([^\W\d]{{4,}})(?![\w-])")
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\d]+")


class Claim(NamedTuple):
    figure: int
    sentence: Sentence
    dispatch: Dispatch


class Disagreement(NamedTuple):
    matter: str  # one of `TOLLS`, or the word for what is counted
    claims: tuple[Claim, Claim]


def find_disagreements(stories: Sequence[Story]) -> dict[str, list[Disagreement]]:
    """By story: the latest on each matter. The stories share one language, and hold just their sure reports."""
    from .summary import split_sentences

    contested = [story for story in map(_timed_openings, stories) if len({it.source for it in story.dispatches}) > 1]
    found = defaultdict(list)
    for (at, matter), claims in _claims(split_sentences(contested)).items() if contested else ():
        if pair := next(_conflicts(claims, matter in TOLLS, contested[at].language), None):
            found[contested[at].story_id].append(Disagreement(matter, pair))
    return found


def _timed_openings(story: Story) -> Story:
    timed = [it._replace(text=it.text[:_OPENING]) for it in story.dispatches if it.source and is_timed(it)]
    return story._replace(dispatches=timed, duplicate_of=[None] * len(timed), belonging=())


def _claims(sentences: "Sentences") -> dict[tuple[int, str], list[Claim]]:
    """The figures in titles and first sentences, which tell of the story's own event. By story and matter."""
    opening: list[int] = (sentences.position <= 0).nonzero()[0].tolist()
    tolls = read_tolls([sentences.text[at] for at in opening], sentences.language).T.astype(int).tolist()
    stop_words, claims = lists_of(sentences.language).stop_words.split(), defaultdict(list)
    for at, own_tolls in zip(opening, tolls, strict=True):
        text, dispatch = sentences.text[at], sentences.dispatches[sentences.dispatch[at]]
        counts = {word: _number(digits) for digits, word in _COUNT.findall(text) if word.islower()}
        figures = {word: count for word, count in counts.items() if count not in own_tolls and word not in stop_words}
        sentence = Sentence(text, dispatch.dispatch_id, int(sentences.position[at]), 0.0, None)
        for matter, figure in (figures | dict(zip(TOLLS, own_tolls, strict=True))).items():
            if figure:
                claims[int(sentences.story[at]), matter].append(Claim(figure, sentence, dispatch))
    return claims


def _conflicts(claims: Sequence[Claim], are_tolls: bool, language: str) -> Iterator[tuple[Claim, Claim]]:
    """The latest first."""
    wording = SAME_WORDING_OF_TOLLS if are_tolls else SAME_WORDING
    for later, earlier in combinations(sorted(claims, key=lambda it: it.dispatch.published, reverse=True), 2):
        if (
            later.dispatch.published - earlier.dispatch.published <= SAME_TIME
            and later.dispatch.source != earlier.dispatch.source
            and not (are_tolls and _is_climbing(earlier, later, claims))
            and not _is_floor(min(earlier, later, key=lambda it: it.figure), language)
            and not _may_agree(later, earlier, claims)
            and not _may_agree(earlier, later, claims)
            and _likeness(earlier.sentence.text, later.sentence.text, language) >= wording
        ):
            yield earlier, later


def _is_climbing(earlier: Claim, later: Claim, claims: Sequence[Claim]) -> bool:
    """The toll had time to rise between the two, or has since passed both."""
    time = later.dispatch.published
    has_risen = later.figure > earlier.figure and time - earlier.dispatch.published > SAME_TIME_FOR_A_RISE
    since = (it.figure for it in claims if it.dispatch.published > time)
    return has_risen or max(since, default=0) > max(earlier.figure, later.figure)


def _is_floor(claim: Claim, language: str) -> bool:
    """As in "over 50", which no higher figure contradicts."""
    pattern = lists_of(language).floors.replace("#", f"(?:{_WHOLE_NUMBER})")
    return bool(pattern) and claim.figure in map(_number, re.findall(pattern, claim.sentence.text.lower()))


def _may_agree(one: Claim, other: Claim, claims: Sequence[Claim]) -> bool:
    """The one's figure is the other's, rounded; or its outlet gives the other's too; or it was edited since."""
    dispatch, is_round = one.dispatch, one.figure >= _LEAST_ROUND and one.figure % 10 == 0
    if abs(one.figure - other.figure) <= _ROUNDING * one.figure * is_round:
        return True
    own = (it for it in claims if it.dispatch.source == dispatch.source)
    given = [it.figure for it in own if abs(it.dispatch.published - dispatch.published) <= SAME_TIME]
    given += map(_number, re.findall(_WHOLE_NUMBER, f"{dispatch.title}\n{dispatch.text}"))
    edited = dispatch.updated or (dispatch.arrived if dispatch.arrived > dispatch.seen else dispatch.published)
    return other.figure in given or edited - dispatch.published > SAME_TIME


def _likeness(one: str, other: str, language: str) -> float:
    """None at all where each names something that the other doesn't: two places in one disaster have two tolls."""
    stop_words = set(fold(lists_of(language).stop_words).split())
    words, other_words = (set(_WORD.findall(fold(text))) - stop_words for text in (one, other))
    names, other_names = ({fold(it) for it in _WORD.findall(text)[1:] if it.istitle()} for text in (one, other))
    if names - other_words - stop_words and other_names - words - stop_words:
        return 0
    return 2 * len(words & other_words) / max(1, len(words) + len(other_words))


def _number(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))
