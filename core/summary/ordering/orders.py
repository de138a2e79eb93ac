"""The orders. Each gives every chosen sentence a preference, given the one read last; the most preferred comes next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from ...arrays import Floats, Ints
from ..fitted import Model
from ..groups import Groups, Numbers
from ..relations import across
from ..scoring.candidates import is_next
from ..selection.antecedents import Antecedents
from ..selection.selected import Selected
from .graph import ClassGraph, outgoing

SMALL_STORY = 4  # dispatches


@dataclass(frozen=True)
class Route:
    """From each sentence, follow its most negative edge. Where none is left, jump to the one of least `rank`."""

    rank: Numbers
    edges: Floats | None = None
    start: Ints | None = None  # by story


def paper_route(order: str, stories: Groups, score: Floats, graph: ClassGraph) -> Route:
    best = stories.best(score)
    weight = stories.scaled(score)
    routes: dict[str, Callable[[], Route]] = {
        "score": lambda: Route(-score),
        "date": lambda: Route(stories.slot),  # sentences lie by date, then position
        "du": lambda: _on(graph.du),
        "dr": lambda: _on(graph.dr),
        "du-score": lambda: _on(graph.du, best),
        "du-weighted": lambda: _on(graph.du * weight[:, None] * across(stories, weight), best),
    }
    return routes[order]()


def _on(edges: Floats, start: Ints | None = None) -> Route:
    return Route(outgoing(edges), edges.round(9), start)


def place_inputs(selected: Selected, graph: ClassGraph, days: Sequence[date | None]) -> dict[str, Numbers]:
    stories, scored = selected.stories, selected.clustered.scored
    others = np.maximum(stories.sizes - 1, 1)[stories.owner]
    dispatches = scored.reading.sentences.dispatches
    published = [
        dispatches[at].published.date() for at in scored.reading.dispatch[scored.pool[selected.chosen]].tolist()
    ]
    day = np.array([(event or own).toordinal() for event, own in zip(days, published, strict=True)], float)
    return {
        **{name: column[selected.chosen] for name, column in selected.traits.items()},
        "du": outgoing(graph.du) / others,
        "dr": outgoing(graph.dr) / others,
        "event day": np.nansum(np.sign(day[:, None] - across(stories, day, np.nan)), axis=1) / others,
        "score": stories.scaled(selected.score),
    }


def auto_route(selected: Selected, graph: ClassGraph, days: Sequence[date | None], model: Model) -> Route:
    """By their fitted place, from the first that can open the summary. Teasers and small stories keep their order."""
    stories, scored = selected.stories, selected.clustered.scored
    place = model.networks["place"](place_inputs(selected, graph, days))[0]
    as_written = place[np.lexsort((place, scored.reading.dispatch[scored.pool[selected.chosen]]))]
    reading = scored.reading
    keeps_order = (reading.dispatches.sizes <= SMALL_STORY) | reading.is_teased
    place = np.where(keeps_order[stories.owner], as_written, place)
    # There, nothing comes between a sentence and its writer's next.
    sentence = scored.pool[selected.chosen]
    goes_on = np.flatnonzero(is_next(reading, sentence) & keeps_order[stories.owner]) - 1
    edges = np.zeros((len(sentence), stories.width))
    edges[goes_on, stories.slot[goes_on + 1]] = -1
    return Route(place, edges, stories.best(np.where(selected.can_open, -place, -np.inf)))


def walk(stories: Groups, route: Route, antecedents: Antecedents) -> Ints:
    """The chosen sentences in reading order. Under any route, none comes before what it leans on."""
    place, given = np.full(len(stories.owner), -1), np.zeros(stories.count, np.int64)
    last = np.full(stories.count, -1)
    for step in range(stories.width):
        unread = np.flatnonzero(place < 0)
        story = stories.owner[unread]
        follows = antecedents.follows[unread]
        ready = (antecedents.needs[unread] & ~given[story] == 0) & ~follows
        keys: list[Numbers] = [follows & (last[story] == unread - 1), ready]
        if step == 0 and route.start is not None:
            keys.append(unread == route.start[story])
        if step and route.edges is not None:
            keys.append(np.maximum(-route.edges[last[story], stories.slot[unread]], 0))
        keys.append(-route.rank[unread].astype(float))
        taken = unread[np.lexsort([*(-key.astype(float) for key in reversed(keys)), story])][
            np.diff(story, prepend=-1) > 0
        ]
        place[taken], last[stories.owner[taken]] = step, taken
        given[stories.owner[taken]] |= antecedents.gives[taken]
    return np.argsort(stories.offsets[stories.owner] + place)
