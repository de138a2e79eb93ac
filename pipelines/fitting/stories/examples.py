"""What the labels say of each decision, and how much it matters. A label is a story's number, or UNCLEAR."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import Floats, Ints
from ....core.networks import Inputs
from ....core.stories.arrivals import Arrival
from ....core.stories.events import Matches, Stories
from ....core.stories.grouping import Grouping
from ....core.stories.members import Members
from ....core.stories.pairs import Candidates
from .networks import Examples

UNCLEAR = 0
TEASER_TERMS = 40
COST_POWER = 0.9  # tempers the cost of a wrong merge, or a few huge ones would be all that counts


def term_examples(inputs: Inputs, arrival: Arrival, everyone: Members, labels: Ints) -> tuple[Examples, Examples]:
    """Of evidence, and of spread. `labels` are those of `everyone`, of whom only the arrival and its past count."""
    pool, labels = everyone[: arrival.crowd], labels[: arrival.crowd]
    label, own = labels[pool.holder], slice(pool.offsets[arrival.known], None)

    def others_with(keys: Ints) -> Floats:
        key = np.unique(keys, return_inverse=True)[1]
        holders: Floats = np.bincount(key, label != UNCLEAR).astype(float)
        return holders[key[own]] - 1

    holders, fellow_holders = others_with(pool.entries["term"]), others_with(label << 32 | pool.entries["term"])
    fellows = np.bincount(labels)[label[own]] - 1
    # Neither a huge story nor a long text may drown the rest.
    weights = (
        (label[own] != UNCLEAR)
        / np.sqrt(1 + fellows)
        * TEASER_TERMS
        / (TEASER_TERMS + pool.rows["entries"][pool.holder[own]])
    )
    return (
        Examples(inputs, fellow_holders / np.maximum(holders, 1), weights * (holders > 0)),
        Examples(inputs, fellow_holders / np.maximum(fellows, 1), weights * (fellows > 0)),
    )


def pair_examples(pairs: Candidates, labels: Ints) -> Examples:
    left, right, sizes = labels[pairs.left], labels[pairs.right], np.bincount(labels)
    weights = (left != UNCLEAR) * (right != UNCLEAR) / np.sqrt(np.minimum(sizes[left], sizes[right]))
    return Examples(pairs.inputs, left == right, weights)


def merge_examples(grouping: Grouping, inputs: Inputs, labels: Ints) -> Examples:
    """The share of pairs across a link that tell one story. So nothing belongs with a group of many stories."""
    alike, one, other = _alike(_label_counts(grouping.groups, labels), grouping.links.one, grouping.links.other)
    # What a wrong merge costs in B-cubed precision.
    cost = 2 * one * other / np.maximum(one + other, 1)
    return Examples(inputs, alike, cost**COST_POWER)


def member_examples(inputs: Inputs, stories: Ints, labels: Ints) -> Examples:
    """A member belongs if it tells its group's commonest story, and not alone. An unclear one does not."""
    counts = _label_counts(stories, labels)
    own = counts[stories, labels]
    belongs = (own == counts.max(axis=1).toarray()[stories]) & (own > 1)
    return Examples(inputs, belongs, np.bincount(stories)[stories] ** -0.5)


def event_examples(matches: Matches, ours: Stories, theirs: Stories, labels: Mapping[str, Sequence[int]]) -> Examples:
    """The share of pairs across a match that tell one story. `labels` are those of each story's dispatches."""
    by_story = [labels[story] for story in (*ours.ids, *theirs.ids)]
    counts = _label_counts(np.repeat(np.arange(len(by_story)), list(map(len, by_story))), np.concatenate(by_story))
    alike, one, other = _alike(counts, matches.one, len(ours.ids) + matches.other)
    return Examples(matches.inputs, alike, (one * other > 0) * (one + other) ** 0.5)


def _alike(counts: csr_array, one: Ints, other: Ints) -> tuple[Floats, Floats, Floats]:
    """By pair of groups: the share of their members' pairs that tell one story, and each side's labelled members."""
    sizes = counts.sum(axis=1)
    alike = counts[one].multiply(counts[other]).sum(axis=1) / np.maximum(sizes[one] * sizes[other], 1)
    return alike, sizes[one], sizes[other]


def _label_counts(groups: Ints, labels: Ints) -> csr_array:
    """(groups, labels), with no count of unclear ones."""
    return csr_array(((labels != UNCLEAR).astype(float), (groups, labels)))
