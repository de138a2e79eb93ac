"""Fitting the networks in the order in which linking asks them, each on what the earlier ones really give it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby

import numpy as np

from ....core.arrays import Floats, Ints
from ....core.model import Window
from ....core.networks import Inputs, Network
from ....core.settings import Settings
from ....core.stories.belonging import accompanied, member_inputs
from ....core.stories.copies import find_originals
from ....core.stories.events import find_matches
from ....core.stories.fitted import Model
from ....core.stories.following import continued_stories, founders, graph_of
from ....core.stories.linking import comparable_stories
from ....core.stories.members import Members
from ....core.stories.merging import Grouping, merge
from ....core.stories.pairs import Pairs, find_pairs
from ....core.stories.profiles import Profiles, by_language
from ....core.stories.trace import Placed, Trace
from ....core.stories.weighing import term_inputs, unweighed, weigh
from .corpora import Corpus, is_crowded, profiled_windows, split_by_date
from .examples import UNCLEAR, event_examples, member_examples, merge_examples, pair_examples, term_examples
from .networks import Examples, fit_chance
from .variants import Variant, variants_of

SPARSE_WEIGHT = 1.0
MERGE_PASSES = 2
SHAPES = {  # hidden units, steps, penalty
    "evidence": ((16,), 2000, 0.05),
    "spread": ((16,), 2000, 0.05),
    "pair": ((32, 16), 2500, 1.0),
    "merge": ((32, 16), 2500, 3.0),
    "member": ((16,), 1200, 5.0),
    "event": ((), 4000, 0.3),
}
# Few corpora have several languages, so this network is kept from all but the plainest inputs.
EVENT_INPUTS = [
    *(f"{view} cosine" for view in ("words", "spread", "names", "title")),
    *("spread product", "best term", "gap", "weaker rival", "stronger rival", "lesser's size", "greater's size"),
]


@dataclass(eq=False)
class Scene:
    """One language in one window of a variant. The later fields are filled in as fitting goes on."""

    window: Window
    profiles: Profiles
    past: Sequence["Scene"]
    labels: Ints  # by dispatch
    weight: float
    term_inputs: Inputs = field(init=False)
    term_examples: tuple[Examples, Examples] = field(init=False)
    members: Members = field(init=False)
    pairs: Pairs = field(init=False)
    originals: Ints = field(init=False)
    placed: Placed = field(init=False)

    @property
    def past_members(self) -> Members:
        return Members.stack([scene.members for scene in self.past])

    @property
    def all_labels(self) -> Ints:
        return np.concatenate([scene.labels for scene in (self, *self.past)])

    def weighed(self, examples: Examples) -> Examples:
        return examples._replace(weights=examples.weights * self.weight)


def stage(corpus: Corpus, tables: Mapping[str, Ints]) -> list[list[Scene]]:
    """The scenes of each variant, in order. A sparse corpus teaches as it is, and only from its earlier dates."""
    variants = variants_of(corpus) if is_crowded(corpus) else [Variant(split_by_date(corpus)[0], SPARSE_WEIGHT)]
    return [list(_scenes(variant, Model(tables if variant.has_table else {}, {}))) for variant in variants]


def _scenes(variant: Variant, model: Model) -> Iterator[Scene]:
    settings, numbers = Settings(window=variant.window), {"": UNCLEAR}
    latest: dict[str, list[Scene]] = defaultdict(list)
    for window, table in profiled_windows(variant.dispatches, settings):
        for profiles in by_language(table):
            past = [scene for scene in latest[profiles.language] if settings.remembers(scene.window, window)]
            labels = np.array([numbers.setdefault(story, len(numbers)) for story in profiles.topics])
            scene = Scene(window, profiles, past, labels, variant.weight)
            scene.members, earlier = unweighed(profiles), scene.past_members
            scene.term_inputs = term_inputs(profiles, earlier, model)
            pool = Members.stack([scene.members, earlier])
            scene.term_examples = term_examples(scene.term_inputs, pool, scene.all_labels, len(labels))
            latest[profiles.language] = [*past, scene]
            yield scene


def fit(variants: Sequence[Sequence[Scene]], tables: Mapping[str, Ints]) -> Model:
    scenes = [scene for variant in variants for scene in variant]
    networks: dict[str, Network] = {}
    model = Model(tables, networks)

    def learn(name: str, examples: Sequence[Examples], inputs: Sequence[str] = ()) -> None:
        networks[name] = fit_chance(examples, *SHAPES[name], inputs)

    for at, name in enumerate(("evidence", "spread")):
        learn(name, [scene.weighed(scene.term_examples[at]) for scene in scenes])
    for scene in scenes:
        scene.members = weigh(scene.profiles, scene.term_inputs, model)
        scene.pairs = find_pairs(scene.members, scene.past_members)
        scene.originals = find_originals(scene.profiles, scene.members, scene.pairs, 0 * scene.labels, model)
    learn("pair", [scene.weighed(pair_examples(scene.pairs, scene.all_labels)) for scene in scenes])

    # Each pass adds the merges that the last one's network meets, so it learns from its own mistakes.
    met: dict[str, list[Examples]] = defaultdict(list)
    for _ in range(MERGE_PASSES):
        met["member"].clear()
        for scene in scenes:
            _place(scene, networks, met)
        learn("merge", met["merge"])
    learn("member", met["member"])
    learn("event", [examples for variant in variants for examples in _events(variant)], EVENT_INPUTS)
    return model


def _place(scene: Scene, networks: Mapping[str, Network], met: Mapping[str, list[Examples]]) -> None:
    past = Placed.stack([earlier.placed for earlier in scene.past])
    edges = scene.pairs.edges(networks["pair"].chance(scene.pairs.inputs))
    graph, start, recalled = graph_of(scene.members, edges, scene.originals, past)
    labels = np.append(scene.labels, scene.all_labels[graph.new + recalled])

    def judge(grouping: Grouping, inputs: Inputs) -> Floats:
        met["merge"].append(scene.weighed(merge_examples(grouping, inputs, labels)))
        return networks["merge"].chance(inputs) if "merge" in networks else inputs["mean chance"].astype(float)

    grouping, vectors = merge(graph, start, judge)
    if len(members := accompanied(grouping)):
        inputs = member_inputs(grouping, vectors, members)
        met["member"].append(scene.weighed(member_examples(grouping, inputs, members, labels)))
    groups = grouping.groups[: graph.new]
    ids = founders(scene.profiles, groups) | continued_stories(grouping, recalled, past)
    story_ids = [ids[group] for group in groups.tolist()]
    scene.placed = Placed(scene.members, story_ids, story_ids, [])


def _events(variant: Sequence[Scene]) -> Iterator[Examples]:
    carry: list[Trace] = []
    labels = defaultdict(list)
    for window, same_window in groupby(variant, lambda scene: scene.window):
        scenes = list(same_window)
        for scene in scenes:
            for story_id, label in zip(scene.placed.story_ids, scene.labels.tolist(), strict=True):
                labels[story_id].append(label)
        trace = Trace(window, {scene.profiles.language: scene.placed for scene in scenes})
        for ours, theirs in combinations(comparable_stories(carry, trace).values(), 2):
            yield scenes[0].weighed(event_examples(find_matches(ours, theirs), ours, theirs, labels))
        carry.append(trace)
