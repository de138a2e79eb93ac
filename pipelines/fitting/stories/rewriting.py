"""Labelled dispatches rewritten to show what the corpora lack. Each keeps its label, unless it says so."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from ....core.model import Dispatch
from ....core.text.words import UNSPACED
from .corpora import Corpus


def sharing_a_name(feed: Corpus, share: float, draw: random.Random) -> list[Dispatch]:
    """Unrelated stories share a rare name, as a local paper's share its town, or a holiday's news the holiday."""
    plain = re.findall(r"\b[a-z]{4,8}\b", " ".join(one.text for one in feed)) or [_name(draw)]
    before = [draw.choice((_name(draw), draw.choice(plain))) for _ in range(draw.choice((0, 0, 1, 1, 2)))]
    place = " ".join([*before, _name(draw)]).title()
    return naming(feed, place, share, draw)


def naming(feed: Corpus, name: str, share: float, draw: random.Random, in_titles: bool = True) -> list[Dispatch]:
    def into(text: str) -> str:
        words = text.split()
        if draw.random() < 0.9:
            words.insert(draw.choice((0, len(words), *draw.choices(range(12), k=3))), name)
        return " ".join(words)

    return [
        one._replace(title=into(one.title) if in_titles else one.title, text=into(one.text))
        if draw.random() < share
        else one
        for one in feed
    ]


def with_versions(dispatches: Corpus, share: float, sources: Sequence[str], draw: random.Random) -> list[Dispatch]:
    """Some are issued again, or by other outlets, with a new figure."""
    versions = [
        one._replace(
            dispatch_id=f"{one.dispatch_id}/{number}",
            text=f"{one.text} {draw.randrange(1000)}",
            source=draw.choice((one.source, draw.choice(sources))),
            published=one.published + timedelta(hours=draw.uniform(0, draw.choice((4, 4, 120)))),
        )
        for one in dispatches
        if draw.random() < share
        for number in range(draw.choice((1, 1, 1, 1, 1, 2, 4, len(dispatches) // 5)))
    ]
    return [*dispatches, *versions]


def with_twins(dispatches: Corpus, share: float, draw: random.Random) -> list[Dispatch]:
    """Some are told again in the same words of other people, places and figures: as another story."""

    def twin(one: Dispatch) -> Dispatch:
        names = dict.fromkeys(re.findall(r"(?<=[a-z,] )[A-Z][a-z]\w+|\d+", one.text))
        others = {name: str(draw.randrange(99)) if name.isdigit() else _name(draw).title() for name in names}
        title, text = (
            re.sub(r"\w+", lambda word: others.get(word[0], word[0]), part) for part in (one.title, one.text)
        )
        label = f"{one.dispatch_id}/twin"
        # Unless the title changes, it could be a correction.
        return one._replace(
            dispatch_id=label,
            topic=label * (title != one.title and not all(map(str.isdigit, names))),
            title=title,
            text=text,
        )

    twins = (twin(one) for one in dispatches if draw.random() < share)
    return [*dispatches, *(one for one in twins if one.topic)]


def with_roundups(dispatches: Corpus, count: int, draw: random.Random) -> list[Dispatch]:
    """Two are also told together, by a dispatch whose story is unclear."""
    pairs = (sorted(draw.choices(dispatches, k=2), key=lambda one: one.published) for _ in range(count))
    roundups = [
        second._replace(
            dispatch_id=f"roundup {number}",
            topic="",
            title=f"{first.title}; {second.title}",
            text=f"{first.text} {second.text}",
        )
        for number, (first, second) in enumerate(pairs)
        if first.topic != second.topic and first.language == second.language
    ]
    return [*dispatches, *roundups]


def huge_story(corpus: Corpus, size: int, days: int, draw: random.Random) -> Iterator[Dispatch]:
    """The biggest story of a day as hundreds more would tell it, for so many days, in a mix of its words."""
    stories = defaultdict(list)
    for one in corpus:
        stories[one.topic, one.language, one.published.date()].append(one)
    members = max((members for members in stories.values() if members[0].topic), key=len)
    members, sources = draw.sample(members, min(len(members), draw.choice((4, 10, 100)))), draw.choice((0, 8, 100))

    def mix(texts: Sequence[str]) -> str:
        first, second = (re.split("(?<=[ ，。])", draw.choice(texts)) for _ in range(2))
        words = [*first[: 1 + len(first) // 2], *second[len(second) // 2 :], _name(draw)]
        return "".join(word for word in words if draw.random() < 0.8)

    for number in range(size):
        title, text = mix([one.title for one in members]), mix([one.text for one in members])
        source = str(draw.randrange(sources)) if sources else ""
        one = draw.choice(members)._replace(dispatch_id=f"huge {number}", title=title, text=text, source=source)
        yield one._replace(published=one.published + timedelta(draw.randrange(days)))


def shortened(feed: Corpus, draw: random.Random) -> list[Dispatch]:
    return [
        one._replace(title=first_words(one.title, draw.randint(4, 12)), text=first_words(one.text, draw.randint(6, 25)))
        for one in feed
    ]


def first_words(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def _name(draw: random.Random) -> str:
    return "".join(draw.choices("aeioubdfklmnprstv", k=draw.randint(4, 10)))


def with_templates(dispatches: Corpus, corpus: Corpus, draw: random.Random) -> list[Dispatch]:
    """Each feed, or else source, wraps its texts in a template of its own."""
    templates: dict[tuple[str, str], Callable[[Dispatch], Dispatch]] = {}
    for origin, language in sorted({(one.feed or one.source, one.language) for one in dispatches}):
        texts = [one.text for one in corpus if one.language == language and one.text]
        templates[origin, language] = _template(texts or ["-"], language, draw)
    return [templates[one.feed or one.source, one.language](one) for one in dispatches]


def _template(texts: Sequence[str], language: str, draw: random.Random) -> Callable[[Dispatch], Dispatch]:
    """Fixed words around a slot for a figure, the title, one of a few names, or some tags; perhaps a title's label."""

    def words(least: int, most: int) -> str:
        text, count = draw.choice(texts), draw.randint(least, most)
        if language in UNSPACED:
            return text[draw.randrange(len(text)) :][: 2 * count]
        return " ".join(text.split()[draw.randrange(1 + len(text.split()) // 2) :][:count])

    def name() -> str:
        return draw.choice((str.title, str.lower))(_name(draw))

    opening, closing = (
        words(0, draw.choice((0, 6))),
        f"{words(1, draw.choice((1, 2, 6, 25)))} {draw.choice(('', name()))}",
    )
    names = [" ".join(name() for _ in range(draw.randint(1, 2))) for _ in range(draw.randint(2, 8))]
    tags = [draw.choice((name(), words(1, 1))) for _ in range(6)]
    slot: Callable[[Dispatch], str] = draw.choice(
        [
            lambda _: "",
            lambda _: str(draw.randrange(3000)),
            lambda one: one.title,
            lambda _: draw.choice(names),
            lambda _: " ".join(draw.sample(tags, 3)),
        ]
    )
    keeps_text, separator, share = draw.random() < 0.6, draw.choice(("\n\n", "\n\n", " ")), draw.choice((1, 1, 0.5))
    order = draw.choice((1, 1, 1, -1))

    label = draw.choice(("", "", "", names[0].title(), words(1, 3)))

    def wrap(one: Dispatch) -> Dispatch:
        parts = [one.text * keeps_text, f"{opening} {slot(one)} {closing}" * (draw.random() < share)]
        title = " - ".join(filter(None, [one.title, label][::order]))
        return one._replace(title=title, text=separator.join(filter(None, parts[::order])))

    return wrap
