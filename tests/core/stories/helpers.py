"""Model-written reports, and a fold of `link` over their windows."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from newsbeam.core.model import Dispatch
from newsbeam.core.settings import Settings
from newsbeam.core.stories import link
from newsbeam.pipelines.fitting.stories.corpora import profiled_windows

START = datetime(2031, 3, 3, tzinfo=UTC)
FERRY = (
    "Ferry runs aground off Skarvoy island",
    "A ferry carrying 212 passengers ran aground off Skarvoy island in thick fog, the Tellmark coastguard said. "
    "Lifeboats took everyone aboard the Marisol ashore, and divers will inspect the hull before tugs try to refloat "
    "the vessel at high tide. The captain was not injured.",
)
FERRY_AGAIN = (
    "Passengers rescued from grounded Skarvoy ferry",
    "The Tellmark coastguard rescued passengers from the ferry Marisol after it ran aground in fog near Skarvoy.",
)
STRIKE = (
    "Bakers strike in Orvanne over night pay",
    "Bakers across Orvanne walked out in a dispute over night pay, leaving shops without bread, union chief Ilse "
    "Brandvik said.",
)


def report(name, story, hours=0, language="en", **fields):
    published = START + timedelta(hours=hours)
    return Dispatch(name, title=story[0], text=story[1], language=language, published=published, **fields)


def place(dispatches, model=None, corrections=(), **options):
    settings = Settings(**options)
    linked = link([], profiled_windows(dispatches, settings), settings, model, corrections)
    placed = {placement.dispatch_id: placement for _, placements in linked for placement in placements}
    assert sorted(placed) == sorted(one.dispatch_id for one in dispatches)
    return placed


def stories(dispatches, **options):
    members = defaultdict(list)
    for name, placement in sorted(place(dispatches, **options).items()):
        members[placement.story_id].append(name)
    return sorted(members.values())


def invented(count, size, days=1, seed=0):
    """`count` stories of `size` reports, in made-up words: half are the story's own, half anyone's."""
    draw = random.Random(seed)

    def words(number):
        return ["".join(draw.choices("bdfgklmnprtvz", k=7)) for _ in range(number)]

    common, dispatches = words(300), []
    for story in range(count):
        own = [word.title() for word in words(5)] + words(15)
        for member in range(size):
            text = " ".join(draw.sample(draw.sample(own, 15) + draw.sample(common, 15), 30))
            parts = " ".join(draw.sample(own, 6)), text
            hours, source = draw.uniform(0, 24 * days), f"outlet {member % 12}"
            dispatches.append(report(f"{story}-{member}", parts, hours, topic=str(story), source=source))
    return dispatches
