"""A user's corrections, applied to the groups that the model made: to stories, and then to events."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Bools, Floats, Ints, least
from ..model import Correction
from .pairs import Edges
from .trace import Placed, Trace, first_rows

_NEAREST, _FARTHEST = 1e-6, 1e3  # distances; to SciPy, 0 is no edge


class Constraints(NamedTuple):
    """Corrections that don't contradict each other, as pairs of rows."""

    together: Ints  # (pairs, 2), like the next
    apart: Ints

    def __bool__(self) -> bool:
        return bool(len(self.together) or len(self.apart))


def constraints_among(ids: Sequence[str], corrections: Sequence[Correction]) -> Constraints:
    """For the dispatches with these ids. What the corrections imply holds too: a with b and b with c is a with c."""
    bond_of, parted = _settled(corrections)
    rows = defaultdict(list)
    for row, dispatch_id in enumerate(ids):
        if dispatch_id in bond_of:
            rows[bond_of[dispatch_id]].append(row)
    together = [pair for bond in rows.values() for pair in pairwise(bond)]
    apart = [pair for one, other in parted for pair in product(rows[bond_of[one]], rows[bond_of[other]])]
    return Constraints(np.array(together, int).reshape(-1, 2), np.array(apart, int).reshape(-1, 2))


def _settled(corrections: Sequence[Correction]) -> tuple[dict[str, frozenset[str]], list[tuple[str, str]]]:
    """Each named dispatch's bond (all that belong with it), and the pairs to part. The later correction wins."""
    bond_of = {name: frozenset([name]) for one in corrections for name in (one.first, one.second)}
    parted: list[tuple[str, str]] = []
    for one in reversed(corrections):
        both = bond_of[one.first] | bond_of[one.second]
        if one.together and not any(map(both.issuperset, parted)):
            bond_of |= dict.fromkeys(both, both)
        elif not one.together and one.second not in bond_of[one.first]:
            parted.append((one.first, one.second))
    return bond_of, parted


def corrected_stories(stories: Ints, originals: Ints, edges: Edges, wanted: Constraints) -> Ints:
    """Each dispatch's story. The window's dispatches are the last, and have `originals` among themselves."""
    rows, start = np.arange(len(stories)), len(stories) - len(originals)
    # A copy goes with its original, unless they are the two to be parted.
    pairs = np.column_stack([np.append(edges.left, rows[start:]), np.append(edges.right, start + originals)])
    chances = np.append(edges.chance, np.ones(len(originals)))
    return _regrouped(stories, np.append(stories[:start], rows[start:]), rows < start, wanted, pairs, chances)


def corrected_events(carry: Sequence[Trace], trace: Trace, wanted: Constraints) -> dict[str, str]:
    """The event id of each story of the window. Rows count through the traces, and their languages."""
    everyone = Placed.stack([placed for one in (*carry, trace) for placed in one.languages.values()])
    rows, start = (
        np.arange(len(everyone.ids)),
        sum(len(placed.ids) for one in carry for placed in one.languages.values()),
    )
    # An event is named by its first earlier dispatch, or else by its namesake.
    naming = [*everyone.event_ids[:start], *everyone.ids[start:]]
    events = first_rows([*naming, *everyone.event_ids])[len(rows) :]
    units = np.append(events[:start], start + first_rows(everyone.story_ids[start:]))
    heads = _regrouped(events, units, rows < start, wanted, np.zeros((0, 2), int), np.zeros(0))

    def event_id(head: int) -> str:
        if events[head] == head:
            return naming[head]
        return everyone.ids[head] if everyone.story_ids[head] in everyone.event_ids else everyone.story_ids[head]

    return {everyone.story_ids[row]: event_id(heads[row]) for row in np.unique(units[start:])}


def _regrouped(groups: Ints, units: Ints, is_past: Bools, wanted: Constraints, pairs: Ints, chances: Floats) -> Ints:
    """Each row's group, once whole groups are joined and then cut as `wanted`.

    `groups` and `units` give each row the row that names its group, and its unit, which is never cut. Past rows keep
    their group. At a cut, a row goes with the side that is nearer along `pairs`, (pairs, 2), each with its chance.
    """
    rows = np.arange(len(groups))
    to_unit, to_group = np.column_stack([rows, units]), np.column_stack([rows, groups])
    node = _components(len(rows), to_unit, wanted.together)
    joined = _components(len(rows), to_unit, wanted.together, to_group)
    is_inner = groups[pairs[:, 0]] == groups[pairs[:, 1]]
    ends = node[np.concatenate([pairs[is_inner], to_group])]
    distances = np.append(_NEAREST - np.log(chances[is_inner].clip(_NEAREST)), np.full(len(rows), _FARTHEST))

    # A row that must follow an earlier group gives that group's name to its own, so two such cannot share one.
    is_anchor = is_past & np.isin(node, node[~is_past])
    anchors = np.unique(groups[is_anchor]).tolist()
    for one, other in (*wanted.apart.tolist(), *combinations(anchors, 2)):
        if joined[one] == joined[other] and node[one] != node[other]:
            is_within = (joined[ends] == joined[one]).all(axis=1)
            nearest = _nearest(len(rows), ends[is_within], distances[is_within], node[[one, other]])
            joined = np.where(nearest[node] == node[other], joined.max() + 1, joined)

    sizes = np.bincount(groups, minlength=len(rows))  # 0 for a row that names no group
    precedence = np.lexsort((-sizes, ~is_past, ~is_anchor))
    first = least(joined, precedence.argsort(), joined.max() + 1)[joined].astype(int)
    return np.where(is_past, groups, precedence[first])


def _components(count: int, *pairs: Ints) -> Ints:
    """By row: the first row that it is connected with."""
    from scipy.sparse.csgraph import connected_components  # slow to load, and most stores have no correction

    one, other = np.concatenate(pairs).T
    _, labels = connected_components(csr_array((np.ones(len(one)), (one, other)), shape=(count, count)), directed=False)
    first: Ints = np.unique(labels, return_index=True)[1][labels]
    return first


def _nearest(count: int, ends: Ints, distances: Floats, seeds: Ints) -> Ints:
    """By node: the nearer seed, or a negative number if it reaches neither."""
    from scipy.sparse.csgraph import dijkstra

    ends, edge = np.unique(ends, axis=0, return_inverse=True)
    graph = csr_array((least(edge.ravel(), distances, len(ends)), tuple(ends.T.astype(np.int32))), shape=(count, count))
    nearest: Ints = dijkstra(graph, directed=False, indices=seeds, return_predecessors=True, min_only=True)[2]
    return nearest
